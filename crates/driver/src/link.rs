//! Links through the system's `cc`, and runs the program for `cbcc run`.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cbcc_llvm::{FastMath, Relocation};

use crate::options::{Input, Settings};
use crate::system::cleanup::Temporary;
use crate::system::output::{self, STANDARD_STREAM};
use crate::system::tools;
use crate::timing::Timings;
use crate::toolchain;

/// Past this many bytes, arguments go through a file, as the kernel may refuse them.
const LONGEST_COMMAND: usize = 100_000;

/// An object that is only in memory.
pub struct Object {
    /// What the linker's messages should call it.
    pub name: PathBuf,
    pub bytes: Vec<u8>,
}

pub enum Item {
    Object(Object),
    File(PathBuf),
    Option(OsString),
}

/// The command's inputs, with `objects` in the places of its sources.
pub fn items(settings: &Settings, objects: Vec<Object>) -> Vec<Item> {
    let mut objects = objects.into_iter();
    let item = |input: &Input| match input {
        Input::Source(_) => objects.next().map(Item::Object),
        Input::File(path) => Some(Item::File(path.clone())),
        Input::LinkOption(option) => Some(Item::Option(option.clone())),
    };
    settings.inputs.iter().filter_map(item).collect()
}

pub fn program_path(settings: &Settings) -> &Path {
    settings.output.as_deref().unwrap_or(Path::new("a.out"))
}

pub fn link(items: &[Item], settings: &Settings) -> Result<()> {
    let (folder, program) = (Temporary::folder()?, program_path(settings));
    if program == Path::new(STANDARD_STREAM) && !settings.dry_run {
        let program = folder.path().join("program");
        run_linker(items, &[], settings, folder.path(), &program)?;
        return output::print(&fs::read(program).context("the linker made no program")?);
    }
    // With no linker, an earlier program must survive.
    toolchain::linker(settings)?;
    // The linker writes under the real name, which it puts in maps and dependency files.
    let unfinished = (output::is_replaceable(program) && !settings.dry_run)
        .then(|| Temporary::create(|| Ok(((), program.to_owned()))))
        .transpose()?;
    run_linker(items, &[], settings, folder.path(), program)?;
    unfinished.into_iter().for_each(|((), program)| program.keep());
    Ok(())
}

/// Becomes the program, so that its status and its signals are the command's own.
pub fn run(items: &[Item], settings: &Settings, arguments: &[OsString]) -> Result<()> {
    let folder = Temporary::folder()?;
    let program = folder.path().join("program");
    run_linker(items, &["-lm"], settings, folder.path(), &program)?;
    if settings.dry_run {
        return Ok(());
    }
    let file = File::open(&program).context("the linker made no program")?;
    drop(folder);
    let name = settings.inputs.iter().find_map(Input::path).map_or(program, |path| path.with_extension(""));
    let path = format!("/proc/self/fd/{}", file.as_raw_fd());
    let mut command = Command::new(&path);
    if settings.target.is_host() {
        command.arg0(name);
    } else {
        command = toolchain::emulator(settings, name.as_os_str())?;
        command.arg(path);
        // The emulator opens the file only once it runs.
        rustix::io::fcntl_setfd(&file, rustix::io::FdFlags::empty())?;
    }
    crate::messages::close(true)?;
    let error = command.args(arguments).exec();
    Err(error).context("cannot run the program from the temporary folder, which TMPDIR names")
}

fn run_linker(items: &[Item], libraries: &[&str], settings: &Settings, folder: &Path, program: &Path) -> Result<()> {
    let mut arguments = settings.link_arguments.clone();
    arguments.extend(implied_options(settings).map(OsString::from));
    arguments.extend(["-o".into(), program.into()]);
    for (index, item) in items.iter().enumerate() {
        arguments.push(match item {
            Item::Object(Object { name, bytes }) => {
                let path =
                    folder.join([OsStr::new(&format!("{index}-")), name.as_os_str()].into_iter().collect::<OsString>());
                fs::write(&path, bytes).context("cannot write a temporary object")?;
                path.into()
            }
            Item::File(path) => path.into(),
            Item::Option(option) => option.clone(),
        });
    }
    arguments.extend(libraries.iter().map(OsString::from));
    if arguments.iter().map(|argument| argument.len()).sum::<usize>() > LONGEST_COMMAND {
        arguments = vec![response_file(&arguments, folder)?];
    }
    let mut timings = Timings::new(program_path(settings).display().to_string());
    timings.time("link", |_| tools::run(toolchain::linker(settings)?.args(arguments), settings))?;
    if settings.time_report {
        output::tell(&timings.table());
    }
    Ok(())
}

fn implied_options(settings: &Settings) -> impl Iterator<Item = &'static str> {
    let kinds = ["-shared", "-static", "-static-pie", "-pie", "-no-pie", "-r"];
    let kind = if settings.code.relocation == Relocation::Static { "-no-pie" } else { "-pie" };
    [
        (kind, !kinds.iter().any(|kind| settings.links_with(kind))),
        // It flushes denormals for the whole process, which is not a library's to decide.
        ("-ffast-math", settings.code.fast_math == FastMath::ALL && !settings.links_with("-shared")),
        ("-v", settings.verbose),
    ]
    .into_iter()
    .filter_map(|(option, applies)| applies.then_some(option))
}

fn response_file(arguments: &[OsString], folder: &Path) -> Result<OsString> {
    let mut text = Vec::new();
    for argument in arguments {
        text.push(b'"');
        for &byte in argument.as_bytes() {
            text.extend(matches!(byte, b'"' | b'\\').then_some(b'\\').into_iter().chain([byte]));
        }
        text.extend(b"\"\n");
    }
    let path = folder.join("arguments");
    fs::write(&path, text).context("cannot write a temporary file")?;
    Ok([OsStr::new("@"), path.as_os_str()].into_iter().collect())
}
