//! `cbcc graph`: checks the sources, and writes the graph of their segments.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use cbcc_graph::{Format, Survey};
use cbcc_ir::Module;

use crate::build::{self, Reported};
use crate::compilation::Compilation;
use crate::options::{Goal, Input, Language, Settings, Source};
use crate::system::output::{self, STANDARD_STREAM};

/// Takes out the one option that only this command has.
pub fn take_format(arguments: &mut Vec<OsString>) -> Result<Option<Format>> {
    let mut format = None;
    while let Some(at) =
        arguments.iter().position(|it| it == "--format" || it.to_string_lossy().starts_with("--format="))
    {
        let option = arguments.remove(at);
        let name = match option.to_string_lossy().split_once('=') {
            Some((_, name)) => name.to_owned(),
            None if at < arguments.len() => arguments.remove(at).display().to_string(),
            None => bail!("`--format` needs a value"),
        };
        let named = Format::named(&name);
        format = Some(named.with_context(|| format!("unknown format `{name}`; use dot, mermaid, svg or json"))?);
    }
    Ok(format)
}

pub fn draw(mut settings: Settings, format: Option<Format>) -> Result<()> {
    ensure!(settings.sources().next().is_some(), "no source files; try `cbcc graph FILE.cbc -o FILE.svg`");
    ensure!(settings.goal == Goal::Program, "`cbcc graph` compiles nothing, so it takes no `-c`, `-E` or the like");
    settings.goal = Goal::Checked;
    let destination = settings.output.as_deref().unwrap_or(Path::new(STANDARD_STREAM));
    build::refuse_overwriting(destination, settings.inputs.iter().filter_map(Input::path))?;
    let (mut survey, mut has_failed) = (Survey::default(), false);
    for input in &settings.inputs {
        match input {
            Input::Source(
                source @ Source { language: Language::C | Language::Header | Language::Preprocessed, .. },
            ) => {
                let mut compilation = Compilation::new(&settings, source.path.display().to_string());
                has_failed |= add(&mut compilation, build::read(&source.path)?, source.language, &mut survey).is_none();
                let headers = std::mem::take(&mut compilation.dependencies);
                crate::messages::show(compilation.finish());
                build::refuse_overwriting(destination, headers.iter().map(|header| &*header.path))?;
            }
            Input::Source(Source { path, .. }) | Input::File(path) => {
                bail!("`{}` is not C or CbC source, so it has no graph", path.display())
            }
            Input::LinkOption(_) => {}
        }
    }
    ensure!(!has_failed, Reported);
    let format = format.or_else(|| Format::named(destination.extension()?.to_str()?)).unwrap_or(Format::Dot);
    output::write(destination, format.write(&survey.finish())?.as_bytes())
}

fn add(it: &mut Compilation, input: cbcc_preprocess::Input, language: Language, survey: &mut Survey) -> Option<()> {
    let (tree, mut module) = (it.parse(input, language)?, Module::default());
    let program = it.check(tree)?;
    it.lower(&program, &mut module)?;
    survey.add(cbcc_graph::File { program: &program, module: &module, names: &it.names, sources: &it.sources });
    Some(())
}
