//! Every shortest solution: counted, or listed.

use std::{collections::HashMap, fmt};

use super::{probe::Probe, setup::Solver};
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
        if !self.has_solution(board)? {
            return Ok(0);
        }
        let probe = self.probe()?;
        // The boards on shortest paths at one distance, each with the number of ways to it.
        let mut level = HashMap::from([(*board, 1u64)]);
        for distance in (1..=probe.distance(board)?).rev() {
            for (board, ways) in std::mem::take(&mut level) {
                let nearer = self.order.among(probe.nearer_moves(&board, distance)?);
                for next in nearer.filter_map(|way| board.step(way)) {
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
        let mut solutions = Solutions {
            probe: None,
            order: self.order,
            distance: 0,
            open: Vec::new(),
            known: HashMap::new(),
        };
        if self.has_solution(board)? {
            solutions.distance = solutions.probe.insert(self.probe()?).distance(board)?;
            solutions.open.push((Vec::new(), *board));
        }
        Ok(solutions)
    }
}

/// The iterator of [`Solver::solutions`].
pub struct Solutions<'t> {
    probe: Option<Probe<'t>>,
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
            let nearer = match self.known.get(&(board, left)) {
                Some(&nearer) => Ok(nearer),
                None => self.probe.as_ref()?.nearer_moves(&board, left),
            };
            let Ok(nearer) = nearer else {
                self.open.clear();
                return nearer.err().map(Err);
            };
            self.known.insert((board, left), nearer);
            for way in self.order.among(nearer).rev() {
                self.open.push(([&path[..], &[way]].concat(), board.step(way)?));
            }
        }
    }
}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("distance", &self.distance).finish_non_exhaustive()
    }
}
