//! A table's distances, carried over to the goal that was asked for.

use crate::{
    Board, Error, Move, Moves, Order, distances::Distances, error::Result, symmetry::GoalMap,
};

/// Takes only boards that can reach the goal.
pub(crate) struct Oracle<'t> {
    pub(super) distances: Box<dyn Distances + Send + 't>,
    pub(super) map: GoalMap,
    pub(super) order: Order,
}

impl Oracle<'_> {
    pub fn distance(&self, board: &Board) -> Result<u32> {
        self.distances.distance(&self.map.board(board))
    }

    /// Whether `next`, a neighbour of a board at `distance`, is one move nearer.
    pub fn is_nearer(&self, next: &Board, distance: u32) -> Result<bool> {
        self.distances.is_nearer(&self.map.board(next), distance)
    }

    /// The moves that lead one nearer, in order, each with its board. Some always do, but at the goal.
    pub fn nearer(&self, board: &Board, distance: u32) -> Result<Vec<(Move, Board)>> {
        self.first_nearer(board, distance, Move::ALL.len())
    }

    fn first_nearer(
        &self,
        board: &Board,
        distance: u32,
        most: usize,
    ) -> Result<Vec<(Move, Board)>> {
        let mut nearer = Vec::new();
        for way in self.order.moves() {
            if let Some(next) = board.step(way)
                && nearer.len() < most
                && self.is_nearer(&next, distance)?
            {
                nearer.push((way, next));
            }
        }
        if nearer.is_empty() && distance > 0 {
            return Err(Error::damaged(format!("no move from {board} leads nearer the goal")));
        }
        Ok(nearer)
    }

    pub fn answer(&self, board: &Board) -> Result<Moves> {
        let carried = self.order.map(|way| self.map.symmetry.way(way));
        if let Some(moves) = self.distances.direct_answer(&self.map.board(board), carried)? {
            return Ok(moves.into_iter().map(|way| self.map.way_back(way)).collect());
        }
        let (distance, mut board) = (self.distance(board)?, *board);
        let step = |distance| {
            let (way, next) = self.first_nearer(&board, distance, 1)?[0];
            board = next;
            Ok(way)
        };
        (1..=distance).rev().map(step).collect()
    }
}
