//! Many walks at once, a step each in turn, so that their cache misses overlap.

use std::array::from_fn;

use crate::{
    puzzle::{Answers, Boards, GoalMap, Move, Order},
    table::{
        Result,
        full::{Cursor, FullTable, entry::Entry},
    },
};

const LANES: usize = 64;
/// An entry holds no greater distance.
const LONGEST: usize = 128;

/// For each board of a batch, its moves, at the end of the row.
type Paths = [[Move; LONGEST]; LANES];

#[derive(Clone, Copy)]
struct Lane {
    cursor: Cursor,
    entry: Entry,
    /// The board's place in the batch.
    index: u8,
}

impl FullTable<'_> {
    /// Appends what [`walk`](Self::walk) gives for each board, its first error included: a batch that
    /// meets anything amiss is left to that.
    pub fn walk_in_lockstep(
        &self,
        boards: Boards,
        map: &GoalMap,
        order: Order,
        answers: &mut Answers,
    ) -> Result<()> {
        let (mut starts, mut paths) = ([Cursor::default(); LANES], [[Move::Up; LONGEST]; LANES]);
        for boards in boards.chunks(LANES) {
            let mut distances = [0; LANES];
            for (start, tiles) in starts.iter_mut().zip(boards.tiles()) {
                *start = self.ranking.cursor(tiles, map);
            }
            let entries: [_; LANES] = from_fn(|index| self.entry(&starts[index]));
            let starts = &starts[..boards.len()];
            for ((distance, start), entry) in distances.iter_mut().zip(starts).zip(entries) {
                *distance =
                    self.distance_in(entry, start).filter(|_| start.is_solvable).unwrap_or(0) as u8;
            }
            // The default order's move is in the entry. Any other must look at all four neighbours.
            let is_sound = match order == Order::default() {
                true => self.walk_batch::<1>(starts, &distances, map, order, &mut paths),
                false => self.walk_batch::<4>(starts, &distances, map, order, &mut paths),
            };
            for ((&start, distance), path) in starts.iter().zip(distances).zip(&paths) {
                if is_sound && distance > 0 {
                    answers.push(Some(&path[LONGEST - usize::from(distance)..]));
                } else {
                    self.push_answer(start, map, order, answers)?;
                }
            }
        }
        Ok(())
    }

    /// The farthest board sets out first, and each joins when the others have as far to go. So all that
    /// walk must find the same distance in their entries. False where one does not.
    fn walk_batch<const WAYS: usize>(
        &self,
        starts: &[Cursor],
        distances: &[u8; LANES],
        map: &GoalMap,
        order: Order,
        paths: &mut Paths,
    ) -> bool {
        let first_of: [Move; 16] = from_fn(|moves| order.first_among(moves as u8));
        let mut waiting: [u16; LANES] =
            from_fn(|index| u16::from_be_bytes([distances[index], index as u8]));
        waiting.sort_unstable();
        let mut waiting = waiting.iter().rev().map(|key| key.to_be_bytes()).peekable();
        let (mut lanes, mut count) =
            ([Lane { cursor: Cursor::default(), entry: Entry::GOAL, index: 0 }; LANES], 0);
        let (mut cursors, mut entries) =
            ([[Cursor::default(); WAYS]; LANES], [[Entry::GOAL; WAYS]; LANES]);
        for left in (1..=distances.iter().copied().max().unwrap_or(0)).rev() {
            while let Some([_, index]) = waiting.next_if(|&[distance, _]| distance == left) {
                let cursor = starts[usize::from(index)];
                (lanes[count], count) =
                    (Lane { cursor, entry: self.entry(&cursor), index }, count + 1);
            }
            let way = |lane: &Lane, code| {
                if WAYS == 1 { lane.entry.parent_move() } else { Move::of_code(code) }
            };
            for (lane, next) in lanes[..count].iter().zip(&mut cursors) {
                for (code, next) in next.iter_mut().enumerate() {
                    *next = self.ranking.slide(&lane.cursor, way(lane, code));
                }
            }
            for (next, entry) in
                cursors[..count].as_flattened().iter().zip(entries.as_flattened_mut())
            {
                *entry = self.entry(next);
            }
            let [less, more] = [left - 1, left + 1].map(|distance| self.stored(distance.into()));
            let mut is_sound = true;
            for ((lane, next), entries) in lanes[..count].iter_mut().zip(&cursors).zip(&entries) {
                let holding = |stored| {
                    (0..WAYS)
                        .map(|code| u8::from(entries[code].0 >> 2 == stored) << code)
                        .sum::<u8>()
                };
                let allowed = if WAYS == 1 { 1 } else { self.ranking.allowed(&lane.cursor) };
                let nearer = holding(less) & allowed;
                is_sound &= (nearer != 0) & (allowed & !(nearer | holding(more)) == 0);
                let code = first_of[usize::from(nearer & 15)].code() % WAYS;
                paths[usize::from(lane.index) % LANES][(LONGEST - usize::from(left)) % LONGEST] =
                    map.way_back(way(lane, code));
                (lane.cursor, lane.entry) = (next[code], entries[code]);
            }
            if !is_sound {
                return false;
            }
        }
        lanes[..count].iter().all(|lane| lane.cursor.rank == self.ranking.goal_rank)
    }

    /// Appends one board's walk.
    pub fn push_answer(
        &self,
        start: Cursor,
        map: &GoalMap,
        order: Order,
        answers: &mut Answers,
    ) -> Result<()> {
        let (mut path, mut made) = ([Move::Up; LONGEST], 0);
        let is_solvable = start.is_solvable;
        if is_solvable {
            self.walk(start, order, |way| {
                (path[made % LONGEST], made) = (map.way_back(way), made + 1)
            })?;
        }
        answers.push(is_solvable.then_some(&path[..made]));
        Ok(())
    }
}
