#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| cbcc_fuzz::run(text, |session| session.print()));
