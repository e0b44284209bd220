//! Describes a goto to the running program, as a `struct __cbc_site`, and lays out its arguments.

use std::os::unix::ffi::OsStrExt;

use cbcc_source::{Span, Symbol};
use cbcc_syntax::{BaseType, Declarator, DerivationKind, Item, Parameters};
use cbcc_types::Type;

use super::Transfer;
use super::constants::Word;
use crate::checker::Checker;
use crate::typed::{ExprId, GlobalId, JumpLayout, JumpSite};

/// What the gotos with one target and one list of types share.
#[derive(Clone)]
pub(super) struct Signature {
    layout: JumpLayout,
    slots: Word,
    is_dense: bool,
}

impl Checker<'_> {
    /// Types do not keep these. A definition's names outrank a prototype's.
    pub(super) fn collect_parameter_names(&mut self) {
        let tree = self.tree;
        let mut note = |declarator: &Declarator, is_definition: bool| {
            let DerivationKind::Function(Parameters::Prototype { parameters, .. }) = tree.outermost(declarator)?.kind
            else {
                return None;
            };
            let names = tree[parameters].iter().map(|parameter| Some(parameter.declarator.name?.symbol));
            let known = self.metas.parameter_names.entry(declarator.name?.symbol).or_default();
            if is_definition || known.iter().all(Option::is_none) {
                *known = names.collect();
            }
            Some(())
        };
        for item in &tree.items {
            match *item {
                Item::Function(id) if matches!(tree[tree[id].specifiers].base, BaseType::Code) => {
                    note(&tree[id].declarator, true);
                }
                Item::Declaration(id) if matches!(tree[tree[id].specifiers].base, BaseType::Code) => {
                    tree[tree[id].declarators].iter().for_each(|item| _ = note(&item.declarator, false));
                }
                _ => {}
            }
        }
    }

    pub(super) fn add_site(&mut self, owner: GlobalId, transfer: Transfer, meta: Option<GlobalId>, is_traced: bool) {
        let (Transfer { callee, arguments, span, .. }, types) = (transfer, self.types());
        let declared =
            types.pointee(self.ty(callee)).and_then(|ty| types.function(ty)).map_or(&[][..], |ty| &ty.parameters);
        // The parameter's spelling of a type says more than the argument's.
        let passed = |(index, &argument): (usize, &ExprId)| {
            let parameter = declared.get(index).map(|ty| ty.unqualified());
            parameter.filter(|&ty| types.compatible_unqualified(ty, self.ty(argument))).unwrap_or(self.ty(argument))
        };
        let passed: Vec<Type> = self.program[arguments].iter().enumerate().map(passed).collect();
        let (target, count) = (self.direct_callee(callee), passed.len());
        let Signature { layout, slots, is_dense } = self.signature(target, passed);
        let (path, line) = self.path_and_line(span);
        let words = [
            self.name_word(Some(self.program[owner].name)),
            self.name_word(target.map(|target| self.program[target].name)),
            self.text_word(&path),
            Word::Halves(line, is_dense.into()),
            Word::Number(layout.size),
            Word::Number(layout.align),
            Word::Number(count as u64),
            slots,
        ];
        let description = self.object_of_words(&words);
        self.program.jumps.sites.insert(callee, JumpSite { description, arguments, layout, meta, is_traced });
    }

    fn path_and_line(&self, span: Span) -> (Vec<u8>, u32) {
        let Some(position) = self.sources.position(span.start) else { return (Vec::new(), 0) };
        let path = position.path.as_os_str().as_bytes();
        let mapped = self.options.meta.prefix_map.iter().rev().find_map(|(old, new)| {
            Some([new.as_os_str().as_bytes(), path.strip_prefix(old.as_os_str().as_bytes())?].concat())
        });
        (mapped.unwrap_or_else(|| path.to_vec()), position.line)
    }

    fn signature(&mut self, target: Option<GlobalId>, passed: Vec<Type>) -> Signature {
        let key = (target, passed);
        if let Some(known) = self.metas.signatures.get(&key) {
            return known.clone();
        }
        let names: Vec<Option<Symbol>> = target
            .and_then(|target| self.metas.parameter_names.get(&self.program[target].name).cloned())
            .unwrap_or_default();
        let mut layout = JumpLayout { offsets: Vec::new(), size: JumpLayout::ARGUMENTS, align: 8 };
        let (mut words, mut is_dense) = (Vec::new(), true);
        for (index, &ty) in key.1.iter().enumerate() {
            // An attribute on a typedef must not move an argument, or equal jumps would differ.
            let (align, description) = (self.types().align(self.types().bare(ty)), self.describe_type(ty));
            let offset = layout.size.next_multiple_of(align.max(1));
            layout.offsets.push(offset);
            (layout.size, layout.align) =
                ((offset + self.types().size(ty)).next_multiple_of(8), layout.align.max(align));
            is_dense &= description.is_dense;
            let name = self.name_word(names.get(index).copied().flatten());
            words.extend([name, Word::Address(description.object), Word::Number(offset)]);
        }
        let signature = Signature { layout, slots: self.list_word(&words), is_dense };
        self.metas.signatures.insert(key, signature.clone());
        signature
    }
}
