//! A position of the puzzle.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use crate::{
    puzzle::{MAX_CELLS, Move, Order, Size, Slide},
    support::ParseError,
};

/// The tiles in reading order, with 0 for the blank. Every `Board` holds each tile once.
///
/// It prints as `1 2 3/4 5 6/7 0 8`, and parses from every spelling that a
/// [`Reader`](crate::Reader) takes. Boards of one size sort by their tiles, which is by rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
        let mut counts = [0u16; MAX_CELLS];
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
    #[inline]
    pub(crate) fn from_permutation(size: Size, permutation: &[u8]) -> Self {
        let permutation = &permutation[..size.cells()];
        let mut board = Self { size, tiles: [0; MAX_CELLS], blank: blank_of(permutation) };
        board.tiles[..permutation.len()].copy_from_slice(permutation);
        board
    }

    /// Asks for each cell's tile in turn. They must make a valid board.
    #[inline]
    pub(crate) fn from_fn(size: Size, mut tile_at: impl FnMut(usize) -> u8) -> Self {
        let mut tiles = [0; MAX_CELLS];
        for (cell, tile) in tiles[..size.cells()].iter_mut().enumerate() {
            *tile = tile_at(cell);
        }
        Self { size, blank: blank_of(&tiles[..size.cells()]), tiles }
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The tiles in reading order.
    #[inline]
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
    #[inline]
    pub fn pushed_tile(&self, way: Move) -> Option<u8> {
        self.tile_towards(way, 1)
    }

    /// The tile so many cells from the blank, or `None` where that is off the board.
    #[inline]
    pub fn tile_towards(&self, way: Move, cells: usize) -> Option<u8> {
        let cell = (0..cells).try_fold(self.blank(), |cell, _| self.size.neighbour(cell, way))?;
        Some(self.tiles[cell])
    }

    /// The board after the move, or `None` where the blank would leave the board.
    #[inline]
    pub fn step(&self, way: Move) -> Option<Self> {
        let mut next = *self;
        next.slide(way).map(|_| next)
    }

    /// Makes the move in place, and gives the tile that it pushed.
    #[inline]
    pub(crate) fn slide(&mut self, way: Move) -> Option<u8> {
        let cell = self.size.neighbour(self.blank(), way)?;
        Some(self.pull(cell))
    }

    /// Makes a legal move of any metric in place.
    pub(crate) fn push(&mut self, slide: Slide) {
        for way in slide.moves() {
            self.slide(way);
        }
    }

    /// Each push of up to `reach` tiles, and where it leads: by `order`, and then fewer tiles first.
    pub(crate) fn successors(
        &self,
        order: Order,
        reach: impl Fn(Move) -> usize,
    ) -> Vec<(Slide, Self)> {
        let mut successors = Vec::with_capacity(4);
        for way in order.moves() {
            let mut next = *self;
            for tiles in 1..=reach(way) {
                next.slide(way);
                successors.push((Slide { way, tiles }, next));
            }
        }
        successors
    }

    /// Moves the tile in this cell, which is beside the blank, and gives it.
    #[inline]
    pub(crate) fn pull(&mut self, cell: usize) -> u8 {
        let tile = std::mem::take(&mut self.tiles[cell]);
        self.tiles[self.blank()] = tile;
        self.blank = cell as u8;
        tile
    }

    /// The board after all the moves, or `None` where the blank would leave the board.
    pub fn play(&self, moves: &[Move]) -> Option<Self> {
        let mut board = *self;
        (board.slide_all(moves) == moves.len()).then_some(board)
    }

    /// The tiles, and then zeros. `N` has room for them.
    pub(crate) fn padded<const N: usize>(&self) -> [u8; N] {
        let mut tiles = [0; N];
        tiles[..self.tiles().len()].copy_from_slice(self.tiles());
        tiles
    }

    /// Makes the moves in place up to the first illegal one, and counts them.
    #[inline]
    pub(crate) fn slide_all(&mut self, moves: &[Move]) -> usize {
        let size = self.size;
        let mut blank = self.blank();
        let (mut row, mut col) = size.row_and_col(blank);
        let mut made = 0;
        for way in moves {
            let (down, right) = way.offset();
            row = row.wrapping_add_signed(down);
            col = col.wrapping_add_signed(right);
            if row >= size.rows() || col >= size.cols() {
                break;
            }
            let cell = (row * size.cols() + col) % MAX_CELLS;
            self.tiles[blank] = self.tiles[cell];
            blank = cell;
            made += 1;
        }
        self.tiles[blank] = 0;
        self.blank = blank as u8;
        made
    }

    /// Whether some moves turn this board into `goal`. Parity decides it; no table is needed.
    pub fn can_reach(&self, goal: &Self) -> bool {
        self.size == goal.size && self.parity() == goal.parity()
    }

    /// A move is one swap and changes the blank's colour, so it keeps the sum of both even or odd.
    #[inline]
    pub(crate) fn parity(&self) -> usize {
        swap_parity(self.tiles()) ^ self.size.colour(self.blank())
    }

    /// The cell of each tile.
    pub(crate) fn cells_by_tile(&self) -> [u8; MAX_CELLS] {
        let mut cells = [0; MAX_CELLS];
        for (cell, &tile) in self.tiles().iter().enumerate() {
            cells[usize::from(tile)] = cell as u8;
        }
        cells
    }

    /// The Manhattan distance: the rows and columns between each tile and its cell in `goal`, summed.
    /// No solution has fewer moves.
    ///
    /// # Panics
    /// Where the sizes differ.
    pub fn manhattan(&self, goal: &Self) -> u32 {
        assert_eq!(self.size, goal.size, "a board and its goal have one size");
        let homes = goal.cells_by_tile();
        let tiles = self.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        tiles.map(|(cell, &tile)| self.size.taxicab(cell, homes[usize::from(tile)].into())).sum()
    }
}

/// 1 where it takes an odd number of swaps to sort the tiles.
#[inline]
pub(super) fn swap_parity(tiles: &[u8]) -> usize {
    let mut inversions = 0;
    if tiles.len() <= 64 {
        let mut odd_greater = 0u64; // Bit t: an odd number of the tiles so far exceed t.
        for &tile in tiles {
            inversions ^= (odd_greater >> tile) as usize;
            odd_greater ^= (1 << tile) - 1;
        }
    } else {
        for (cell, tile) in tiles.iter().enumerate() {
            inversions += tiles[cell..].iter().filter(|&later| later < tile).count();
        }
    }
    inversions & 1
}

/// It looks at every cell, since a branch on where the blank is could not be predicted.
#[inline]
pub(crate) fn blank_of(tiles: &[u8]) -> u8 {
    let mut blank = 0;
    for (cell, &tile) in tiles.iter().enumerate() {
        blank = std::hint::select_unpredictable(tile == 0, cell as u8, blank);
    }
    blank
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.tiles());
    }
}

/// Whether the tiles are each number below their count once.
#[inline]
pub(crate) fn is_permutation(tiles: &[u8]) -> bool {
    if tiles.len() < 64 {
        let bit = |&tile: &u8| 1u64 << tile.min(63);
        return tiles.iter().fold(0, |seen, tile| seen | bit(tile)) == (1 << tiles.len()) - 1;
    }
    let mut seen = [false; MAX_CELLS];
    for &tile in tiles {
        seen[usize::from(tile)] = true;
    }
    seen.get(..tiles.len()).is_some_and(|seen| !seen.contains(&false))
}

pub(crate) fn out_of_range(tile: u64, size: Size) -> ParseError {
    let highest = size.cells() - 1;
    ParseError::new(format!("tile {tile} is out of range: {size} has 1 to {highest} and a blank"))
}

fn repeated_tile(counts: &[u16], missing: usize) -> ParseError {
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
