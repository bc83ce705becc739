//! Many boards at once.

use std::ops::Range;

use super::board::{blank_of, swap_parity};
use crate::{
    puzzle::{Board, Size, is_permutation},
    support::ParseError,
};

/// Boards of one size, as their tiles one after another. Block questions take these, since a
/// [`Board`] has room for 256 tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boards<'a> {
    size: Size,
    tiles: &'a [u8],
}

impl<'a> Boards<'a> {
    /// The boards with these tiles.
    ///
    /// # Errors
    /// Where one of them is no board. The message gives its index, from 0.
    pub fn new(size: Size, tiles: &'a [u8]) -> Result<Self, ParseError> {
        for (index, board) in tiles.chunks(size.cells()).enumerate() {
            if board.len() != size.cells() || !is_permutation(board) {
                Board::new(size, board).map_err(|error| error.within(&format!("board {index}")))?;
            }
        }
        Ok(Self { size, tiles })
    }

    /// For tiles that are known to be valid.
    pub(crate) fn from_permutations(size: Size, tiles: &'a [u8]) -> Self {
        Self { size, tiles }
    }

    /// The size of each board.
    pub fn size(self) -> Size {
        self.size
    }

    /// The number of boards.
    pub fn len(self) -> usize {
        self.tiles.len() / self.size.cells()
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.tiles.is_empty()
    }

    /// Each board in turn.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Board> + 'a {
        self.tiles().map(move |tiles| Board::from_permutation(self.size, tiles))
    }

    /// One of the boards. In a hot loop this saves the copy that [`iter`](Self::iter) makes.
    ///
    /// # Panics
    /// Beyond the last.
    #[inline]
    pub fn board(self, index: usize) -> Board {
        Board::from_permutation(self.size, &self.tiles[index * self.size.cells()..])
    }

    /// Each board's tiles in turn.
    pub fn tiles(self) -> impl ExactSizeIterator<Item = &'a [u8]> + Clone {
        self.tiles.chunks_exact(self.size.cells())
    }

    /// All of their tiles, one board after another.
    pub fn all_tiles(self) -> &'a [u8] {
        self.tiles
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

    /// Some of the boards.
    ///
    /// # Panics
    /// Beyond the last.
    pub fn slice(self, boards: Range<usize>) -> Self {
        let cells = self.size.cells();
        Self { tiles: &self.tiles[boards.start * cells..boards.end * cells], ..self }
    }

    /// Blocks of so many boards, which is not 0, and the rest.
    pub fn chunks(self, boards: usize) -> impl Iterator<Item = Self> {
        self.tiles.chunks(boards * self.size.cells()).map(move |tiles| Self { tiles, ..self })
    }
}

/// A block of one.
impl<'a> From<&'a Board> for Boards<'a> {
    fn from(board: &'a Board) -> Self {
        Self { size: board.size(), tiles: board.tiles() }
    }
}
