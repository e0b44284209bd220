//! Changes whole tokens and lines, which gets past the parser far more often than changing bytes does.

use fastrand::Rng;

const NUMBERS: &str =
    "0 1 -1 64 128 255 65536 0x7fffffff 0x80000000 0x7fffffffffffffff 18446744073709551615u 0.5 1e999 1.0i \"\"";
const TYPES: &str = "void _Bool char short int long unsigned float double _Complex __int128 _BitInt(7) __code const \
    volatile _Atomic static extern typedef register inline constexpr auto __auto_type struct{} int[] int*";
const OPERATORS: &str = "+ - * / % << >> < == & | ^ && || = += <<= , ?: ! ~ ++ . -> sizeof [0] ()";

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn any_of<'a>(words: &'a str, random: &mut Rng) -> &'a [u8] {
    random.choice(words.split(' ').collect::<Vec<_>>()).unwrap_or_default().as_bytes()
}

fn is_among(words: &str, token: &[u8]) -> bool {
    words.split(' ').any(|word| word.as_bytes() == token)
}

/// As libFuzzer's own mutator: `buffer` holds `size` bytes, and the result is the new size.
pub fn mutate(buffer: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let (mut random, text) = (Rng::with_seed(seed.into()), buffer[..size].to_vec());
    if size == 0 || random.u8(..4) == 0 {
        return libfuzzer_sys::fuzzer_mutate(buffer, size, max_size);
    }
    let by_line = random.u8(..5) == 0;
    let mut pieces: Vec<&[u8]> = match by_line {
        true => text.split_inclusive(|&byte| byte == b'\n').collect(),
        false => text.chunk_by(|&left, &right| is_word(left) && is_word(right)).collect(),
    };
    let solid: Vec<usize> = (0..pieces.len()).filter(|&index| !pieces[index].trim_ascii().is_empty()).collect();
    let (Some(&here), Some(&there)) = (random.choice(&solid), random.choice(&solid)) else { return size };
    match random.u8(..6) {
        0 => _ = pieces.remove(here),
        _ if by_line => pieces.insert(here, pieces[there]),
        1 if is_word(pieces[here][0]) => _ = pieces.splice(here..here, [any_of(TYPES, &mut random), b" "]),
        _ if pieces[here][0].is_ascii_digit() => pieces[here] = any_of(NUMBERS, &mut random),
        _ if is_among(TYPES, pieces[here]) => pieces[here] = any_of(TYPES, &mut random),
        _ if is_among(OPERATORS, pieces[here]) => pieces[here] = any_of(OPERATORS, &mut random),
        _ => pieces[here] = pieces[there],
    }
    let changed = pieces.concat();
    let size = changed.len().min(max_size).min(buffer.len());
    buffer[..size].copy_from_slice(&changed[..size]);
    size
}
