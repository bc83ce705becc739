//! The search with one partition's pattern tables, on the larger of the board's sum and its mirror's.
//!
//! Neighbours' estimates can differ by more than one, so the only pruning by them is against the bound.

use super::{
    depth_first::{self, BATCH, Node, STEPS, Sieve, Step},
    heuristic::{Descent, Heuristic},
};
use crate::{
    puzzle::{Board, Move},
    table::{
        Result,
        patterns::{Lookup, PatternTables, Placed},
    },
};

impl Heuristic for PatternTables<'_> {
    fn estimate(&self, board: &Board) -> Result<u32> {
        let [own, mirrored] = self.place(board)?.sums;
        Ok(own.max(mirrored).into())
    }

    fn descend(
        &self,
        board: &Board,
        state: u16,
        bound: u32,
        descent: &Descent,
    ) -> Result<Option<Vec<Move>>> {
        // The goal's own entries must be 0, or no search would end.
        self.place(&self.indexer.goal)?;
        let mut sieve = TwoSides { tables: *self, children: [[Child::default(); STEPS]; 2] };
        depth_first::descend(&mut sieve, board, state, bound, descent)
    }
}

/// A step, with the entry that it changes on each side that has been looked up.
#[derive(Clone, Copy, Default)]
struct Child {
    lookups: [Lookup; 2],
    entries: [u8; 2],
    step: Step,
}

/// Sifts by the board's own sum, and then what is left by its mirror image's.
struct TwoSides<'t> {
    tables: PatternTables<'t>,
    /// The children before a side has sifted them, and after.
    children: [[Child; STEPS]; 2],
}

impl Sieve for TwoSides<'_> {
    type Position = Placed;

    fn start(&self, board: &Board, _: u32) -> Result<Option<Placed>> {
        self.tables.place(board).map(Some)
    }

    fn can_move(&self, placed: &Placed, way: Move) -> bool {
        self.tables.indexer.blank_after(placed, way) != placed.blank
    }

    fn is_at_goal(&self, placed: &Placed) -> bool {
        placed.sums[0] == 0 && placed.tiles.starts_with(self.tables.indexer.goal.tiles())
    }

    fn check(&mut self, open: &mut [Node<Placed>], descent: &Descent) -> Result<()> {
        if let Some(next) = open.last() {
            self.tables.check(&next.position)?;
        }
        if descent.has_reached(descent.thresholds.checksum) {
            descent.all_of(&self.tables.entries)?;
        }
        Ok(())
    }

    fn sift(
        &mut self,
        parents: &[Node<Placed>; BATCH],
        steps: &[Step],
        bound: u32,
        stack: &mut Vec<Node<Placed>>,
    ) -> Result<usize> {
        let tables = self.tables;
        let has_mirror = tables.indexer.has_mirror();
        let [children, sifted] = &mut self.children;
        for (child, &step) in children.iter_mut().zip(steps) {
            child.step = step;
        }
        let mut survivors =
            sift_side(&tables, 0, parents, &children[..steps.len()], sifted, bound)?;
        if has_mirror {
            survivors = sift_side(&tables, 1, parents, survivors, children, bound)?;
        }
        for child in survivors {
            let placed = child.step.push(parents, stack);
            tables.indexer.slide(placed, child.step.way());
            placed.take(&child.lookups[0], child.entries[0]);
            if has_mirror {
                placed.take(&child.lookups[1], child.entries[1]);
            }
        }
        Ok(steps.len())
    }
}

/// Fetches one side's entries, and keeps the children that may still reach the goal within the bound.
#[inline]
fn sift_side<'k>(
    tables: &PatternTables,
    side: usize,
    parents: &[Node<Placed>; BATCH],
    children: &[Child],
    kept: &'k mut [Child; STEPS],
    bound: u32,
) -> Result<&'k [Child]> {
    let mut lookups = [Lookup::default(); 4 * BATCH];
    for (lookup, Child { step, .. }) in lookups.iter_mut().zip(children) {
        *lookup = tables.indexer.lookup(side, &step.parent(parents).position, step.way());
    }
    let mut fetched = [0; 4 * BATCH];
    let indices = lookups[..children.len()].iter().map(|lookup| lookup.index as usize);
    tables.entries.fetch(indices, &mut fetched)?;
    let mut count = 0u8;
    for ((child, lookup), entry) in children.iter().zip(&lookups).zip(fetched) {
        let slot = &mut kept[usize::from(count)];
        *slot = *child;
        slot.lookups[side] = *lookup;
        slot.entries[side] = entry;
        let parent = child.step.parent(parents);
        let estimate = parent.position.sum_with(lookup, entry);
        count += u8::from(u32::from(parent.depth) + u32::from(estimate) < bound);
    }
    Ok(&kept[..count.into()])
}
