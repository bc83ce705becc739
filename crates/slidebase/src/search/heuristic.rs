//! What a search needs of a way to estimate distances.

use std::sync::{
    OnceLock,
    atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use super::{leads::Leads, pruner::Pruner, thresholds::Thresholds};
use crate::{
    puzzle::{Board, Metric, Move, Order, Slide},
    support::Cancel,
    table::{Entries, Result},
};

/// A lower bound on a board's distance, and the depth-first search that it cuts short.
pub(crate) trait Heuristic: Send + Sync {
    /// How the moves in its estimates and bounds are counted.
    fn metric(&self) -> Metric {
        Metric::Single
    }

    /// Each legal move and where it leads.
    fn successors(&self, board: &Board, order: Order) -> Vec<(Slide, Board)> {
        board.successors(order, |way| self.metric().reach(board.size(), board.blank(), way))
    }

    /// A board's distance exceeds its estimate by a multiple of this.
    fn stride(&self) -> u32 {
        2
    }

    /// Never more than the board's distance.
    fn estimate(&self, board: &Board) -> Result<u32>;

    /// The first solution of `bound` moves, given that there is none shorter. `state` is the state of
    /// the pruner after the moves that led to the board.
    fn descend(
        &self,
        board: &Board,
        state: u16,
        bound: u32,
        descent: &Descent,
    ) -> Result<Option<Vec<Move>>>;
}

/// What the search of one subtree shares with the rest of its round.
#[derive(Clone, Copy)]
pub(crate) struct Descent<'a> {
    pub(super) metric: Metric,
    pub order: Order,
    pub pruner: &'a Pruner,
    pub(super) thresholds: &'a Thresholds,
    pub(super) cancel: &'a Cancel<'a>,
    pub(super) nodes: &'a AtomicU64,
    /// Gives the beam its turn at the upper bound, and tells whether the round is still of use.
    pub(super) tend: &'a (dyn Fn() -> Result<bool> + Sync),
    /// The board that the round starts from, and its bound.
    pub(super) root: (&'a Board, u32),
    pub(super) leads: &'a Leads,
    /// The subtree's number in the round, and the moves that lead to it.
    pub(super) subtree: usize,
    pub(super) path: &'a [Move],
    /// The moves from the subtree's root to its first open path, once its search has ended early.
    pub(super) reached: &'a OnceLock<Vec<Move>>,
    /// The number of the earliest subtree that has found a solution or failed.
    pub(super) earliest_end: &'a AtomicUsize,
}

impl Descent<'_> {
    /// Adds to the nodes that the question has generated.
    pub fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Whether the question has generated so many nodes, on all its threads together.
    pub fn has_reached(&self, threshold: u64) -> bool {
        self.nodes.load(Relaxed) >= threshold
    }

    /// Notes a path through this subtree that ended `left` moves short of the bound.
    pub fn note_lead(&self, path: impl Iterator<Item = Move>, left: u32) {
        self.leads.note(self.path.iter().copied().chain(path), left);
    }

    /// All of a table's entries. Checking them is slow, so it heeds the deadline.
    pub fn all_of<'t>(&self, entries: &Entries<'t>) -> Result<&'t [u8]> {
        entries.all_until(|| Ok(self.cancel.check()?))
    }

    /// False where an earlier subtree, or the upper bound, has made this one moot.
    pub fn is_wanted(&self) -> Result<bool> {
        self.cancel.check()?;
        Ok((self.tend)()? && self.subtree <= self.earliest_end.load(Relaxed))
    }
}
