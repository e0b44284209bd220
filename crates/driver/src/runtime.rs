//! The library that programs link, which is written in CbC under `runtime/`.
//!
//! Invariant: it is an archive, so a program gets only the members that it names.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use ar_archive_writer::{ArchiveKind, DEFAULT_OBJECT_READER, NewArchiveMember, write_archive_to_stream};
use include_dir::Dir;
use memchr::memmem;
use object::read::archive::ArchiveFile;
use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use crate::compilation::Compilation;
use crate::link::{Item, Object};
use crate::options::{self, Settings, Source};
use crate::system::cleanup::Temporary;
use crate::system::output;
use crate::system::pool::Pool;

const ARCHIVE_NAME: &str = "libcbc.a";
/// Each of its global names holds one of these.
const STEMS: [&[u8]; 2] = [b"cbc_", b"cerium_"];
/// The member that stands in for libgcc, which is empty on most hosts, and how its names end.
const HALF: (&str, [&[u8]; 2]) = ("half.o", [b"hfsf2\0", b"fhf2\0"]);
/// The options that the runtime must share with the program.
const SHARED_OPTIONS: [&str; 5] = ["-fsanitize", "-fno-sanitize", "-fcf-protection", "-mabi=", "-mbranch-protection="];

type Members = BTreeSet<String>;

/// The runtime as the binary holds it.
pub struct Runtime {
    /// What [`compile_runtime`] made with no options.
    pub archive: &'static [u8],
    pub sources: Dir<'static>,
}

impl Runtime {
    /// The archive for a link of `inputs`. Compiling takes time, so only what the program needs is.
    pub(crate) fn item<'a>(
        &self,
        inputs: impl Iterator<Item = Cow<'a, [u8]>>,
        settings: &Settings,
    ) -> Result<Option<Item>> {
        let bytes = match variant(settings) {
            options if options.is_empty() => self.archive.to_vec(),
            options => {
                let named: Members = inputs.flat_map(|bytes| self.named_in(&bytes)).collect();
                if named.is_empty() || settings.dry_run {
                    return Ok(None);
                }
                self.compile_from(named, &options)?
            }
        };
        Ok(Some(Item::Object(Object { name: ARCHIVE_NAME.into(), bytes })))
    }

    /// `cbcc runtime`, for programs that another command links.
    pub(crate) fn write(&self, settings: &Settings) -> Result<()> {
        ensure!(settings.inputs.is_empty(), "`cbcc runtime` takes no input files");
        let archive = match variant(settings) {
            options if options.is_empty() => self.archive.to_vec(),
            options => compile_runtime(self.unpack()?.path(), options)?,
        };
        output::write(settings.output.as_deref().unwrap_or(Path::new(ARCHIVE_NAME)), &archive)
    }

    fn unpack(&self) -> Result<Temporary> {
        let folder = Temporary::folder()?;
        self.sources.extract(folder.path()).context("cannot write a temporary file")?;
        Ok(folder)
    }

    /// An archive of these members, and of all that they name in turn.
    fn compile_from(&self, mut wanted: Members, options: &[OsString]) -> Result<Vec<u8>> {
        let (folder, mut objects) = (self.unpack()?, BTreeMap::new());
        while !wanted.is_empty() {
            let compiled = compile_members(folder.path(), options.to_vec(), |member| wanted.contains(member))?;
            wanted = compiled.values().flat_map(|object| self.named_in(object)).collect();
            objects.extend(compiled);
            wanted.retain(|member| !objects.contains_key(member));
        }
        archive_of(objects)
    }

    /// The members whose symbols `bytes` may refer to. A table of names may hold one as the end of another.
    fn named_in(&self, bytes: &[u8]) -> Members {
        let mentioned: FxHashSet<&[u8]> = tails(bytes).collect();
        let (half, endings) = HALF;
        let needs_half = endings.iter().any(|ending| memmem::find(bytes, ending).is_some());
        let mut members = Members::from_iter(needs_half.then(|| half.to_owned()));
        let archive = ArchiveFile::parse(self.archive).expect("the build script wrote an archive");
        for symbol in archive.symbols().into_iter().flatten().flatten().flatten() {
            if tails(symbol.name()).any(|tail| mentioned.contains(tail)) {
                let member = archive.member(symbol.offset()).expect("its table is right");
                members.insert(String::from_utf8_lossy(member.name()).into_owned());
            }
        }
        members
    }
}

/// Each word in `bytes` that has a stem, from there on.
fn tails(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let starts = STEMS.into_iter().flat_map(|stem| memmem::find_iter(bytes, stem));
    starts.filter_map(|start| bytes[start..].split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_').next())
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
pub fn compile_runtime(folder: &Path, arguments: Vec<OsString>) -> Result<Vec<u8>> {
    archive_of(compile_members(folder, arguments, |_| true)?)
}

fn compile_members(
    folder: &Path,
    mut arguments: Vec<OsString>,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<BTreeMap<String, Vec<u8>>> {
    let mut names = Vec::new();
    let mut prefix_map = OsString::from("-ffile-prefix-map=");
    prefix_map.extend([folder.as_os_str(), "=runtime".as_ref()]);
    arguments.extend(["-c".into(), "-O2".into(), "-fPIC".into(), prefix_map]);
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path: PathBuf = entry?.into_path();
        let name = path.strip_prefix(folder)?.with_extension("o").display().to_string().replace('/', "-");
        if path.extension().is_some_and(|extension| extension == "cbc") && is_wanted(&name) {
            names.push(name);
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
    names.into_iter().zip(objects).map(|(name, object)| Ok((name, object?))).collect()
}

fn archive_of(objects: BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>> {
    let member = |(name, object)| NewArchiveMember::new(object, &DEFAULT_OBJECT_READER, name);
    let members: Vec<NewArchiveMember> = objects.into_iter().map(member).collect();
    let mut archive = Cursor::new(Vec::new());
    write_archive_to_stream(&mut archive, &members, ArchiveKind::Gnu, false, None)?;
    Ok(archive.into_inner())
}
