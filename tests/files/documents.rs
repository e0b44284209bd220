//! The C blocks of the docs. One with a `main` is run, one that marks an `// error` is refused, and the rest compile.

use crate::case::Case;
use crate::{diagnostics, run};
use anyhow::Result;
use cbcc_generate::process::Run;
use std::path::Path;

pub struct Block {
    pub line: usize,
    source: String,
}

pub fn blocks(document: &Path) -> Vec<Block> {
    let text = std::fs::read_to_string(document).expect("a document is UTF-8");
    let mut lines = text.lines().zip(1..);
    let mut blocks = Vec::new();
    while let Some((_, line)) = lines.find(|(text, _)| text.trim() == "```c") {
        let body = lines.by_ref().take_while(|(text, _)| text.trim() != "```");
        blocks.push(Block { line, source: body.flat_map(|(text, _)| [text, "\n"]).collect() });
    }
    blocks
}

impl Block {
    pub fn check(&self) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("example.cbc");
        // The padding makes messages name the document's own lines.
        std::fs::write(&path, "\n".repeat(self.line) + &self.source)?;
        let case = Case::read(&path)?;
        if case.values("error").next().is_some() {
            diagnostics::check_rejected(&case)
        } else if self.source.contains(" main(") {
            run::check(&case, "-O0").and_then(|()| run::check(&case, "-O2"))
        } else {
            case.compiler("-fsyntax-only")?.succeed().map(drop)
        }
    }
}
