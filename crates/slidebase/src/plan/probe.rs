//! What every question comes down to, for a table or a search: how far is this board, and which moves lead nearer.

use super::routes::Routes;
use crate::{
    puzzle::{Board, Metric, Move, Order, Rules, Slide},
    search::Place,
    table::{Error, Exact, Result},
};

/// Serves one question. It takes only boards that can reach the goal.
pub(crate) struct Probe<'p> {
    pub rules: &'p Rules,
    pub method: &'p Method<'p>,
}

pub(crate) enum Method<'t> {
    /// A table that has every distance.
    Table(Exact<'t>),
    Search(Box<Routes<'t>>),
}

impl Method<'_> {
    /// Whether this answer is the end of a search whose budget of nodes has run out.
    pub fn ran_out<T>(&self, answer: &Result<T>) -> bool {
        matches!((self, answer), (Self::Search(routes), Err(Error::Stopped { .. })) if routes.search.is_spent())
    }
}

impl Probe<'_> {
    /// The shortest solution that sorts first. A search goes on from `place`, and leaves it where it has come to.
    pub fn solve(&self, board: &Board, order: Order, place: &mut Place) -> Result<Vec<Move>> {
        match self.method {
            Method::Table(table) => {
                let mut moves = Vec::with_capacity(32);
                table.walk(board, self.rules, order.fixed(), |way| moves.push(way))?;
                Ok(moves)
            }
            Method::Search(routes) => routes.solve(board, order, place),
        }
    }

    pub fn distance(&self, board: &Board) -> Result<u32> {
        self.distance_from(board, &mut Place::default())
    }

    /// A search for it is one for any shortest solution, and takes `place` as [`solve`](Self::solve) does.
    pub fn distance_from(&self, board: &Board, place: &mut Place) -> Result<u32> {
        match self.method {
            Method::Table(table) => table.distance(board, self.rules),
            Method::Search(routes) => {
                Ok(self.metric().length(routes.solve(board, Order::ANY, place)?))
            }
        }
    }

    /// Whether `next`, a neighbour of a board at `distance`, is one move nearer.
    pub fn is_nearer(&self, next: &Board, distance: u32) -> Result<bool> {
        match self.method {
            Method::Table(table) => table.is_nearer(next, self.rules, distance),
            Method::Search(routes) => Ok(distance > 0 && routes.is_within(next, distance - 1)?),
        }
    }

    /// The distance of `next`, a neighbour of a board at `distance`.
    pub fn distance_beside(&self, next: &Board, distance: u32) -> Result<u32> {
        if self.is_nearer(next, distance)? {
            return Ok(distance - 1);
        }
        match self.method {
            Method::Table(table) => table.distance(next, self.rules),
            Method::Search(routes) if routes.is_within(next, distance)? => Ok(distance),
            Method::Search(_) => Ok(distance + 1),
        }
    }

    /// The moves that lead nearer, in order, with where they lead. Some always do, but at the goal.
    pub fn nearer(
        &self,
        board: &Board,
        distance: u32,
        order: Order,
    ) -> Result<Vec<(Slide, Board)>> {
        let mut nearer = Vec::new();
        for (slide, next) in self.rules.successors(board, order) {
            if self.is_nearer(&next, distance)? {
                nearer.push((slide, next));
            }
        }
        if nearer.is_empty() && distance > 0 {
            return Err(Error::damaged(format!("no move from {board} leads nearer the goal")));
        }
        Ok(nearer)
    }

    /// Takes a solution of the question's own board, which may spare a search its last round.
    pub fn offer(&self, solution: &[Move]) {
        if let Method::Search(routes) = self.method {
            routes.search.offer(solution);
        }
    }

    pub fn metric(&self) -> Metric {
        self.rules.metric()
    }
}
