//! Turns hand-written assembly into an object, through the system's `as`.

use std::path::Path;

use anyhow::{Context, Result};
use cbcc_lower::DebugLevel;

use crate::compilation::Compilation;
use crate::options::Settings;
use crate::system::cleanup::{self, Temporary};
use crate::system::tools;
use crate::toolchain;

pub fn assemble(name: &Path, text: &[u8], settings: &Settings, compilation: &mut Compilation) -> Result<Vec<u8>> {
    let folder = Temporary::folder()?;
    let (input, object) = (folder.path().join("input.s"), folder.path().join("output.o"));
    // The marker makes messages and debug information name the user's file.
    let marker = format!("# 1 \"{}\"\n", name.to_string_lossy().replace('\\', r"\\").replace('"', "\\\""));
    std::fs::write(&input, [marker.as_bytes(), text].concat()).context("cannot write a temporary file")?;
    let mut command = toolchain::assembler(settings)?;
    command.args((settings.debug != DebugLevel::None).then_some("--gdwarf-2"));
    for folder in &settings.preprocess.include_folders {
        command.arg("-I").arg(folder);
    }
    command.args(&settings.assembler_arguments).arg("-o").arg(&object).arg(&input);
    tools::announce(&command, settings);
    let outcome = compilation.timings.time("assemble", |_| cleanup::while_tool_runs(|| command.output()));
    if let Ok(outcome) = &outcome {
        compilation.tool_messages += &String::from_utf8_lossy(&[&*outcome.stdout, &outcome.stderr].concat());
    }
    tools::check(&command, outcome.map(|outcome| outcome.status))?;
    std::fs::read(&object).context("the assembler made no object")
}
