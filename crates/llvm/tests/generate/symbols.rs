use cbcc_ir::*;
use cbcc_llvm::{Level, Options, Output, Relocation, StackProtector};

use crate::build::*;

fn number(module: &mut Module, name: &str, linkage: Linkage, value: u8) -> GlobalId {
    data(module, name, linkage, 8, vec![(0, Piece::Bytes(vec![value]))])
}

fn every_kind_of_symbol() -> Module {
    let mut module = Module::default();
    for (name, priority) in [("late", u16::MAX), ("early", 101)] {
        let id = declare(&mut module, name, Linkage::Internal, signature(&[], &[]));
        attributes(&mut module, id).constructor = Some(priority);
        define(&mut module, id, |code, _| {
            code.show(long(priority.into()));
            code.end(Terminator::Return(vec![]));
        });
    }
    let own = number(&mut module, "own", Linkage::Internal, 1);
    let alias = module.globals.push(Global::new("other_name".into(), Linkage::Weak, Item::Alias(own)));
    let local = number(&mut module, "per_thread", Linkage::External, 2);
    data_mut(&mut module, local).thread_local = Some(TlsModel::General);
    let common = data(&mut module, "tentative", Linkage::Common, 4096, vec![]);
    let absent = declare(&mut module, "absent", Linkage::Weak, signature(&[], &[]));
    let pointer = vec![(256, Piece::Address { base: Anchor::Global(own), offset: 0 })];
    let sparse = data(&mut module, "sparse", Linkage::External, 1024, pointer);
    define_main(&mut module, |code| {
        let slot = code.op(Op::Offset { base: Operand::Global(sparse), index: long(32), scale: 8, in_bounds: true });
        let addresses = [
            code.load(Type::PTR, slot),
            Operand::Global(alias),
            code.op(Op::ThreadLocal(local)),
            Operand::Global(common),
        ];
        for address in addresses {
            let value = code.load(Type::I64, address);
            code.show(value);
        }
        let address = code.op(Op::Cast { cast: Cast::PointerToInteger, value: Operand::Global(absent), ty: Type::I64 });
        code.show(address);
    });
    module
}

const EVERY_KIND: &str = "101 65535 1 1 2 0 0 ";

#[test]
fn every_kind_of_symbol_links() {
    let module = every_kind_of_symbol();
    prints(&module, EVERY_KIND);
    let hardened = Options {
        relocation: Relocation::Pic,
        plt: false,
        stack_protector: StackProtector::All,
        stack_clash_protection: true,
        protect_branches: true,
        protect_returns: true,
        ..options(Level::O2)
    };
    assert_eq!(
        with_object(&object(&module, &hardened), "cc -shared unit.o -o l.so && cc ./l.so && ./a.out"),
        EVERY_KIND
    );
    contains(
        &text(&module, &hardened, Output::Assembly),
        &["endbr64", "__stack_chk_fail", "printf@GOTPCREL", ".init_array.00101"],
    );
    contains(&with_object(&object(&module, &hardened), "readelf -rW unit.o"), &["GOTPCRELX"]);
    let fixed = Options { relocation: Relocation::Static, ..options(Level::O0) };
    assert_eq!(with_object(&object(&module, &fixed), "cc -static unit.o && ./a.out"), EVERY_KIND);
}

#[test]
fn separate_sections_let_the_linker_drop_what_is_unused() {
    let mut module = every_kind_of_symbol();
    let missing = declare(&mut module, "missing", Linkage::External, signature(&[], &[]));
    data(
        &mut module,
        "spare",
        Linkage::External,
        8,
        vec![(0, Piece::Address { base: Anchor::Global(missing), offset: 0 })],
    );
    let unused = declare(&mut module, "unused", Linkage::External, signature(&[], &[]));
    define(&mut module, unused, |code, _| _ = code.call(missing, &[]));
    let object = object(&module, &Options { function_sections: true, data_sections: true, ..options(Level::O0) });
    contains(&with_object(&object, "readelf -SW unit.o"), &[".text.unused", ".data.spare", ".tdata.per_thread"]);
    assert_eq!(with_object(&object, "cc unit.o -Wl,--gc-sections && ./a.out"), EVERY_KIND);
}

#[test]
fn parts_merge_into_the_same_program() {
    let module = every_kind_of_symbol();
    let (code, data): (Vec<_>, Vec<_>) =
        Part::whole(&module).definitions.into_iter().partition(|&id| module.globals[id].routine().is_some());
    let with = |wanted: fn(&Global) -> bool| data.iter().copied().filter(|&id| wanted(&module.globals[id])).collect();
    let parts = [
        Part { definitions: code, copies: with(|global| global.linkage == Linkage::Anonymous), ..Part::default() },
        Part { definitions: data.clone(), shared: with(Global::is_local), has_assembly: true, ..Part::default() },
    ];
    for (level, relocation) in
        [(Level::O0, Relocation::Pie), (Level::O2, Relocation::Pie), (Level::O2, Relocation::Pic)]
    {
        let options = Options { relocation, data_sections: relocation == Relocation::Pic, ..options(level) };
        let objects = std::thread::scope(|scope| {
            let (module, options) = (&module, &options);
            let start = |part| scope.spawn(move || generate(module, part, options, Output::Object).unwrap());
            parts.each_ref().map(start).map(|thread| thread.join().unwrap())
        });
        let merged = cbcc_elf::merge(&objects, &Part::shared_symbols(&parts, &module)).unwrap();
        assert_eq!(run(&merged), EVERY_KIND);
        contains(&with_object(&merged, "nm unit.o"), &[" d own\n"]);
    }
}
