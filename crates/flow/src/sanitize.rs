//! Lets the address sanitizer see environments and the frames of segments die.
//!
//! An environment moves from its function's frame to the heap, where `runtime/environment_check.cbc` keeps count of
//! those that are alive. Its address is then that of one activation alone.

use cbcc_ir::{
    Align, Function, GlobalId, Local, Module, Op, Operand, Ordering, Role, Sanitizer, Signature, Site, Terminator, Type,
};
use rustc_hash::FxHashMap;

use crate::Options;
use crate::builder::{Builder, c_signature, long};
use crate::symbols::Symbols;

/// The functions that have an environment, each with the text of its name.
pub type Watched = Vec<(GlobalId, GlobalId)>;

struct Hook(GlobalId, Signature);

impl Hook {
    fn new(module: &mut Module, symbols: &mut Symbols, name: &str, parameters: &[Type], results: &[Type]) -> Self {
        let signature = c_signature(parameters, results);
        Self(symbols.library_function(module, name, &signature), signature)
    }

    fn call(&self, builder: &mut Builder, arguments: Vec<Operand>) -> Operand {
        builder.call(Operand::Global(self.0), self.1.clone(), arguments)
    }
}

/// Makes each `__return` check its environment before it does anything else. Nothing is fused under a sanitizer.
pub fn watch_leaving(module: &mut Module, options: &Options, symbols: &mut Symbols) -> Watched {
    let is_resumable = |function: &Function| matches!(function.role, Role::Resumable { .. });
    let owners = module.globals.keys().filter(|_| options.sanitizer == Some(Sanitizer::Address));
    let owners: Vec<GlobalId> = owners.filter(|&id| module.globals[id].body().is_some_and(is_resumable)).collect();
    if owners.is_empty() {
        return Watched::new();
    }
    let check = Hook::new(module, symbols, "__cbc_environment_check", &[Type::PTR; 2], &[]);
    let named = |id: GlobalId| {
        let name = module.globals[id].name.clone();
        (id, symbols.add_text(module, &format!("{name}.name"), [name.as_bytes(), b"\0"].concat()))
    };
    let watched: Watched = owners.into_iter().map(named).collect();
    let names: FxHashMap<GlobalId, GlobalId> = watched.iter().copied().collect();
    for function in module.globals.values_mut().filter_map(|global| global.body_mut()) {
        let left =
            |end: &Terminator| if let Terminator::Leave { function, .. } = end { names.get(function) } else { None };
        let name = function.terminators().find_map(left);
        if let (Some(&name), Role::Segment(parameters)) = (name, &function.role)
            && let Some(last) = parameters.last().map(|parameter| parameter.local)
        {
            Builder::prologue(function, |builder| {
                builder.site.location = builder.function.location;
                let environment = builder.load(Type::PTR, Operand::Local(last), 0, Align::WORD);
                check.call(builder, vec![environment, Operand::Global(name)]);
            });
        }
    }
    watched
}

/// Follows the rewriting of environments and jumps.
pub fn finish(module: &mut Module, options: &Options, watched: &Watched, symbols: &mut Symbols) {
    if options.sanitizer != Some(Sanitizer::Address) {
        return;
    }
    module.globals.values_mut().filter_map(|global| global.body_mut()).for_each(replace_barriers);
    for &(id, name) in watched {
        let parameters = [Type::I64, Type::I64, Type::PTR, Type::PTR];
        let open = Hook::new(module, symbols, "__cbc_environment_open", &parameters, &[Type::PTR]);
        let close = Hook::new(module, symbols, "__cbc_environment_close", &[Type::PTR], &[]);
        if let Some(wrapper) = module.globals[id].body_mut() {
            move_environment(wrapper, name, &open, &close);
        }
    }
}

/// The sanitizer does not watch a frame after its end if the function has assembly, even none at all.
fn replace_barriers(function: &mut Function) {
    for instruction in function.blocks.values_mut().flat_map(|block| &mut block.instructions) {
        if matches!(&instruction.op, Op::Assembly(text) if text.template.is_empty() && text.constraints == "~{memory}")
        {
            instruction.op = Op::Fence { ordering: Ordering::Sequential, is_within_thread: true };
        }
    }
}

/// A wrapper's first local is the environment.
fn move_environment(wrapper: &mut Function, name: GlobalId, open: &Hook, close: &Hook) {
    let Some((local, &Local { size, align, .. })) = wrapper.locals.iter().next() else { return };
    let witness = Operand::Local(wrapper.locals.push(Local::scalar("witness", Type::PTR)));
    let mut environment = Operand::NULL;
    Builder::prologue(wrapper, |builder| {
        builder.site = Site { location: builder.function.location, ..Site::NOWHERE };
        environment = open.call(builder, vec![long(size), long(align.bytes()), Operand::Global(name), witness]);
    });
    wrapper.each_operand_mut(|operand| {
        if *operand == Operand::Local(local) {
            *operand = environment;
        }
    });
    for block in wrapper.layout.clone() {
        if matches!(wrapper.blocks[block].terminator, Terminator::Return(_)) {
            close.call(&mut Builder::at_end(wrapper, block), vec![environment]);
        }
    }
}
