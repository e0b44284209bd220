use cbcc_ir::*;
use cbcc_llvm::{Level, Output};

use crate::build::*;

/// The one error for a `main` whose code is on line 7.
fn error(fill: impl FnOnce(&mut Code)) -> String {
    let mut module = Module::default();
    define_main(&mut module, |code| {
        code.site.location = line(7);
        fill(code);
    });
    let errors = generate(&module, &Part::whole(&module), &options(Level::O2), Output::Object).unwrap_err();
    let [error] = &errors[..] else { panic!("{errors:?}") };
    format!("{}: {}", error.location.0, error.text)
}

#[test]
fn bad_assembly_is_reported_where_it_stands() {
    let inline = |assembly| error(|code| _ = code.op(Op::Assembly(Box::new(assembly))));
    let unknown = inline(assembly("nop\n\tfrob %eax", "", &[], &[]));
    assert_eq!(unknown, "7: invalid instruction mnemonic 'frob' in assembly `frob %eax`");
    let impossible = inline(assembly("", "I", &[(long(99), None)], &[]));
    assert_eq!(impossible, "7: value out of range for constraint 'I'");
    let at_file_scope = error(|code| code.module.assembly.push(b"frob".into()));
    assert_eq!(at_file_scope, "0: invalid instruction mnemonic 'frob' in assembly `frob`");
}

#[test]
fn a_forbidden_call_is_reported_where_it_stands() {
    let message = error(|code| {
        let callee = declare(code.module, "overflow", Linkage::External, signature(&[], &[]));
        attributes(code.module, callee).forbidden = Some("too long".into());
        code.call(callee, &[]);
    });
    assert_eq!(message, "7: call to `overflow`, which is declared with attribute `error`: too long");
}

#[test]
fn intrinsics_are_checked() {
    assert_eq!(error(|code| _ = code.intrinsic("llvm.nothing", &[], &[])), "7: LLVM has no intrinsic `llvm.nothing`");
    let mistyped = error(|code| _ = code.intrinsic("llvm.ctpop", &[long(1)], &[Type::FLOAT]));
    assert_eq!(mistyped, "7: the intrinsic `llvm.ctpop` does not have the type `float (i64)`");
    let variable = error(|code| {
        let callee =
            declare(code.module, "llvm.ctlz.i64", Linkage::External, signature(&[Type::I64, Type::BOOL], &[Type::I64]));
        let address = code.local("flag");
        let flag = code.load(Type::BOOL, address);
        code.call(callee, &[long(1), flag]);
    });
    assert_eq!(variable, "7: argument 2 of `llvm.ctlz.i64` must be a constant");
}

#[test]
fn the_verifier_names_the_instruction_at_fault() {
    let fault = |fill: fn(&mut Code)| {
        let mut module = Module::default();
        define_main(&mut module, fill);
        verify(&module).unwrap_err()
    };
    let mistyped = fault(|code| _ = code.binary(BinaryOp::Add, long(1), Operand::NULL));
    assert_eq!(mistyped, "in @main: `%0 = add i64 1, null` in block `entry`: an operand is ptr where i64 is wanted");
    let undominated = fault(|code| {
        let (then, otherwise) = (code.new_block("then"), code.new_block("join"));
        code.end(Terminator::If { condition: Operand::Undefined(Type::BOOL), then, otherwise, likely: None });
        code.block = then;
        let saved = code.op(Op::SaveStack);
        code.end(Terminator::Branch(otherwise));
        code.block = otherwise;
        code.op(Op::RestoreStack(saved));
    });
    assert_eq!(
        undominated,
        "in @main: `restore_stack %0` in block `join`: an operand's definition does not dominate it"
    );
}
