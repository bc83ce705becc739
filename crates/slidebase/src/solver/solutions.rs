//! Every shortest solution: counted, or listed.

use std::{
    collections::{HashMap, hash_map::Entry},
    fmt,
};

use super::{setup::Solver, unfinished::with_fast_solution};
use crate::{
    plan::{Method, Probe},
    puzzle::{Board, Move, Moves, Slide},
    table::Result,
};

impl<'t> Solver<'t> {
    /// The number of shortest solutions, without listing them: 1 for the goal, 0 where there is none.
    /// It stops at `u64::MAX`.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn count_solutions(&self, board: &Board) -> Result<u64> {
        Ok(self.ask(board, |probe| self.count_paths(probe, board))?.unwrap_or(0))
    }

    fn count_paths(&self, probe: &Probe, board: &Board) -> Result<u64> {
        // The boards on shortest paths at one distance, each with the number of ways to it.
        let mut level = HashMap::from([(*board, 1u64)]);
        for distance in (1..=probe.distance(board)?).rev() {
            for (board, ways) in std::mem::take(&mut level) {
                for (_, next) in probe.nearer(&board, distance, self.order)? {
                    let total = level.entry(self.rules().canonical(&next)).or_default();
                    *total = ways.saturating_add(*total);
                }
            }
        }
        Ok(level.into_values().fold(0, u64::saturating_add))
    }

    /// Every shortest solution, sorted by the solver's order. The first is that of
    /// [`solve`](Self::solve).
    ///
    /// # Errors
    /// See [`Solver`]. The iterator ends after an error.
    pub fn solutions(&self, board: &Board) -> Result<Solutions<'t>> {
        let mut solutions = Solutions {
            solver: self.clone(),
            method: None,
            distance: 0,
            open: Vec::new(),
            known: HashMap::new(),
        };
        if self.has_solution(board)? {
            let distance = self.plan.watch(|| {
                let probe = self.plan.probe(solutions.method.insert(self.method()?));
                self.note_estimate(&probe, board)?;
                probe.distance(board)
            });
            solutions.distance = distance
                .map_err(|error| with_fast_solution(&self.plan, self.limits, error, board))?;
            solutions.open.push((Vec::new(), *board));
        }
        Ok(solutions)
    }
}

/// The iterator of [`Solver::solutions`].
pub struct Solutions<'t> {
    solver: Solver<'t>,
    method: Option<Method<'t>>,
    distance: u32,
    /// Paths still to be followed, the first on top.
    open: Vec<(Vec<Move>, Board)>,
    /// Paths meet again, and each board may cost a search.
    known: HashMap<(Board, u32), Vec<Slide>>,
}

impl Iterator for Solutions<'_> {
    type Item = Result<Moves>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (path, board) = self.open.pop()?;
            let probe = self.solver.plan.probe(self.method.as_ref()?);
            let left = self.distance - probe.metric().length(path.iter().copied());
            if left == 0 {
                return Some(Ok(path.into()));
            }
            let nearer = match self.known.entry((probe.rules.canonical(&board), left)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => {
                    match self.solver.plan.watch(|| probe.nearer(&board, left, self.solver.order)) {
                        Ok(nearer) => {
                            unknown.insert(nearer.into_iter().map(|(slide, _)| slide).collect())
                        }
                        Err(error) => {
                            self.open.clear();
                            return Some(Err(error));
                        }
                    }
                }
            };
            for slide in nearer.iter().rev() {
                let moves = Vec::from_iter(slide.moves());
                self.open.push(([&path[..], &moves].concat(), board.play(&moves)?));
            }
        }
    }
}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("distance", &self.distance).finish_non_exhaustive()
    }
}
