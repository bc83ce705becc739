//! Writes a partition's entries: for each placing, the first level at which any region reaches it.

use super::{
    levels::{Levels, Region},
    partition::{Partition, Pattern},
};
use crate::{
    puzzle::{Board, FACTORIAL},
    support::{Cancel, reserved, set_bits, zeroed},
    table::Result,
};

/// A search that can be stopped, and later go on from where it was.
pub(crate) struct Builder {
    pub goal: Board,
    pub partition: Partition,
    entries: Vec<u8>,
    greatest: u32,
    /// The number of patterns that are finished, and the search of the next.
    finished: usize,
    search: Option<Search>,
}

impl Builder {
    /// The entries will have room for `spare` more bytes.
    pub fn new(goal: &Board, partition: &Partition, spare: usize) -> Result<Self> {
        let mut entries = reserved(partition.entry_count() + spare)?;
        entries.resize(partition.entry_count(), 0);
        Ok(Self {
            goal: *goal,
            partition: *partition,
            entries,
            greatest: 0,
            finished: 0,
            search: None,
        })
    }

    /// Gives the entries, and the greatest of them. After an error it may be called again.
    pub fn run(&mut self, cancel: &Cancel) -> Result<(Vec<u8>, u32)> {
        let total = self.entries.len() as u64;
        for pattern in &self.partition.each()[self.finished..] {
            let entries = &mut self.entries[pattern.entries.clone()];
            let search = match &mut self.search {
                Some(search) => search,
                none => none.insert(Search::new(&self.goal, pattern)?),
            };
            let count = entries.len();
            let orders = FACTORIAL[pattern.tiles.len()] as usize;
            let written = search.written.chunks_mut(orders.div_ceil(64));
            let mut parts = Vec::from_iter(entries.chunks_mut(orders).zip(written));
            while search.count < count as u64 {
                search.count +=
                    search.levels.advance(&mut parts, cancel.threads_for(count), record);
                cancel.report(pattern.entries.start as u64 + search.count, total)?;
            }
            self.greatest = self.greatest.max(search.levels.distance.into());
            self.finished += 1;
            self.search = None;
        }
        Ok((std::mem::take(&mut self.entries), self.greatest))
    }
}

/// The search of one pattern.
struct Search {
    levels: Levels,
    /// For each set, a bit for each order whose entry has been written.
    written: Vec<u64>,
    /// The number of entries that have been written.
    count: u64,
}

impl Search {
    fn new(goal: &Board, pattern: &Pattern) -> Result<Self> {
        let levels = Levels::new(goal, &pattern.tiles)?;
        let orders = FACTORIAL[pattern.tiles.len()] as usize;
        let words = orders.div_ceil(64);
        let mut written = zeroed(pattern.entries.len() / orders * words)?;
        let (set, order) = levels.goal;
        written[set * words + order / 64] = 1 << (order % 64);
        Ok(Self { levels, written, count: 1 })
    }
}

/// Writes the entries of one set that no earlier level has reached, and counts them.
fn record(
    regions: &[Region],
    distance: u8,
    (entries, written): &mut (&mut [u8], &mut [u64]),
) -> u64 {
    let mut count = 0;
    for region in regions.iter().filter(|region| !region.is_empty) {
        let words = region.orders.iter().zip(&mut **written);
        for ((reached, written), entries) in words.zip(entries.chunks_mut(64)) {
            for bit in set_bits(reached & !*written) {
                entries[bit] = distance;
                count += 1;
            }
            *written |= reached;
        }
    }
    count
}
