//! Labels, and the scopes that a jump to one may not enter.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Span, Symbol};
use cbcc_syntax::Name;
use cbcc_types::Type;
use rustc_hash::FxHashMap;

use crate::checker::Checker;
use crate::typed::{ExprId, ExprKind, Label, LabelId, LocalId, StmtKind};

/// What a jump from outside its scope would bypass.
#[derive(Clone, Copy)]
pub(crate) enum Barrier {
    /// One with a cleanup or a variable size.
    Variable(LocalId),
    VariableType,
    Expression,
}

/// Barriers are numbered as they are raised, so those inside one have the numbers from its own to `end`.
struct Raised {
    barrier: Barrier,
    span: Span,
    outer: Option<usize>,
    end: usize,
    guard: Option<LocalId>,
}

#[derive(Default)]
pub(super) struct Labels {
    by_name: FxHashMap<Symbol, LabelId>,
    /// What each `__label__` hides.
    hidden: Vec<(Symbol, Option<LabelId>)>,
    /// The innermost barrier at each label that is defined.
    defined: FxHashMap<LabelId, Option<usize>>,
    /// Each mention of a label. If it is a jump, with the innermost barrier there.
    uses: Vec<(LabelId, Span, Option<Option<usize>>)>,
    barriers: Vec<Raised>,
    pub innermost: Option<usize>,
    /// Counts the labels so far, but for the cases of a `switch` that has ended.
    pub entries: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    hidden: usize,
    barrier: Option<usize>,
    entries: usize,
}

impl Labels {
    pub fn mark(&self) -> Mark {
        Mark { hidden: self.hidden.len(), barrier: self.innermost, entries: self.entries }
    }

    /// Says whether the block can be entered other than at its start.
    pub fn leave_block(&mut self, mark: Mark) -> bool {
        for (name, outer) in self.hidden.drain(mark.hidden..).rev() {
            match outer {
                Some(outer) => self.by_name.insert(name, outer),
                None => self.by_name.remove(&name),
            };
        }
        while let Some(barrier) = self.innermost.filter(|_| self.innermost != mark.barrier) {
            self.barriers[barrier].end = self.barriers.len();
            self.innermost = self.barriers[barrier].outer;
        }
        self.entries > mark.entries
    }

    fn guard(&self) -> Option<LocalId> {
        self.barriers[self.innermost?].guard
    }
}

impl Checker<'_> {
    pub fn raise_barrier(&mut self, barrier: Barrier, span: Span) {
        let labels = &mut self.control().labels;
        let guard = if let Barrier::Variable(local) = barrier { Some(local) } else { labels.guard() };
        labels.barriers.push(Raised { barrier, span, outer: labels.innermost, end: usize::MAX, guard });
        labels.innermost = Some(labels.barriers.len() - 1);
    }

    /// Keeps jumps out of the scope of a name, if its type has a length that must be computed first.
    pub fn guard_variable_type(&mut self, ty: Type, span: Span) {
        if self.body.is_some() && self.types().is_variably_modified(ty) {
            self.raise_barrier(Barrier::VariableType, span);
        }
    }

    pub(super) fn new_label(&mut self, Name { symbol, span }: Name) -> LabelId {
        let function = self.body.as_ref().expect("labels are checked only inside a function").function;
        self.program.labels.push(Label {
            name: symbol,
            function,
            guard: None,
            is_addressed: false,
            location: span.start,
        })
    }

    fn label(&mut self, name: Name) -> LabelId {
        self.control().labels.by_name.get(&name.symbol).copied().unwrap_or_else(|| {
            let label = self.new_label(name);
            self.control().labels.by_name.insert(name.symbol, label);
            label
        })
    }

    pub(super) fn declare_local_labels(&mut self, names: &[Name]) {
        for &name in names {
            let label = self.new_label(name);
            let labels = &mut self.control().labels;
            labels.hidden.push((name.symbol, labels.by_name.insert(name.symbol, label)));
        }
    }

    pub(super) fn define_label(&mut self, name: Name) {
        let label = self.label(name);
        let labels = &mut self.control().labels;
        if labels.defined.insert(label, labels.innermost).is_some() {
            let earlier = self.program[label].location;
            return self.report_clash(says::redefinition(name.span, self.spell(name.symbol)), name.symbol, earlier);
        }
        self.place_label(label, name.span);
    }

    pub(super) fn place_label(&mut self, label: LabelId, span: Span) {
        self.control().labels.entries += 1;
        self.program.labels[label].guard = self.control().labels.guard();
        self.program.labels[label].location = span.start;
        self.emit(StmtKind::Label(label), span);
    }

    pub(super) fn jump_target(&mut self, name: Name) -> LabelId {
        let label = self.label(name);
        let labels = &mut self.control().labels;
        labels.uses.push((label, name.span, Some(labels.innermost)));
        label
    }

    pub fn label_address(&mut self, name: Name) -> ExprId {
        if self.body.is_none() {
            return self.fail(says::misplaced(name.span, "the address of a label", "outside a function"));
        }
        let label = self.label(name);
        self.program.labels[label].is_addressed = true;
        self.control().labels.uses.push((label, name.span, None));
        self.make(ExprKind::LabelAddress(label), Type::VOID_POINTER, name.span)
    }

    /// Reports a jump from inside the barrier `from` that would cross into `to`.
    pub(super) fn check_jump(&mut self, from: Option<usize>, to: Option<usize>, span: Span) {
        let Some(to) = to else { return };
        let Raised { barrier, span: start, end, .. } = self.control().labels.barriers[to];
        if from.is_some_and(|from| (to..end).contains(&from)) {
            return;
        }
        let what = match barrier {
            Barrier::Variable(local) if self.program[local].cleanup.is_some() => {
                "the scope of a variable with a cleanup"
            }
            Barrier::Variable(_) | Barrier::VariableType => "the scope of a variable-length array",
            Barrier::Expression => "an expression",
        };
        self.report(says::jump_into(span, what).label(start, "which starts here"));
    }

    pub fn check_jumps(&mut self) {
        for (label, span, jump) in std::mem::take(&mut self.control().labels.uses) {
            match (self.control().labels.defined.get(&label).copied(), jump) {
                (Some(to), Some(from)) => self.check_jump(from, to, span),
                (Some(_), None) => {}
                (None, _) => {
                    let name = self.program[label].name;
                    let complaint = says::undefined_label(span, self.spell(name));
                    let is_segment = self
                        .linker
                        .by_name
                        .get(&name)
                        .is_some_and(|&global| self.types().is_segment(self.program[global].ty));
                    let known: Vec<Symbol> = self.control().labels.by_name.keys().copied().collect();
                    self.report(match is_segment {
                        true => {
                            complaint.help(format_args!("to go to the segment, write `goto {}();`", self.spell(name)))
                        }
                        false => self.suggest(complaint, name, known.into_iter()),
                    });
                }
            }
        }
    }
}
