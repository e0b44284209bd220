//! Compiles every source of a command, then writes or links the results.
//!
//! Invariant: only this thread writes, in the order of the inputs, so the number of threads changes nothing.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cbcc_diagnostics::Severity;
use cbcc_ir::Module;
use cbcc_llvm::Output;
use cbcc_preprocess::{Dependency, TextOptions};

use crate::compilation::Compilation;
use crate::link::{self, Object};
use crate::options::{Goal, Input, Language, Settings, Source};
use crate::runtime::Runtime;
use crate::system::output::{self, STANDARD_STREAM, identity};
use crate::system::pool::Pool;
use crate::{assemble, dependencies, libraries, lto, preprocessing};

/// A failure that the user has already been told of.
#[derive(Debug)]
pub struct Reported;

impl std::fmt::Display for Reported {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("the compilation failed")
    }
}

/// With `program_arguments`, the program is run rather than kept.
pub fn build(settings: &Settings, runtime: &Runtime, program_arguments: Option<Vec<OsString>>) -> Result<()> {
    let sources: Vec<&Source> = settings.sources().collect();
    check_request(settings, &sources, program_arguments.is_some())?;
    if settings.verbose && !sources.is_empty() {
        output::tell(&preprocessing::search_list(settings));
    }
    let pool = Pool::new(settings.threads);
    let jobs = pool.map(&sources, |source| {
        let mut compilation = Compilation::new(settings, source.path.display().to_string());
        let bytes = if settings.dry_run { Ok(Vec::new()) } else { compile(source, settings, &mut compilation, &pool) };
        let headers = std::mem::take(&mut compilation.dependencies);
        (bytes.map(|bytes| (bytes, headers)), compilation.finish())
    });
    let (mut objects, mut has_failed) = (Vec::new(), false);
    for (source, (product, messages)) in sources.iter().zip(jobs) {
        crate::messages::show(messages);
        match product.and_then(|(bytes, headers)| deliver(source, &bytes, &headers, settings).map(|()| bytes)) {
            Ok(bytes) => objects.push(Object { name: with_extension(&source.path, "o"), bytes }),
            Err(error) if error.is::<Reported>() => has_failed = true,
            Err(error) => {
                crate::complain(&error, &settings.appearance);
                has_failed = true;
            }
        }
    }
    ensure!(!has_failed, Reported);
    if settings.goal != Goal::Program {
        return Ok(());
    }
    let mut items = link::items(settings, objects);
    if settings.lto && !settings.dry_run {
        items = lto::join(items, settings, &pool)?;
    }
    if settings.links_default_libraries() {
        items.extend(libraries::implied(&items, settings, runtime)?);
    }
    match program_arguments {
        Some(arguments) => link::run(&items, settings, &arguments),
        None => link::link(&items, settings),
    }
}

fn check_request(settings: &Settings, sources: &[&Source], runs: bool) -> Result<()> {
    ensure!(!settings.inputs.is_empty(), "no input files; try `cbcc --help`");
    let links = settings.goal == Goal::Program;
    ensure!(
        !runs || (links && settings.output.is_none()),
        "`cbcc run` keeps no output, so it takes no `-o`, `-c` or the like"
    );
    ensure!(
        links || settings.goal == Goal::Checked || settings.output.is_none() || sources.len() < 2,
        "`-o` names one file, but each of the {} sources makes its own",
        sources.len()
    );
    let from_standard_input = sources.iter().filter(|source| source.path == Path::new(STANDARD_STREAM));
    ensure!(from_standard_input.count() < 2, "standard input can be read only once");
    if let Some(header) = sources.iter().find(|source| source.language == Language::Header) {
        let header = header.path.display();
        ensure!(settings.goal < Goal::Assembly, "`{header}` is a header, and cbcc does not precompile headers");
    }
    for input in &settings.inputs {
        if let Input::File(path) = input {
            path.metadata().with_context(|| format!("cannot read `{}`", path.display()))?;
            if !links && !settings.policy.silent {
                let message = format!("`{}` is unused, as nothing is linked", path.display());
                crate::messages::say(&settings.appearance, Severity::Warning, &message);
            }
        }
    }
    let program = (links && !runs).then(|| link::program_path(settings));
    let named = program.into_iter().chain(settings.output.as_deref()).chain(settings.dependencies.file.as_deref());
    named.into_iter().try_for_each(|path| refuse_overwriting(path, settings.inputs.iter().filter_map(Input::path)))
}

pub fn refuse_overwriting<'a>(output: &Path, mut inputs: impl Iterator<Item = &'a Path>) -> Result<()> {
    let Some(existing) = identity(output) else { return Ok(()) };
    match inputs.find(|input| identity(input) == Some(existing)) {
        Some(input) => bail!("the output `{}` would overwrite the input `{}`", output.display(), input.display()),
        None => Ok(()),
    }
}

pub fn read(path: &Path) -> Result<cbcc_preprocess::Input> {
    /// Locations have 31 bits, and a device may never end.
    const LIMIT: u64 = 1 << 31;
    let (path, opened) = match path.to_str() {
        Some(STANDARD_STREAM) => (Path::new("<stdin>"), std::io::stdin().as_fd().try_clone_to_owned().map(File::from)),
        _ => (path, File::open(path)),
    };
    let contents = opened.and_then(|file| {
        let size = file.metadata()?.len();
        if size >= LIMIT {
            return Err(std::io::ErrorKind::FileTooLarge.into());
        }
        // The spare bytes let the preprocessor end the text without copying it.
        let mut text = Vec::with_capacity(size as usize + 64);
        file.take(LIMIT).read_to_end(&mut text).map(|_| text)
    });
    let text = contents.with_context(|| format!("cannot read `{}`", path.display()))?;
    Ok(cbcc_preprocess::Input { path: path.to_owned(), text })
}

/// The bytes that the goal asks for.
pub fn compile(source: &Source, settings: &Settings, compilation: &mut Compilation, pool: &Pool) -> Result<Vec<u8>> {
    let (input, language) = (read(&source.path)?, source.language);
    let text = |compilation: &mut Compilation, input, format| {
        let text =
            compilation.preprocess(language, |options, context| cbcc_preprocess::text(input, options, format, context));
        compilation.checkpoint().and(text).context(Reported)
    };
    match (settings.goal, language) {
        (Goal::Dependencies, _) => {
            compilation.preprocess(language, |options, context| cbcc_preprocess::scan(input, options, context));
            compilation.checkpoint().map(|()| Vec::new()).context(Reported)
        }
        (Goal::Preprocessed, Language::Assembly) => Ok(input.text),
        (Goal::Preprocessed, _) => text(compilation, input, settings.text),
        (goal, Language::Assembly | Language::AssemblyWithDirectives) => {
            ensure!(
                !matches!(goal, Goal::Tree | Goal::Ir) && !settings.emits_llvm,
                "assembly has no tree or IR to emit"
            );
            let name = input.path.clone();
            let text = if language == Language::Assembly {
                input.text
            } else {
                text(compilation, input, TextOptions::default())?
            };
            if goal <= Goal::Assembly { Ok(text) } else { assemble::assemble(&name, &text, settings, compilation) }
        }
        _ => compile_c(input, language, settings, compilation, pool).context(Reported),
    }
}

fn compile_c(
    input: cbcc_preprocess::Input,
    language: Language,
    settings: &Settings,
    compilation: &mut Compilation,
    pool: &Pool,
) -> Option<Vec<u8>> {
    let mut module = Module { source_name: input.path.display().to_string(), ..Module::default() };
    let output = match (settings.goal, settings.emits_llvm) {
        (Goal::Assembly, true) => Output::LlvmText,
        (Goal::Assembly, false) => Output::Assembly,
        (_, true) => Output::Bitcode,
        (_, false) => Output::Object,
    };
    let may_carry = settings.lto && settings.fuses() && settings.goal >= Goal::Object && output == Output::Object;
    let copy = may_carry.then(|| cbcc_preprocess::Input { path: input.path.clone(), text: input.text.clone() });
    let tree = compilation.parse(input, language)?;
    if settings.goal == Goal::Tree {
        return compilation.checkpoint().map(|()| compilation.dump(&tree).into_bytes());
    }
    let program = compilation.check(tree)?;
    compilation.lower(&program, &mut module)?;
    drop(program);
    compilation.analyse(&module)?;
    match settings.goal {
        Goal::Checked => return Some(Vec::new()),
        Goal::Ir => return compilation.print(module).map(String::into_bytes),
        _ => {}
    }
    let carries =
        copy.is_some_and(|copy| compilation.mentions_segments && lto::attach(copy, language, settings, &mut module));
    let mut bytes = compilation.generate(&mut module, output, pool)?;
    if carries {
        lto::seal(&mut bytes);
    }
    // The process is about to end, and freeing a large module takes time.
    if settings.sources().nth(1).is_none() {
        std::mem::forget(module);
    }
    Some(bytes)
}

/// The name of `source` in the current folder, with another extension.
fn with_extension(source: &Path, extension: &str) -> PathBuf {
    Path::new(source.file_name().unwrap_or_default()).with_extension(extension)
}

/// Writes the files that one source yields, short of a program.
fn deliver(source: &Source, bytes: &[u8], headers: &[Dependency], settings: &Settings) -> Result<()> {
    let default = match (settings.goal, settings.emits_llvm) {
        (Goal::Checked | Goal::Program | Goal::Dependencies, _) => None,
        (Goal::Preprocessed | Goal::Tree | Goal::Ir, _) => Some(STANDARD_STREAM.into()),
        (Goal::Assembly, llvm) => Some(with_extension(&source.path, if llvm { "ll" } else { "s" })),
        (Goal::Object, llvm) => Some(with_extension(&source.path, if llvm { "bc" } else { "o" })),
    };
    let destination = default.map(|default| settings.output.clone().unwrap_or(default));
    if settings.dry_run {
        let words = ["cbcc".as_ref(), source.path.as_os_str()].into_iter();
        let naming = destination.iter().flat_map(|path| ["-o".as_ref(), path.as_os_str()]);
        output::tell(&format!(" (in process){}", crate::system::tools::spelled(words.chain(naming))));
        return Ok(());
    }
    let write = |path: &Path, bytes: &[u8]| {
        refuse_overwriting(path, settings.inputs.iter().filter_map(Input::path))?;
        // A missing header that `-MG` names is no file, and system headers are out of a user's reach.
        refuse_overwriting(path, headers.iter().filter(|header| !header.is_system).map(|header| &*header.path))?;
        output::write(path, bytes)
    };
    if settings.dependencies.are_wanted && !matches!(source.language, Language::Assembly | Language::Preprocessed) {
        let (object, file) = dependency_names(source, settings);
        write(&file, &dependencies::rule(&settings.dependencies, &object, &source.path, headers)?)?;
    }
    destination.map_or(Ok(()), |path| write(&path, bytes))
}

/// The default target of the rule, and the file that the rule goes to.
fn dependency_names(source: &Source, settings: &Settings) -> (PathBuf, PathBuf) {
    let named = settings.output.as_ref().filter(|path| *path != Path::new(STANDARD_STREAM));
    let object = named.filter(|_| settings.goal > Goal::Preprocessed).cloned();
    let file = settings.dependencies.file.clone().unwrap_or_else(|| match (settings.goal, named) {
        (Goal::Dependencies, _) => named.cloned().unwrap_or(STANDARD_STREAM.into()),
        (_, Some(output)) => output.with_extension("d"),
        (_, None) => with_extension(&source.path, "d"),
    });
    (object.unwrap_or_else(|| with_extension(&source.path, "o")), file)
}
