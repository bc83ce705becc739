//! The patterns that a search follows, as the board and its mirror see them, and their partitions.

use super::slack::Partitions;
use crate::{
    puzzle::{Board, GoalMap},
    support::set_bits,
    table::patterns::slide::{TILES, mirror_of},
};

/// The board itself, and its mirror.
pub(super) const SIDES: usize = 2;
/// A search follows at most so many patterns on each side.
pub(super) const PATTERNS: usize = 16;
/// A *lane* is the place of one of those. Its number is `side * PATTERNS` and up.
pub(super) const LANES: usize = SIDES * PATTERNS;

/// A set of lanes, with a bit for each.
pub(crate) type LaneSet = u32;

/// The maps to the board itself and to its mirror. A goal with no mirror gets the first twice.
pub(super) fn sides_of(goal: &Board) -> [GoalMap; SIDES] {
    [GoalMap::IDENTITY, mirror_of(goal).unwrap_or(GoalMap::IDENTITY)]
}

/// One of a collection's patterns, on one side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct View {
    pub side: usize,
    /// The pattern's number in the collection.
    pub pattern: usize,
    /// The set of the board's own tiles that it holds.
    pub tiles: u32,
}

#[derive(Clone)]
pub(super) struct Lanes {
    /// What each lane follows.
    views: [Option<View>; LANES],
    pub partitions: Vec<LaneSet>,
    /// The lanes that hold a tile. Each partition has just one of them.
    pub by_tile: [LaneSet; TILES],
    lanes_by_partition: Unions,
    partitions_by_lane: Unions,
}

impl Lanes {
    /// There are at most 32 partitions, with at most [`PATTERNS`] views on a side.
    pub fn new(chosen: &[Vec<View>]) -> Self {
        let mut views = [None; LANES];
        let mut by_tile = [0; TILES];
        let mut by_lane = [0; LANES];
        let mut partitions = vec![0; chosen.len()];
        for (number, partition) in chosen.iter().enumerate() {
            for &view in partition {
                let is_its_own = |&lane: &usize| views[lane].is_none_or(|held| held == view);
                let lane = (view.side * PATTERNS..).find(is_its_own).expect("a side has room");
                views[lane] = Some(view);
                partitions[number] |= 1 << lane;
                by_lane[lane] |= 1 << number;
                for tile in set_bits(view.tiles.into()) {
                    by_tile[tile] |= 1 << lane;
                }
            }
        }
        Self {
            views,
            lanes_by_partition: Unions::new(&partitions),
            partitions_by_lane: Unions::new(&by_lane),
            partitions,
            by_tile,
        }
    }

    /// Each lane that is in use, with what it follows.
    pub fn views(&self) -> impl Iterator<Item = (usize, View)> {
        self.views.iter().enumerate().filter_map(|(lane, view)| Some((lane, (*view)?)))
    }

    /// The lanes that these partitions are made of.
    #[inline]
    pub fn of(&self, partitions: Partitions) -> LaneSet {
        self.lanes_by_partition.of(partitions)
    }

    /// The partitions that have any of these lanes.
    #[inline]
    pub fn partitions_with(&self, lanes: LaneSet) -> Partitions {
        self.partitions_by_lane.of(lanes)
    }
}

/// The union of any choice among 32 sets, prepared for each byte of the choice.
#[derive(Clone)]
struct Unions([[u32; 256]; 4]);

impl Unions {
    fn new(sets: &[u32]) -> Self {
        let mut unions = [[0; 256]; 4];
        for (number, set) in sets.iter().enumerate() {
            for byte in (0..256).filter(|byte| byte >> (number % 8) & 1 != 0) {
                unions[number / 8][byte] |= set;
            }
        }
        Self(unions)
    }

    #[inline]
    fn of(&self, choice: u32) -> u32 {
        let bytes = self.0.iter().zip(choice.to_le_bytes());
        bytes.fold(0, |all, (unions, byte)| all | unions[usize::from(byte)])
    }
}
