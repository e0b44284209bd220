//! Removes the blocks that are empty, unreachable or needlessly split, since LLVM's time grows with each.

use cbcc_ir::{BlockId, Terminator};
use cranelift_entity::EntityRef;

use super::Builder;

impl Builder<'_, '_> {
    pub(super) fn tidy(&mut self) {
        if self.function.blocks.len() == 1 {
            return;
        }
        let entries = self.bypass_empty_blocks();
        let mut layout = std::mem::take(&mut self.function.layout);
        let mut previous: Option<BlockId> = None;
        let blocks = &mut self.function.blocks;
        layout.retain(|&id| {
            let (count, is_pinned) = (entries[id.index()], self.blocks[id].is_pinned);
            let follows = |before: &BlockId| matches!(blocks[*before].terminator, Terminator::Branch(to) if to == id);
            let joined = previous.filter(follows).filter(|_| count == 1 && !is_pinned);
            if count > 0 && joined.is_none() {
                previous = Some(id);
                return true;
            }
            let block = &mut blocks[id];
            let mut instructions = std::mem::take(&mut block.instructions);
            let (terminator, site) = (std::mem::replace(&mut block.terminator, Terminator::Unreachable), block.site);
            if let Some(before) = joined {
                let before = &mut blocks[before];
                before.instructions.append(&mut instructions);
                (before.terminator, before.site) = (terminator, site);
            }
            is_pinned
        });
        self.function.layout = layout;
    }

    /// Sends each branch past the empty blocks ahead of it, and counts the reachable ways into every block.
    fn bypass_empty_blocks(&mut self) -> Vec<u32> {
        let count = self.function.blocks.len();
        let (mut entries, mut destinations) = (vec![0; count], vec![None; count]);
        let mut pending = vec![self.function.entry()];
        if let cbcc_ir::Role::Resumable { exit, .. } = self.function.role {
            pending.push(exit);
        }
        pending.iter().for_each(|root| entries[root.index()] = 1);
        let mut passed = Vec::new();
        while let Some(id) = pending.pop() {
            let mut terminator = std::mem::replace(&mut self.function.blocks[id].terminator, Terminator::Unreachable);
            let is_fixed = matches!(terminator, Terminator::Computed { .. } | Terminator::AssemblyGoto(_));
            terminator.each_successor_mut(|next| {
                if !is_fixed {
                    *next = self.destination(*next, &mut destinations, &mut passed);
                }
                entries[next.index()] += 1;
                if entries[next.index()] == 1 {
                    pending.push(*next);
                }
            });
            self.function.blocks[id].terminator = terminator;
        }
        entries
    }

    fn destination(&self, mut id: BlockId, known: &mut [Option<BlockId>], passed: &mut Vec<BlockId>) -> BlockId {
        let end = loop {
            if let Some(end) = known[id.index()] {
                break end;
            }
            // Marked first, so that an empty endless loop ends the search.
            known[id.index()] = Some(id);
            passed.push(id);
            let block = &self.function.blocks[id];
            match block.terminator {
                Terminator::Branch(next) if block.instructions.is_empty() && !self.blocks[id].is_pinned => id = next,
                _ => break id,
            }
        };
        passed.drain(..).for_each(|id| known[id.index()] = Some(end));
        end
    }
}
