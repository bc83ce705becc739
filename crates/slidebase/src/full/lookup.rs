//! Reads a full table, trusting none of its bytes.

use std::ops::RangeInclusive;

use super::entry::{Entry, WRAP};
use crate::{
    Board, Error, Move, Order,
    checksum::Checksum,
    distances::Distances,
    error::Result,
    rank::{rank, unrank},
};

#[derive(Clone, Copy)]
pub(crate) struct FullTable<'t> {
    /// One for each permutation of the goal's tiles.
    pub entries: &'t [u8],
    pub goal: Board,
    pub greatest_distance: u32,
    /// `None` while the entries are being proved.
    pub checksum: Option<&'t Checksum>,
}

impl FullTable<'_> {
    pub(super) fn entry(&self, board: &Board) -> Entry {
        Entry(self.entries[rank(board) as usize])
    }

    /// The distance and parent move that the table claims for a solvable board.
    #[inline]
    pub(super) fn claim(&self, board: &Board) -> Result<(u32, Move)> {
        let entry = self.entry(board);
        match entry.distance(board.size().taxicab(board.blank(), self.goal.blank())) {
            Some(distance)
                if distance <= self.greatest_distance && (distance > 0 || *board == self.goal) =>
            {
                Ok((distance, entry.parent_move()))
            }
            _ => Err(self.wrong_entry(board, "is no distance that the board can have")),
        }
    }

    #[cold]
    pub(super) fn wrong_entry(&self, board: &Board, fault: &str) -> Error {
        let (rank, Entry(byte)) = (rank(board), self.entry(board));
        Error::damaged(format!("entry {rank} ({byte:#04x}, for {board}) {fault}"))
    }

    /// Follows parent moves. Each must lower the distance by one, which bounds the walk.
    fn walk(&self, start: &Board) -> Result<Vec<Move>> {
        let (distance, mut way) = self.claim(start)?;
        let mut moves = Vec::with_capacity(distance as usize);
        let mut board = *start;
        for left in (0..distance).rev() {
            let next =
                board.step(way).ok_or_else(|| self.wrong_entry(&board, "leaves the board"))?;
            moves.push(way);
            let (next_distance, next_way) = self.claim(&next)?;
            if next_distance != left {
                return Err(self.wrong_entry(&board, "does not lead one move nearer"));
            }
            (board, way) = (next, next_way);
        }
        Ok(moves)
    }

    /// A question that reads every entry can afford the checksum too.
    fn check_all(&self) -> Result<()> {
        self.checksum.map_or(Ok(()), |checksum| checksum.check(self.entries))
    }

    /// The number of boards at each distance.
    pub fn histogram(&self) -> Result<Vec<u64>> {
        self.check_all()?;
        // Four tallies, so that a run of equal bytes does not wait on one counter.
        let mut tallies = [[0u64; 256]; 4];
        for bytes in self.entries.as_chunks::<4>().0 {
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
        let (found, expected) = (histogram.iter().sum::<u64>(), self.entries.len() as u64 / 2);
        if found != expected || histogram.contains(&0) {
            return Err(Error::damaged(format!(
                "{found} boards are marked solvable, where {expected} are and every distance has some"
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
        self.check_all()?;
        let wanted: [bool; 256] = std::array::from_fn(|byte| {
            let stored = Entry(byte as u8).wrapped_distance();
            stored.is_some_and(|stored| range.contains(&stored) || range.contains(&(stored + WRAP)))
        });
        for (first, bytes) in (0..).step_by(64).zip(self.entries.chunks(64)) {
            let hits = bytes
                .iter()
                .rev()
                .fold(0, |hits, &byte| hits << 1 | u64::from(wanted[usize::from(byte)]));
            for offset in crate::work::set_bits(hits) {
                let rank = first + offset as u64;
                let mut distance = Entry(bytes[offset]).wrapped_distance().unwrap_or_default();
                if distance + WRAP <= self.greatest_distance {
                    distance = self.claim(&unrank(self.goal.size(), rank))?.0;
                }
                if range.contains(&distance) {
                    visit(rank, distance)?;
                }
            }
        }
        Ok(())
    }
}

impl Distances for FullTable<'_> {
    fn distance(&self, board: &Board) -> Result<u32> {
        // Without a checksum, only a walk to the goal vouches for an entry.
        if self.checksum.is_some_and(Checksum::is_known_good) {
            Ok(self.claim(board)?.0)
        } else {
            Ok(self.walk(board)?.len() as u32)
        }
    }

    fn is_nearer(&self, next: &Board, distance: u32) -> Result<bool> {
        let claimed = self.claim(next)?.0;
        if claimed.abs_diff(distance) != 1 {
            return Err(self.wrong_entry(next, "is not one move from its neighbour's"));
        }
        Ok(claimed < distance)
    }

    fn direct_answer(&self, board: &Board, order: Order) -> Result<Option<Vec<Move>>> {
        (order == Order::default()).then(|| self.walk(board)).transpose()
    }
}
