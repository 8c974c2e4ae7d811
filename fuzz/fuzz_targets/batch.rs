#![no_main]

use skinny_romulus_fuzz::{Input, batch};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| batch::check(&mut Input::new(bytes)));
