//! A pattern's entry is at `set rank * k! + order`: which cells its k tiles occupy, then their order.

use crate::{
    puzzle::{FACTORIAL, Move, Size},
    support::set_bits,
};

/// A pattern has at most so many tiles.
pub(super) const MOST_TILES: usize = 8;

/// Each set of cells' position among the sets of as many cells, in rising order of their bits.
///
/// That is the sum of `C(cell, i)` over its `i`-th lowest cells, so a table holds each half's part.
#[derive(Clone)]
pub(super) struct SetRanks {
    half: usize,
    low: Vec<u32>,
    /// By the whole set's number of cells, then by its high half.
    high: Vec<u32>,
}

impl SetRanks {
    pub fn new(size: Size) -> Self {
        let half = size.cells().div_ceil(2);
        let choose = |from: usize, count: usize| {
            (0..count).fold(1, |ways, taken| ways * from.saturating_sub(taken) / (taken + 1))
        };
        let part = |bits: usize, shift: usize, below: usize| {
            set_bits(bits as u64)
                .zip(below + 1..=MOST_TILES)
                .map(|(cell, place)| choose(cell + shift, place) as u32)
                .sum()
        };
        let high = |index: usize| {
            let count = index >> half;
            let bits = index & ((1 << half) - 1);
            count.checked_sub(bits.count_ones() as usize).map_or(0, |below| part(bits, half, below))
        };
        Self {
            half,
            low: (0..1 << half).map(|bits| part(bits, 0, 0)).collect(),
            high: (0..(MOST_TILES + 1) << half).map(high).collect(),
        }
    }

    /// `set` has `count` cells.
    #[inline]
    pub fn of(&self, set: u32, count: usize) -> u32 {
        self.low[set as usize & (self.low.len() - 1)]
            + self.high[count << self.half | set as usize >> self.half]
    }
}

/// The order of tiles numbered from 0, given their cells: the sum of `t!` for each smaller tile that
/// follows tile `t`.
///
/// So one tile passing another changes the order by a number that depends on those two alone.
fn order_of(cells: &[u8]) -> u16 {
    let mut order = 0;
    for (tile, cell) in cells.iter().enumerate() {
        let smaller_after = cells[..tile].iter().filter(|&other| other > cell).count();
        order += smaller_after as u16 * FACTORIAL[tile] as u16;
    }
    order
}

/// The wrapping change of the order as `tile` moves from just before `passed` to just after it.
pub(super) fn passing_change(tile: u8, passed: u8) -> u16 {
    let weight = FACTORIAL[usize::from(tile.max(passed))] as u16;
    if tile < passed { weight } else { weight.wrapping_neg() }
}

/// The tiles of an order, as they follow each other.
pub(super) fn sequence_of(tiles: usize, order: usize) -> Vec<u8> {
    let mut sequence = Vec::with_capacity(tiles);
    for (tile, &weight) in FACTORIAL[..tiles].iter().enumerate() {
        sequence.insert(tile - order / weight as usize % (tile + 1), tile as u8);
    }
    sequence
}

/// The cell of each of a pattern's tiles, and then zeros.
pub(super) fn cells_of(pattern: &[u8], board: &[u8]) -> [u8; MOST_TILES] {
    let mut cells = [0; _];
    for (cell, tile) in (0..).zip(board) {
        if let Ok(number) = pattern.binary_search(tile) {
            cells[number] = cell;
        }
    }
    cells
}

/// The set that tiles in these cells occupy, and their order.
pub(super) fn placing_in(cells: &[u8]) -> (u32, u16) {
    (cells.iter().map(|cell| 1 << cell).sum(), order_of(cells))
}

/// The cells that the pattern's tiles occupy on a board, and their order.
pub(super) fn placing(pattern: &[u8], board: &[u8]) -> (u32, u16) {
    placing_in(&cells_of(pattern, board)[..pattern.len()])
}

/// Every set of so many cells, in the order of their ranks.
pub(super) fn sets(size: Size, count: usize) -> impl Iterator<Item = u32> {
    // Gosper's way to the next number with as many bits.
    let next = |&set: &u32| {
        let carried = set + (1 << set.trailing_zeros());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << count) - 1), next)
        .take_while(move |set| set >> size.cells() == 0)
}

/// Each cell's neighbours, as a set.
pub(super) fn neighbour_sets(size: Size) -> Vec<u32> {
    let around = |cell| Move::ALL.into_iter().filter_map(move |way| size.neighbour(cell, way));
    (0..size.cells()).map(|cell| around(cell).map(|next| 1 << next).sum()).collect()
}

/// The connected parts of the cells that are not occupied, in the order of their lowest cells.
pub(super) fn free_regions(neighbours: &[u32], occupied: u32) -> impl Iterator<Item = u32> {
    let mut free = !occupied & ((1 << neighbours.len()) - 1);
    std::iter::from_fn(move || {
        let before = free;
        let mut edge = free & free.wrapping_neg();
        while edge != 0 {
            free &= !edge;
            edge = set_bits(edge.into()).fold(0, |next, cell| next | neighbours[cell]) & free;
        }
        (before != free).then_some(before ^ free)
    })
}
