//! Finds headers, and remembers them, so that the system is asked about each path once.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cbcc_source::Symbol;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::lexer::normalize;
use crate::{Dependency, Options, limits};

static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/headers.rs"));

enum Folder {
    Disk { path: PathBuf, is_system: bool },
    Embedded,
}

/// Where a search begins.
#[derive(Clone, Copy)]
pub enum Start<'a> {
    /// In this folder, and then in all the others.
    Beside(&'a Path),
    Quoted,
    Angled,
    /// At the folder with this index, for `#include_next`.
    Folder(usize),
}

/// One file, under however many names.
pub struct Header {
    pub text: Arc<Vec<u8>>,
    /// While this macro is defined, the file holds nothing.
    pub guard: Option<Symbol>,
    pub once: bool,
    pub is_embedded: bool,
}

pub struct Found {
    pub header: usize,
    pub path: PathBuf,
    /// Where `#include_next` goes on.
    pub next_folder: Option<usize>,
    pub is_system: bool,
}

type Identity = (u64, u64);

fn identity(metadata: &Metadata) -> Identity {
    (metadata.dev(), metadata.ino())
}

#[derive(Default)]
pub struct Headers {
    folders: Vec<Folder>,
    first_angled: usize,
    trigraphs: bool,
    pub files: Vec<Header>,
    by_path: FxHashMap<OsString, Option<usize>>,
    by_identity: FxHashMap<Identity, usize>,
    pub dependencies: Vec<Dependency>,
    listed: FxHashSet<OsString>,
}

/// The folders that exist and are not in `seen`.
fn new_folders<'a>(
    paths: impl IntoIterator<Item = &'a PathBuf>,
    is_system: bool,
    seen: &mut FxHashSet<Identity>,
) -> Vec<Folder> {
    let is_new =
        |path: &&PathBuf| fs::metadata(path).is_ok_and(|found| found.is_dir() && seen.insert(identity(&found)));
    paths.into_iter().filter(is_new).map(|path| Folder::Disk { path: path.clone(), is_system }).collect()
}

impl Headers {
    pub fn new(options: &Options, trigraphs: bool) -> Self {
        // A system folder keeps its place even when `-I` names it too, or `#include_next` would go astray.
        let mut seen = FxHashSet::default();
        let mut system = new_folders(&options.isystem_folders, true, &mut seen);
        system.extend(options.embedded_headers.then_some(Folder::Embedded));
        system.extend(new_folders(options.system_folders.iter().chain(&options.after_folders), true, &mut seen));
        let mut folders = new_folders(&options.quote_folders, false, &mut seen.clone());
        let first_angled = folders.len();
        folders.extend(new_folders(&options.include_folders, false, &mut seen));
        folders.extend(system);
        Self { folders, first_angled, trigraphs, ..Self::default() }
    }

    /// The path to try first, if any, and the folders to try after it.
    fn places(&self, name: &Path, start: Start<'_>) -> (Option<PathBuf>, std::ops::Range<usize>) {
        let all = self.folders.len();
        match start {
            _ if name.is_absolute() => (Some(name.to_owned()), 0..0),
            Start::Beside(folder) => (Some(folder.join(name)), 0..all),
            Start::Quoted => (None, 0..all),
            Start::Angled => (None, self.first_angled..all),
            Start::Folder(first) => (None, first..all),
        }
    }

    pub fn find(&mut self, name: &Path, start: Start<'_>) -> io::Result<Option<Found>> {
        let (first, folders) = self.places(name, start);
        if let Some(path) = first
            && let Some(header) = self.load(&path)?
        {
            let next_folder = (!name.is_absolute()).then_some(0);
            return Ok(Some(Found { header, path, next_folder, is_system: false }));
        }
        for index in folders {
            let found = match &self.folders[index] {
                Folder::Disk { path, is_system } => {
                    let (path, is_system) = (path.join(name), *is_system);
                    self.load(&path)?.map(|header| (header, path, is_system))
                }
                Folder::Embedded => self.load_embedded(name).map(|(header, path)| (header, path, true)),
            };
            if let Some((header, path, is_system)) = found {
                return Ok(Some(Found { header, path, next_folder: Some(index + 1), is_system }));
            }
        }
        Ok(None)
    }

    /// Finds a file for `#embed`, which takes its bytes as they are. `own_folders` come before those of headers.
    pub fn find_resource(&self, name: &Path, start: Start<'_>, own_folders: &[PathBuf]) -> Option<Dependency> {
        let (first, folders) = self.places(name, start);
        let others = self.folders[folders].iter().filter_map(|folder| match folder {
            Folder::Disk { path, is_system } => Some(Dependency { path: path.join(name), is_system: *is_system }),
            Folder::Embedded => None,
        });
        let own = first.into_iter().chain(own_folders.iter().map(|folder| folder.join(name)));
        let mut places = own.map(|path| Dependency { path, is_system: false }).chain(others);
        places.find(|place| fs::metadata(&place.path).is_ok_and(|found| !found.is_dir()))
    }

    pub fn depend_on(&mut self, path: &Path, is_system: bool) {
        if !self.listed.contains(path.as_os_str()) {
            self.listed.insert(path.into());
            self.dependencies.push(Dependency { path: path.to_owned(), is_system });
        }
    }

    fn add(&mut self, text: Vec<u8>, is_embedded: bool) -> usize {
        let text = Arc::new(normalize(text, self.trigraphs));
        self.files.push(Header { text, guard: None, once: false, is_embedded });
        self.files.len() - 1
    }

    fn load_embedded(&mut self, name: &Path) -> Option<(usize, PathBuf)> {
        let (name, text) = EMBEDDED.iter().find(|(known, _)| name.as_os_str() == *known)?;
        // Tools that read line markers, such as ccache, know that a name in angle brackets is no file.
        let path = OsString::from(format!("<cbcc/{name}>"));
        let header = self.by_path.get(&path).copied().flatten().unwrap_or_else(|| self.add(text.to_vec(), true));
        self.by_path.insert(path.clone(), Some(header));
        Some((header, path.into()))
    }

    pub fn load(&mut self, path: &Path) -> io::Result<Option<usize>> {
        if let Some(&known) = self.by_path.get(path.as_os_str()) {
            return Ok(known);
        }
        let header = match File::open(path) {
            Ok(file) => self.read(file)?,
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => None,
            Err(error) => return Err(error),
        };
        self.by_path.insert(path.into(), header);
        Ok(header)
    }

    fn read(&mut self, file: File) -> io::Result<Option<usize>> {
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            return Ok(None);
        }
        if let Some(&known) = self.by_identity.get(&identity(&metadata)) {
            return Ok(Some(known));
        }
        let header = self.add(read_at_most(file, metadata.len(), limits::FILE_SIZE)?, false);
        self.by_identity.insert(identity(&metadata), header);
        Ok(Some(header))
    }
}

/// Reads all of `source`, which is thought to hold `expected` bytes.
pub fn read_at_most(source: impl Read, expected: u64, limit: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20));
    if expected > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    source.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}
