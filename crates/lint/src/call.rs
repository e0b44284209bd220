//! Arguments that a function is known not to accept.

use cbcc_check::typed::{Builtin, Definition, ExprId, ExprKind, GlobalId};
use cbcc_diagnostics::catalogue::lint::{self as says, Entry};
use cbcc_ir::Linkage;
use cbcc_source::Symbol;
use cbcc_syntax as syntax;

use crate::Linter;
use crate::format::Signature;

impl Linter<'_> {
    pub fn check_call(&self, call: syntax::ExprId, written: &[syntax::ExprId]) -> Option<()> {
        let (callee, arguments) = match self.typed(call)?.kind {
            ExprKind::Call { callee, arguments } => (callee, &self.program[arguments]),
            ExprKind::Builtin { builtin, arguments } => {
                let name = match builtin {
                    Builtin::MemoryCopy => "memcpy",
                    Builtin::MemoryMove => "memmove",
                    Builtin::MemorySet => "memset",
                    _ => return None,
                };
                return self.check_library_call(name, written, &self.program[arguments]);
            }
            _ => return None,
        };
        // They differ where `__builtin_va_arg_pack()` stands for the rest.
        (arguments.len() == written.len()).then_some(())?;
        let function = self.types.function(self.types.pointee(self.program[callee].ty)?)?;
        for (&argument, &parameter) in written.iter().zip(&function.parameters) {
            self.check_enum_conversion(argument, parameter);
        }
        let (hint, global) = (self.callee_hint(callee), self.named_global(callee));
        let library = global.and_then(|global| self.library_name(global));
        if self.wanted.has_any([Entry::format_type, Entry::format_insecure, Entry::format_not_literal])
            && let Some(signature) = hint.format.or_else(|| Signature::of_library(library?))
        {
            self.check_format(signature, arguments);
        }
        let (global, library) = (global?, library.unwrap_or_default());
        self.check_nonnull(global, arguments);
        let sentinel = match library {
            "execl" | "execlp" => Some(0),
            "execle" => Some(1),
            _ => hint.sentinel,
        };
        if let Some(last) = sentinel.and_then(|following| arguments.iter().rev().nth(following))
            && (self.types.integer(self.program[*last].ty).is_some() || self.program.constant_bits(*last) != Some(0))
        {
            self.report(says::missing_sentinel(self.tree[call].span, self.spell(self.program[global].name)));
        }
        self.check_library_call(library, written, arguments)
    }

    /// The name that a function would have in the C library, if it may be the library's.
    fn library_name(&self, global: GlobalId) -> Option<&str> {
        let global = &self.program[global];
        let name = str::from_utf8(self.names.bytes(global.name)).ok()?;
        // The copy of a checked function that forwards its arguments is internal, and has a symbol of its own.
        let is_own = matches!(global.definition, Definition::Function(_))
            && global.linkage != Linkage::Borrowed
            && global.link_name.is_none();
        name.strip_prefix("__builtin_").or((self.options.builtins && !is_own).then_some(name))
    }

    fn check_nonnull(&self, global: GlobalId, arguments: &[ExprId]) -> Option<()> {
        let global = &self.program[global];
        let named = global.attributes.as_ref()?.nonnull.iter().filter_map(|&index| arguments.get(index as usize));
        for &argument in named.filter(|&&argument| self.program.constant_bits(argument) == Some(0)) {
            let span = self.sources.as_written(self.program[argument].span);
            self.report(says::null_argument(span, self.spell(global.name)));
        }
        Some(())
    }

    fn check_library_call(&self, name: &str, written: &[syntax::ExprId], arguments: &[ExprId]) -> Option<()> {
        match (name, written) {
            ("free" | "realloc", _) => self.check_freed(*arguments.first()?),
            ("memset", &[_, value, length]) if self.is_written_zero(length) && !self.is_written_zero(value) => {
                self.report(says::memset_nothing(self.tree[length].span))
            }
            ("memset", &[to, _, size]) | ("snprintf" | "vsnprintf" | "fgets" | "bzero", &[to, size, ..]) => {
                self.check_size(name, &[to], size)
            }
            (
                "memcpy" | "memmove" | "memcmp" | "strncpy" | "strncat" | "strncmp" | "strncasecmp",
                &[to, from, size],
            ) => self.check_size(name, &[to, from], size),
            _ => None,
        }
    }

    fn is_written_zero(&self, written: syntax::ExprId) -> bool {
        let syntax::Expr { kind, span } = self.tree[written];
        matches!(kind, syntax::ExprKind::Number(digits) if self.names.bytes(digits) == b"0")
            && !span.start.is_expanded()
    }

    /// `memset(p, 0, sizeof p)`.
    fn check_size(&self, name: &str, pointers: &[syntax::ExprId], size: syntax::ExprId) -> Option<()> {
        let measured = self.meaning(self.measured(size)?)?;
        let pointee = self.types.pointee(self.program[measured].ty)?;
        let is_measured =
            |&pointer: &syntax::ExprId| self.meaning(pointer).is_some_and(|own| self.are_same(own, measured, 8));
        let is_slip = self.types.pointee(pointee).is_none() && pointers.iter().any(is_measured);
        is_slip.then(|| self.report(says::size_of_pointer_passed(self.tree[size].span, name)))?
    }

    fn check_freed(&self, pointer: ExprId) -> Option<()> {
        let ExprKind::Address(place) = self.program[self.without_casts(pointer)].kind else { return None };
        let name = match self.program[place].kind {
            ExprKind::Local(local) => self.program[local].name,
            ExprKind::Global(global) => self.program[global].name,
            _ => return None,
        };
        let what = if name == Symbol::EMPTY { "a literal".to_owned() } else { format!("`{}`", self.spell(name)) };
        self.report(says::frees_object(self.program[pointer].span, what))
    }
}
