//! The stages before code generation, run on any bytes. A panic is a fault.

use cbcc_diagnostics::{Appearance, Diagnostics, Format, Policy, Report};
use cbcc_preprocess::{Context, Features, Input, Options, TextOptions};
use cbcc_source::{Dialect, Names, Sources, Standard};
use cbcc_syntax::Tree;
use cbcc_target::X86_64_LINUX;

/// As much as the driver gives.
const STACK_SIZE: usize = 1 << 30;

/// Macros can make millions of tokens, on which the later stages, slowed by the fuzzer, would pass for hung.
/// This many still show a cost that grows as their square. `cargo xtask bench extremes` covers the rest.
const MOST_TOKENS: usize = 1 << 17;

/// Stands in for the headers that the seeds include, which would take most of the time.
const PRELUDE: &str = "#define NULL ((void *)0)\n#define size_t unsigned long\n#define uintptr_t unsigned long\n\
    #define uint8_t unsigned char\n#define uint32_t unsigned\n#define uint64_t unsigned long\n#define int64_t long\n\
    #define offsetof __builtin_offsetof\n#define va_list __builtin_va_list\n#define va_start __builtin_va_start\n\
    #define va_arg __builtin_va_arg\n#define va_end __builtin_va_end\n";

libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let rng = &mut fastrand::Rng::with_seed(seed.into());
    if size == 0 || rng.u8(..4) == 0 {
        return libfuzzer_sys::fuzzer_mutate(buffer, size, max_size);
    }
    let changed = cbcc_generate::mutation::mutate(&buffer[..size], rng);
    let size = changed.len().min(max_size).min(buffer.len());
    buffer[..size].copy_from_slice(&changed[..size]);
    size
});

pub struct Session<'a> {
    text: &'a [u8],
    options: Options,
    names: Names,
    sources: Sources,
    diagnostics: Diagnostics,
    report: Report<'a>,
}

/// Runs `stages` on `text`, and renders what they report.
pub fn run(text: &[u8], stages: impl FnOnce(&mut Session)) {
    // The input should not lead `#include` or `#embed` out of the empty folder that the fuzzer runs in.
    if text.windows(2).any(|pair| matches!(pair, b"\"/" | b"</" | b"./")) {
        return;
    }
    let mut policy = Policy::default();
    policy.permissive = true;
    policy.apply("everything").expect("it names a group");
    let standard = [Standard::C17, Standard::C23, Standard::C17, Standard::C89, Standard::C23][text.len() % 5];
    let options = Options {
        dialect: Dialect { standard, gnu: !text.len().is_multiple_of(7) },
        only_standard_macros: true,
        predefined: PRELUDE.to_owned(),
        tolerate_missing_headers: true,
        features: Features {
            has_builtin: cbcc_check::has_builtin,
            has_attribute: cbcc_check::has_attribute,
            has_c_attribute: cbcc_check::has_c_attribute,
        },
        ..Options::default()
    };
    let (names, sources, diagnostics) = Default::default();
    let mut session = Session { text, options, names, sources, diagnostics, report: Report::new(&policy) };
    stacker::grow(STACK_SIZE, || stages(&mut session));
    session.report.judge(&mut session.diagnostics, &session.sources);
    let appearance = Appearance { format: Format::TextAndSarifFile, error_limit: 3, ..Appearance::default() };
    // Rendering takes longer than all the stages.
    if text.len().is_multiple_of(8) {
        session.report.render(&session.sources, &appearance);
    }
}

impl Session<'_> {
    fn preprocess<T>(&mut self, run: impl FnOnce(Input, &Options, Context) -> T) -> T {
        let Self { names, sources, diagnostics, .. } = self;
        let input = Input { path: "input.c".into(), text: self.text.to_vec() };
        run(input, &self.options, Context { target: &X86_64_LINUX, names, sources, diagnostics })
    }

    pub fn print(&mut self) {
        let format = TextOptions { keep_comments: self.text.len().is_multiple_of(3), ..TextOptions::default() };
        self.preprocess(|input, options, context| cbcc_preprocess::text(input, options, format, context));
    }

    pub fn parse(&mut self) -> Option<Tree> {
        let tokens = Some(self.preprocess(cbcc_preprocess::tokens))
            .filter(|tokens| !tokens.stopped && tokens.value.tokens.len() <= MOST_TOKENS)?;
        Some(cbcc_syntax::parse(&tokens.value, &mut self.names, self.options.dialect, &mut self.diagnostics))
    }

    pub fn dump(&self, tree: &Tree) {
        cbcc_syntax::dump(tree, &self.names);
    }

    /// What the checker accepts must also lower to valid IR.
    pub fn check(&mut self, tree: &Tree) {
        let Self { names, sources, diagnostics, .. } = self;
        let mut options = cbcc_check::Options::new(X86_64_LINUX.clone(), self.options.dialect);
        options.wanted = self.report.wanted();
        let program = cbcc_check::check(tree, names, sources, &options, diagnostics);
        if diagnostics.error_count() > 0 {
            return;
        }
        cbcc_lint::lint(tree, &program, names, sources, &options)
            .into_iter()
            .for_each(|found| diagnostics.report(found));
        let mut module = cbcc_ir::Module::default();
        cbcc_lower::lower(&program, names, &cbcc_lower::Options::default(), &mut module, diagnostics);
        if diagnostics.error_count() == 0 {
            cbcc_ir::verify(&module).expect("the IR is valid");
            cbcc_flow::analyse(&module, diagnostics);
        }
    }
}
