//! A short solution at once, with a proof only where that is as quick.

use std::sync::atomic::Ordering::Relaxed;

use super::setup::Solver;
use crate::{
    puzzle::{Board, Gaps, Mark, Move, Moves, Rules},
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
    /// make it shorter. The same release, tables and effort always give the same moves; later releases
    /// may not.
    ///
    /// # Errors
    /// See [`Solver`], but it never needs a table.
    pub fn solve_fast(&self, board: &Board, effort: Effort) -> Result<Option<FastSolution>> {
        if !self.has_solution(board)? {
            return Ok(None);
        }
        let cancel = Cancel::start(self.limits);
        let metric = self.rules.metric();
        let mut lower_bound = self.lower_bound(board);
        match self.table_at_hand(&cancel)? {
            Some((table, _)) if table.is_exact() => {
                let moves = self.solve(board)?.unwrap_or_default();
                let length = metric.length(moves.iter().copied());
                return Ok(Some(FastSolution { moves, length, lower_bound: length }));
            }
            Some((Kind::Patterns(tables), map)) => {
                lower_bound = lower_bound.max(tables.estimate(&map.board(board))?);
            }
            _ => {}
        }
        cancel.lower_bound.store(lower_bound, Relaxed);
        let moves = self.beam(board, effort, &cancel)?;
        let length = metric.length(moves.iter().copied());
        if length < lower_bound {
            return Err(Error::damaged("its estimates disagree with a solution that was replayed"));
        }
        Ok(Some(FastSolution { moves: moves.into(), length, lower_bound }))
    }

    /// What is known of a board's distance without a table.
    pub(super) fn lower_bound(&self, board: &Board) -> u32 {
        if self.rules.is_plain() {
            Conflicts::new(&self.rules.goal).lower_bound(board)
        } else {
            Gaps::new(&self.rules).lower_bound(board)
        }
    }

    /// Some solution, which has been replayed.
    pub(super) fn beam(&self, board: &Board, effort: Effort, cancel: &Cancel) -> Result<Vec<Move>> {
        let rules = &self.rules;
        let mut moves = Vec::new();
        let (start, goal) = rules.near_numbering(board);
        // Where the goal names few tiles, the others must not distract from them.
        let is_named = |cell: &usize| matches!(rules.mark_of(goal.tiles()[*cell]), Mark::Tile(_));
        let named = Vec::from_iter((0..goal.size().cells()).filter(is_named));
        if named.len() < goal.size().cells() - 2 {
            moves = beam::gather(&start, &goal, &named, effort, cancel)?;
        }
        if let Some(reached) = board.play(&moves).filter(|reached| !rules.is_met(reached)) {
            let (start, goal) = rules.near_numbering(&reached);
            moves.extend(self.for_rules(Rules::new(&goal)).plain_beam(&start, effort, cancel)?);
        }
        let replayed = rules.up_to_goal(board, &moves);
        Ok(replayed.ok_or_else(|| Error::damaged("a solution failed its replay"))?.into())
    }

    fn plain_beam(&self, board: &Board, effort: Effort, cancel: &Cancel) -> Result<Vec<Move>> {
        match self.table_at_hand(cancel)? {
            None => beam::solve(board, &self.rules.goal, None, effort, cancel),
            Some((Kind::Patterns(tables), map)) => {
                let goal = &tables.indexer.goal;
                let moves = beam::solve(&map.board(board), goal, Some(tables), effort, cancel)?;
                Ok(moves.into_iter().map(|way| map.way_back(way)).collect())
            }
            Some(_) => Ok(self.solve(board)?.unwrap_or_default().0),
        }
    }
}
