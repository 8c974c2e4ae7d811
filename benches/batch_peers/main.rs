//! Compares batches with loops over other implementations, and over this crate's single calls.
//!
//! ```text
//! cargo bench --bench batch_peers -- [--backend NAME]... [LIBRARY]...
//! ```
//!
//! A library is a shared object that exports `crypto_aead_decrypt` and `crypto_aead_encrypt` for
//! Romulus-N or -M. It is timed only after it has opened our packets.

mod contest;
mod internal;
#[expect(dead_code, reason = "packets take the place of single jobs")]
#[path = "../common/job.rs"]
mod job;
#[path = "../common/loader.rs"]
mod loader;
#[path = "../common/nist.rs"]
mod nist;
#[path = "../common/options.rs"]
mod options;
mod others;
#[path = "../common/packets.rs"]
mod packets;
#[path = "../common/timing.rs"]
mod timing;

use options::Options;
use skinny_romulus::{RomulusM, RomulusN};
use std::process::ExitCode;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), String> {
    let Options {
        backends,
        libraries,
    } = Options::from_args()?;
    println!("Times are nanoseconds per packet, each under its own key. They include key set-up,");
    println!("restoring the buffers, and making and finishing the jobs.");
    println!("Sizes are bytes of associated data + message. \"mixed\" is 0-32 + 0-255;");
    println!("\"few long\" is 16+64, with every 16th packet 16+2048.");
    for path in &libraries {
        others::compare_with_library(path, &backends)
            .map_err(|message| format!("{}: {message}", path.display()))?;
    }
    others::compare_with_ascon::<RomulusN>(&backends);
    others::compare_with_ascon::<RomulusM>(&backends);
    internal::compare::<RomulusN>(&backends);
    internal::compare::<RomulusM>(&backends);
    Ok(())
}
