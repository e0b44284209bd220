//! Runs the tests that are files: each holds its own expectation, and its folder says what kind of test it is.
//!
//! | Folder | The file must |
//! |---|---|
//! | `tests/run`, `examples` | build in each configuration, print its `// output:` lines and end with its `// status:` |
//! | `tests/reject` | be refused, with errors on exactly the lines marked `// error` or `// error: TEXT` |
//! | `tests/diagnose` | compile, with exactly the marked `// warning: TEXT` and `// remark: TEXT` |
//! | `tests/preprocess` | preprocess to its `// output:` lines |
//! | `tests/emit` | for each `// run: FLAGS`, emit what `// check:`, `// check-next:` and `// check-not:` describe |
//! | `benches` | print its `// prints:` line, given its `// size:` |
//!
//! `// flags:` adds options, and `// with:` adds inputs, which end in `.aux.c`, `.aux.cbc` or `.h`.
//! `// on x86_64: FLAGS` keeps a program to the targets that it names so. `CBCC_TEST_TARGET` runs the programs on another.
//! The C blocks of the README and the docs are tests too.

mod case;
mod catalogue;
mod diagnostics;
mod documents;
mod emit;
mod run;

use anyhow::Result;
use case::Case;
use libtest_mimic::{Arguments, Trial};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use walkdir::WalkDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

type Check = fn(&Case) -> Result<()>;

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for path in ["tests/run", "examples"].into_iter().flat_map(sources).filter(|path| is_program_for_target(path)) {
        for &configuration in run::configurations(&path) {
            let (name, path) = (format!("{} [{configuration}]", name(&path)), path.clone());
            trials.push(trial(name, move || run::check(&Case::read(&path)?, configuration)));
        }
    }
    let kinds: [(&str, Check); 5] = [
        ("tests/reject", diagnostics::check_rejected),
        ("tests/diagnose", diagnostics::check_accepted),
        ("tests/preprocess", emit::check_preprocessed),
        ("tests/emit", emit::check),
        ("benches", run::check_workload),
    ];
    let is_host = case::platform().0.is_host();
    for (folder, check) in kinds.into_iter().filter(|&(folder, _)| is_host || folder == "benches") {
        // `benches/c` and `benches/tasks` belong to other benchmarks, and are not workloads.
        let paths = sources(folder)
            .filter(|path| !["benches/c/", "benches/tasks/"].iter().any(|other| name(path).starts_with(other)));
        trials.extend(paths.map(|path| trial(name(&path), move || check(&Case::read(&path)?))));
    }
    for path in files("README.md").chain(files("docs")).filter(|path| is_host && has_extension(path, "md")) {
        for block in documents::blocks(&path) {
            trials.push(trial(format!("{}:{}", name(&path), block.line), move || block.check()));
        }
    }
    trials.push(trial("catalogue".into(), catalogue::check));
    trials.push(trial("catalogue in the docs".into(), catalogue::check_page));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// An example with a Makefile has a test of its own.
fn is_program_for_target(path: &Path) -> bool {
    let is_in_project =
        path.ancestors().take_while(|&folder| folder != Path::new(ROOT)).any(|folder| folder.join("Makefile").exists());
    !is_in_project && Case::read(path).ok().is_none_or(|case| case.suits_target())
}

fn trial(name: String, check: impl FnOnce() -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, || check().map_err(|error| format!("{error:#}").into()))
}

fn name(path: &Path) -> String {
    let path = path.strip_prefix(ROOT).unwrap_or(path);
    path.strip_prefix("tests").unwrap_or(path).display().to_string()
}

fn files(folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(Path::new(ROOT).join(folder)).sort_by_file_name().into_iter();
    entries.flatten().map(walkdir::DirEntry::into_path)
}

fn sources(folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    files(folder)
        .filter(|path| has_extension(path, "c") || has_extension(path, "cbc"))
        .filter(|path| !has_extension(&path.with_extension(""), "aux"))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found == extension)
}
