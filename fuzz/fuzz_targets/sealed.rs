#![no_main]

use skinny_romulus_fuzz::{Input, sealed};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sealed::check(&mut Input::new(bytes)));
