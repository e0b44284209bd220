//! Walks the operands and successors of instructions, to read or to rewrite them.

use crate::{Anchor, BlockId, Function, Global, GlobalId, Item, Op, Operand, Piece, Terminator};

macro_rules! visitors {
    ($operands:ident, $successors:ident, $iter:ident, $operand:ty, $block:ty, [$($reference:tt)*], [$($take:tt)?]) => {
        impl Op {
            #[inline]
            pub fn $operands($($reference)* self, mut visit: impl FnMut($operand)) {
                let mut visit = |operand: $($reference)* Operand| visit($($take)? operand);
                match self {
                    Op::Load { address: a, .. }
                    | Op::Zero { to: a, .. }
                    | Op::FloatNegate(a)
                    | Op::Cast { value: a, .. }
                    | Op::Allocate { size: a, .. }
                    | Op::RestoreStack(a)
                    | Op::StartVariadic(a)
                    | Op::OnlyResumes(a)
                    | Op::Describe { address: a, .. } => visit(a),
                    Op::Store { value: a, address: b, .. }
                    | Op::Copy { to: a, from: b, .. }
                    | Op::Offset { base: a, index: b, .. }
                    | Op::Binary { left: a, right: b, .. }
                    | Op::Compare { left: a, right: b, .. }
                    | Op::ExtractLane { vector: a, lane: b }
                    | Op::AtomicUpdate { address: a, value: b, .. } => [a, b].into_iter().for_each(visit),
                    Op::Select(operands) | Op::InsertLane(operands) => operands.$iter().for_each(visit),
                    Op::Shuffle(shuffle) => shuffle.0.$iter().for_each(visit),
                    Op::Call(call) => {
                        visit($($reference)* call.callee);
                        call.arguments.$iter().for_each(visit);
                    }
                    Op::Intrinsic(intrinsic) => intrinsic.arguments.$iter().for_each(visit),
                    Op::Assembly(assembly) => assembly.arguments.$iter().for_each(|(operand, _)| visit(operand)),
                    Op::CompareExchange(exchange) => {
                        visit($($reference)* exchange.address);
                        visit($($reference)* exchange.expected);
                        visit($($reference)* exchange.desired);
                    }
                    Op::StartChain(jump) | Op::GiveToTask(jump) => {
                        visit($($reference)* jump.target);
                        jump.arguments.$iter().for_each(|argument| visit($($reference)* argument.operand));
                    }
                    Op::Fence { .. }
                    | Op::SaveStack
                    | Op::Begin(_)
                    | Op::End(_)
                    | Op::ThreadLocal(_)
                    | Op::JumpRoom { .. }
                    | Op::ChainData
                    | Op::StackArguments => {}
                }
            }
        }

        impl Terminator {
            #[inline]
            pub fn $operands($($reference)* self, mut visit: impl FnMut($operand)) {
                let mut visit = |operand: $($reference)* Operand| visit($($take)? operand);
                match self {
                    Self::If { condition: a, .. }
                    | Self::Computed { address: a, .. }
                    | Self::Leave { environment: a, .. } => visit(a),
                    Self::Switch(switch) => visit($($reference)* switch.value),
                    Self::AssemblyGoto(goto) => goto.assembly.arguments.$iter().for_each(|(operand, _)| visit(operand)),
                    Self::Return(values) => values.$iter().for_each(visit),
                    Self::TailJump { target, arguments } => {
                        visit(target);
                        arguments.$iter().for_each(visit);
                    }
                    Self::Goto(jump) => {
                        visit($($reference)* jump.target);
                        jump.arguments.$iter().for_each(|argument| visit($($reference)* argument.operand));
                    }
                    Self::Branch(_) | Self::Unreachable => {}
                }
            }

            #[inline]
            pub fn $successors($($reference)* self, mut visit: impl FnMut($block)) {
                let mut visit = |block: $($reference)* BlockId| visit($($take)? block);
                match self {
                    Self::Branch(block) => visit(block),
                    Self::If { then, otherwise, .. } => [then, otherwise].into_iter().for_each(visit),
                    Self::Switch(switch) => {
                        switch.cases.$iter().for_each(|(_, block)| visit(block));
                        visit($($reference)* switch.default);
                    }
                    Self::Computed { targets, .. } => targets.$iter().for_each(visit),
                    Self::AssemblyGoto(goto) => {
                        visit($($reference)* goto.next);
                        goto.labels.$iter().for_each(visit);
                    }
                    Self::Return(_) | Self::Unreachable | Self::TailJump { .. } | Self::Goto(_) | Self::Leave { .. } => {}
                }
            }
        }
    };
}

visitors!(each_operand, each_successor, iter, Operand, BlockId, [&], [*]);
visitors!(each_operand_mut, each_successor_mut, iter_mut, &mut Operand, &mut BlockId, [&mut], []);

impl Function {
    pub fn each_operand(&self, mut visit: impl FnMut(Operand)) {
        self.instructions().for_each(|instruction| instruction.op.each_operand(&mut visit));
        self.terminators().for_each(|terminator| terminator.each_operand(&mut visit));
    }

    pub fn each_operand_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        for block in self.blocks.values_mut() {
            block.instructions.iter_mut().for_each(|instruction| instruction.op.each_operand_mut(&mut visit));
            block.terminator.each_operand_mut(&mut visit);
        }
    }
}

impl Global {
    /// Visits each mention of a global in its definition.
    pub fn each_reference(&self, mut visit: impl FnMut(GlobalId)) {
        match &self.item {
            Item::Routine(routine) => {
                let Some(function) = &routine.body else { return };
                function.each_operand(|operand| {
                    if let Operand::Global(global) = operand {
                        visit(global);
                    }
                });
                for instruction in function.instructions() {
                    if let Op::ThreadLocal(global) = instruction.op {
                        visit(global);
                    }
                }
            }
            Item::Data(data) => {
                let mut visit = |&(Anchor::Global(global) | Anchor::Label(global, _)): &Anchor| visit(global);
                for (_, piece) in data.contents.iter().flatten() {
                    match piece {
                        Piece::Bytes(_) => {}
                        Piece::Address { base, .. } => visit(base),
                        Piece::Distance { left, right, .. } => [left, right].into_iter().for_each(&mut visit),
                    }
                }
            }
            Item::Alias(target) | Item::Indirect(target) => visit(*target),
        }
    }
}
