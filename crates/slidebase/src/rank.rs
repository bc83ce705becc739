//! The Cantor rank, which is a board's index in a full table.

use std::fmt;

use crate::{Board, Size, size::MAX_CELLS};

pub(crate) const FACTORIAL: [u64; MAX_CELLS + 1] = {
    let mut factorial = [1; MAX_CELLS + 1];
    let mut n = 1;
    while n <= MAX_CELLS {
        factorial[n] = factorial[n - 1] * n as u64;
        n += 1;
    }
    factorial
};

/// Nibble `t` holds `t`.
const COUNTING_NIBBLES: u64 = 0xFEDC_BA98_7654_3210;

/// A board's position among all permutations of its tiles, in lexicographic order, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rank(u64);

impl Rank {
    /// The board's rank, or `None` where its size has too many boards to count in a `u64`.
    /// That is no size of this release.
    pub fn of(board: &Board) -> Option<Self> {
        Some(Self(rank(board)))
    }

    /// The rank with this number.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// The rank as a number.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The board with this rank, or `None` where the size has fewer boards.
    pub fn board(self, size: Size) -> Option<Board> {
        (self.0 < FACTORIAL[size.cells()]).then(|| unrank(size, self.0))
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[inline]
pub(crate) fn rank(board: &Board) -> u64 {
    // Nibble t counts the unused tiles below t, which needs no popcount instruction.
    let mut unused_below = COUNTING_NIBBLES;
    let mut rank = 0;
    for (&tile, weight) in board.tiles().iter().zip(FACTORIAL[..board.size().cells()].iter().rev())
    {
        rank += (unused_below >> (4 * tile) & 15) * weight;
        unused_below -= 0x1111_1111_1111_1110 << (4 * tile);
    }
    rank
}

/// `rank` must be below the size's number of boards.
#[inline]
pub(crate) fn unrank(size: Size, rank: u64) -> Board {
    // The rank as a binary fraction of all boards, rounded up. Each product's whole part is a digit.
    let mut fraction = ((u128::from(rank) << 64) / u128::from(FACTORIAL[size.cells()])) as u64 + 1;
    let mut unused = COUNTING_NIBBLES;
    Board::from_fn(size, |cell| {
        let product = u128::from(fraction) * (size.cells() - cell) as u128;
        let shift = 4 * (product >> 64) as u32;
        let (tile, below) = (unused >> shift & 15, (1 << shift) - 1);
        (fraction, unused) = (product as u64, unused & below | unused >> 4 & !below);
        tile as u8
    })
}
