//! Reads gcc's x86 constraints and register names.

/// What one alternative of a constraint allows, with its letters as LLVM spells them.
#[derive(Clone, Default)]
pub struct Alternative {
    pub registers: String,
    pub immediates: String,
    pub allows_memory: bool,
    pub is_early_clobber: bool,
    /// The output whose register it shares.
    pub tie: Option<usize>,
}

const CONDITIONS: [&str; 14] = ["a", "ae", "b", "be", "c", "e", "g", "ge", "l", "le", "o", "p", "s", "z"];

/// Takes a constraint without its `=` or `+`, and a way to find an output by name.
pub fn parse(text: &str, output_named: impl Fn(&str) -> Option<usize>) -> Result<Vec<Alternative>, String> {
    text.split(',').map(|alternative| parse_alternative(alternative, &output_named)).collect()
}

fn parse_alternative(text: &str, output_named: impl Fn(&str) -> Option<usize>) -> Result<Alternative, String> {
    let mut parsed = Alternative::default();
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        let mut length = letter.len_utf8();
        match letter {
            '#' => break,
            '%' | '*' | '?' | '!' | '^' | '$' | ' ' | '\t' => {}
            '&' => parsed.is_early_clobber = true,
            'a' | 'b' | 'c' | 'd' => parsed.registers += &format!("{{{letter}x}}"),
            'S' => parsed.registers += "{si}",
            'D' => parsed.registers += "{di}",
            't' => parsed.registers += "{st}",
            'u' => parsed.registers += "{st(1)}",
            'p' | 'U' => parsed.registers.push('r'),
            'r' | 'q' | 'Q' | 'R' | 'l' | 'A' | 'f' | 'x' | 'v' | 'y' | 'k' => parsed.registers.push(letter),
            'm' | 'o' | 'V' | '<' | '>' => parsed.allows_memory = true,
            'i' | 'n' | 's' | 'e' | 'Z' | 'I'..='O' | 'E' | 'F' | 'G' | 'C' => parsed.immediates.push(letter),
            'g' | 'X' => {
                parsed.registers.push('r');
                parsed.immediates.push('i');
                parsed.allows_memory = true;
            }
            'Y' if matches!(rest.as_bytes().get(1), Some(b'z' | b'i' | b't' | b'2' | b'm' | b'k')) => {
                length = 2;
                parsed.registers += &format!("^{}", &rest[..2]);
            }
            'W' if rest.starts_with("Ws") => {
                length = 2;
                parsed.immediates += "^Ws";
            }
            '@' => {
                let condition = rest.strip_prefix("@cc").map(|name| name.strip_prefix('n').unwrap_or(name));
                if !condition.is_some_and(|condition| CONDITIONS.contains(&condition)) {
                    return Err(format!("`{rest}` is not a condition code"));
                }
                length = rest.len();
                parsed.registers += &format!("{{{rest}}}");
            }
            '0'..='9' => {
                length = rest.bytes().take_while(u8::is_ascii_digit).count();
                parsed.tie = Some(rest[..length].parse().unwrap_or(usize::MAX));
            }
            '[' => {
                let (name, _) = rest[1..].split_once(']').ok_or("a `[` is not closed")?;
                length = name.len() + 2;
                parsed.tie = Some(output_named(name).ok_or_else(|| format!("no output is named `{name}`"))?);
            }
            '=' | '+' => return Err(format!("`{letter}` belongs only at the start of an output's constraint")),
            _ => return Err(format!("`{letter}` is not a constraint of this target")),
        }
        rest = &rest[length..];
    }
    Ok(parsed)
}

/// In the order of gcc's register numbers.
const GENERAL: [&str; 8] = ["ax", "dx", "cx", "bx", "si", "di", "bp", "sp"];

/// LLVM's name for a register. It picks the width from the operand.
pub fn register(name: &str) -> Option<String> {
    let name = name.trim_start_matches(['%', '#']);
    if let Ok(number) = name.parse::<usize>() {
        return GENERAL.get(number).map(|&name| name.into());
    }
    let is_part_of = |whole: &&str| {
        let stem = whole.trim_end_matches('x');
        name.strip_prefix(['r', 'e']).unwrap_or(name) == *whole
            || name.strip_suffix('l') == Some(stem)
            || (stem.len() == 1 && name.strip_suffix('h') == Some(stem))
    };
    if let Some(whole) = GENERAL.into_iter().find(is_part_of) {
        return Some(whole.into());
    }
    let is_numbered = |name: &str, prefix: &str, numbers: std::ops::Range<u8>| {
        numbers.into_iter().any(|number| name.strip_prefix(prefix) == Some(&number.to_string()))
    };
    let whole = name.strip_suffix(['d', 'w', 'b']).unwrap_or(name);
    if is_numbered(whole, "r", 8..16) {
        return Some(whole.into());
    }
    let is_known = [("xmm", 32), ("ymm", 32), ("zmm", 32), ("mm", 8), ("k", 8), ("tmm", 8)]
        .into_iter()
        .any(|(prefix, count)| is_numbered(name, prefix, 0..count))
        || name.strip_suffix(')').is_some_and(|open| is_numbered(open, "st(", 0..8))
        || ["st", "flags", "fpsr", "fpcr", "dirflag"].contains(&name);
    is_known.then(|| if name == "st(0)" { "st".into() } else { name.into() })
}
