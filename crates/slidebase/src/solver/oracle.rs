//! The seam between kinds of table and everything that is asked of them.

use crate::{
    puzzle::{Board, GoalMap, Move, Order},
    search::{Conflicts, Heuristic, Search},
    support::{Cancel, Limits},
    table::{CompactTable, Error, FullTable, Result, Stored, View},
};

/// A table, and the map from the goal that was asked for to its own.
#[derive(Clone, Copy)]
pub(super) struct Served<'t> {
    pub table: Stored<'t>,
    pub map: GoalMap,
}

impl<'t> Served<'t> {
    pub fn new(table: Stored<'t>, goal: &Board) -> Option<Self> {
        Some(Self { table, map: GoalMap::between(goal, &table.facts.trailer.goal)? })
    }
}

enum Knower<'t> {
    Full(FullTable<'t>),
    Compact(CompactTable<'t>),
    Search(Box<Search<'t>>),
}

/// Knows how far boards are from the goal that was asked for. It takes only those that can reach it.
pub(crate) struct Oracle<'t> {
    knower: Knower<'t>,
    map: GoalMap,
}

impl<'t> Oracle<'t> {
    #[inline]
    pub(super) fn new(served: Option<Served<'t>>, goal: &Board, limits: Limits<'t>) -> Self {
        let search = |heuristic: Box<dyn Heuristic + 't>| {
            Knower::Search(Box::new(Search::new(heuristic, Cancel::start(limits))))
        };
        let Some(Served { table, map }) = served else {
            return Self {
                knower: search(Box::new(Conflicts::new(goal))),
                map: GoalMap::identity(),
            };
        };
        let knower = match table.view() {
            View::Full(table) => Knower::Full(table),
            View::Compact(table) => Knower::Compact(table),
            View::Patterns(tables) => search(Box::new(tables)),
        };
        Self { knower, map }
    }

    /// Visits the moves of the first shortest solution, and counts them.
    pub fn answer(&self, board: &Board, order: Order, mut visit: impl FnMut(Move)) -> Result<u32> {
        let (order, visit) = (self.map.order(order), |way| visit(self.map.way_back(way)));
        match &self.knower {
            Knower::Full(table) => {
                table.walk(table.ranking.cursor(board.tiles(), &self.map), order, visit)
            }
            Knower::Compact(table) => {
                table.walk(table.ranking.cursor(board.tiles(), &self.map), order, visit)
            }
            Knower::Search(search) => {
                Ok(search.answer(&self.map.board(board), order)?.into_iter().map(visit).count()
                    as u32)
            }
        }
    }

    #[inline]
    pub fn distance(&self, board: &Board) -> Result<u32> {
        match &self.knower {
            Knower::Full(table) => table.distance(&table.ranking.cursor(board.tiles(), &self.map)),
            _ => self.answer(board, Order::default(), drop),
        }
    }

    /// Whether `next`, a neighbour of a board at `distance`, is one move nearer.
    #[inline]
    pub fn is_nearer(&self, next: &Board, distance: u32) -> Result<bool> {
        match &self.knower {
            Knower::Full(table) => {
                table.is_nearer(&table.ranking.cursor(next.tiles(), &self.map), distance)
            }
            Knower::Compact(table) => {
                Ok(table.is_nearer(&table.ranking.cursor(next.tiles(), &self.map), distance))
            }
            Knower::Search(search) => search.is_nearer(&self.map.board(next), distance),
        }
    }

    /// A bit for each move that leads nearer, by its code. Some always do, but at the goal.
    pub fn nearer_moves(&self, board: &Board, distance: u32) -> Result<u8> {
        if let Knower::Full(table) = &self.knower {
            return Ok(self.map.moves_back(
                table.nearer_moves(&table.ranking.cursor(board.tiles(), &self.map), distance)?,
            ));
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
