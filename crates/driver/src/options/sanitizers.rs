//! `-fsanitize=` and `-fno-sanitize=`.

use anyhow::{Result, bail, ensure};
use cbcc_ir::Sanitizer;

use super::Settings;

pub fn choose(settings: &mut Settings, list: &str, is_on: bool) {
    for name in list.split(',') {
        settings.sanitizers.retain(|chosen| chosen != name && (is_on || name != "all"));
        settings.sanitizers.extend(is_on.then(|| name.to_owned()));
    }
}

/// Only what the whole command line leaves chosen can be at fault.
pub fn settle(settings: &mut Settings) -> Result<()> {
    for name in &settings.sanitizers {
        match name.as_str() {
            "address" => settings.code.sanitizer = Some(Sanitizer::Address),
            "thread" => settings.code.sanitizer = Some(Sanitizer::Thread),
            // Its library does all the work.
            "leak" => {}
            _ => bail!("`-fsanitize={name}` is not supported: cbcc has the sanitizers `address`, `thread` and `leak`"),
        }
        ensure!(
            name != "thread" || settings.sanitizers.len() == 1,
            "`-fsanitize=thread` cannot be combined with another sanitizer"
        );
        settings.link_arguments.push(format!("-fsanitize={name}").into());
    }
    Ok(())
}
