//! The one thing that any table is asked: how far is this board, and which moves lead nearer.

use crate::{
    puzzle::{Board, GoalMap, Move, Order},
    search::{Conflicts, Search},
    table::{Error, Kind, Result},
};

/// Serves one question. It takes only boards that can reach the goal.
pub(super) struct Probe<'t> {
    /// `None` searches without one.
    pub table: Option<Kind<'t>>,
    /// Carries the goal that was asked for to the table's own.
    pub map: GoalMap,
    pub goal: Board,
    pub search: Search<'t>,
}

impl Probe<'_> {
    /// Visits the moves of the first shortest solution, and counts them.
    pub fn solve(&self, board: &Board, order: Order, mut visit: impl FnMut(Move)) -> Result<u32> {
        let map = &self.map;
        let order = map.order(order);
        let mut visit = |way| visit(map.way_back(way));
        let moves = match &self.table {
            Some(Kind::Full(table)) => {
                return table.walk(table.ranking.cursor(board.tiles(), map), order, visit);
            }
            Some(Kind::Compact(table)) => {
                return table.walk(table.ranking.cursor(board.tiles(), map), order, visit);
            }
            Some(Kind::Patterns(tables)) => self.search.solve(tables, &map.board(board), order)?,
            None => self.search.solve(&Conflicts::new(&self.goal), board, order)?,
        };
        for &way in &moves {
            visit(way);
        }
        Ok(moves.len() as u32)
    }

    pub fn distance(&self, board: &Board) -> Result<u32> {
        match &self.table {
            Some(Kind::Full(table)) => {
                table.distance(&table.ranking.cursor(board.tiles(), &self.map))
            }
            _ => self.solve(board, Order::default(), drop),
        }
    }

    /// Whether `next`, a neighbour of a board at `distance`, is one move nearer.
    pub fn is_nearer(&self, next: &Board, distance: u32) -> Result<bool> {
        let map = &self.map;
        match &self.table {
            Some(Kind::Full(table)) => {
                table.is_nearer(&table.ranking.cursor(next.tiles(), map), distance)
            }
            Some(Kind::Compact(table)) => {
                Ok(table.is_nearer(&table.ranking.cursor(next.tiles(), map), distance))
            }
            Some(Kind::Patterns(tables)) => {
                self.search.is_nearer(tables, &map.board(next), distance)
            }
            None => self.search.is_nearer(&Conflicts::new(&self.goal), next, distance),
        }
    }

    /// A bit for each move that leads nearer, by its code. Some always do, but at the goal.
    pub fn nearer_moves(&self, board: &Board, distance: u32) -> Result<u8> {
        if let Some(Kind::Full(table)) = &self.table {
            let cursor = table.ranking.cursor(board.tiles(), &self.map);
            return Ok(self.map.moves_back(table.nearer_moves(&cursor, distance)?));
        }
        let mut nearer = 0;
        for way in Move::ALL {
            if let Some(next) = board.step(way) {
                nearer |= u8::from(self.is_nearer(&next, distance)?) << way.code();
            }
        }
        if nearer == 0 && distance > 0 {
            return Err(Error::damaged(format!("no move from {board} leads nearer the goal")));
        }
        Ok(nearer)
    }
}
