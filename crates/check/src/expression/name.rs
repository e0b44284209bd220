//! What an identifier in an expression stands for.

use cbcc_diagnostics::{Diagnostic, catalogue::check as says};
use cbcc_ir::Linkage;
use cbcc_source::{Span, Standard, Symbol};
use cbcc_syntax::Name;
use cbcc_types::{FunctionType, Type};

use crate::attribute::AttributeKind;
use crate::builtin::has_builtin;
use crate::checker::Checker;
use crate::scope::Meaning;
use crate::typed::{ExprId, ExprKind, GlobalId};

/// The names that are most often used without their headers.
const COMMON_NAMES: [(&str, &str); 12] = [
    ("assert.h", "assert"),
    ("cbc/data.h", "cbc_new cbc_new_array cbc_new_value cbc_wait cbc_wait_all cbc_retain cbc_release"),
    ("ctype.h", "isalpha isalnum isdigit isspace isupper islower toupper tolower"),
    ("errno.h", "errno EINVAL ENOMEM ERANGE"),
    ("limits.h", "CHAR_BIT INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN"),
    ("math.h", "sqrt pow fabs floor ceil sin cos exp"),
    ("stdbool.h", "true false"),
    ("stddef.h", "NULL offsetof"),
    (
        "stdio.h",
        "printf fprintf sprintf snprintf puts fputs putchar getchar fgets scanf sscanf fopen fclose fread fwrite fflush perror stdin stdout stderr EOF",
    ),
    (
        "stdlib.h",
        "malloc calloc realloc free exit abort atoi atol strtol qsort getenv rand abs EXIT_SUCCESS EXIT_FAILURE",
    ),
    (
        "string.h",
        "strlen strcmp strncmp strcpy strncpy strcat strchr strstr strdup strerror memcpy memmove memset memcmp",
    ),
    ("unistd.h", "read write close fork sleep usleep getpid"),
];

impl Checker<'_> {
    pub(super) fn name(&mut self, name: Symbol, span: Span) -> ExprId {
        let Some(binding) = self.scopes.find(name) else {
            return self.predeclared(name, span).unwrap_or_else(|| {
                let is_builtin = has_builtin(&self.names.text(name), &self.options.target);
                let complaint = if is_builtin { says::builtin_not_called } else { says::undeclared };
                self.unknown_name(complaint(span, self.spell(name)), name)
            });
        };
        match binding.meaning {
            Meaning::Local { local, .. } => self.make(ExprKind::Local(local), self.program[local].ty, span),
            Meaning::Global(global) => self.global(global, span),
            Meaning::Enumerator(constant) => self.make(self.program[constant].kind, self.ty(constant), span),
            Meaning::Parameter(ty) => {
                let local = self.new_local(name, ty, span.start);
                self.make(ExprKind::Local(local), ty, span)
            }
            Meaning::Typedef(Type::ERROR) | Meaning::Undeclared => self.error(span),
            Meaning::Typedef(_) | Meaning::Tag(_) => self.fail(says::not_a_value(span, self.spell(name))),
        }
    }

    fn global(&mut self, global: GlobalId, span: Span) -> ExprId {
        let name = self.program[global].name;
        if self.types().function(self.program[global].ty).is_some_and(|ty| ty.is_segment && !ty.has_prototype) {
            self.declare_later_segment(name);
        }
        let state = &mut self.linker.states[global];
        state.is_used = true;
        if state.has_notice {
            match self.linker.notices.get(&global) {
                Some(AttributeKind::Deprecated(reason)) => {
                    self.report(says::deprecated(span, self.spell(name), reason))
                }
                Some(AttributeKind::Unavailable(reason)) => {
                    self.report(says::unavailable(span, self.spell(name), reason))
                }
                _ => {}
            }
        }
        self.make(ExprKind::Global(global), self.program[global].ty, span)
    }

    /// What a name means that nothing so far has declared.
    pub(super) fn predeclared(&mut self, name: Symbol, span: Span) -> Option<ExprId> {
        if matches!(self.names.bytes(name), b"__func__" | b"__FUNCTION__" | b"__PRETTY_FUNCTION__") {
            return Some(self.function_name(span));
        }
        self.environment_word(name, span).or_else(|| {
            let global = self
                .declare_later_segment(name)
                .or_else(|| self.exit_segment(name, span))
                .or_else(|| self.builtin_function(name, span))?;
            Some(self.global(global, span))
        })
    }

    pub fn function_name(&mut self, span: Span) -> ExprId {
        if let Some(made) = self.body.as_ref().and_then(|body| body.name) {
            return self.make(self.program[made].kind, self.ty(made), span);
        }
        let name = self.body.as_ref().map_or(Symbol::EMPTY, |body| self.program[body.function].name);
        let bytes = [self.names.bytes(name), b"\0"].concat();
        let array = self.string_object(bytes, Type::CHAR.with(cbcc_types::Qualifiers::CONST), span);
        if let Some(body) = &mut self.body {
            body.name = Some(array);
        }
        array
    }

    /// Adds the header that declares `name`, or else the candidate that it may be a slip for.
    fn advise(&self, complaint: Diagnostic, name: Symbol, candidates: impl Iterator<Item = Symbol>) -> Diagnostic {
        let text = self.names.text(name);
        match COMMON_NAMES.iter().find(|(_, names)| names.split(' ').any(|known| known == text)) {
            Some((header, _)) => complaint.help(format_args!("include `<{header}>`")),
            None => self.suggest(complaint, name, candidates),
        }
    }

    /// Reports a name once for its scope.
    pub(super) fn unknown_name(&mut self, complaint: Diagnostic, name: Symbol) -> ExprId {
        if self.tree.skipped_names.contains(&name) {
            return self.error(complaint.span);
        }
        let later = self.segments.definitions.iter().flat_map(|definitions| definitions.keys().copied());
        let complaint = self.advise(complaint, name, self.scopes.visible().chain(later));
        self.scopes.declare(name, Meaning::Undeclared, complaint.span.start);
        self.fail(complaint)
    }

    /// Declares a function by its call, as C89 does.
    pub(super) fn implicit_function(&mut self, Name { symbol, span }: Name) -> ExprId {
        if self.tree.skipped_names.contains(&symbol) {
            return self.error(span);
        }
        if self.since(Standard::C99) {
            let complaint = says::implicit_function(span, self.spell(symbol));
            self.report(self.advise(complaint, symbol, self.scopes.visible()));
        }
        let global = self.linker.by_name.get(&symbol).copied().unwrap_or_else(|| {
            let unknown = FunctionType {
                result: Type::INT,
                parameters: Vec::new(),
                has_prototype: false,
                is_variadic: false,
                is_segment: false,
            };
            let ty = self.library_type(symbol).unwrap_or_else(|| self.program.types.intern_function(unknown));
            let global = self.new_linked(Name { symbol, span }, ty, Linkage::External);
            self.linker.states[global].is_implicit = true;
            self.linker.states[global].had_plain_declaration = true;
            global
        });
        self.scopes.declare(symbol, Meaning::Global(global), span.start);
        self.global(global, span)
    }
}
