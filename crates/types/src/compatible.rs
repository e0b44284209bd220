//! When two types are compatible, and what they compose to.

use rustc_hash::FxHashMap;

use crate::*;

/// Pairs that are being compared further up, and so are taken to match: recursive types would never end otherwise.
type Assumed = Vec<(Type, Type)>;

impl Types {
    #[inline]
    pub fn compatible(&self, left: Type, right: Type) -> bool {
        left == right || self.compatible_assuming(left, right, &mut Vec::new())
    }

    /// Compatible but for qualifiers at the top, or on the elements of an array.
    pub fn compatible_unqualified(&self, left: Type, right: Type) -> bool {
        match (self.kind(left), self.kind(right)) {
            (Kind::Array { element: a, length: m }, Kind::Array { element: b, length: n }) => {
                lengths_agree(m, n) && self.compatible_unqualified(a, b)
            }
            _ => left.is_atomic() == right.is_atomic() && self.compatible(left.unqualified(), right.unqualified()),
        }
    }

    fn compatible_assuming(&self, left: Type, right: Type, assumed: &mut Assumed) -> bool {
        let (a, b) = (self.bare(left), self.bare(right));
        if a == Type::ERROR || b == Type::ERROR {
            return true;
        }
        if left.qualifiers() != right.qualifiers() {
            return false;
        }
        if a == b {
            return true;
        }
        match (self.kind(a), self.kind(b)) {
            (Kind::Pointer(a), Kind::Pointer(b)) | (Kind::Complex(a), Kind::Complex(b)) => {
                self.compatible_assuming(a, b, assumed)
            }
            (Kind::Array { element: a, length: m }, Kind::Array { element: b, length: n }) => {
                lengths_agree(m, n) && self.compatible_assuming(a, b, assumed)
            }
            (Kind::Enum(id), Kind::Integer(_)) => self.enums[id].underlying == Some(b),
            (Kind::Integer(_), Kind::Enum(id)) => self.enums[id].underlying == Some(a),
            (Kind::Function(f), Kind::Function(g)) => {
                assumed.contains(&(a, b)) || {
                    assumed.push((a, b));
                    self.functions_agree(&self.functions[f], &self.functions[g], assumed)
                }
            }
            _ => false,
        }
    }

    fn functions_agree(&self, f: &FunctionType, g: &FunctionType, assumed: &mut Assumed) -> bool {
        if f.is_segment != g.is_segment || !self.compatible_assuming(f.result, g.result, assumed) {
            return false;
        }
        let needs_no_prototype = |function: &FunctionType| {
            let is_promoted = |&ty: &Type| self.compatible(ty, self.promoted_argument(ty));
            function.is_segment || !function.is_variadic && function.parameters.iter().all(is_promoted)
        };
        match (f.has_prototype, g.has_prototype) {
            (true, true) => {
                f.is_variadic == g.is_variadic
                    && f.parameters.len() == g.parameters.len()
                    && f.parameters.iter().zip(&g.parameters).all(|(&a, &b)| {
                        self.compatible_assuming(a, b, assumed) || self.unites(a, b) || self.unites(b, a)
                    })
            }
            (true, false) => needs_no_prototype(f),
            (false, _) => needs_no_prototype(g),
        }
    }

    pub fn is_transparent_union(&self, ty: Type) -> bool {
        self.record(ty).is_some_and(|record| {
            record.is_union
                && (record.is_transparent_union || self.alias(ty).is_some_and(|alias| alias.is_transparent_union))
        })
    }

    /// Whether `union` is transparent and has a member like `member`.
    fn unites(&self, union: Type, member: Type) -> bool {
        let fields = self.record(union).filter(|_| self.is_transparent_union(union)).map(Record::fields);
        fields.into_iter().flatten().any(|field| self.compatible(self.fields[field].ty.unqualified(), member))
    }

    /// Joins what two compatible types know. Where they know the same, it is `left`.
    pub fn composite(&mut self, left: Type, right: Type) -> Type {
        self.compose(left, right, &mut FxHashMap::default())
    }

    /// `known` has the function types so far, which typedefs may repeat any number of times.
    fn compose(&mut self, left: Type, right: Type, known: &mut FxHashMap<(Type, Type), Type>) -> Type {
        if self.bare(left) == self.bare(right) {
            return left;
        }
        let kind = match (self.kind(left), self.kind(right)) {
            (Kind::Pointer(a), Kind::Pointer(b)) => Kind::Pointer(self.compose(a, b, known)),
            (Kind::Array { element: a, length: m }, Kind::Array { element: b, length: n }) => {
                let prefers_right = matches!((m, n), (_, Length::Fixed(_)) | (Length::Unknown, _));
                Kind::Array { element: self.compose(a, b, known), length: if prefers_right { n } else { m } }
            }
            (Kind::Function(_), _) if let Some(&composed) = known.get(&(left, right)) => return composed,
            (Kind::Function(f), Kind::Function(g)) => {
                let (mut f, g) = (self.functions[f].clone(), self.functions[g].clone());
                if !f.has_prototype && g.has_prototype {
                    return right;
                }
                // A segment's type may be recursive.
                if f.is_segment {
                    return left;
                }
                f.result = self.compose(f.result, g.result, known);
                for (a, b) in f.parameters.iter_mut().zip(g.parameters) {
                    *a = self.compose(*a, b, known);
                }
                let composed = self.intern_function(f);
                return *known.entry((left, right)).or_insert(composed);
            }
            _ => return left,
        };
        if kind == self.kind(left) { left } else { self.intern(kind).with(left.qualifiers()) }
    }
}

fn lengths_agree(left: Length, right: Length) -> bool {
    !matches!((left, right), (Length::Fixed(m), Length::Fixed(n)) if m != n)
}
