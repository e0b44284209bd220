//! Reads gcc's constraints.

use cbcc_target::assembly::{Constraint, Syntax};

/// What one alternative of a constraint allows, with its letters as LLVM spells them.
#[derive(Clone, Default)]
pub struct Alternative {
    pub registers: String,
    /// Some of the registers are not general ones.
    pub has_special_registers: bool,
    pub immediates: String,
    pub memory: Option<&'static str>,
    pub is_early_clobber: bool,
    /// The output whose register it shares.
    pub tie: Option<usize>,
}

/// Takes a constraint without its `=` or `+`, and a way to find an output by name.
pub fn parse(
    text: &str,
    syntax: &Syntax,
    output_named: impl Fn(&str) -> Option<usize>,
) -> Result<Vec<Alternative>, String> {
    text.split(',').map(|alternative| parse_alternative(alternative, syntax, &output_named)).collect()
}

fn parse_alternative(
    text: &str,
    syntax: &Syntax,
    output_named: impl Fn(&str) -> Option<usize>,
) -> Result<Alternative, String> {
    let mut parsed = Alternative::default();
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        let mut length = letter.len_utf8();
        match letter {
            '#' => break,
            '%' | '*' | '?' | '!' | '^' | '$' | ' ' | '\t' => {}
            '&' => parsed.is_early_clobber = true,
            'g' | 'X' => {
                parsed.registers.push('r');
                parsed.immediates.push('i');
                parsed.memory = Some("m");
            }
            '@' => {
                if !syntax.conditions.split_whitespace().any(|condition| rest.strip_prefix("@cc") == Some(condition)) {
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
            _ => {
                let found = syntax.constraint(rest);
                let (constraint, spelled) =
                    found.ok_or_else(|| format!("`{letter}` is not a constraint of this target"))?;
                length = spelled;
                match constraint {
                    Constraint::General(letters) | Constraint::Special(letters) => parsed.registers += letters,
                    Constraint::Immediate(letters) => parsed.immediates += letters,
                    Constraint::Memory(letters) => parsed.memory = Some(letters),
                }
                parsed.has_special_registers |= matches!(constraint, Constraint::Special(_));
            }
        }
        rest = &rest[length..];
    }
    Ok(parsed)
}
