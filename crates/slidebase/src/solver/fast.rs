//! A short solution at once, with a proof only where that is as quick.

use std::sync::atomic::Ordering::Relaxed;

use super::setup::{Solver, TableAndMap};
use crate::{
    puzzle::{Board, Gaps, Mark, Move, Moves, Rules, Size},
    search::{Conflicts, Effort, Heuristic, Search, beam},
    support::{Cancel, Limits},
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
        self.best_at(board, effort).map(Some).map_err(|error| self.with_some_solution(error, board))
    }

    fn best_at(&self, board: &Board, effort: Effort) -> Result<FastSolution> {
        let cancel = Cancel::start(self.limits);
        let table = self.table_at_hand(&cancel)?;
        if table.is_some_and(|(table, _)| table.is_exact()) {
            return Ok(self.proved(self.solve(board)?.unwrap_or_default().0));
        }
        let mut lower_bound = self.lower_bound(board);
        if let Some((Kind::Patterns(tables), map)) = table {
            lower_bound = lower_bound.max(tables.estimate(&map.board(board))?);
        }
        self.limits.note_estimate(lower_bound);
        if table.is_some() && self.rules.size() == Size::FIFTEEN_PUZZLE {
            match self.solve_on_budget(board, table, effort)? {
                Ok(moves) => return Ok(self.proved(moves)),
                Err(reached) => lower_bound = lower_bound.max(reached),
            }
        }
        cancel.lower_bound.store(lower_bound, Relaxed);
        // A wider beam is not always luckier, so the narrower ones have their turn too.
        let mut best = self.best(self.beam(board, Effort::ALL[0], &cancel)?);
        for wider in Effort::ALL.into_iter().skip(1).filter(|&wider| wider <= effort) {
            if best.upper_bound > lower_bound {
                let moves = self
                    .beam(board, wider, &cancel)
                    .map_err(|error| error.or_best(|| Some(best.clone())))?;
                best = std::cmp::min_by_key(best, self.best(moves), |best| best.upper_bound);
            }
        }
        if best.upper_bound < lower_bound {
            return Err(Error::damaged("its estimates disagree with a solution that was replayed"));
        }
        Ok(FastSolution { moves: best.moves, length: best.upper_bound, lower_bound })
    }

    /// The first shortest solution, or else the lower bound that the effort's nodes have reached.
    fn solve_on_budget(
        &self,
        board: &Board,
        table: Option<TableAndMap>,
        effort: Effort,
    ) -> Result<Result<Vec<Move>, u32>> {
        let nodes = EXACT_NODES[Effort::ALL.iter().position(|&other| other == effort).unwrap_or(0)];
        let search =
            Search::new(Cancel::start(self.limits), self.rules.metric()).with_budget(nodes);
        let routes = self.routes(table, search)?;
        match routes.solve(board, self.order) {
            Err(Error::Stopped { .. }) if routes.search.is_spent() => {
                Ok(Err(routes.search.cancel.lower_bound.load(Relaxed)))
            }
            solved => solved.map(Ok),
        }
    }

    fn best(&self, moves: Vec<Move>) -> Best {
        Best { upper_bound: self.rules.metric().length(moves.iter().copied()), moves: moves.into() }
    }

    fn proved(&self, moves: Vec<Move>) -> FastSolution {
        let Best { moves, upper_bound } = self.best(moves);
        FastSolution { moves, length: upper_bound, lower_bound: upper_bound }
    }

    /// A question that has ended early still gets a solution, from a beam so narrow that it is not waited for.
    #[cold]
    pub(super) fn with_some_solution(&self, mut error: Error, board: &Board) -> Error {
        if let Error::Timeout { lower_bound, .. } | Error::Stopped { lower_bound, .. } = &mut error
        {
            *lower_bound = self.lower_bound(board).max(*lower_bound);
        }
        error.or_best(|| {
            let mut solver = Solver::without_table(&self.rules.goal);
            solver.rules = self.rules.clone();
            Some(
                self.best(
                    solver.beam(board, Effort::LEAST, &Cancel::start(Limits::default())).ok()?,
                ),
            )
        })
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
