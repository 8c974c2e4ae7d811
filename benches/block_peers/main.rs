//! Compares the block ciphers with other implementations, and with themselves.
//!
//! ```text
//! cargo bench --bench block_peers -- [--backend NAME]... [LIBRARY]...
//! ```
//!
//! A library is a shared object that exports `crypto_stream_skinny128128ecb_avx2` or
//! `crypto_stream_skinny64128ecb_avx2`, as the designers' bitsliced code does, or
//! `skinny128_384_plus` and `tk_schedule_23`, as the code of "Fast Skinny-128 SIMD Implementations
//! for Sequential Modes of Operation" does. It is timed only after it has given our output.

#[path = "../common/ciphers.rs"]
mod ciphers;
mod internal;
mod library;
#[path = "../common/loader.rs"]
mod loader;
#[path = "../common/options.rs"]
mod options;
mod published;
#[path = "../common/timing.rs"]
mod timing;

use options::Options;
use std::{process::ExitCode, time::Duration};

const TIME_PER_RACE: Duration = Duration::from_millis(60);
const BULK_LEN: usize = 16 << 10;
/// Enough blocks to hide the cost of the harness's call.
const CHAIN_BLOCKS: usize = 16;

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
    let options = Options::from_args()?;
    for path in &options.libraries {
        published::compare(path, &options.backends)
            .map_err(|message| format!("{}: {message}", path.display()))?;
    }
    internal::compare_directions(&options.backends);
    internal::compare_tweaked_with_plain(&options.backends);
    internal::compare_slices_with_loops(&options.backends);
    Ok(())
}

fn print_row(label: &str, cells: impl IntoIterator<Item = String>) {
    print!("{label:42}");
    for cell in cells {
        print!("{cell:>18}");
    }
    println!();
}

fn time_and_ratio(nanoseconds: f64, ratio: f64) -> String {
    format!("{nanoseconds:.1} {ratio:5.2}x")
}
