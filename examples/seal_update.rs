//! Seals an image for the sensor in `examples/firmware`, and prints the image's digest.
//!
//! `cargo run --example seal_update -- VERSION IMAGE UPDATE`. See docs/firmware.md.

use skinny_romulus::aead::{AeadInOut, Generate, KeyInit};
use skinny_romulus::{Nonce, RomulusH, RomulusN};
use skinny_romulus_firmware::{packet, sensor, update};
use std::{env, ffi::OsString, fs, io, io::Write, process::ExitCode};

fn main() -> ExitCode {
    let Err(cause) = seal(&env::args_os().skip(1).collect::<Vec<_>>()) else {
        return ExitCode::SUCCESS;
    };
    // `eprintln!` and `println!` would panic on a closed pipe.
    let _ = writeln!(io::stderr(), "seal_update: {cause}");
    ExitCode::FAILURE
}

fn seal(arguments: &[OsString]) -> Result<(), String> {
    let [version, image_path, update_path] = arguments else {
        return Err("usage: seal_update VERSION IMAGE UPDATE".into());
    };
    let version: u32 = (version.to_string_lossy().parse())
        .map_err(|cause| format!("the version {version:?}: {cause}"))?;
    let mut image = fs::read(image_path).map_err(|cause| format!("{image_path:?}: {cause}"))?;
    let digest = RomulusH::digest(&image);

    let key = update::device_key(packet::DEMO_MASTER_SECRET, sensor::DEVICE);
    let (nonce, version) = (Nonce::generate(), version.to_le_bytes());
    let tag = RomulusN::new(&key)
        .encrypt_inout_detached(&nonce, &version, image.as_mut_slice().into())
        .expect("what fits in memory is within the limit");
    fs::File::create_new(update_path)
        .and_then(|mut file| file.write_all(&[&nonce[..], &version, &image, &tag].concat()))
        .map_err(|cause| format!("{update_path:?}: {cause}"))?;
    writeln!(io::stdout(), "{}", hex::encode(digest))
        .map_err(|cause| format!("cannot print the digest: {cause}"))
}
