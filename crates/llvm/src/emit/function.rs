//! A function's body: its blocks, its frame and how each block ends.

use std::ptr;

use cbcc_ir::{BlockId, Function, GlobalId, Local, Operand, Routine, Site, Terminator, Type, ValueId};
use cranelift_entity::EntityRef;
use llvm_sys::core::*;
use llvm_sys::prelude::*;
use llvm_sys::{LLVMFastMathFlags, LLVMFastMathNone};
use rustc_hash::FxHashMap;

use super::globals::Presence;
use super::{Emitter, UNNAMED, Value, set_name};
use crate::{FastMath, Output};

/// In instructions. The time of LLVM's fast register allocator grows as the square of a block's length.
const LONGEST_BLOCK: usize = 2048;

pub struct Body<'e, 'a> {
    pub emitter: &'e mut Emitter<'a>,
    pub builder: LLVMBuilderRef,
    pub routine: &'a Routine,
    pub function: &'a Function,
    id: GlobalId,
    /// By number. Null until defined.
    values: Vec<Value>,
    /// By number. Null if nothing uses it.
    pub locals: Vec<Value>,
    /// Results of `asm goto`. It ends its block, so each use takes its own from the struct.
    pub packed: FxHashMap<ValueId, (Value, u32)>,
    /// The site of what is being built.
    pub site: Site,
    pub fast_math: LLVMFastMathFlags,
}

fn fast_math_flags(math: FastMath) -> LLVMFastMathFlags {
    let FastMath { reassociate, no_nans, no_infinities, no_signed_zeros, reciprocals, contract, .. } = math;
    let in_llvm_order =
        [reassociate, no_nans, no_infinities, no_signed_zeros, reciprocals, contract, math.approximate_functions];
    in_llvm_order.iter().rev().fold(LLVMFastMathNone, |flags, &is_on| flags << 1 | u32::from(is_on))
}

impl<'a> Emitter<'a> {
    fn create_blocks(&mut self, id: GlobalId, function: &Function) {
        if !self.blocks[id].is_empty() {
            return;
        }
        let value = self.global(id);
        let mut blocks = vec![ptr::null_mut(); function.blocks.len()];
        for &block in &function.layout {
            // SAFETY: handles.
            unsafe {
                blocks[block.index()] = LLVMAppendBasicBlockInContext(self.context, value, UNNAMED);
                if self.output == Output::LlvmText {
                    set_name(LLVMBasicBlockAsValue(blocks[block.index()]), function.blocks[block].name);
                }
            }
        }
        self.blocks[id] = blocks;
    }

    pub(super) fn label(&mut self, id: GlobalId, block: BlockId) -> Value {
        let body = self.ir.globals[id].body().filter(|_| self.globals[id].presence != Presence::Declared);
        body.inspect(|function| self.create_blocks(id, function));
        match self.blocks[id].get(block.index()) {
            // SAFETY: handles.
            Some(&block) if !block.is_null() => unsafe { LLVMBlockAddress(self.global(id), block) },
            // The code is gone, so nothing can go there. LLVM gives a deleted block this address too.
            _ => self.types.constant(Type::PTR, 1),
        }
    }

    pub(super) fn define_function(&mut self, id: GlobalId, value: Value, routine: &'a Routine) {
        let Some(function) = &routine.body else { return };
        self.definition_attributes(value, routine, function.location);
        self.create_blocks(id, function);
        if let Some(debug) = &mut self.debug {
            debug.enter(value, function);
        }
        let mut values = vec![ptr::null_mut(); function.values.len()];
        assert!(routine.signature.parameters.len() <= values.len());
        // SAFETY: handles. There is room for every parameter.
        unsafe {
            LLVMGetParams(value, values.as_mut_ptr());
            LLVMSetCurrentDebugLocation2(self.builder, ptr::null_mut());
        }
        let mut body = Body {
            builder: self.builder,
            fast_math: fast_math_flags(self.options.fast_math),
            emitter: self,
            routine,
            function,
            id,
            values,
            locals: vec![ptr::null_mut(); function.locals.len()],
            packed: FxHashMap::default(),
            site: Site::NOWHERE,
        };
        body.fill();
    }
}

impl<'a> Body<'_, 'a> {
    fn fill(&mut self) {
        let function = self.function;
        let order = function.reverse_postorder();
        self.enter(function.entry());
        self.allocate_locals(&order);
        self.disown_callers_registers();
        for &id in &order {
            let block = &function.blocks[id];
            self.enter(id);
            for (index, instruction) in block.instructions.iter().enumerate() {
                if index % LONGEST_BLOCK == LONGEST_BLOCK - 1 {
                    self.go_on_in_new_block();
                }
                self.move_to(instruction.site);
                self.instruction(instruction);
            }
            self.move_to(block.site);
            self.terminator(&block.terminator);
        }
        if order.len() < function.layout.len() {
            for &block in &function.layout {
                // SAFETY: handles.
                if unsafe { LLVMGetBasicBlockTerminator(self.block(block)) }.is_null() {
                    self.enter(block);
                    self.terminator(&Terminator::Unreachable);
                }
            }
        }
    }

    fn allocate_locals(&mut self, reachable: &[BlockId]) {
        let mut is_used = vec![false; self.locals.len()];
        let mut note = |operand| {
            if let Operand::Local(local) = operand {
                is_used[local.index()] = true;
            }
        };
        for block in reachable.iter().map(|&block| &self.function.blocks[block]) {
            block.instructions.iter().for_each(|instruction| instruction.op.each_operand(&mut note));
            block.terminator.each_operand(&mut note);
        }
        for (id, local) in self.function.locals.iter().filter(|(id, _)| is_used[id.index()]) {
            self.locals[id.index()] = self.allocate(local);
        }
    }

    fn allocate(&self, local: &Local) -> Value {
        let types = &self.emitter.types;
        let scalar = local.scalar.filter(|ty| ty.bytes().next_power_of_two() == local.size);
        let ty = scalar.map_or_else(|| types.bytes(local.size), |ty| types.of(ty));
        // SAFETY: handles.
        let slot = unsafe {
            let slot = LLVMBuildAlloca(self.builder, ty, UNNAMED);
            LLVMSetAlignment(slot, local.align.bytes() as u32);
            slot
        };
        if self.emitter.options.keeps_names(self.emitter.output) {
            set_name(slot, &local.name);
        }
        slot
    }

    pub fn block(&self, block: BlockId) -> LLVMBasicBlockRef {
        self.emitter.blocks[self.id][block.index()]
    }

    fn enter(&self, block: BlockId) {
        // SAFETY: handles.
        unsafe { LLVMPositionBuilderAtEnd(self.builder, self.block(block)) }
    }

    #[cold]
    fn go_on_in_new_block(&self) {
        // SAFETY: handles. The builder is at the end of a block.
        unsafe {
            let next = LLVMCreateBasicBlockInContext(self.emitter.context, UNNAMED);
            LLVMInsertExistingBasicBlockAfterInsertBlock(self.builder, next);
            LLVMBuildBr(self.builder, next);
            LLVMPositionBuilderAtEnd(self.builder, next);
        }
    }

    /// Until the first site that has a location, code has none, and so counts as the prologue.
    #[inline]
    fn move_to(&mut self, site: Site) {
        if site != self.site {
            self.site = site;
            self.locate();
        }
    }

    #[inline]
    pub fn locate(&mut self) {
        if let Some(debug) = &mut self.emitter.debug {
            // SAFETY: handles.
            unsafe { LLVMSetCurrentDebugLocation2(self.builder, debug.location(self.site)) }
        }
    }

    #[inline]
    pub fn define(&mut self, id: ValueId, value: Value) {
        self.values[id.index()] = value;
    }

    #[inline]
    pub fn operand(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Value(id) if self.values[id.index()].is_null() => {
                let (results, index) = self.packed[&id];
                // SAFETY: handles.
                unsafe { LLVMBuildExtractValue(self.builder, results, index, UNNAMED) }
            }
            Operand::Value(id) => self.values[id.index()],
            Operand::Bits(ty, bits) => self.emitter.types.constant(ty, bits),
            Operand::Local(local) => self.locals[local.index()],
            Operand::Global(global) => self.emitter.global(global),
            Operand::Label(block) => self.emitter.label(self.id, block),
            // SAFETY: handles.
            Operand::Undefined(ty) => unsafe { LLVMGetUndef(self.emitter.types.of(ty)) },
        }
    }

    fn terminator(&mut self, terminator: &'a Terminator) {
        let builder = self.builder;
        // SAFETY: handles.
        unsafe {
            match terminator {
                Terminator::Branch(block) => _ = LLVMBuildBr(builder, self.block(*block)),
                Terminator::If { condition, then, otherwise, likely } => {
                    let branch =
                        LLVMBuildCondBr(builder, self.operand(*condition), self.block(*then), self.block(*otherwise));
                    if let Some(is_likely) = likely.filter(|_| self.emitter.optimises()) {
                        self.emitter.set_likely(branch, is_likely);
                    }
                }
                Terminator::Switch(switch) => {
                    let (ty, value) = (self.function.type_of(switch.value), self.operand(switch.value));
                    let built = LLVMBuildSwitch(builder, value, self.block(switch.default), switch.cases.len() as u32);
                    for &(bits, block) in &switch.cases {
                        LLVMAddCase(built, self.emitter.types.constant(ty, bits), self.block(block));
                    }
                }
                Terminator::Computed { address, targets } => {
                    let built = LLVMBuildIndirectBr(builder, self.operand(*address), targets.len() as u32);
                    targets.iter().for_each(|&block| LLVMAddDestination(built, self.block(block)));
                }
                Terminator::AssemblyGoto(goto) => self.assembly_goto(goto),
                Terminator::Return(results) => {
                    let mut values = self.operands(results);
                    match values[..] {
                        [] => LLVMBuildRetVoid(builder),
                        [only] => LLVMBuildRet(builder, only),
                        _ => LLVMBuildAggregateRet(builder, values.as_mut_ptr(), values.len() as u32),
                    };
                }
                Terminator::Unreachable => _ = LLVMBuildUnreachable(builder),
                Terminator::TailJump { target, arguments } => self.tail_jump(*target, arguments),
                Terminator::Goto(_) | Terminator::Leave { .. } => unreachable!("abstract terminators are rewritten"),
            }
        }
    }
}
