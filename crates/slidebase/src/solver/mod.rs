//! Questions about boards, written once for every kind of table.

mod census;
mod grade;
mod oracle;
mod solutions;

use std::{
    fmt,
    time::{Duration, Instant},
};

pub use grade::{Grade, Verdict};
use oracle::Oracle;
pub use solutions::Solutions;

use crate::{
    Board, Error, Move, Moves, Order,
    distances::Distances,
    error::Result,
    full::FullTable,
    patterns::{Limits, PatternTables, Search},
    symmetry::GoalMap,
};

#[derive(Clone, Copy)]
pub(crate) enum Source<'t> {
    Full(FullTable<'t>),
    Patterns(PatternTables<'t>),
    Parity,
}

/// Answers questions about boards for one goal. It borrows a [`Table`](crate::Table), and is cheap
/// to make and to clone.
///
/// # Errors
/// A board that cannot reach the goal is no error: its answer is `None`. Every question about a
/// board can fail with [`Error::WrongSize`], [`Error::Damaged`], [`Error::Timeout`] after
/// [`with_timeout`](Self::with_timeout), and [`Error::NeedsTable`] after
/// [`without_table`](Self::without_table).
#[derive(Clone)]
pub struct Solver<'t> {
    goal: Board,
    source: Source<'t>,
    /// From `goal` to the table's own.
    map: GoalMap,
    order: Order,
    timeout: Option<Duration>,
    progress: Option<&'t (dyn Fn(u32) + Sync)>,
}

/// What [`Solver::hint`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The moves left.
    pub distance: u32,
    /// Every move that keeps to a shortest solution, in the solver's order. Empty at the goal.
    pub next: Vec<Move>,
}

impl<'t> Solver<'t> {
    pub(crate) fn new(goal: Board, source: Source<'t>, map: GoalMap) -> Self {
        Self { goal, source, map, order: Order::default(), timeout: None, progress: None }
    }

    /// A solver that knows only parity: it answers for boards that cannot reach `goal`, and serves a
    /// [`Sampler`](crate::Sampler) that is asked for no distance.
    pub fn without_table(goal: &Board) -> Self {
        Self::new(*goal, Source::Parity, GoalMap::identity(goal))
    }

    /// Breaks ties between shortest solutions by `order`.
    #[must_use]
    pub fn with_order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Limits the time that each question may spend searching. Full tables never search.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Calls `progress` now and then during a search, with the least length that is still possible.
    #[must_use]
    pub fn with_progress(self, progress: &'t (dyn Fn(u32) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// The goal that boards are solved for.
    pub fn goal(&self) -> Board {
        self.goal
    }

    /// The length of a shortest solution.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn distance(&self, board: &Board) -> Result<Option<u32>> {
        self.oracle_for(board)?.map(|oracle| oracle.distance(board)).transpose()
    }

    /// The shortest solution that sorts first in the solver's order.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn solve(&self, board: &Board) -> Result<Option<Moves>> {
        self.oracle_for(board)?.map(|oracle| oracle.answer(board)).transpose()
    }

    /// The moves left, and every best next move.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn hint(&self, board: &Board) -> Result<Option<Hint>> {
        let Some(oracle) = self.oracle_for(board)? else { return Ok(None) };
        let distance = oracle.distance(board)?;
        let next = oracle.nearer(board, distance)?.into_iter().map(|(way, _)| way).collect();
        Ok(Some(Hint { distance, next }))
    }

    /// `None` where the board cannot reach the goal.
    fn oracle_for(&self, board: &Board) -> Result<Option<Oracle<'t>>> {
        if board.size() != self.goal.size() {
            return Err(Error::WrongSize { expected: self.goal.size(), found: board.size() });
        }
        board.can_reach(&self.goal).then(|| self.oracle()).transpose()
    }

    /// Starts the clock for one question.
    pub(crate) fn oracle(&self) -> Result<Oracle<'t>> {
        let distances: Box<dyn Distances + Send> = match self.source {
            Source::Full(table) => Box::new(table),
            Source::Patterns(tables) => {
                let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
                Box::new(Search::new(tables, Limits { deadline, progress: self.progress }))
            }
            Source::Parity => return Err(Error::NeedsTable),
        };
        Ok(Oracle { distances, map: self.map, order: self.order })
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("goal", &self.goal)
            .field("order", &self.order)
            .finish_non_exhaustive()
    }
}
