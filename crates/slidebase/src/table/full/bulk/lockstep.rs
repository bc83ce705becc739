//! Many walks at once, a step each in turn, so that their cache misses overlap.

use std::{array::from_fn, cmp::Reverse};

use crate::{
    puzzle::{Answers, Boards, GoalMap, Move, Order},
    table::full::{Cursor, FullTable, entry::Entry},
};

const LANES: usize = 64;
/// An entry holds no greater distance.
const LONGEST: usize = 128;

/// One board's walk.
#[derive(Clone, Copy, Default)]
struct Lane {
    board: Cursor,
    entry: u8,
    distance: u8,
    /// The board's place in its batch.
    index: u8,
}

/// For each board of a batch, its moves, at the end of the row.
type Paths = [[Move; LONGEST]; LANES];

impl FullTable<'_> {
    pub(super) fn walk_in_lockstep(
        &self,
        boards: Boards,
        map: &GoalMap,
        order: Order,
        answers: &mut Answers,
    ) {
        let mut paths = [[Move::Up; LONGEST]; LANES];
        let mut lanes = Vec::with_capacity(LANES);
        for batch in boards.chunks(LANES) {
            let Some(distances) = self.start_lanes(batch, map, &mut lanes) else { return };
            // The default order's move is in the entry. Any other must look at all four neighbours.
            let is_sound = match order == Order::default() {
                true => self.walk_lanes::<1>(&mut lanes, map, order, &mut paths),
                false => self.walk_lanes::<4>(&mut lanes, map, order, &mut paths),
            };
            if !is_sound {
                return;
            }
            for (path, distance) in paths.iter().zip(distances).take(batch.len()) {
                answers.push(distance.map(|distance| &path[LONGEST - usize::from(distance)..]));
            }
        }
    }

    /// Makes a lane for each solvable board, the farthest first, and gives each board's distance.
    fn start_lanes(
        &self,
        batch: Boards,
        map: &GoalMap,
        lanes: &mut Vec<Lane>,
    ) -> Option<[Option<u8>; LANES]> {
        lanes.clear();
        for (index, tiles) in (0..).zip(batch.tiles()) {
            lanes.push(Lane { board: self.ranking.cursor(tiles, map), index, ..Lane::default() });
        }
        lanes.retain(|lane| lane.board.is_solvable);
        for lane in lanes.iter_mut() {
            lane.entry = self.entry(&lane.board).0;
        }
        let mut distances = [None; LANES];
        for lane in lanes.iter_mut() {
            lane.distance = self.distance_in_entry(&lane.board)? as u8;
            distances[usize::from(lane.index)] = Some(lane.distance);
        }
        lanes.sort_unstable_by_key(|lane| Reverse(lane.distance));
        Some(distances)
    }

    /// Each lane joins when the others have as far to go, so all that walk must find the same distance
    /// in their entries. False where one does not. Each step tries `WAYS` moves.
    fn walk_lanes<const WAYS: usize>(
        &self,
        lanes: &mut [Lane],
        map: &GoalMap,
        order: Order,
        paths: &mut Paths,
    ) -> bool {
        let first_of: [Move; 16] = from_fn(|moves| order.first_among(moves as u8));
        let way = |lane: &Lane, code| match WAYS {
            1 => Entry(lane.entry).parent_move(),
            _ => Move::of_code(code),
        };
        let mut boards = [[Cursor::default(); WAYS]; LANES];
        let mut entries = [[0; WAYS]; LANES];
        for left in (1..=lanes.first().map_or(0, |farthest| farthest.distance)).rev() {
            let walking = lanes.partition_point(|lane| lane.distance >= left);
            for (lane, next) in lanes[..walking].iter().zip(&mut boards) {
                for (code, next) in next.iter_mut().enumerate() {
                    *next = self.ranking.slide(&lane.board, way(lane, code));
                }
            }
            for (next, entry) in
                boards[..walking].as_flattened().iter().zip(entries.as_flattened_mut())
            {
                *entry = self.entry(next).0;
            }
            let one_less = self.stored(u32::from(left) - 1);
            let one_more = self.stored(u32::from(left) + 1);
            let mut is_sound = true;
            for ((lane, next), entries) in lanes[..walking].iter_mut().zip(&boards).zip(&entries) {
                let holding = |stored| {
                    (0..WAYS).map(|code| u8::from(entries[code] >> 2 == stored) << code).sum::<u8>()
                };
                let legal = if WAYS == 1 { 1 } else { self.ranking.legal_moves(&lane.board) };
                let nearer = holding(one_less) & legal;
                let wrong = !(nearer | holding(one_more)) & legal;
                is_sound &= (nearer != 0) & (wrong == 0);
                let code = first_of[usize::from(nearer & 15)].code() % WAYS;
                paths[usize::from(lane.index)][LONGEST - usize::from(left)] =
                    map.way_back(way(lane, code));
                lane.board = next[code];
                lane.entry = entries[code];
            }
            if !is_sound {
                return false;
            }
        }
        lanes.iter().all(|lane| lane.board.rank == self.ranking.goal_rank)
    }
}
