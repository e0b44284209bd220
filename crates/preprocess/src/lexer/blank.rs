//! Finds the ends of line splices and comments.

use super::scan::{Rules, byte};

fn is_trailing_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

/// The end of the splice at `at`, if there is one. As in gcc, spaces may follow the backslash.
#[inline]
pub fn splice_end(text: &[u8], mut at: usize) -> Option<usize> {
    if byte(text, at) != b'\\' {
        return None;
    }
    at += 1;
    while is_trailing_space(byte(text, at)) {
        at += 1;
    }
    (byte(text, at) == b'\n').then_some(at + 1)
}

#[inline]
pub fn after_splices(text: &[u8], mut at: usize) -> usize {
    while let Some(end) = splice_end(text, at) {
        at = end;
    }
    at
}

/// The backslash that splices away the newline at `newline`.
#[inline]
pub fn splice_start(text: &[u8], newline: usize) -> Option<usize> {
    text[..newline].iter().rposition(|&byte| !is_trailing_space(byte)).filter(|&last| text[last] == b'\\')
}

pub enum Comment {
    Block {
        end: usize,
    },
    /// It ends before its newline.
    Line {
        end: usize,
    },
    Unclosed,
}

/// The comment that the `/` at `at` opens, if any.
#[inline]
pub fn comment(text: &[u8], at: usize, rules: Rules) -> Option<Comment> {
    let second = after_splices(text, at + 1);
    match byte(text, second) {
        b'*' => Some(block_comment(text, second + 1)),
        // In C89, `a //**/ b` is a division.
        b'/' if rules.line_comments || byte(text, second + 1) != b'*' => {
            Some(Comment::Line { end: line_comment_end(text, second + 1) })
        }
        _ => None,
    }
}

fn block_comment(text: &[u8], start: usize) -> Comment {
    // Comments hold far fewer slashes than stars.
    let inside = &text[start..];
    for slash in memchr::memchr_iter(b'/', inside) {
        let mut before = &inside[..slash];
        while let [.., b'\n'] = before
            && let Some(backslash) = splice_start(before, before.len() - 1)
        {
            before = &before[..backslash];
        }
        if let [.., b'*'] = before {
            return Comment::Block { end: start + slash + 1 };
        }
    }
    Comment::Unclosed
}

fn line_comment_end(text: &[u8], mut at: usize) -> usize {
    while let Some(length) = memchr::memchr(b'\n', &text[at..]) {
        let line = &text[at..at + length];
        match splice_start(line, length) {
            Some(backslash) if !ends_inside_shift_jis(&line[..backslash]) => at += length + 1,
            _ => return at + length,
        }
    }
    text.len()
}

/// Whether the next byte would be the second of a Shift_JIS character, as 0x5C is in 表 and 能.
#[cold]
fn ends_inside_shift_jis(line: &[u8]) -> bool {
    let is_euc_jp =
        line.split(u8::is_ascii).all(|run| run.len() % 2 == 0 && run.iter().all(|&b| b > 0xa0 || b == 0x8e));
    let inside = line.iter().fold(false, |inside, byte| !inside && matches!(byte, 0x81..=0x9f | 0xe0..=0xfc));
    inside && !is_euc_jp && str::from_utf8(line).is_err()
}
