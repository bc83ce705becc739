//! A short solution at once, with a proof only where that is as quick.

use super::{ask::Solver, oracle::Served};
use crate::{
    puzzle::{Board, Moves},
    search::{Conflicts, Effort, Heuristic, beam},
    support::Cancel,
    table::{Error, Result, View},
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
        self.check_size(board.size())?;
        if !board.can_reach(&self.goal) {
            return Ok(None);
        }
        let (served, cancel) = (self.served_at_hand()?, Cancel::start(self.limits));
        let bounded = |lower_bound| {
            cancel
                .lower_bound
                .fetch_max(lower_bound, std::sync::atomic::Ordering::Relaxed)
                .max(lower_bound)
        };
        let mut lower_bound = bounded(Conflicts::new(&self.goal).lower_bound(board));
        let moves = match served.map(|Served { table, map }| (table.view(), map)) {
            None => beam::solve(board, &self.goal, None, effort, &cancel)?,
            Some((View::Patterns(tables), map)) => {
                let carried = map.board(board);
                lower_bound = bounded(tables.estimate(&carried)?);
                let moves =
                    beam::solve(&carried, &tables.indexer.goal, Some(tables), effort, &cancel)?;
                moves.into_iter().map(|way| map.way_back(way)).collect()
            }
            Some(_) => {
                return Ok(self
                    .solve(board)?
                    .map(|moves| FastSolution { lower_bound: moves.len() as u32, moves }));
            }
        };
        if board.play(&moves) != Some(self.goal) || moves.len() < lower_bound as usize {
            return Err(Error::damaged("its estimates disagree with a solution that was replayed"));
        }
        Ok(Some(FastSolution { moves: moves.into(), lower_bound }))
    }
}
