//! The first phase of translation, done once for each file.
//!
//! Invariant: every line keeps its number, and ends in `\n` or `\r\n`.

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// DOS editors end a file with Ctrl-Z.
const END_OF_FILE: u8 = 0x1a;

pub fn normalize(mut text: Vec<u8>, trigraphs: bool) -> Vec<u8> {
    if text.starts_with(BYTE_ORDER_MARK) {
        text.drain(..BYTE_ORDER_MARK.len());
    }
    text.pop_if(|last| *last == END_OF_FILE);
    let mut at = 0;
    while let Some(found) = memchr::memchr(b'\r', &text[at..]) {
        at += found + 1;
        if text.get(at) != Some(&b'\n') {
            text[at - 1] = b'\n';
        }
    }
    if trigraphs { replace_trigraphs(text) } else { text }
}

fn replace_trigraphs(text: Vec<u8>) -> Vec<u8> {
    let (mut replaced, mut copied) = (Vec::new(), 0);
    for at in memchr::memchr_iter(b'?', &text) {
        if let [_, b'?', last, ..] = text[at..]
            && let Some(index) = memchr::memchr(last, b"=(/)'<!>-")
        {
            replaced.extend_from_slice(&text[copied..at]);
            replaced.push(b"#[\\]^{|}~"[index]);
            copied = at + 3;
        }
    }
    if copied == 0 {
        return text;
    }
    replaced.extend_from_slice(&text[copied..]);
    replaced
}
