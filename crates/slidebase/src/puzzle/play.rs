//! Which moves the rules allow, and what they lead to.

use super::board::blank_of;
use crate::puzzle::{Board, Boards, Move, Order, Rules, Slide};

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

impl Rules {
    /// The most tiles that one move can push this way, with the blank in this cell.
    pub(crate) fn reach(&self, blank: usize, way: Move) -> usize {
        self.metric().reach(self.size(), blank, way)
    }

    /// Each legal move and where it leads: by `order`, and then fewer tiles first.
    pub(crate) fn successors(&self, board: &Board, order: Order) -> Vec<(Slide, Board)> {
        self.metric().successors(board, order)
    }

    /// The board's legal moves, in the default order.
    pub fn legal_moves(&self, board: &Board) -> impl Iterator<Item = Move> + Clone + use<> {
        Order::default().among(board.size().legal_moves(board.blank()))
    }

    /// The board after these moves.
    ///
    /// # Errors
    /// At the first illegal move.
    pub fn play(&self, board: &Board, moves: &[Move]) -> Result<Board, IllegalMove> {
        let mut board = *board;
        match board.slide_all(moves) {
            made if made == moves.len() => Ok(board),
            made => Err(IllegalMove { number: made + 1, board: 0 }),
        }
    }

    /// For each board, whether each of [`Move::ALL`] is legal.
    pub fn legal_masks<'b>(
        &self,
        boards: Boards<'b>,
    ) -> impl ExactSizeIterator<Item = [bool; 4]> + use<'b> {
        let size = boards.size();
        let legal_at = |cell| Move::ALL.map(|way| size.neighbour(cell, way).is_some());
        let by_cell = Vec::from_iter((0..size.cells()).map(legal_at));
        boards.tiles().map(move |tiles| by_cell[usize::from(blank_of(tiles))])
    }

    /// Writes the tiles of each board after its own moves, which `moves_of` gives for its index.
    ///
    /// # Errors
    /// At the first illegal move.
    ///
    /// # Panics
    /// Where `played` is not as long as [`all_tiles`](Boards::all_tiles).
    pub fn play_each<M: IntoIterator<Item = Move>>(
        &self,
        boards: Boards,
        mut moves_of: impl FnMut(usize) -> M,
        played: &mut [u8],
    ) -> Result<(), IllegalMove> {
        let size = boards.size();
        let neighbours = Vec::from_iter((0..size.cells()).map(|cell| size.neighbours(cell)));
        played.copy_from_slice(boards.all_tiles());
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
