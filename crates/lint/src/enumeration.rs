//! Enumerations that are mixed up, and `switch` statements that miss some of one.

use std::cell::OnceCell;

use cbcc_check::typed::{ExprKind, StmtKind, Switch};
use cbcc_diagnostics::catalogue::lint::{self as says, Entry};
use cbcc_source::{Span, Symbol};
use cbcc_syntax::{ExprId, ExprKind as Written};
use cbcc_types::{Enum, EnumId, Kind, Type};
use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use crate::{Linter, token};

#[derive(Default)]
pub struct Enumerators {
    /// The type of each, which in C is only an `int`. Those that are mere constants have none.
    types: OnceCell<FxHashMap<Symbol, Option<Type>>>,
    /// In order, for each enumeration.
    values: OnceCell<Vec<Vec<i128>>>,
}

impl Linter<'_> {
    fn enum_id(&self, ty: Type) -> Option<EnumId> {
        if let Kind::Enum(id) = self.types.kind(ty) { Some(id) } else { None }
    }

    /// The values that have names, in order, if `ty` is an enumeration.
    pub fn enum_values(&self, ty: Type) -> Option<&[i128]> {
        let sorted = |enumeration: &Enum| {
            let mut values: Vec<i128> = enumeration.constants.iter().map(|&(_, value)| value).collect();
            values.sort_unstable();
            values
        };
        let id = self.enum_id(ty)?;
        Some(&self.enumerators.values.get_or_init(|| self.types.enums.values().map(sorted).collect())[id.index()])
    }

    fn enum_of(&self, written: ExprId) -> Option<Type> {
        let typed = self.typed(written)?;
        match (self.bare(written).kind, typed.kind) {
            _ if self.enum_id(typed.ty).is_some() => Some(typed.ty.unqualified()),
            (Written::Name(name), ExprKind::Small(_)) => {
                *self.enumerators.types.get_or_init(|| self.enumerator_types()).get(&name)?
            }
            _ => None,
        }
    }

    /// Only an enumeration that some variable or member has counts as a type.
    fn enumerator_types(&self) -> FxHashMap<Symbol, Option<Type>> {
        let (locals, globals) = (self.program.locals.values(), self.program.globals.values());
        let held = locals.map(|local| local.ty).chain(globals.map(|global| global.ty));
        let held = held.chain(self.types.fields.values().map(|field| field.ty));
        let used: FxHashMap<EnumId, Type> = held.filter_map(|ty| Some((self.enum_id(ty)?, ty.unqualified()))).collect();
        let mut types = FxHashMap::default();
        for (id, enumeration) in &self.types.enums {
            for &(name, _) in &enumeration.constants {
                types.entry(name).and_modify(|in_two_scopes| *in_two_scopes = None).or_insert(used.get(&id).copied());
            }
        }
        types
    }

    pub fn check_enum_comparison(&self, [left, right]: [ExprId; 2], operator: Span) -> Option<()> {
        // Comparing two enumerators is how a program checks that they agree.
        let is_variable = |side: &ExprId| self.typed(*side).is_some_and(|typed| self.enum_id(typed.ty).is_some());
        [left, right].into_iter().find(is_variable)?;
        let (left, right) = (self.enum_of(left)?, self.enum_of(right)?);
        let differ = self.enum_id(left) != self.enum_id(right);
        differ.then(|| self.report(says::different_enums(operator, self.show(left), self.show(right))))?
    }

    pub fn check_enum_conversion(&self, value: ExprId, to: Type) -> Option<()> {
        let (wanted, from) = (self.enum_id(to)?, self.enum_of(value)?);
        let complaint = || says::enum_converted(self.tree[value].span, self.show(from), self.show(to.unqualified()));
        (self.enum_id(from)? != wanted).then(|| self.report(complaint()))?
    }

    fn switched_type(&self, switch: &Switch) -> Type {
        self.program[self.converted(switch.value).unwrap_or(switch.value)].ty
    }

    /// The enumerators that have no case, if the value has an enumeration's type.
    pub fn unhandled(&self, switch: &Switch) -> Option<impl Iterator<Item = Symbol>> {
        let constants = &self.types.enums[self.enum_id(self.switched_type(switch))?].constants;
        let has_case = move |value: i128| {
            let cases = &switch.cases[switch.cases.partition_point(|case| case.high < value)..];
            cases.first().is_some_and(|case| case.low <= value)
        };
        Some(constants.iter().filter(move |&&(_, value)| !has_case(value)).map(|&(name, _)| name))
    }

    pub fn check_switches(&self) {
        for statement in self.program.statements.values() {
            let StmtKind::Switch(switch) = &statement.kind else { continue };
            let keyword = token(statement.span.start, "switch".len());
            if switch.default.is_none() && self.wanted.has(Entry::missing_default) {
                self.report(says::missing_default(keyword));
            }
            self.check_unhandled(switch, keyword);
            self.check_cases(switch);
        }
    }

    fn check_unhandled(&self, switch: &Switch, keyword: Span) -> Option<()> {
        const MOST_NAMES: usize = 4;
        let complaint = match switch.default {
            None if self.wanted.has(Entry::unhandled_enumerators) => says::unhandled_enumerators,
            _ if self.wanted.has(Entry::enumerators_left_to_default) => says::enumerators_left_to_default,
            _ => return None,
        };
        let mut missing = self.unhandled(switch)?;
        let mut names: Vec<_> =
            missing.by_ref().take(MOST_NAMES).map(|name| format!("`{}`", self.spell(name))).collect();
        names.extend(missing.next().map(|_| "others".to_owned()));
        self.report(match names.split_last()? {
            (only, []) => complaint(keyword, only.clone()),
            (last, rest) => complaint(keyword, format!("{} or {last}", rest.join(", "))),
        })
    }

    /// With a `default`, the enumeration is likely a set of flags, or open to more values.
    fn check_cases(&self, switch: &Switch) -> Option<()> {
        let ty = self.switched_type(switch);
        let values = self.enum_values(ty).filter(|_| switch.default.is_none())?;
        for case in switch.cases.iter().filter(|case| values.binary_search(&case.low).is_err()) {
            self.report(says::case_outside_enum(token(self.program[case.label].location, "case".len()), self.show(ty)));
        }
        Some(())
    }
}
