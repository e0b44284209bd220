//! Declarations that say too little, or something that has no effect.

use cbcc_check::typed::Definition;
use cbcc_diagnostics::catalogue::lint::{self as says, Entry};
use cbcc_ir::Linkage;
use cbcc_source::{Standard, Symbol};
use cbcc_syntax::{ArraySize, BaseType, Declarator, DerivationKind, Parameters, Qualifiers, SpecifiersId};
use cbcc_types::Type;
use rustc_hash::FxHashMap;

use crate::Linter;

impl Linter<'_> {
    pub fn check_declarations(&self) {
        let tree = self.tree;
        let declared = tree.declarations().flat_map(|(_, declaration)| {
            tree[declaration.declarators].iter().map(|item| (declaration.specifiers, &item.declarator))
        });
        let defined = tree.functions().map(|(_, function)| (function.specifiers, &function.declarator));
        if self.wanted.has_any([Entry::qualified_result, Entry::not_a_prototype, Entry::variable_length_array]) {
            declared.clone().chain(defined).for_each(|(specifiers, own)| self.check_declarator(specifiers, own));
        }
        let mut prototypes = FxHashMap::<Symbol, bool>::default();
        let wants_prototypes = self.wanted.has_any([Entry::no_earlier_prototype, Entry::no_earlier_declaration]);
        for (_, declarator) in declared.filter(|_| wants_prototypes) {
            let is_prototype = tree.outermost(declarator).is_none_or(|step| !self.lacks_prototype(step.kind));
            declarator.name.into_iter().for_each(|name| *prototypes.entry(name.symbol).or_default() |= is_prototype);
        }
        for global in self.program.globals.values() {
            let (Definition::Function(_), Linkage::External | Linkage::Weak) = (&global.definition, global.linkage)
            else {
                continue;
            };
            let (name, result) =
                (self.spell(global.name), self.types.function(global.ty).map(|own| self.types.bare(own.result)));
            match prototypes.get(&global.name) {
                _ if name == "main" && (!self.options.hosted || result == Some(Type::INT)) => {}
                _ if name == "main" => _ = self.report(says::odd_main(global.span)),
                None | Some(false) if self.wanted.has(Entry::no_earlier_prototype) => {
                    self.report(says::no_earlier_prototype(global.span, name));
                }
                None if wants_prototypes => _ = self.report(says::no_earlier_declaration(global.span, name)),
                _ => {}
            }
        }
    }

    fn lacks_prototype(&self, step: DerivationKind) -> bool {
        match step {
            DerivationKind::Function(Parameters::Empty) => !self.options.dialect.since(Standard::C23),
            step => matches!(step, DerivationKind::Function(Parameters::Identifiers(_))),
        }
    }

    fn check_declarator(&self, specifiers: SpecifiersId, declarator: &Declarator) {
        let specifiers = &self.tree[specifiers];
        // `__code (*k)()` is how CbC spells any continuation.
        let mut is_segment = matches!(specifiers.base, BaseType::Code);
        let (mut qualifiers, mut qualified) = (specifiers.qualifiers, specifiers.span);
        for step in &self.tree[declarator.derivations] {
            match step.kind {
                DerivationKind::Attributes(_) => continue,
                DerivationKind::Function(_) => {
                    if qualifiers.contains(Qualifiers::CONST) || qualifiers.contains(Qualifiers::VOLATILE) {
                        self.report(says::qualified_result(qualified));
                    }
                    if !std::mem::take(&mut is_segment) && self.lacks_prototype(step.kind) {
                        self.report(says::not_a_prototype(step.span));
                    }
                }
                DerivationKind::Array { size: ArraySize::Expr(length), .. }
                    if self.meaning(length).is_some_and(|length| self.program.constant_bits(length).is_none()) =>
                {
                    self.report(says::variable_length_array(self.tree[length].span));
                }
                _ => {}
            }
            qualifiers = if let DerivationKind::Pointer(own) = step.kind { own } else { Qualifiers::NONE };
            qualified = step.span;
        }
    }
}
