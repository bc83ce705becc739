//! Where every pattern's tiles are. A move changes all the patterns at once, in loops that the compiler
//! turns into vector instructions.

use super::{
    Collection,
    bit_index::{BitIndex, Placing},
    lanes::{LANES, PATTERNS, SIDES, sides_of},
};
use crate::{
    puzzle::{Board, GoalMap, Move},
    table::patterns::{
        index::{cells_of, passing_change},
        slide::{Slide, TILES},
    },
};

/// A vertical move on 5x5 passes so many cells.
const MOST_PASSED: usize = 4;

/// A board, and its placing in each lane.
#[derive(Clone, Copy, Default)]
pub(super) struct Placings {
    pub tiles: [u8; TILES],
    /// By side, then by pattern.
    sets: [[u32; PATTERNS]; SIDES],
    rows: [[u16; PATTERNS]; SIDES],
    blanks: [u8; SIDES],
}

impl Placings {
    /// `seen` is the board, as each side sees it.
    pub fn new(collection: &Collection, bit_index: &BitIndex, seen: &[Board; SIDES]) -> Self {
        let mut placings = Self { tiles: seen[0].padded(), ..Self::default() };
        for (side, board) in seen.iter().enumerate() {
            for (number, pattern) in collection.patterns.iter().enumerate() {
                let placing =
                    bit_index.placing(number, &cells_of(pattern, board.tiles()), board.blank());
                placings.sets[side][number] = placing.set;
                placings.rows[side][number] = placing.row;
                placings.blanks[side] = placing.blank;
            }
        }
        placings
    }

    #[inline]
    pub fn of(&self, lane: usize) -> Placing {
        let lane = lane % LANES;
        Placing {
            set: self.sets.as_flattened()[lane],
            row: self.rows.as_flattened()[lane],
            blank: self.blanks[lane / PATTERNS],
        }
    }

    #[inline]
    pub fn blank(&self) -> usize {
        usize::from(self.blanks[0]) % TILES
    }

    #[inline]
    fn tile_in(&self, cell: u8) -> usize {
        usize::from(self.tiles[usize::from(cell) % TILES]) % TILES
    }
}

/// What moves do on one side. Tiles have the board's own names.
#[derive(Clone)]
struct Side {
    /// By the blank's cell and the move.
    slides: [[Slide; 4]; TILES],
    /// By tile: all ones for each pattern that holds it.
    holds: [[u32; PATTERNS]; TILES],
    /// Of each pattern's order, by the tile that moves and one that it passes.
    changes: [[[u16; PATTERNS]; TILES]; TILES],
}

impl Side {
    fn new(goal: &Board, collection: &Collection, map: &GoalMap) -> Self {
        let names = map.inverse().names;
        let name = |tile: u8| usize::from(names[usize::from(tile)]);
        let mut holds = [[0; _]; _];
        let mut changes = [[[0; _]; _]; _];
        for (pattern, tiles) in collection.patterns.iter().enumerate() {
            for (number, &tile) in (0..).zip(tiles) {
                holds[name(tile)][pattern] = u32::MAX;
                for (other, &passed) in (0..).zip(tiles) {
                    changes[name(tile)][name(passed)][pattern] = passing_change(number, other);
                }
            }
        }
        Self { slides: Slide::all(goal.size(), map), holds, changes }
    }
}

#[derive(Clone)]
pub(super) struct Mover([Side; SIDES]);

impl Mover {
    pub fn new(goal: &Board, collection: &Collection) -> Self {
        Self(sides_of(goal).map(|map| Side::new(goal, collection, &map)))
    }

    #[inline]
    fn slide(&self, side: usize, placings: &Placings, way: Move) -> &Slide {
        &self.0[side].slides[placings.blank()][way.code()]
    }

    #[inline]
    pub fn can_move(&self, placings: &Placings, way: Move) -> bool {
        self.slide(0, placings, way).cells != 0
    }

    /// The tile that a move pushes.
    #[inline]
    pub fn tile(&self, placings: &Placings, way: Move) -> usize {
        placings.tile_in(self.slide(0, placings, way).from)
    }

    /// Makes a move in `after`, which is a copy of `before`.
    #[inline]
    pub fn make(&self, before: &Placings, way: Move, after: &mut Placings) {
        let tile = self.tile(before, way);
        for side in 0..SIDES {
            let slide = self.slide(side, before, way);
            after.blanks[side] = slide.from;
            for (set, holds) in after.sets[side].iter_mut().zip(self.0[side].holds[tile]) {
                *set ^= slide.cells & holds;
            }
        }
        after.tiles[before.blank()] = tile as u8;
        after.tiles[after.blank()] = 0;

        // Orders change only on the side that sees a vertical move.
        let side = usize::from(!way.is_vertical());
        let slide = self.slide(side, before, way);
        let mut sums = [0u16; PATTERNS];
        for &cell in &slide.passed[..MOST_PASSED] {
            let changes = self.0[side].changes[tile][before.tile_in(cell)];
            for (sum, change) in sums.iter_mut().zip(changes) {
                *sum = sum.wrapping_add(change);
            }
        }
        for (row, sum) in after.rows[side].iter_mut().zip(sums) {
            *row = row.wrapping_add(sum.wrapping_mul(slide.sign));
        }
    }

    /// What a move would make of one lane that holds its tile.
    #[inline]
    pub fn preview(&self, before: &Placings, way: Move, lane: usize) -> Placing {
        let side = lane / PATTERNS % SIDES;
        let slide = self.slide(side, before, way);
        let changes = &self.0[side].changes[self.tile(before, way)];
        let mut sum = 0u16;
        for &cell in &slide.passed[..MOST_PASSED] {
            sum = sum.wrapping_add(changes[before.tile_in(cell)][lane % PATTERNS]);
        }
        let Placing { set, row, .. } = before.of(lane);
        let row = row.wrapping_add(sum.wrapping_mul(slide.sign));
        Placing { set: set ^ slide.cells, row, blank: slide.from }
    }
}
