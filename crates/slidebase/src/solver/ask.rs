//! The solver, and its questions about one board.

use std::{fmt, num::NonZeroUsize, time::Duration};

use super::oracle::{Oracle, Served};
use crate::{
    puzzle::{Board, GoalMap, Move, Moves, Order, Size},
    support::Limits,
    table::{Error, Result, Table, Tablebase, View},
};

#[derive(Clone, Copy)]
pub(super) enum Source<'t> {
    Table(Served<'t>),
    /// Its table has not been needed yet.
    Tablebase(&'t Tablebase),
    Parity,
}

/// Answers questions about boards for one goal. It borrows a [`Table`] or a [`Tablebase`], and is
/// cheap to make and to clone.
///
/// # Errors
/// A board that cannot reach the goal is no error: its answer is `None`. Every question about a
/// board can fail with [`Error::WrongSize`], [`Error::Damaged`], [`Error::Timeout`] after
/// [`with_timeout`](Self::with_timeout), [`Error::Stopped`] after [`with_stop`](Self::with_stop),
/// [`Error::NeedsTable`] after [`without_table`](Self::without_table), and as [`Tablebase::table`] does.
#[derive(Clone)]
pub struct Solver<'t> {
    pub(crate) goal: Board,
    pub(super) source: Source<'t>,
    pub(super) order: Order,
    pub(crate) limits: Limits<'t>,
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

impl<B: AsRef<[u8]>> Table<B> {
    /// A solver for the table's own goal.
    pub fn solver(&self) -> Solver<'_> {
        Solver::new(
            &self.goal(),
            Source::Table(Served { table: self.stored(), map: GoalMap::identity() }),
        )
    }

    /// A solver for any goal whose blank a flip or transposition carries to that of the table's
    /// goal. So one table serves all four corners, and a 3x4 table serves 4x3.
    ///
    /// # Errors
    /// [`Error::GoalNotServed`].
    pub fn solver_for(&self, goal: &Board) -> Result<Solver<'_>> {
        match Served::new(self.stored(), goal) {
            Some(served) => Ok(Solver::new(goal, Source::Table(served))),
            None => Err(Error::GoalNotServed { goal: *goal, table_goal: self.goal() }),
        }
    }
}

impl Tablebase {
    /// A solver for any goal of any size. Its table is looked for when a question needs it, which an
    /// unsolvable board does not.
    pub fn solver(&self, goal: &Board) -> Solver<'_> {
        let held = self.held(goal, goal.size().has_full_table());
        let served = held.and_then(|held| Served::new(held.table.stored(), goal));
        let mut solver = Solver::new(goal, served.map_or(Source::Tablebase(self), Source::Table));
        solver.limits.threads = self.threads;
        solver
    }
}

impl<'t> Solver<'t> {
    fn new(goal: &Board, source: Source<'t>) -> Self {
        Self {
            goal: *goal,
            source,
            order: Order::default(),
            limits: Limits { threads: Some(NonZeroUsize::MIN), ..Limits::default() },
        }
    }

    /// A solver that knows only parity: it answers for boards that cannot reach `goal`, and serves a
    /// [`Sampler`](crate::Sampler) that is asked for no distance.
    pub fn without_table(goal: &Board) -> Self {
        Self::new(goal, Source::Parity)
    }

    /// Breaks ties between shortest solutions by `order`.
    #[must_use]
    pub fn with_order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Limits the time that each question may spend searching, for each board. Full tables never search.
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.limits.timeout = Some(timeout);
        self
    }

    /// Calls `stop` every millisecond or so during a search, on any of its threads. Once it gives
    /// true, the question ends in [`Error::Stopped`].
    #[must_use]
    pub fn with_stop(mut self, stop: &'t (dyn Fn() -> bool + Sync)) -> Self {
        self.limits.stop = Some(stop);
        self
    }

    /// Calls `progress` now and then during a search, with the least length that is still possible.
    #[must_use]
    pub fn with_progress(mut self, progress: &'t (dyn Fn(u32) + Sync)) -> Self {
        self.limits.progress = Some(progress);
        self
    }

    /// The most threads for a long search or a large block. They change no answer. A table's solver
    /// starts with one, and a tablebase's with the tablebase's number.
    #[must_use]
    pub fn with_threads(mut self, threads: NonZeroUsize) -> Self {
        self.limits.threads = Some(threads);
        self
    }

    /// The goal that boards are solved for.
    pub fn goal(&self) -> Board {
        self.goal
    }

    /// Whether the board can reach the goal. It needs no table.
    pub fn is_solvable(&self, board: &Board) -> bool {
        board.can_reach(&self.goal)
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
        let Some(oracle) = self.oracle_for(board)? else { return Ok(None) };
        let mut moves = Vec::with_capacity(32);
        oracle.answer(board, self.order, |way| moves.push(way))?;
        Ok(Some(moves.into()))
    }

    /// The moves left, and every best next move.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn hint(&self, board: &Board) -> Result<Option<Hint>> {
        let Some(oracle) = self.oracle_for(board)? else { return Ok(None) };
        let distance = oracle.distance(board)?;
        Ok(Some(Hint {
            distance,
            next: self.order.among(oracle.nearer_moves(board, distance)?).collect(),
        }))
    }

    /// The distance that one sound entry gives. It spares a hot loop the
    /// copying of an oracle and of results that have room for a large error.
    #[inline]
    pub(super) fn looked_up(&self, board: &Board) -> Option<u32> {
        let Source::Table(Served { table, map }) = &self.source else { return None };
        let View::Full(table) = table.view() else { return None };
        table.vouched_distance(&table.ranking.cursor(board.tiles(), map))
    }

    pub(super) fn check_size(&self, found: Size) -> Result<()> {
        let expected = self.goal.size();
        if found == expected { Ok(()) } else { Err(Error::WrongSize { expected, found }) }
    }

    /// `None` where the board cannot reach the goal.
    #[inline]
    pub(super) fn oracle_for(&self, board: &Board) -> Result<Option<Oracle<'t>>> {
        self.check_size(board.size())?;
        board.can_reach(&self.goal).then(|| self.oracle()).transpose()
    }

    /// Starts the clock for one question.
    #[inline]
    pub(crate) fn oracle(&self) -> Result<Oracle<'t>> {
        Ok(Oracle::new(self.served()?, &self.goal, self.limits))
    }

    /// `None` where the size is searched without a table.
    #[inline]
    pub(super) fn served(&self) -> Result<Option<Served<'t>>> {
        match self.source {
            Source::Table(served) => Ok(Some(served)),
            Source::Tablebase(tables) => match tables.table(&self.goal) {
                Err(Error::MissingTable { .. }) => Ok(None),
                found => Ok(found?.and_then(|held| Served::new(held.table.stored(), &self.goal))),
            },
            Source::Parity => Err(Error::NeedsTable),
        }
    }

    /// The table for questions that can do without one.
    pub(super) fn served_at_hand(&self) -> Result<Option<Served<'t>>> {
        match self.source {
            Source::Table(served) => Ok(Some(served)),
            Source::Tablebase(tables) => Ok(tables
                .table_at_hand(&self.goal)?
                .and_then(|held| Served::new(held.table.stored(), &self.goal))),
            Source::Parity => Ok(None),
        }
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
