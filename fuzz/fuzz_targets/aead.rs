#![no_main]

use skinny_romulus_fuzz::{Input, aead};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| aead::check(&mut Input::new(bytes)));
