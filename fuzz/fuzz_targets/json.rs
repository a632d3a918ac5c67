#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| rookwise_fuzz::json(bytes));
