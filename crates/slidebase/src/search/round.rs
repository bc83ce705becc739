//! One round of IDA*, shared among the idle threads.

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{
    heuristic::{Descent, Heuristic},
    pruner::PRUNED,
};
use crate::{
    puzzle::{Board, Move},
    support::in_order,
    table::{Error, Result},
};

const SUBTREES_PER_THREAD: usize = 256;

/// The threads of this process that are searching. It decides how many help, never what is found.
static BUSY: AtomicUsize = AtomicUsize::new(0);

/// Counts so many threads in `BUSY` until it is dropped.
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

struct Subtree {
    path: Vec<Move>,
    board: Board,
    /// The pruner's state after the path.
    state: u16,
}

/// How much of the tree a round searches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Whole,
    /// Only what lies under the last round's leads, the most promising first.
    Leads,
}

/// The scope's first solution of `bound` moves, given that the board has none shorter.
pub(super) fn first_solution(
    heuristic: &dyn Heuristic,
    board: &Board,
    bound: u32,
    scope: Scope,
    descent: Descent,
    threads: usize,
) -> Result<Option<Vec<Move>>> {
    let _busy = Busy::add(1);
    let mut round = Round { heuristic, bound, descent, subtrees: Vec::new() };
    match scope {
        Scope::Whole => round.split(board, (threads - 1) * SUBTREES_PER_THREAD)?,
        Scope::Leads => round.follow_leads(board),
    }
    round.search(threads)
}

/// The search under one bound.
struct Round<'r> {
    heuristic: &'r dyn Heuristic,
    bound: u32,
    descent: Descent<'r>,
    /// In the order in which their solutions are preferred.
    subtrees: Vec<Subtree>,
}

impl Round<'_> {
    /// Cuts the tree into subtrees, at the first level that has `least` nodes.
    fn split(&mut self, board: &Board, least: usize) -> Result<()> {
        self.subtrees = vec![Subtree { path: Vec::new(), board: *board, state: 0 }];
        for depth in 1..self.bound / 2 {
            if self.subtrees.len() >= least {
                break;
            }
            for parent in std::mem::take(&mut self.subtrees) {
                for (slide, board) in self.heuristic.successors(&parent.board, self.descent.order) {
                    let state = self.descent.pruner.after(parent.state, slide.way);
                    if state != PRUNED && depth + self.heuristic.estimate(&board)? <= self.bound {
                        let path = parent.path.iter().copied().chain(slide.moves()).collect();
                        self.subtrees.push(Subtree { path, board, state });
                    }
                }
            }
        }
        Ok(())
    }

    fn follow_leads(&mut self, board: &Board) {
        let subtree = |path: Vec<Move>| Some(Subtree { board: board.play(&path)?, path, state: 0 });
        self.subtrees = self.descent.leads.take().into_iter().filter_map(subtree).collect();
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
        let descent = Descent { subtree: number, path, ..self.descent };
        let length = |moves: &[Move]| self.descent.metric.length(moves.iter().copied());
        let left = self.bound - length(path);
        let rest = self.heuristic.descend(board, *state, left, &descent);
        if !matches!(rest, Ok(None)) {
            descent.earliest_end.fetch_min(number, Relaxed);
        }
        match rest? {
            Some(rest) if length(&rest) != left => Err(Error::damaged("an estimate is too high")),
            rest => Ok(rest.map(|rest| [&path[..], &rest].concat())),
        }
    }
}
