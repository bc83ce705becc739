//! A pattern's table of bits. Each set of cells has a *slot* for each region that it leaves free. The
//! table has a row for each order, with bit 1 of the distance for each slot.
//!
//! A search meets many sets but few orders, so its bits lie close together this way round.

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

/// Where the bits are, which is the same for all patterns of as many tiles.
#[derive(Clone)]
pub(super) struct Slots {
    tiles: usize,
    count: usize,
    /// Whole words of 64 slots.
    row_bits: usize,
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
        let count = count as usize;
        let row_bits = count.next_multiple_of(64);
        let table_bits = row_bits * FACTORIAL[tiles] as usize;
        Self { tiles, count, row_bits, table_bits, set_ranks: SetRanks::new(size), by_set }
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

    /// The number of a placing's bit in its table.
    #[inline]
    pub fn bit(&self, set: u32, order: u16, blank: u8) -> usize {
        let word = self.by_set[self.set_ranks.of(set, self.tiles) as usize];
        let region = (word >> (REGION_BITS * usize::from(blank))) as usize % (1 << REGION_BITS);
        let slot = (word >> FIRST_SLOT_SHIFT) as usize + region;
        self.row_bits * usize::from(order) + slot
    }

    /// Cuts what has an item for each slot into each set's items.
    fn split<'t, T>(&self, mut by_slot: &'t mut [T]) -> Vec<&'t mut [T]> {
        let first_slot = |rank: usize| (self.by_set[rank] >> FIRST_SLOT_SHIFT) as usize;
        let length = |rank| first_slot(rank) - first_slot(rank - 1);
        (1..self.by_set.len()).filter_map(|rank| by_slot.split_off_mut(..length(rank))).collect()
    }
}

/// Whether this bit, of a neighbour of a placing at `distance`, is that of the nearer kind.
#[inline]
pub(super) fn is_nearer(bits: &[u8], bit: usize, distance: u8) -> bool {
    bits[bit / 8] >> (bit % 8) & 1 == distance.wrapping_sub(1) >> 1 & 1
}

/// A slot's bit for each order, as the search finds them. Six tiles have 720 orders.
type Column = [u64; 720usize.div_ceil(64)];

/// Appends each pattern's table. `entries` has room for them.
pub(crate) fn append_entries(
    goal: &Board,
    collection: &Collection,
    entries: &mut Vec<u8>,
    options: &BuildOptions,
) -> Result<()> {
    let slots = Slots::new(goal.size(), collection.patterns[0].len());
    for (finished, tiles) in (0..).zip(&collection.patterns) {
        let mut columns = vec![Column::default(); slots.count];
        let mut parts = slots.split(&mut columns);
        let mut levels = Levels::new(goal, tiles)?;
        while levels.advance(&mut parts, options.threads_for(slots.table_length()), record) > 0 {
            options.report(finished, collection.patterns.len() as u64)?;
        }
        let start = entries.len();
        entries.resize(start + slots.table_length(), 0);
        transpose(&columns, &mut entries[start..]);
    }
    Ok(())
}

/// Writes one set's bits, and counts the regions that the level has reached.
fn record(regions: &[Region], distance: u8, columns: &mut &mut [Column]) -> u64 {
    let mut reached = 0;
    for (region, column) in regions.iter().zip(&mut **columns) {
        if region.is_empty {
            continue;
        }
        reached += 1;
        if distance & 2 != 0 {
            for (word, orders) in column.iter_mut().zip(&region.orders) {
                *word |= orders;
            }
        }
    }
    reached
}

/// Writes the table's rows, a word of each at a time.
fn transpose(columns: &[Column], table: &mut [u8]) {
    let words = table.as_chunks_mut::<8>().0;
    let row_words = columns.len().div_ceil(64);
    for (place, columns) in columns.chunks(64).enumerate() {
        for (order, row) in words.chunks_mut(row_words).enumerate() {
            let bits = columns.iter().map(|column| column[order / 64] >> (order % 64) & 1);
            row[place] = bits.rfold(0, |word, bit| word << 1 | bit).to_le_bytes();
        }
    }
}
