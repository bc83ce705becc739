//! Proves a full table right without searching, so independently of the code that built it.
//!
//! If only the goal claims distance 0, neighbours' claims differ by one, and every other solvable
//! board has a nearer neighbour, then by induction every claim is the true distance.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{FullTable, entry::Entry};
use crate::{
    Board, BuildOptions, Error, Move, Size, distances::Distances, error::Result, rank::unrank,
    work::sum_in_parallel,
};

const RANKS_PER_TASK: usize = 1 << 16;

/// What one thread has seen.
#[derive(Default)]
struct Findings {
    greatest_distance: u32,
    first_fault: Option<(usize, Error)>,
}

impl<'t> FullTable<'t> {
    /// The entries of a 3x3 table that has no trailer, once proved.
    pub fn from_bare(entries: &'t [u8]) -> Result<Self> {
        let goal_rank = memchr::memchr(Entry::GOAL.0, entries)
            .ok_or_else(|| Error::damaged("no entry is the goal's"))?;
        let distances = entries.iter().filter_map(|&byte| Entry(byte).wrapped_distance());
        let table = Self {
            entries,
            goal: unrank(Size::EIGHT_PUZZLE, goal_rank as u64),
            greatest_distance: distances.max().unwrap_or_default(),
            checksum: None,
        };
        table.prove(&BuildOptions::default())?;
        Ok(table)
    }

    pub fn prove(&self, options: &BuildOptions) -> Result<()> {
        let count = self.entries.len();
        let mut workers: Vec<_> =
            (0..options.threads_for(count)).map(|_| Findings::default()).collect();
        let done = AtomicU64::new(0);
        sum_in_parallel((0..count).step_by(RANKS_PER_TASK), &mut workers, |findings, first| {
            let ranks = first..count.min(first + RANKS_PER_TASK);
            let task_size = ranks.len() as u64;
            for rank in ranks {
                if findings.first_fault.is_some() {
                    break;
                }
                match self
                    .prove_entry(&unrank(self.goal.size(), rank as u64), Entry(self.entries[rank]))
                {
                    Ok(distance) => {
                        findings.greatest_distance = findings.greatest_distance.max(distance)
                    }
                    Err(error) => findings.first_fault = Some((rank, error)),
                }
            }
            options.report(done.fetch_add(task_size, Relaxed) + task_size, count as u64);
            0
        });

        let found =
            workers.iter().map(|findings| findings.greatest_distance).max().unwrap_or_default();
        let faults = workers.into_iter().filter_map(|findings| findings.first_fault);
        match faults.min_by_key(|(rank, _)| *rank) {
            Some((_, error)) => Err(error),
            None if found == self.greatest_distance => Ok(()),
            None => Err(Error::damaged(format!(
                "the greatest distance is {found}, but the trailer says {}",
                self.greatest_distance
            ))),
        }
    }

    /// The board's distance, or 0 where it has none.
    fn prove_entry(&self, board: &Board, entry: Entry) -> Result<u32> {
        let (distance, expected) = if !board.can_reach(&self.goal) {
            (0, Entry::UNSOLVABLE)
        } else if *board == self.goal {
            (0, Entry::GOAL)
        } else {
            let distance = self.claim(board)?.0;
            let mut first_nearer = None;
            for way in Move::ALL {
                if let Some(next) = board.step(way)
                    && self.is_nearer(&next, distance)?
                {
                    first_nearer.get_or_insert(way);
                }
            }
            let way =
                first_nearer.ok_or_else(|| self.wrong_entry(board, "has no nearer neighbour"))?;
            (distance, Entry::new(distance, way))
        };
        if entry != expected {
            return Err(self.wrong_entry(board, &format!("should be {:#04x}", expected.0)));
        }
        Ok(distance)
    }
}
