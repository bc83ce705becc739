//! Where every pattern's tiles are. A move changes all the orders at once, in loops that the compiler
//! turns into vector instructions.

use super::{
    bit_index::Placing,
    lanes::{LaneSet, Lanes, PATTERNS, SIDES, sides_of},
    pool::Pool,
};
use crate::{
    puzzle::{Board, Move},
    support::set_bits,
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
    /// The occupied cells, by side and then by lane. They go stale in lanes that are not followed.
    sets: [[u32; PATTERNS]; SIDES],
    rows: [[u16; PATTERNS]; SIDES],
    blank: u8,
}

impl Placings {
    /// `seen` is the board, as each side sees it.
    pub fn new(pool: &Pool, lanes: &Lanes, seen: &[Board; SIDES]) -> Self {
        let mut placings =
            Self { tiles: seen[0].padded(), blank: seen[0].blank() as u8, ..Self::default() };
        for (lane, view) in lanes.views() {
            let board = &seen[view.side];
            let cells = cells_of(&pool.patterns[view.pattern], board.tiles());
            let placing = pool.bit_index.placing(view.pattern, &cells, board.blank());
            placings.sets.as_flattened_mut()[lane] = placing.set;
            placings.rows.as_flattened_mut()[lane] = placing.row;
        }
        placings
    }

    #[inline]
    pub fn blank(&self) -> usize {
        usize::from(self.blank) % TILES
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
    /// The change in each lane's order, by the tile that moves and a tile that it passes.
    changes: [[[u16; PATTERNS]; TILES]; TILES],
}

impl Side {
    fn new(pool: &Pool, lanes: &Lanes, side: usize) -> Self {
        let map = &sides_of(pool.goal)[side];
        let names = map.inverse().names;
        let name = |tile: u8| usize::from(names[usize::from(tile)]);
        let mut changes = [[[0; _]; _]; _];
        for (lane, view) in lanes.views().filter(|(_, view)| view.side == side) {
            let tiles = &pool.patterns[view.pattern];
            for (number, &tile) in (0..).zip(tiles) {
                for (other, &passed) in (0..).zip(tiles) {
                    changes[name(tile)][name(passed)][lane % PATTERNS] =
                        passing_change(number, other);
                }
            }
        }
        Self { slides: Slide::all(pool.goal.size(), map), changes }
    }
}

#[derive(Clone)]
pub(super) struct Mover {
    sides: [Side; SIDES],
    /// By the blank's cell, a bit for the code of each move that it has.
    moves: [u8; TILES],
}

impl Mover {
    pub fn new(pool: &Pool, lanes: &Lanes) -> Self {
        let sides = [0, 1].map(|side| Side::new(pool, lanes, side));
        let legal = |slides: [Slide; 4]| {
            (0..4).filter(|&code| slides[code].cells != 0).map(|code| 1 << code).sum()
        };
        Self { moves: sides[0].slides.map(legal), sides }
    }

    #[inline]
    fn slide(&self, side: usize, placings: &Placings, way: Move) -> &Slide {
        &self.sides[side].slides[placings.blank()][way.code()]
    }

    #[inline]
    pub fn moves(&self, placings: &Placings) -> u8 {
        self.moves[placings.blank()]
    }

    /// The tile that a move pushes.
    #[inline]
    pub fn tile(&self, placings: &Placings, way: Move) -> usize {
        placings.tile_in(self.slide(0, placings, way).from)
    }

    /// Makes a move in `after`, which is a copy of `before`. Of the sets, it changes those of `lanes`,
    /// which hold its tile, and gives each one's placing to `each`.
    #[inline]
    pub fn make(
        &self,
        before: &Placings,
        way: Move,
        lanes: LaneSet,
        after: &mut Placings,
        mut each: impl FnMut(usize, Placing),
    ) {
        let tile = self.tile(before, way);
        let slides = [0, 1].map(|side| *self.slide(side, before, way));
        after.blank = slides[0].from;
        after.tiles[before.blank()] = tile as u8;
        after.tiles[after.blank()] = 0;

        // Orders change only on the side that sees a vertical move.
        let side = usize::from(!way.is_vertical());
        let slide = self.slide(side, before, way);
        let mut sums = [0u16; PATTERNS];
        for &cell in &slide.passed[..MOST_PASSED] {
            let changes = self.sides[side].changes[tile][before.tile_in(cell)];
            for (sum, change) in sums.iter_mut().zip(changes) {
                *sum = sum.wrapping_add(change);
            }
        }
        for (row, sum) in after.rows[side].iter_mut().zip(sums) {
            *row = row.wrapping_add(sum.wrapping_mul(slide.sign));
        }

        for lane in set_bits(lanes.into()) {
            let slide = &slides[lane / PATTERNS];
            let set = before.sets.as_flattened()[lane] ^ slide.cells;
            after.sets.as_flattened_mut()[lane] = set;
            each(lane, Placing { set, row: after.rows.as_flattened()[lane], blank: slide.from });
        }
    }

    /// What a move would make of one lane that holds its tile.
    #[inline]
    pub fn preview(&self, before: &Placings, way: Move, lane: usize) -> Placing {
        let side = lane / PATTERNS % SIDES;
        let slide = self.slide(side, before, way);
        let changes = &self.sides[side].changes[self.tile(before, way)];
        let mut sum = 0u16;
        for &cell in &slide.passed[..MOST_PASSED] {
            sum = sum.wrapping_add(changes[before.tile_in(cell)][lane % PATTERNS]);
        }
        let set = before.sets[side][lane % PATTERNS];
        let row = before.rows[side][lane % PATTERNS].wrapping_add(sum.wrapping_mul(slide.sign));
        Placing { set: set ^ slide.cells, row, blank: slide.from }
    }
}
