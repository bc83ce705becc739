//! A short solution at once, with a proof only where that is as quick.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    setup::Solver,
    unfinished::{widen, with_some_solution},
};
use crate::{
    plan::Method,
    puzzle::{Board, Move, Moves},
    search::{Effort, Heuristic, Place},
    support::Cancel,
    table::{Best, Error, Kind, Result},
};

/// By effort, the nodes that a 4x4 board's exact search may take. That is a few times the beam's cost, so
/// a board that gets past it would have taken longer to prove.
const EXACT_NODES: [u64; 4] = [4 << 20, 32 << 20, 256 << 20, 2 << 30];

/// What [`Solver::solve_fast`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FastSolution {
    /// Legal moves that reach the goal.
    pub moves: Moves,
    /// Their length, in the solver's metric.
    pub length: u32,
    /// No solution is shorter than this.
    pub lower_bound: u32,
}

impl FastSolution {
    /// Whether it is proved to be a shortest solution. Where it is not, it still may be one.
    pub fn is_shortest(&self) -> bool {
        self.length == self.lower_bound
    }
}

impl Solver<'_> {
    /// A short solution, on any size, with or without a table.
    ///
    /// Where a table with every distance is at hand it is that of [`solve`](Self::solve). Pattern tables
    /// make it shorter, and a higher effort never makes it longer. The same release, tables and effort always give the same moves; later releases
    /// may not.
    ///
    /// # Errors
    /// See [`Solver`], but it never needs a table.
    pub fn solve_fast(&self, board: &Board, effort: Effort) -> Result<Option<FastSolution>> {
        if !self.has_solution(board)? {
            return Ok(None);
        }
        let found = self.plan.watch(|| self.best_at(board, effort));
        found.map(Some).map_err(|error| with_some_solution(&self.plan, error, board))
    }

    fn best_at(&self, board: &Board, effort: Effort) -> Result<FastSolution> {
        let cancel = Cancel::start(self.limits);
        let mut lower_bound = match self.plan.at_hand(&cancel)? {
            Some(Kind::Exact(_)) => {
                return Ok(self.proved(self.solve(board)?.unwrap_or_default().0));
            }
            Some(Kind::Patterns(tables, map)) => tables.estimate(&map.board(board))?,
            _ => 0,
        };
        lower_bound = lower_bound.max(self.plan.lower_bound(board));
        self.limits.note_estimate(lower_bound);
        let nodes = EXACT_NODES[Effort::ALL.iter().position(|&other| other == effort).unwrap_or(0)];
        if let Some(method @ Method::Search(routes)) = &self.plan.quick_proof(self.limits, nodes)? {
            let solved = routes.solve(board, self.order, &mut Place::default());
            if !method.ran_out(&solved) {
                return Ok(self.proved(solved?));
            }
            lower_bound = lower_bound.max(routes.search.cancel.lower_bound.load(Relaxed));
        }
        cancel.lower_bound.store(lower_bound, Relaxed);
        let best = widen(&self.plan, board, effort, lower_bound, &cancel)?;
        if best.upper_bound < lower_bound {
            return Err(Error::damaged("its estimates disagree with a solution that was replayed"));
        }
        Ok(FastSolution { moves: best.moves, length: best.upper_bound, lower_bound })
    }

    fn proved(&self, moves: Vec<Move>) -> FastSolution {
        let Best { moves, upper_bound } = Best::new(moves, self.rules().metric());
        FastSolution { moves, length: upper_bound, lower_bound: upper_bound }
    }
}
