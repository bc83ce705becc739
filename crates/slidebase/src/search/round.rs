//! One round of IDA*, shared among the idle threads.

use std::{
    collections::VecDeque,
    ops::Range,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use super::{
    heuristic::{Descent, Heuristic},
    pruner::PRUNED,
};
use crate::{
    puzzle::{Board, GoalMap, Move},
    support::in_order,
    table::{Error, Result},
};

const SUBTREES_PER_THREAD: usize = 256;
/// A stop loses the work on the subtrees after the first open one. So a long search has one for each
/// so many of its nodes, which keeps that loss to moments.
const NODES_PER_SUBTREE: u64 = 1 << 16;
const MOST_SUBTREES: u64 = 1 << 16;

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
    /// How far its search had come, where that ended early.
    reached: OnceLock<Vec<Move>>,
}

impl Subtree {
    fn new(path: Vec<Move>, board: Board, state: u16) -> Self {
        Self { path, board, state, reached: OnceLock::new() }
    }
}

/// How much of the tree a round searches.
pub(super) enum Scope<'p> {
    /// The paths that do not sort before these moves. After an error, they are the first that are still open.
    From(&'p mut Vec<Move>),
    /// Only what lies under the last round's leads, the most promising first.
    Leads,
}

/// The scope's first solution of `bound` moves, given that the board has none shorter. The board has been
/// through `map`. The scope's moves, and those of the solution, are the question's own.
pub(super) fn first_solution(
    heuristic: &dyn Heuristic,
    map: &GoalMap,
    scope: Scope,
    descent: Descent,
    threads: usize,
) -> Result<Option<Vec<Move>>> {
    let _busy = Busy::add(1);
    let (board, bound) = descent.root;
    let mut round = Round { heuristic, bound, descent, subtrees: Vec::new() };
    let back = |moves: Vec<Move>| Vec::from_iter(moves.into_iter().map(|way| map.way_back(way)));
    let found = match scope {
        Scope::From(place) => {
            round.split(board, subtrees_for(threads, descent.nodes.load(Relaxed)))?;
            round.skip_to(place.iter().map(|&way| map.symmetry.way(way)))?;
            round.search(threads).inspect_err(|_| *place = back(round.first_open_path()))
        }
        Scope::Leads => {
            round.follow_leads(board);
            round.search(threads)
        }
    };
    Ok(found?.map(back))
}

/// The least number of subtrees for a round after so many nodes.
fn subtrees_for(threads: usize, nodes: u64) -> usize {
    let for_stops = (nodes / NODES_PER_SUBTREE).min(MOST_SUBTREES) as usize;
    for_stops.max((threads - 1) * SUBTREES_PER_THREAD)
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
        self.subtrees = vec![Subtree::new(Vec::new(), *board, 0)];
        for _ in 1..self.bound / 2 {
            if self.subtrees.len() >= least {
                break;
            }
            for parent in std::mem::take(&mut self.subtrees) {
                self.subtrees.extend(self.children(&parent)?);
            }
        }
        Ok(())
    }

    /// The subtrees one move down that may hold a solution, in order.
    fn children(&self, parent: &Subtree) -> Result<Vec<Subtree>> {
        let depth = self.length(&parent.path) + 1;
        let mut children = Vec::new();
        for (slide, board) in self.heuristic.successors(&parent.board, self.descent.order) {
            let state = self.descent.pruner.after(parent.state, slide.way);
            if state != PRUNED && depth + self.heuristic.estimate(&board)? <= self.bound {
                let path = parent.path.iter().copied().chain(slide.moves()).collect();
                children.push(Subtree::new(path, board, state));
            }
        }
        Ok(children)
    }

    /// Drops the paths that sort before these moves. A subtree that has some on both sides is cut up.
    fn skip_to(&mut self, place: impl Iterator<Item = Move>) -> Result<()> {
        let Descent { metric, order, .. } = self.descent;
        let place = metric.sort_key(&Vec::from_iter(place), order);
        let mut rest = VecDeque::from(std::mem::take(&mut self.subtrees));
        while let Some(first) =
            rest.pop_front_if(|first| metric.sort_key(&first.path, order) < place)
        {
            if place.starts_with(&metric.sort_key(&first.path, order)) {
                for child in self.children(&first)?.into_iter().rev() {
                    rest.push_front(child);
                }
            }
        }
        self.subtrees = rest.into();
        Ok(())
    }

    /// After an error, the first moves of the first path that has not been searched.
    fn first_open_path(&self) -> Vec<Move> {
        let Subtree { path, reached, .. } = &self.subtrees[self.descent.earliest_end.load(Relaxed)];
        path.iter().chain(reached.get().into_iter().flatten()).copied().collect()
    }

    fn follow_leads(&mut self, board: &Board) {
        let subtree = |path: Vec<Move>| board.play(&path).map(|board| Subtree::new(path, board, 0));
        self.subtrees = self
            .descent
            .leads
            .renew()
            .into_iter()
            .filter(|lead| self.length(lead) <= self.bound)
            .filter_map(subtree)
            .collect();
    }

    fn length(&self, moves: &[Move]) -> u32 {
        self.descent.metric.length(moves.iter().copied())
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
        let found = self.solve_subtree(number);
        if !matches!(found, Ok(None)) {
            self.descent.earliest_end.fetch_min(number, Relaxed);
        }
        found
    }

    fn solve_subtree(&self, number: usize) -> Result<Option<Vec<Move>>> {
        let Subtree { path, board, state, reached } = &self.subtrees[number];
        let descent = Descent { subtree: number, path, reached, ..self.descent };
        // A small subtree would be over before its loop first asks.
        if number > 0 && !descent.is_wanted()? {
            return Ok(None);
        }
        let left = self.bound - self.length(path);
        match self.heuristic.descend(board, *state, left, &descent)? {
            Some(rest) if self.length(&rest) != left => {
                Err(Error::damaged("an estimate is too high"))
            }
            rest => Ok(rest.map(|rest| [&path[..], &rest].concat())),
        }
    }
}
