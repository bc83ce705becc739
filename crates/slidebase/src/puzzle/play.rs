//! Boards as an environment: which moves are legal, and what they lead to.

use super::board::{blank_of, swap_parity};
use crate::puzzle::{Board, Boards, Move, Order};

/// A move that would take the blank off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} leaves the board")]
#[non_exhaustive]
pub struct IllegalMove {
    /// Its number, from 1.
    pub number: usize,
    /// Among [`Boards`], the index of its board.
    pub board: usize,
}

impl Board {
    /// The moves that keep the blank on the board, in the default order.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + Clone + use<> {
        Order::default().among(self.size().legal_moves(self.blank()))
    }

    /// [`play`](Self::play), with an error that tells which move is illegal.
    ///
    /// # Errors
    /// Where the blank would leave the board.
    pub fn try_play(&self, moves: &[Move]) -> Result<Self, IllegalMove> {
        let mut board = *self;
        match board.slide_all(moves) {
            made if made == moves.len() => Ok(board),
            made => Err(IllegalMove { number: made + 1, board: 0 }),
        }
    }
}

impl Boards<'_> {
    /// For each board, whether each of [`Move::ALL`] is legal.
    pub fn legal_moves(self) -> impl ExactSizeIterator<Item = [bool; 4]> {
        let size = self.size();
        let legal_at = |cell| Move::ALL.map(|way| size.neighbour(cell, way).is_some());
        let by_cell = Vec::from_iter((0..size.cells()).map(legal_at));
        self.tiles().map(move |tiles| by_cell[usize::from(blank_of(tiles))])
    }

    /// [`Board::can_reach`] for each board.
    pub fn can_reach(self, goal: &Board) -> impl ExactSizeIterator<Item = bool> {
        let size = self.size();
        let is_sized = size == goal.size();
        let wanted =
            Vec::from_iter((0..size.cells()).map(|cell| goal.parity() ^ size.colour(cell)));
        self.tiles().map(move |tiles| {
            is_sized && swap_parity(tiles) == wanted[usize::from(blank_of(tiles))]
        })
    }

    /// Writes the tiles of each board after its own moves, which `moves_of` gives for its index.
    ///
    /// # Errors
    /// At the first illegal move.
    ///
    /// # Panics
    /// Where `played` is not as long as [`all_tiles`](Self::all_tiles).
    pub fn play<M: IntoIterator<Item = Move>>(
        self,
        mut moves_of: impl FnMut(usize) -> M,
        played: &mut [u8],
    ) -> Result<(), IllegalMove> {
        let size = self.size();
        let neighbours = Vec::from_iter((0..size.cells()).map(|cell| size.neighbours(cell)));
        played.copy_from_slice(self.all_tiles());
        for (board, tiles) in played.chunks_exact_mut(size.cells()).enumerate() {
            let mut blank = blank_of(tiles);
            for (number, way) in (1..).zip(moves_of(board)) {
                let next = neighbours[usize::from(blank)][way.code()];
                if next == blank {
                    return Err(IllegalMove { number, board });
                }
                tiles.swap(blank.into(), next.into());
                blank = next;
            }
        }
        Ok(())
    }
}
