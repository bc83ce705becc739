//! A collection's patterns as the board and its mirror see them, and the partitions that they make up.

use super::{super::index::passing_change, super::slide::TILES, Collection, slack::Partitions};
use crate::{puzzle::GoalMap, support::set_bits};

/// A set of lanes, with a bit for each.
pub(super) type LaneSet = u32;
pub(super) const MOST_LANES: usize = LaneSet::BITS as usize;

/// A pattern on one side: the board itself, or its mirror.
#[derive(Clone)]
pub(super) struct Lane {
    pub side: usize,
    /// Its number in the collection.
    pub pattern: usize,
    /// The board's own names for its tiles, as a set.
    tiles: u32,
    /// Those that it is a part of.
    pub partitions: Partitions,
    /// Of its order, by the tile that moves and one that it passes.
    pub changes: [[u16; TILES]; TILES],
}

#[derive(Clone)]
pub(super) struct Lanes {
    pub each: Vec<Lane>,
    pub partitions: Vec<LaneSet>,
    pub by_tile: [LaneSet; TILES],
    /// For [`of`](Self::of), by each byte of a set of partitions.
    by_byte: [[LaneSet; 256]; size_of::<Partitions>()],
}

impl Lanes {
    /// `tiles` is the set of all tiles. A pattern that is a mirror image of one in the collection
    /// adds no lane on the mirror.
    pub fn new(collection: &Collection, sides: &[GoalMap], tiles: u32) -> Self {
        let mut each: Vec<Lane> = Vec::new();
        for (side, map) in sides.iter().enumerate() {
            for (pattern, tiles) in collection.patterns.iter().enumerate() {
                let lane = Lane::new(side, map, pattern, tiles);
                if each.iter().all(|other| other.tiles != lane.tiles) {
                    each.push(lane);
                }
            }
        }
        let partitions = covers(&each, tiles);
        let mut by_tile = [0; TILES];
        let mut by_byte = [[0; 256]; _];
        for (number, &lanes) in partitions.iter().enumerate() {
            for lane in set_bits(lanes.into()) {
                each[lane].partitions |= 1 << number;
                for tile in set_bits(each[lane].tiles.into()) {
                    by_tile[tile] |= 1 << lane;
                }
            }
            for byte in (0..256).filter(|byte| byte >> (number % 8) & 1 != 0) {
                by_byte[number / 8][byte] |= lanes;
            }
        }
        Self { each, partitions, by_tile, by_byte }
    }

    /// The lanes that these partitions are made of.
    #[inline]
    pub fn of(&self, partitions: Partitions) -> LaneSet {
        let bytes = self.by_byte.iter().zip(partitions.to_le_bytes());
        bytes.fold(0, |all, (lanes, byte)| all | lanes[usize::from(byte)])
    }
}

impl Lane {
    fn new(side: usize, map: &GoalMap, pattern: usize, tiles: &[u8]) -> Self {
        let back = map.inverse();
        let name = |tile: u8| usize::from(back.names[usize::from(tile)]);
        let mut changes = [[0; TILES]; TILES];
        for (number, &tile) in (0..).zip(tiles) {
            for (other, &passed) in (0..).zip(tiles) {
                changes[name(tile)][name(passed)] = passing_change(number, other);
            }
        }
        let tiles = tiles.iter().map(|&tile| 1 << name(tile)).sum();
        Self { side, pattern, tiles, partitions: 0, changes }
    }
}

/// The sets of lanes that have each of these tiles once, and no other.
fn covers(lanes: &[Lane], tiles: u32) -> Vec<LaneSet> {
    if tiles == 0 {
        return vec![0];
    }
    let lowest = 1 << tiles.trailing_zeros();
    let mut found = Vec::new();
    for (number, lane) in lanes.iter().enumerate() {
        if lane.tiles & lowest != 0 && lane.tiles & !tiles == 0 {
            found.extend(covers(lanes, tiles ^ lane.tiles).iter().map(|rest| rest | 1 << number));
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
        let mirror = super::super::slide::mirror_of(&goal);
        let sides = Vec::from_iter([GoalMap::IDENTITY].into_iter().chain(mirror));
        let partitions = Collection::for_goal(&goal)
            .map(|collection| Lanes::new(&collection, &sides, (1 << 25) - 2).partitions.len());
        assert_eq!(partitions, [0, 4, 20, 24].contains(&blank).then_some(20), "{goal}");
    }
}
