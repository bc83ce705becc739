//! A move, as the board and its mirror see it.

use crate::puzzle::{Board, GoalMap, Move, Size, Symmetry};

/// Room for every tile, and a power of two so that an index needs no check.
pub(super) const TILES: usize = 32;
/// A vertical move on 2x12 passes so many cells.
const MOST_PASSED: usize = 11;

/// A tile's move into the blank's cell, prepared so that making it takes no branch.
#[derive(Clone, Copy, Default)]
pub(super) struct Slide {
    /// The set of the tile's cell and the blank's, as the side sees them.
    pub cells: u32,
    /// The tile's cell, as the side sees it.
    pub from: u8,
    /// The sign of the order's change: 1 for a tile that goes down, -1 up, and 0 sideways.
    pub sign: u16,
    /// The board's cells that the tile passes in reading order. The rest are the blank's, which is in no pattern.
    pub passed: [u8; MOST_PASSED],
}

impl Slide {
    /// Every slide, by the blank's cell and the move.
    pub fn all(size: Size, map: &GoalMap) -> [[Self; 4]; TILES] {
        let mut slides: [[Self; 4]; TILES] = Default::default();
        for (blank, slides) in slides[..size.cells()].iter_mut().enumerate() {
            for way in Move::ALL {
                if let Some(cell) = size.neighbour(blank, way) {
                    slides[way.code()] = Self::new(size, map, cell, blank);
                }
            }
        }
        slides
    }

    fn new(size: Size, map: &GoalMap, from: usize, to: usize) -> Self {
        let mut passed = [to as u8; MOST_PASSED];
        let from = map.symmetry.cell(size, from);
        let to = map.symmetry.cell(size, to);
        for (source, cell) in passed.iter_mut().zip(from.min(to) + 1..from.max(to)) {
            *source = map.sources[cell];
        }
        let rows_down = (to as isize - from as isize) / size.cols() as isize;
        Self { cells: 1 << from | 1 << to, from: from as u8, sign: rows_down as u16, passed }
    }
}

/// The transposition that keeps the goal's blank in place, where there is one.
pub(super) fn mirror_of(goal: &Board) -> Option<GoalMap> {
    let mut transpositions = Symmetry::all().filter(|symmetry| symmetry.transpose);
    transpositions.find_map(|symmetry| GoalMap::by(symmetry, goal, goal))
}
