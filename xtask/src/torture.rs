//! gcc.c-torture/execute, in which each program aborts if it was compiled wrongly.
//!
//! Some tests need gcc itself, so only those that clang passes count against cbcc. On another target, those
//! count that cbcc passes on the host.

use crate::toolbox::{CLANG, Cache, Toolbox, files, folder, prepared_folder, root};
use crate::{Filter, debian};
use anyhow::{Result, ensure};
use cbcc_generate::platform::Platform;
use cbcc_generate::process::{Run, limited};
use cbcc_target::HOST;
use rayon::prelude::*;
use regex_lite::Regex;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const PASS: &str = "pass";
const LEVELS: [&str; 2] = ["-O0", "-O2"];

const CLANG_PERMISSIVE: [&str; 5] = [
    "-Wno-implicit-int",
    "-Wno-implicit-function-declaration",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch",
];

/// Options that steer gcc's own passes or warnings, and leave a program's meaning alone.
const GCC_TUNING: [&str; 13] = [
    "-W",
    "tree-",
    "-ipa-",
    "-ira-",
    "-dce",
    "-gcse",
    "-ivopts",
    "-stv",
    "modulo-sched",
    "early-inlining",
    "expensive-optimizations",
    "optimize-strlen",
    "vect-cost-model",
];

struct Test {
    name: String,
    path: PathBuf,
    source: String,
    /// From the suite's drivers.
    implied_options: Vec<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Passes,
    FailsWithBoth,
    PassesWithPeerAlone,
}

pub fn run(tools: &Toolbox, filter: &Filter) -> Result<()> {
    let (platform, host) = (tools.platform, Platform(HOST));
    let peer = if platform.0.is_host() { "clang" } else { "cbcc on the host" };
    debian::install(if platform.0.is_host() { &["gcc-12-source", CLANG] } else { &["gcc-12-source"] })?;
    let tests = tests(filter)?;
    ensure!(!tests.is_empty(), "no test has such a name");
    let cache = platform.0.is_host().then(|| Cache::new("torture", &[Path::new(CLANG)])).transpose()?;
    let known = fs::read_to_string(root().join("xtask/known_failures.txt"))?;
    let reason = |name: &str| known.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    let mut worst = 0;
    for level in LEVELS {
        let judge = |test: &Test| {
            let by_cbcc =
                |platform: Platform| test.verdict(platform.compiler(&tools.cbcc).arg("-fpermissive"), level, platform);
            let ours = by_cbcc(platform)?;
            if ours == PASS {
                return Ok(Standing::Passes);
            }
            let by_peer = match &cache {
                Some(cache) => cache.get((&test.name, level, test.options(host)), || {
                    test.verdict(limited(CLANG, 120).args(CLANG_PERMISSIVE), level, host)
                })?,
                None => by_cbcc(host)?,
            };
            if by_peer != PASS {
                return Ok(Standing::FailsWithBoth);
            }
            let reason = reason(&test.name).map(|reason| format!(" (known: {reason})")).unwrap_or_default();
            println!("{} {level}: {ours}{reason}", test.name);
            Ok(Standing::PassesWithPeerAlone)
        };
        let standings: Vec<Standing> = tests.par_iter().map(judge).collect::<Result<_>>()?;
        let count = |wanted| standings.iter().filter(|&&standing| standing == wanted).count();
        let (total, ours, only_peer) = (tests.len(), count(Standing::Passes), count(Standing::PassesWithPeerAlone));
        println!("{level}: of {total}, cbcc passes {ours}; of the rest, {peer} passes {only_peer}");
        worst = worst.max(only_peer);
    }
    ensure!(worst * 100 <= tests.len(), "more than 1% of the tests pass with {peer} alone");
    Ok(())
}

fn tests(filter: &Filter) -> Result<Vec<Test>> {
    let testsuite = prepared_folder("sources/torture", |folder| {
        let script = "tar -xf /usr/src/gcc-12/gcc-12*.tar.xz --strip-components=3 --wildcards \
                      '*/gcc/testsuite/gcc.c-torture/execute/*' '*/gcc/testsuite/gcc.dg/*'";
        Command::new("sh").args(["-c", script]).current_dir(folder).succeed().map(drop)
    })?;
    let execute = testsuite.join("gcc.c-torture/execute");
    let mut tests = Vec::new();
    for path in [files(&execute, "c")?, files(&execute.join("ieee"), "c")?].concat() {
        let name = path.strip_prefix(&execute)?.display().to_string();
        if filter.admits(&name) {
            let source = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
            // The suite's driver for ieee/ adds these, the first from a Tcl script beside the test.
            let script = fs::read_to_string(path.with_extension("x")).unwrap_or_default();
            let mut implied_options =
                Vec::from_iter(script.contains("-fno-trapping-math").then_some("-fno-trapping-math"));
            implied_options.extend(name.starts_with("ieee/").then_some("-fno-inline"));
            tests.push(Test { name, path, source, implied_options });
        }
    }
    Ok(tests)
}

/// The `dg-options` and `dg-additional-options` that apply to Linux on `architecture`.
fn options(source: &str, architecture: &str) -> Vec<String> {
    static DIRECTIVE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"dg-(?:additional-)?options[ {]+"([^"]*)"(.*)"#).expect("a valid pattern"));
    let applies = |selector: &str| {
        !selector.contains("target")
            || selector.contains("fpic")
            || selector.contains(architecture) && !selector.contains("ia32")
    };
    let mut options = Vec::new();
    for (_, [words, selector]) in DIRECTIVE.captures_iter(source).map(|found| found.extract()) {
        options.extend(words.split_whitespace().filter(|_| applies(selector)).map(str::to_owned));
    }
    options.retain(|option| !GCC_TUNING.iter().any(|part| option.contains(part)));
    options
}

impl Test {
    fn options(&self, platform: Platform) -> Vec<String> {
        let implied = self.implied_options.iter().map(|&option| option.to_owned());
        options(&self.source, platform.0.name()).into_iter().chain(implied).collect()
    }

    /// [`PASS`], or one line that says what went wrong.
    fn verdict(&self, compiler: &mut Command, level: &str, platform: Platform) -> Result<String> {
        let scratch = tempfile::tempdir_in(folder("torture")?)?;
        let program = scratch.path().join("test");
        let built = compiler
            .args(["-w", level])
            .args(self.options(platform))
            .arg(&self.path)
            .arg("-o")
            .arg(&program)
            .arg("-lm");
        let built = built.outcome()?;
        if !built.status.success() {
            let suite = format!("{}/", self.path.parent().unwrap_or(&self.path).display());
            return Ok(built.first_error().replace(&suite, ""));
        }
        let ran = platform.program(&program, 20).current_dir(&scratch).outcome()?;
        Ok(if ran.status.success() { PASS.to_owned() } else { format!("when run, {}", ran.ending()) })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn options_follow_their_target_selectors() {
        let source = r#"/* { dg-options { "-fwrapv -fno-tree-bit-ccp" } } */
            /* { dg-options "-mno-eabi" { target powerpc-*-eabi* } } */
            /* { dg-options "-mtune=i686" { target { { i?86-*-* x86_64-*-* } && ia32 } } } */
            /* { dg-additional-options "-mno-mmx" { target { x86_64-*-* i?86-*-* } } } */"#;
        assert_eq!(super::options(source, "x86_64"), ["-fwrapv", "-mno-mmx"]);
        assert_eq!(super::options(source, "aarch64"), ["-fwrapv"]);
    }
}
