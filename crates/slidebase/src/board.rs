//! A position of the puzzle.

use std::fmt;

use crate::{Move, ParseError, Size, size::MAX_CELLS};

/// The tiles in reading order, with 0 for the blank. Every `Board` holds each tile once.
///
/// It prints as `1 2 3/4 5 6/7 0 8`, and parses from every spelling that a
/// [`Reader`](crate::Reader) takes. Boards of one size sort by their tiles, which is by rank.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board {
    size: Size,
    tiles: [u8; MAX_CELLS],
    blank: u8,
}

impl Board {
    /// The board with these tiles.
    ///
    /// # Errors
    /// Where `tiles` is not each of `0..size.cells()` once.
    pub fn new(size: Size, tiles: &[u8]) -> Result<Self, ParseError> {
        let cells = size.cells();
        if tiles.len() != cells {
            let found = tiles.len();
            return Err(ParseError::new(format!("{found} tiles, but {size} needs {cells}")));
        }
        let mut counts = [0; MAX_CELLS];
        for &tile in tiles {
            if usize::from(tile) >= cells {
                return Err(out_of_range(tile.into(), size));
            }
            counts[usize::from(tile)] += 1;
        }
        match counts[..cells].iter().position(|&count| count == 0) {
            None => Ok(Self::from_permutation(size, tiles)),
            Some(missing) => Err(repeated_tile(&counts, missing)),
        }
    }

    /// For tiles that are known to be valid.
    pub(crate) fn from_permutation(size: Size, permutation: &[u8]) -> Self {
        Self::from_fn(size, |cell| permutation[cell])
    }

    /// Asks for each cell's tile in turn. They must make a valid board.
    #[inline]
    pub(crate) fn from_fn(size: Size, mut tile_at: impl FnMut(usize) -> u8) -> Self {
        let (mut tiles, mut blank) = ([0; MAX_CELLS], 0);
        for (cell, tile) in tiles[..size.cells()].iter_mut().enumerate() {
            *tile = tile_at(cell);
            blank = std::hint::select_unpredictable(*tile == 0, cell as u8, blank);
        }
        Self { size, tiles, blank }
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The tiles in reading order.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles[..self.size.cells()]
    }

    /// The tiles, a row at a time.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.tiles().chunks(self.size.cols())
    }

    /// The blank's index in [`tiles`](Self::tiles).
    pub const fn blank(&self) -> usize {
        self.blank as usize
    }

    /// The tile that the move pushes, or `None` where the blank would leave the board.
    pub fn pushed_tile(&self, way: Move) -> Option<u8> {
        self.size.neighbour(self.blank(), way).map(|cell| self.tiles[cell])
    }

    /// The board after the move, or `None` where the blank would leave the board.
    #[inline]
    pub fn step(&self, way: Move) -> Option<Self> {
        let cell = self.size.neighbour(self.blank(), way)?;
        // As one number, so that copying the board need not wait for single bytes to be stored.
        let tile = u128::from(self.tiles[cell]);
        let tiles = u128::from_le_bytes(self.tiles) ^ tile << (8 * cell) ^ tile << (8 * self.blank);
        Some(Self { size: self.size, tiles: tiles.to_le_bytes(), blank: cell as u8 })
    }

    /// The board after all the moves, or `None` where the blank would leave the board.
    pub fn play(&self, moves: &[Move]) -> Option<Self> {
        moves.iter().try_fold(*self, |board, &way| board.step(way))
    }

    /// Whether some moves turn this board into `goal`. Parity decides it; no table is needed.
    pub fn can_reach(&self, goal: &Self) -> bool {
        self.size == goal.size && self.parity() == goal.parity()
    }

    /// A move is one swap and changes the blank's colour, so it keeps the sum of both even or odd.
    fn parity(&self) -> usize {
        let mut inversions = 0;
        let mut odd_greater = 0u32; // Bit t: an odd number of the tiles so far exceed t.
        for &tile in self.tiles() {
            inversions ^= odd_greater >> tile;
            odd_greater ^= (1 << tile) - 1;
        }
        (inversions as usize ^ self.size.colour(self.blank())) & 1
    }

    /// The cell of each tile.
    pub(crate) fn cells_by_tile(&self) -> [u8; MAX_CELLS] {
        let mut cells = [0; MAX_CELLS];
        for (cell, &tile) in self.tiles().iter().enumerate() {
            cells[usize::from(tile)] = cell as u8;
        }
        cells
    }

    /// Four bits a tile, the first cell lowest.
    pub(crate) fn nibbles(&self) -> u64 {
        self.tiles.iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile))
    }
}

pub(crate) fn out_of_range(tile: u64, size: Size) -> ParseError {
    let highest = size.cells() - 1;
    ParseError::new(format!("tile {tile} is out of range: {size} has 1 to {highest} and a blank"))
}

fn repeated_tile(counts: &[u8], missing: usize) -> ParseError {
    let repeated = counts.iter().position(|&count| count > 1).unwrap_or_default();
    let subject = if repeated == 0 { "the blank".into() } else { format!("tile {repeated}") };
    let times =
        if counts[repeated] == 2 { "twice".into() } else { format!("{} times", counts[repeated]) };
    let missing = if missing == 0 { "the blank".into() } else { missing.to_string() };
    ParseError::new(format!("{subject} appears {times} and {missing} is missing"))
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.tiles().iter().enumerate() {
            match cell {
                0 => write!(f, "{tile}")?,
                _ if cell % self.size.cols() == 0 => write!(f, "/{tile}")?,
                _ => write!(f, " {tile}")?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
