//! Breadth-first search from the goal, a level at a time, on bit sets.
//!
//! Each cell of the blank has one bit set over tile orders. Every move changes the blank's colour,
//! so the cells of one colour hold the last level and the others the level before. The next level is
//! the neighbours of the last, less the level before, which it replaces: there is no visited set.

use super::orders::{Ranker, Rotation, tile_order};
use crate::{
    puzzle::{Board, FACTORIAL, Move, Size},
    support::{set_bits, zeroed},
    table::Result,
};

/// The tables that all levels share.
struct Geometry {
    size: Size,
    rankers: Vec<Ranker>,
    /// Up and down, by the upper of the two cells.
    rotations: Vec<[Rotation; 2]>,
}

pub(super) struct Sweep {
    geometry: Geometry,
    /// By colour, then by cell; empty for cells of the other colour.
    levels: [Vec<Vec<u64>>; 2],
    last_colour: usize,
}

/// One thread's space for the boards whose move up, and whose move down, reaches the last level.
pub(super) struct Scratch {
    vertical: [Vec<u64>; 2],
    /// Stands in for the neighbour beyond a side of the board.
    nothing: Vec<u64>,
}

impl Sweep {
    /// A search whose last level is the goal alone.
    pub fn new(goal: &Board) -> Result<Self> {
        let size = goal.size();
        let cells = goal.size().cells();
        let mut levels = [vec![Vec::new(); cells], vec![Vec::new(); cells]];
        for cell in 0..cells {
            levels[size.colour(cell)][cell] = zeroed(words(size))?;
        }
        let last_colour = size.colour(goal.blank());
        let start = tile_order(goal.tiles()) as usize;
        levels[last_colour][goal.blank()][start / 64] = 1 << (start % 64);
        let geometry = Geometry {
            size,
            rankers: (0..cells).map(|cell| Ranker::new(size, cell)).collect(),
            rotations: (0..cells - size.cols()).map(|cell| Rotation::pair(size, cell)).collect(),
        };
        Ok(Self { geometry, levels, last_colour })
    }

    pub fn scratch(&self) -> Result<Scratch> {
        let words = words(self.geometry.size);
        Ok(Scratch { vertical: [zeroed(words)?, zeroed(words)?], nothing: vec![0; words] })
    }

    /// The next level, as one independent task a cell. All must run before the next call.
    pub fn next_level(&mut self) -> impl Iterator<Item = CellTask<'_>> + Send {
        let [even, odd] = &mut self.levels;
        let (last, before) = if self.last_colour == 0 { (&*even, odd) } else { (&*odd, even) };
        self.last_colour ^= 1;
        let geometry = &self.geometry;
        (before.iter_mut().enumerate())
            .filter(|(_, level)| !level.is_empty())
            .map(move |(cell, level)| CellTask { geometry, cell, level, last })
    }
}

fn words(size: Size) -> usize {
    FACTORIAL[size.cells() - 1].div_ceil(64) as usize
}

/// Finds the boards of the next level that have the blank in one cell.
pub(super) struct CellTask<'a> {
    geometry: &'a Geometry,
    cell: usize,
    level: &'a mut [u64],
    last: &'a [Vec<u64>],
}

impl CellTask<'_> {
    /// Calls `visit` with each board's rank and the code of its parent move, and counts them.
    #[inline]
    pub fn run(self, scratch: &mut Scratch, mut visit: impl FnMut(usize, usize)) -> u64 {
        let Self { geometry, cell, level, last } = self;
        let neighbour = |way| geometry.size.neighbour(cell, way);
        for (way, arrivals) in [Move::Up, Move::Down].into_iter().zip(&mut scratch.vertical) {
            arrivals.fill(0);
            if let Some(parent) = neighbour(way) {
                rotate_into(
                    arrivals,
                    &last[parent],
                    &geometry.rotations[cell.min(parent)][way.opposite().code()],
                );
            }
        }
        let reaching = Move::ALL.map(|way| match neighbour(way) {
            _ if way.is_vertical() => &scratch.vertical[way.code()][..level.len()],
            Some(parent) => &last[parent][..level.len()],
            None => &scratch.nothing[..level.len()],
        });

        let ranker = &geometry.rankers[cell];
        let mut count = 0;
        for (index, word) in level.iter_mut().enumerate() {
            let [first, second, third, fourth] = reaching.map(|set| set[index]);
            *word = (first | second | third | fourth) & !*word;
            // The two bits of the first move that leads to the last level, for 64 boards at once.
            let high = !(first | second);
            let low = !first & (second | !third);
            for bit in set_bits(*word) {
                visit(
                    ranker.rank((index * 64 + bit) as u32),
                    ((high >> bit & 1) << 1 | low >> bit & 1) as usize,
                );
                count += 1;
            }
        }
        count
    }
}

fn rotate_into(target: &mut [u64], source: &[u64], rotation: &Rotation) {
    for (index, &word) in source.iter().enumerate() {
        for bit in set_bits(word) {
            let order = rotation.apply((index * 64 + bit) as u32);
            target[order as usize / 64] |= 1 << (order % 64);
        }
    }
}
