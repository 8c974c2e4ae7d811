#![no_main]

use skinny_romulus_fuzz::{Input, incremental};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| incremental::check(&mut Input::new(bytes)));
