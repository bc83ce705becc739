//! Questions about all boards at once, which only a full table can answer.

use std::ops::RangeInclusive;

use super::setup::Solver;
use crate::{
    puzzle::{Board, GoalMap, rank_of, unrank},
    support::{OutOfMemory, zeroed},
    table::{BuildOptions, Error, FullTable, Result},
};

impl<'t> Solver<'t> {
    /// The number of boards at each distance, from 0.
    ///
    /// # Errors
    /// [`Error::NeedsFullTable`], [`Error::NeedsTable`] or [`Error::Damaged`].
    pub fn histogram(&self) -> Result<Vec<u64>> {
        self.full_table()?.0.histogram()
    }

    /// The boards that are farthest from the goal, by rising rank.
    ///
    /// # Errors
    /// As for [`histogram`](Self::histogram), and [`Error::OutOfMemory`].
    pub fn farthest(&self) -> Result<Vec<Board>> {
        let greatest = self.full_table()?.0.greatest_distance;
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
        let mut ranks = Vec::new();
        self.scan(distances, |rank, _| {
            ranks.try_reserve(1).map_err(|_| OutOfMemory::for_items::<u32>(2 * ranks.len()))?;
            ranks.push(rank);
            Ok(())
        })?;
        ranks.sort_unstable();
        Ok(ranks)
    }

    /// Visits the rank and distance of each board in the range, by rising rank, in one scan of the table.
    pub(crate) fn for_each_by_rank(
        &self,
        distances: RangeInclusive<u32>,
        mut visit: impl FnMut(u32, u32),
    ) -> Result<()> {
        let (table, map) = self.full_table()?;
        if map.is_identity() {
            return self.scan(distances, |rank, distance| {
                visit(rank, distance);
                Ok(())
            });
        }
        let mut marks: Vec<u8> = zeroed(table.entries.len())?;
        self.scan(distances, |rank, distance| {
            marks[rank as usize] = distance as u8 + 1;
            Ok(())
        })?;
        for (rank, mark) in (0..).zip(marks).filter(|&(_, mark)| mark != 0) {
            visit(rank, u32::from(mark) - 1);
        }
        Ok(())
    }

    /// Visits each board's rank for the goal that was asked for, in the table's own order.
    fn scan(
        &self,
        distances: RangeInclusive<u32>,
        mut visit: impl FnMut(u32, u32) -> Result<()>,
    ) -> Result<()> {
        let (table, map) = self.full_table()?;
        let back = map.inverse();
        table.for_each_at(distances, |found, distance| {
            let carried = || rank_of(back.board(&unrank(table.ranking.goal.size(), found)).tiles());
            visit(if back.is_identity() { found } else { carried() } as u32, distance)
        })
    }

    fn full_table(&self) -> Result<(FullTable<'t>, GoalMap)> {
        let size = self.goal.size();
        if !size.has_full_table() {
            return Err(Error::NeedsFullTable { size });
        }
        let (table, map) = self.find_table()?.ok_or_else(|| Error::missing_table(&self.goal))?;
        let options = BuildOptions {
            threads: self.limits.threads,
            stop: self.limits.stop,
            ..BuildOptions::default()
        };
        Ok((table.in_full(&options)?, map))
    }
}
