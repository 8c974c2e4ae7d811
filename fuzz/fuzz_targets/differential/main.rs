//! The library against the test suite's reference, and batches against single calls.

#![no_main]

mod aead;
mod batch;
mod block;
#[path = "../fault.rs"]
mod fault;
mod hash;
mod input;

#[allow(
    dead_code,
    unused_imports,
    unused_macros,
    reason = "the suite uses more of it"
)]
#[path = "../../../tests/suite"]
mod suite {
    pub(crate) mod aeads;
    pub(crate) mod block_case;
    pub(crate) mod case;
    pub(crate) mod ciphers;
    pub(crate) mod reference;
}

use input::Input;
use libfuzzer_sys::Corpus;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use suite::{aeads, block_case, case, ciphers, reference};

const CHECKS: [fn(&mut Input<'_>); 4] = [aead::check, block::check, hash::check, batch::check];

/// How far a check may get ahead of the mean. Replaying a corpus or one input stays within it.
const MAX_LEAD: Duration = Duration::from_secs(10);

static TIME_SPENT: Mutex<[Duration; CHECKS.len()]> = Mutex::new([Duration::ZERO; CHECKS.len()]);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    let mut input = Input::new(bytes);
    let chosen = input.below(CHECKS.len());
    // Left alone, libFuzzer would spend its time on the check with the most code.
    let mut spent = TIME_SPENT.lock().unwrap();
    let mean = spent.iter().sum::<Duration>() / CHECKS.len() as u32;
    if spent[chosen] > mean + MAX_LEAD {
        return Corpus::Reject;
    }
    let start = Instant::now();
    CHECKS[chosen](&mut input);
    spent[chosen] += start.elapsed();
    Corpus::Keep
});
