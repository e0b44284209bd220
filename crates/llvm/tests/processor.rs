use cbcc_llvm::Processor;
use cbcc_target::X86_64_LINUX;

fn has(processor: &Processor, names: &str) -> Vec<bool> {
    names.split(' ').map(|name| processor.features().contains(name)).collect()
}

#[test]
fn features_follow_from_the_processor_and_from_each_other() {
    let mut processor = Processor::baseline(&X86_64_LINUX);
    assert_eq!(has(&processor, "sse2 sse3"), [true, false]);
    assert!(processor.set_feature("avx2", true));
    assert_eq!(has(&processor, "avx sse3 popcnt bmi2"), [true, true, true, false]);
    assert!(processor.set_feature("sse4", false) && processor.set_cpu("haswell"));
    assert_eq!(has(&processor, "avx2 sse4.1 ssse3 bmi2"), [false, false, true, true]);
    assert!(processor.set_cpu("native") && processor.set_tune("native") && processor.features().contains("sse2"));
}

#[test]
fn unknown_names_are_refused() {
    let mut processor = Processor::baseline(&X86_64_LINUX);
    for name in ["", "z80", "i486", "generic"] {
        assert!(!processor.set_cpu(name) && !processor.set_feature(name, true), "{name}");
    }
    assert_eq!(processor.apply_attribute("no-sse3, arch=znver3,warp"), Err("warp"));
}
