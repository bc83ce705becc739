//! Scans of every entry of a full table.

use std::{ops::RangeInclusive, sync::OnceLock};

use super::{
    entry::{Entry, WRAP},
    walk::FullTable,
};
use crate::{
    puzzle::{GoalMap, unrank},
    support::set_bits,
    table::{Error, Result},
};

impl FullTable<'_> {
    /// The number of boards at each distance.
    pub fn histogram(&self) -> Result<Vec<u64>> {
        let known = self.memos.map(|memos| &memos.histogram);
        if let Some(histogram) = known.and_then(OnceLock::get) {
            return Ok(histogram.clone());
        }
        let histogram = self.count_by_distance()?;
        if let Some(known) = known {
            known.get_or_init(|| histogram.clone());
        }
        Ok(histogram)
    }

    fn count_by_distance(&self) -> Result<Vec<u64>> {
        let entries = self.entries.all()?;
        // Four tallies, so that a run of equal bytes does not wait on one counter.
        let mut tallies = [[0u64; 256]; 4];
        for bytes in entries.as_chunks::<4>().0 {
            for (tally, &byte) in tallies.iter_mut().zip(bytes) {
                tally[usize::from(byte)] += 1;
            }
        }
        let mut histogram = vec![0u64; self.greatest_distance as usize + 1];
        for byte in 0..Entry::UNSOLVABLE.0 {
            let count: u64 = tallies.iter().map(|tally| tally[usize::from(byte)]).sum();
            match Entry(byte)
                .wrapped_distance()
                .and_then(|stored| histogram.get_mut(stored as usize))
            {
                Some(boards) => *boards += count,
                None if count == 0 => {}
                None => {
                    return Err(Error::damaged(format!(
                        "an entry is {byte:#04x}, which no board has"
                    )));
                }
            }
        }
        self.for_each_at(WRAP..=self.greatest_distance, |_, distance| {
            histogram[distance as usize] += 1;
            histogram[(distance - WRAP) as usize] -= 1;
            Ok(())
        })?;
        let found = histogram.iter().sum::<u64>();
        let expected = self.entries.len() as u64 / 2;
        if found != expected || histogram.contains(&0) {
            return Err(Error::damaged(format!(
                "{found} boards are marked solvable, but there must be {expected}, with some at every distance"
            )));
        }
        Ok(histogram)
    }

    /// Calls `visit` with the rank and distance of each board in the range, by rising rank.
    pub fn for_each_at(
        &self,
        range: RangeInclusive<u32>,
        mut visit: impl FnMut(u64, u32) -> Result<()>,
    ) -> Result<()> {
        if range.is_empty() {
            return Ok(());
        }
        let entries = self.entries.all()?;
        let wanted: [bool; 256] = std::array::from_fn(|byte| {
            let stored = Entry(byte as u8).wrapped_distance();
            stored.is_some_and(|stored| range.contains(&stored) || range.contains(&(stored + WRAP)))
        });
        for (first, bytes) in (0..).step_by(64).zip(entries.chunks(64)) {
            let hits = bytes
                .iter()
                .rev()
                .fold(0, |hits, &byte| hits << 1 | u64::from(wanted[usize::from(byte)]));
            for offset in set_bits(hits) {
                let rank = first + offset as u64;
                let mut distance = Entry(bytes[offset]).wrapped_distance().unwrap_or_default();
                if distance + WRAP <= self.greatest_distance {
                    let board = unrank(self.ranking.goal.size(), rank);
                    distance =
                        self.distance(&self.ranking.cursor(board.tiles(), &GoalMap::IDENTITY))?;
                }
                if range.contains(&distance) {
                    visit(rank, distance)?;
                }
            }
        }
        Ok(())
    }
}
