//! The solver: a plan, an order for ties, and the limits on a search.

use std::{fmt, num::NonZeroUsize, time::Duration};

use super::unfinished::with_fast_solution;
use crate::{
    plan::{Method, Plan, Probe},
    puzzle::{Board, Order, Rules},
    support::{Cancel, Counters, Limits, ParseError},
    table::{Error, Result, Table, Tablebase},
};

/// Answers questions about boards under one set of [`Rules`]. It borrows a [`Table`] or a [`Tablebase`], and is
/// cheap to make and to clone.
///
/// # Errors
/// A board that cannot reach the goal is no error: its answer is `None`. Every question about a
/// board can fail with [`Error::Invalid`] for a board of another size, [`Error::Timeout`] after
/// [`with_timeout`](Self::with_timeout), [`Error::Stopped`] after [`with_stop`](Self::with_stop), and
/// the errors of opening, building or reading a table.
#[derive(Clone)]
pub struct Solver<'t> {
    pub(super) plan: Plan<'t>,
    /// The order in which moves are tried and listed.
    pub(super) order: Order,
    /// The order that was asked for, which may be [`Order::ANY`].
    pub(super) ties: Order,
    pub(super) resume: Option<&'t str>,
    pub(crate) limits: Limits<'t>,
}

impl<B: AsRef<[u8]>> Table<B> {
    /// A solver for the table's own rules.
    pub fn solver(&self) -> Solver<'_> {
        Solver::new(Plan::of_table(self.rules(), self), Some(NonZeroUsize::MIN))
    }

    /// A solver for any goal whose blank a flip or transposition carries to that of the table's
    /// goal. So one table serves all four corners, and a 3x4 table serves 4x3.
    ///
    /// # Errors
    /// [`Error::Invalid`], where the table does not serve the goal.
    pub fn solver_for(&self, goal: impl Into<Rules>) -> Result<Solver<'_>> {
        let plan = Plan::of_table(goal.into(), self);
        if plan.known().is_none() {
            let cause =
                format!("a table for {} cannot be used for the goal {}", self.rules(), plan.rules);
            return Err(ParseError::new(cause).into());
        }
        Ok(Solver::new(plan, Some(NonZeroUsize::MIN)))
    }
}

impl Tablebase {
    /// A solver for any goal of any size, which is a `&Board` or [`Rules`]. Its table is looked for
    /// when a question needs it, which an unsolvable board does not.
    pub fn solver(&self, goal: impl Into<Rules>) -> Solver<'_> {
        Solver::new(Plan::new(goal.into(), None, Some(self)), self.threads)
    }
}

impl<'t> Solver<'t> {
    fn new(plan: Plan<'t>, threads: Option<NonZeroUsize>) -> Self {
        let limits = Limits { threads, ..Limits::default() };
        Self { plan, order: Order::default(), ties: Order::default(), resume: None, limits }
    }

    /// Breaks ties between shortest solutions by `order`.
    #[must_use]
    pub fn with_order(self, order: Order) -> Self {
        Self { order: order.fixed(), ties: order, ..self }
    }

    /// Has [`solve`](Self::solve) or [`distance`](Self::distance) go on where an earlier call ended in
    /// [`Error::Timeout`] or [`Error::Stopped`]. `token` is that error's `resume`.
    ///
    /// The tables and threads may differ. Where the board, the rules or the order does, or the token is
    /// damaged, the call ends in [`Error::Invalid`]. A token from `distance` is one for [`Order::ANY`].
    #[must_use]
    pub fn with_resume(self, token: &'t str) -> Self {
        Self { resume: Some(token), ..self }
    }

    /// Limits the time that each question may spend searching, for each board. Full tables never search.
    ///
    /// A question that times out then looks for a solution as [`solve_fast`](Self::solve_fast) does, for at
    /// most as long again.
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
        self.plan.rules.goal
    }

    /// What boards are to become, and how moves are counted.
    pub fn rules(&self) -> &Rules {
        &self.plan.rules
    }

    /// Whether the board can reach the goal. It needs no table.
    pub fn is_solvable(&self, board: &Board) -> bool {
        self.plan.rules.is_solvable(board)
    }

    /// How its boards are answered.
    pub fn plan(&self) -> &Plan<'t> {
        &self.plan
    }

    pub(super) fn has_solution(&self, board: &Board) -> Result<bool> {
        Error::check_size(self.rules().size(), board.size())?;
        Ok(self.is_solvable(board))
    }

    /// Puts a question about a board to the plan. `None` where the board cannot reach the goal.
    #[inline]
    pub(super) fn ask<T>(
        &self,
        board: &Board,
        mut question: impl FnMut(&Probe) -> Result<T>,
    ) -> Result<Option<T>> {
        if !self.has_solution(board)? {
            return Ok(None);
        }
        let noted = |probe: &Probe| {
            self.note_estimate(probe, board)?;
            question(probe)
        };
        let answer = self.plan.watch(|| self.plan.ask(self.limits, noted));
        answer.map(Some).map_err(|error| with_fast_solution(&self.plan, self.limits, error, board))
    }

    /// A search notes its own first estimate. A table's is the distance itself.
    pub(super) fn note_estimate(&self, probe: &Probe, board: &Board) -> Result<()> {
        if let (Some(counters), Method::Table(_)) = (self.limits.counters, probe.method) {
            counters.note_estimate(probe.distance(board)?);
        }
        Ok(())
    }

    /// The method for work that outlasts one call. Its clock starts now.
    pub(super) fn method(&self) -> Result<Method<'t>> {
        self.plan.method(Cancel::start(self.limits))
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("rules", self.rules())
            .field("order", &self.ties)
            .finish_non_exhaustive()
    }
}
