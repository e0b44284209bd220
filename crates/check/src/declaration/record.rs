//! Struct and union specifiers, and the tags that they share with enumerations.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Span, Standard};
use cbcc_syntax::{self as syntax, BaseType, Member, Name};
use cbcc_types::{FieldDeclaration, Kind, Length, Packing, RecordId, Type};
use rustc_hash::FxHashMap;

use super::specifiers::Base;
use crate::attribute::{AttributeKind, Flag, greatest_alignment, has_flag};
use crate::checker::{Checker, Context};
use crate::scope::Meaning;

/// The calling conventions look at each member of a union, and at each of theirs.
const MOST_OVERLAPS: u64 = 1 << 16;

#[derive(Default)]
pub(crate) struct Tags {
    /// Specifiers at file scope that were checked ahead of their turn, by their spans.
    early: FxHashMap<Span, Type>,
    /// The records whose members are being checked.
    open: Vec<RecordId>,
    /// For a record that is or holds a union, the most members that may share one byte.
    overlaps: FxHashMap<RecordId, u64>,
}

impl Checker<'_> {
    /// Declares the tag that these specifiers mention, before the rest of their declaration is checked.
    pub fn declare_tag_early(&mut self, specifiers: syntax::SpecifiersId) {
        let (span, ty) = match self.tree[specifiers].base {
            BaseType::Record(id) => (self.tree[id].span, self.record_specifier(id, false)),
            BaseType::Enum(id) => (self.tree[id].span, self.enum_specifier(id)),
            _ => return,
        };
        self.tags.early.insert(span, ty);
    }

    pub(super) fn early_tag(&mut self, span: Span) -> Option<Type> {
        if self.tags.early.is_empty() { None } else { self.tags.early.remove(&span) }
    }

    /// The type that `tag` already names, if the specifier refers to that one. It is `Error` unless it `fits`.
    pub(super) fn existing_tag(
        &mut self,
        tag: Option<Name>,
        declares: bool,
        fits: impl Fn(&Self, Kind) -> bool,
    ) -> Option<Type> {
        let Name { symbol, span } = tag?;
        let binding = self.scopes.find_tag(symbol).filter(|binding| !declares || self.scopes.is_innermost(binding))?;
        let Meaning::Tag(ty) = binding.meaning else { return None };
        if fits(self, self.types().kind(ty)) {
            return Some(ty);
        }
        self.report_clash(says::wrong_tag(span, self.spell(symbol)), symbol, binding.location);
        Some(Type::ERROR)
    }

    pub(super) fn declare_tag(&mut self, tag: Option<Name>, ty: Type) -> Type {
        if let Some(Name { symbol, span }) = tag {
            if self.context != Context::Static && self.body.is_none() {
                self.report(says::tag_in_prototype(span, self.show(ty)));
            }
            self.scopes.declare(symbol, Meaning::Tag(ty), span.start);
        }
        ty
    }

    /// With `stands_alone` it is the whole of a declaration, as in `struct s;`.
    pub fn record_specifier(&mut self, id: syntax::RecordId, stands_alone: bool) -> Type {
        let tree = self.tree;
        let written = &tree[id];
        if let Some(ty) = self.early_tag(written.span) {
            return ty;
        }
        let fits = |checker: &Self, kind: Kind| matches!(kind, Kind::Record(id) if checker.types().records[id].is_union == written.is_union);
        let location = written.tag.map_or(written.span, |tag| tag.span).start;
        let fresh = |checker: &mut Self| {
            checker.program.types.new_record(written.tag.map(|tag| tag.symbol), written.is_union, location)
        };
        let ty = self.existing_tag(written.tag, stands_alone || written.members.is_some(), fits).unwrap_or_else(|| {
            let ty = fresh(self);
            self.declare_tag(written.tag, ty)
        });
        let (Some(members), Kind::Record(record)) = (written.members, self.types().kind(ty)) else { return ty };
        if !self.types().records[record].is_complete && !self.tags.open.contains(&record) {
            self.program.types.records[record].location = location;
            return self.define_record(ty, written, &tree[members]);
        }
        let again = fresh(self);
        let again = self.define_record(again, written, &tree[members]);
        if let Some(tag) = written.tag.filter(|_| !self.repeats_definition(ty, again)) {
            self.report_clash(
                says::redefinition(tag.span, self.show(ty)),
                tag.symbol,
                self.types().records[record].location,
            );
        }
        ty
    }

    /// C23 lets a record be defined again with the same members.
    fn repeats_definition(&self, first: Type, again: Type) -> bool {
        let types = self.types();
        let (Some(first), Some(again)) = (types.record(first), types.record(again)) else { return false };
        self.since(Standard::C23)
            && (first.size, first.fields().len()) == (again.size, again.fields().len())
            && first.fields().zip(again.fields()).all(|(a, b)| {
                let (a, b) = (&types.fields[a], &types.fields[b]);
                (a.name, a.offset, a.bits) == (b.name, b.offset, b.bits) && types.compatible(a.ty, b.ty)
            })
    }

    fn define_record(&mut self, ty: Type, written: &syntax::Record, members: &[Member]) -> Type {
        let Kind::Record(record) = self.types().kind(ty) else { return ty };
        self.tags.open.push(record);
        self.segments.enclosing.push(Some(ty));
        let mut fields = Vec::with_capacity(members.len());
        for member in members {
            self.member(member, &mut fields);
        }
        self.segments.enclosing.pop();
        self.tags.open.pop();
        let inner = if written.is_union { &[][..] } else { &fields[..fields.len().saturating_sub(1)] };
        for field in inner {
            if matches!(self.types().kind(field.ty), Kind::Array { length: Length::Unknown, .. }) {
                self.report(says::misplaced_flexible_array(field.span));
            }
        }
        let mut attributes = Vec::new();
        self.read_attributes(written.attributes, &mut attributes);
        self.warn_of_strays(&attributes, "a struct or union", |kind| {
            matches!(kind, AttributeKind::Flag(Flag::Packed | Flag::TransparentUnion) | AttributeKind::Visibility(_))
        });
        let (is_packed, align) = (has_flag(&attributes, Flag::Packed), greatest_alignment(&attributes));
        let packing = Packing { is_packed, align, limit: written.pack.map(u64::from).or(self.options.pack) };
        for (name, span) in self.program.types.define_record(record, &fields, packing) {
            self.report(says::duplicate_member(span, self.spell(name)));
        }
        self.limit_overlaps(record, &fields, written);
        let record = &mut self.program.types.records[record];
        record.may_alias = has_flag(&attributes, Flag::MayAlias);
        record.is_transparent_union = has_flag(&attributes, Flag::TransparentUnion);
        self.limit_size(ty, written.span)
    }

    fn limit_overlaps(&mut self, record: RecordId, fields: &[FieldDeclaration], written: &syntax::Record) {
        let inner = fields.iter().map(|field| match self.types().kind(self.types().innermost(field.ty)) {
            Kind::Record(inner) => self.tags.overlaps.get(&inner).copied().unwrap_or(1),
            _ => 1,
        });
        match if written.is_union { inner.sum() } else { inner.max().unwrap_or(1) } {
            0 | 1 => {}
            overlaps @ ..=MOST_OVERLAPS => _ = self.tags.overlaps.insert(record, overlaps),
            _ => self.report(says::too_many_overlaps(written.span, MOST_OVERLAPS)),
        }
    }

    fn member(&mut self, member: &Member, declared: &mut Vec<FieldDeclaration>) {
        let tree = self.tree;
        let (specifiers, fields, span) = match *member {
            Member::StaticAssert(assertion) => return self.static_assertion(assertion),
            Member::Fields { specifiers, fields, span } => (&tree[specifiers], fields, span),
        };
        let base = self.specifiers(specifiers);
        for field in &tree[fields] {
            let field = self.field(&base, specifiers, field);
            self.refuse_data_object(field.ty, field.span);
            declared.push(field);
        }
        match specifiers.base {
            _ if !fields.is_empty() => {}
            BaseType::Record(inner) if tree[inner].tag.is_none() => {
                let align = self.asked_alignment(specifiers, &base.attributes, base.ty);
                let is_packed = has_flag(&base.attributes, Flag::Packed);
                declared.push(FieldDeclaration { name: None, ty: base.ty, width: None, align, is_packed, span });
            }
            BaseType::Error => {}
            _ => self.report(says::declares_nothing(span)),
        }
    }

    fn field(&mut self, base: &Base, specifiers: &syntax::Specifiers, field: &syntax::Field) -> FieldDeclaration {
        let name = field.declarator.name;
        let span = name.map_or(field.declarator.span, |name| name.span);
        let mut attributes = base.attributes.clone();
        self.read_attributes(field.declarator.attributes, &mut attributes);
        let mut ty = self.derive(base, field.declarator.derivations, &mut attributes);
        self.warn_of_strays(&attributes, "a member", |kind| matches!(kind, AttributeKind::Flag(Flag::Packed)));
        if self.types().has_variable_size(ty) {
            self.report(says::variable_type(span, "in a struct or union"));
            ty = Type::ERROR;
        } else if self.types().function(ty).is_some() {
            self.report(says::invalid_derivation(span, "member of type", self.show(ty)));
            ty = Type::ERROR;
        } else if !self.types().is_array(ty) && !self.require_complete(ty, "this member", span) {
            ty = Type::ERROR;
        }
        let width = field.width.and_then(|width| self.bit_field_width(ty, width, name.is_some(), span));
        let (align, is_packed) =
            (self.asked_alignment(specifiers, &attributes, ty), has_flag(&attributes, Flag::Packed));
        FieldDeclaration { name: name.map(|name| name.symbol), ty, width, align, is_packed, span }
    }

    fn bit_field_width(&mut self, ty: Type, written: syntax::ExprId, is_named: bool, span: Span) -> Option<u8> {
        let width = self.integer_constant(written).filter(|_| !self.types().is_error(ty))?;
        let Some(integer) = self.types().integer(ty).filter(|_| !ty.is_atomic()) else {
            self.report(says::bit_field_type(span, self.show(ty)));
            return None;
        };
        let least = u8::from(is_named);
        let width = u8::try_from(width).ok().filter(|width| (least..=integer.bits).contains(width));
        if width.is_none() {
            self.report(says::bit_field_width(self.tree[written].span, least, integer.bits));
        }
        width
    }
}
