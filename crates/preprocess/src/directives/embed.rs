//! `#embed` and `__has_embed`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use cbcc_diagnostics::catalogue::preprocess as report;
use cbcc_source::Symbol;

use super::HeaderName;
use crate::headers::read_at_most;
use crate::preprocessor::{Preprocessor, Reported};
use crate::token::flag;
use crate::{Dependency, Token, TokenKind, limits};

#[derive(Default)]
struct Parameters {
    limit: Option<u64>,
    offset: u64,
    prefix: Vec<Token>,
    suffix: Vec<Token>,
    if_empty: Vec<Token>,
    unsupported: Option<Token>,
}

fn read_resource(path: &Path, offset: u64, limit: u64) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let expected = file.metadata()?.len().saturating_sub(offset).min(limit);
    if offset > 0 {
        io::Seek::seek(&mut file, io::SeekFrom::Start(offset))?;
    }
    read_at_most(file.take(limit), expected, limits::EMBED_SIZE)
}

impl Preprocessor<'_> {
    pub(super) fn embed(&mut self, hash: Token) -> Result<(), Reported> {
        let name = self.header_name()?;
        let parameters = self.embed_parameters()?;
        let end = self.read_expanded();
        self.expect(end, TokenKind::End, "a parameter of `#embed`")?;
        if let Some(parameter) = parameters.unsupported {
            return Err(self.report(report::unknown_embed_parameter(parameter.span())));
        }
        let Some(resource) = self.find_resource(&name) else { return self.missing_file(&name) };
        self.headers.depend_on(&resource.path, resource.is_system);
        let bytes = self.resource_bytes(&name, &resource, parameters.offset, parameters.limit.unwrap_or(u64::MAX))?;
        self.embedded += bytes.len() as u64;
        if self.embedded > limits::EMBED_SIZE {
            return Err(self.stop(report::too_much_embedded(name.span)));
        }
        let place = Token { flags: 0, ..hash };
        let tokens = match &bytes[..] {
            [] => parameters.if_empty,
            bytes => [parameters.prefix, self.packed(bytes, place), parameters.suffix].concat(),
        };
        self.pending.extend(tokens.iter().rev());
        if let Some(first) = self.pending.last_mut() {
            first.flags |= flag::SPACING;
        }
        Ok(())
    }

    /// The first and last bytes are numbers of their own, since an operator may stand beside them.
    fn packed(&mut self, bytes: &[u8], place: Token) -> Vec<Token> {
        let [first, middle @ .., last] = bytes else { return self.numbers(bytes, place) };
        let mut tokens = self.numbers(&[*first, *last], place);
        if !middle.is_empty() {
            tokens.splice(1..1, [tokens[1], place.replaced(TokenKind::Bytes, self.names.intern(middle))]);
        }
        tokens
    }

    fn numbers(&mut self, bytes: &[u8], place: Token) -> Vec<Token> {
        let comma = place.replaced(TokenKind::Comma, Symbol::EMPTY);
        let mut number = |byte: u8| place.replaced(TokenKind::Number, self.names.intern_number(byte));
        bytes.iter().flat_map(|&byte| [comma, number(byte)]).skip(1).collect()
    }

    /// Queues the numbers and commas that a [`TokenKind::Bytes`] stands for.
    pub fn unpack(&mut self, token: Token) -> Result<(), Reported> {
        self.spend(2 * self.names.bytes(token.text).len())?;
        let bytes = self.names.bytes(token.text).to_vec();
        let tokens = self.numbers(&bytes, token);
        self.pending.extend(tokens.iter().rev());
        Ok(())
    }

    /// Gives the value of `__STDC_EMBED_NOT_FOUND__`, `__STDC_EMBED_FOUND__` or `__STDC_EMBED_EMPTY__`.
    pub fn has_embed(&mut self) -> Result<u32, Reported> {
        let name = self.header_name()?;
        let parameters = self.embed_parameters()?;
        let Some(resource) = self.find_resource(&name).filter(|_| parameters.unsupported.is_none()) else {
            return Ok(0);
        };
        let first = self.resource_bytes(&name, &resource, parameters.offset, parameters.limit.unwrap_or(1).min(1))?;
        Ok(if first.is_empty() { 2 } else { 1 })
    }

    fn find_resource(&self, name: &HeaderName) -> Option<Dependency> {
        let start = name.start(self.inclusions.last(), &self.headers, self.sources);
        self.headers.find_resource(&name.path, start, &self.options.embed_folders)
    }

    fn resource_bytes(
        &mut self,
        name: &HeaderName,
        file: &Dependency,
        offset: u64,
        limit: u64,
    ) -> Result<Vec<u8>, Reported> {
        read_resource(&file.path, offset, limit)
            .map_err(|error| self.stop(report::unreadable_include(name.span, name.path.display(), error)))
    }

    /// parameters: (scoped-name (`(` balanced-tokens `)`)?)*
    fn embed_parameters(&mut self) -> Result<Parameters, Reported> {
        let (mut parameters, mut seen) = (Parameters::default(), Vec::new());
        loop {
            let first = self.read_expanded();
            if first.kind != TokenKind::Identifier {
                self.unread(first);
                return Ok(parameters);
            }
            let (scope, name) = self.scoped_name(first)?;
            if seen.contains(&name) {
                return Err(self.report(report::duplicate_embed_parameter(first.span(), name)));
            }
            match (scope.as_deref(), name.as_str()) {
                (None, "limit") => parameters.limit = Some(self.embed_count()?),
                (Some("gnu" | "clang"), "offset") => parameters.offset = self.embed_count()?,
                (None, "prefix") => parameters.prefix = self.embed_clause()?,
                (None, "suffix") => parameters.suffix = self.embed_clause()?,
                (None, "if_empty") => parameters.if_empty = self.embed_clause()?,
                _ => {
                    parameters.unsupported = Some(first);
                    let next = self.read_expanded();
                    self.unread(next);
                    if next.kind == TokenKind::OpenParen {
                        self.embed_clause()?;
                    }
                    continue;
                }
            }
            seen.push(name);
        }
    }

    fn embed_count(&mut self) -> Result<u64, Reported> {
        let open = self.read_expanded();
        self.expect(open, TokenKind::OpenParen, "`(`")?;
        let count = self.expression_before(TokenKind::CloseParen, "`)`", true)?.exact();
        u64::try_from(count).map_err(|_| self.report(report::negative_embed_count(open.span())))
    }

    fn embed_clause(&mut self) -> Result<Vec<Token>, Reported> {
        let open = self.read_expanded();
        self.expect(open, TokenKind::OpenParen, "`(`")?;
        let (mut tokens, mut open_parens) = (Vec::new(), 0usize);
        loop {
            let token = self.read_expanded();
            match token.kind {
                TokenKind::End => return Err(self.unexpected(token, "`)`")),
                TokenKind::CloseParen if open_parens == 0 => return Ok(tokens),
                TokenKind::CloseParen => open_parens -= 1,
                TokenKind::OpenParen => open_parens += 1,
                _ => {}
            }
            tokens.push(token);
        }
    }
}
