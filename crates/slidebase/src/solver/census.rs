//! Questions about all boards at once, which only a table with every distance can answer.

use std::ops::RangeInclusive;

use super::setup::Solver;
use crate::{
    puzzle::{Board, GoalMap, rank_of, unrank},
    support::{Cancel, OutOfMemory, zeroed},
    table::{ArrangementTable, Error, Exact, FullTable, Result},
};

/// A table that can list its boards. A board's *rank* is its place in that table.
pub(super) enum Census<'t> {
    Full(FullTable<'t>, GoalMap),
    Arrangements(ArrangementTable<'t>),
    /// The start of a full table: the sorted ranks at each of the first distances.
    Near(Vec<Vec<u32>>),
}

impl<'t> Solver<'t> {
    /// The number of boards at each distance, from 0. Those that differ only in alike or unnamed tiles
    /// count as one.
    ///
    /// # Errors
    /// [`Error::Unsupported`], [`Error::MissingTable`] or [`Error::Damaged`].
    pub fn histogram(&self) -> Result<Vec<u64>> {
        self.plan.watch(|| self.census()?.histogram())
    }

    /// The boards that are farthest from the goal, by rising rank.
    ///
    /// # Errors
    /// As for [`histogram`](Self::histogram), and [`Error::OutOfMemory`].
    pub fn farthest(&self) -> Result<Vec<Board>> {
        self.plan.watch(|| self.find_farthest())
    }

    fn find_farthest(&self) -> Result<Vec<Board>> {
        let census = self.census()?;
        let greatest = match &census {
            Census::Full(table, _) => table.greatest_distance,
            Census::Arrangements(table) => table.greatest_distance(),
            Census::Near(levels) => levels.len() as u32 - 1,
        };
        let ranks = census.ranks_at(greatest..=greatest)?;
        if ranks.is_empty() {
            return Err(Error::damaged(format!(
                "no board is at its greatest distance, {greatest}"
            )));
        }
        Ok(ranks.into_iter().map(|rank| self.board_at(&census, rank)).collect())
    }

    pub(super) fn board_at(&self, census: &Census, rank: u32) -> Board {
        match census {
            Census::Full(..) | Census::Near(_) => unrank(self.rules().size(), rank.into()),
            Census::Arrangements(table) => table.board(rank, self.rules()),
        }
    }

    pub(super) fn census(&self) -> Result<Census<'t>> {
        self.census_of(self.plan.exact(self.limits)?)
    }

    /// For a table whose file is missing.
    pub(super) fn built_census(&self) -> Result<Census<'t>> {
        self.census_of(self.plan.build_exact(self.limits)?)
    }

    fn census_of(&self, table: Exact<'t>) -> Result<Census<'t>> {
        match table {
            Exact::Full(table, map) => Ok(Census::Full(table, map)),
            Exact::Compact(table, map) => {
                Ok(Census::Full(table.expand(&Cancel::start(self.limits.untimed()))?, map))
            }
            Exact::Arrangements(tables) if tables.only().wraps() => Err(Error::unsupported(
                "this needs every board's distance, but some are 255 or more, which the table cannot list",
            )),
            Exact::Arrangements(tables) => Ok(Census::Arrangements(tables.only())),
        }
    }
}

impl Census<'_> {
    pub fn histogram(&self) -> Result<Vec<u64>> {
        let table = match self {
            Self::Full(table, _) => return table.histogram(),
            Self::Near(levels) => {
                return Ok(levels.iter().map(|ranks| ranks.len() as u64).collect());
            }
            Self::Arrangements(table) => table,
        };
        let mut histogram = vec![0; table.greatest_distance() as usize + 1];
        table.for_each_at(0..=table.greatest_distance(), |_, distance| {
            histogram[distance as usize] += 1;
            Ok(())
        })?;
        if histogram.contains(&0) {
            return Err(Error::damaged("it has no board at one of its distances"));
        }
        Ok(histogram)
    }

    /// Sorted, so that the list does not depend on the table's own goal.
    pub fn ranks_at(&self, distances: RangeInclusive<u32>) -> Result<Vec<u32>> {
        let mut ranks = Vec::new();
        self.scan(distances, |rank, _| {
            ranks.try_reserve(1).map_err(|_| OutOfMemory::for_items::<u32>(2 * ranks.len()))?;
            ranks.push(rank);
            Ok(())
        })?;
        ranks.sort_unstable();
        Ok(ranks)
    }

    /// Visits the rank and distance of each board in the range, in one scan. At each distance the ranks rise.
    pub fn for_each_by_rank(
        &self,
        distances: RangeInclusive<u32>,
        mut visit: impl FnMut(u32, u32),
    ) -> Result<()> {
        let mut marks: Vec<u8> = match self {
            Self::Full(table, map) if !map.is_identity() => zeroed(table.entries.len())?,
            _ => Vec::new(),
        };
        self.scan(distances, |rank, distance| {
            // Ranks that were carried from another goal come in no order.
            match marks.get_mut(rank as usize) {
                Some(mark) => *mark = distance as u8 + 1,
                None => visit(rank, distance),
            }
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
        let (table, back) = match self {
            Self::Full(table, map) => (table, map.inverse()),
            Self::Arrangements(table) => return table.for_each_at(distances, visit),
            Self::Near(levels) => {
                return distances.into_iter().try_for_each(|distance| {
                    levels[distance as usize].iter().try_for_each(|&rank| visit(rank, distance))
                });
            }
        };
        table.for_each_at(distances, |found, distance| {
            let carried = || rank_of(back.board(&unrank(table.ranking.goal.size(), found)).tiles());
            visit(if back.is_identity() { found } else { carried() } as u32, distance)
        })
    }
}
