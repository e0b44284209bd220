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
        self.allowance = limits::ALL_EXPANSIONS;
        self.spend(2 * bytes.len())?;
        if bytes.is_empty() {
            self.pending.extend(parameters.if_empty.iter().rev());
        } else {
            let numbers: Vec<_> = (0..=u8::MAX).map(|byte| self.names.intern(byte.to_string().as_bytes())).collect();
            let place = Token { flags: 0, ..hash };
            let comma = place.replaced(TokenKind::Comma, Symbol::EMPTY);
            let number = |&byte: &u8| place.replaced(TokenKind::Number, numbers[usize::from(byte)]);
            self.pending.extend(parameters.suffix.iter().rev());
            self.pending.extend(bytes.iter().rev().flat_map(|byte| [number(byte), comma]));
            self.pending.pop();
            self.pending.extend(parameters.prefix.iter().rev());
        }
        if let Some(first) = self.pending.last_mut() {
            first.flags |= flag::SPACING;
        }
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
        self.headers.find_resource(&name.path, name.start(self.inclusions.last(), &self.headers, self.sources))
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
