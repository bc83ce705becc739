//! Depth-first search on the greatest sum among a collection's partitions.

use super::{
    batched::{self, BATCH, Node, STEPS, Sieve, Step},
    heuristic::{Descent, Heuristic},
};
use crate::{
    puzzle::{Board, Move},
    table::{
        Result,
        patterns::{CollectionTables, Fetch, KnownDistances, PatternTables, Tracked, Tracker},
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
            fetches: Vec::new(),
            survivors: Vec::new(),
        };
        batched::descend(&mut sieve, board, state, bound, descent)
    }
}

struct Partitions<'s> {
    tracker: &'s Tracker,
    bits: &'s [u8],
    known: &'s KnownDistances,
    fetches: Vec<Fetch>,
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
        self.screen(parents, steps, bound);
        let below = stack.len();
        for step in &self.survivors {
            let child = step.push(parents, stack);
            self.tracker.slide(&step.parent(parents).position, step.way(), child);
        }
        self.settle(&mut stack[below..]);
    }
}

impl Partitions<'_> {
    /// Looks up just one of the lanes that can cut a step off. Where any does, that one mostly does.
    /// Each step is written and then kept or not, since a branch on it could not be predicted.
    fn screen(&mut self, parents: &[Node<Tracked>; BATCH], steps: &[Step], bound: u32) {
        let parent = |owner: u8| &steps[usize::from(owner)].parent(parents).position;
        let way = |owner: u8| steps[usize::from(owner)].way();
        let mut doubtful = [0; STEPS];
        let mut count = 0;
        for owner in 0..steps.len() as u8 {
            doubtful[count] = owner;
            count += usize::from(self.tracker.tight(parent(owner), way(owner)) != 0);
        }
        let preview = |&owner: &u8| self.tracker.preview(parent(owner), way(owner), owner);
        self.fetches.clear();
        self.fetches.extend(doubtful[..count].iter().map(preview));
        self.tracker.fetch(self.bits, &mut self.fetches);

        let mut is_cut = [false; STEPS];
        for fetch in &self.fetches {
            is_cut[usize::from(fetch.owner)] = fetch.farther(parent(fetch.owner)) != 0;
        }
        self.survivors.resize(steps.len(), Step::default());
        let mut count = 0;
        for (&step, is_cut) in steps.iter().zip(is_cut) {
            self.survivors[count] = step;
            count += usize::from(!is_cut & (u32::from(step.parent(parents).depth) < bound));
        }
        self.survivors.truncate(count);
    }

    /// Looks up all the lanes that the children's moves have changed.
    fn settle(&mut self, children: &mut [Node<Tracked>]) {
        self.fetches.clear();
        for (owner, child) in (0..).zip(&*children) {
            self.tracker.list(&child.position, owner, &mut self.fetches);
        }
        self.tracker.fetch(self.bits, &mut self.fetches);
        let mut farther = [0; STEPS];
        for fetch in &self.fetches {
            let owner = usize::from(fetch.owner);
            farther[owner] |= fetch.farther(&children[owner].position);
        }
        for (child, &farther) in children.iter_mut().zip(&farther) {
            self.tracker.settle(&mut child.position, farther);
        }
    }
}
