#![no_main]

use skinny_romulus_fuzz::{Input, hash};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hash::check(&mut Input::new(bytes)));
