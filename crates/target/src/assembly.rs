//! The words of gcc's inline assembly that differ between targets.

/// What a constraint's letters allow, as LLVM spells it.
#[derive(Clone, Copy, Debug)]
pub enum Constraint {
    General(&'static str),
    /// A floating-point, vector or mask register.
    Special(&'static str),
    Immediate(&'static str),
    Memory(&'static str),
}

#[derive(Debug)]
pub struct Syntax {
    /// Those besides the ones that every target has.
    pub constraints: &'static [(&'static str, Constraint)],
    /// What may follow `@cc` in an output's constraint.
    pub conditions: &'static str,
    /// The letters that may stand between `%` and an operand.
    pub modifiers: &'static str,
    /// `{a|b}` chooses by dialect, and `%z` gives an instruction's suffix.
    pub has_dialects: bool,
    /// LLVM's name for a register, if there is such a one. LLVM picks the width from the operand.
    pub register: fn(&str) -> Option<String>,
    /// What every statement is taken to clobber.
    pub clobbered: &'static [&'static str],
}

const COMMON: &[(&str, Constraint)] = {
    use Constraint::*;
    &[
        ("r", General("r")),
        ("p", General("r")),
        ("m", Memory("m")),
        ("o", Memory("m")),
        ("V", Memory("m")),
        ("<", Memory("m")),
        (">", Memory("m")),
        ("i", Immediate("i")),
        ("n", Immediate("n")),
        ("s", Immediate("s")),
        ("E", Immediate("E")),
        ("F", Immediate("F")),
    ]
};

impl Syntax {
    /// The constraint that starts `text`, and its length.
    pub fn constraint(&self, text: &str) -> Option<(Constraint, usize)> {
        let found = self.constraints.iter().chain(COMMON).find(|(name, _)| text.starts_with(name));
        found.map(|&(name, constraint)| (constraint, name.len()))
    }

    /// Whether an operand's whole constraint allows memory and nothing else.
    pub fn allows_only_memory(&self, text: &str) -> bool {
        let (mut rest, mut has_memory) = (text, false);
        loop {
            rest = rest.trim_start_matches(['=', '+', '&', '%', ',']);
            let Some((Constraint::Memory(_), length)) = self.constraint(rest) else {
                return has_memory && rest.is_empty();
            };
            (rest, has_memory) = (&rest[length..], true);
        }
    }
}

/// The number that follows `prefix`, if it is below `count`.
pub(crate) fn numbered(name: &str, prefix: &str, count: u8) -> Option<u8> {
    let digits = name.strip_prefix(prefix)?;
    digits.parse().ok().filter(|&number: &u8| number < count && number.to_string() == digits)
}
