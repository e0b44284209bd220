//! What the command line makes of each class of message.
//!
//! Invariant: an option that names a warning outranks one that names its group, wherever each stands.

use rustc_hash::FxHashMap;

use crate::{Class, Group, catalogue};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Remark,
    Warning,
    Error,
}

#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// `-w`.
    pub silent: bool,
    /// `-pedantic-errors`.
    pub pedantic_errors: bool,
    /// `-fpermissive`.
    pub permissive: bool,
    /// The passes that `-Rpass=` names.
    pub remarks: Vec<String>,
    all_are_errors: bool,
    enabled: FxHashMap<String, bool>,
    errors: FxHashMap<String, bool>,
}

/// Every name that may follow `-W`: ours, and those of gcc and clang that build files pass.
pub fn warning_names() -> impl Iterator<Item = &'static str> {
    let ours = catalogue::entries().filter_map(|(_, class)| class.option()).chain(["backend"]);
    include_str!("warning_names.txt").split_ascii_whitespace().chain(ours)
}

/// The option that covers `name` along with its kin.
fn family(name: &str) -> Option<&'static str> {
    match name {
        "implicit-int" | "implicit-function-declaration" => Some("implicit"),
        "unused-parameter" | "unused-but-set-parameter" | "unused-macros" | "unused-result" => None,
        "logical-op-parentheses" | "bitwise-op-parentheses" | "shift-op-parentheses" | "dangling-else" => {
            Some("parentheses")
        }
        "format-extra-args" | "format-zero-length" | "format-contains-nul" => Some("format"),
        "sign-conversion" | "float-conversion" => Some("conversion"),
        "maybe-uninitialized" => Some("uninitialized"),
        "return-mismatch" => Some("return-type"),
        _ => name.starts_with("unused-").then_some("unused"),
    }
}

impl Class {
    /// The name of its `-W` option.
    pub fn option(self) -> Option<&'static str> {
        match self {
            Self::Relaxable(name) | Self::Warning(name) | Self::Optional(name, _) => Some(name),
            Self::Error | Self::Remark(_) => None,
        }
    }

    /// The options that govern it, the most particular first.
    pub(crate) fn options(self) -> impl Iterator<Item = &'static str> {
        let group = match self {
            Self::Optional(_, Group::All) => Some("all"),
            Self::Optional(_, Group::Extra) => Some("extra"),
            Self::Optional(_, Group::Pedantic) => Some("pedantic"),
            _ => None,
        };
        [self.option(), self.option().and_then(family), group].into_iter().flatten()
    }
}

impl Policy {
    /// Applies what follows a `-W`, or gives the name in it that is unknown.
    /// Turning off an unknown warning is no mistake, as it is off.
    pub fn apply<'a>(&mut self, option: &'a str) -> Result<(), &'a str> {
        let (option, is_on) = option.strip_prefix("no-").map_or((option, true), |rest| (rest, false));
        if option == "error" {
            self.all_are_errors = is_on;
            return Ok(());
        }
        let as_error = option.strip_prefix("error=").or(option.strip_prefix("error-"));
        let option = as_error.unwrap_or(option);
        let (name, level) = option.split_once('=').unwrap_or((option, ""));
        let name = if name == "sometimes-uninitialized" { "maybe-uninitialized" } else { name };
        if is_on && name != "fatal-errors" && !warning_names().any(|known| known == name) {
            return Err(name);
        }
        if as_error.is_some() {
            self.errors.insert(name.to_owned(), is_on);
        }
        if is_on || as_error.is_none() {
            self.enabled.insert(name.to_owned(), is_on && level != "0");
        }
        if is_on && (name, level) == ("format", "2") {
            self.enabled.extend(["format-security", "format-nonliteral"].map(|name| (name.to_owned(), true)));
        }
        Ok(())
    }

    pub(crate) fn is_on(&self, name: &str) -> bool {
        self.enabled.get(name) == Some(&true)
    }

    /// How grave a message of `class` is, or `None` if it is dropped.
    pub fn severity(&self, class: Class) -> Option<Severity> {
        let said = |choices: &FxHashMap<String, bool>| class.options().find_map(|name| choices.get(name).copied());
        let is_pedantic = self.pedantic_errors && matches!(class, Class::Optional(_, Group::Pedantic));
        let is_on_by_default = match class {
            Class::Error => return Some(Severity::Error),
            Class::Remark(pass) => return self.remarks.iter().any(|name| name == pass).then_some(Severity::Remark),
            Class::Relaxable(_) | Class::Warning(_) => true,
            Class::Optional(..) => is_pedantic || self.is_on("everything"),
        };
        if !said(&self.enabled).unwrap_or(is_on_by_default) {
            return None;
        }
        let is_error = said(&self.errors);
        if matches!(class, Class::Relaxable(_)) && !self.permissive && is_error != Some(false) {
            return Some(Severity::Error);
        }
        let is_error = is_error.unwrap_or(self.all_are_errors || is_pedantic);
        (!self.silent).then_some(if is_error { Severity::Error } else { Severity::Warning })
    }
}
