//! Depth-first search on the greatest sum among a collection's partitions.

use super::{
    batched::{self, BATCH, Node, STEPS, Sieve, Step},
    heuristic::{Descent, Heuristic},
};
use crate::{
    puzzle::{Board, Move},
    table::{
        Result,
        patterns::{Change, CollectionTables, KnownDistances, PatternTables, Tracked, Tracker},
    },
};

/// A shorter search is over before the checksum and the walks that the collection needs would be.
const NODES_BEFORE_COLLECTION: u64 = if cfg!(test) { 10 } else { 1 << 23 };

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
            changes: Vec::new(),
            survivors: Vec::new(),
        };
        batched::descend(&mut sieve, board, state, bound, descent)
    }
}

struct Partitions<'s> {
    tracker: &'s Tracker,
    bits: &'s [u8],
    known: &'s KnownDistances,
    changes: Vec<Change>,
    survivors: Vec<Step>,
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
        let Self { tracker, bits, changes, survivors, .. } = self;
        // Only a lane of a partition that is at the bound can cut a step off.
        let mut is_cut = [false; STEPS];
        changes.clear();
        for (owner, step) in (0..).zip(steps) {
            let Node { position, depth, .. } = step.parent(parents);
            is_cut[usize::from(owner)] = u32::from(*depth) >= bound;
            tracker.list(position, step.way(), position.tight, owner, changes);
        }
        tracker.fetch(bits, changes);
        for change in &*changes {
            is_cut[usize::from(change.owner)] |= change.is_farther;
        }
        survivors.clear();
        survivors
            .extend(steps.iter().zip(is_cut).filter(|(_, is_cut)| !is_cut).map(|(step, _)| step));

        let below = stack.len();
        changes.clear();
        for (owner, step) in (0..).zip(&*survivors) {
            let position = step.push(parents, stack);
            tracker.list(position, step.way(), position.live, owner, changes);
        }
        tracker.fetch(bits, changes);
        let children = &mut stack[below..];
        for change in &*changes {
            tracker.take(&mut children[usize::from(change.owner)].position, change);
        }
        for (child, step) in children.iter_mut().zip(&*survivors) {
            tracker.slide(&mut child.position, step.way());
        }
    }
}
