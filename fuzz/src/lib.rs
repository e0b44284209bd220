//! The stages before code generation, run on any bytes. A panic is a fault.

use cbcc_diagnostics::{Appearance, Diagnostics, Policy, Report};
use cbcc_preprocess::{Context, Features, Input, Options, TextOptions};
use cbcc_source::{Dialect, Names, Sources, Standard};
use cbcc_syntax::Tree;
use cbcc_target::X86_64_LINUX;

/// As much as the driver gives.
const STACK_SIZE: usize = 1 << 30;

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
        embedded_headers: true,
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
    session.report.render(&session.sources, &Appearance { error_limit: 3, ..Appearance::default() });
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
        let tokens = Some(self.preprocess(cbcc_preprocess::tokens)).filter(|tokens| !tokens.stopped)?;
        Some(cbcc_syntax::parse(&tokens.value, &mut self.names, self.options.dialect, &mut self.diagnostics))
    }

    pub fn dump(&self, tree: &Tree) {
        cbcc_syntax::dump(tree, &self.names);
    }

    /// What the checker accepts must also lower to valid IR.
    pub fn check(&mut self, tree: &Tree) {
        let Self { names, sources, diagnostics, .. } = self;
        let options = cbcc_check::Options::new(X86_64_LINUX.clone(), self.options.dialect);
        let program = cbcc_check::check(tree, names, sources, &options, diagnostics);
        if diagnostics.error_count() > 0 {
            return;
        }
        let mut module = cbcc_ir::Module::default();
        cbcc_lower::lower(&program, names, &cbcc_lower::Options::default(), &mut module, diagnostics);
        if diagnostics.error_count() == 0 {
            cbcc_ir::verify(&module).expect("the IR is valid");
            cbcc_flow::analyse(&module, diagnostics);
        }
    }
}
