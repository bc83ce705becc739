//! Every shortest solution: counted, or listed.

use std::{collections::HashMap, fmt};

use super::{ask::Solver, oracle::Oracle};
use crate::{
    puzzle::{Board, Move, Moves, Order},
    table::Result,
};

impl<'t> Solver<'t> {
    /// The number of shortest solutions, without listing them: 1 for the goal, 0 where there is none.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn count_solutions(&self, board: &Board) -> Result<u64> {
        let Some(oracle) = self.oracle_for(board)? else { return Ok(0) };
        // The boards on shortest paths at one distance, each with the number of ways to it.
        let mut level = HashMap::from([(*board, 1u64)]);
        for distance in (1..=oracle.distance(board)?).rev() {
            for (board, ways) in std::mem::take(&mut level) {
                for next in self
                    .order
                    .among(oracle.nearer_moves(&board, distance)?)
                    .filter_map(|way| board.step(way))
                {
                    let total = level.entry(next).or_default();
                    *total = ways.saturating_add(*total);
                }
            }
        }
        Ok(level.into_values().sum())
    }

    /// Every shortest solution, sorted by the solver's order. The first is that of
    /// [`solve`](Self::solve).
    ///
    /// # Errors
    /// See [`Solver`]. The iterator ends after an error.
    pub fn solutions(&self, board: &Board) -> Result<Solutions<'t>> {
        let oracle = self.oracle_for(board)?;
        let (distance, open) = match &oracle {
            Some(oracle) => (oracle.distance(board)?, vec![(Vec::new(), *board)]),
            None => (0, Vec::new()),
        };
        Ok(Solutions { oracle, order: self.order, distance, open, known: HashMap::new() })
    }
}

/// The iterator of [`Solver::solutions`].
pub struct Solutions<'t> {
    oracle: Option<Oracle<'t>>,
    order: Order,
    distance: u32,
    /// Paths still to be followed, the first on top.
    open: Vec<(Vec<Move>, Board)>,
    /// Paths meet again, and each board may cost a search.
    known: HashMap<(Board, u32), u8>,
}

impl Iterator for Solutions<'_> {
    type Item = Result<Moves>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (path, board) = self.open.pop()?;
            let left = self.distance - path.len() as u32;
            if left == 0 {
                return Some(Ok(path.into()));
            }
            if !self.known.contains_key(&(board, left)) {
                match self.oracle.as_ref()?.nearer_moves(&board, left) {
                    Ok(nearer) => self.known.insert((board, left), nearer),
                    Err(error) => {
                        self.open.clear();
                        return Some(Err(error));
                    }
                };
            }
            let longer = self
                .order
                .among(self.known[&(board, left)])
                .rev()
                .filter_map(|way| Some(([&path[..], &[way]].concat(), board.step(way)?)));
            self.open.extend(longer);
        }
    }
}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("distance", &self.distance).finish_non_exhaustive()
    }
}
