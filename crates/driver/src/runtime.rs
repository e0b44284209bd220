//! The library that programs link, which is written in CbC under `runtime/`.
//!
//! Invariant: it is an archive, so a program gets only the members that it names.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use ar_archive_writer::{ArchiveKind, DEFAULT_OBJECT_READER, NewArchiveMember, write_archive_to_stream};
use include_dir::Dir;
use walkdir::WalkDir;

use crate::compilation::Compilation;
use crate::link::{self, Item, Object};
use crate::options::{self, Settings, Source};
use crate::system::cleanup::Temporary;
use crate::system::output;
use crate::system::pool::Pool;

const ARCHIVE_NAME: &str = "libcbc.a";
/// How its global names start, with the zero that precedes each in a symbol table.
const NAME_STARTS: [&[u8]; 3] = [b"\0cbc_", b"\0__cbc_", b"\0cerium_"];
/// The options that the runtime must share with the program.
const SHARED_OPTIONS: [&str; 5] = ["-fsanitize", "-fno-sanitize", "-fcf-protection", "-mabi=", "-mbranch-protection="];

/// The runtime as the binary holds it.
pub struct Runtime {
    /// What [`compile_runtime`] made with no options.
    pub archive: &'static [u8],
    pub sources: Dir<'static>,
}

impl Runtime {
    /// What a link of `items` takes after them. Compiling takes time, so that is done only for a program that needs it.
    pub(crate) fn item(&self, items: &[Item], settings: &Settings) -> Result<Option<Item>> {
        if !variant(settings).is_empty() && (settings.dry_run || !link::names_any(items, settings, &NAME_STARTS)) {
            return Ok(None);
        }
        Ok(Some(Item::Object(Object { name: ARCHIVE_NAME.into(), bytes: self.archive(settings)?.into_owned() })))
    }

    /// `cbcc runtime`, for programs that another command links.
    pub(crate) fn write(&self, settings: &Settings) -> Result<()> {
        ensure!(settings.inputs.is_empty(), "`cbcc runtime` takes no input files");
        output::write(settings.output.as_deref().unwrap_or(Path::new(ARCHIVE_NAME)), &self.archive(settings)?)
    }

    fn archive(&self, settings: &Settings) -> Result<Cow<'static, [u8]>> {
        let options = variant(settings);
        if options.is_empty() {
            return Ok(self.archive.into());
        }
        let folder = Temporary::folder()?;
        self.sources.extract(folder.path()).context("cannot write a temporary file")?;
        Ok(compile_runtime(folder.path(), options)?.into())
    }
}

/// The options that set this program's runtime apart from the one that the binary holds.
fn variant(settings: &Settings) -> Vec<OsString> {
    let target = (!settings.target.is_host()).then(|| format!("--target={}", settings.target.triple));
    let sysroot = settings.sysroot.iter().flat_map(|root| ["--sysroot".into(), root.into()]);
    let is_shared = |option: &&String| SHARED_OPTIONS.iter().any(|start| option.starts_with(start));
    let shared = settings.code_arguments.iter().filter(is_shared).cloned();
    target.into_iter().chain(shared).map(OsString::from).chain(sysroot).collect()
}

/// An archive with a member for each `.cbc` file under `folder`.
pub fn compile_runtime(folder: &Path, mut arguments: Vec<OsString>) -> Result<Vec<u8>> {
    let mut prefix_map = OsString::from("-ffile-prefix-map=");
    prefix_map.extend([folder.as_os_str(), "=runtime".as_ref()]);
    arguments.extend(["-c".into(), "-O2".into(), "-fPIC".into(), prefix_map]);
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path: PathBuf = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "cbc") {
            arguments.push(path.into());
        }
    }
    let settings = options::parse(arguments)?;
    let (sources, pool) = (settings.sources().collect::<Vec<&Source>>(), Pool::new(None));
    let objects = pool.map(&sources, |source| {
        let mut compilation = Compilation::new(&settings, source.path.display().to_string());
        let object = crate::build::compile(source, &settings, &mut compilation, &pool);
        object.map_err(|_| anyhow!("cannot compile the runtime:\n{}", compilation.finish().text.trim_end()))
    });
    let mut members = Vec::new();
    for (source, object) in sources.iter().zip(objects) {
        let name = source.path.strip_prefix(folder)?.with_extension("o").display().to_string().replace('/', "-");
        members.push(NewArchiveMember::new(object?, &DEFAULT_OBJECT_READER, name));
    }
    let mut archive = Cursor::new(Vec::new());
    write_archive_to_stream(&mut archive, &members, ArchiveKind::Gnu, false, None)?;
    Ok(archive.into_inner())
}
