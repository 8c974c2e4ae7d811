#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| skinny_romulus_fuzz::crypt_header::check(bytes));
