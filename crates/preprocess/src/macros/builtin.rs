//! The macros whose replacement is computed, such as `__LINE__` and `__has_include`.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use cbcc_diagnostics::catalogue::preprocess as report;
use cbcc_source::Standard;
use chrono::{DateTime, Local, NaiveDateTime};

use crate::preprocessor::{Preprocessor, Reported};
use crate::token::{flag, quote};
use crate::{Token, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Builtin {
    Line,
    Counter,
    IncludeLevel,
    File,
    FileName,
    BaseFile,
    Date,
    Time,
    Timestamp,
    Pragma,
    Has(Test),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Test {
    Include,
    IncludeNext,
    Embed,
    Builtin,
    Attribute,
    CAttribute,
    Feature,
    Extension,
}

pub const BUILTINS: &[(&str, Builtin)] = &[
    ("__LINE__", Builtin::Line),
    ("__COUNTER__", Builtin::Counter),
    ("__INCLUDE_LEVEL__", Builtin::IncludeLevel),
    ("__FILE__", Builtin::File),
    ("__FILE_NAME__", Builtin::FileName),
    ("__BASE_FILE__", Builtin::BaseFile),
    ("__DATE__", Builtin::Date),
    ("__TIME__", Builtin::Time),
    ("__TIMESTAMP__", Builtin::Timestamp),
    ("_Pragma", Builtin::Pragma),
    ("__has_include", Builtin::Has(Test::Include)),
    ("__has_include_next", Builtin::Has(Test::IncludeNext)),
    ("__has_embed", Builtin::Has(Test::Embed)),
    ("__has_builtin", Builtin::Has(Test::Builtin)),
    ("__has_attribute", Builtin::Has(Test::Attribute)),
    ("__has_c_attribute", Builtin::Has(Test::CAttribute)),
    ("__has_feature", Builtin::Has(Test::Feature)),
    ("__has_extension", Builtin::Has(Test::Extension)),
];

/// Features from C11 on, and extensions before it.
const C11_FEATURES: &[&str] =
    &["c_alignas", "c_alignof", "c_atomic", "c_generic_selections", "c_static_assert", "c_thread_local"];
const FEATURES: &[&str] = &["attribute_deprecated_with_message", "enumerator_attributes", "tls"];
const EXTENSIONS: &[&str] = &["gnu_asm", "c_attributes"];

/// The last second of the year 9999.
const LATEST_EPOCH: i64 = 253_402_300_799;

#[derive(Default)]
pub struct BuiltinState {
    pub main_path: PathBuf,
    counter: u64,
    now: Option<NaiveDateTime>,
}

/// `__name__` means the same as `name`.
fn without_underscores(name: &str) -> &str {
    name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(name)
}

impl Preprocessor<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, name: Token) -> Option<Token> {
        let number = match builtin {
            Builtin::Line => self.sources.position(name.location).map_or(0, |position| position.line.into()),
            Builtin::Counter => {
                self.builtins.counter += 1;
                self.builtins.counter - 1
            }
            Builtin::IncludeLevel => self.inclusions.len().saturating_sub(1) as u64,
            Builtin::Has(test) => self.nested(|this| this.test(test, name)).unwrap_or(0).into(),
            // In an argument it waits for the rescan, so that it takes effect where the argument is put.
            Builtin::Pragma if self.depth > 0 || self.lexer.in_directive => return Some(name),
            Builtin::Pragma => {
                let _ = self.pragma_operator(name);
                // What follows begins a line of `-E`'s text.
                *self.pending.last_mut().map_or(&mut self.lexer.flags, |next| &mut next.flags) |= flag::SPACING;
                return None;
            }
            _ => {
                let mut literal = Vec::new();
                quote(&self.builtin_text(builtin, name), &mut literal);
                return Some(name.replaced(TokenKind::String, self.names.intern(&literal)));
            }
        };
        Some(name.replaced(TokenKind::Number, self.names.intern(number.to_string().as_bytes())))
    }

    fn builtin_text(&mut self, builtin: Builtin, name: Token) -> Vec<u8> {
        let path = self.sources.position(name.location).map_or(Path::new(""), |position| position.path);
        let (time, format) = match builtin {
            Builtin::File => return self.mapped(path),
            Builtin::BaseFile => return self.mapped(&self.builtins.main_path),
            Builtin::FileName => return path.file_name().unwrap_or_default().as_bytes().to_vec(),
            Builtin::Date => (self.now(name), "%b %e %Y"),
            Builtin::Time => (self.now(name), "%T"),
            _ => {
                let file = self.inclusions.last().map(|inclusion| &self.sources.file(inclusion.file).path);
                let modified = file.and_then(|path| path.metadata().and_then(|found| found.modified()).ok());
                let modified = modified.map(|time| DateTime::<Local>::from(time).naive_local());
                (self.fixed_time(name).or(modified).unwrap_or_else(|| self.now(name)), "%a %b %e %T %Y")
            }
        };
        self.report(report::date_time(name.span(), self.text_of(name)));
        time.format(format).to_string().into_bytes()
    }

    fn mapped(&self, path: &Path) -> Vec<u8> {
        cbcc_source::remap(path, &self.options.macro_prefix_map)
    }

    fn now(&mut self, name: Token) -> NaiveDateTime {
        let now = self.builtins.now.or_else(|| self.fixed_time(name)).unwrap_or_else(|| Local::now().naive_local());
        *self.builtins.now.insert(now)
    }

    /// The time that a reproducible build asks for.
    fn fixed_time(&mut self, name: Token) -> Option<NaiveDateTime> {
        let value = std::env::var_os("SOURCE_DATE_EPOCH")?;
        let seconds = value.to_str().and_then(|text| text.parse().ok()).filter(|s| (0..=LATEST_EPOCH).contains(s));
        if seconds.is_none() {
            self.report(report::invalid_source_date(name.span(), LATEST_EPOCH));
        }
        Some(DateTime::from_timestamp(seconds?, 0)?.naive_utc())
    }

    /// test: name `(` operand `)`
    fn test(&mut self, test: Test, name: Token) -> Result<u32, Reported> {
        if !self.take_open_paren() {
            return Err(self.report(report::missing_operand(name.span(), self.text_of(name))));
        }
        let answer = match test {
            Test::Include | Test::IncludeNext => self.has_include(test == Test::IncludeNext)?.into(),
            Test::Embed => self.has_embed()?,
            Test::Attribute | Test::CAttribute => self.has_attribute(test)?,
            Test::Builtin | Test::Feature | Test::Extension => {
                // A header may have made a macro of the very name that is asked about.
                let operand = self.read();
                let operand = self.operand_name(operand)?;
                let feature = without_underscores(&operand);
                let has_c11 = test == Test::Extension || self.options.dialect.since(Standard::C11);
                u32::from(if test == Test::Builtin {
                    (self.options.features.has_builtin)(&operand, self.target)
                } else {
                    FEATURES.contains(&feature)
                        || self.options.chosen_features.contains(&feature)
                        || has_c11 && C11_FEATURES.contains(&feature)
                        || test == Test::Extension && EXTENSIONS.contains(&feature)
                })
            }
        };
        let close = self.read_expanded();
        self.expect(close, TokenKind::CloseParen, "`)`").map(|_| answer)
    }

    fn operand_name(&mut self, token: Token) -> Result<String, Reported> {
        self.expect(token, TokenKind::Identifier, "a name").map(|token| self.text_of(token))
    }

    /// scoped-name: name | name `::` name
    pub fn scoped_name(&mut self, first: Token) -> Result<(Option<String>, String), Reported> {
        let first = without_underscores(&self.operand_name(first)?).to_owned();
        let next = self.read_expanded();
        if next.kind != TokenKind::ColonColon {
            self.unread(next);
            return Ok((None, first));
        }
        let second = self.read_expanded();
        Ok((Some(first), without_underscores(&self.operand_name(second)?).to_owned()))
    }

    fn has_attribute(&mut self, test: Test) -> Result<u32, Reported> {
        let (first, features) = (self.read_expanded(), self.options.features);
        let (scope, name) = self.scoped_name(first)?;
        Ok(match scope.as_deref() {
            None if test == Test::CAttribute => (features.has_c_attribute)(&name),
            None | Some("gnu") => (features.has_attribute)(&name).into(),
            Some(_) => 0,
        })
    }
}
