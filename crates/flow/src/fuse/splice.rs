//! Copies a segment's body into another function.

use cbcc_ir::debug::{Scope, ScopeId};
use cbcc_ir::{BlockId, Function, LocalId, Op, Operand, Site};
use cranelift_entity::EntityRef;

/// Where the copy's numbers start.
#[derive(Clone, Copy)]
pub(super) struct Splice {
    blocks: usize,
    locals: usize,
}

impl Splice {
    pub fn block(self, original: BlockId) -> BlockId {
        BlockId::new(self.blocks + original.index())
    }

    pub fn local(self, original: LocalId) -> LocalId {
        LocalId::new(self.locals + original.index())
    }
}

/// A debugger sees the copy as inlined at `entered_from`. Without that, it is the host's own body.
pub(super) fn splice(host: &mut Function, segment: &Function, entered_from: Option<Site>) -> Splice {
    let splice = Splice { blocks: host.blocks.len(), locals: host.locals.len() };
    let (values, scopes) = (host.values.len(), host.scopes.len());
    // Under `-flto`, only some files may have been compiled with `-g`.
    let has_scopes = !segment.scopes.is_empty() && (scopes > 0 || entered_from.is_none());
    let scope = |own: ScopeId| ScopeId::new(scopes + own.index());
    let site =
        |own: Site| if has_scopes { Site { scope: scope(own.scope), ..own } } else { entered_from.unwrap_or(own) };
    let operand = |operand: &mut Operand| match operand {
        Operand::Value(value) => *value = value.nth(values),
        Operand::Local(local) => *local = splice.local(*local),
        _ => {}
    };
    segment.values.values().for_each(|&ty| _ = host.values.push(ty));
    segment.locals.values().for_each(|local| _ = host.locals.push(local.clone()));
    for &own in segment.scopes.values().filter(|_| has_scopes) {
        host.scopes.push(match own {
            Scope::Subprogram { subprogram, .. } => Scope::Subprogram { subprogram, entered_from },
            Scope::Block { parent, location } => Scope::Block { parent: scope(parent), location },
        });
    }
    for block in segment.blocks.values() {
        let mut block = block.clone();
        block.instructions.retain(|instruction| has_scopes || !matches!(instruction.op, Op::Describe { .. }));
        for instruction in &mut block.instructions {
            (instruction.result, instruction.site) = (instruction.result.nth(values), site(instruction.site));
            instruction.op.each_operand_mut(operand);
            if let Op::Begin(local) | Op::End(local) = &mut instruction.op {
                *local = splice.local(*local);
            }
        }
        block.site = site(block.site);
        block.terminator.each_operand_mut(operand);
        block.terminator.each_successor_mut(|next| *next = splice.block(*next));
        host.blocks.push(block);
    }
    host.layout.extend(segment.layout.iter().map(|&block| splice.block(block)));
    splice
}
