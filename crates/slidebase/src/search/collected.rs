//! Depth-first search on the greatest sum among a collection's partitions.

use std::sync::{Arc, Mutex, PoisonError, atomic::Ordering::Relaxed};

use super::{
    depth_first::{self, BATCH, Node, STEPS, Sieve, Step},
    heuristic::{Descent, Heuristic},
};
use crate::{
    puzzle::{Board, Move},
    table::{
        Result,
        patterns::{
            Collection, CollectionTables, KnownDistances, Lookups, PatternTables, Preview, Tracked,
            Tracker,
        },
    },
};

/// A child's bits are prefetched, and read so many children later, when they have reached the cache.
const LAG: usize = 3;

/// The partitions are chosen again each time that the search has grown so many times as long.
const GROWTH_BETWEEN_CHOICES: u64 = 3;
/// A choice is judged on one node of each depth for so many that the search has made. It then takes a
/// few per cent of the time.
const NODES_PER_WIDTH: u64 = 100_000;
const WIDTHS: (u64, u64) = (100, 4000);

/// The heuristic for one question. It uses one partition's tables until the search proves long, and
/// then the partitions of the collection that suit its board.
pub(crate) struct Collected<'t> {
    tables: PatternTables<'t>,
    collection: CollectionTables<'t>,
    known: KnownDistances,
    /// The latest choice of partitions, and the number of nodes at which it was made.
    chosen: Mutex<Option<(Arc<Tracker<'t>>, u64)>>,
}

impl<'t> Collected<'t> {
    pub fn new(tables: PatternTables<'t>, collection: CollectionTables<'t>) -> Self {
        Self { tables, collection, known: KnownDistances::default(), chosen: Mutex::new(None) }
    }

    /// The tracker for the next subtree. A longer search can afford a better choice from more patterns.
    fn tracker(&self, descent: &Descent) -> Result<Arc<Tracker<'t>>> {
        let mut chosen = self.chosen.lock().unwrap_or_else(PoisonError::into_inner);
        let nodes = descent.nodes.load(Relaxed);
        if let Some((tracker, made_at)) = &*chosen
            && nodes / GROWTH_BETWEEN_CHOICES < *made_at
        {
            return Ok(tracker.clone());
        }
        let paid_for =
            (nodes / descent.thresholds.collection).min(Collection::LARGE as u64) as usize;
        // So long a search reads most of these blocks, and its loop has no time to ask about each.
        let range = self.collection.range(paid_for * Collection::SMALL);
        let bits = self.tables.entries.part_until(range, || Ok(descent.cancel.check()?))?;
        let (board, bound) = descent.root;
        let width = (nodes / NODES_PER_WIDTH).clamp(WIDTHS.0, WIDTHS.1) as usize;
        let tracker = Tracker::new(
            self.collection.pool(bits),
            board,
            bound,
            width,
            &self.known,
            descent.cancel,
        )?;
        Ok(chosen.insert((Arc::new(tracker), nodes)).0.clone())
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
        if !descent.has_reached(descent.thresholds.collection) {
            return self.tables.descend(board, state, bound, descent);
        }
        let tracker = self.tracker(descent)?;
        let mut sieve = Partitions {
            tracker: &tracker,
            bits: tracker.pool.bits,
            known: &self.known,
            previews: [Preview::default(); _],
            survivors: [Step::default(); _],
            lookups: [Lookups::NONE; _],
        };
        depth_first::descend(&mut sieve, board, state, bound, descent)
    }
}

struct Partitions<'s> {
    tracker: &'s Tracker<'s>,
    bits: &'s [u8],
    known: &'s KnownDistances,
    previews: [Preview; STEPS],
    survivors: [Step; STEPS],
    /// The look-ups of the children whose bits are still to be read, as a ring.
    lookups: [Lookups; LAG + 1],
}

impl Sieve for Partitions<'_> {
    type Position = Tracked;

    fn start(&self, board: &Board, bound: u32) -> Result<Option<Tracked>> {
        self.tracker.start(board, bound, self.known)
    }

    fn can_move(&self, tracked: &Tracked, way: Move) -> bool {
        self.tracker.can_move(tracked, way)
    }

    fn is_at_goal(&self, tracked: &Tracked) -> bool {
        self.tracker.is_at_goal(tracked)
    }

    fn sift(
        &mut self,
        parents: &[Node<Tracked>; BATCH],
        steps: &[Step],
        bound: u32,
        stack: &mut Vec<Node<Tracked>>,
    ) -> Result<usize> {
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
        Ok(steps.len())
    }
}

impl Partitions<'_> {
    /// Looks each step up in the one lane that is likeliest to cut it off, lists the survivors, and
    /// counts them. Each is written and then kept or not, since a branch could not be predicted.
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
