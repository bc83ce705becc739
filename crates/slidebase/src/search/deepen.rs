//! Raises the bound until a solution fits.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::{
    heuristic::{Descent, Heuristic},
    pruner::Pruner,
    round::first_solution,
};
use crate::{
    puzzle::{Board, GoalMap, Metric, Move, Order, Size},
    support::{Cancel, thread_count},
    table::{Error, Result},
};

/// A shorter search is over before it could be split.
const NODES_BEFORE_SPLITTING: u64 = if cfg!(test) { 100 } else { 300_000 };

/// The searches that one question needs. It is asked only about boards that can reach the goal.
pub(crate) struct Search<'t> {
    pub cancel: Cancel<'t>,
    nodes: AtomicU64,
    /// Whether the distance of the question's own board is known.
    is_settled: AtomicBool,
}

/// One way to see a board. Of several, the one with the shortest solution counts.
pub(crate) struct Start<'s> {
    heuristic: &'s dyn Heuristic,
    /// It has carried the board to the heuristic's goal.
    map: &'s GoalMap,
    board: Board,
    estimate: u32,
}

impl<'s> Start<'s> {
    pub fn new(heuristic: &'s dyn Heuristic, map: &'s GoalMap, board: &Board) -> Result<Self> {
        let board = map.board(board);
        Ok(Self { heuristic, map, board, estimate: heuristic.estimate(&board)? })
    }

    fn may_take(&self, length: u32) -> bool {
        length >= self.estimate && (length - self.estimate).is_multiple_of(self.heuristic.stride())
    }
}

/// No board is farther from any goal. On 4x4, it is 80 to a goal with its blank in a corner, and two
/// moves from there; elsewhere, placing the tiles one by one takes fewer.
fn farthest(size: Size) -> u32 {
    if size == Size::FIFTEEN_PUZZLE {
        82
    } else {
        (8 * size.cells() * (size.rows() + size.cols())) as u32
    }
}

impl<'t> Search<'t> {
    pub fn new(cancel: Cancel<'t>) -> Self {
        Self { cancel, nodes: AtomicU64::new(0), is_settled: AtomicBool::new(false) }
    }

    /// The shortest solution that sorts first.
    pub fn solve(&self, starts: &[Start], order: Order) -> Result<Vec<Move>> {
        self.deepen(starts, |bound| {
            let mut solutions = Vec::new();
            for start in starts.iter().filter(|start| start.may_take(bound)) {
                solutions.extend(self.within(start, bound, order)?);
            }
            let metric = starts[0].heuristic.metric();
            Ok(solutions.into_iter().min_by_key(|moves| metric.sort_key(moves, order)))
        })
    }

    pub fn distance(&self, starts: &[Start]) -> Result<u32> {
        self.deepen(starts, |bound| Ok(self.is_within(starts, bound)?.then_some(bound)))
    }

    /// Whether there is a solution of this length, given that there is none shorter. Pruning keeps
    /// the first of them.
    pub fn is_within(&self, starts: &[Start], length: u32) -> Result<bool> {
        for start in starts.iter().filter(|start| start.may_take(length)) {
            if self.within(start, length, Order::default())?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries each bound in turn.
    fn deepen<T>(&self, starts: &[Start], attempt: impl Fn(u32) -> Result<Option<T>>) -> Result<T> {
        let least = starts.iter().map(|start| start.estimate).min().unwrap_or(u32::MAX);
        let most = starts.first().map_or(0, |start| farthest(start.board.size()));
        for bound in
            (least..=most).filter(|&bound| starts.iter().any(|start| start.may_take(bound)))
        {
            if !self.is_settled.load(Relaxed) {
                self.cancel.lower_bound.store(bound, Relaxed);
            }
            if let Some(found) = attempt(bound)? {
                self.is_settled.store(true, Relaxed);
                return Ok(found);
            }
        }
        Err(Error::damaged("its estimates rule out every solution"))
    }

    /// The first solution of `bound` moves, given that there is none shorter.
    fn within(&self, start: &Start, bound: u32, order: Order) -> Result<Option<Vec<Move>>> {
        self.cancel.check()?;
        let order = start.map.order(order);
        let nodes = self.nodes.load(Relaxed);
        let pruner = match start.heuristic.metric() {
            Metric::Single => Pruner::worth_having(order, nodes),
            Metric::Multi => Pruner::alternating(),
        };
        let descent = Descent {
            order,
            pruner,
            cancel: &self.cancel,
            nodes: &self.nodes,
            subtree: 0,
            earliest_end: &AtomicUsize::new(usize::MAX),
        };
        let is_long = nodes >= NODES_BEFORE_SPLITTING;
        let threads = if is_long { thread_count(self.cancel.limits.threads) } else { 1 };
        let moves = first_solution(start.heuristic, &start.board, bound, descent, threads)?;
        Ok(moves.map(|moves| moves.into_iter().map(|way| start.map.way_back(way)).collect()))
    }
}
