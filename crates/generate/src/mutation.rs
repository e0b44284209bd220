//! Changes whole tokens and lines of a source, which gets past the parser far more often than changing bytes does.

use fastrand::Rng;

const NUMBERS: &str =
    "0 1 -1 3 64 128 255 4097 65536 0x7fffffff 0x80000000 0x7fffffffffffffff 18446744073709551615u 0.5 1e999 1.0i \"\"";
/// Here `~` stands for a space.
const TYPES: &str = "void _Bool char short int long unsigned float double long~double _Float16 _Float128 __int128 \
    _Complex~float _Complex~int _Atomic~int _Atomic~long~double _BitInt(7) unsigned~_BitInt(70) __code __auto_type \
    struct{} struct{char~a[3];} union{float~a;long~b;} __typeof__(int[2]) void* \
    __attribute__((vector_size(2)))char __attribute__((vector_size(16)))int __attribute__((vector_size(64)))float";
const SPECIFIERS: &str = "const volatile _Atomic _Complex static extern typedef register inline constexpr auto \
    _Thread_local _Noreturn _Alignas(64) __data __out par";
const ATTRIBUTES: &str = "weak always_inline noinline naked packed aligned(256) used cold const pure flatten noreturn \
    returns_twice constructor section(\"x\") visibility(\"hidden\") may_alias malloc nonnull transparent_union common \
    gnu_inline cleanup(free) mode(QI) vector_size(32) alias(\"main\") weakref(\"main\") ifunc(\"main\")";
const OPERATORS: &str = "+ - * / % << >> < == & | ^ && || = += <<= , ?: ! ~ ++ . -> sizeof [0] ()";
/// What may stand before and after a line.
const WRAPPINGS: [(&str, &str); 6] = [
    ("", ""),
    ("if (0) {", "}"),
    ("for (;;) {", "}"),
    ("({", "});"),
    ("switch (1) { case 0:;", "}"),
    ("{ int varying[!__builtin_frame_address(0) + 1];", "}"),
];

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn any_of(words: &str, rng: &mut Rng) -> String {
    let word = rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap_or_default();
    if word == "~" { word.to_owned() } else { word.replace('~', " ") }
}

fn is_among(words: &str, token: &[u8]) -> bool {
    words.split(' ').any(|word| word.as_bytes() == token)
}

/// `text` with one change, or with none if it is blank.
pub fn mutate(text: &[u8], rng: &mut Rng) -> Vec<u8> {
    let by_line = rng.u8(..5) == 0;
    let mut pieces: Vec<&[u8]> = match by_line {
        true => text.split_inclusive(|&byte| byte == b'\n').collect(),
        false => text.chunk_by(|&left, &right| is_word(left) && is_word(right)).collect(),
    };
    let solid: Vec<usize> = (0..pieces.len()).filter(|&index| !pieces[index].trim_ascii().is_empty()).collect();
    // A type or a number can most often be changed and leave the program valid.
    let is_pliant = |&index: &usize| pieces[index][0].is_ascii_digit() || is_among(TYPES, pieces[index]);
    let tries = if by_line { 1 } else { rng.usize(1..12) };
    let tried: Vec<usize> = (0..tries).filter_map(|_| rng.choice(&solid).copied()).collect();
    let (Some(here), Some(&there)) =
        (tried.iter().copied().find(is_pliant).or(tried.first().copied()), rng.choice(&solid))
    else {
        return text.to_vec();
    };
    let (piece, other) = (pieces[here], pieces[there]);
    let replacement: Vec<u8> = match rng.u8(..8) {
        0 => Vec::new(),
        _ if by_line => {
            let (open, close) = *crate::pick(rng, &WRAPPINGS);
            [open.as_bytes(), other, close.as_bytes(), b"\n", piece].concat()
        }
        1 if piece[0].is_ascii_digit() => [b"(", any_of(TYPES, rng).as_bytes(), b")", piece].concat(),
        _ if piece[0].is_ascii_digit() => any_of(NUMBERS, rng).into(),
        1 | 2 if is_word(piece[0]) => [any_of(SPECIFIERS, rng).as_bytes(), b" ", piece].concat(),
        3 | 4 if is_word(piece[0]) => [b"__attribute__((", any_of(ATTRIBUTES, rng).as_bytes(), b")) ", piece].concat(),
        _ if is_among(TYPES, piece) => any_of(TYPES, rng).into(),
        _ if is_among(SPECIFIERS, piece) => any_of(SPECIFIERS, rng).into(),
        _ if is_among(OPERATORS, piece) => any_of(OPERATORS, rng).into(),
        _ => other.to_vec(),
    };
    pieces[here] = &replacement;
    pieces.concat()
}
