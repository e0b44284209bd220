//! Answers the questions that people and build systems ask of a compiler.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::options::{Query, Settings, spellings};
use crate::system::{output, tools};

/// The version of gcc that `__GNUC__` and its kin give.
const GCC_MAJOR: &str = "12";
const GCC_FULL: &str = "12.2.0";

fn version() -> String {
    format!("cbcc {} (LLVM {})\n", env!("CARGO_PKG_VERSION"), cbcc_llvm::version())
}

/// What `-v` starts with. Scripts such as zlib's `configure` look here for "gcc" before they pass `-fPIC`.
pub fn description(settings: &Settings) -> String {
    let target = settings.target.multiarch;
    format!("{}Target: {target}\nThread model: posix\ngcc version {GCC_FULL} compatible\n", version())
}

pub fn answer(settings: &Settings) -> Result<()> {
    for query in &settings.queries {
        let answer = match query {
            Query::Help => include_str!("help.txt").trim_end().to_owned(),
            // Meson gives gcc's options to a compiler whose version text names gcc's publisher.
            Query::Version => format!(
                "{}A compiler for Continuation based C. It takes the options of the\n\
                 Free Software Foundation's gcc {GCC_MAJOR}, but is a separate work.",
                version()
            ),
            Query::Machine => settings.target.multiarch.to_owned(),
            Query::GccVersion { is_full } => if *is_full { GCC_FULL } else { GCC_MAJOR }.to_owned(),
            Query::Sysroot => settings.sysroot.as_deref().map(|root| root.display().to_string()).unwrap_or_default(),
            Query::GdbScript => include_str!("../../../share/cbcc.gdb").trim_end().to_owned(),
            Query::Completions(start) => {
                let names: BTreeSet<String> = spellings().filter(|name| name.starts_with(start)).collect();
                Vec::from_iter(names).join("\n")
            }
            Query::Linker(question) => {
                tools::run(crate::toolchain::linker(settings)?.args(&settings.link_arguments).arg(question), settings)?;
                continue;
            }
        };
        output::print((answer + "\n").as_bytes())?;
    }
    Ok(())
}
