//! A pattern's table of bits. Each set of cells has a *slot* for each region that it leaves free, and
//! a slot has bit 1 of the distance for each order.

use super::{
    super::{
        index::{SetRanks, free_regions, neighbour_sets, sets},
        levels::{Levels, Region},
    },
    Collection,
};
use crate::{
    puzzle::{Board, FACTORIAL, Size},
    support::set_bits,
    table::{BuildOptions, Result},
};

/// The bits that a set's word gives to each cell's region. Its first slot's number is above them all.
const REGION_BITS: usize = 3;
const FIRST_SLOT_SHIFT: usize = 96;

/// Where the slots are, which is the same for all patterns of as many tiles.
#[derive(Clone)]
pub(super) struct Slots {
    tiles: usize,
    /// In bytes: whole words of 64 orders.
    slot_length: usize,
    table_bits: usize,
    set_ranks: SetRanks,
    /// By set rank, and one more for the end. A word each keeps them in the processor's cache.
    by_set: Vec<u128>,
}

impl Slots {
    pub fn new(size: Size, tiles: usize) -> Self {
        let neighbours = neighbour_sets(size);
        let mut by_set = Vec::new();
        let mut count = 0;
        for set in sets(size, tiles) {
            let mut word = count << FIRST_SLOT_SHIFT;
            for (number, region) in (0..).zip(free_regions(&neighbours, set)) {
                for cell in set_bits(region.into()) {
                    word |= number << (REGION_BITS * cell);
                }
                count += 1;
            }
            by_set.push(word);
        }
        by_set.push(count << FIRST_SLOT_SHIFT);
        let slot_length = 8 * (FACTORIAL[tiles] as usize).div_ceil(64);
        let table_bits = 8 * slot_length * count as usize;
        Self { tiles, slot_length, table_bits, set_ranks: SetRanks::new(size), by_set }
    }

    /// In bytes.
    pub fn table_length(&self) -> usize {
        self.table_bits / 8
    }

    /// Where the table of a collection's pattern starts.
    #[inline]
    pub fn first_bit(&self, pattern: usize) -> usize {
        pattern * self.table_bits
    }

    fn start_of(&self, rank: usize) -> usize {
        (self.by_set[rank] >> FIRST_SLOT_SHIFT) as usize * self.slot_length
    }

    /// The number of a placing's bit in its table.
    #[inline]
    pub fn bit(&self, set: u32, order: u16, blank: u8) -> usize {
        let word = self.by_set[self.set_ranks.of(set, self.tiles) as usize];
        let region = (word >> (REGION_BITS * usize::from(blank))) as usize % (1 << REGION_BITS);
        let slot = (word >> FIRST_SLOT_SHIFT) as usize + region;
        8 * self.slot_length * slot + usize::from(order)
    }

    /// A table, cut into each set's slots.
    fn split<'t>(&self, mut table: &'t mut [u8]) -> Vec<&'t mut [u8]> {
        let length = |rank| self.start_of(rank) - self.start_of(rank - 1);
        (1..self.by_set.len()).filter_map(|rank| table.split_off_mut(..length(rank))).collect()
    }
}

/// Whether this bit, of a neighbour of a placing at `distance`, is that of the nearer kind.
#[inline]
pub(super) fn is_nearer(bits: &[u8], bit: usize, distance: u8) -> bool {
    bits[bit / 8] >> (bit % 8) & 1 == distance.wrapping_sub(1) >> 1 & 1
}

/// Appends each pattern's table. `entries` has room for them.
pub(crate) fn append_entries(
    goal: &Board,
    collection: &Collection,
    entries: &mut Vec<u8>,
    options: &BuildOptions,
) -> Result<()> {
    let slots = Slots::new(goal.size(), collection.patterns[0].len());
    for (finished, tiles) in (0..).zip(&collection.patterns) {
        let start = entries.len();
        entries.resize(start + slots.table_length(), 0);
        let mut parts = slots.split(&mut entries[start..]);
        let mut levels = Levels::new(goal, tiles)?;
        while levels.advance(&mut parts, options.threads_for(slots.table_length()), record) > 0 {
            options.report(finished, collection.patterns.len() as u64)?;
        }
    }
    Ok(())
}

/// Writes one set's bits, and counts the regions that the level has reached.
fn record(regions: &[Region], distance: u8, slots: &mut &mut [u8]) -> u64 {
    let mut words = slots.as_chunks_mut::<8>().0.chunks_mut(regions[0].orders.len());
    let mut reached = 0;
    for (region, slot) in regions.iter().zip(&mut words).filter(|(region, _)| !region.is_empty) {
        reached += 1;
        if distance & 2 != 0 {
            for (word, orders) in slot.iter_mut().zip(&region.orders) {
                *word = (u64::from_le_bytes(*word) | orders).to_le_bytes();
            }
        }
    }
    reached
}
