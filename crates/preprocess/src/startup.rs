//! What is read before the main file: predefined macros, `-D` and `-U`, and the files that options name.

use std::path::Path;
use std::sync::Arc;

use cbcc_source::{Span, Standard};

use crate::directives::HeaderName;
use crate::headers::Start;
use crate::lexer::normalize;
use crate::preprocessor::{Move, Note, Preprocessor};
use crate::{Input, MacroOption, Mode};

const STANDARD: &str = "\
#define __STDC__ 1
#define __STDC_UTF_16__ 1
#define __STDC_UTF_32__ 1
#define __STDC_EMBED_NOT_FOUND__ 0
#define __STDC_EMBED_FOUND__ 1
#define __STDC_EMBED_EMPTY__ 2
#define __CBC__ 1
";

/// With this version of gcc, glibc's headers take their modern paths.
const COMPILER: &str = concat!(
    "\
#define __cbcc__ 1
#define __GNUC__ 12
#define __GNUC_MINOR__ 2
#define __GNUC_PATCHLEVEL__ 0
#define __GNUC_EXECUTION_CHARSET_NAME \"UTF-8\"
#define __GNUC_WIDE_EXECUTION_CHARSET_NAME \"UTF-32LE\"
#define __VERSION__ \"cbcc ",
    env!("CARGO_PKG_VERSION"),
    "\"\n"
);

impl Preprocessor<'_> {
    pub fn read_all(&mut self, input: Input) {
        if self.options.mode != Mode::Preprocessed {
            self.macros.define_builtins(self.names);
            self.read_text("<built-in>".as_ref(), self.predefined_macros(), true);
            self.read_text("<command-line>".as_ref(), self.command_line_macros(), false);
            self.read_named_files();
        }
        if !self.stopped {
            let text = normalize(input.text, self.rules.trigraphs);
            self.output.reserve(text.len() / 8);
            self.builtins.main_path = input.path.clone();
            self.read_text(&input.path, text, false);
        }
    }

    fn read_text(&mut self, path: &Path, text: Vec<u8>, is_system: bool) {
        if self.enter_file(path.to_owned(), Arc::new(text), None, is_system, Move::Renaming).is_ok() {
            self.run();
        }
    }

    fn predefined_macros(&self) -> Vec<u8> {
        let dialect = self.options.dialect;
        let version = match dialect.standard {
            _ if self.options.mode == Mode::Assembler => "#define __ASSEMBLER__ 1\n",
            Standard::C89 => "",
            Standard::C94 => "#define __STDC_VERSION__ 199409L\n",
            Standard::C99 => "#define __STDC_VERSION__ 199901L\n",
            Standard::C11 => "#define __STDC_VERSION__ 201112L\n",
            Standard::C17 => "#define __STDC_VERSION__ 201710L\n",
            Standard::C23 => "#define __STDC_VERSION__ 202311L\n",
        };
        let mut parts = vec![STANDARD, version];
        if !self.options.only_standard_macros {
            parts.push(COMPILER);
            parts.extend(self.target.macros(dialect));
            parts.extend((!dialect.gnu).then_some("#define __STRICT_ANSI__ 1\n"));
        }
        parts.push(&self.options.predefined);
        parts.concat().into_bytes()
    }

    fn command_line_macros(&self) -> Vec<u8> {
        let mut text = Vec::new();
        for option in &self.options.macros {
            let (MacroOption::Define(argument) | MacroOption::Undefine(argument)) = option;
            let line = &argument[..memchr::memchr2(b'\n', b'\r', argument).unwrap_or(argument.len())];
            let parts: [&[u8]; 4] = match (option, memchr::memchr(b'=', line)) {
                (MacroOption::Undefine(_), _) => [b"#undef ", line, b"", b""],
                (_, Some(equals)) => [b"#define ", &line[..equals], b" ", &line[equals + 1..]],
                (_, None) => [b"#define ", line, b" ", b"1"],
            };
            text.extend(parts.concat());
            // The comment keeps a last backslash from splicing the next option on.
            text.extend(if line.trim_ascii_end().ends_with(b"\\") { &b"/**/\n"[..] } else { b"\n" });
        }
        text
    }

    fn read_named_files(&mut self) {
        let options = self.options;
        for path in &options.macro_files {
            let (tokens, notes) = (self.output.len(), self.notes.len());
            self.read_named_file(path, false);
            self.output.truncate(tokens);
            self.notes.truncate(notes);
        }
        let predefinitions = Path::new("stdc-predef.h");
        if !options.freestanding
            && !options.system_folders.is_empty()
            && matches!(self.headers.find(predefinitions, Start::Angled), Ok(Some(_)))
        {
            self.read_named_file(predefinitions, true);
        }
        for path in &options.include_files {
            self.read_named_file(path, false);
        }
    }

    fn read_named_file(&mut self, path: &Path, angled: bool) {
        let command_line = self.lexer.clone();
        let name = HeaderName { path: path.to_owned(), angled, span: Span::NOWHERE };
        if !self.stopped && self.include_header(&name, false).is_ok() && !self.inclusions.is_empty() {
            self.run();
            self.note(Note::Moved { to: command_line.location(), by: Move::Returning });
            self.lexer = command_line;
        }
    }
}
