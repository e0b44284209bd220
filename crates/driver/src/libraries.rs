//! Chooses the libraries that a link takes unasked, from the names that its inputs hold.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::Result;

use crate::link::Item;
use crate::options::Settings;
use crate::runtime::Runtime;

/// Atomics that are too wide for the processor call functions of this.
const LIBATOMIC: [&str; 3] = ["-Wl,--push-state,--as-needed", "-latomic", "-Wl,--pop-state"];

/// What a link of `items` takes after them.
pub fn implied(items: &[Item], settings: &Settings, runtime: &Runtime) -> Result<Vec<Item>> {
    let mut has_atomics = false;
    let mut inputs =
        contents(items, settings).inspect(|bytes| has_atomics |= memchr::memmem::find(bytes, b"\0__atomic_").is_some());
    let runtime = runtime.item(&mut inputs, settings)?;
    // The runtime reads the inputs only if it has to be compiled.
    inputs.for_each(drop);
    let libatomic = LIBATOMIC.into_iter().filter(|_| has_atomics).map(|option| Item::Option(option.into()));
    Ok(runtime.into_iter().chain(libatomic).collect())
}

/// The bytes of each object, and of each archive that is named or that `-l` finds through `-L`.
fn contents<'a>(items: &'a [Item], settings: &'a Settings) -> impl Iterator<Item = Cow<'a, [u8]>> {
    let read = |path: &Path| {
        let name = path.file_name()?.as_bytes();
        let is_shared =
            name.split(|&byte| byte == b'.').rfind(|part| !part.iter().all(u8::is_ascii_digit)) == Some(b"so");
        (!is_shared).then(|| fs::read(path).ok().map(Cow::Owned))?
    };
    let folders = settings.link_arguments.iter().filter_map(|option| option.as_bytes().strip_prefix(b"-L"));
    items.iter().filter_map(move |item| match item {
        Item::Object(object) => Some(Cow::Borrowed(&object.bytes[..])),
        Item::File(path) => read(path),
        Item::Option(option) => {
            let name = option.as_bytes().strip_prefix(b"-l")?;
            let file = name.strip_prefix(b":").map_or_else(|| [b"lib", name, b".a"].concat(), <[u8]>::to_vec);
            folders.clone().find_map(|folder| read(Path::new(OsStr::from_bytes(&[folder, &file].join(&b'/')))))
        }
    })
}
