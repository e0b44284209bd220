//! Passes over text without making tokens of it.

use super::Lexer;
use super::blank::{Comment, after_splices, comment, splice_end, splice_start};
use super::scan::{self, byte};

impl Lexer {
    /// Where the next token starts, or the end of the text, or of the line if `within_line`.
    pub(super) fn next_start(&self, within_line: bool) -> usize {
        let (text, mut at) = (self.text.as_slice(), self.at);
        loop {
            at = match byte(text, at) {
                b'\n' if within_line => return at,
                b' ' | b'\t'..=b'\r' => at + 1,
                b'/' => match comment(text, at, self.rules) {
                    Some(Comment::Block { end } | Comment::Line { end }) => end,
                    _ => return at,
                },
                _ => match splice_end(text, at) {
                    Some(end) => end,
                    None => return at,
                },
            }
        }
    }

    /// Goes to the newline that ends this line. It stops at a comment that is never closed, and gives false.
    pub fn skip_line(&mut self) -> bool {
        let (text, mut at) = (self.text.as_slice(), self.at);
        let closed = loop {
            let Some(&next) = text.get(at) else { break true };
            at = match next {
                b'\n' => break true,
                b'/' => match comment(text, at, self.rules) {
                    Some(Comment::Block { end } | Comment::Line { end }) => end,
                    Some(Comment::Unclosed) => break false,
                    None => at + 1,
                },
                b'\\' => splice_end(text, at).unwrap_or(at + 1),
                b'"' | b'\'' => quoted_end(text, at),
                // A quote in a number is a separator.
                b'0'..=b'9' if self.rules.c23 && (at == 0 || !scan::is_word(text[at - 1])) => {
                    at + scan::first_token(&text[at..], self.rules).1
                }
                _ => at + 1,
            }
        };
        self.at = at;
        closed
    }

    /// Goes past the `#` of the next directive. Without one, it gives false, and no token is left.
    pub fn skip_to_directive(&mut self) -> bool {
        while self.skip_line() {
            // A line without these bytes neither is a directive nor opens a comment.
            let rest = &self.text[self.at..];
            let Some(mut start) = memchr::memchr3(b'#', b'/', b'%', rest) else {
                self.at = self.text.len();
                break;
            };
            while let Some(newline) = rest[..start].iter().rposition(|&byte| byte == b'\n') {
                start = newline;
                if splice_start(rest, newline).is_none() {
                    break;
                }
            }
            self.at += start + 1;
            self.at = self.next_start(true);
            let second = after_splices(&self.text, self.at + 1);
            self.at = match (byte(&self.text, self.at), byte(&self.text, second)) {
                (b'#', _) => self.at + 1,
                (b'%', b':') if self.rules.digraphs => second + 1,
                _ => continue,
            };
            return true;
        }
        false
    }
}

fn quoted_end(text: &[u8], open: usize) -> usize {
    let (mut at, mut escaped) = (open + 1, false);
    loop {
        at = after_splices(text, at);
        match text.get(at) {
            None | Some(b'\n') => return at,
            Some(&byte) if byte == text[open] && !escaped => return at + 1,
            Some(&byte) => escaped = byte == b'\\' && !escaped,
        }
        at += 1;
    }
}
