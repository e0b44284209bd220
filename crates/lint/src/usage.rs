//! Names that are declared and never used.
//!
//! Invariant: every mention counts, even in `sizeof` or in dead code, as the checker keeps a node for each.

use cbcc_check::typed::{Definition, ExprId, ExprKind, Function, GlobalId, LabelId, LocalId, Node, StmtKind};
use cbcc_diagnostics::catalogue::lint::{self as says, Entry};
use cbcc_ir::{Inline, Keep, Linkage};
use cbcc_source::{Location, Symbol};
use cbcc_syntax::{self as syntax, BaseType, LabelKind, StorageClass};
use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Linter;

#[derive(Default)]
struct Mentions {
    locals: SecondaryMap<LocalId, u32>,
    /// Those that only store to it.
    stores: SecondaryMap<LocalId, u32>,
    globals: SecondaryMap<GlobalId, u32>,
    labels: EntitySet<LabelId>,
}

impl Linter<'_> {
    pub fn check_usage(&self) {
        use Entry::*;
        let of_frames = [unused_variable, unread_variable, unused_parameter, unread_parameter, unused_label];
        if self.wanted.has_any(of_frames) || self.wanted.has_any([unused_constant, unused_function, unreached_segment])
        {
            let mentions = self.count_mentions();
            for (id, global) in &self.program.globals {
                self.check_global(id, &mentions);
                if let Definition::Function(function) = &global.definition
                    && !global.attributes.as_ref().is_some_and(|attributes| attributes.machine.naked)
                {
                    self.check_locals(function, &mentions);
                }
            }
            self.check_labels(&mentions);
            self.check_segments(mentions.globals);
        }
        if self.wanted.has(unused_typedef) {
            self.check_typedefs();
        }
    }

    fn count_mentions(&self) -> Mentions {
        let mut mentions = Mentions::default();
        for expression in self.program.expressions.values() {
            match expression.kind {
                ExprKind::Local(local) => mentions.locals[local] += 1,
                ExprKind::Global(global) => mentions.globals[global] += 1,
                _ => {}
            }
        }
        for statement in self.program.statements.values() {
            match &statement.kind {
                StmtKind::Evaluate(value) => {
                    if let ExprKind::Assign { target, .. } = self.program[*value].kind
                        && let Some(local) = self.holder(target)
                    {
                        mentions.stores[local] += 1;
                    }
                }
                StmtKind::Goto(label) => _ = mentions.labels.insert(*label),
                StmtKind::Assembly(assembly) => mentions.labels.extend(assembly.labels.iter().map(|&(_, label)| label)),
                _ => {}
            }
        }
        for global in self.program.globals.values() {
            if let Definition::Alias(target) | Definition::Indirect(target) = global.definition {
                mentions.globals[target] += 1;
            }
        }
        self.program.jumps.sites.values().filter_map(|site| site.meta).for_each(|meta| mentions.globals[meta] += 1);
        mentions
    }

    /// The variable that a place is, or is a member or an element of.
    fn holder(&self, mut place: ExprId) -> Option<LocalId> {
        loop {
            place = match self.program[place].kind {
                ExprKind::Local(local) => return Some(local),
                ExprKind::Member { record, .. } => record,
                _ => self.element(place)?.0,
            };
        }
    }

    /// The array and the index, if `place` is `array[index]`.
    pub fn element(&self, place: ExprId) -> Option<(ExprId, ExprId)> {
        let ExprKind::Dereference(pointer) = self.program[place].kind else { return None };
        let ExprKind::Advance { pointer, index } = self.program[pointer].kind else { return None };
        let ExprKind::Address(array) = self.program[pointer].kind else { return None };
        let decays = self.program[pointer].span == self.program[array].span;
        decays.then_some((array, index))
    }

    fn check_locals(&self, function: &Function, mentions: &Mentions) {
        let parameters: FxHashSet<LocalId> = function.parameters.iter().map(|&(local, _)| local).collect();
        for id in function.locals.clone().map(LocalId::new).filter(|&id| mentions.locals[id] == mentions.stores[id]) {
            let (local, is_stored) = (&self.program[id], mentions.stores[id] > 0);
            let is_excused = local.name == Symbol::EMPTY
                || self.hints.at(local.location).may_be_unused
                || self.typedef_hint(local.ty).may_be_unused
                || is_stored && (self.types.innermost(local.ty).is_volatile() || local.register.is_some());
            let (entry, complaint): (_, fn(_, _) -> _) = match (parameters.contains(&id), is_stored) {
                (false, false) => (Entry::unused_variable, says::unused_variable),
                (false, true) => (Entry::unread_variable, says::unread_variable),
                (true, false) => (Entry::unused_parameter, says::unused_parameter),
                (true, true) => (Entry::unread_parameter, says::unread_parameter),
            };
            if !is_excused && self.wanted.has(entry) {
                self.report(complaint(self.name_span(local.name, local.location), self.spell(local.name)));
            }
        }
    }

    /// Whether only a mention in this file can make use of it, and nothing says that it need have none.
    fn needs_mention(&self, id: GlobalId) -> bool {
        let global = &self.program[id];
        let is_exempt = global.attributes.as_ref().is_some_and(|attributes| {
            let machine = &attributes.machine;
            matches!(machine.inline, Inline::Hint | Inline::Always)
                || machine.constructor.or(machine.destructor).is_some()
        });
        global.linkage == Linkage::Internal
            && global.name != Symbol::EMPTY
            && global.keep == Keep::IfUsed
            && global.link_name.is_none()
            && global.section.is_none()
            && !is_exempt
            && !self.global_hint(id).may_be_unused
    }

    fn check_global(&self, id: GlobalId, mentions: &Mentions) -> Option<()> {
        let global = Some(&self.program[id]).filter(|_| mentions.globals[id] == 0 && self.needs_mention(id))?;
        let complaint = match global.definition {
            Definition::Function(_) if !self.types.is_segment(global.ty) => says::unused_function,
            // A header's constants are for whoever needs them.
            Definition::Object { is_constant: true, .. } if global.owner.is_none() => {
                let file = self.sources.position(global.span.start)?.file;
                self.sources.file(file).included_at.is_none().then_some(says::unused_constant)?
            }
            Definition::Object { .. } if !self.types.innermost(global.ty).is_volatile() => says::unused_variable,
            _ => return None,
        };
        self.report(complaint(global.span, self.spell(global.name)))
    }

    /// Segments that only go to each other are as dead as one that nothing names.
    fn check_segments(&self, mut from_outside: SecondaryMap<GlobalId, u32>) {
        let mut unreached = FxHashMap::<GlobalId, Vec<GlobalId>>::default();
        for (id, global) in &self.program.globals {
            if let Definition::Function(function) = &global.definition
                && self.types.is_segment(global.ty)
                && self.needs_mention(id)
            {
                let named = self.program.walk(Node::Statement(function.body)).filter_map(|node| match node {
                    Node::Expression(place) => match self.program[place].kind {
                        ExprKind::Global(named) => Some(named),
                        _ => None,
                    },
                    Node::Statement(_) => None,
                });
                let named = named.inspect(|&named| from_outside[named] = from_outside[named].saturating_sub(1));
                unreached.insert(id, named.collect());
            }
        }
        let mut reached: Vec<GlobalId> = unreached.keys().copied().filter(|&id| from_outside[id] > 0).collect();
        while let Some(id) = reached.pop() {
            reached.extend(unreached.remove(&id).unwrap_or_default());
        }
        for &id in unreached.keys() {
            self.report(says::unreached_segment(self.program[id].span, self.spell(self.program[id].name)));
        }
    }

    fn check_labels(&self, mentions: &Mentions) {
        let is_unused = |&(id, label): &(LabelId, &cbcc_check::typed::Label)| {
            label.name != Symbol::EMPTY && !label.is_addressed && !mentions.labels.contains(id)
        };
        let mut excused: Option<FxHashSet<Location>> = None;
        for (_, label) in self.program.labels.iter().filter(is_unused) {
            if !excused.get_or_insert_with(|| self.labels_that_may_be_unused()).contains(&label.location) {
                self.report(says::unused_label(self.name_span(label.name, label.location), self.spell(label.name)));
            }
        }
    }

    fn labels_that_may_be_unused(&self) -> FxHashSet<Location> {
        let labels = self.tree.stmts().flat_map(|(_, statement)| match statement.kind {
            syntax::StmtKind::Labeled { labels, .. } => &self.tree[labels],
            _ => &[],
        });
        let marked = labels.filter(|label| self.has_attribute(label.attributes, &[b"unused", b"maybe_unused"]));
        marked
            .filter_map(|label| if let LabelKind::Named(name) = label.kind { Some(name.span.start) } else { None })
            .collect()
    }

    /// It goes by name alone, so a use in another function hides one that is unused.
    fn check_typedefs(&self) {
        let tree = self.tree;
        let declarations = tree.stmts().filter_map(|(_, statement)| match statement.kind {
            syntax::StmtKind::Declaration(id) => Some(&tree[id]),
            _ => None,
        });
        let typedefs = declarations.filter(|own| tree[own.specifiers].storage == Some(StorageClass::Typedef));
        let mut used: Option<FxHashSet<Symbol>> = None;
        for name in typedefs.flat_map(|own| &tree[own.declarators]).filter_map(|item| item.declarator.name) {
            let named = tree.specifiers().filter_map(|(_, specifiers)| match specifiers.base {
                BaseType::Typedef(name) => Some(name.symbol),
                _ => None,
            });
            if !used.get_or_insert_with(|| named.collect()).contains(&name.symbol)
                && !self.hints.at(name.span.start).may_be_unused
            {
                self.report(says::unused_typedef(name.span, self.spell(name.symbol)));
            }
        }
    }
}
