//! Matches the items of an initialiser with the parts of an object, through designators and elided braces.

mod embedded;

use cbcc_diagnostics::catalogue::check as says;
use cbcc_diagnostics::catalogue::lint::{self, Entry};
use cbcc_source::{Span, Symbol};
use cbcc_syntax::{self as syntax, Designator, InitItem};
use cbcc_types::{FieldId, Kind, Length, RecordId, Type};
use cranelift_entity::EntityRef;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::checker::{Checker, Context};
use crate::declaration::Start;
use crate::typed::{ExprId, ExprKind, GlobalId, Initializer, Part, PartKind};

/// A range that is not of whole elements is written out, one part for each index, as is an `#embed` into wide elements.
const MOST_COPIED_PARTS: u64 = 1 << 24;

/// An object or a part of one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slot {
    ty: Type,
    offset: u64,
    field: Option<FieldId>,
}

/// An aggregate being filled, and the number of the element or field that is next.
#[derive(Clone, Copy)]
struct Level {
    slot: Slot,
    next: u64,
}

type Levels = SmallVec<[Level; 4]>;

/// `[first ... last]`. The value goes to the last element, and is then spread to the others.
struct Range {
    depth: usize,
    others: u64,
    stride: u64,
}

struct Walk<'w, 'a> {
    checker: &'w mut Checker<'a>,
    is_constexpr: bool,
    parts: Vec<Part>,
    /// Past the last byte that has been given a value.
    end: u64,
    /// The member that each union holds, by its offset.
    unions: FxHashMap<(u64, RecordId), FieldId>,
    /// The parts that designators have named, if a second mention is worth a warning.
    designated: FxHashSet<Slot>,
}

impl Checker<'_> {
    /// Gives the parts, how many elements the outermost level has, and where the last part ends.
    pub(super) fn walk(&mut self, ty: Type, start: Start, is_constexpr: bool) -> (Vec<Part>, u64, u64) {
        let mut walk = Walk {
            checker: self,
            is_constexpr,
            parts: Vec::new(),
            end: 0,
            unions: FxHashMap::default(),
            designated: FxHashSet::default(),
        };
        let whole = Slot { ty, offset: 0, field: None };
        let length = match start {
            Start::Written(syntax::Initializer::List(list)) => walk.braced(whole, list),
            Start::Written(syntax::Initializer::Expr(value)) => {
                let value = walk.checker.expression(value);
                walk.unbraced(whole, value)
            }
            Start::Checked(value) => walk.unbraced(whole, value),
        };
        (walk.parts, length, walk.end)
    }
}

impl Walk<'_, '_> {
    fn unbraced(&mut self, slot: Slot, value: ExprId) -> u64 {
        if let Some(literal) = self.text_for(slot, value) {
            return self.text(slot, literal, self.checker.span(value));
        }
        if self.checker.types().is_array(slot.ty) && !self.checker.is_error(value) {
            return self.copy_literal_array(slot, value);
        }
        self.store(slot, value);
        1
    }

    /// GNU C lets a compound literal stand for its braces.
    fn copy_literal_array(&mut self, slot: Slot, place: ExprId) -> u64 {
        let (ty, span) = (self.checker.ty(place), self.checker.span(place));
        let is_literal = match self.checker.program[place].kind {
            ExprKind::Global(global) => self.checker.linker.states[global].is_literal,
            kind => matches!(kind, ExprKind::Literal { .. }),
        };
        match self.checker.types().kind(ty) {
            Kind::Array { length: Length::Fixed(length), .. }
                if is_literal && self.checker.types().compatible_unqualified(ty, slot.ty) =>
            {
                let value = self.checker.make(ExprKind::Load(place), ty, span);
                self.push(slot.offset, self.checker.types().size(ty), PartKind::Store { value, field: None });
                length
            }
            _ => {
                self.checker.report(says::needs_braces(span, self.checker.show(slot.ty)));
                1
            }
        }
    }

    fn push(&mut self, offset: u64, size: u64, kind: PartKind) {
        self.parts.push(Part { offset, kind });
        self.end = self.end.max(offset.saturating_add(size));
    }

    fn store(&mut self, slot: Slot, value: ExprId) {
        let value = self.checker.decay(value);
        let value = self.checker.convert_implicitly(value, slot.ty);
        if self.is_constexpr && !self.checker.is_exact(value) {
            let ty = self.checker.show(self.checker.ty(value));
            self.checker.report(says::inexact_constexpr(self.checker.span(value), ty));
        }
        let types = self.checker.types();
        let bits = slot.field.and_then(|field| types.fields[field].bits);
        let size = bits.map_or_else(|| types.size(slot.ty), |bits| bits.unit_size.into());
        self.push(slot.offset, size, PartKind::Store { value, field: slot.field });
    }

    /// Takes back what earlier items put in `slot`.
    fn clear(&mut self, slot: Slot) {
        if slot.offset < self.end && self.is_aggregate(slot.ty) {
            self.parts
                .push(Part { offset: slot.offset, kind: PartKind::Zero { size: self.checker.types().size(slot.ty) } });
        }
    }

    /// The string literal that `value` is, if it can fill the array in `slot`.
    fn text_for(&self, slot: Slot, value: ExprId) -> Option<GlobalId> {
        let (checker, types) = (&self.checker, self.checker.types());
        let (Kind::Array { element, .. }, ExprKind::Global(global)) =
            (types.kind(slot.ty), checker.program[value].kind)
        else {
            return None;
        };
        let Kind::Array { element: unit, .. } = checker.kind_of(value) else { return None };
        let is_text =
            checker.linker.states[global].is_literal && checker.program[global].linkage == cbcc_ir::Linkage::Anonymous;
        let bits = |ty: Type| types.integer(ty).map(|integer| integer.bits);
        (is_text && bits(unit).is_some() && bits(unit) == bits(element)).then_some(global)
    }

    fn text(&mut self, slot: Slot, literal: GlobalId, span: Span) -> u64 {
        let types = self.checker.types();
        let (whole, unit) = (types.size(self.checker.program[literal].ty), types.size(types.innermost(slot.ty)));
        let size = if types.is_complete(slot.ty) { whole.min(types.size(slot.ty)) } else { whole };
        if size + unit < whole {
            self.checker.report(says::excess_initializers(span, self.checker.show(slot.ty)));
        }
        self.clear(slot);
        self.push(slot.offset, size, PartKind::Text { literal, size });
        whole / unit
    }

    fn is_aggregate(&self, ty: Type) -> bool {
        matches!(self.checker.types().kind(ty), Kind::Array { .. } | Kind::Record(_) | Kind::Vector { .. })
    }

    /// The part that a level is at, after any padding. A scalar in braces is its own one part.
    fn current(&self, level: &mut Level) -> Option<Slot> {
        let (types, Slot { ty, offset, field }) = (self.checker.types(), level.slot);
        let nth =
            |ty: Type| Slot { ty, offset: offset.saturating_add(level.next.saturating_mul(types.size(ty))), field };
        match types.kind(ty) {
            Kind::Array { length: Length::Fixed(length), .. } if level.next >= length => None,
            Kind::Array { element, .. } => Some(nth(element)),
            Kind::Vector { element, lanes } => {
                (level.next < lanes.into()).then(|| Slot { field: None, ..nth(element) })
            }
            Kind::Record(record) => loop {
                let id = types.records[record].field(usize::try_from(level.next).ok()?)?;
                let own = &types.fields[id];
                if !own.is_padding() {
                    return Some(Slot { ty: own.ty, offset: offset.saturating_add(own.offset), field: Some(id) });
                }
                level.next += 1;
            },
            Kind::Error => Some(level.slot),
            _ => (level.next == 0).then_some(level.slot),
        }
    }

    fn advance(&self, level: &mut Level) {
        let is_union = self.checker.types().record(level.slot.ty).is_some_and(|record| record.is_union);
        level.next = if is_union { u64::MAX } else { level.next.saturating_add(1) };
    }

    /// The next part in order, leaving the levels whose braces were elided as they fill up.
    fn next_slot(&mut self, levels: &mut Levels) -> Option<Slot> {
        loop {
            if let Some(slot) = self.current(levels.last_mut()?) {
                self.activate(*levels.last()?, slot);
                return Some(slot);
            }
            if levels.len() == 1 {
                return None;
            }
            levels.pop();
            self.advance(levels.last_mut()?);
        }
    }

    /// A union that changes its member starts again from zero.
    fn activate(&mut self, level: Level, member: Slot) {
        if let (Kind::Record(record), Some(field)) = (self.checker.types().kind(level.slot.ty), member.field)
            && self.checker.types().records[record].is_union
            && self.unions.insert((level.slot.offset, record), field).is_some_and(|old| old != field)
        {
            self.clear(level.slot);
        }
    }

    /// Gives the number of elements that the outermost level has been given.
    fn braced(&mut self, whole: Slot, list: syntax::InitListId) -> u64 {
        let tree = self.checker.tree;
        let items = &tree[tree[list].items];
        self.clear(whole);
        if items.is_empty() && !self.is_aggregate(whole.ty) && whole.offset < self.end {
            let zero = self.checker.constant(Type::INT, 0, tree[list].span);
            self.store(whole, zero);
        }
        let mut levels: Levels = smallvec![Level { slot: whole, next: 0 }];
        let (mut length, mut is_full) = (0, false);
        let mut is_quiet_on_braces = !self.checker.options.wanted.has(Entry::missing_braces);
        for (index, &item) in items.iter().enumerate() {
            let (mut ranges, mut is_placed) = (Vec::new(), true);
            let value = match item {
                InitItem::Plain(value) => value,
                InitItem::Designated(designation) => {
                    is_placed =
                        self.designate(&mut levels, &tree[tree[designation].designators], &mut ranges).is_some();
                    tree[designation].value
                }
            };
            if let syntax::Initializer::Expr(value) = value
                && let syntax::Expr { kind: syntax::ExprKind::Bytes(bytes), span } = tree[value]
            {
                // A number always follows, which settles the length, and whether there are too many.
                self.embedded(&mut levels, bytes, span);
                continue;
            }
            let (start, span) = match value {
                syntax::Initializer::List(inner) => (Start::Written(value), tree[inner].span),
                syntax::Initializer::Expr(value) => (Start::Checked(self.checker.expression(value)), tree[value].span),
            };
            if let (0, InitItem::Plain(_), Start::Checked(value)) = (index, item, start)
                && let Some(literal) = self.text_for(whole, value)
            {
                length = self.text(whole, literal, span);
                levels[0] = Level { slot: Slot { ty: Type::VOID, ..whole }, next: 1 };
                continue;
            }
            if !is_placed {
                levels = smallvec![Level { slot: Slot { ty: Type::ERROR, ..whole }, next: 0 }];
                continue;
            }
            let Some(slot) = self.next_slot(&mut levels) else {
                if !std::mem::replace(&mut is_full, true) {
                    self.checker.report(says::excess_initializers(span, self.checker.show(whole.ty)));
                }
                continue;
            };
            let is_named = matches!(item, InitItem::Designated(_)) && ranges.is_empty();
            if is_named
                && self.checker.options.wanted.has(Entry::initializer_overridden)
                && !self.designated.insert(slot)
            {
                self.checker.report(lint::initializer_overridden(span));
            }
            let (first_part, depth) = (self.parts.len(), levels.len());
            self.fill(&mut levels, slot, start, !ranges.is_empty());
            if levels.len() > depth && !std::mem::replace(&mut is_quiet_on_braces, true) && !self.is_all_zero(items) {
                self.checker.report(lint::missing_braces(span, self.checker.show(slot.ty)));
            }
            self.spread(first_part, &ranges, levels.len(), span);
            length = length.max(levels[0].next.saturating_add(1));
            if let Some(level) = levels.last_mut() {
                self.advance(level);
            }
        }
        if let [level] = levels[..]
            && self.checker.options.wanted.has(Entry::missing_initializer)
        {
            self.warn_of_missing_member(level, list);
        }
        length
    }

    /// Whether the list that has just been walked is `{}` or `{0}`, which suit any type.
    fn is_all_zero(&self, items: &[InitItem]) -> bool {
        match items {
            [InitItem::Plain(_)] => self.parts.last().is_none_or(
                |part| matches!(part.kind, PartKind::Store { value, .. } if self.checker.is_always(value, false)),
            ),
            items => items.is_empty(),
        }
    }

    /// `{}`, `{0}` and designators all say that the rest is meant to be zero.
    fn warn_of_missing_member(&mut self, mut level: Level, list: syntax::InitListId) -> Option<()> {
        let (tree, types) = (self.checker.tree, self.checker.types());
        types.record(level.slot.ty)?;
        let member = types.fields[self.current(&mut level)?.field?];
        let items = &tree[tree[list].items];
        let is_meant = self.is_all_zero(items) || items.iter().any(|item| matches!(item, InitItem::Designated(_)));
        let name = member.name.filter(|_| !is_meant && types.size(member.ty) > 0)?;
        let (name, ty) = (self.checker.spell(name), self.checker.show(level.slot.ty));
        self.checker.report(lint::missing_initializer(tree[list].span, name, ty));
        Some(())
    }

    /// Gives one item to `slot`, or to its first part at whatever depth the item suits.
    fn fill(&mut self, levels: &mut Levels, mut slot: Slot, item: Start, is_repeated: bool) {
        let value = match item {
            Start::Checked(value) => value,
            Start::Written(syntax::Initializer::List(list)) => {
                if is_repeated {
                    // The other elements of the range may have been given values, even if this one has not.
                    self.parts.push(Part {
                        offset: slot.offset,
                        kind: PartKind::Zero { size: self.checker.types().size(slot.ty) },
                    });
                }
                self.braced(slot, list);
                return;
            }
            Start::Written(syntax::Initializer::Expr(value)) => self.checker.expression(value),
        };
        loop {
            let (types, ty) = (self.checker.types(), self.checker.ty(value));
            if let Some(literal) = self.text_for(slot, value) {
                self.text(slot, literal, self.checker.span(value));
                return;
            }
            let is_whole = match (types.kind(slot.ty), types.kind(ty)) {
                (Kind::Array { .. }, _) => false,
                (Kind::Vector { .. }, Kind::Vector { .. }) => true,
                _ => !self.is_aggregate(slot.ty) || types.compatible(ty.unqualified(), slot.ty.unqualified()),
            };
            if is_whole {
                return self.store(slot, value);
            }
            let mut level = Level { slot, next: 0 };
            let Some(first) = self.current(&mut level) else {
                return self
                    .checker
                    .report(says::excess_initializers(self.checker.span(value), self.checker.show(slot.ty)));
            };
            self.activate(level, first);
            levels.push(level);
            slot = first;
        }
    }

    /// Moves the levels to the part that the designators name.
    fn designate(&mut self, levels: &mut Levels, designators: &[Designator], ranges: &mut Vec<Range>) -> Option<()> {
        levels.truncate(1);
        for (index, &designator) in designators.iter().enumerate() {
            if index > 0 {
                self.descend(levels)?;
            }
            let ty = Some(levels.last()?.slot.ty).filter(|&ty| !self.checker.types().is_error(ty))?;
            let (first, last) = match designator {
                Designator::Index(index) => (index, None),
                Designator::Range(first, last) => (first, Some(last)),
                Designator::Field(name) => {
                    self.designate_field(levels, name)?;
                    continue;
                }
            };
            let span = self.checker.tree[first].span;
            let Kind::Array { element, length } = self.checker.types().kind(ty) else {
                self.checker.report(says::designator_kind(span, self.checker.show(ty)));
                return None;
            };
            let first = self.checker.integer_constant(first)?;
            let last = last.map_or(Some(first), |last| self.checker.integer_constant(last))?;
            let limit = if let Length::Fixed(length) = length { length } else { cbcc_types::Types::LARGEST_SIZE };
            if first < 0 || last < first || last >= limit.into() {
                self.checker.report(says::designator_range(span, self.checker.show(ty)));
                return None;
            }
            levels.last_mut()?.next = last as u64;
            if last > first {
                ranges.push(Range {
                    depth: levels.len(),
                    others: (last - first) as u64,
                    stride: self.checker.types().size(element),
                });
            }
        }
        Some(())
    }

    fn descend(&mut self, levels: &mut Levels) -> Option<()> {
        let slot = self.next_slot(levels)?;
        levels.push(Level { slot, next: 0 });
        Some(())
    }

    fn designate_field(&mut self, levels: &mut Levels, name: syntax::Name) -> Option<()> {
        loop {
            let level = levels.last_mut()?;
            let field = self.checker.find_field(level.slot.ty, name)?;
            let types = self.checker.types();
            level.next = (field.index() - types.record(level.slot.ty)?.fields().next()?.index()) as u64;
            if types.fields[field].name.is_some() {
                return Some(());
            }
            self.descend(levels)?;
        }
    }

    /// A copy of a part that gives the same value without repeating its side effects.
    fn repeatable(&mut self, index: usize) -> Part {
        let part = self.parts[index];
        let PartKind::Store { value, field } = part.kind else { return part };
        if self.checker.context == Context::Static || !self.checker.has_side_effects(value) {
            return part;
        }
        let (ty, span) = (self.checker.ty(value), self.checker.span(value));
        let local = self.checker.new_local(Symbol::EMPTY, ty, span.start);
        let initializer = self.checker.program.initializers.push(Initializer::Value(value));
        let [first, again] = [ExprKind::Literal { local, initializer }, ExprKind::Local(local)].map(|place| {
            let place = self.checker.make(place, ty, span);
            self.checker.make(ExprKind::Load(place), ty, span)
        });
        // A literal that is only loaded would be built in its destination, leaving the local empty.
        let first = self.checker.make(ExprKind::Comma(first, again), ty, span);
        self.parts[index].kind = PartKind::Store { value: first, field };
        Part { kind: PartKind::Store { value: again, field }, ..part }
    }

    /// Extends the parts from `first_part` on, which fill the last element of each range, to the whole ranges.
    fn spread(&mut self, first_part: usize, ranges: &[Range], depth: usize, span: Span) {
        for range in ranges.iter().rev() {
            let distance = range.others.saturating_mul(range.stride);
            let parts = &mut self.parts[first_part..];
            parts.iter_mut().for_each(|part| part.offset = part.offset.saturating_sub(distance));
            if range.depth == depth {
                let offset = parts.iter().map(|part| part.offset).min();
                self.parts.extend(
                    offset.map(|offset| Part {
                        offset,
                        kind: PartKind::Repeat { size: range.stride, count: range.others },
                    }),
                );
            } else if range.others.saturating_mul(parts.len() as u64) > MOST_COPIED_PARTS {
                return self.checker.report(says::too_many_parts(span, MOST_COPIED_PARTS));
            } else {
                let own: Vec<Part> = (first_part..self.parts.len()).map(|index| self.repeatable(index)).collect();
                let shifted =
                    |step: u64| own.iter().map(move |part| Part { offset: part.offset + step * range.stride, ..*part });
                self.parts.extend((1..=range.others).flat_map(shifted));
            }
        }
    }
}
