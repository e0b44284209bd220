//! Compares the format of a `printf` or a `scanf` with its arguments.

mod directive;

use std::ops::Range;

use cbcc_check::typed::{Definition, ExprId, ExprKind};
use cbcc_diagnostics::catalogue::lint as says;
use cbcc_source::Span;
use cbcc_types::{Rank, Type};

use crate::{Linter, token};
use directive::{Directives, Need, Use};

/// Formats are followed through this many `?:` and translations.
const DEPTH: u32 = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Print,
    Scan,
}

impl Family {
    pub fn named(name: &str) -> Option<Self> {
        match name.trim_matches('_') {
            "printf" | "gnu_printf" | "printf0" => Some(Self::Print),
            "scanf" | "gnu_scanf" => Some(Self::Scan),
            _ => None,
        }
    }
}

/// Which arguments of a function, from zero, are the format and the first that it describes.
#[derive(Clone, Copy, PartialEq)]
pub struct Signature {
    pub family: Family,
    pub format: usize,
    /// `None` if they come in a `va_list`.
    pub first: Option<usize>,
}

impl Signature {
    /// The C library's headers leave it to the compiler to know these.
    pub fn of_library(name: &str) -> Option<Self> {
        let checked = name.strip_prefix("__").and_then(|name| name.strip_suffix("_chk"));
        let name = checked.unwrap_or(name);
        let stem = name.strip_prefix('v');
        let (family, plain, added_by_check) = match stem.unwrap_or(name) {
            "printf" => (Family::Print, 0, 1),
            "fprintf" | "dprintf" | "asprintf" => (Family::Print, 1, 1),
            "sprintf" => (Family::Print, 1, 2),
            "snprintf" => (Family::Print, 2, 2),
            "scanf" => (Family::Scan, 0, 0),
            "fscanf" | "sscanf" => (Family::Scan, 1, 0),
            _ => return None,
        };
        let format = plain + checked.map_or(0, |_| added_by_check);
        Some(Self { family, format, first: stem.is_none().then_some(format + 1) })
    }
}

/// A format whose text is known.
struct Literal<'a> {
    text: &'a [u8],
    span: Span,
}

impl<'a> Linter<'a> {
    pub fn check_format(&self, signature: Signature, arguments: &[ExprId]) -> Option<()> {
        let (&format, mut literals) = (arguments.get(signature.format)?, Vec::new());
        let values = signature.first.map(|first| arguments.get(first..).unwrap_or_default());
        if self.find_literals(format, DEPTH, &mut literals).is_none() {
            let complaint = if values?.is_empty() { says::format_insecure } else { says::format_not_literal };
            return self.report(complaint(self.program[format].span));
        }
        let mut used = 0;
        for literal in &literals {
            used = used.max(self.check_literal(signature.family, literal, values)?);
        }
        let &extra = values.filter(|_| !literals.is_empty())?.get(used)?;
        self.report(says::format_extra_argument(self.sources.as_written(self.program[extra].span)))
    }

    /// Gives `None` unless every text that `format` may point to is known.
    fn find_literals(&self, format: ExprId, depth: u32, found: &mut Vec<Literal<'a>>) -> Option<()> {
        let (format, depth) = (self.without_casts(format), depth.checked_sub(1)?);
        match self.program[format].kind {
            ExprKind::Small(_) => Some(()),
            ExprKind::Conditional { then, otherwise, .. } => {
                self.find_literals(then, depth, found).and(self.find_literals(otherwise, depth, found))
            }
            ExprKind::Call { callee, arguments } => {
                let &original = self.program[arguments].get(self.callee_hint(callee).translates?)?;
                self.find_literals(original, depth, found)
            }
            ExprKind::Load(place) => {
                let ExprKind::Local(local) = self.program[place].kind else { return None };
                self.find_literals(*self.constants.get(&local)?, depth, found)
            }
            _ => {
                let global = &self.program[self.named_global(format)?];
                let Definition::Object { image, is_constant: true } = &global.definition else { return None };
                let text = image.bytes.strip_suffix(b"\0").unwrap_or(&image.bytes);
                let is_narrow = self.types.size(self.types.innermost(global.ty)) == 1;
                is_narrow.then(|| found.push(Literal { text, span: self.program[format].span }))
            }
        }
    }

    /// Gives the number of values that it uses, unless it is malformed.
    fn check_literal(&self, family: Family, literal: &Literal, values: Option<&[ExprId]>) -> Option<usize> {
        let text = &literal.text[..memchr::memchr(0, literal.text).unwrap_or(literal.text.len())];
        if literal.text.is_empty() {
            self.report(says::format_empty(literal.span));
        } else if literal.text[text.len()..].iter().any(|&byte| byte != 0) {
            self.report(says::format_holds_nul(literal.span));
        }
        let (mut count, mut has_positions) = (0, None);
        for directive in (Directives { family, text, at: 0 }) {
            let spelling = String::from_utf8_lossy(&text[directive.bytes.clone()]);
            let span = || self.locate(literal, directive.bytes.clone()).unwrap_or(literal.span);
            let invalid = |problem: &str| _ = self.report(says::format_invalid(span(), &spelling, problem));
            for taken in directive.uses.as_ref().map_err(|problem| invalid(problem)).ok()? {
                if *has_positions.get_or_insert(taken.position.is_some()) != taken.position.is_some() {
                    invalid("mixes numbered arguments with others");
                    return None;
                }
                let index = taken.position.unwrap_or(count);
                count = count.max(index + 1);
                let Some(values) = values else { continue };
                let Some(&value) = values.get(index) else {
                    self.report(says::format_missing_argument(span(), &spelling));
                    return None;
                };
                let written = &self.program[self.converted(value).unwrap_or(value)];
                if !self.suits(taken, self.program[value].ty) && !self.suits(taken, written.ty) {
                    let found = self.show(written.ty);
                    let complaint = says::format_type(span(), &spelling, self.describe(taken.need), &found);
                    let complaint = complaint.label(written.span, format_args!("`{found}`"));
                    self.report(match self.directive_for(written.ty, family) {
                        Some(right) if !spelling.contains('*') => {
                            complaint.help(format_args!("for `{found}`, write `%{right}`"))
                        }
                        _ => complaint,
                    });
                }
            }
        }
        Some(count)
    }

    /// Where a directive is written. Escapes and joints shift the offsets, so it counts the `%` signs.
    fn locate(&self, literal: &Literal, bytes: Range<usize>) -> Option<Span> {
        const LONGEST: usize = 4096;
        let length = literal.span.end.0.checked_sub(literal.span.start.0)? as usize;
        let source = self.sources.text_around(literal.span.start)?.1.get(..length).filter(|_| length <= LONGEST)?;
        let signs = |text: &[u8]| memchr::memchr_iter(b'%', text).count();
        (signs(source) == signs(literal.text)).then_some(())?;
        let start = memchr::memchr_iter(b'%', source).nth(signs(&literal.text[..bytes.start]))?;
        let same = source[start..].iter().zip(&literal.text[bytes]).take_while(|(a, b)| a == b).count();
        Some(token(literal.span.start.plus(start as u32), same))
    }

    fn suits(&self, taken: &Use, ty: Type) -> bool {
        let types = self.types;
        let rank =
            |ty: Type| types.integer(ty).map(|own| if own.rank == Rank::PlainChar { Rank::Char } else { own.rank });
        let are_alike = |wanted: Type, ty: Type| (rank(wanted), types.format(wanted)) == (rank(ty), types.format(ty));
        let pointee = types.pointee(ty).filter(|to| !(taken.is_written && to.is_const()));
        match taken.need {
            Need::Value(wanted) => are_alike(wanted, ty),
            Need::PointerTo(wanted) => pointee.is_some_and(|to| are_alike(wanted, to)),
            Need::PointerToPointerTo(wanted) => {
                pointee.and_then(|to| types.pointee(to)).is_some_and(|to| wanted == Type::VOID || are_alike(wanted, to))
            }
            Need::AnyPointer => pointee.is_some() || types.bare(ty) == Type::NULL_POINTER,
        }
    }

    fn describe(&self, need: Need) -> String {
        match need {
            Need::Value(ty) => format!("`{}`", self.show(ty)),
            Need::PointerTo(ty) => format!("`{} *`", self.show(ty)),
            Need::PointerToPointerTo(ty) => format!("`{} **`", self.show(ty)),
            Need::AnyPointer => "a pointer".to_owned(),
        }
    }

    /// The length and the conversion that suit an argument of this type.
    fn directive_for(&self, argument: Type, family: Family) -> Option<String> {
        let types = self.types;
        let ty = match (types.pointee(argument), family) {
            (Some(to), _) if types.bare(to) == Type::CHAR => return Some("s".into()),
            (Some(_), Family::Print) => return Some("p".into()),
            (None, Family::Print) => types.promoted_argument(argument),
            (to, Family::Scan) => to.filter(|to| !to.is_const())?,
        };
        if let Some(format) = types.format(ty) {
            return Some(directive::floating_spelling(format, family).into());
        }
        let integer = types.integer(ty)?;
        let is_size =
            types.alias(ty).and_then(|alias| alias.name).is_some_and(|name| self.spell(name).ends_with("size_t"));
        let length = match integer.rank {
            Rank::Char => "hh",
            Rank::Short => "h",
            Rank::Int => "",
            Rank::Long if is_size => "z",
            Rank::Long => "l",
            Rank::LongLong => "ll",
            _ => return None,
        };
        Some(format!("{length}{}", if integer.is_signed { 'd' } else { 'u' }))
    }
}
