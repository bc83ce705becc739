//! Proves a full table right without searching, so independently of the code that built it.
//!
//! If only the goal claims distance 0, neighbours' claims differ by one, and every other solvable
//! board has a nearer neighbour, then by induction every claim is the true distance.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{cursor::Cursor, entry::Entry, walk::FullTable};
use crate::{
    puzzle::{Board, Size, unrank},
    support::in_order,
    table::{BuildOptions, Error, Result},
};

const RANKS_PER_TASK: u32 = 24 << 12;

impl FullTable<'_> {
    /// The goal and the greatest distance that 3x3's entries claim, where they have no trailer.
    pub fn claims_of_bare(entries: &[u8]) -> Result<(Board, u32)> {
        let goal_rank = memchr::memchr(Entry::GOAL.0, entries)
            .ok_or_else(|| Error::damaged("no entry is the goal's"))?;
        let distances = entries.iter().filter_map(|&byte| Entry(byte).wrapped_distance());
        Ok((unrank(Size::EIGHT_PUZZLE, goal_rank as u64), distances.max().unwrap_or_default()))
    }

    pub fn prove(&self, options: &BuildOptions) -> Result<()> {
        let (count, threads) = (self.entries.len() as u32, options.threads_for(self.entries.len()));
        let (mut firsts, found) = ((0..count).step_by(RANKS_PER_TASK as usize), AtomicU32::new(0));
        in_order(
            threads,
            &mut vec![(0..0, None); 4 * threads],
            |(ranks, _)| {
                firsts
                    .next()
                    .map(|first| *ranks = first..count.min(first + RANKS_PER_TASK))
                    .is_some()
            },
            |(ranks, fault)| {
                let mut greatest = 0;
                self.ranking.for_each_board(ranks.clone(), |cursor| {
                    match self.sound_distance(cursor) {
                        Some(distance) => greatest = greatest.max(distance),
                        None => _ = fault.get_or_insert(*cursor),
                    }
                });
                found.fetch_max(greatest, Relaxed);
            },
            |(ranks, fault)| match fault {
                Some(cursor) => {
                    Err(self.wrong_entry(cursor, "does not follow from its neighbours'"))
                }
                None => options.report(ranks.end.into(), count.into()),
            },
        )?;
        match (found.into_inner(), self.greatest_distance) {
            (found, claimed) if found == claimed => Ok(()),
            (found, claimed) => Err(Error::damaged(format!(
                "the greatest distance is {found}, but the trailer says {claimed}"
            ))),
        }
    }

    /// The board's distance, or 0 where it has none, if its entry agrees with its neighbours'.
    #[inline(always)]
    fn sound_distance(&self, cursor: &Cursor) -> Option<u32> {
        let entry = self.entry(cursor);
        if !cursor.is_solvable {
            return (entry == Entry::UNSOLVABLE).then_some(0);
        }
        if cursor.rank == self.ranking.goal_rank {
            return (entry == Entry::GOAL).then_some(0);
        }
        let distance = self.distance_in(entry, cursor)?;
        let (_, nearer, wrong) = self.look_around(cursor, distance);
        ((wrong == 0) & (nearer.trailing_zeros() as usize == entry.parent_move().code()))
            .then_some(distance)
    }
}
