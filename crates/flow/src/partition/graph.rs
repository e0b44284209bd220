//! What each global costs, what it refers to, and where it may go.

use cbcc_ir::{
    Anchor, Assembly, Function, Global, GlobalId, Inline, Item, Keep, Linkage, Module, Op, Operand, Piece, Terminator,
};
use cranelift_entity::{PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;

use super::assembly;

/// Sizes, by [`core_size`], somewhat above those at which LLVM stops inlining.
const INLINABLE: usize = 64;
const INLINABLE_WITH_HINT: usize = 96;
/// What LLVM's inliner charges for a call, beside its arguments.
const PER_CALL: usize = 6;
/// The size up to which a function is inlined wherever it is called, so that its copies leave no code behind.
const SURELY_INLINED: usize = 32;
/// The weight up to which data follows its users, and constant data is copied for them to fold.
const LIGHT_DATA: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    /// No part defines it, though any may inline a borrowed body.
    Outside,
    /// Wherever its cluster goes.
    Clustered,
    WithFirstUser,
    /// Nothing can tell its copies apart. Where one is inlined it then disappears, as it would from a whole module.
    WithEachUser,
}

#[derive(Clone, Copy)]
pub struct Reference {
    pub target: GlobalId,
    pub count: u32,
}

pub struct Node {
    pub weight: usize,
    /// Each target once, in the module's order.
    pub references: Vec<Reference>,
    /// How many times it is named in all.
    pub mentions: u32,
    pub is_local: bool,
    pub placement: Placement,
    pub is_worth_copying: bool,
    pub is_named_by_assembly: bool,
}

pub struct Graph {
    pub nodes: PrimaryMap<GlobalId, Node>,
    /// Pairs that must be in one part.
    pub ties: Vec<(GlobalId, GlobalId)>,
}

/// About how long it takes to compile, in instructions.
pub fn weight(global: &Global) -> usize {
    const PER_FUNCTION: usize = 16;
    match &global.item {
        _ if global.linkage == Linkage::Borrowed => 0,
        Item::Routine(routine) => routine.body.as_ref().map_or(0, |function| {
            PER_FUNCTION
                + function.layout.iter().map(|&block| function.blocks[block].instructions.len() + 1).sum::<usize>()
        }),
        Item::Data(data) => {
            let piece =
                |(_, piece): &(u64, Piece)| if let Piece::Bytes(bytes) = piece { 1 + bytes.len() / 64 } else { 1 };
            data.contents.iter().flatten().map(piece).sum()
        }
        Item::Alias(_) | Item::Indirect(_) => 1,
    }
}

/// What stays of a function once its variables are in registers.
fn core_size(function: &Function) -> usize {
    let is_free = |op: &Op| {
        matches!(
            op,
            Op::Load { address: Operand::Local(_), .. }
                | Op::Store { address: Operand::Local(_), .. }
                | Op::Offset { index: Operand::Bits(..), .. }
                | Op::Cast { .. }
                | Op::Begin(_)
                | Op::End(_)
                | Op::Describe { .. }
        )
    };
    let branches = function.terminators().filter(|terminator| !matches!(terminator, Terminator::Branch(_))).count();
    let cost = |op: &Op| if let Op::Call(call) = op { PER_CALL + call.arguments.len() } else { (!is_free(op)).into() };
    branches + function.instructions().map(|instruction| cost(&instruction.op)).sum::<usize>()
}

/// What the whole module says about one global.
#[derive(Clone, Copy, Default)]
struct Uses {
    mentions: u32,
    calls: u32,
    is_tied: bool,
    has_labels: bool,
    is_named_by_assembly: bool,
}

struct Survey<'a> {
    module: &'a Module,
    uses: SecondaryMap<GlobalId, Uses>,
    ties: Vec<(GlobalId, GlobalId)>,
    assemblies: Vec<&'a Assembly>,
    /// The first global in each section whose order a program may rely on.
    sections: FxHashMap<&'a str, GlobalId>,
}

impl Graph {
    /// Gives `None` if assembly binds the module together.
    pub fn new(module: &Module, optimises: bool) -> Option<Self> {
        if !module.assembly.is_empty() {
            return None;
        }
        let mut survey = Survey {
            module,
            uses: SecondaryMap::new(),
            ties: Vec::new(),
            assemblies: Vec::new(),
            sections: FxHashMap::default(),
        };
        let references: PrimaryMap<GlobalId, _> = module.globals.keys().map(|id| survey.global(id)).collect();
        survey.read_assembly()?;
        // A label belongs to one copy of a function, so one that must be inlined has to be beside its callers.
        for (id, references) in &references {
            for &Reference { target, .. } in references {
                if survey.uses[target].has_labels && inline(&module.globals[target]) == Inline::Always {
                    survey.tie(id, target);
                }
            }
        }
        let sizes = if optimises { survey.inlined_sizes(&references) } else { SecondaryMap::new() };
        let node = |(id, references)| node(&module.globals[id], survey.uses[id], sizes[id], references, optimises);
        Some(Self { nodes: references.into_iter().map(node).collect(), ties: survey.ties })
    }
}

fn inline(global: &Global) -> Inline {
    global.routine().map_or(Inline::Never, |routine| routine.attributes.inline)
}

fn node(global: &Global, uses: Uses, size: usize, references: Vec<Reference>, optimises: bool) -> Node {
    let weight = weight(global);
    let is_light_data = matches!(global.item, Item::Data(_)) && weight <= LIGHT_DATA && !uses.is_tied;
    let is_worth_copying = match (&global.item, global.body()) {
        _ if uses.has_labels => false,
        _ if inline(global) == Inline::Always => true,
        _ if !optimises || matches!(global.linkage, Linkage::Weak | Linkage::Common) => false,
        (Item::Data(data), _) => is_light_data && data.is_constant,
        (_, Some(_)) => match inline(global) {
            Inline::Unsaid => size <= INLINABLE,
            Inline::Hint => size <= INLINABLE_WITH_HINT,
            Inline::Always | Inline::Never => false,
        },
        _ => false,
    };
    let has_no_identity = global.is_local()
        && global.keep == Keep::IfUsed
        && uses.mentions > 0
        && uses.calls == uses.mentions
        && !uses.is_tied
        && !uses.is_named_by_assembly;
    let is_tiny = uses.mentions > 1 && size <= SURELY_INLINED;
    let placement = if !global.is_defined() || global.linkage == Linkage::Borrowed {
        Placement::Outside
    } else if is_light_data {
        Placement::WithFirstUser
    } else if is_worth_copying && has_no_identity && (is_tiny || inline(global) == Inline::Always) {
        Placement::WithEachUser
    } else {
        Placement::Clustered
    };
    let Uses { mentions, is_named_by_assembly, .. } = uses;
    Node {
        weight,
        references,
        mentions,
        is_local: global.is_local(),
        placement,
        is_worth_copying,
        is_named_by_assembly,
    }
}

impl<'a> Survey<'a> {
    fn tie(&mut self, left: GlobalId, right: GlobalId) {
        self.uses[left].is_tied = true;
        self.uses[right].is_tied = true;
        self.ties.push((left, right));
    }

    /// Each function's size once it has taken in the local functions that only it calls. Counting stops when
    /// it is too large to inline.
    fn inlined_sizes(&self, references: &PrimaryMap<GlobalId, Vec<Reference>>) -> SecondaryMap<GlobalId, usize> {
        let globals = &self.module.globals;
        let own: PrimaryMap<GlobalId, _> = globals.values().map(|global| global.body().map_or(0, core_size)).collect();
        let is_taken_in = |&id: &GlobalId| {
            let Uses { mentions, calls, .. } = self.uses[id];
            (mentions, calls) == (1, 1) && globals[id].is_local() && inline(&globals[id]) != Inline::Never
        };
        let (mut sizes, mut pending) = (SecondaryMap::new(), Vec::new());
        for id in globals.keys() {
            pending.clear();
            pending.push(id);
            while let Some(next) = pending.pop().filter(|_| sizes[id] <= INLINABLE_WITH_HINT) {
                sizes[id] += own[next];
                pending.extend(references[next].iter().map(|reference| reference.target).filter(is_taken_in));
            }
        }
        sizes
    }

    fn keep_in_order(&mut self, id: GlobalId, section: &'a str) {
        let first = *self.sections.entry(section).or_insert(id);
        self.tie(first, id);
    }

    fn global(&mut self, id: GlobalId) -> Vec<Reference> {
        let global = &self.module.globals[id];
        if !global.is_defined() {
            return Vec::new();
        }
        if let Some(section) = &global.section {
            self.keep_in_order(id, section);
        }
        match &global.item {
            Item::Alias(target) | Item::Indirect(target) => self.tie(id, *target),
            Item::Data(data) => data.contents.iter().flatten().for_each(|(_, piece)| self.piece(id, piece)),
            Item::Routine(routine) => {
                if routine.attributes.constructor.or(routine.attributes.destructor).is_some() {
                    self.keep_in_order(id, ".init_array");
                }
                routine.body.iter().for_each(|function| self.function(id, function, routine.attributes.flatten));
            }
        }
        let mut targets = Vec::new();
        global.each_reference(|target| targets.push(target));
        targets.iter().for_each(|&target| self.uses[target].mentions += 1);
        targets.sort_unstable();
        targets.chunk_by(PartialEq::eq).map(|same| Reference { target: same[0], count: same.len() as u32 }).collect()
    }

    fn piece(&mut self, id: GlobalId, piece: &Piece) {
        let anchors = match *piece {
            Piece::Address { base: label @ Anchor::Label(..), .. } => [label, label],
            // Only the assembler can subtract.
            Piece::Distance { left, right, .. } => [left, right],
            Piece::Bytes(_) | Piece::Address { .. } => return,
        };
        for anchor in anchors {
            let (Anchor::Global(target) | Anchor::Label(target, _)) = anchor;
            self.uses[target].has_labels |= matches!(anchor, Anchor::Label(..));
            self.tie(id, target);
        }
    }

    fn function(&mut self, id: GlobalId, function: &'a Function, is_flattened: bool) {
        for instruction in function.instructions() {
            match &instruction.op {
                Op::Call(call) => {
                    if let Operand::Global(callee) = call.callee {
                        self.uses[callee].calls += 1;
                        if is_flattened && inline(&self.module.globals[callee]) != Inline::Always {
                            self.tie(id, callee);
                        }
                    }
                }
                Op::Assembly(assembly) => self.assemblies.push(assembly),
                _ => {}
            }
        }
        for terminator in function.terminators() {
            match terminator {
                Terminator::TailJump { target: Operand::Global(callee), .. } => self.uses[*callee].calls += 1,
                Terminator::AssemblyGoto(goto) => self.assemblies.push(&goto.assembly),
                Terminator::Computed { .. } => self.uses[id].has_labels = true,
                _ => {}
            }
        }
    }

    fn read_assembly(&mut self) -> Option<()> {
        if self.assemblies.is_empty() {
            return Some(());
        }
        let locals = self.module.globals.iter().filter(|(_, global)| global.is_local());
        let locals: FxHashMap<_, _> = locals.map(|(id, global)| (global.name.as_bytes(), id)).collect();
        for Assembly { template, .. } in &self.assemblies {
            assembly::is_self_contained(template).then_some(())?;
            for &id in assembly::words(template).filter_map(|word| locals.get(word)) {
                self.uses[id].is_named_by_assembly = true;
            }
        }
        Some(())
    }
}
