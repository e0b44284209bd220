//! The attributes that matter only to warnings, which the checker passes over.

use cbcc_check::typed::{ExprId, ExprKind, GlobalId};
use cbcc_source::{Location, Names, Symbol};
use cbcc_syntax::{
    Attribute, Declarator, DerivationKind, ExprKind as Written, Member, Parameters, SpecifiersId, StmtKind, Tree,
};
use cbcc_types::Type;
use rustc_hash::FxHashMap;

use crate::Linter;
use crate::format::{Family, Signature};

/// Parameters are numbered from zero.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Hint {
    pub may_be_unused: bool,
    /// The checker knows this of functions, but not of pointers to them.
    pub never_returns: bool,
    pub format: Option<Signature>,
    /// The result is a translation of this format.
    pub translates: Option<usize>,
    /// How many arguments follow the null pointer that must be there.
    pub sentinel: Option<usize>,
}

#[derive(Default)]
pub struct Hints {
    /// By the place of the declared name.
    by_location: FxHashMap<Location, Hint>,
    /// What all the declarations of a name say, but for those of members and parameters.
    by_name: FxHashMap<Symbol, Hint>,
}

impl Hints {
    pub fn new(tree: &Tree, names: &Names) -> Self {
        let mut reader = Reader { tree, names, hints: Self::default() };
        for (_, declaration) in tree.declarations() {
            for item in &tree[declaration.declarators] {
                reader.declarator(declaration.specifiers, &item.declarator, true);
            }
        }
        for (_, function) in tree.functions() {
            reader.declarator(function.specifiers, &function.declarator, true);
            if let Some(DerivationKind::Function(Parameters::Prototype { parameters, .. })) =
                tree.outermost(&function.declarator).map(|step| step.kind)
            {
                tree[parameters].iter().for_each(|own| reader.declarator(own.specifiers, &own.declarator, false));
            }
        }
        for member in tree.records().filter_map(|(_, record)| record.members).flat_map(|members| &tree[members]) {
            if let Member::Fields { specifiers, fields, .. } = *member {
                tree[fields].iter().for_each(|field| reader.declarator(specifiers, &field.declarator, false));
            }
        }
        reader.hints
    }

    pub fn at(&self, location: Location) -> Hint {
        self.by_location.get(&location).copied().unwrap_or_default()
    }
}

struct Reader<'a> {
    tree: &'a Tree,
    names: &'a Names,
    hints: Hints,
}

impl Reader<'_> {
    fn declarator(&mut self, specifiers: SpecifiersId, declarator: &Declarator, may_be_linked: bool) {
        let (tree, Some(name)) = (self.tree, declarator.name) else { return };
        let inner = tree[declarator.derivations].iter().filter_map(|step| match step.kind {
            DerivationKind::Attributes(list) => Some(list),
            _ => None,
        });
        let lists = [tree[specifiers].attributes, declarator.attributes].into_iter().chain(inner);
        let attributes = lists.flat_map(|list| &tree[list]);
        let hint = attributes.clone().fold(Hint::default(), |hint, attribute| self.add(hint, attribute));
        if hint == Hint::default() {
            return;
        }
        self.hints.by_location.insert(name.span.start, hint);
        if may_be_linked {
            let earlier = self.hints.by_name.get(&name.symbol).copied().unwrap_or_default();
            let merged = attributes.fold(earlier, |hint, attribute| self.add(hint, attribute));
            self.hints.by_name.insert(name.symbol, merged);
        }
    }

    fn add(&self, mut hint: Hint, attribute: &Attribute) -> Hint {
        let tree = self.tree;
        let written = |index: usize| Some(tree[tree.without_parentheses(*tree[attribute.arguments].get(index)?)].kind);
        let number = |index: usize| match written(index)? {
            Written::Number(digits) => self.names.text(digits).parse::<usize>().ok(),
            _ => None,
        };
        let signature = || {
            let Written::Name(family) = written(0)? else { return None };
            let family = Family::named(&self.names.text(family))?;
            Some(Signature { family, format: number(1)?.checked_sub(1)?, first: number(2)?.checked_sub(1) })
        };
        match self.names.bytes(attribute.name.symbol) {
            b"unused" | b"maybe_unused" | b"used" => hint.may_be_unused = true,
            b"noreturn" => hint.never_returns = true,
            b"format" => hint.format = signature(),
            b"format_arg" => hint.translates = number(0).and_then(|number| number.checked_sub(1)),
            b"sentinel" => hint.sentinel = Some(number(0).unwrap_or(0)),
            _ => {}
        }
        hint
    }
}

impl Linter<'_> {
    pub fn global_hint(&self, global: GlobalId) -> Hint {
        match &self.program[global] {
            global if global.owner.is_some() => self.hints.at(global.span.start),
            global => self.hints.by_name.get(&global.name).copied().unwrap_or_default(),
        }
    }

    pub fn typedef_hint(&self, ty: Type) -> Hint {
        self.types.alias(ty).map(|alias| self.hints.at(alias.location)).unwrap_or_default()
    }

    /// What is said of the function that `callee` names, or of the variable, member or typedef that holds it.
    pub fn callee_hint(&self, callee: ExprId) -> Hint {
        let (ExprKind::Address(place) | ExprKind::Load(place)) = self.program[callee].kind else {
            return Hint::default();
        };
        let own = match self.program[place].kind {
            ExprKind::Global(global) => self.global_hint(global),
            ExprKind::Local(local) => self.hints.at(self.program[local].location),
            ExprKind::Member { field, .. } => self.hints.at(self.types.fields[field].location),
            _ => Hint::default(),
        };
        let ty = self.program[callee].ty;
        let of_types = [Some(ty), self.types.pointee(ty)].into_iter().flatten().map(|ty| self.typedef_hint(ty));
        std::iter::once(own).chain(of_types).find(|hint| *hint != Hint::default()).unwrap_or_default()
    }

    pub fn has_attribute(&self, attributes: cbcc_syntax::List<Attribute>, names: &[&[u8]]) -> bool {
        self.tree[attributes].iter().any(|attribute| names.contains(&self.names.bytes(attribute.name.symbol)))
    }

    /// Whether `[[fallthrough]];` is among the last things that `statement` does.
    pub fn ends_in_fallthrough(&self, statement: cbcc_syntax::StmtId) -> bool {
        let tree = self.tree;
        match tree[statement].kind {
            StmtKind::Attributed { attributes, .. } => self.has_attribute(attributes, &[b"fallthrough"]),
            StmtKind::Labeled { body, .. } | StmtKind::DoWhile { body, .. } => self.ends_in_fallthrough(body),
            StmtKind::Block(items) => self.last_item(&tree[items]).is_some_and(|last| self.ends_in_fallthrough(last)),
            StmtKind::If { arms, otherwise } => {
                tree[arms].iter().map(|arm| arm.body).chain(otherwise).any(|body| self.ends_in_fallthrough(body))
            }
            _ => false,
        }
    }

    /// The last that is more than a `;`.
    pub fn last_item(&self, items: &[cbcc_syntax::StmtId]) -> Option<cbcc_syntax::StmtId> {
        items.iter().copied().rfind(|&item| !matches!(self.tree[item].kind, StmtKind::Empty))
    }
}
