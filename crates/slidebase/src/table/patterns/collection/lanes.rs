//! A collection's patterns as the board and its mirror see them, and the partitions that they make up.

use super::{choice::Collection, slack::Partitions};
use crate::{
    puzzle::{Board, GoalMap},
    support::set_bits,
    table::patterns::slide::{TILES, mirror_of},
};

/// The board itself, and its mirror.
pub(super) const SIDES: usize = 2;
pub(super) const PATTERNS: usize = Collection::PATTERNS;
/// A *lane* is a pattern on one side. Its number is `side * PATTERNS + pattern`.
pub(super) const LANES: usize = SIDES * PATTERNS;

/// A set of lanes, with a bit for each.
pub(crate) type LaneSet = u32;

/// The maps to the board itself and to its mirror. A goal with no mirror gets the first twice.
pub(super) fn sides_of(goal: &Board) -> [GoalMap; SIDES] {
    [GoalMap::IDENTITY, mirror_of(goal).unwrap_or(GoalMap::IDENTITY)]
}

#[derive(Clone)]
pub(super) struct Lanes {
    pub partitions: Vec<LaneSet>,
    /// The lanes that hold a tile. Each partition has just one of them.
    pub by_tile: [LaneSet; TILES],
    lanes_by_partition: Unions,
    partitions_by_lane: Unions,
}

impl Lanes {
    /// `tiles` is the set of all tiles. Where a pattern's mirror image is in the collection too, its
    /// lane on the mirror is in no partition.
    pub fn new(collection: &Collection, sides: &[GoalMap; SIDES], tiles: u32) -> Self {
        let mut tiles_by_lane = [0; LANES];
        for (side, map) in sides.iter().enumerate() {
            let names = map.inverse().names;
            for (pattern, seen) in collection.patterns.iter().enumerate() {
                let tiles = seen.iter().map(|&tile| 1 << names[usize::from(tile)]).sum();
                if !tiles_by_lane.contains(&tiles) {
                    tiles_by_lane[side * PATTERNS + pattern] = tiles;
                }
            }
        }
        let partitions = covers(&tiles_by_lane, tiles);
        let mut by_tile = [0; TILES];
        let mut by_lane = [0; LANES];
        for (number, &lanes) in partitions.iter().enumerate() {
            for lane in set_bits(lanes.into()) {
                by_lane[lane] |= 1 << number;
                for tile in set_bits(tiles_by_lane[lane].into()) {
                    by_tile[tile] |= 1 << lane;
                }
            }
        }
        Self {
            lanes_by_partition: Unions::new(&partitions),
            partitions_by_lane: Unions::new(&by_lane),
            partitions,
            by_tile,
        }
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

/// The sets of lanes that have each of these tiles once, and no other.
fn covers(tiles_by_lane: &[u32], tiles: u32) -> Vec<LaneSet> {
    if tiles == 0 {
        return vec![0];
    }
    let lowest = 1 << tiles.trailing_zeros();
    let mut found = Vec::new();
    for (lane, &held) in tiles_by_lane.iter().enumerate() {
        if held & lowest != 0 && held & !tiles == 0 {
            found.extend(covers(tiles_by_lane, tiles ^ held).iter().map(|rest| rest | 1 << lane));
        }
    }
    found
}

#[test]
fn every_corner_has_all_the_partitions() {
    let size = crate::Size::new(5, 5).unwrap();
    for blank in 0..25 {
        let mut tiles = Vec::from_iter(1..25);
        tiles.insert(blank, 0);
        let goal = crate::Board::new(size, &tiles).unwrap();
        let sides = sides_of(&goal);
        let partitions = Collection::for_goal(&goal)
            .map(|collection| Lanes::new(&collection, &sides, (1 << 25) - 2).partitions.len());
        assert_eq!(partitions, [0, 4, 20, 24].contains(&blank).then_some(20), "{goal}");
    }
}
