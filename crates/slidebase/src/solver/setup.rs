//! The solver: a goal, where its table is to be found, and the limits on a search.

use std::{fmt, num::NonZeroUsize, time::Duration};

use super::probe::Probe;
use crate::{
    puzzle::{Board, GoalMap, Order, Size},
    search::Search,
    support::Limits,
    table::{Error, HeldTable, Kind, Result, Table, Tablebase},
};

/// A table, and the map from the goal that was asked for to its own.
pub(super) type TableAndMap<'t> = (Kind<'t>, GoalMap);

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
    /// Its table, where that is known already. Otherwise the tablebase is asked, if there is one.
    pub(super) table: Option<TableAndMap<'t>>,
    tablebase: Option<&'t Tablebase>,
    pub(super) order: Order,
    pub(crate) limits: Limits<'t>,
}

impl<B: AsRef<[u8]>> Table<B> {
    /// A solver for the table's own goal.
    pub fn solver(&self) -> Solver<'_> {
        Solver::new(&self.goal(), Some((self.kind(), GoalMap::IDENTITY)))
    }

    /// A solver for any goal whose blank a flip or transposition carries to that of the table's
    /// goal. So one table serves all four corners, and a 3x4 table serves 4x3.
    ///
    /// # Errors
    /// [`Error::GoalNotServed`].
    pub fn solver_for(&self, goal: &Board) -> Result<Solver<'_>> {
        match mapped(self.kind(), goal) {
            None => Err(Error::GoalNotServed { goal: *goal, table_goal: self.goal() }),
            table => Ok(Solver::new(goal, table)),
        }
    }
}

impl Tablebase {
    /// A solver for any goal of any size. Its table is looked for when a question needs it, which an
    /// unsolvable board does not.
    pub fn solver(&self, goal: &Board) -> Solver<'_> {
        let held = self.held(goal, goal.size().has_full_table());
        let mut solver = Solver::new(goal, held.and_then(|held| mapped(held.table.kind(), goal)));
        solver.tablebase = Some(self);
        solver.limits.threads = self.threads;
        solver
    }
}

fn mapped<'t>(table: Kind<'t>, goal: &Board) -> Option<TableAndMap<'t>> {
    Some((table, GoalMap::between(goal, table.goal())?))
}

impl<'t> Solver<'t> {
    fn new(goal: &Board, table: Option<TableAndMap<'t>>) -> Self {
        let limits = Limits { threads: Some(NonZeroUsize::MIN), ..Limits::default() };
        Self { goal: *goal, table, tablebase: None, order: Order::default(), limits }
    }

    /// A solver that knows only parity: it answers for boards that cannot reach `goal`, and serves a
    /// [`Sampler`](crate::Sampler) that is asked for no distance.
    pub fn without_table(goal: &Board) -> Self {
        Self::new(goal, None)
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

    pub(super) fn check_size(&self, found: Size) -> Result<()> {
        let expected = self.goal.size();
        if found == expected { Ok(()) } else { Err(Error::WrongSize { expected, found }) }
    }

    pub(super) fn has_solution(&self, board: &Board) -> Result<bool> {
        self.check_size(board.size())?;
        Ok(self.is_solvable(board))
    }

    /// Finds the table, and starts the clock for one question.
    #[inline]
    pub(super) fn probe(&self) -> Result<Probe<'t>> {
        let (table, map) = self.find_table()?.unzip();
        let map = map.unwrap_or(GoalMap::IDENTITY);
        Ok(Probe { table, map, goal: self.goal, search: Search::start(self.limits) })
    }

    /// `None` where the goal is searched without a table.
    #[inline]
    pub(super) fn find_table(&self) -> Result<Option<TableAndMap<'t>>> {
        if self.table.is_some() {
            return Ok(self.table);
        }
        match self.tablebase.ok_or(Error::NeedsTable)?.table(&self.goal) {
            Err(Error::MissingTable { .. }) => Ok(None),
            held => Ok(self.mapped(held?)),
        }
    }

    /// The table for questions that can do without one.
    pub(super) fn table_at_hand(&self) -> Result<Option<TableAndMap<'t>>> {
        match self.tablebase {
            Some(tablebase) if self.table.is_none() => {
                Ok(self.mapped(tablebase.table_at_hand(&self.goal)?))
            }
            _ => Ok(self.table),
        }
    }

    fn mapped(&self, held: Option<&'t HeldTable>) -> Option<TableAndMap<'t>> {
        mapped(held?.table.kind(), &self.goal)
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
