//! Proves a full table right without searching, so independently of the code that built it.
//!
//! If only the goal claims distance 0, neighbours' claims differ by one, and every other solvable
//! board has a nearer neighbour, then by induction every claim is the true distance.

use std::ops::Range;

use super::{cursor::Cursor, entry::Entry, lookup::Neighbours, walk::FullTable};
use crate::{
    puzzle::{Board, Size, unrank},
    support::{Cancel, in_order},
    table::{Error, Result, error::compare},
};

const RANKS_PER_TASK: u32 = 24 << 12;

#[derive(Clone, Default)]
struct Task {
    ranks: Range<u32>,
    greatest: u32,
    first_fault: Option<Cursor>,
}

impl FullTable<'_> {
    /// The goal and the greatest distance that 3x3's entries claim, where they have no trailer.
    pub fn claims_of_bare(entries: &[u8]) -> Result<(Board, u32)> {
        let goal_rank = memchr::memchr(Entry::GOAL.0, entries)
            .ok_or_else(|| Error::damaged("no entry is the goal's"))?;
        let distances = entries.iter().filter_map(|&byte| Entry(byte).wrapped_distance());
        Ok((unrank(Size::EIGHT_PUZZLE, goal_rank as u64), distances.max().unwrap_or_default()))
    }

    pub fn prove(&self, cancel: &Cancel) -> Result<()> {
        let count = self.entries.len() as u32;
        let threads = cancel.threads_for(self.entries.len());
        let mut firsts = (0..count).step_by(RANKS_PER_TASK as usize);
        let mut greatest = 0;
        in_order(
            threads,
            &mut vec![Task::default(); 4 * threads],
            |task| {
                let Some(first) = firsts.next() else { return false };
                task.ranks = first..count.min(first + RANKS_PER_TASK);
                true
            },
            |task| self.check_ranks(task),
            |task| {
                if let Some(board) = &task.first_fault {
                    return Err(self.wrong_entry(board, "does not follow from its neighbours'"));
                }
                greatest = greatest.max(task.greatest);
                Ok(cancel.report(task.ranks.end.into(), count.into())?)
            },
        )?;
        compare(&[], &[], self.greatest_distance, greatest)
    }

    fn check_ranks(&self, task: &mut Task) {
        let mut greatest = 0;
        self.ranking.for_each_board(task.ranks.clone(), |board| match self.sound_distance(board) {
            Some(distance) => greatest = greatest.max(distance),
            None => task.first_fault = task.first_fault.or(Some(*board)),
        });
        task.greatest = greatest;
    }

    /// The board's distance, or 0 where it has none, if its entry agrees with its neighbours'.
    #[inline]
    fn sound_distance(&self, cursor: &Cursor) -> Option<u32> {
        let entry = self.entry(cursor);
        if !cursor.is_solvable {
            return (entry == Entry::UNSOLVABLE).then_some(0);
        }
        if cursor.rank == self.ranking.goal_rank {
            return (entry == Entry::GOAL).then_some(0);
        }
        let distance = self.distance_in_entry(cursor)?;
        let Neighbours { nearer, wrong, .. } = self.neighbours(cursor, distance);
        ((wrong == 0) & (nearer.trailing_zeros() as usize == entry.parent_move().code()))
            .then_some(distance)
    }
}
