//! How far a search has come, so that a later one can go on from there.

use crate::puzzle::Move;

/// A place among a board's paths. They sort by their length, then by the start that they leave from,
/// and then by the order of moves. That does not depend on any table, pruner or thread.
///
/// Of the paths before the place, none reaches the goal, unless `best` is the first that does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    /// The length that the round tries.
    pub bound: u32,
    /// The number of the start. There are several only where alike tiles are numbered in each way.
    pub start: u32,
    /// The first moves of the first path that is still open.
    pub path: Vec<Move>,
    /// The nodes so far, which have paid for the aids that a long search uses.
    pub nodes: u64,
    /// In a search for any solution, the best leads from that start, one after another.
    pub leads: Vec<Move>,
    /// The best solution so far.
    pub best: Option<Vec<Move>>,
}

impl Place {
    /// Moves on to this start in this round. False where the place is past it already.
    pub(super) fn enter(&mut self, bound: u32, start: u32) -> bool {
        if (self.bound, self.start) < (bound, start) {
            self.bound = bound;
            self.start = start;
            self.path.clear();
        }
        (self.bound, self.start) == (bound, start)
    }
}
