use cbcc_ir::*;
use cbcc_llvm::{Level, Options, Output};

use crate::build::*;

#[test]
fn a_tail_jump_uses_no_stack() {
    let mut module = Module::default();
    let jump = |first| Signature { convention: Convention::Jump, ..signature(&[first, Type::I64, Type::DOUBLE], &[]) };
    let count = declare(&mut module, "count", Linkage::External, jump(Type::I64));
    let again = declare(&mut module, "again", Linkage::External, jump(Type::PTR));
    let unused = Operand::Undefined(Type::DOUBLE);
    define(&mut module, again, |code, given| {
        code.end(Terminator::TailJump { target: Operand::Global(count), arguments: vec![given[0], given[1], unused] });
    });
    define(&mut module, count, |code, given| {
        let (then, otherwise) = (code.new_block("done"), code.new_block("more"));
        let condition = code.op(Op::Compare { predicate: Predicate::Equal, left: given[0], right: long(0) });
        code.end(Terminator::If { condition, then, otherwise, likely: Some(false) });
        code.block = then;
        code.show(given[1]);
        code.end(Terminator::Return(vec![]));
        code.block = otherwise;
        let rest = code.binary(BinaryOp::SignedSubtract, given[0], long(1));
        let sum = code.binary(BinaryOp::Add, given[0], given[1]);
        code.end(Terminator::TailJump { target: Operand::Global(again), arguments: vec![rest, sum, unused] });
    });
    define_main(&mut module, |code| _ = code.call(count, &[long(1_000_000), long(0), unused]));
    prints(&module, "500000500000 ");
    for level in [Level::O0, Level::O2] {
        assert_eq!(run(&object(&module, &Options { sibling_calls: false, ..options(level) })), "500000500000 ");
    }
    contains(
        &text(&module, &options(Level::O0), Output::LlvmText),
        &["musttail call preserve_nonecc", "double poison"],
    );
}

#[test]
fn blocks_and_locals_keep_their_names() {
    let mut module = Module::default();
    define_main(&mut module, |code| {
        let (slot, exit) = (code.local("return.slot"), code.new_block("return"));
        code.store(long(1), slot);
        code.end(Terminator::Branch(exit));
        code.block = exit;
    });
    let llvm = text(&module, &options(Level::O0), Output::LlvmText);
    contains(&llvm, &["define dso_local i32 @main()", "%return.slot = alloca i64", "\nreturn:"]);
    let expected = "function @main() -> i32 {\n  local $return.slot: i64\nentry:\n  store i64 1, $return.slot\n  \
                    branch return\nreturn:\n  return i32 0\n}\n";
    assert_eq!(print(&module), expected);
}

#[test]
fn arguments_and_results_pass_in_memory_and_in_pairs() {
    let mut module = Module::default();
    let mut by_value = signature(&[Type::PTR], &[Type::I64, Type::I64]);
    by_value.parameters[0].mode = Mode::OnStack { size: 32, align: Align::WORD };
    let callee = declare(&mut module, "callee", Linkage::External, by_value);
    attributes(&mut module, callee).inline = Inline::Never;
    define(&mut module, callee, |code, given| {
        let stack = code.op(Op::StackArguments);
        let results = vec![code.load(Type::I64, given[0]), code.load(Type::I64, stack)];
        code.store(long(0), given[0]);
        code.end(Terminator::Return(results));
    });
    define_main(&mut module, |code| {
        let local = code.function.locals.push(Local::temporary("record", 32, Align::WORD));
        let record = Operand::Local(local);
        code.op(Op::Begin(local));
        code.op(Op::Zero { to: record, size: 32, align: Align::WORD, is_volatile: false });
        let saved = code.op(Op::SaveStack);
        let from = code.op(Op::Allocate { size: long(8), align: Align::WORD });
        code.store(long(7), from);
        code.op(Op::Copy {
            to: record,
            from,
            size: 8,
            to_align: Align::WORD,
            from_align: Align::WORD,
            is_volatile: true,
        });
        code.op(Op::RestoreStack(saved));
        let pair = code.call(callee, &[record]);
        let kept = code.load(Type::I64, record);
        code.op(Op::End(local));
        [pair, second(pair), kept].into_iter().for_each(|value| code.show(value));
    });
    prints(&module, "7 7 7 ");
}

#[test]
fn labels_may_be_named_by_data_and_by_assembly() {
    let mut module = Module::default();
    let table = data(&mut module, "table", Linkage::Internal, 24, vec![]);
    let mut labels = Vec::new();
    let main = define_main(&mut module, |code| {
        labels = ["first", "dead", "fell", "taken"].map(|name| code.new_block(name)).into();
        let address = code.load(Type::PTR, Operand::Global(table));
        code.end(Terminator::Computed { address, targets: vec![labels[0]] });
        code.block = labels[0];
        let result = code.function.values.push(Type::I64);
        code.function.values.push(Type::I64);
        let assembly = assembly("movq $$3, $0; movq $$4, $1; jmp ${2:l}", "=r,=r,!i", &[], &[Type::I64; 2]);
        let goto = AssemblyGoto { assembly, result, next: labels[2], labels: vec![labels[3]] };
        code.end(Terminator::AssemblyGoto(Box::new(goto)));
        code.block = labels[2];
        code.end(Terminator::Return(vec![Operand::Bits(Type::I32, 1)]));
        code.block = labels[3];
        let slot = code.local("slot");
        code.op(Op::Assembly(Box::new(assembly_store(slot, result.into()))));
        let stored = code.load(Type::I64, slot);
        [stored, result.nth(1).into()].into_iter().for_each(|value| code.show(value));
    });
    let [first, dead] = [0, 1].map(|index| Anchor::Label(main, labels[index]));
    data_mut(&mut module, table).contents = Some(vec![
        (0, Piece::Address { base: first, offset: 0 }),
        (8, Piece::Address { base: dead, offset: 0 }),
        (16, Piece::Distance { left: first, right: first, offset: 1, size: 4 }),
    ]);
    prints(&module, "3 4 ");
}

fn assembly_store(to: Operand, value: Operand) -> Assembly {
    assembly("movq $1, $0", "=*m,r", &[(to, Some(8)), (value, None)], &[])
}

#[test]
fn intrinsics_and_atomics_work_at_every_level() {
    let mut module = Module::default();
    let twice = declare(&mut module, "twice", Linkage::Borrowed, signature(&[Type::I64], &[Type::I64]));
    attributes(&mut module, twice).inline = Inline::Always;
    define(&mut module, twice, |code, given| {
        let sum = code.binary(BinaryOp::Add, given[0], given[0]);
        code.end(Terminator::Return(vec![sum]));
    });
    define_main(&mut module, |code| {
        let (address, access) =
            (code.local("cell"), Access { ordering: Some(Ordering::Sequential), ..Access::aligned(Align::WORD) });
        code.op(Op::Store { value: long(6), address, access });
        code.op(Op::AtomicUpdate { op: AtomicOp::Add, address, value: long(1), access });
        code.op(Op::Fence { ordering: Ordering::Acquire, is_within_thread: false });
        let exchange = CompareExchange {
            address,
            expected: long(7),
            desired: long(1),
            access,
            on_failure: Ordering::Relaxed,
            is_weak: false,
        };
        let old = code.op(Op::CompareExchange(Box::new(exchange)));
        let no = Operand::Bits(Type::BOOL, 0);
        let is_constant = code.intrinsic("llvm.is.constant", &[long(1)], &[Type::BOOL]);
        let values = [
            code.call(twice, &[old]),
            code.intrinsic("llvm.ctpop", &[old], &[Type::I64]),
            code.intrinsic("llvm.objectsize", &[address, no, no, no], &[Type::I64]),
            code.op(Op::Select(Box::new([is_constant, long(1), long(0)]))),
        ];
        values.into_iter().for_each(|value| code.show(value));
    });
    prints(&module, "14 3 8 1 ");
}

#[test]
fn alias_tags_let_a_load_be_forwarded() {
    let mut module = Module::default();
    let parent = module.alias_types.push(AliasType::Character);
    let [first, other] = ["long", "double"].map(|name| {
        let ty = module.alias_types.push(AliasType::Scalar { name: name.into(), parent });
        let base = module.alias_types.push(AliasType::Record { name: format!("of {name}"), fields: vec![(0, ty)] });
        Access {
            tag: module.alias_tags.push(AliasTag { base, access: ty, offset: 0 }).into(),
            ..Access::aligned(Align::WORD)
        }
    });
    let id = declare(&mut module, "f", Linkage::External, signature(&[Type::PTR; 2], &[Type::I64]));
    define(&mut module, id, |code, given| {
        code.op(Op::Store { value: long(5), address: given[0], access: first });
        code.op(Op::Store { value: Operand::Bits(Type::DOUBLE, 1.5f64.to_bits()), address: given[1], access: other });
        let value = code.op(Op::Load { ty: Type::I64, address: given[0], access: first });
        code.end(Terminator::Return(vec![value]));
    });
    contains(&text(&module, &options(Level::O2), Output::LlvmText), &["store double 1.5", "ret i64 5"]);
}
