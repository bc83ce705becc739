//! A short solution at once, with a proof only where that is as quick.

use std::sync::atomic::Ordering::Relaxed;

use super::setup::Solver;
use crate::{
    puzzle::{Board, Moves},
    search::{Conflicts, Effort, Heuristic, beam},
    support::Cancel,
    table::{Error, Kind, Result},
};

/// What [`Solver::solve_fast`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FastSolution {
    /// Legal moves that reach the goal.
    pub moves: Moves,
    /// No solution is shorter than this.
    pub lower_bound: u32,
}

impl FastSolution {
    /// Whether it is proved to be a shortest solution. Where it is not, it still may be one.
    pub fn is_shortest(&self) -> bool {
        self.moves.len() == self.lower_bound as usize
    }
}

impl Solver<'_> {
    /// A short solution, on any size, with or without a table.
    ///
    /// Where a full table is at hand it is that of [`solve`](Self::solve). Pattern tables make it
    /// shorter. The same release, tables and effort always give the same moves; later releases may not.
    ///
    /// # Errors
    /// See [`Solver`], but it never needs a table.
    pub fn solve_fast(&self, board: &Board, effort: Effort) -> Result<Option<FastSolution>> {
        if !self.has_solution(board)? {
            return Ok(None);
        }
        let cancel = Cancel::start(self.limits);
        let mut lower_bound = Conflicts::new(&self.goal).lower_bound(board);
        cancel.lower_bound.store(lower_bound, Relaxed);
        let moves = match self.table_at_hand()? {
            None => beam::solve(board, &self.goal, None, effort, &cancel)?,
            Some((Kind::Patterns(tables), map)) => {
                let carried = map.board(board);
                lower_bound = lower_bound.max(tables.estimate(&carried)?);
                cancel.lower_bound.store(lower_bound, Relaxed);
                let moves =
                    beam::solve(&carried, &tables.indexer.goal, Some(tables), effort, &cancel)?;
                moves.into_iter().map(|way| map.way_back(way)).collect()
            }
            Some(_) => {
                let proved = |moves: Moves| FastSolution { lower_bound: moves.len() as u32, moves };
                return Ok(self.solve(board)?.map(proved));
            }
        };
        if board.play(&moves) != Some(self.goal) || moves.len() < lower_bound as usize {
            return Err(Error::damaged("its estimates disagree with a solution that was replayed"));
        }
        Ok(Some(FastSolution { moves: moves.into(), lower_bound }))
    }
}
