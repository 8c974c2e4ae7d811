#![no_main]

use skinny_romulus_fuzz::{Input, stream};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| stream::check(&mut Input::new(bytes)));
