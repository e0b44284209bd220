//! What affects a whole process. Each test runs itself again, alone.

use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Output as Outcome};

use cbcc_ir::*;
use cbcc_llvm::faults::{self, Fault};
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

fn exit_on_fault(fault: Fault) -> ! {
    let (status, words) = match fault {
        Fault::Refusal(words) => (3, words),
        Fault::Crash(words) => (4, words),
    };
    std::io::stderr().write_all(words.as_bytes()).unwrap();
    std::process::exit(status)
}

#[test]
fn a_stack_overflow_reaches_the_handler() {
    fn descend(depth: u64) -> u64 {
        if black_box(depth) == u64::MAX { 0 } else { black_box(descend(depth + 1)) + 1 }
    }
    let outcome = alone("process::a_stack_overflow_reaches_the_handler", || {
        faults::catch(exit_on_fault);
        descend(0);
    });
    if let Some(outcome) = outcome {
        assert_eq!(outcome.status.code(), Some(4));
        contains(&String::from_utf8_lossy(&outcome.stderr), &["stack overflow"]);
    }
}

#[test]
fn a_fatal_error_reaches_the_handler() {
    let outcome = alone("process::a_fatal_error_reaches_the_handler", || {
        faults::catch(exit_on_fault);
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
        assert_eq!(outcome.status.code(), Some(3));
        contains(
            &String::from_utf8_lossy(&outcome.stderr),
            &["cannot generate code: ", "no instruction for `X86ISD::PDEP` in `main`"],
        );
    }
}
