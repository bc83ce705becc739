//! The patterns that a search may choose from, and the partitions that they make up.

use super::{
    bit_index::{BitIndex, nearer_bit, read},
    lanes::{SIDES, View, sides_of},
    walk::{KnownDistances, Walker},
};
use crate::{
    puzzle::{Board, GoalMap},
    table::{Result, patterns::index::MOST_TILES},
};

/// The first patterns of a collection.
pub(crate) struct Pool<'p> {
    pub(super) goal: &'p Board,
    pub(super) patterns: &'p [Vec<u8>],
    pub(super) bit_index: &'p BitIndex,
    /// Their tables, whose checksums have held.
    pub bits: &'p [u8],
    sides: [GoalMap; SIDES],
    /// Each pattern on each side. Of two that hold the same tiles, only the first is here.
    pub(super) views: Vec<View>,
    /// Each way to have every tile in just one view, as those views' numbers.
    pub(super) partitions: Vec<Vec<usize>>,
}

impl<'p> Pool<'p> {
    pub(super) fn new(
        goal: &'p Board,
        patterns: &'p [Vec<u8>],
        bit_index: &'p BitIndex,
        bits: &'p [u8],
    ) -> Self {
        let sides = sides_of(goal);
        let mut views = Vec::<View>::new();
        for (side, map) in sides.iter().enumerate() {
            let names = map.inverse().names;
            for (pattern, seen) in patterns.iter().enumerate() {
                let tiles = seen.iter().map(|&tile| 1 << names[usize::from(tile)]).sum();
                if views.iter().all(|view| view.tiles != tiles) {
                    views.push(View { side, pattern, tiles });
                }
            }
        }
        let partitions = covers(&views, (1 << goal.size().cells()) - 2);
        Self { goal, patterns, bit_index, bits, sides, views, partitions }
    }

    /// A board as each side sees it.
    pub(super) fn seen(&self, board: &Board) -> [Board; SIDES] {
        self.sides.each_ref().map(|map| map.board(board))
    }

    pub(super) fn distance(
        &self,
        view: View,
        seen: &[Board; SIDES],
        known: &KnownDistances,
    ) -> Result<u8> {
        let Self { goal, bit_index, bits, .. } = *self;
        let walker = Walker {
            goal,
            number: view.pattern,
            pattern: &self.patterns[view.pattern],
            bit_index,
            bits,
        };
        walker.distance(&seen[view.side], known)
    }

    /// Brings each view's distance up to date, after a move of this tile has led to this board.
    pub(super) fn follow(&self, distances: &mut [u8], tile: u8, board: &Board) {
        let seen = self.seen(board);
        let cells_by_tile = seen.each_ref().map(Board::cells_by_tile);
        let bit_of = |view: &View| {
            let mut cells = [0; MOST_TILES];
            for (cell, &tile) in cells.iter_mut().zip(&self.patterns[view.pattern]) {
                *cell = cells_by_tile[view.side][usize::from(tile)];
            }
            self.bit_index.bit(self.bit_index.placing(
                view.pattern,
                &cells,
                seen[view.side].blank(),
            ))
        };
        let moved =
            self.views.iter().zip(distances).filter(|(view, _)| view.tiles >> tile & 1 != 0);
        // The bits are read in a loop of their own, so that the cache misses overlap.
        for (bit, distance) in
            Vec::from_iter(moved.map(|(view, distance)| (bit_of(view), distance)))
        {
            let is_farther = read(self.bits, bit) ^ nearer_bit(*distance);
            *distance = distance.wrapping_add(2 * is_farther).wrapping_sub(1);
        }
    }
}

/// The sets of views that have each of these tiles once, and no other.
fn covers(views: &[View], tiles: u32) -> Vec<Vec<usize>> {
    if tiles == 0 {
        return vec![Vec::new()];
    }
    let lowest = 1 << tiles.trailing_zeros();
    let mut found = Vec::new();
    for (number, view) in views.iter().enumerate() {
        if view.tiles & lowest != 0 && view.tiles & !tiles == 0 {
            for mut cover in covers(views, tiles ^ view.tiles) {
                cover.push(number);
                found.push(cover);
            }
        }
    }
    found
}

#[test]
fn every_corner_has_all_the_partitions() {
    use super::choice::Collection;
    let size = crate::Size::new(5, 5).unwrap();
    let bit_index = BitIndex::new(size, 6);
    for blank in 0..25 {
        let mut tiles = Vec::from_iter(1..25);
        tiles.insert(blank, 0);
        let goal = Board::new(size, &tiles).unwrap();
        for (patterns, partitions) in [(Collection::SMALL, 20), (Collection::LARGE, 151)] {
            let count =
                |all: Collection| Pool::new(&goal, &all.patterns, &bit_index, &[]).partitions.len();
            let found = Collection::for_goal(&goal, patterns).map(count);
            assert_eq!(found, [0, 4, 20, 24].contains(&blank).then_some(partitions), "{goal}");
        }
    }
}
