//! Shapes the copies of segments that loop over bytes, where taken branches cost more than the work does.

use cbcc_ir::{BlockId, Function, GlobalId, Op, Operand, Predicate, Terminator, Type};
use cranelift_entity::SecondaryMap;

use super::splice::Splice;

/// Whether a segment reads bytes through a pointer, and calls nothing.
pub(super) fn scans_bytes(segment: &Function) -> bool {
    let has = |is_sought: fn(&Op) -> bool| segment.instructions().any(|instruction| is_sought(&instruction.op));
    has(|op| matches!(op, Op::Load { ty: Type::I8, address: Operand::Value(_), .. }))
        && !has(|op| matches!(op, Op::Call(_)))
}

/// A range of bytes that keeps a segment in its loop usually holds, so the laps should follow each other.
pub(super) fn expect_looping(host: &mut Function, id: GlobalId, segment: &Function, splice: Splice) {
    let mut loops: SecondaryMap<BlockId, bool> = SecondaryMap::new();
    for block in segment.reverse_postorder().into_iter().rev() {
        loops[block] =
            match (&segment.blocks[block].terminator, segment.blocks[block].instructions.last().map(|last| &last.op)) {
                (Terminator::Goto(jump), _) => jump.target == Operand::Global(id),
                (&Terminator::If { then, .. }, Some(Op::Compare { predicate, .. })) => {
                    *predicate != Predicate::Equal && loops[then]
                }
                _ => false,
            };
        if let (true, Terminator::If { likely, .. }) = (loops[block], &mut host.blocks[splice.block(block)].terminator)
        {
            likely.get_or_insert(true);
        }
    }
}
