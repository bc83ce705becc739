//! Searches each pattern, and writes its table of bits.

use super::{
    bit_index::BitIndex,
    choice::{Collection, ORDERS},
};
use crate::{
    puzzle::Board,
    support::{Cancel, zeroed},
    table::{
        Result,
        patterns::levels::{Levels, Region},
    },
};

/// A slot's bit for each order, as the search finds them.
type Column = [u64; ORDERS.div_ceil(64)];

/// Appends each pattern's table. `entries` has room for them.
pub(crate) fn append_entries(
    goal: &Board,
    collection: &Collection,
    entries: &mut Vec<u8>,
    cancel: &Cancel,
) -> Result<()> {
    let bit_index = BitIndex::new(goal.size(), collection.patterns[0].len());
    for (finished, tiles) in (0..).zip(&collection.patterns) {
        let mut columns = zeroed::<Column>(bit_index.slots)?;
        let mut parts = bit_index.split(&mut columns);
        let mut levels = Levels::new(goal, tiles)?;
        while levels.advance(&mut parts, cancel.threads_for(bit_index.table_length()), record) > 0 {
            cancel.report(finished, collection.patterns.len() as u64)?;
        }
        let start = entries.len();
        entries.resize(start + bit_index.table_length(), 0);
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
