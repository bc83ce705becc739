//! The solver: a goal, where its table is to be found, and the limits on a search.

use std::{fmt, num::NonZeroUsize, time::Duration};

use super::probe::{Probe, Source};
use crate::{
    puzzle::{Board, GoalMap, Order, Rules, Size},
    search::Search,
    support::{Cancel, Counters, Limits},
    table::{Error, HeldTable, Kind, Patience, Result, Table, Tablebase},
};

/// A table, and the map from the goal that was asked for to its own.
pub(super) type TableAndMap<'t> = (Kind<'t>, GoalMap);

/// Answers questions about boards under one set of [`Rules`]. It borrows a [`Table`] or a [`Tablebase`], and is
/// cheap to make and to clone.
///
/// # Errors
/// A board that cannot reach the goal is no error: its answer is `None`. Every question about a
/// board can fail with [`Error::WrongSize`], [`Error::Damaged`], [`Error::Timeout`] after
/// [`with_timeout`](Self::with_timeout), [`Error::Stopped`] after [`with_stop`](Self::with_stop),
/// [`Error::NeedsTable`] after [`without_table`](Self::without_table), and as [`Tablebase::table`] does.
#[derive(Clone)]
pub struct Solver<'t> {
    pub(crate) rules: Rules,
    /// Its table, where that is known already. Otherwise the tablebase is asked, if there is one.
    pub(super) table: Option<TableAndMap<'t>>,
    pub(super) tablebase: Option<&'t Tablebase>,
    pub(super) order: Order,
    pub(crate) limits: Limits<'t>,
}

impl<B: AsRef<[u8]>> Table<B> {
    /// A solver for the table's own rules.
    pub fn solver(&self) -> Solver<'_> {
        Solver::new(self.rules(), Some((self.kind(), GoalMap::IDENTITY)))
    }

    /// A solver for any goal whose blank a flip or transposition carries to that of the table's
    /// goal. So one table serves all four corners, and a 3x4 table serves 4x3.
    ///
    /// # Errors
    /// [`Error::GoalNotServed`].
    pub fn solver_for(&self, goal: &Board) -> Result<Solver<'_>> {
        let rules = Rules::new(goal);
        if !self.serves(&rules) {
            return Err(Error::GoalNotServed { goal: *goal, table_goal: self.goal() });
        }
        let table = mapped(self.kind(), &rules);
        Ok(Solver::new(rules, table))
    }
}

impl Tablebase {
    /// A solver for any goal of any size. Its table is looked for when a question needs it, which an
    /// unsolvable board does not.
    pub fn solver(&self, goal: &Board) -> Solver<'_> {
        self.solver_of(Rules::new(goal))
    }

    /// [`solver`](Self::solver), for any rules.
    pub fn solver_with(&self, rules: &Rules) -> Solver<'_> {
        self.solver_of(rules.clone())
    }

    fn solver_of(&self, rules: Rules) -> Solver<'_> {
        let table =
            self.held(&rules, Patience::Little).and_then(|held| mapped(held.table.kind(), &rules));
        let mut solver = Solver::new(rules, table);
        solver.tablebase = Some(self);
        solver.limits.threads = self.threads;
        solver
    }
}

/// The table serves the rules.
fn mapped<'t>(table: Kind<'t>, rules: &Rules) -> Option<TableAndMap<'t>> {
    if !rules.is_plain() {
        return Some((table, GoalMap::IDENTITY));
    }
    Some((table, GoalMap::between(&rules.goal, table.goal())?))
}

impl<'t> Solver<'t> {
    fn new(rules: Rules, table: Option<TableAndMap<'t>>) -> Self {
        let limits = Limits { threads: Some(NonZeroUsize::MIN), ..Limits::default() };
        Self { rules, table, tablebase: None, order: Order::default(), limits }
    }

    /// A solver that knows only parity: it answers for boards that cannot reach `goal`, and serves a
    /// [`Sampler`](crate::Sampler) that is asked for no distance.
    pub fn without_table(goal: &Board) -> Self {
        Self::new(Rules::new(goal), None)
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

    /// Counts the cost of each search in `counters`.
    #[must_use]
    pub fn with_counters(mut self, counters: &'t Counters) -> Self {
        self.limits.counters = Some(counters);
        self
    }

    /// The goal that boards are solved for; under other rules, one board that meets it.
    pub fn goal(&self) -> Board {
        self.rules.goal
    }

    /// What boards are to become, and how moves are counted.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether the board can reach the goal. It needs no table.
    pub fn is_solvable(&self, board: &Board) -> bool {
        self.rules.is_solvable(board)
    }

    pub(super) fn check_size(&self, found: Size) -> Result<()> {
        let expected = self.rules.size();
        if found == expected { Ok(()) } else { Err(Error::WrongSize { expected, found }) }
    }

    pub(super) fn has_solution(&self, board: &Board) -> Result<bool> {
        self.check_size(board.size())?;
        Ok(self.is_solvable(board))
    }

    /// The same tablebase and limits, for other rules.
    pub(super) fn for_rules(&self, rules: Rules) -> Self {
        let table = self.table.filter(|_| rules == self.rules);
        Self { rules, table, ..*self }
    }

    /// Puts a question to the table or the search. `None` where the board cannot reach the goal.
    #[inline]
    pub(super) fn ask<T>(
        &self,
        board: &Board,
        question: impl FnMut(&Probe) -> Result<T>,
    ) -> Result<Option<T>> {
        if !self.has_solution(board)? {
            return Ok(None);
        }
        self.ask_solvable(board, question).map(Some)
    }

    #[inline]
    pub(super) fn ask_solvable<T>(
        &self,
        board: &Board,
        mut question: impl FnMut(&Probe) -> Result<T>,
    ) -> Result<T> {
        let answer = match self.ask_before_building(&mut question) {
            Ok(None) => self.source_for(board).and_then(|source| question(&self.probe(&source))),
            Ok(Some(answer)) => Ok(answer),
            Err(error) => Err(error),
        };
        answer.map_err(|error| self.with_some_solution(error, board))
    }

    /// An easy 4x4 board is solved with no table long before one could be built. `None` for all others.
    #[inline]
    fn ask_before_building<T>(
        &self,
        question: impl FnOnce(&Probe) -> Result<T>,
    ) -> Result<Option<T>> {
        const NODES: u64 = 100_000;
        let Some(tablebase) = self.tablebase.filter(|_| self.table.is_none()) else {
            return Ok(None);
        };
        if !self.rules.is_plain() || self.rules.size() != Size::FIFTEEN_PUZZLE {
            return Ok(None);
        }
        let cancel = Cancel::start(self.limits);
        if tablebase.held(&self.rules, Patience::Some).is_some()
            || self.table_at_hand(&cancel)?.is_some()
        {
            return Ok(None);
        }
        let search = Search::new(cancel, self.rules.metric()).with_budget(NODES);
        let source = Source::Search(Box::new(self.routes(None, search)?));
        match (question(&self.probe(&source)), &source) {
            (Err(Error::Stopped { .. }), Source::Search(routes)) if routes.search.is_spent() => {
                Ok(None)
            }
            (answer, _) => answer.map(Some),
        }
    }

    pub(super) fn probe<'p>(&'p self, source: &'p Source) -> Probe<'p> {
        Probe { rules: &self.rules, source }
    }

    /// [`source`](Self::source), for a question about this board.
    #[inline]
    pub(super) fn source_for(&self, board: &Board) -> Result<Source<'t>> {
        let source = self.source()?;
        if let (Some(counters), Source::Table(..)) = (self.limits.counters, &source) {
            counters.note_estimate(self.probe(&source).distance(board)?);
        }
        Ok(source)
    }

    /// Finds the table, and starts the clock for one question.
    #[inline]
    pub(super) fn source(&self) -> Result<Source<'t>> {
        let cancel = Cancel::start(self.limits);
        Ok(match self.find_table(&cancel)? {
            Some((table, map)) if table.is_exact() => Source::Table(table, map),
            table => Source::Search(Box::new(
                self.routes(table, Search::new(cancel, self.rules.metric()))?,
            )),
        })
    }

    /// `None` where the goal is searched without a table.
    #[inline]
    pub(super) fn find_table(&self, cancel: &Cancel) -> Result<Option<TableAndMap<'t>>> {
        if self.table.is_some() {
            return Ok(self.table);
        }
        let tablebase = self.tablebase.ok_or(Error::NeedsTable)?;
        Ok(self.mapped(tablebase.find(&self.rules, Patience::Some, cancel)?))
    }

    /// The table for questions that can do without one.
    pub(super) fn table_at_hand(&self, cancel: &Cancel) -> Result<Option<TableAndMap<'t>>> {
        match self.tablebase {
            Some(tablebase) if self.table.is_none() => {
                Ok(self.mapped(tablebase.find(&self.rules, Patience::Little, cancel)?))
            }
            _ => Ok(self.table),
        }
    }

    fn mapped(&self, held: Option<&'t HeldTable>) -> Option<TableAndMap<'t>> {
        mapped(held?.table.kind(), &self.rules)
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("rules", &self.rules)
            .field("order", &self.order)
            .finish_non_exhaustive()
    }
}
