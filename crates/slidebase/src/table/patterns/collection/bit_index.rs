//! Where a placing's bit is. Each set of cells has a *slot* for each region that it leaves free. A
//! pattern's table has a *row* for each order, with bit 1 of the distance for each slot.
//!
//! A search meets many sets but few orders, so this way round its bits lie close together.

use std::collections::HashMap;

use crate::{
    puzzle::{FACTORIAL, Size},
    support::set_bits,
    table::patterns::{
        index::{free_regions, neighbour_sets, placing_in, sets},
        slide::TILES,
    },
};

/// The low bits of a set's word number its region map. The rest are its first slot.
const MAP_BITS: u32 = 14;
/// A set's rank is looked up in two halves, each of at most 13 cells. `SetRanks` gives the same rank,
/// but these tables have a fixed size and need no bounds checks, which speeds the search up.
const HALVES: usize = 1 << 13;

/// Where one pattern's tiles and the blank are.
#[derive(Clone, Copy, Default)]
pub(super) struct Placing {
    pub set: u32,
    /// The row of the tiles' order, counted through the tables of all the patterns.
    pub row: u16,
    pub blank: u8,
}

/// For each cell, the number of its region.
type RegionMap = [u8; TILES];

/// Finds a placing's bit. One index serves all patterns that have as many tiles.
#[derive(Clone)]
pub(crate) struct BitIndex {
    tiles: usize,
    pub slots: usize,
    /// The length of a row: the slots, rounded up to whole words of 64 bits.
    row_bits: usize,
    /// By a set's high half, the rank of the first set that has it; by its low half, the rest.
    high_ranks: [u32; HALVES],
    low_ranks: [u16; HALVES],
    /// Each set's word, by its rank. Sets share their maps, so that the words fit the processor's cache.
    by_set: Vec<u32>,
    maps: Vec<RegionMap>,
}

impl BitIndex {
    pub(super) fn new(size: Size, tiles: usize) -> Self {
        let neighbours = neighbour_sets(size);
        let mut by_set = Vec::new();
        let mut maps = Vec::new();
        let mut numbers = HashMap::new();
        let mut slots = 0;
        let mut high_ranks = [u32::MAX; _];
        let mut low_ranks = [0; _];
        for (rank, set) in (0..).zip(sets(size, tiles)) {
            let first = &mut high_ranks[set as usize / HALVES];
            *first = rank.min(*first);
            low_ranks[set as usize % HALVES] = (rank - *first) as u16;
            let regions = Vec::from_iter(free_regions(&neighbours, set));
            let number = *numbers.entry(region_map(&regions)).or_insert_with_key(|map| {
                maps.push(*map);
                maps.len() - 1
            });
            by_set.push((slots << MAP_BITS | number) as u32);
            slots += regions.len();
        }
        debug_assert!(maps.len() <= 1 << MAP_BITS && slots <= 1 << (u32::BITS - MAP_BITS));
        let row_bits = slots.next_multiple_of(64);
        Self { tiles, slots, row_bits, high_ranks, low_ranks, by_set, maps }
    }

    /// The length of one pattern's table, in bytes.
    pub(super) fn table_length(&self) -> usize {
        FACTORIAL[self.tiles] as usize * self.row_bits / 8
    }

    /// The placing of the pattern that has this number, given its tiles' cells and the blank's.
    pub(super) fn placing(&self, number: usize, cells: &[u8], blank: usize) -> Placing {
        let (set, order) = placing_in(&cells[..self.tiles]);
        let first_row = number * FACTORIAL[self.tiles] as usize;
        Placing { set, row: first_row as u16 + order, blank: blank as u8 }
    }

    /// The number of a placing's bit.
    #[inline]
    pub(super) fn bit(&self, placing: Placing) -> usize {
        let high = self.high_ranks[placing.set as usize / HALVES % HALVES];
        let low = self.low_ranks[placing.set as usize % HALVES];
        let word = self.by_set[high as usize + usize::from(low)];
        let map = &self.maps[word as usize % (1 << MAP_BITS)];
        let slot = (word >> MAP_BITS) + u32::from(map[usize::from(placing.blank) % TILES]);
        usize::from(placing.row) * self.row_bits + slot as usize
    }

    /// Cuts a list that has an item for each slot into one part for each set.
    pub(super) fn split<'t, T>(&self, mut by_slot: &'t mut [T]) -> Vec<&'t mut [T]> {
        let first_slots = self.by_set.iter().map(|word| (word >> MAP_BITS) as usize);
        let backwards = first_slots.rev().filter_map(|first| by_slot.split_off_mut(first..));
        let mut parts = Vec::from_iter(backwards);
        parts.reverse();
        parts
    }
}

/// The blank is never on an occupied cell. Those count as the largest region, so that few maps differ.
fn region_map(regions: &[u32]) -> RegionMap {
    let largest = (0..regions.len()).max_by_key(|&number| regions[number].count_ones());
    let mut map = [largest.unwrap_or(0) as u8; TILES];
    for (number, &region) in (0..).zip(regions) {
        for cell in set_bits(region.into()) {
            map[cell] = number;
        }
    }
    map
}

/// The bit that has this number.
#[inline]
pub(super) fn read(bits: &[u8], bit: usize) -> u8 {
    bits[bit / 8] >> (bit % 8) & 1
}

/// The bit of a placing that is a move nearer than this distance.
pub(super) fn nearer_bit(distance: u8) -> u8 {
    distance.wrapping_sub(1) >> 1 & 1
}
