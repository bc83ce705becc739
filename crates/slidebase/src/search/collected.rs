//! Depth-first search on the greatest sum among a collection's partitions.

use super::{
    batched::{self, BATCH, Node, STEPS, Sieve, Step},
    heuristic::{Descent, Heuristic},
};
use crate::{
    puzzle::{Board, Move},
    table::{
        Result,
        patterns::{
            CollectionTables, KnownDistances, Lookups, PatternTables, Preview, Tracked, Tracker,
        },
    },
};

/// A shorter search is over before the checksum and the walks that the collection needs would be.
const NODES_BEFORE_COLLECTION: u64 = if cfg!(test) { 10 } else { 1 << 23 };

/// A child's bits are read so many children after they were asked for. By then they have come.
const LAG: usize = 3;

/// Serves one question: with the one partition's tables at first, and then with the collection.
pub(crate) struct Collected<'t> {
    tables: PatternTables<'t>,
    collection: CollectionTables<'t>,
    known: KnownDistances,
}

impl<'t> Collected<'t> {
    pub fn new(tables: PatternTables<'t>, collection: CollectionTables<'t>) -> Self {
        Self { tables, collection, known: KnownDistances::default() }
    }
}

impl Heuristic for Collected<'_> {
    fn estimate(&self, board: &Board) -> Result<u32> {
        self.tables.estimate(board)
    }

    fn descend(
        &self,
        board: &Board,
        state: u16,
        bound: u32,
        descent: &Descent,
    ) -> Result<Option<Vec<Move>>> {
        if descent.count(0) < NODES_BEFORE_COLLECTION {
            return self.tables.descend(board, state, bound, descent);
        }
        // Any bit is a possible one, so nothing else could show damage.
        descent.check_entries(self.tables.checksum, self.tables.entries)?;
        let mut sieve = Partitions {
            tracker: self.collection.tracker(),
            bits: self.collection.bits,
            known: &self.known,
            previews: [Preview::default(); _],
            survivors: [Step::default(); _],
            lookups: [Lookups::NONE; _],
        };
        batched::descend(&mut sieve, board, state, bound, descent)
    }
}

struct Partitions<'s> {
    tracker: &'s Tracker,
    bits: &'s [u8],
    known: &'s KnownDistances,
    previews: [Preview; STEPS],
    survivors: [Step; STEPS],
    /// Of the latest children, in turn.
    lookups: [Lookups; LAG + 1],
}

impl Sieve for Partitions<'_> {
    type Position = Tracked;

    fn start(&self, board: &Board, bound: u32) -> Result<Option<Tracked>> {
        self.tracker.start(self.bits, board, bound, self.known)
    }

    fn can_move(&self, tracked: &Tracked, way: Move) -> bool {
        self.tracker.can_move(tracked, way)
    }

    fn is_at_goal(&self, tracked: &Tracked) -> bool {
        self.tracker.is_at_goal(tracked)
    }

    fn check(&self, _: &Tracked, _: &Descent) -> Result<()> {
        Ok(())
    }

    fn sift(
        &mut self,
        parents: &[Node<Tracked>; BATCH],
        steps: &[Step],
        bound: u32,
        stack: &mut Vec<Node<Tracked>>,
    ) {
        let count = self.screen(parents, steps, bound);
        let Self { tracker, bits, survivors, lookups, .. } = self;
        let below = stack.len();
        for turn in 0..count + LAG {
            if let Some(step) = survivors[..count].get(turn) {
                let parent = &step.parent(parents).position;
                let child = step.push(parents, stack);
                tracker.slide(bits, parent, step.way(), child, &mut lookups[turn % (LAG + 1)]);
            }
            if let Some(earlier) = turn.checked_sub(LAG) {
                let child = &mut stack[below + earlier].position;
                tracker.settle(bits, child, &lookups[earlier % (LAG + 1)]);
            }
        }
    }
}

impl Partitions<'_> {
    /// Counts the steps that survive a look-up in just one lane. Where any cuts, that one mostly does.
    /// Each step is written and then kept or not, since a branch on it could not be predicted.
    fn screen(&mut self, parents: &[Node<Tracked>; BATCH], steps: &[Step], bound: u32) -> usize {
        for (preview, step) in self.previews.iter_mut().zip(steps) {
            *preview = self.tracker.preview(self.bits, &step.parent(parents).position, step.way());
        }
        let mut count = 0u8;
        for (preview, &step) in self.previews.iter().zip(steps) {
            let parent = step.parent(parents);
            let is_cut = preview.cuts(self.bits, &parent.position);
            self.survivors[usize::from(count)] = step;
            count += u8::from(!is_cut & (u32::from(parent.depth) < bound));
        }
        count.into()
    }
}
