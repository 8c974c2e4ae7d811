//! Compares this crate with other implementations, with other AEADs and with itself.
//!
//! docs/performance.md describes the sections, and the symbols that a library can export.

mod backends;
mod batches;
mod blocks;
mod chart;
mod library;
mod messages;
mod openssl;
mod options;
mod others;
mod pieces;
mod published_blocks;
mod shapes;
mod streams;
mod table;

use library::Library;
use options::Options;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A name, the comparisons, and whether they can time a given library.
type Section = (
    &'static str,
    fn(&Options) -> Result<()>,
    fn(&Library) -> bool,
);

const SECTIONS: [Section; 9] = [
    ("messages", messages::run, messages::can_time),
    ("batches", batches::run, batches::can_time),
    ("streams", streams::run, |_| false),
    ("pieces", pieces::run, |_| false),
    ("shapes", shapes::run, |_| false),
    ("blocks", blocks::run, Library::has_block_ciphers),
    ("backends", backends::run, |_| false),
    ("others", others::run, others::can_time),
    ("chart", chart::run, |library| {
        library.implements("Romulus-N")
    }),
];

fn main() -> ExitCode {
    let outcome = Options::from_args().and_then(|options| {
        options
            .sections
            .iter()
            .try_for_each(|(_, run, _)| run(&options))
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}
