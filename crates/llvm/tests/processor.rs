use cbcc_llvm::Processor;
use cbcc_target::{AARCH64_LINUX, RISCV64_LINUX, X86_64_LINUX};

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

#[test]
fn arm_versions_and_processors_take_modifiers() {
    let mut processor = Processor::baseline(&AARCH64_LINUX);
    assert!(processor.set_cpu("cortex-a53+nofp") && !processor.has_float_registers());
    assert!(processor.set_architecture("armv8.2-a+crc+nosimd") && processor.has_float_registers());
    assert_eq!((processor.cpu(), processor.tune()), ("generic", "cortex-a53"));
    assert_eq!(has(&processor, "v8.2a crc neon"), [true, true, false]);
    for name in ["", "armv7-a", "armv8-a+", "armv8-a+warp", "haswell", "native"] {
        assert!(!processor.set_architecture(name) && !processor.set_cpu(name), "{name}");
    }
}

#[test]
fn risc_v_names_imply_extensions() {
    let mut processor = Processor::baseline(&RISCV64_LINUX);
    assert_eq!(has(&processor, "m a f d c zicsr zbb"), [true, true, true, true, true, true, false]);
    assert!(processor.apply_attribute("arch=+zbb,+zba").is_ok() && has(&processor, "zba zbb d") == [true; 3]);
    assert!(processor.set_architecture("rv64i") && processor.extensions() == [("i".to_owned(), 2_001_000)]);
    assert!(processor.set_cpu("sifive-u74") && processor.has_float_registers() && processor.set_tune("rocket"));
    for name in ["", "rv32gc", "rv64e", "rv64gc_zwarp", "sifive-e31", "native"] {
        assert!(!processor.set_architecture(name) && !processor.set_cpu(name), "{name}");
    }
}
