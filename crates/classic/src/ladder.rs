//! Runs a method and measures it.

use std::{
    collections::BinaryHeap,
    time::{Duration, Instant},
};

use slidebase::{Board, Move, Moves, Table};

use crate::{
    Error, Heuristic, Method, astar, bfs, bidirectional, idastar, node::Node, search::Effort,
};

/// Runs the methods. It keeps the `table` method's table for as long as that serves the goal.
#[derive(Debug, Default)]
pub struct Ladder {
    table: Option<Table>,
    timeout: Option<Duration>,
}

/// A method's answer and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// A shortest solution, though not always the same one; `None` where there is none.
    pub moves: Option<Moves>,
    /// The boards whose neighbours were generated; for `table`, the parent moves followed.
    pub expanded: u64,
    /// The most boards held at once.
    pub peak_states: u64,
    /// The time taken, apart from `building`.
    pub time: Duration,
    /// Where the `table` method had to build its table first, what that cost.
    pub building: Option<Building>,
}

/// The cost of the `table` method's one backward search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Building {
    /// Every solvable board.
    pub expanded: u64,
    /// The time taken.
    pub time: Duration,
}

impl Ladder {
    /// A ladder with no table yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits each run of IDA*, the one method that takes boards which can need hours.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Solves the board by one method. Every method tests inversion parity first.
    ///
    /// # Errors
    /// See [`Error`].
    pub fn solve(&mut self, method: Method, board: &Board, goal: &Board) -> Result<Outcome, Error> {
        if !method.fits(board.size()) {
            return Err(Error::TooLarge { method, size: board.size() });
        }
        let building =
            if method == Method::Table && board.can_reach(goal) { self.build(goal)? } else { None };
        let started = Instant::now();
        let mut effort = Effort::default();
        let moves = if board.can_reach(goal) {
            self.search(method, board, goal, &mut effort)?
        } else {
            None
        };
        let Effort { expanded, peak_states } = effort;
        Ok(Outcome {
            moves: moves.map(Moves::from),
            expanded,
            peak_states,
            time: started.elapsed(),
            building,
        })
    }

    fn build(&mut self, goal: &Board) -> Result<Option<Building>, Error> {
        if self.table.as_ref().is_some_and(|table| table.solver_for(goal).is_ok()) {
            return Ok(None);
        }
        let started = Instant::now();
        let table = self.table.insert(Table::build(goal)?);
        Ok(Some(Building { expanded: table.entry_count() as u64 / 2, time: started.elapsed() }))
    }

    fn search(
        &self,
        method: Method,
        board: &Board,
        goal_board: &Board,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Move>>, Error> {
        let start = Node::new(board);
        let goal = Node::new(goal_board);
        Ok(match method {
            Method::BfsMap => bfs::with_map(start, goal, effort),
            Method::BfsRank => bfs::with_ranks(start, goal, effort),
            Method::Table => self.look_up(*board, *goal_board, effort)?,
            Method::Bidirectional => bidirectional::search(start, goal, effort),
            Method::AstarMisplaced => astar::search::<BinaryHeap<_>>(
                start,
                goal,
                &Heuristic::misplaced(goal_board),
                effort,
            ),
            Method::AstarManhattan => {
                astar::search::<Vec<_>>(start, goal, &Heuristic::manhattan(goal_board), effort)
            }
            Method::AstarHeap => astar::search::<BinaryHeap<_>>(
                start,
                goal,
                &Heuristic::manhattan(goal_board),
                effort,
            ),
            Method::Idastar => {
                let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
                Some(idastar::search(
                    start,
                    goal,
                    Heuristic::manhattan(goal_board),
                    deadline,
                    effort,
                )?)
            }
        })
    }

    fn look_up(
        &self,
        start: Board,
        goal: Board,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Move>>, Error> {
        let table = self
            .table
            .as_ref()
            .ok_or(Error::TooLarge { method: Method::Table, size: goal.size() })?;
        let moves = table.solver_for(&goal)?.solve(&start)?.map(|moves| moves.to_vec());
        effort.expanded = moves.as_ref().map_or(0, |moves| moves.len() as u64);
        effort.holding(table.entry_count() / 2);
        Ok(moves)
    }
}
