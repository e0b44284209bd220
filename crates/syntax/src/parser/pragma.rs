//! The pragmas that the preprocessor passes on. They stand outside the grammar, and are read in order as the
//! cursor passes them.

use cbcc_diagnostics::Diagnostic;
use cbcc_preprocess::literal::{self, Number};

use super::*;

/// `GCC optimize` options that give programs a meaning which they otherwise lack. A prefix covers its variants.
const SEMANTIC_OPTIONS: [&str; 18] = [
    "wrapv",
    "trapv",
    "no-strict-aliasing",
    "no-strict-overflow",
    "no-delete-null-pointer-checks",
    "no-finite-loops",
    "rounding-math",
    "signaling-nans",
    "float-store",
    "single-precision-constant",
    "short-enums",
    "short-wchar",
    "pack-struct",
    "signed-char",
    "unsigned-char",
    "exceptions",
    "non-call-exceptions",
    "stack-protector",
];

pub(super) struct Pragmas<'a> {
    unread: &'a [cbcc_preprocess::Pragma],
    /// Read, but not yet among the tree's items.
    items: Vec<Item>,
    pack: Option<u8>,
    /// Each `pack(push)`, with its label.
    pushed_packs: Vec<(Option<String>, Option<u8>)>,
    pushed_visibilities: usize,
    pushed_options: usize,
}

impl<'a> Pragmas<'a> {
    pub fn new(unread: &'a [cbcc_preprocess::Pragma]) -> Self {
        let (items, pushed_packs) = (Vec::new(), Vec::new());
        Self { unread, items, pack: None, pushed_packs, pushed_visibilities: 0, pushed_options: 0 }
    }

    /// `pack(n)`, `pack()`, `pack(push [, label] [, n])` or `pack(pop [, label] [, n])`
    fn pack(&mut self, words: &[&str], span: Span) -> Result<(), Diagnostic> {
        let form = "([push|pop,] [LABEL,] [1|2|4|8|16])";
        let malformed = || catalogue::malformed_pragma(span, "pack", form);
        let ["(", inside @ .., ")"] = words else { return Err(malformed()) };
        let (action, arguments) = match inside {
            [] => (None, &["0"][..]),
            [action @ ("push" | "pop")] => (Some(*action), &[][..]),
            [action @ ("push" | "pop"), ",", arguments @ ..] if !arguments.is_empty() => (Some(*action), arguments),
            arguments => (None, arguments),
        };
        let is_label = |word: &str| action.is_some() && word.starts_with(|c: char| c.is_alphabetic() || c == '_');
        let (label, value) = match *arguments {
            [] => (None, None),
            [label] if is_label(label) => (Some(label), None),
            [label, ",", value] if is_label(label) => (Some(label), Some(value)),
            [value] => (None, Some(value)),
            _ => return Err(malformed()),
        };
        let value = value.map(|value| alignment(value).ok_or_else(malformed)).transpose()?;
        match action {
            Some("push") => self.pushed_packs.push((label.map(str::to_owned), self.pack)),
            Some(_) => {
                let pushed =
                    self.pushed_packs.iter().rposition(|(name, _)| label.is_none() || name.as_deref() == label);
                let pushed = pushed.ok_or_else(|| catalogue::pop_without_push(span, "pack"))?;
                self.pack = self.pushed_packs[pushed].1;
                self.pushed_packs.truncate(pushed);
            }
            None => {}
        }
        if let Some(bytes) = value {
            self.pack = (bytes != 0).then_some(bytes);
        }
        Ok(())
    }
}

fn alignment(spelling: &str) -> Option<u8> {
    let Ok(Number::Integer(integer)) = literal::number(spelling.as_bytes()) else { return None };
    u8::try_from(integer.value).ok().filter(|bytes| matches!(bytes, 0 | 1 | 2 | 4 | 8 | 16))
}

fn unquoted(word: &str) -> Option<&str> {
    word.strip_prefix('"')?.strip_suffix('"')
}

fn pop(pushed: &mut usize, span: Span, name: &str) -> Result<(), Diagnostic> {
    *pushed = pushed.checked_sub(1).ok_or_else(|| catalogue::pop_without_push(span, name))?;
    Ok(())
}

fn visibility(word: &str) -> Option<Visibility> {
    match word {
        "default" => Some(Visibility::Default),
        "hidden" => Some(Visibility::Hidden),
        "protected" => Some(Visibility::Protected),
        "internal" => Some(Visibility::Internal),
        _ => None,
    }
}

fn diagnostic_pragma(words: &[&str], span: Span) -> Option<DiagnosticPragma> {
    let (action, option) = match *words {
        ["push"] => (DiagnosticAction::Push, None),
        ["pop"] => (DiagnosticAction::Pop, None),
        ["ignored", option] => (DiagnosticAction::Ignored, Some(option)),
        ["warning", option] => (DiagnosticAction::Warning, Some(option)),
        ["error", option] => (DiagnosticAction::Error, Some(option)),
        _ => return None,
    };
    let option = option.map_or(Some(""), |option| unquoted(option)?.strip_prefix("-W"))?.to_owned();
    Some(DiagnosticPragma { location: span.start, action, option })
}

/// Accepts a pragma that cannot change what a valid program does, and reports any other.
fn check_ignorable(words: &[&str], span: Span) -> Result<(), Diagnostic> {
    let unsupported = |length: usize| Err(catalogue::unsupported_pragma(span, words[..length].join(" ")));
    match *words {
        [] | ["unroll" | "nounroll" | "unroll_and_jam" | "nounroll_and_jam" | "region" | "endregion" | "mark", ..] => {
            Ok(())
        }
        ["GCC", "unroll" | "nounroll" | "ivdep" | "novector", ..] | ["clang", "loop" | "optimize", ..] => Ok(()),
        ["STDC", "FP_CONTRACT" | "CX_LIMITED_RANGE", "ON" | "OFF" | "DEFAULT"] => Ok(()),
        ["STDC", "FENV_ACCESS" | "FLOAT_CONST_DECIMAL64", "OFF" | "DEFAULT"] => Ok(()),
        ["STDC", "FENV_ROUND", "FE_DYNAMIC"] | ["ms_struct", "off" | "reset"] => Ok(()),
        // Every target is little-endian.
        ["scalar_storage_order", "default"] | ["scalar_storage_order", "little", "-", "endian"] => Ok(()),
        ["STDC", "FENV_ACCESS", "ON"] => Err(catalogue::fenv_access(span)),
        ["scalar_storage_order" | "ms_struct" | "align" | "options" | "float_control", ..] => unsupported(1),
        ["STDC", "FENV_ROUND" | "FLOAT_CONST_DECIMAL64", ..] | ["clang", "attribute" | "section", ..] => unsupported(2),
        ["GCC", "optimize", ref arguments @ ..] => {
            let mut options = arguments.iter().filter_map(|word| unquoted(word)).flat_map(|list| list.split(','));
            let is_semantic = |option: &&str| {
                let name = option.trim().strip_prefix("-f").unwrap_or(option.trim());
                SEMANTIC_OPTIONS.iter().any(|semantic| name.starts_with(semantic))
            };
            options.find(is_semantic).map_or(Ok(()), |option| {
                Err(catalogue::unsupported_pragma(span, format_args!("GCC optimize (\"{option}\")")))
            })
        }
        [vendor @ ("GCC" | "clang" | "STDC"), name, ..] => {
            Err(catalogue::unknown_pragma(span, format!("{vendor} {name}")))
        }
        [name, ..] => Err(catalogue::unknown_pragma(span, name)),
    }
}

impl Parser<'_> {
    pub(super) fn pack_in_force(&mut self) -> Option<u8> {
        self.read_pragmas();
        self.pragmas.pack
    }

    pub(super) fn add_pragma_items(&mut self) {
        self.read_pragmas();
        self.tree.items.append(&mut self.pragmas.items);
    }

    /// Reads those that stand before the current token.
    fn read_pragmas(&mut self) {
        while let [pragma, rest @ ..] = self.pragmas.unread
            && pragma.before as usize <= self.position
        {
            self.pragmas.unread = rest;
            match self.pragma(&pragma.tokens, pragma.span) {
                Ok(Some(kind)) => self.pragmas.items.push(Item::Pragma(Pragma { kind, span: pragma.span })),
                Ok(None) => {}
                Err(diagnostic) => self.report(diagnostic),
            }
        }
    }

    fn pragma(&mut self, tokens: &[Token], span: Span) -> Result<Option<PragmaKind>, Diagnostic> {
        let spellings: Vec<String> = tokens.iter().map(|&token| self.spelling(token)).collect();
        let words: Vec<&str> = spellings.iter().map(String::as_str).collect();
        let is_name = |index: usize| tokens[index].kind == TokenKind::Identifier;
        let name = |index: usize| cursor::name_of(tokens[index]);
        let malformed = |name: &str, form: &str| Err(catalogue::malformed_pragma(span, name, form));
        Ok(Some(match words[..] {
            ["weak", _] if is_name(1) => PragmaKind::Weak { name: name(1), target: None },
            ["weak", _, "=", _] if is_name(1) && is_name(3) => {
                PragmaKind::Weak { name: name(1), target: Some(name(3)) }
            }
            ["weak", ..] => return malformed("weak", "NAME [= TARGET]"),
            ["redefine_extname", _, _] if is_name(1) && is_name(2) => {
                PragmaKind::RedefineExtname { name: name(1), symbol: name(2) }
            }
            ["redefine_extname", ..] => return malformed("redefine_extname", "NAME SYMBOL"),
            ["GCC", "visibility", "push", "(", word, ")"] if let Some(visibility) = visibility(word) => {
                self.pragmas.pushed_visibilities += 1;
                PragmaKind::PushVisibility(visibility)
            }
            ["GCC", "visibility", "pop"] => {
                pop(&mut self.pragmas.pushed_visibilities, span, "GCC visibility pop")?;
                PragmaKind::PopVisibility
            }
            ["GCC", "visibility", ..] => return malformed("GCC visibility", "push(default|hidden|protected|internal)"),
            ["GCC", "target", ..] => match self.target_options(&tokens[2..]) {
                Some(options) => PragmaKind::Target(options),
                None => return malformed("GCC target", "(\"OPTION\", ...)"),
            },
            ["GCC", "push_options"] => {
                self.pragmas.pushed_options += 1;
                PragmaKind::PushOptions
            }
            ["GCC", "pop_options"] => {
                pop(&mut self.pragmas.pushed_options, span, "GCC pop_options")?;
                PragmaKind::PopOptions
            }
            ["GCC", "reset_options"] => PragmaKind::ResetOptions,
            ["GCC" | "clang", "diagnostic", ref rest @ ..] => {
                let pragma =
                    diagnostic_pragma(rest, span).ok_or_else(|| catalogue::malformed_diagnostic_pragma(span))?;
                self.tree.diagnostic_pragmas.push(pragma);
                return Ok(None);
            }
            ["pack", ref rest @ ..] => return self.pragmas.pack(rest, span).map(|()| None),
            _ => return check_ignorable(&words, span).map(|()| None),
        }))
    }

    /// strings (`,` strings)*, perhaps in parentheses
    fn target_options(&mut self, tokens: &[Token]) -> Option<List<Strings>> {
        let tokens = match tokens {
            [open, inside @ .., close] if open.kind == TokenKind::OpenParen && close.kind == TokenKind::CloseParen => {
                inside
            }
            _ => tokens,
        };
        let mut options = Vec::new();
        for option in tokens.split(|token| token.kind == TokenKind::Comma) {
            let pieces = option.iter().map(|token| (token.kind == TokenKind::String).then_some(token.text));
            let span = option.first()?.span().to(option.last()?.span());
            options.push(Strings { pieces: self.tree.list(&pieces.collect::<Option<Vec<_>>>()?), span });
        }
        Some(self.tree.list(&options))
    }
}
