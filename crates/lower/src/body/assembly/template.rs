//! Respells gcc's templates as LLVM's.

use cbcc_target::assembly::Syntax;

/// An operand or a label, in the order of their numbers.
pub struct Mention<'a> {
    pub name: Option<&'a [u8]>,
    /// In bytes.
    pub size: u64,
}

/// For a statement with no operand lists, in which `%` is plain text.
pub fn basic(template: &[u8]) -> Vec<u8> {
    template.split(|&byte| byte == b'$').collect::<Vec<&[u8]>>().join(b"$$".as_slice())
}

pub fn extended(template: &[u8], mentions: &[Mention], syntax: &Syntax) -> Result<Vec<u8>, String> {
    let mut output = Vec::with_capacity(template.len());
    let (mut rest, mut is_in_dialects) = (template, false);
    while let Some((&byte, after)) = rest.split_first() {
        rest = after;
        match byte {
            b'%' => rest = escape(rest, mentions, syntax, &mut output)?,
            b'$' => output.extend(b"$$"),
            b'{' if is_in_dialects => return Err("alternatives in `{}` cannot nest".into()),
            b'{' if syntax.has_dialects => {
                is_in_dialects = true;
                output.extend(b"$(");
            }
            b'|' if is_in_dialects => output.extend(b"$|"),
            b'}' if is_in_dialects => {
                is_in_dialects = false;
                output.extend(b"$)");
            }
            _ => output.push(byte),
        }
    }
    if is_in_dialects { Err("a `{` is not closed".into()) } else { Ok(output) }
}

/// Translates what follows a `%`, and gives the rest.
fn escape<'t>(text: &'t [u8], mentions: &[Mention], syntax: &Syntax, output: &mut Vec<u8>) -> Result<&'t [u8], String> {
    let (modifier, text) = match text {
        [byte @ (b'%' | b'{' | b'|' | b'}'), rest @ ..] => {
            output.push(*byte);
            return Ok(rest);
        }
        [b'=', rest @ ..] => {
            output.extend(b"${:uid}");
            return Ok(rest);
        }
        [letter, rest @ ..] if letter.is_ascii_alphabetic() => (Some(*letter), rest),
        _ => (None, text),
    };
    let (number, length) = if let [b'[', inside @ ..] = text {
        let name = &inside[..inside.iter().position(|&byte| byte == b']').ok_or("a `[` is not closed")?];
        let number = mentions.iter().position(|mention| mention.name == Some(name));
        (number.ok_or_else(|| format!("no operand is named `{}`", name.escape_ascii()))?, name.len() + 2)
    } else {
        let length = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (String::from_utf8_lossy(&text[..length]).parse().map_err(|_| "a `%` names no operand")?, length)
    };
    let mention: &Mention = mentions.get(number).ok_or_else(|| format!("there is no operand {number}"))?;
    match (modifier, mention.size) {
        (None, _) => output.extend(format!("${{{number}}}").bytes()),
        (Some(b'z'), size @ (1 | 2 | 4 | 8)) if syntax.has_dialects => output.push(b"bwlq"[size.ilog2() as usize]),
        (Some(letter), _) if syntax.modifiers.contains(char::from(letter)) => {
            output.extend(format!("${{{number}:{}}}", char::from(letter)).bytes());
        }
        (Some(letter), _) => return Err(format!("the modifier `{}` is not supported here", char::from(letter))),
    }
    Ok(&text[length..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn translated(template: &str) -> Result<String, String> {
        let mentions = [Mention { name: Some(b"sum"), size: 4 }, Mention { name: None, size: 8 }];
        extended(template.as_bytes(), &mentions, cbcc_target::X86_64_LINUX.assembly)
            .map(|bytes| String::from_utf8(bytes).unwrap())
    }

    #[test]
    fn respells_operands_and_escapes() {
        assert_eq!(translated("add%z0 $1, %k[sum]; mov %1, %%rax").unwrap(), "addl $$1, ${0:k}; mov ${1}, %rax");
        assert_eq!(translated("l%=: {a|b} %{1|2%}").unwrap(), "l${:uid}: $(a$|b$) {1|2}");
        assert_eq!(basic(b"mov $1, %eax"), b"mov $$1, %eax");
    }

    #[test]
    fn refuses_what_names_no_operand() {
        for template in ["%2", "%[other]", "%[sum", "%eax", "%", "%j0", "{a|b", "{{a}}"] {
            assert!(translated(template).is_err(), "{template}");
        }
    }
}
