//! What a search needs of a way to estimate distances.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::{leads::Leads, pruner::Pruner};
use crate::{
    puzzle::{Board, Metric, Move, Order},
    support::{Cancel, Checksum},
    table::Result,
};

pub(crate) trait Heuristic: Send + Sync {
    fn metric(&self) -> Metric {
        Metric::Single
    }

    /// A board's distance exceeds its estimate by a multiple of this.
    fn stride(&self) -> u32 {
        2
    }

    /// Never more than the board's distance.
    fn estimate(&self, board: &Board) -> Result<u32>;

    /// The first solution of `bound` moves, given that there is none shorter. `state` is the pruner's.
    fn descend(
        &self,
        board: &Board,
        state: u16,
        bound: u32,
        descent: &Descent,
    ) -> Result<Option<Vec<Move>>>;
}

/// The search of one subtree.
#[derive(Clone, Copy)]
pub(crate) struct Descent<'a> {
    pub order: Order,
    pub pruner: &'a Pruner,
    pub(super) cancel: &'a Cancel<'a>,
    pub(super) nodes: &'a AtomicU64,
    /// Tends the upper bound, and tells whether the round is still of use.
    pub(super) tend: &'a (dyn Fn() -> Result<bool> + Sync),
    pub(super) leads: &'a Leads,
    /// Its number, and the moves that lead to it.
    pub(super) subtree: usize,
    pub(super) path: &'a [Move],
    /// The earliest subtree that has ended the search.
    pub(super) earliest_end: &'a AtomicUsize,
}

impl Descent<'_> {
    /// A heuristic counts the nodes that it generates about so many at a time, and at its end.
    pub const NODES_PER_CHECK: u64 = 1 << 15;

    /// Counts nodes, and gives the number that the question has taken so far.
    pub fn count(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    /// Notes a path through this subtree that got so near to the bound.
    pub fn note_lead(&self, path: impl Iterator<Item = Move>, left: u32) {
        self.leads.note(self.path.iter().copied().chain(path), left);
    }

    /// Checks a table's entries, which takes long enough to miss a deadline.
    pub fn check_entries(&self, checksum: &Checksum, entries: &[u8]) -> Result<()> {
        checksum.check_until(entries, || Ok(self.cancel.check()?))
    }

    /// False where an earlier subtree, or the upper bound, has made this one moot.
    pub fn is_wanted(&self) -> Result<bool> {
        self.cancel.check()?;
        Ok((self.tend)()? && self.subtree <= self.earliest_end.load(Relaxed))
    }
}
