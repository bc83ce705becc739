//! Raises the bound until a solution fits, and shares each long round among the idle threads.

use std::{
    ops::Range,
    sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use super::{
    heuristic::{Descent, Heuristic},
    pruner::{PRUNED, Pruner},
};
use crate::{
    puzzle::{Board, Move, Order, Size},
    support::{Cancel, Limits, in_order, thread_count},
    table::{Error, Result},
};

/// A shorter search is over before it could be split.
const NODES_BEFORE_SPLITTING: u64 = if cfg!(test) { 100 } else { 300_000 };
const SUBTREES_PER_THREAD: usize = 256;

/// The threads of this process that are searching. It decides how many help, never what is found.
static BUSY: AtomicUsize = AtomicUsize::new(0);

struct Busy(usize);

impl Busy {
    fn add(threads: usize) -> Self {
        BUSY.fetch_add(threads, Relaxed);
        Self(threads)
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        BUSY.fetch_sub(self.0, Relaxed);
    }
}

/// The searches that one question needs. It is asked only about boards that can reach the goal.
pub(crate) struct Search<'t> {
    cancel: Cancel<'t>,
    nodes: AtomicU64,
    /// Whether the distance of the question's own board is known.
    is_settled: AtomicBool,
}

struct Subtree {
    path: Vec<Move>,
    board: Board,
    state: u16,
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
    /// Starts the question's clock.
    pub fn start(limits: Limits<'t>) -> Self {
        Self {
            cancel: Cancel::start(limits),
            nodes: AtomicU64::new(0),
            is_settled: AtomicBool::new(false),
        }
    }

    /// The shortest solution that sorts first.
    pub fn solve(
        &self,
        heuristic: &dyn Heuristic,
        board: &Board,
        order: Order,
    ) -> Result<Vec<Move>> {
        // Every solution's length has the parity of the estimate.
        for bound in (heuristic.estimate(board)?..=farthest(board.size())).step_by(2) {
            if !self.is_settled.load(Relaxed) {
                self.cancel.lower_bound.store(bound, Relaxed);
            }
            if let Some(moves) = self.within(heuristic, board, bound, order)? {
                self.is_settled.store(true, Relaxed);
                return Ok(moves);
            }
        }
        Err(Error::damaged("its estimates rule out every solution"))
    }

    /// Whether `next`, a neighbour of a board at `distance`, is one move nearer. Pruning keeps the
    /// first shortest solution from `next`, so it hides none of the moves that lead nearer.
    pub fn is_nearer(
        &self,
        heuristic: &dyn Heuristic,
        next: &Board,
        distance: u32,
    ) -> Result<bool> {
        Ok(heuristic.estimate(next)? < distance
            && self.within(heuristic, next, distance - 1, Order::default())?.is_some())
    }

    /// The first solution of `bound` moves, given that there is none shorter.
    fn within(
        &self,
        heuristic: &dyn Heuristic,
        board: &Board,
        bound: u32,
        order: Order,
    ) -> Result<Option<Vec<Move>>> {
        self.cancel.check()?;
        let _busy = Busy::add(1);
        let nodes = self.nodes.load(Relaxed);
        let descent = Descent {
            order,
            pruner: Pruner::worth_having(order, nodes),
            cancel: &self.cancel,
            nodes: &self.nodes,
            subtree: 0,
            earliest_end: &AtomicUsize::new(usize::MAX),
        };
        let is_long = nodes >= NODES_BEFORE_SPLITTING;
        let threads = if is_long { thread_count(self.cancel.limits.threads) } else { 1 };
        let mut round = Round { heuristic, bound, descent, subtrees: Vec::new() };
        round.split(board, (threads - 1) * SUBTREES_PER_THREAD)?;
        round.search(threads)
    }
}

/// The search under one bound.
struct Round<'r> {
    heuristic: &'r dyn Heuristic,
    bound: u32,
    descent: Descent<'r>,
    /// In the order of their paths.
    subtrees: Vec<Subtree>,
}

impl Round<'_> {
    /// Goes down to the first level that has `least` nodes.
    fn split(&mut self, board: &Board, least: usize) -> Result<()> {
        self.subtrees = vec![Subtree { path: Vec::new(), board: *board, state: 0 }];
        for depth in 1..self.bound / 2 {
            if self.subtrees.len() >= least {
                break;
            }
            for parent in std::mem::take(&mut self.subtrees) {
                for way in self.descent.order.moves() {
                    let state = self.descent.pruner.after(parent.state, way);
                    if let Some(board) = parent.board.step(way)
                        && state != PRUNED
                        && depth + self.heuristic.estimate(&board)? <= self.bound
                    {
                        let path = [&parent.path[..], &[way]].concat();
                        self.subtrees.push(Subtree { path, board, state });
                    }
                }
            }
        }
        Ok(())
    }

    fn search(&self, threads: usize) -> Result<Option<Vec<Move>>> {
        let mut next = 0;
        while next < self.subtrees.len() {
            // While other boards keep the threads busy, this one takes a subtree at a time.
            let helpers = Busy::add(threads.saturating_sub(BUSY.load(Relaxed)));
            let end = if helpers.0 == 0 { next + 1 } else { self.subtrees.len() };
            if let Some(solution) = self.first_end(next..end, 1 + helpers.0) {
                return solution.map(Some);
            }
            next = end;
        }
        Ok(None)
    }

    /// The first solution or error among these subtrees.
    fn first_end(&self, numbers: Range<usize>, threads: usize) -> Option<Result<Vec<Move>>> {
        let mut jobs = Vec::from_iter(numbers.clone().map(|_| (0, None)));
        let mut wanted =
            numbers.take_while(|&number| number < self.descent.earliest_end.load(Relaxed));
        let first = in_order(
            threads,
            &mut jobs,
            |(number, _)| wanted.next().map(|next| *number = next).is_some(),
            |(number, end)| *end = self.descend(*number).transpose().map(Box::new),
            |(_, end)| end.take().map_or(Ok(()), Err),
        );
        first.err().map(|end| *end)
    }

    fn descend(&self, number: usize) -> Result<Option<Vec<Move>>> {
        let Subtree { path, board, state } = &self.subtrees[number];
        let descent = Descent { subtree: number, ..self.descent };
        let left = self.bound - path.len() as u32;
        let rest = self.heuristic.descend(board, *state, left, &descent);
        if !matches!(rest, Ok(None)) {
            descent.earliest_end.fetch_min(number, Relaxed);
        }
        match rest? {
            Some(rest) if rest.len() as u32 != left => {
                Err(Error::damaged("an estimate is too high"))
            }
            rest => Ok(rest.map(|rest| [&path[..], &rest].concat())),
        }
    }
}
