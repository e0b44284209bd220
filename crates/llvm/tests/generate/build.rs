//! Builds IR by hand, and compiles, links and runs it.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use cbcc_ir::*;
use cbcc_llvm::{Level, Message, Options, Output, compile};
use cbcc_source::{Location, Sources};
use cbcc_target::X86_64_LINUX;

pub const LEVELS: [Level; 6] = [Level::O0, Level::O1, Level::O2, Level::O3, Level::Os, Level::Oz];

pub fn options(level: Level) -> Options {
    Options { level, verify: true, ..Options::new(&X86_64_LINUX) }
}

pub fn long(value: u64) -> Operand {
    Operand::Bits(Type::I64, value)
}

pub fn signature(parameters: &[Type], results: &[Type]) -> Signature {
    let plain = |types: &[Type]| types.iter().map(|&ty| Parameter::plain(ty)).collect();
    Signature { parameters: plain(parameters), results: plain(results), ..Signature::default() }
}

/// In the one source file, whose every line is empty.
pub fn line(number: u32) -> Location {
    Location(number)
}

pub fn declare(module: &mut Module, name: &str, linkage: Linkage, signature: Signature) -> GlobalId {
    let routine = Routine { signature, attributes: Attributes::default(), body: None };
    module.globals.push(Global::new(name.into(), linkage, Item::Routine(Box::new(routine))))
}

pub fn attributes(module: &mut Module, id: GlobalId) -> &mut Attributes {
    &mut module.globals[id].routine_mut().unwrap().attributes
}

pub fn data(module: &mut Module, name: &str, linkage: Linkage, size: u64, pieces: Vec<(u64, Piece)>) -> GlobalId {
    let is_constant = linkage == Linkage::Anonymous;
    let align = if is_constant { Align::BYTE } else { Align::WORD };
    let data = Data { size, align, is_constant, thread_local: None, contents: Some(pieces), debug: None };
    module.globals.push(Global::new(name.into(), linkage, Item::Data(Box::new(data))))
}

pub fn data_mut(module: &mut Module, id: GlobalId) -> &mut Data {
    let Item::Data(data) = &mut module.globals[id].item else { panic!("not data") };
    data
}

pub fn assembly(template: &str, constraints: &str, arguments: &[(Operand, Option<u64>)], results: &[Type]) -> Assembly {
    let (template, constraints) = (template.into(), constraints.into());
    Assembly { template, constraints, arguments: arguments.into(), results: results.into(), is_volatile: true }
}

pub struct Code<'m> {
    pub module: &'m mut Module,
    pub function: Function,
    pub block: BlockId,
    pub site: Site,
}

pub fn define(module: &mut Module, id: GlobalId, fill: impl FnOnce(&mut Code, &[Operand])) {
    let mut function = Function::new(&module.globals[id].routine().unwrap().signature, Role::Plain, Location::NOWHERE);
    let parameters: Vec<_> = function.values.keys().map(Operand::Value).collect();
    let block = function.new_block("entry");
    function.layout.push(block);
    let mut code = Code { module, function, block, site: Site::NOWHERE };
    fill(&mut code, &parameters);
    code.module.globals[id].routine_mut().unwrap().body = Some(code.function);
}

pub fn define_main(module: &mut Module, fill: impl FnOnce(&mut Code)) -> GlobalId {
    let main = declare(module, "main", Linkage::External, signature(&[], &[Type::I32]));
    define(module, main, |code, _| {
        fill(code);
        code.end(Terminator::Return(vec![Operand::Bits(Type::I32, 0)]));
    });
    main
}

impl Code<'_> {
    pub fn op(&mut self, op: Op) -> Operand {
        self.function.push(self.block, op, self.site).into()
    }

    pub fn new_block(&mut self, name: &'static str) -> BlockId {
        let block = self.function.new_block(name);
        self.function.layout.push(block);
        block
    }

    pub fn end(&mut self, terminator: Terminator) {
        let block = &mut self.function.blocks[self.block];
        (block.terminator, block.site) = (terminator, self.site);
    }

    pub fn local(&mut self, name: &str) -> Operand {
        Operand::Local(self.function.locals.push(Local::scalar(name, Type::I64)))
    }

    pub fn load(&mut self, ty: Type, address: Operand) -> Operand {
        self.op(Op::Load { ty, address, access: Access::aligned(Align::WORD) })
    }

    pub fn store(&mut self, value: Operand, address: Operand) {
        self.op(Op::Store { value, address, access: Access::aligned(Align::WORD) });
    }

    pub fn binary(&mut self, op: BinaryOp, left: Operand, right: Operand) -> Operand {
        self.op(Op::Binary { op, left, right })
    }

    pub fn call(&mut self, callee: GlobalId, arguments: &[Operand]) -> Operand {
        let signature = self.module.globals[callee].routine().unwrap().signature.clone();
        let (callee, fixed) = (Operand::Global(callee), arguments.len() as u32);
        self.op(Op::Call(Box::new(Call { callee, signature, fixed, arguments: arguments.into() })))
    }

    pub fn intrinsic(&mut self, name: &'static str, arguments: &[Operand], results: &[Type]) -> Operand {
        let (arguments, results) = (arguments.into(), results.into());
        self.op(Op::Intrinsic(Box::new(Intrinsic { name, overloads: Default::default(), arguments, results })))
    }

    /// Prints a 64-bit value and a space.
    pub fn show(&mut self, value: Operand) {
        let variadic = |parameters: &[Type]| Signature { is_variadic: true, ..signature(parameters, &[Type::I32]) };
        let name = format!(".text{}", self.module.globals.len());
        let format = data(self.module, &name, Linkage::Anonymous, 5, vec![(0, Piece::Bytes(b"%ld ".into()))]);
        let known = self.module.globals.iter().find(|(_, global)| global.name == "printf").map(|(id, _)| id);
        let printf = known.unwrap_or_else(|| declare(self.module, "printf", Linkage::External, variadic(&[Type::PTR])));
        let (signature, arguments) = (variadic(&[Type::PTR, Type::I64]), vec![Operand::Global(format), value]);
        self.op(Op::Call(Box::new(Call { callee: Operand::Global(printf), signature, fixed: 1, arguments })));
    }
}

pub fn second(first: Operand) -> Operand {
    let Operand::Value(first) = first else { panic!("not a value") };
    first.nth(1).into()
}

pub fn generate(module: &Module, part: &Part, options: &Options, output: Output) -> Result<Vec<u8>, Vec<Message>> {
    verify(module).unwrap_or_else(|fault| panic!("{fault}\n{}", print(module)));
    let mut sources = Sources::default();
    sources.add_file("/project/lines.c".into(), Arc::new(vec![b'\n'; 100]), None, false);
    compile(module, part, &sources, options, output).map(|compiled| compiled.bytes)
}

pub fn text(module: &Module, options: &Options, output: Output) -> String {
    String::from_utf8(generate(module, &Part::whole(module), options, output).unwrap()).unwrap()
}

pub fn object(module: &Module, options: &Options) -> Vec<u8> {
    generate(module, &Part::whole(module), options, Output::Object).unwrap()
}

/// Runs a shell command beside `unit.o`, and gives its output.
pub fn with_object(object: &[u8], command: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(Path::join(folder.path(), "unit.o"), object).unwrap();
    let output = Command::new("sh").args(["-c", command]).current_dir(&folder).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn run(object: &[u8]) -> String {
    with_object(object, "cc unit.o && ulimit -s 512 && ./a.out")
}

#[track_caller]
pub fn prints(module: &Module, expected: &str) {
    for level in LEVELS {
        assert_eq!(run(&object(module, &options(level))), expected, "{level:?}");
    }
}

#[track_caller]
pub fn contains(text: &str, fragments: &[&str]) {
    for fragment in fragments {
        assert!(text.contains(fragment), "no `{fragment}` in:\n{text}");
    }
}
