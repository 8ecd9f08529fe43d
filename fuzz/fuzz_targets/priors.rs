#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| rowbits_fuzz::priors(data));
