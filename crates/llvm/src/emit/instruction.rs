//! Instructions that touch memory or compute.

use cbcc_ir::{
    Access, Align, AtomicOp, BinaryOp, Cast, CompareExchange, Instruction, LocalId, Op, Operand, Ordering, Predicate,
    Type, ValueId,
};
use cbcc_target::StackArguments;
use cranelift_entity::EntityRef;
use llvm_sys::core::*;
use llvm_sys::{
    LLVMAtomicOrdering, LLVMAtomicRMWBinOp, LLVMFastMathNone, LLVMGEPFlagInBounds, LLVMIntPredicate, LLVMOpcode,
    LLVMRealPredicate,
};

use super::attributes::Holder;
use super::function::Body;
use super::{UNNAMED, Value};

fn ordering(ordering: Ordering) -> LLVMAtomicOrdering {
    match ordering {
        Ordering::Relaxed => LLVMAtomicOrdering::LLVMAtomicOrderingMonotonic,
        Ordering::Acquire => LLVMAtomicOrdering::LLVMAtomicOrderingAcquire,
        Ordering::Release => LLVMAtomicOrdering::LLVMAtomicOrderingRelease,
        Ordering::AcquireRelease => LLVMAtomicOrdering::LLVMAtomicOrderingAcquireRelease,
        Ordering::Sequential => LLVMAtomicOrdering::LLVMAtomicOrderingSequentiallyConsistent,
    }
}

/// An access in one direction can have only that `half` of an ordering. Asking for the other gets the strongest.
fn one_way(wanted: Ordering, half: Ordering) -> LLVMAtomicOrdering {
    ordering(if wanted == half || wanted == Ordering::Relaxed { wanted } else { Ordering::Sequential })
}

impl<'a> Body<'_, 'a> {
    pub fn instruction(&mut self, instruction: &'a Instruction) {
        cbcc_source::progress::reach(instruction.site.location);
        let (builder, result) = (self.builder, instruction.result);
        // SAFETY: handles.
        let value = unsafe {
            match &instruction.op {
                Op::Load { ty, address, access } => {
                    let load = LLVMBuildLoad2(builder, self.emitter.types.of(*ty), self.operand(*address), UNNAMED);
                    access.ordering.inspect(|&wanted| LLVMSetOrdering(load, one_way(wanted, Ordering::Acquire)));
                    self.access(load, access)
                }
                Op::Store { value, address, access } => {
                    let store = LLVMBuildStore(builder, self.operand(*value), self.operand(*address));
                    access.ordering.inspect(|&wanted| LLVMSetOrdering(store, one_way(wanted, Ordering::Release)));
                    self.access(store, access);
                    return;
                }
                &Op::Copy { to, from, size, to_align, from_align, is_volatile } => {
                    return self.fill_memory("llvm.memcpy", [to, from], size, &[to_align, from_align], is_volatile);
                }
                &Op::Zero { to, size, align, is_volatile } => {
                    return self.fill_memory(
                        "llvm.memset",
                        [to, Operand::Bits(Type::I8, 0)],
                        size,
                        &[align],
                        is_volatile,
                    );
                }
                &Op::Offset { base, index, scale, in_bounds } => self.offset(base, index, scale, in_bounds),
                &Op::Binary { op, left, right } => self.binary(op, left, right),
                &Op::Compare { predicate, left, right } => self.compare(predicate, left, right),
                Op::FloatNegate(value) => {
                    let negated = LLVMBuildFNeg(builder, self.operand(*value), UNNAMED);
                    self.relax(negated)
                }
                &Op::Cast { cast, value, ty } => {
                    LLVMBuildCast(builder, cast_opcode(cast), self.operand(value), self.emitter.types.of(ty), UNNAMED)
                }
                Op::Select(operands) => {
                    let [condition, then, otherwise] = operands.map(|operand| self.operand(operand));
                    self.relax(LLVMBuildSelect(builder, condition, then, otherwise, UNNAMED))
                }
                Op::ExtractLane { vector, lane } => {
                    LLVMBuildExtractElement(builder, self.operand(*vector), self.operand(*lane), UNNAMED)
                }
                Op::InsertLane(operands) => {
                    let [vector, value, lane] = operands.map(|operand| self.operand(operand));
                    LLVMBuildInsertElement(builder, vector, value, lane, UNNAMED)
                }
                Op::Shuffle(shuffle) => self.shuffle(shuffle.0, &shuffle.1),
                Op::Call(call) => return self.call(call, result),
                Op::Intrinsic(intrinsic) => {
                    let mut arguments = self.operands(&intrinsic.arguments);
                    let call = self.intrinsic(intrinsic.name, &mut arguments, &intrinsic.results);
                    return self.define_results(result, intrinsic.results.len(), call);
                }
                Op::Assembly(assembly) => return self.assembly(assembly, result),
                Op::AtomicUpdate { op, address, value, access } => {
                    let op = atomic_op(*op, self.function.type_of(*value).is_float());
                    let order = ordering(access.ordering.unwrap_or(Ordering::Sequential));
                    let update =
                        LLVMBuildAtomicRMW(builder, op, self.operand(*address), self.operand(*value), order, 0);
                    self.access(update, access)
                }
                Op::CompareExchange(exchange) => return self.compare_exchange(exchange, result),
                Op::Fence { ordering: Ordering::Relaxed, .. } => return,
                &Op::Fence { ordering: order, is_within_thread } => {
                    LLVMBuildFence(builder, ordering(order), is_within_thread.into(), UNNAMED);
                    return;
                }
                Op::Allocate { size, align } => {
                    let space = LLVMBuildArrayAlloca(builder, self.emitter.types.byte, self.operand(*size), UNNAMED);
                    LLVMSetAlignment(space, align.bytes() as u32);
                    space
                }
                Op::SaveStack => self.intrinsic("llvm.stacksave", &mut [], &[Type::PTR]),
                Op::RestoreStack(saved) => return self.notify("llvm.stackrestore", *saved),
                Op::Begin(local) => return self.lifetime("llvm.lifetime.start", *local),
                Op::End(local) => return self.lifetime("llvm.lifetime.end", *local),
                Op::ThreadLocal(global) => {
                    let global = self.emitter.global(*global);
                    self.intrinsic("llvm.threadlocal.address", &mut [global], &[Type::PTR])
                }
                Op::StartVariadic(list) => return self.notify("llvm.va_start", *list),
                Op::StackArguments => {
                    let StackArguments { intrinsic, takes_offset, offset } =
                        self.emitter.options.target.stack_arguments;
                    let mut offset = [self.emitter.types.constant(Type::I32, offset)];
                    if takes_offset {
                        self.intrinsic(intrinsic, &mut offset, &[Type::PTR])
                    } else {
                        let base = self.intrinsic(intrinsic, &mut [], &[Type::PTR]);
                        LLVMBuildGEP2(builder, self.emitter.types.byte, base, offset.as_mut_ptr(), 1, UNNAMED)
                    }
                }
                Op::Describe { variable, address } => {
                    let address = self.operand(*address);
                    if let Some(debug) = &mut self.emitter.debug {
                        debug.variable(variable, address, self.site, LLVMGetInsertBlock(builder));
                    }
                    return;
                }
                Op::StartChain(_) | Op::GiveToTask(_) | Op::OnlyResumes(_) | Op::JumpRoom { .. } | Op::ChainData => {
                    unreachable!("abstract instructions are rewritten")
                }
            }
        };
        self.define(result, value);
    }

    #[inline]
    fn access(&mut self, instruction: Value, access: &Access) -> Value {
        // SAFETY: handles. It is an instruction that touches memory.
        unsafe {
            LLVMSetAlignment(instruction, access.align.bytes() as u32);
            if access.is_volatile {
                LLVMSetVolatile(instruction, 1);
            }
        }
        if let Some(tag) = access.tag.expand().filter(|_| self.emitter.optimises()) {
            self.emitter.set_alias_tag(instruction, tag);
        }
        instruction
    }

    fn notify(&mut self, intrinsic: &'static str, operand: Operand) {
        let argument = self.operand(operand);
        self.intrinsic(intrinsic, &mut [argument], &[]);
    }

    fn lifetime(&mut self, marker: &'static str, local: LocalId) {
        if !self.locals[local.index()].is_null() {
            self.notify(marker, Operand::Local(local));
        }
    }

    fn fill_memory(
        &mut self,
        name: &'static str,
        [to, from]: [Operand; 2],
        size: u64,
        aligns: &[Align],
        volatile: bool,
    ) {
        if size == 0 {
            return;
        }
        let operands = [to, from, Operand::Bits(Type::I64, size), Operand::Bits(Type::BOOL, volatile.into())];
        let mut arguments = operands.map(|operand| self.operand(operand));
        let call = self.intrinsic(name, &mut arguments, &[]);
        if self.emitter.optimises() {
            for (index, &align) in (1..).zip(aligns) {
                Holder::Call(call).add(index, self.emitter.attributes.align(align));
            }
        }
    }

    fn offset(&mut self, base: Operand, index: Operand, scale: u64, in_bounds: bool) -> Value {
        let base = self.operand(base);
        let (mut index, step) = match index {
            Operand::Bits(_, 0) => return base,
            Operand::Bits(_, count) => (self.emitter.types.constant(Type::I64, count.wrapping_mul(scale)), 1),
            _ => (self.operand(index), scale),
        };
        let types = &self.emitter.types;
        let element = if step == 1 { types.byte } else { types.bytes(step) };
        let flags = if in_bounds { LLVMGEPFlagInBounds } else { 0 };
        // SAFETY: handles.
        unsafe { LLVMBuildGEPWithNoWrapFlags(self.builder, element, base, &mut index, 1, UNNAMED, flags) }
    }

    /// Gives a float operation the liberties that the options allow.
    #[inline]
    pub fn relax(&self, value: Value) -> Value {
        // SAFETY: handles. The builder may have folded it to a constant, hence the test.
        unsafe {
            if self.fast_math != LLVMFastMathNone
                && !LLVMIsAInstruction(value).is_null()
                && LLVMCanValueUseFastMathFlags(value) != 0
            {
                LLVMSetFastMathFlags(value, self.fast_math);
            }
        }
        value
    }

    fn binary(&mut self, op: BinaryOp, left: Operand, right: Operand) -> Value {
        let build = match op {
            BinaryOp::Add => LLVMBuildAdd,
            BinaryOp::SignedAdd => LLVMBuildNSWAdd,
            BinaryOp::Subtract => LLVMBuildSub,
            BinaryOp::SignedSubtract => LLVMBuildNSWSub,
            BinaryOp::Multiply => LLVMBuildMul,
            BinaryOp::SignedMultiply => LLVMBuildNSWMul,
            BinaryOp::SignedDivide => LLVMBuildSDiv,
            BinaryOp::ExactDivide => LLVMBuildExactSDiv,
            BinaryOp::UnsignedDivide => LLVMBuildUDiv,
            BinaryOp::SignedRemainder => LLVMBuildSRem,
            BinaryOp::UnsignedRemainder => LLVMBuildURem,
            BinaryOp::ShiftLeft => LLVMBuildShl,
            BinaryOp::ArithmeticShiftRight => LLVMBuildAShr,
            BinaryOp::LogicalShiftRight => LLVMBuildLShr,
            BinaryOp::And => LLVMBuildAnd,
            BinaryOp::Or => LLVMBuildOr,
            BinaryOp::Xor => LLVMBuildXor,
            BinaryOp::FloatAdd => LLVMBuildFAdd,
            BinaryOp::FloatSubtract => LLVMBuildFSub,
            BinaryOp::FloatMultiply => LLVMBuildFMul,
            BinaryOp::FloatDivide => LLVMBuildFDiv,
        };
        // SAFETY: handles.
        let value = unsafe { build(self.builder, self.operand(left), self.operand(right), UNNAMED) };
        self.relax(value)
    }

    fn compare(&mut self, predicate: Predicate, left: Operand, right: Operand) -> Value {
        use {LLVMIntPredicate::*, LLVMRealPredicate::*};
        let (builder, left, right) = (self.builder, self.operand(left), self.operand(right));
        // SAFETY: handles.
        let integer = |predicate| unsafe { LLVMBuildICmp(builder, predicate, left, right, UNNAMED) };
        // SAFETY: handles.
        let float = |predicate| self.relax(unsafe { LLVMBuildFCmp(builder, predicate, left, right, UNNAMED) });
        match predicate {
            Predicate::Equal => integer(LLVMIntEQ),
            Predicate::NotEqual => integer(LLVMIntNE),
            Predicate::SignedLess => integer(LLVMIntSLT),
            Predicate::SignedLessEqual => integer(LLVMIntSLE),
            Predicate::SignedGreater => integer(LLVMIntSGT),
            Predicate::SignedGreaterEqual => integer(LLVMIntSGE),
            Predicate::UnsignedLess => integer(LLVMIntULT),
            Predicate::UnsignedLessEqual => integer(LLVMIntULE),
            Predicate::UnsignedGreater => integer(LLVMIntUGT),
            Predicate::UnsignedGreaterEqual => integer(LLVMIntUGE),
            Predicate::FloatEqual => float(LLVMRealOEQ),
            Predicate::FloatNotEqual => float(LLVMRealUNE),
            Predicate::FloatLess => float(LLVMRealOLT),
            Predicate::FloatLessEqual => float(LLVMRealOLE),
            Predicate::FloatGreater => float(LLVMRealOGT),
            Predicate::FloatGreaterEqual => float(LLVMRealOGE),
            Predicate::FloatLessOrGreater => float(LLVMRealONE),
            Predicate::FloatUnordered => float(LLVMRealUNO),
        }
    }

    fn shuffle(&mut self, vectors: [Operand; 2], lanes: &[i32]) -> Value {
        let [left, right] = vectors.map(|vector| self.operand(vector));
        let types = &self.emitter.types;
        // SAFETY: handles.
        unsafe {
            let lane = |&lane: &i32| match u64::try_from(lane) {
                Ok(lane) => types.constant(Type::I32, lane),
                Err(_) => LLVMGetPoison(types.i32),
            };
            let mut mask: Vec<_> = lanes.iter().map(lane).collect();
            let mask = LLVMConstVector(mask.as_mut_ptr(), mask.len() as u32);
            LLVMBuildShuffleVector(self.builder, left, right, mask, UNNAMED)
        }
    }

    fn compare_exchange(&mut self, exchange: &CompareExchange, result: ValueId) {
        let [address, expected, desired] =
            [exchange.address, exchange.expected, exchange.desired].map(|operand| self.operand(operand));
        let success = ordering(exchange.access.ordering.unwrap_or(Ordering::Sequential));
        let failure = one_way(exchange.on_failure, Ordering::Acquire);
        // SAFETY: handles.
        let built = unsafe {
            let built = LLVMBuildAtomicCmpXchg(self.builder, address, expected, desired, success, failure, 0);
            LLVMSetWeak(built, exchange.is_weak.into());
            built
        };
        self.access(built, &exchange.access);
        self.define_results(result, 2, built);
    }
}

fn cast_opcode(cast: Cast) -> LLVMOpcode {
    match cast {
        Cast::Truncate => LLVMOpcode::LLVMTrunc,
        Cast::ZeroExtend => LLVMOpcode::LLVMZExt,
        Cast::SignExtend => LLVMOpcode::LLVMSExt,
        Cast::FloatTruncate => LLVMOpcode::LLVMFPTrunc,
        Cast::FloatExtend => LLVMOpcode::LLVMFPExt,
        Cast::SignedToFloat => LLVMOpcode::LLVMSIToFP,
        Cast::UnsignedToFloat => LLVMOpcode::LLVMUIToFP,
        Cast::FloatToSigned => LLVMOpcode::LLVMFPToSI,
        Cast::FloatToUnsigned => LLVMOpcode::LLVMFPToUI,
        Cast::PointerToInteger => LLVMOpcode::LLVMPtrToInt,
        Cast::IntegerToPointer => LLVMOpcode::LLVMIntToPtr,
        Cast::Bits => LLVMOpcode::LLVMBitCast,
    }
}

fn atomic_op(op: AtomicOp, is_float: bool) -> LLVMAtomicRMWBinOp {
    use LLVMAtomicRMWBinOp::*;
    match op {
        AtomicOp::Exchange => LLVMAtomicRMWBinOpXchg,
        AtomicOp::Add if is_float => LLVMAtomicRMWBinOpFAdd,
        AtomicOp::Subtract if is_float => LLVMAtomicRMWBinOpFSub,
        AtomicOp::Add => LLVMAtomicRMWBinOpAdd,
        AtomicOp::Subtract => LLVMAtomicRMWBinOpSub,
        AtomicOp::And => LLVMAtomicRMWBinOpAnd,
        AtomicOp::Nand => LLVMAtomicRMWBinOpNand,
        AtomicOp::Or => LLVMAtomicRMWBinOpOr,
        AtomicOp::Xor => LLVMAtomicRMWBinOpXor,
    }
}
