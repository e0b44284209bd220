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
        let (pass, feature) = match name.as_str() {
            "address" => (Some(Sanitizer::Address), "address_sanitizer"),
            "thread" => (Some(Sanitizer::Thread), "thread_sanitizer"),
            // Its library does all the work.
            "leak" => (None, "leak_sanitizer"),
            _ => bail!("`-fsanitize={name}` is not supported: cbcc has the sanitizers `address`, `thread` and `leak`"),
        };
        settings.code.sanitizer = settings.code.sanitizer.or(pass);
        settings.preprocess.chosen_features.push(feature);
        ensure!(
            name != "thread" || settings.sanitizers.len() == 1,
            "`-fsanitize=thread` cannot be combined with another sanitizer"
        );
        settings.link_arguments.push(format!("-fsanitize={name}").into());
    }
    Ok(())
}
