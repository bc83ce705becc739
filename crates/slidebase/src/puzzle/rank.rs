//! The Cantor rank, which is a board's index in a full table.
//!
//! Each tile has a digit: the number of smaller tiles that come after it. The rank is those digits as
//! a number in the factorial base.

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

/// A board's position among all permutations of its tiles, in lexicographic order, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rank(u64);

impl Rank {
    /// The board's rank, or `None` where its size has too many boards to count in a `u64`:
    /// beyond 20 cells.
    pub fn of(board: &Board) -> Option<Self> {
        (board.size().cells() <= MOST_CELLS).then(|| Self(rank_of(board.tiles())))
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
        let tiles = Vec::from_iter(0..size.cells() as u8);
        Some(Board::from_permutation(size, &Vec::from_iter(self.order(&tiles))))
    }

    /// Rising tiles, in the order that has this rank.
    pub(crate) fn order(self, tiles: &[u8]) -> impl Iterator<Item = u8> {
        let mut unused = tiles.to_vec();
        let mut rest = self.0;
        (0..tiles.len()).rev().map(move |later| {
            let weight = FACTORIAL.get(later).copied().unwrap_or(u64::MAX);
            let digit = rest / weight;
            rest %= weight;
            unused.remove(digit as usize)
        })
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The rank of any distinct tiles, among all their orders.
pub(crate) fn rank_of(tiles: &[u8]) -> u64 {
    let mut rank = 0;
    for (cell, tile) in tiles.iter().enumerate() {
        let digit = tiles[cell..].iter().filter(|&later| later < tile).count();
        rank += digit as u64 * FACTORIAL[tiles.len() - 1 - cell];
    }
    rank
}

/// Nibble `t` holds `t`.
const COUNTING_NIBBLES: u64 = 0xFEDC_BA98_7654_3210;

/// Gives the digit of each tile in turn, for up to 16 tiles. It needs no inner loop, as `rank_of` does.
pub(crate) struct Digits {
    /// Nibble `t` counts the tiles below `t` that have not come yet.
    unused_below: u64,
}

impl Digits {
    pub fn new() -> Self {
        Self { unused_below: COUNTING_NIBBLES }
    }

    pub fn of_next(&mut self, tile: u8) -> u32 {
        let digit = self.unused_below >> (4 * tile) & 15;
        self.unused_below -= 0x1111_1111_1111_1110 << (4 * tile);
        digit as u32
    }
}

/// [`Rank::board`] for a rank in a full table.
pub(crate) fn unrank(size: Size, rank: u64) -> Board {
    let mut tiles = tiles_of(size, rank);
    Board::from_fn(size, |_| tiles.next().unwrap_or_default())
}

/// The tiles of a rank in a full table, with one division and no allocation.
pub(crate) fn tiles_of(size: Size, rank: u64) -> impl Iterator<Item = u8> {
    // The rank as a binary fraction of all boards, rounded up. Each product's whole part is a digit.
    let mut fraction = ((u128::from(rank) << 64) / u128::from(FACTORIAL[size.cells()])) as u64 + 1;
    let mut unused = COUNTING_NIBBLES;
    (0..size.cells()).map(move |cell| {
        let product = u128::from(fraction) * (size.cells() - cell) as u128;
        fraction = product as u64;
        let shift = 4 * (product >> 64) as u32;
        let tile = unused >> shift & 15;
        let below = (1 << shift) - 1;
        unused = unused & below | unused >> 4 & !below;
        tile as u8
    })
}
