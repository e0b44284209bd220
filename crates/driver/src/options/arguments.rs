//! Walks the arguments, and finds each option in the tables.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::switches::SWITCHES;
use super::table::{FLAGS, Form, VALUED};
use super::{Goal, Input, Language, Settings, machine, verdicts};

/// How many response files one command may read. Only one that names itself needs more.
const RESPONSE_FILE_LIMIT: usize = 2000;

/// Replaces each `@file` with the words in it.
pub fn expand_response_files(mut pending: Vec<OsString>) -> Result<Vec<OsString>> {
    let (mut arguments, mut files) = (Vec::new(), 0);
    pending.reverse();
    while let Some(argument) = pending.pop() {
        let Some(path) = argument.as_bytes().strip_prefix(b"@").map(OsStr::from_bytes) else {
            arguments.push(argument);
            continue;
        };
        files += 1;
        ensure!(files <= RESPONSE_FILE_LIMIT, "the response file `{}` includes itself", path.display());
        let text =
            std::fs::read(path).with_context(|| format!("cannot read the response file `{}`", path.display()))?;
        pending.extend(words(&text).into_iter().rev());
    }
    Ok(arguments)
}

/// Splits as gcc does, which is not as a shell does: `#` is plain, and a backslash escapes within any quotes.
fn words(text: &[u8]) -> Vec<OsString> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<Vec<u8>>, None);
    let mut bytes = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).iter().copied();
    while let Some(byte) = bytes.next() {
        if quote.is_none() && byte.is_ascii_whitespace() {
            words.extend(word.take());
            continue;
        }
        let word = word.get_or_insert_default();
        match byte {
            b'\\' => word.extend(bytes.next()),
            b'"' | b'\'' if quote.is_none() => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ => word.push(byte),
        }
    }
    words.into_iter().chain(word).map(OsString::from_vec).collect()
}

pub fn parse(arguments: Vec<OsString>) -> Result<Settings> {
    let mut settings = Settings::default();
    let mut for_preprocessor = Vec::new();
    read(&mut settings, arguments, &mut for_preprocessor)?;
    read_preprocessor_options(&mut settings, for_preprocessor)?;
    let for_machine = std::mem::take(&mut settings.machine_options);
    machine::apply(&mut settings, for_machine, |settings, option| apply(settings, option, &mut std::iter::empty()))?;
    finish(&mut settings)?;
    Ok(settings)
}

fn read(settings: &mut Settings, arguments: Vec<OsString>, for_preprocessor: &mut Vec<OsString>) -> Result<()> {
    let mut rest = arguments.into_iter();
    while let Some(argument) = rest.next() {
        let bytes = argument.as_bytes();
        if let Some(list) = bytes.strip_prefix(b"-Wp,") {
            for_preprocessor.extend(list.split(|&byte| byte == b',').map(|word| OsStr::from_bytes(word).to_owned()));
        } else if bytes == b"-Xpreprocessor" {
            for_preprocessor.push(rest.next().context("`-Xpreprocessor` needs a value")?);
        } else if machine::is_machine_option(bytes) {
            settings.machine_options.push(argument);
        } else if bytes.starts_with(b"-") && bytes != b"-" {
            apply(settings, &argument, &mut rest)?;
        } else {
            settings.add_input(&argument)?;
        }
    }
    Ok(())
}

/// These are the command's own options, except that `-MD` and `-MMD` take the name of their file.
fn read_preprocessor_options(settings: &mut Settings, arguments: Vec<OsString>) -> Result<()> {
    let mut rest = arguments.into_iter();
    while let Some(argument) = rest.next() {
        apply(settings, &argument, &mut rest)?;
        if argument == "-MD" || argument == "-MMD" {
            apply(settings, OsStr::new("-MF"), &mut rest)?;
        }
    }
    Ok(())
}

fn apply(settings: &mut Settings, argument: &OsStr, rest: &mut dyn Iterator<Item = OsString>) -> Result<()> {
    let text = &*argument.to_string_lossy();
    if ["-f", "-m", "-O", "-g", "-std=", "--std=", "-ansi"].iter().any(|start| text.starts_with(start)) {
        settings.code_arguments.push(text.to_owned());
    }
    if let Some((_, action)) = FLAGS.iter().find(|(names, _)| names.split(' ').any(|name| name == text)) {
        action(settings, text);
        return Ok(());
    }
    let (positive, is_on) = positive_form(text);
    if let Some((_, action)) = SWITCHES.iter().find(|(names, _)| names.split(' ').any(|name| name == positive)) {
        action(settings, is_on);
        return Ok(());
    }
    if verdicts::is_harmless(text, &positive, is_on) {
        return Ok(());
    }
    if let Some(reason) = verdicts::refusal(text) {
        bail!("`{text}` is not supported: {reason}");
    }
    let candidates = VALUED.iter().flat_map(|entry| entry.0.split(' ').map(move |name| (name, entry)));
    let matching = candidates.filter(|(name, (_, form, _))| match form {
        Form::Separate => text == *name,
        Form::Joined | Form::Either => text.starts_with(name),
    });
    let Some((name, (_, form, action))) = matching.max_by_key(|(name, _)| name.len()) else {
        return Err(unknown(text));
    };
    let value = match (&argument.as_bytes()[name.len()..], form) {
        ([], Form::Separate | Form::Either) => rest.next().with_context(|| format!("`{name}` needs a value"))?,
        (joined, _) => OsStr::from_bytes(joined).to_owned(),
    };
    action(settings, &super::table::Value { option: name, raw: value })
}

/// Takes the `no-` out of `-fno-x` and `-mno-x`, and says whether the option turns its subject on.
fn positive_form(option: &str) -> (String, bool) {
    match option.split_at_checked(2) {
        Some((start @ ("-f" | "-m"), name)) if name.starts_with("no-") => ([start, &name[3..]].concat(), false),
        _ => (option.to_owned(), true),
    }
}

fn both_forms(names: &str) -> impl Iterator<Item = String> {
    names.split_whitespace().flat_map(|name| [name.to_owned(), format!("{}no-{}", &name[..2], &name[2..])])
}

/// The options that cbcc acts on, without their values.
pub fn spellings() -> impl Iterator<Item = String> {
    let switches = SWITCHES.iter().flat_map(|entry| both_forms(entry.0));
    let others = FLAGS.iter().map(|entry| entry.0).chain(VALUED.iter().map(|entry| entry.0));
    let warnings = cbcc_diagnostics::warning_names().flat_map(|name| [format!("-W{name}"), format!("-Werror={name}")]);
    others.flat_map(str::split_whitespace).map(str::to_owned).chain(switches).chain(warnings)
}

pub(super) fn unknown(option: &str) -> anyhow::Error {
    let value = option.split_once('=').map_or("", |(_, value)| value);
    let with_value = |name: String| if name.ends_with('=') { name + value } else { name };
    let known = spellings().map(with_value).chain(both_forms(verdicts::TUNING));
    let nearest = known.map(|name| (strsim::damerau_levenshtein(option, &name), name)).min();
    match nearest.filter(|(distance, _)| (1..=(option.len() / 4).min(3)).contains(distance)) {
        Some((_, name)) => anyhow!("unknown option `{option}`; did you mean `{name}`?"),
        None => anyhow!("unknown option `{option}`"),
    }
}

/// Settles what depends on several options.
fn finish(settings: &mut Settings) -> Result<()> {
    super::sanitizers::settle(settings)?;
    ensure!(
        !settings.trail || !settings.preprocess.freestanding,
        "`-ftrail` needs the C library and thread-local storage, which `-ffreestanding` does without"
    );
    // Profilers and `__builtin_return_address` count on gcc's default.
    if !settings.optimises() && !settings.chose_frame_pointers {
        settings.code.frame_pointers = cbcc_llvm::FramePointers::OutsideSegments;
    }
    // A sanitizer follows them to note who allocates.
    if settings.code.sanitizer.is_some() && !settings.chose_frame_pointers {
        settings.code.frame_pointers = cbcc_llvm::FramePointers::All;
    }
    settings.code.no_builtins = !settings.semantics.builtins.unwrap_or(!settings.preprocess.freestanding);
    if settings.semantics.exceptions && settings.code.unwind_tables == cbcc_llvm::UnwindTables::None {
        settings.code.unwind_tables = cbcc_llvm::UnwindTables::Synchronous;
    }
    settings.code.verify = std::env::var_os("CBCC_VERIFY").is_some();
    if settings.debug != super::DebugLevel::None && settings.code.compilation_folder.as_os_str().is_empty() {
        settings.code.compilation_folder = std::env::current_dir().context("cannot name the current folder")?;
    }
    for input in &mut settings.inputs {
        if let Input::Source(source) = input
            && settings.is_preprocessed
            && source.language == Language::C
        {
            source.language = Language::Preprocessed;
        }
    }
    ensure!(!settings.emits_llvm || settings.goal != Goal::Program, "`-emit-llvm` needs `-S` or `-c`");
    ensure!(
        !settings.preprocess.tolerate_missing_headers || settings.goal == Goal::Dependencies,
        "`-MG` needs `-M` or `-MM`"
    );
    Ok(())
}
