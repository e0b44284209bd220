//! Settles what only the whole file decides: tentative and inline definitions, aliases, and linkage pragmas.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_ir::{Keep, Linkage, Visibility};
use cbcc_source::{Span, Symbol};
use cbcc_syntax::{self as syntax, Pragma, PragmaKind};
use rustc_hash::FxHashSet;

use crate::attribute::{Attribute, AttributeKind};
use crate::checker::Checker;
use crate::typed::{Definition, Global, GlobalId};

#[derive(Default)]
pub(super) struct Pragmas {
    pub visibilities: Vec<Visibility>,
    pub target: Vec<String>,
    saved_targets: Vec<Vec<String>>,
    /// Those about a name, which may be declared before or after them.
    deferred: Vec<PragmaKind>,
    weak_names: FxHashSet<Symbol>,
}

impl Checker<'_> {
    pub fn pragma(&mut self, pragma: Pragma) {
        let (tree, pragmas) = (self.tree, &mut self.linker.pragmas);
        match pragma.kind {
            PragmaKind::Weak { name, .. } => {
                pragmas.weak_names.insert(name.symbol);
                pragmas.deferred.push(pragma.kind);
            }
            PragmaKind::RedefineExtname { .. } => pragmas.deferred.push(pragma.kind),
            PragmaKind::PushVisibility(visibility) => pragmas.visibilities.push(match visibility {
                syntax::Visibility::Default => Visibility::Default,
                syntax::Visibility::Protected => Visibility::Protected,
                syntax::Visibility::Hidden | syntax::Visibility::Internal => Visibility::Hidden,
            }),
            PragmaKind::PopVisibility => _ = pragmas.visibilities.pop(),
            PragmaKind::PushOptions => pragmas.saved_targets.push(pragmas.target.clone()),
            PragmaKind::PopOptions => pragmas.target = pragmas.saved_targets.pop().unwrap_or_default(),
            PragmaKind::ResetOptions => pragmas.target.clear(),
            PragmaKind::Target(options) => {
                for &option in &tree[options] {
                    let option = self.message_text(option);
                    self.linker.pragmas.target.push(option);
                }
            }
        }
    }

    /// Whether a function is `extern inline` by GNU's rules, so that its body is not its real definition.
    pub fn is_gnu_stand_in(&self, global: GlobalId) -> bool {
        let state = &self.linker.states[global];
        (state.has_gnu_inline || self.options.gnu89_inline) && !state.had_gnu_definition
    }

    pub fn is_defined(&self, global: GlobalId) -> bool {
        !matches!(self.program[global].definition, Definition::Elsewhere)
    }

    /// Whether, by what has been read so far, the linker may replace a global or leave it out.
    pub fn is_weak(&self, global: GlobalId) -> bool {
        let Global { name, linkage, .. } = self.program[global];
        self.linker.states[global].is_weak
            || linkage == Linkage::External && self.linker.pragmas.weak_names.contains(&name)
    }

    /// Whether a global is known to be more than another name for something else.
    pub fn has_own_address(&self, global: GlobalId) -> bool {
        !self.is_weak(global) && !self.linker.states[global].is_alias && self.program[global].link_name.is_none()
    }

    pub fn settle_globals(&mut self) {
        for pragma in std::mem::take(&mut self.linker.pragmas.deferred) {
            self.apply_deferred(pragma);
        }
        let aliases = std::mem::take(&mut self.linker.aliases);
        for (global, _) in aliases.iter().filter(|(_, how)| !matches!(how.kind, AttributeKind::SymbolVersion(_))) {
            self.linker.states[*global].is_tentative = false;
        }
        for global in self.program.globals.keys() {
            if self.linker.states[global].is_tentative && !self.is_defined(global) {
                self.define_tentative(global);
            } else {
                self.linker.states[global].is_common = Some(false);
            }
        }
        self.resolve_aliases(&aliases);
        for global in self.program.globals.keys() {
            self.settle(global);
        }
    }

    fn apply_deferred(&mut self, pragma: PragmaKind) {
        let declared = |checker: &Self, name: Symbol| checker.linker.by_name.get(&name).copied();
        match pragma {
            PragmaKind::Weak { name, target } => {
                let like =
                    target.and_then(|target| declared(self, target.symbol)).map(|target| self.program[target].ty);
                let global =
                    declared(self, name.symbol).or_else(|| Some(self.new_linked(name, like?, Linkage::External)));
                let Some(global) = global else { return };
                self.linker.states[global].is_weak = true;
                let alias = target
                    .map(|target| (global, Attribute { name: target, kind: AttributeKind::Alias(target.symbol) }));
                self.linker.aliases.extend(alias);
            }
            PragmaKind::RedefineExtname { name, symbol } => {
                if let Some(global) = declared(self, name.symbol) {
                    self.program.globals[global].link_name = Some(self.spell(symbol.symbol));
                }
            }
            _ => {}
        }
    }

    fn by_link_name(&self, name: Symbol) -> Option<GlobalId> {
        let named = self.linker.by_name.get(&name).copied().filter(|&global| self.program[global].link_name.is_none());
        let text = self.names.text(name);
        named.or_else(|| {
            self.program.globals.keys().find(|&global| self.program[global].link_name.as_deref() == Some(&text))
        })
    }

    fn resolve_aliases(&mut self, aliases: &[(GlobalId, Attribute)]) {
        let weak_references: FxHashSet<GlobalId> = aliases
            .iter()
            .filter(|(_, how)| matches!(how.kind, AttributeKind::WeakReference(_)))
            .map(|&(global, _)| global)
            .collect();
        let mut resolved = Vec::new();
        for &(global, ref how) in aliases {
            let (name, define): (Symbol, fn(GlobalId) -> Definition) = match how.kind {
                AttributeKind::Alias(name) | AttributeKind::WeakReference(Some(name)) => (name, Definition::Alias),
                AttributeKind::Resolver(name) => (name, Definition::Indirect),
                AttributeKind::SymbolVersion(ref version) => {
                    let own =
                        self.program[global].link_name.clone().unwrap_or_else(|| self.spell(self.program[global].name));
                    self.program.assembly.push(format!(".symver {own}, {version}").into_bytes());
                    self.program.globals[global].keep = self.program[global].keep.max(Keep::InObject);
                    continue;
                }
                _ => continue,
            };
            let target = self.by_link_name(name);
            match self.program[global].definition {
                Definition::Elsewhere => {}
                Definition::Alias(earlier) | Definition::Indirect(earlier) if target == Some(earlier) => continue,
                // `extern inline` gives a body only to be inlined.
                Definition::Function(_) if self.is_gnu_stand_in(global) => {}
                _ => {
                    self.report(says::defined_alias(how.name.span, self.spell(self.program[global].name)));
                    continue;
                }
            }
            if !target.is_some_and(|target| self.is_defined(target)) && weak_references.contains(&global) {
                self.program.globals[global].link_name = Some(self.spell(name));
                self.program.globals[global].linkage = Linkage::External;
                self.linker.states[global].is_weak = true;
                continue;
            }
            if let Some(target) = target {
                self.program.globals[global].definition = define(target);
            }
            resolved.push((global, name, how.name.span));
        }
        for (global, name, span) in resolved {
            let step = |&global: &GlobalId| match self.program[global].definition {
                Definition::Alias(target) | Definition::Indirect(target) => Some(target),
                _ => None,
            };
            // A chain longer than the number of aliases is a cycle.
            let end = std::iter::successors(Some(global), step).take(aliases.len() + 2).last().unwrap_or(global);
            if step(&end).is_some() || !self.is_defined(end) {
                self.report(says::undefined_alias(span, self.spell(name)));
            } else {
                self.match_alias(global, end, span);
            }
        }
    }

    /// `end` is the definition that `alias` leads to.
    fn match_alias(&mut self, alias: GlobalId, end: GlobalId, span: Span) {
        let types = self.types();
        let sort = |global: GlobalId| match types.function(self.program[global].ty) {
            Some(function) if function.is_segment => "a segment",
            Some(_) => "a function",
            None if self.program[global].thread_local.is_some() => "a thread-local object",
            None => "an object",
        };
        let gives_pointer = |global: GlobalId| {
            types.function(self.program[global].ty).is_some_and(|function| types.pointee(function.result).is_some())
        };
        let fault = match self.program[alias].definition {
            Definition::Alias(target) if sort(alias) != sort(target) => {
                says::unlike_alias(span, sort(alias), self.spell(self.program[target].name), sort(target))
            }
            Definition::Indirect(_) if types.function(self.program[alias].ty).is_none() => {
                says::misplaced(span, "`ifunc`", "on an object")
            }
            Definition::Indirect(resolver) if !gives_pointer(end) || self.is_indirect(resolver) => {
                says::invalid_resolver(span)
            }
            _ => return,
        };
        self.report(fault);
    }

    fn is_indirect(&self, global: GlobalId) -> bool {
        match self.program[global].definition {
            Definition::Alias(target) => self.is_indirect(target),
            ref definition => matches!(definition, Definition::Indirect(_)),
        }
    }

    fn settle(&mut self, id: GlobalId) {
        let (global, state) = (&self.program[id], &self.linker.states[id]);
        let Global { name, ty, span, .. } = *global;
        let is_missing = global.linkage == Linkage::Internal && !self.is_defined(id);
        let is_inline_only = match state.has_gnu_inline || self.options.gnu89_inline {
            true => self.is_gnu_stand_in(id),
            false => !state.had_plain_declaration,
        };
        let is_common = state.is_common.unwrap_or(self.options.common)
            && global.thread_local.is_none()
            && global.section.is_none()
            && !matches!(global.definition, Definition::Object { is_constant: true, .. });
        let linkage = match global.linkage {
            Linkage::Internal | Linkage::Anonymous if !is_missing => global.linkage,
            _ if matches!(global.definition, Definition::Function(_)) && is_inline_only => Linkage::Borrowed,
            _ if state.is_weak => Linkage::Weak,
            _ if is_common => Linkage::Common,
            _ => Linkage::External,
        };
        let visibility = match linkage {
            Linkage::Internal | Linkage::Anonymous => Visibility::Default,
            _ if self.is_defined(id) && linkage != Linkage::Borrowed => {
                state.visibility.unwrap_or(self.options.visibility)
            }
            _ => state.visibility.unwrap_or(Visibility::Default),
        };
        if is_missing && state.is_used {
            self.report(says::never_defined(span, self.spell(name)));
        }
        let align = self.types().align(ty);
        let global = &mut self.program.globals[id];
        (global.linkage, global.visibility, global.align) = (linkage, visibility, global.align.max(align));
    }
}
