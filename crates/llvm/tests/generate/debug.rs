use cbcc_ir::debug::{self, Debug, Encoding, Member, Scope, ScopeId, StaticVariable, Subprogram, Variable};
use cbcc_ir::*;
use cbcc_llvm::{Level, Options};

use crate::build::*;

#[test]
fn types_scopes_and_fused_segments_are_described() {
    let mut debug = Debug::default();
    let base = debug.types.push(debug::Type::Base { name: "long".into(), size: 8, encoding: Encoding::Signed });
    let node = debug.types.push(debug::Type::Void);
    let next = debug.types.push(debug::Type::Pointer(node));
    let member = |name: &str, ty, bit_offset, bit_size| Member {
        name: name.into(),
        ty,
        bit_offset,
        bit_size,
        is_bit_field: bit_size < 64,
        location: line(2),
    };
    let members = Some(vec![member("next", next, 0, 64), member("flags", base, 67, 3)]);
    debug.types[node] =
        debug::Type::Record { name: "node".into(), is_union: false, size: 16, members, location: line(1) };
    let constants = vec![("below".into(), -1)];
    let sign =
        debug.types.push(debug::Type::Enumeration { name: "sign".into(), base, size: 8, constants, location: line(3) });
    debug.enumerations.push(sign);
    let ty = debug.types.push(debug::Type::Function {
        result: base,
        parameters: vec![next],
        is_variadic: false,
        has_prototype: true,
    });
    let [outer, segment] = [("main", 10), ("step", 20)].map(|(name, at)| {
        debug.subprograms.push(Subprogram {
            name: name.into(),
            ty,
            is_static: false,
            is_segment: false,
            location: line(at),
            body: line(at),
        })
    });

    let mut module = Module { source_name: "/project/lines.c".into(), debug: Some(debug), ..Module::default() };
    let list = data(&mut module, "step.list", Linkage::External, 16, vec![]);
    data_mut(&mut module, list).debug =
        Some(StaticVariable { name: "list".into(), ty: node, location: line(21), owner: Some(segment) });
    let owners = ["step", "step.fused"].map(|name| declare(&mut module, name, Linkage::External, signature(&[], &[])));
    for id in owners {
        define(&mut module, id, |code, _| {
            code.function.scopes.push(Scope::Subprogram { subprogram: segment, entered_from: None });
            code.show(long(1));
            code.end(Terminator::Return(vec![]));
        });
    }
    define_main(&mut module, |code| {
        let scopes = &mut code.function.scopes;
        scopes.push(Scope::Subprogram { subprogram: outer, entered_from: None });
        let entered_from = Some(Site { location: line(11), scope: ScopeId::FUNCTION });
        let parent = scopes.push(Scope::Subprogram { subprogram: segment, entered_from });
        code.site = Site { location: line(23), scope: scopes.push(Scope::Block { parent, location: line(22) }) };
        let address = code.local("cursor");
        let variable = Box::new(Variable {
            name: "cursor".into(),
            ty: next,
            location: line(23),
            parameter: None,
            is_indirect: false,
            length_of: None,
        });
        code.op(Op::Describe { variable, address });
        code.store(Operand::Global(list), address);
        code.call(owners[0], &[]);
    });
    for (level, dwarf_version) in [(Level::O0, 5), (Level::O2, 4)] {
        let options = Options { dwarf_version, prefix_map: vec![("/project".into(), "/src".into())], ..options(level) };
        let dump = with_object(&object(&module, &options), "cc unit.o && readelf -SW a.out && readelf -wi a.out");
        let names = ["/src/lines.c", ": flags", ": below", ": cursor", ": list"];
        contains(&dump, &names);
        contains(&dump, &["DW_TAG_inlined_subroutine", "DW_AT_call_line   : 11", "DW_AT_bit_size    : 3"]);
        assert!(!dump.contains(".debug_names"), "{dump}");
    }
}
