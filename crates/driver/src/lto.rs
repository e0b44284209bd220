//! Fuses segments across files. An object carries its preprocessed source, and the link compiles those together.
//!
//! Invariant: every object is whole without what it carries, so leaving one as it is can only cost speed.

use std::ffi::OsString;
use std::hash::Hasher;
use std::ops::Range;

use anyhow::{Context, Result};
use cbcc_ir::{Global, Linkage, Module};
use cbcc_preprocess::{Input, TextOptions};
use object::read::elf::ElfFile64;
use object::{Object as _, ObjectKind, ObjectSection, ObjectSymbol, SectionKind};
use rustc_hash::{FxHashSet, FxHasher};

use crate::build::Reported;
use crate::compilation::Compilation;
use crate::link::{Item, Object};
use crate::options::{self, Language, Settings};
use crate::system::pool::Pool;

/// It holds a fingerprint, then `FORMAT`, the options, the source's name and the text, with a zero between each two.
const SECTION: &str = ".cbcc.lto";
const FORMAT: &str = concat!("cbcc ", env!("CARGO_PKG_VERSION"), " format 1");
const FINGERPRINT_SIZE: usize = 8;

/// Makes `module` carry its source, unless moving its definitions within the link could change the program.
pub fn attach(input: Input, language: Language, settings: &Settings, module: &mut Module) -> bool {
    let depends_on_order = |global: &Global| {
        let runs_itself =
            global.routine().is_some_and(|it| it.attributes.constructor.or(it.attributes.destructor).is_some());
        matches!(global.linkage, Linkage::Weak | Linkage::Common) || global.section.is_some() || runs_itself
    };
    if !module.assembly.is_empty() || module.globals.values().any(depends_on_order) {
        return false;
    }
    let text = Compilation::new(settings, module.source_name.clone()).preprocess(language, |options, context| {
        cbcc_preprocess::text(input, options, TextOptions::default(), context)
    });
    let Some(text) = text else { return false };
    let mut arguments = settings.code_arguments.clone();
    if let Some(folder) = settings.code.compilation_folder.to_str().filter(|folder| !folder.is_empty()) {
        arguments.push(format!("-fdebug-compilation-dir={folder}"));
    }
    let arguments = arguments.join("\n");
    let record = [FORMAT.as_bytes(), arguments.as_bytes(), module.source_name.as_bytes(), &text].join(&0);
    let mut assembly =
        format!(".pushsection {SECTION},\"e\",@progbits\n.zero {FINGERPRINT_SIZE}\n.ascii \"").into_bytes();
    for byte in record {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => assembly.push(byte),
            _ => assembly.extend([b'\\', b'0' + (byte >> 6), b'0' + (byte >> 3 & 7), b'0' + (byte & 7)]),
        }
    }
    assembly.extend(b"\"\n.popsection\n");
    module.assembly.push(assembly);
    true
}

/// Records what the object holds, so that one which `ld -r` or `objcopy` has changed since is not replaced.
pub fn seal(object: &mut [u8]) {
    if let Some(Carrier { section, fingerprint, .. }) = examine(object) {
        object[section][..FINGERPRINT_SIZE].copy_from_slice(&fingerprint);
    }
}

/// An object that has the section.
struct Carrier {
    section: Range<usize>,
    fingerprint: [u8; FINGERPRINT_SIZE],
    /// Its external symbols, weak ones aside.
    definitions: Vec<Vec<u8>>,
}

fn examine(bytes: &[u8]) -> Option<Carrier> {
    let file = <ElfFile64>::parse(bytes).ok().filter(|file| file.kind() == ObjectKind::Relocatable)?;
    let (start, size) = file.section_by_name(SECTION)?.file_range()?;
    let (mut hasher, mut definitions) = (FxHasher::default(), Vec::new());
    hasher.write_u64(size);
    for section in file.sections().filter(|it| !matches!(it.kind(), SectionKind::Metadata | SectionKind::Other)) {
        hasher.write(section.name_bytes().ok()?);
        hasher.write(section.data().ok()?);
    }
    for symbol in file.symbols().filter(ObjectSymbol::is_global) {
        hasher.write(symbol.name_bytes().ok()?);
        hasher.write(&[symbol.elf_symbol().st_info, symbol.elf_symbol().st_other]);
        definitions
            .extend(symbol.name_bytes().ok().filter(|_| !symbol.is_undefined() && !symbol.is_weak()).map(Vec::from));
    }
    let section = start as usize..start.checked_add(size)? as usize;
    Some(Carrier { section, fingerprint: hasher.finish().to_le_bytes(), definitions })
}

/// What one object carries.
struct Unit {
    /// Its place among the items of the link.
    index: usize,
    arguments: String,
    name: String,
    text: Vec<u8>,
    definitions: Vec<Vec<u8>>,
}

impl Unit {
    fn read(index: usize, object: &[u8]) -> Option<Self> {
        let Carrier { section, fingerprint, definitions } = examine(object)?;
        let mut fields = object.get(section)?.strip_prefix(&fingerprint)?.splitn(4, |&byte| byte == 0);
        let mut word = || String::from_utf8(fields.next()?.to_vec()).ok();
        let (_, arguments, name) = (word().filter(|format| format == FORMAT)?, word()?, word()?);
        Some(Self { index, arguments, name, text: fields.next()?.to_vec(), definitions })
    }
}

/// Replaces each group of objects that can be compiled together with one object.
pub fn join(items: Vec<Item>, settings: &Settings, pool: &Pool) -> Result<Vec<Item>> {
    let groups = groups(&items);
    let objects = pool.map(&groups, |group| compile(group, settings, pool));
    let mut items: Vec<Option<Item>> = items.into_iter().map(Some).collect();
    for (group, object) in groups.iter().zip(objects) {
        let (bytes, messages) = object?;
        crate::messages::show(messages);
        group.iter().for_each(|unit| items[unit.index] = None);
        items[group[0].index] = Some(Item::Object(Object { name: "lto.o".into(), bytes: bytes.context(Reported)? }));
    }
    Ok(items.into_iter().flatten().collect())
}

/// A group has the same options throughout, and no library or linker option between its members.
fn groups(items: &[Item]) -> Vec<Vec<Unit>> {
    let (mut groups, mut first_open) = (Vec::<Vec<Unit>>::new(), 0);
    for (index, item) in items.iter().enumerate() {
        let unit = match item {
            Item::Object(object) => Unit::read(index, &object.bytes),
            Item::File(path) if path.extension().is_some_and(|extension| extension == "o") => {
                std::fs::read(path).ok().and_then(|bytes| Unit::read(index, &bytes))
            }
            Item::File(_) | Item::Option(_) => {
                first_open = groups.len();
                None
            }
        };
        let Some(unit) = unit else { continue };
        match groups[first_open..].iter_mut().find(|group| group[0].arguments == unit.arguments) {
            Some(group) => group.push(unit),
            None => groups.push(vec![unit]),
        }
    }
    // A symbol that is defined twice is the linker's to report.
    groups.retain(|group| {
        let mut defined = FxHashSet::default();
        group.len() > 1 && group.iter().flat_map(|unit| &unit.definitions).all(|name| defined.insert(name))
    });
    groups
}

fn compile(group: &[Unit], link: &Settings, pool: &Pool) -> Result<(Option<Vec<u8>>, cbcc_diagnostics::Messages)> {
    let mut settings = options::parse(group[0].arguments.lines().map(OsString::from).collect())?;
    // Each file has had its warnings, and what it relaxed stays relaxed.
    (settings.policy.silent, settings.policy.permissive) = (true, true);
    settings.policy.remarks.clone_from(&link.policy.remarks);
    (settings.appearance, settings.time_report) = (link.appearance.clone(), link.time_report);
    let mut module = Module { source_name: group[0].name.clone(), ..Module::default() };
    let mut compilation = Compilation::new(&settings, format!("{} and the files fused with it", group[0].name));
    let lowered = group.iter().try_for_each(|unit| {
        let input = Input { path: unit.name.clone().into(), text: unit.text.clone() };
        let tree = compilation.parse(input, Language::Preprocessed)?;
        let program = compilation.check(tree)?;
        compilation.lower(&program, &mut module)
    });
    let bytes = lowered.and_then(|()| compilation.generate(&mut module, cbcc_llvm::Output::Object, pool));
    Ok((bytes, compilation.finish()))
}
