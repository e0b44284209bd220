//! Builds an LLVM module from one part of the IR.
//!
//! Invariant, on which the `unsafe` blocks in this folder rest: every LLVM handle was made in the machine's context,
//! which outlives the emitter, and none is deleted while it runs. The IR is one that `cbcc_ir::verify` accepts, so
//! operands have the types that LLVM's builder expects. "SAFETY: handles" stands for that.

mod assembly;
pub mod attributes;
mod call;
mod data;
mod debug;
mod function;
mod globals;
mod instruction;
mod metadata;
mod types;

use std::cell::Cell;
use std::collections::VecDeque;
use std::ffi::c_char;

use cbcc_ir::{GlobalId, Module, Part};
use cbcc_source::{Location, Sources};
use cranelift_entity::SecondaryMap;
use llvm_sys::core::*;
use llvm_sys::prelude::*;
use rustc_hash::FxHashMap;

use crate::machine::Machine;
use crate::{Message, Options, Output};

type Value = LLVMValueRef;

const UNNAMED: *const c_char = c"".as_ptr();

pub struct Emitted {
    /// Some call has to be inlined, even without optimisation.
    pub must_inline: bool,
    pub has_jump_convention: bool,
}

struct Emitter<'a> {
    ir: &'a Module,
    options: &'a Options,
    output: Output,
    context: LLVMContextRef,
    module: LLVMModuleRef,
    builder: LLVMBuilderRef,
    types: types::Types,
    attributes: attributes::Cache,
    metadata: metadata::Cache,
    debug: Option<debug::Describer<'a>>,
    globals: SecondaryMap<GlobalId, globals::Slot>,
    /// Declared, and still to be defined.
    pending: VecDeque<(GlobalId, Vec<data::Field<'a>>)>,
    /// Each function's blocks by number, since data may name them.
    blocks: SecondaryMap<GlobalId, Vec<LLVMBasicBlockRef>>,
    intrinsics: FxHashMap<(&'a str, LLVMTypeRef), call::Declared>,
    must_inline: bool,
    has_jump_convention: Cell<bool>,
    errors: Vec<Message>,
}

pub fn emit(
    machine: &Machine,
    ir: &Module,
    part: &Part,
    sources: &Sources,
    options: &Options,
    output: Output,
) -> Result<Emitted, Vec<Message>> {
    let (context, module) = (machine.context, machine.module);
    let mut emitter = Emitter {
        ir,
        options,
        output,
        context,
        module,
        // SAFETY: handles.
        builder: unsafe { LLVMCreateBuilderInContext(context) },
        types: types::Types::new(context),
        attributes: attributes::Cache::new(context, options, output),
        metadata: metadata::Cache::new(context),
        debug: ir.debug.as_ref().map(|debug| debug::Describer::new(machine, debug, &ir.source_name, sources, options)),
        globals: SecondaryMap::with_capacity(ir.globals.len()),
        pending: VecDeque::new(),
        blocks: SecondaryMap::new(),
        intrinsics: FxHashMap::default(),
        must_inline: false,
        has_jump_convention: Cell::new(false),
        errors: Vec::new(),
    };
    emitter.module_header(part);
    emitter.hide_segment_entries(part);
    emitter.define_globals(part);
    if let Some(debug) = emitter.debug.take() {
        debug.finish(part.has_assembly);
    }
    // SAFETY: it is not used again.
    unsafe { LLVMDisposeBuilder(emitter.builder) };
    if emitter.errors.is_empty() {
        Ok(Emitted { must_inline: emitter.must_inline, has_jump_convention: emitter.has_jump_convention.get() })
    } else {
        Err(emitter.errors)
    }
}

impl Emitter<'_> {
    fn optimises(&self) -> bool {
        self.options.level.optimises()
    }

    fn error(&mut self, location: Location, text: String) {
        self.errors.push(Message { text, location });
    }
}

fn set_name(value: Value, name: &str) {
    // SAFETY: handles. LLVM copies the name.
    unsafe { LLVMSetValueName2(value, name.as_ptr().cast(), name.len()) }
}
