//! Bodies without braces that do not hold what they seem to.

use cbcc_diagnostics::catalogue::lint as says;
use cbcc_source::{Location, Span};
use cbcc_syntax::{Arm, StmtId, StmtKind};

use crate::{Linter, token, touches_macro};

impl Linter<'_> {
    pub fn check_last_arm(&self, arms: &[Arm], otherwise: Option<StmtId>, keyword: Location) -> Option<()> {
        let tree = self.tree;
        let mut body = otherwise.or(arms.last().map(|arm| arm.body))?;
        if let StmtKind::Empty = tree[body].kind {
            // After a macro that expands to nothing, the text before the `;` is not the end of the condition.
            let before = self.sources.text_around(tree[body].span.start)?.0.trim_ascii_end();
            return match otherwise {
                Some(_) if before.ends_with(b"else") => self.report(says::empty_body(tree[body].span, "else")),
                None if self.text_between(tree[arms.last()?.condition].span, tree[body].span)?.trim_ascii() == b")" => {
                    self.report(says::empty_body(tree[body].span, "if"))
                }
                _ => None,
            };
        }
        while let StmtKind::While { body: inner, .. } | StmtKind::For { body: inner, .. } = tree[body].kind {
            body = inner;
        }
        let StmtKind::If { arms: inner, otherwise: last } = tree[body].kind else { return None };
        let is_ambiguous = otherwise.is_none() && (inner.len() > 1 || last.is_some());
        let inner = token(tree[body].span.start, 2);
        is_ambiguous.then(|| self.report(says::dangling_else(token(keyword, 2)).label(inner, "the inner `if`")))?
    }

    /// The text from the end of `first` to the start of `second`, as they are written.
    pub fn text_between(&self, first: Span, second: Span) -> Option<&[u8]> {
        let (start, end) = (self.sources.as_written(first).end, self.sources.as_written(second).start);
        let before = self.sources.text_around(end)?.0;
        before.get(before.len().checked_sub(end.0.checked_sub(start.0)? as usize)?..)
    }

    /// The blanks before `location`, if nothing else is on its line before it.
    fn indentation(&self, location: Location) -> Option<&[u8]> {
        let before = self.sources.text_around(location)?.0;
        let newline = before.iter().rposition(|byte| !matches!(byte, b' ' | b'\t'))?;
        before[newline..].strip_prefix(b"\n")
    }

    pub fn check_indentation(&self, guard: StmtId, next: StmtId) -> Option<()> {
        let tree = self.tree;
        let (keyword, body) = match tree[guard].kind {
            StmtKind::If { otherwise: Some(body), .. } => ("else", body),
            StmtKind::If { arms, .. } => ("if", tree[arms].last()?.body),
            StmtKind::While { body, .. } => ("while", body),
            StmtKind::For { body, .. } => ("for", body),
            _ => return None,
        };
        let is_plain = |statement: StmtId| {
            !matches!(tree[statement].kind, StmtKind::Block(_) | StmtKind::Empty | StmtKind::Labeled { .. })
        };
        (is_plain(body) && is_plain(next) && !touches_macro(tree[guard].span)).then_some(())?;
        let (body, next) = (tree[body].span, tree[next].span);
        let inner = self.indentation(body.start)?;
        let between = self.text_between(body, next).filter(|text| !text.contains(&b'#'))?;
        let is_aligned = !between.contains(&b'\n') || self.indentation(next.start)? == inner;
        let outer = self.indentation(tree[guard].span.start)?;
        let is_misleading = is_aligned && inner.len() > outer.len() && inner.starts_with(outer);
        let complaint = || says::misleading_indentation(next, keyword).label(body, "only this is guarded");
        is_misleading.then(|| self.report(complaint()))?
    }
}
