//! Takes sources through the stages. Nothing here writes a file or prints.
//!
//! Invariant: a method that gives `None` has put an error in the report.

use std::collections::BTreeSet;

use cbcc_check::typed::Program;
use cbcc_diagnostics::{Class, Diagnostic, Diagnostics, Messages, Pragma, PragmaAction, Report, Severity};
use cbcc_flow::Environment;
use cbcc_flow::trail::Trail;
use cbcc_ir::{Module, Part, Sanitizer};
use cbcc_llvm::{Message, Relocation};
use cbcc_preprocess::{Context, Dependency, Input, Options, Output, Preprocessed, Token};
use cbcc_source::{Location, Names, Sources, Span};
use cbcc_syntax::{DiagnosticAction, DiagnosticPragma, Tree};
use cbcc_target::Architecture;

use crate::options::{Goal, Language, Settings};
use crate::preprocessing;
use crate::system::pool::Pool;
use crate::timing::Timings;

pub struct Compilation<'a> {
    settings: &'a Settings,
    features: BTreeSet<String>,
    pub names: Names,
    pub sources: Sources,
    diagnostics: Diagnostics,
    report: Report<'a>,
    pub timings: Timings,
    pub dependencies: Vec<Dependency>,
    /// What the assembler has said.
    pub tool_messages: String,
    /// Under `-flto`, whether the source names `__code`.
    pub mentions_segments: bool,
}

impl<'a> Compilation<'a> {
    pub fn new(settings: &'a Settings, subject: String) -> Self {
        Self {
            settings,
            features: settings.code.processor.features(),
            names: Names::default(),
            sources: Sources::default(),
            diagnostics: Diagnostics::default(),
            report: Report::new(&settings.policy),
            timings: Timings::new(subject),
            dependencies: Vec::new(),
            tool_messages: String::new(),
            mentions_segments: false,
        }
    }

    /// What there is to tell the user.
    pub fn finish(self) -> Messages {
        let appearance = &self.settings.appearance;
        let mut messages = self.report.render(&self.sources, appearance);
        messages.quote(appearance.format, &self.tool_messages);
        if self.settings.time_report {
            messages.quote(appearance.format, &self.timings.table());
        }
        messages
    }

    /// Goes on only if nothing so far counts as an error.
    pub fn checkpoint(&mut self) -> Option<()> {
        self.report.judge(&mut self.diagnostics, &self.sources);
        (!self.report.has_errors()).then_some(())
    }

    fn say(&mut self, class: Class, span: Span, message: String) {
        self.diagnostics.report(Diagnostic { name: "driver", class, span, message, labels: Vec::new(), help: None });
    }

    pub fn preprocess<T>(&mut self, language: Language, run: impl FnOnce(&Options, Context) -> Output<T>) -> Option<T> {
        let options = preprocessing::options(self.settings, language, &self.features);
        let Self { names, sources, diagnostics, .. } = self;
        let context = Context { target: &self.settings.target, names, sources, diagnostics };
        let output = self.timings.time("preprocess", |_| run(&options, context));
        self.dependencies = output.dependencies;
        if output.stopped {
            self.checkpoint()?;
        }
        Some(output.value)
    }

    pub fn parse(&mut self, input: Input, language: Language) -> Option<Tree> {
        let tokens = self.preprocess(language, |options, context| cbcc_preprocess::tokens(input, options, context))?;
        self.inspect(&tokens);
        let dialect = self.settings.preprocess.dialect;
        let mut tree = self
            .timings
            .time("parse", |_| cbcc_syntax::parse(&tokens, &mut self.names, dialect, &mut self.diagnostics));
        self.report.obey(tree.diagnostic_pragmas.drain(..).map(pragma), &self.sources);
        Some(tree)
    }

    /// Looks for the words that matter only under certain options.
    fn inspect(&mut self, Preprocessed { tokens, .. }: &Preprocessed) {
        if self.settings.lto {
            let keyword = self.names.find(b"__code");
            self.mentions_segments = tokens.iter().any(|token| Some(token.text) == keyword);
        }
        if self.settings.semantics.exceptions {
            let is_one_of = |token: Token, words: [&[u8]; 2]| words.contains(&self.names.bytes(token.text));
            let cleanup = tokens.windows(4).find(|run| {
                is_one_of(run[0], [b"__attribute__", b"__attribute"]) && is_one_of(run[3], [b"cleanup", b"__cleanup__"])
            });
            if let Some(run) = cleanup {
                let message =
                    "cleanups do not run when an exception or a cancellation unwinds, even with `-fexceptions`";
                self.say(Class::Warning("attributes"), run[3].span(), message.to_owned());
            }
        }
    }

    pub fn dump(&self, tree: &Tree) -> String {
        cbcc_syntax::dump(tree, &self.names)
    }

    pub fn check(&mut self, tree: Tree) -> Option<Program> {
        let (settings, semantics) = (self.settings, &self.settings.semantics);
        let options = cbcc_check::Options {
            target: settings.target.clone(),
            dialect: settings.preprocess.dialect,
            optimises: settings.optimises(),
            gnu89_inline: settings.gnu89_inline(),
            common: semantics.common,
            visibility: semantics.visibility,
            builtins: !settings.code.no_builtins,
            no_builtin: settings.code.no_builtin_names.clone(),
            math_errno: semantics.math_errno,
            hosted: !settings.preprocess.freestanding,
            short_enums: semantics.short_enums,
            pack: semantics.pack,
            meta: settings.meta.clone(),
            wanted: self.report.wanted(),
        };
        let Self { names, sources, diagnostics, .. } = self;
        let program = self.timings.time("check", |_| cbcc_check::check(&tree, names, sources, &options, diagnostics));
        if options.wanted.has_optional() && diagnostics.error_count() == 0 {
            let found = self.timings.time("lint", |_| cbcc_lint::lint(&tree, &program, names, sources, &options));
            found.into_iter().for_each(|warning| diagnostics.report(warning));
        }
        self.checkpoint().map(|()| program)
    }

    /// Adds what `program` defines to `module`.
    pub fn lower(&mut self, program: &Program, module: &mut Module) -> Option<()> {
        let (settings, semantics) = (self.settings, &self.settings.semantics);
        let options = cbcc_lower::Options {
            optimises: settings.optimises(),
            marks_lifetimes: settings.optimises() || settings.code.sanitizer == Some(Sanitizer::Address),
            strict_aliasing: semantics.strict_aliasing,
            wraps_signed: semantics.integers_wrap,
            wraps_pointers: semantics.pointers_wrap,
            traps_overflow: semantics.traps_overflow,
            limited_complex_range: semantics.limited_complex_range,
            has_avx: self.features.contains("avx"),
            has_avx512: self.features.contains("avx512f"),
            debug: settings.debug,
            only_segments: settings.goal == Goal::Checked,
        };
        self.timings
            .time("lower", |_| cbcc_lower::lower(program, &self.names, &options, module, &mut self.diagnostics));
        self.checkpoint()?;
        if !options.only_segments {
            self.verify(module, "lowering");
        }
        Some(())
    }

    pub fn analyse(&mut self, module: &Module) -> Option<()> {
        self.timings.time("analyse", |_| cbcc_flow::analyse(module, &mut self.diagnostics));
        self.checkpoint()
    }

    fn verify(&self, module: &Module, after: &str) {
        if self.settings.code.verify
            && let Err(fault) = cbcc_ir::verify(module)
        {
            panic!("the IR is not valid after {after}: {fault}");
        }
    }

    fn flow_options(&self) -> cbcc_flow::Options {
        let (settings, code) = (self.settings, &self.settings.code);
        // A shadow stack would refuse a return that skips frames, and a sanitizer would not notice it.
        let has_shadow_stack = code.protect_returns && settings.target.architecture == Architecture::X86_64;
        let needs_setjmp = settings.setjmp_environment || has_shadow_stack || code.sanitizer.is_some();
        cbcc_flow::Options {
            target: settings.target.clone(),
            fuse: settings.fuses(),
            favours_size: settings.favours_size(),
            environment: if needs_setjmp { Environment::Setjmp } else { Environment::Direct },
            sanitizer: code.sanitizer,
            interposable: code.relocation == Relocation::Pic && code.semantic_interposition == Some(true),
            remarks: !settings.policy.remarks.is_empty(),
        }
    }

    /// The text of `--emit=ir`.
    pub fn print(&mut self, mut module: Module) -> Option<String> {
        if self.settings.optimises() {
            let options = self.flow_options();
            self.timings.time("fuse", |_| cbcc_flow::optimise(&mut module, &options, &mut self.diagnostics));
            self.checkpoint()?;
            self.verify(&module, "fusion");
        }
        Some(cbcc_ir::print(&module))
    }

    /// A place as the running program names it, which is as `__FILE__` would.
    fn spell_place(&self, location: Location) -> String {
        let Some(position) = self.sources.position(location) else { return "?".to_owned() };
        let path = cbcc_source::remap(position.path, &self.settings.preprocess.macro_prefix_map);
        format!("{}:{}", String::from_utf8_lossy(&path), position.line)
    }

    pub fn generate(&mut self, module: &mut Module, output: cbcc_llvm::Output, pool: &Pool) -> Option<Vec<u8>> {
        let (settings, options) = (self.settings, self.flow_options());
        let trail = settings.trail.then(|| Trail::mark(module, |location| self.spell_place(location)));
        self.timings.time("prepare", |_| cbcc_flow::prepare(module, &options, &mut self.diagnostics));
        trail.into_iter().for_each(|trail| trail.record(module));
        self.checkpoint()?;
        self.verify(module, "preparation");
        let parts = match output {
            cbcc_llvm::Output::Object => {
                self.timings.time("partition", |_| cbcc_flow::partition::partition(module, settings.optimises()))
            }
            _ => vec![Part::whole(module)],
        };
        let results = self.timings.time("LLVM", |timings| {
            pool.map(&parts, |part| {
                timings.enter("LLVM");
                self.sources.share_with_thread();
                cbcc_llvm::compile(module, part, &self.sources, &settings.code, output)
            })
        });
        let mut objects = Vec::new();
        for result in results {
            let (class, messages) = match result {
                Ok(compiled) => {
                    objects.push(compiled.bytes);
                    (Class::Warning("backend"), compiled.warnings)
                }
                Err(errors) => (Class::Error, errors),
            };
            messages.into_iter().for_each(|Message { text, location }| self.say(class, Span::at(location), text));
        }
        self.checkpoint()?;
        if objects.len() == 1 {
            return objects.pop();
        }
        let merged = self.timings.time("merge", |_| cbcc_elf::merge(&objects, &Part::shared_symbols(&parts, module)));
        let merged = merged.map_err(|error| self.say(Class::Error, Span::at(Location::NOWHERE), error.to_string()));
        self.checkpoint().and(merged.ok())
    }
}

fn pragma(DiagnosticPragma { location, action, option }: DiagnosticPragma) -> Pragma {
    let action = match action {
        DiagnosticAction::Push => PragmaAction::Push,
        DiagnosticAction::Pop => PragmaAction::Pop,
        DiagnosticAction::Ignored => PragmaAction::Set(option, None),
        DiagnosticAction::Warning => PragmaAction::Set(option, Some(Severity::Warning)),
        DiagnosticAction::Error => PragmaAction::Set(option, Some(Severity::Error)),
    };
    Pragma { location, action }
}
