//! Questions about all boards at once, which only a full table can answer.

use std::ops::RangeInclusive;

use super::{Solver, Source};
use crate::{
    Board, Error,
    error::Result,
    full::FullTable,
    rank::{rank, unrank},
    work::out_of_memory,
};

impl Solver<'_> {
    /// The number of boards at each distance, from 0.
    ///
    /// # Errors
    /// [`Error::NeedsFullTable`], [`Error::NeedsTable`] or [`Error::Damaged`].
    pub fn histogram(&self) -> Result<Vec<u64>> {
        self.full_table()?.histogram()
    }

    /// The boards that are farthest from the goal, by rising rank.
    ///
    /// # Errors
    /// As for [`histogram`](Self::histogram), and [`Error::OutOfMemory`].
    pub fn farthest(&self) -> Result<Vec<Board>> {
        let greatest = self.full_table()?.greatest_distance;
        let ranks = self.ranks_at(greatest..=greatest)?;
        if ranks.is_empty() {
            return Err(Error::damaged(format!(
                "no board is at its greatest distance, {greatest}"
            )));
        }
        Ok(ranks.into_iter().map(|rank| unrank(self.goal.size(), rank.into())).collect())
    }

    /// Sorted, so that the list does not depend on the table's own goal.
    pub(crate) fn ranks_at(&self, distances: RangeInclusive<u32>) -> Result<Vec<u32>> {
        let (table, back) = (self.full_table()?, self.map.inverse());
        let mut ranks = Vec::new();
        table.for_each_at(distances, |found, _| {
            let carried = || rank(&back.board(&unrank(table.goal.size(), found)));
            ranks.try_reserve(1).map_err(|_| out_of_memory::<u32>(2 * ranks.len()))?;
            ranks.push(if back.is_identity() { found } else { carried() } as u32);
            Ok(())
        })?;
        ranks.sort_unstable();
        Ok(ranks)
    }

    fn full_table(&self) -> Result<&FullTable<'_>> {
        match &self.source {
            Source::Full(table) => Ok(table),
            _ if self.goal.size().has_full_table() => Err(Error::NeedsTable),
            _ => Err(Error::NeedsFullTable { size: self.goal.size() }),
        }
    }
}
