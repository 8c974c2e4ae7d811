#![no_main]

use skinny_romulus_fuzz::{Input, block};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| block::check(&mut Input::new(bytes)));
