//! Inline assembly, file-scope assembly and assembler names.

use cbcc_preprocess::TokenKind::{CloseBracket, CloseParen, Colon, ColonColon, OpenBracket, OpenParen};

use super::*;

impl Parser<'_> {
    /// simple-asm: `asm` `(` strings `)`
    pub(super) fn simple_asm(&mut self) -> Parsed<Strings> {
        self.advance();
        self.parenthesized(Self::strings)
    }

    /// asm: `asm` (`volatile` | `inline` | `goto`)* `(` strings (`:` outputs (`:` inputs (`:` clobbers
    /// (`:` labels)?)?)?)? `)` `;`
    #[inline(never)]
    pub(super) fn asm_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        let (mut is_volatile, mut is_inline, mut is_goto) = (false, false, false);
        loop {
            let qualifier = match self.word() {
                Word::Qualifier(Qualifiers::VOLATILE) => &mut is_volatile,
                Word::Inline => &mut is_inline,
                Word::Goto => &mut is_goto,
                _ => break,
            };
            let token = self.advance();
            if std::mem::replace(qualifier, true) {
                self.report(catalogue::duplicate_asm_qualifier(token.span(), self.spelling(token)));
            }
        }
        self.expect(OpenParen)?;
        let template = self.strings()?;
        let mut colons = 0;
        let outputs = self.asm_section(&mut colons, 1, Self::asm_operand)?;
        let inputs = self.asm_section(&mut colons, 2, Self::asm_operand)?;
        let clobbers = self.asm_section(&mut colons, 3, Self::strings)?;
        let labels = self.asm_section(&mut colons, 4, |parser| parser.name("a label"))?;
        match self.tree[labels].first() {
            Some(label) if !is_goto => self.report(catalogue::asm_labels_without_goto(label.span)),
            None if is_goto => return Err(self.expected("the labels of the `asm goto`")),
            _ => {}
        }
        self.expect(CloseParen)?;
        self.semicolon("the `asm`");
        let is_extended = colons > 0;
        let asm = Asm { template, is_extended, is_volatile, is_inline, is_goto, outputs, inputs, clobbers, labels };
        Ok(StmtKind::Asm(self.tree.add(asm)))
    }

    /// What follows colon `number`, counting from one. `colons` counts those read so far, where `::` is two.
    fn asm_section<T: Element>(
        &mut self,
        colons: &mut u32,
        number: u32,
        element: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<List<T>> {
        if *colons < number && matches!(self.token.kind, Colon | ColonColon) {
            *colons += if self.advance().kind == Colon { 1 } else { 2 };
        }
        if *colons != number || matches!(self.token.kind, Colon | ColonColon | CloseParen) {
            return Ok(List::EMPTY);
        }
        self.comma_separated(element)
    }

    /// asm-operand: (`[` name `]`)? strings `(` expression `)`
    fn asm_operand(&mut self) -> Parsed<AsmOperand> {
        let mut name = None;
        if self.eat(OpenBracket) {
            name = Some(self.name("a name for the operand")?);
            self.expect(CloseBracket)?;
        }
        Ok(AsmOperand { name, constraint: self.strings()?, value: self.parenthesized(Self::expression)? })
    }
}
