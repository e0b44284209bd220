//! Labels, and the gotos that C has.

use cbcc_check::typed::{ExprId, LabelId, StmtId, StmtKind};
use cbcc_ir::{self as ir, BlockId, Operand, Site, Terminator};
use cbcc_source::Symbol;
use cranelift_entity::EntityRef;

use super::{Address, Builder};

/// Numbers the statement expressions of a function from one. Zero stands for outside them all.
type Region = usize;

#[derive(Clone, Copy, Default)]
struct Label {
    block: Option<BlockId>,
    /// Known once its statement is lowered.
    region: Option<Region>,
}

/// The block that the computed gotos of one region share, so that their edges are not quadratic.
struct Dispatch {
    region: Region,
    block: BlockId,
    target: Address,
    site: Site,
}

pub struct Labels {
    labels: Vec<Label>,
    region: Region,
    /// The region around each.
    parents: Vec<Region>,
    dispatches: Vec<Dispatch>,
}

impl Labels {
    pub fn new(count: usize) -> Self {
        Self { labels: vec![Label::default(); count], region: 0, parents: Vec::new(), dispatches: Vec::new() }
    }

    /// Gives what [`Self::leave_expression`] takes.
    pub fn enter_expression(&mut self) -> Region {
        self.parents.push(self.region);
        std::mem::replace(&mut self.region, self.parents.len())
    }

    pub fn leave_expression(&mut self, outer: Region) {
        self.region = outer;
    }

    fn encloses(&self, outer: Region, mut inner: Region) -> bool {
        while inner > outer {
            inner = self.parents[inner - 1];
        }
        inner == outer
    }
}

impl Builder<'_, '_> {
    fn label_index(&self, label: LabelId) -> usize {
        label.index() - self.source.labels.start
    }

    pub(super) fn label_block(&mut self, label: LabelId) -> BlockId {
        let (index, source) = (self.label_index(label), &self.program[label]);
        let name = if source.name == Symbol::EMPTY { "case" } else { "label" };
        let block = *self.labels.labels[index].block.get_or_insert_with(|| self.function.new_block(name));
        self.blocks[block].is_pinned |= source.is_addressed;
        block
    }

    pub(super) fn label_address(&mut self, label: LabelId) -> Operand {
        let block = self.label_block(label);
        self.blocks[block].is_pinned = true;
        Operand::Label(block)
    }

    /// A `case` is dead unless its switch has asked for its block.
    fn may_be_entered(&self, label: LabelId) -> bool {
        self.program[label].name != Symbol::EMPTY || self.labels.labels[self.label_index(label)].block.is_some()
    }

    /// Whether a jump may enter the statement. None enters a statement expression.
    pub(super) fn holds_label(&self, id: StmtId) -> bool {
        match &self.program[id].kind {
            StmtKind::Label(label) => self.may_be_entered(*label),
            StmtKind::Block(statements) => statements.iter().any(|&statement| self.holds_label(statement)),
            StmtKind::If { arms, otherwise } => {
                arms.iter().map(|&(_, arm)| arm).chain(*otherwise).any(|arm| self.holds_label(arm))
            }
            StmtKind::Loop { body, .. } => self.holds_label(*body),
            StmtKind::Switch(switch) => self.holds_label(switch.body),
            _ => false,
        }
    }

    pub(super) fn place_label(&mut self, label: LabelId) {
        if self.may_be_entered(label) {
            let (block, index) = (self.label_block(label), self.label_index(label));
            self.labels.labels[index].region = Some(self.labels.region);
            self.start_anyway(block);
        }
    }

    pub(super) fn goto(&mut self, label: LabelId) {
        let block = self.label_block(label);
        self.jump_to_guarded(block, self.program[label].guard);
    }

    pub(super) fn computed_goto(&mut self, target: ExprId) {
        let (address, region) = (self.scalar(target), self.labels.region);
        let index = self.labels.dispatches.iter().rposition(|known| known.region == region).unwrap_or_else(|| {
            let (block, target) = (self.block("dispatch"), self.scalar_slot("goto.target", ir::Type::PTR));
            self.labels.dispatches.push(Dispatch { region, block, target, site: self.site });
            self.labels.dispatches.len() - 1
        });
        let Dispatch { block, target, .. } = self.labels.dispatches[index];
        self.store(address, target);
        self.branch(block);
    }

    pub(super) fn finish_labels(&mut self) {
        let mut addressed = Vec::new();
        for label in self.source.labels.clone().map(LabelId::new) {
            let Label { block, region } = self.labels.labels[self.label_index(label)];
            if block.is_none() && !self.program[label].is_addressed {
                continue;
            }
            let block = self.label_block(label);
            if self.program[label].is_addressed {
                self.unit.label_blocks.insert(label, block);
                addressed.extend(region.map(|region| (block, region)));
            }
            if region.is_none() {
                self.start_anyway(block);
                self.terminate(Terminator::Unreachable);
            }
        }
        for Dispatch { region, block, target, site } in std::mem::take(&mut self.labels.dispatches) {
            // An edge into a statement expression would pass by the values that were computed before it.
            let visible = addressed.iter().filter(|&&(_, outer)| self.labels.encloses(outer, region));
            let targets: Vec<BlockId> = visible.map(|&(block, _)| block).collect();
            self.site = site;
            self.start(block);
            let address = self.load(ir::Type::PTR, target);
            self.terminate(match targets.is_empty() {
                true => Terminator::Unreachable,
                false => Terminator::Computed { address, targets },
            });
        }
    }
}
