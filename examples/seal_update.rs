//! Seals an image for the sensor in `examples/firmware`.
//!
//! `cargo run --example seal_update -- VERSION IMAGE UPDATE`. See docs/firmware.md.

use skinny_romulus::stream::{self, Options};
use skinny_romulus_firmware::{packet, sensor, update};
use std::{env, ffi::OsString, fs, io, io::Write, process::ExitCode};

fn main() -> ExitCode {
    let Err(cause) = seal(&env::args_os().skip(1).collect::<Vec<_>>()) else {
        return ExitCode::SUCCESS;
    };
    // `eprintln!` would panic on a closed pipe.
    let _ = writeln!(io::stderr(), "seal_update: {cause}");
    ExitCode::FAILURE
}

fn seal(arguments: &[OsString]) -> Result<(), String> {
    let [version, image_path, update_path] = arguments else {
        return Err("usage: seal_update VERSION IMAGE UPDATE".into());
    };
    let version: u32 = (version.to_string_lossy().parse())
        .map_err(|cause| format!("the version {version:?}: {cause}"))?;
    let image = fs::read(image_path).map_err(|cause| format!("{image_path:?}: {cause}"))?;
    let plaintext = [&version.to_le_bytes()[..], &image].concat();

    let key = update::device_key(packet::DEMO_MASTER_SECRET, sensor::DEVICE);
    let options = Options::new().segment_len(update::SEGMENT_LEN);
    let mut sealed = vec![0; options.sealed_len(plaintext.len())];
    stream::seal_into(&key, update::PURPOSE, options, &plaintext, &mut sealed)
        .map_err(|cause| cause.to_string())?;
    fs::File::create_new(update_path)
        .and_then(|mut file| file.write_all(&sealed))
        .map_err(|cause| format!("{update_path:?}: {cause}"))
}
