//! Breadth-first search from the goal, a level at a time, on bit sets.
//!
//! Each cell of the blank has one bit set over tile orders. Every move changes the blank's colour,
//! so the cells of one colour hold the last level and the others the level before. The next level is
//! the neighbours of the last, less the level before, which it replaces: there is no visited set.

use super::orders::{Ranker, Rotation, tile_order};
use crate::{
    Board, Move, Order, Size,
    error::Result,
    rank::FACTORIAL,
    work::{set_bits, zeroed_words},
};

/// The tables that all levels share.
struct Geometry {
    size: Size,
    rankers: Vec<Ranker>,
    /// Up and down, by the upper of the two cells.
    rotations: Vec<[Rotation; 2]>,
    /// For horizontal moves, so that following a parent move takes no branch.
    no_rotation: Rotation,
}

impl Geometry {
    fn rotation(&self, cell: usize, way: Move) -> &Rotation {
        match self.size.neighbour(cell, way) {
            Some(other) if way.is_vertical() => &self.rotations[cell.min(other)][way.code()],
            _ => &self.no_rotation,
        }
    }
}

pub(super) struct Sweep {
    geometry: Geometry,
    order: Order,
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
    /// A search whose last level is the goal alone. `order` breaks ties between parents.
    pub fn new(goal: &Board, order: Order) -> Result<Self> {
        let (size, cells) = (goal.size(), goal.size().cells());
        let mut levels = [vec![Vec::new(); cells], vec![Vec::new(); cells]];
        for cell in 0..cells {
            levels[size.colour(cell)][cell] = zeroed_words(words(size))?;
        }
        let (last_colour, start) = (size.colour(goal.blank()), tile_order(goal.tiles()) as usize);
        levels[last_colour][goal.blank()][start / 64] = 1 << (start % 64);
        let geometry = Geometry {
            size,
            rankers: (0..cells).map(|cell| Ranker::new(size, cell)).collect(),
            rotations: (0..cells - size.cols()).map(|cell| Rotation::pair(size, cell)).collect(),
            no_rotation: Rotation::none(),
        };
        Ok(Self { geometry, order, levels, last_colour })
    }

    pub fn scratch(&self) -> Result<Scratch> {
        let words = words(self.geometry.size);
        Ok(Scratch {
            vertical: [zeroed_words(words)?, zeroed_words(words)?],
            nothing: vec![0; words],
        })
    }

    /// The next level, as one independent task a cell. All must run before the next call.
    pub fn next_level(&mut self) -> impl Iterator<Item = CellTask<'_>> + Send {
        let [even, odd] = &mut self.levels;
        let (last, before) = if self.last_colour == 0 { (&*even, odd) } else { (&*odd, even) };
        self.last_colour ^= 1;
        let (geometry, order) = (&self.geometry, self.order);
        (before.iter_mut().enumerate())
            .filter(|(_, level)| !level.is_empty())
            .map(move |(cell, level)| CellTask { geometry, order, cell, level, last })
    }
}

fn words(size: Size) -> usize {
    FACTORIAL[size.cells() - 1].div_ceil(64) as usize
}

/// Finds the boards of the next level that have the blank in one cell.
pub(super) struct CellTask<'a> {
    geometry: &'a Geometry,
    order: Order,
    cell: usize,
    level: &'a mut [u64],
    last: &'a [Vec<u64>],
}

/// A board of the new level.
pub(super) struct Found<'a> {
    /// How the parent move changes the tile order, and the ranker for the cell that it leads to.
    parent: (&'a Rotation, &'a Ranker),
    tile_order: u32,
    pub rank: usize,
    /// The first move, in the search's order, that leads to the last level.
    pub parent_move: Move,
}

impl Found<'_> {
    #[inline]
    pub fn parent_rank(&self) -> usize {
        let (rotation, ranker) = self.parent;
        ranker.rank(rotation.apply(self.tile_order))
    }
}

impl CellTask<'_> {
    /// Calls `visit` for each board, and counts them.
    #[inline]
    pub fn run(self, scratch: &mut Scratch, mut visit: impl FnMut(Found)) -> u64 {
        let Self { geometry, order, cell, level, last } = self;
        let neighbour = |way| geometry.size.neighbour(cell, way);
        for (way, arrivals) in [Move::Up, Move::Down].into_iter().zip(&mut scratch.vertical) {
            arrivals.fill(0);
            if let Some(parent) = neighbour(way) {
                rotate_into(arrivals, &last[parent], geometry.rotation(parent, way.opposite()));
            }
        }
        let reaching = order.moves().map(|way| match neighbour(way) {
            _ if way.is_vertical() => &scratch.vertical[way.code()][..level.len()],
            Some(parent) => &last[parent][..level.len()],
            None => &scratch.nothing[..level.len()],
        });

        let (ranker, ways) = (&geometry.rankers[cell], order.moves());
        let parents = ways.map(|way| {
            (geometry.rotation(cell, way), &geometry.rankers[neighbour(way).unwrap_or(cell)])
        });
        let mut count = 0;
        for (index, word) in level.iter_mut().enumerate() {
            let [first, second, third, fourth] = reaching.map(|set| set[index]);
            *word = (first | second | third | fourth) & !*word;
            // The two bits of the parent move's place in the order, for 64 boards at once.
            let high = !(first | second);
            let low = !first & (second | !third);
            for bit in set_bits(*word) {
                let tile_order = (index * 64 + bit) as u32;
                let place = ((high >> bit & 1) << 1 | low >> bit & 1) as usize;
                visit(Found {
                    parent: parents[place],
                    tile_order,
                    rank: ranker.rank(tile_order),
                    parent_move: ways[place],
                });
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
