//! A board as the methods hold it. They keep millions, and a `Board` has room for 256 tiles.

use slidebase::{Board, Move};

const MOST_CELLS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node {
    tiles: [u8; MOST_CELLS],
    cells: u8,
    cols: u8,
    blank: u8,
}

impl Node {
    /// No method takes a larger board.
    pub fn new(board: &Board) -> Self {
        let tiles = std::array::from_fn(|cell| board.tiles().get(cell).copied().unwrap_or(0));
        Self {
            tiles,
            cells: board.size().cells() as u8,
            cols: board.size().cols() as u8,
            blank: board.blank() as u8,
        }
    }

    pub fn tiles(&self) -> &[u8] {
        &self.tiles[..self.cells.into()]
    }

    /// The board after the move, or `None` where the blank would leave the board.
    pub fn step(&self, way: Move) -> Option<Self> {
        let Self { cells, cols, blank, .. } = *self;
        let cell = match way {
            Move::Up => blank.checked_sub(cols)?,
            Move::Down => Some(blank + cols).filter(|&below| below < cells)?,
            Move::Left => (blank % cols > 0).then(|| blank - 1)?,
            Move::Right => (blank % cols + 1 < cols).then_some(blank + 1)?,
        };
        // As one number, so that copying the node need not wait for single bytes to be stored.
        let tile = u128::from(self.tiles[usize::from(cell)]);
        let tiles = u128::from_le_bytes(self.tiles) ^ tile << (8 * cell) ^ tile << (8 * blank);
        Some(Self { tiles: tiles.to_le_bytes(), blank: cell, ..*self })
    }

    /// The Cantor rank: each tile's digit is the number of smaller tiles that are still to come.
    pub fn rank(&self) -> usize {
        let mut rank = 0;
        let mut used = 0u32;
        for (cell, &tile) in self.tiles().iter().enumerate() {
            rank = rank * (self.tiles().len() - cell)
                + (!used & ((1 << tile) - 1)).count_ones() as usize;
            used |= 1 << tile;
        }
        rank
    }
}
