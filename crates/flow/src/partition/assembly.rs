//! Reads just enough of inline assembly to tell what it has to do with the rest of the module.

/// Directives that define nothing that other assembly could rely on.
const HARMLESS: &str = ".2byte .4byte .8byte .align .ascii .asciz .att_syntax .balign .byte .endr .fill .inst .int \
    .intel_syntax .long .nops .p2align .popsection .previous .pushsection .quad .rept .section .short .skip .space \
    .string .word .zero";

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.') || !byte.is_ascii()
}

/// Everything in `template` that might be a symbol.
pub fn words(template: &[u8]) -> impl Iterator<Item = &[u8]> {
    template.split(|&byte| !is_in_word(byte)).filter(|word| !word.is_empty())
}

/// Whether it defines no symbol, label or macro that code elsewhere in the file could name.
pub fn is_self_contained(template: &[u8]) -> bool {
    // A name with LLVM's unique number in it is as private as a numbered label.
    let text = String::from_utf8_lossy(template).replace("${:uid}", "\0");
    text.split(['\n', ';']).all(is_harmless_statement)
}

fn is_harmless_statement(mut statement: &str) -> bool {
    loop {
        statement = statement.trim_start();
        let length = statement.bytes().take_while(|&byte| is_in_word(byte) || matches!(byte, b'\0' | b'$')).count();
        let (first, rest) = statement.split_at(length);
        match rest.trim_start().strip_prefix(':') {
            Some(rest) if first.contains('\0') || first.bytes().all(|byte| byte.is_ascii_digit()) => statement = rest,
            Some(_) => return false,
            // A comment, a quoted name or a choice of dialect may hide a definition.
            None if rest.starts_with(['/', '"', '(']) && rest.contains(':') => return false,
            None if first.starts_with('.') => {
                return first.starts_with(".cfi_") || HARMLESS.split(' ').any(|harmless| harmless == first);
            }
            None => return !rest.trim_start().starts_with('='),
        }
    }
}
