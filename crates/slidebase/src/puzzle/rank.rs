//! The Cantor rank, which is a board's index in a full table.

use std::fmt;

use crate::puzzle::{Board, Size};

/// 21! does not fit a `u64`.
const MOST_CELLS: usize = 20;

pub(crate) const FACTORIAL: [u64; MOST_CELLS + 1] = {
    let mut factorial = [1; MOST_CELLS + 1];
    let mut n = 1;
    while n <= MOST_CELLS {
        factorial[n] = factorial[n - 1] * n as u64;
        n += 1;
    }
    factorial
};

/// Nibble `t` holds `t`.
pub(crate) const COUNTING_NIBBLES: u64 = 0xFEDC_BA98_7654_3210;

/// A board's position among all permutations of its tiles, in lexicographic order, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rank(u64);

impl Rank {
    /// The board's rank, or `None` where its size has too many boards to count in a `u64`:
    /// beyond 20 cells.
    pub fn of(board: &Board) -> Option<Self> {
        let tiles = Some(board.tiles()).filter(|tiles| tiles.len() <= MOST_CELLS)?;
        let digit =
            |cell: usize| tiles[cell..].iter().filter(|&&later| later < tiles[cell]).count();
        Some(Self(
            (0..tiles.len())
                .fold(0, |rank, cell| rank * (tiles.len() - cell) as u64 + digit(cell) as u64),
        ))
    }

    /// The rank with this number.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// The rank as a number.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The board with this rank, or `None` where the size has fewer boards, or no ranks.
    pub fn board(self, size: Size) -> Option<Board> {
        FACTORIAL.get(size.cells()).filter(|&&boards| self.0 < boards)?;
        let (mut unused, mut rest) = (Vec::from_iter(0..size.cells() as u8), self.0);
        Some(Board::from_fn(size, |_| {
            let weight = FACTORIAL[unused.len() - 1];
            let digit = rest / weight;
            rest %= weight;
            unused.remove(digit as usize)
        }))
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// [`Rank::of`] for up to 16 tiles.
#[inline]
pub(crate) fn rank_of(tiles: &[u8]) -> u64 {
    // Nibble t counts the unused tiles below t, which needs no popcount instruction.
    let mut unused_below = COUNTING_NIBBLES;
    let mut rank = 0;
    for (&tile, weight) in tiles.iter().zip(FACTORIAL[..tiles.len()].iter().rev()) {
        rank += (unused_below >> (4 * tile) & 15) * weight;
        unused_below -= 0x1111_1111_1111_1110 << (4 * tile);
    }
    rank
}

/// [`Rank::board`] for a rank in a full table.
#[inline]
pub(crate) fn unrank(size: Size, rank: u64) -> Board {
    let mut tiles = tiles_of(size, rank);
    Board::from_fn(size, |_| tiles.next().unwrap_or_default())
}

/// Its tiles alone.
#[inline]
pub(crate) fn tiles_of(size: Size, rank: u64) -> impl Iterator<Item = u8> {
    // The rank as a binary fraction of all boards, rounded up. Each product's whole part is a digit.
    let mut fraction = ((u128::from(rank) << 64) / u128::from(FACTORIAL[size.cells()])) as u64 + 1;
    let mut unused = COUNTING_NIBBLES;
    (0..size.cells()).map(move |cell| {
        let product = u128::from(fraction) * (size.cells() - cell) as u128;
        let shift = 4 * (product >> 64) as u32;
        let (tile, below) = (unused >> shift & 15, (1 << shift) - 1);
        (fraction, unused) = (product as u64, unused & below | unused >> 4 & !below);
        tile as u8
    })
}
