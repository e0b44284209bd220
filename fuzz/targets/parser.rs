#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| cbcc_fuzz::run(text, |session| if let Some(tree) = session.parse() {
    session.dump(&tree)
}));
