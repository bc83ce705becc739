//! A pattern's entry is at `set rank * k! + order`: which cells its k tiles occupy, then their order.

use std::sync::LazyLock;

use super::CELLS;
use crate::rank::FACTORIAL;

/// Each set of cells' position among the sets of as many cells, in rising order of their bits.
pub(super) static SET_RANKS: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let mut next = [0; CELLS + 1];
    (0..=u16::MAX)
        .map(|set| {
            let rank = &mut next[set.count_ones() as usize];
            *rank += 1;
            *rank - 1
        })
        .collect()
});

/// The order of tiles numbered from 0: the sum of `t!` for each smaller tile that follows tile `t`.
///
/// So one tile passing another changes the order by a number that depends on those two alone.
pub(super) fn order_of(sequence: &[u8]) -> u16 {
    let mut order = 0;
    for (place, &tile) in sequence.iter().enumerate() {
        let smaller_after = sequence[place..].iter().filter(|&&later| later < tile).count();
        order += smaller_after as u16 * FACTORIAL[usize::from(tile)] as u16;
    }
    order
}

/// The wrapping change of the order as `tile` moves from just before `passed` to just after it.
pub(super) fn passing_change(tile: u8, passed: u8) -> u16 {
    let weight = FACTORIAL[usize::from(tile.max(passed))] as u16;
    if tile < passed { weight } else { weight.wrapping_neg() }
}

/// The inverse of [`order_of`].
pub(super) fn sequence_of(tiles: usize, order: usize) -> Vec<u8> {
    let mut sequence = Vec::with_capacity(tiles);
    for (tile, &weight) in FACTORIAL[..tiles].iter().enumerate() {
        sequence.insert(tile - order / weight as usize % (tile + 1), tile as u8);
    }
    sequence
}

/// The cells that the pattern's tiles occupy on a board, and their order.
pub(super) fn placing(pattern: &[u8], board: &[u8]) -> (u16, u16) {
    let (mut set, mut sequence) = (0, Vec::with_capacity(pattern.len()));
    for (cell, tile) in board.iter().enumerate() {
        if let Ok(number) = pattern.binary_search(tile) {
            set |= 1 << cell;
            sequence.push(number as u8);
        }
    }
    (set, order_of(&sequence))
}
