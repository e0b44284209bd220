//! What affects a whole process. Each test runs itself again, alone.

use std::process::{Command, Output as Outcome};

use cbcc_ir::*;
use cbcc_llvm::{Level, Options, Output};

use crate::build::*;

fn alone(name: &str, test: impl FnOnce()) -> Option<Outcome> {
    const MARK: &str = "CBCC_TEST_ALONE";
    if std::env::var_os(MARK).is_some() {
        test();
        return None;
    }
    Some(Command::new(std::env::current_exe().unwrap()).args(["--exact", name]).env(MARK, "1").output().unwrap())
}

#[test]
fn intel_syntax_is_read_and_written() {
    let outcome = alone("process::intel_syntax_is_read_and_written", || {
        let mut module = Module::default();
        define_main(&mut module, |code| {
            let value = code.op(Op::Assembly(Box::new(assembly("mov $0, 9", "=r", &[], &[Type::I64]))));
            code.show(value);
        });
        let options = Options { intel_syntax: true, ..options(Level::O2) };
        contains(&text(&module, &options, Output::Assembly), &[".intel_syntax", "xor\teax, eax"]);
        assert_eq!(run(&object(&module, &options)), "9 ");
    });
    outcome.inspect(|outcome| contains(&String::from_utf8_lossy(&outcome.stdout), &["ok. 1 passed"]));
}

#[test]
fn a_fatal_error_is_a_clean_exit() {
    let outcome = alone("process::a_fatal_error_is_a_clean_exit", || {
        let mut module = Module::default();
        define_main(&mut module, |code| {
            let address = code.local("mask");
            let mask = code.load(Type::I64, address);
            let value = code.intrinsic("llvm.x86.bmi.pdep.64", &[mask, mask], &[Type::I64]);
            code.show(value);
        });
        object(&module, &options(Level::O0));
    });
    if let Some(outcome) = outcome {
        assert_eq!(outcome.status.code(), Some(1));
        contains(
            &String::from_utf8_lossy(&outcome.stderr),
            &["cbcc: error: cannot generate code: ", "no instruction for `X86ISD::PDEP` in `main`"],
        );
    }
}
