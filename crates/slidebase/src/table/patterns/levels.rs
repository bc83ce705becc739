//! Breadth-first search over one pattern's placings, on bit sets.
//!
//! Other tiles move for free, so the blank matters only by the free *region* that holds it. Each set
//! of occupied cells has one bit set over orders for each of its regions. As in the full tables'
//! search, a move changes the set's colour, and a new level replaces the one before the last.

use super::index::{
    MOST_TILES, SetRanks, free_regions, neighbour_sets, passing_change, placing, sequence_of, sets,
};
use crate::{
    puzzle::{Board, FACTORIAL, Size},
    support::{set_bits, sum_in_parallel, zeroed},
    table::Result,
};

const ORDERS_PER_TASK: usize = 1 << 18;

/// The boards of one level that share their occupied cells and the blank's region.
pub(super) struct Region {
    cells: u32,
    /// A bit for each order.
    pub orders: Vec<u64>,
    pub is_empty: bool,
}

/// All that the search keeps for one set of occupied cells.
struct Occupied {
    cells: u32,
    regions: Vec<Region>,
}

/// The search of one pattern, which starts with the goal as its level 0.
pub(super) struct Levels {
    geometry: Geometry,
    /// By set rank, the sets of the last level's colour, and those of the other.
    last: Vec<Option<Occupied>>,
    before: Vec<Option<Occupied>>,
    pub distance: u8,
    /// The goal's set rank and order.
    pub goal: (usize, usize),
}

impl Levels {
    pub fn new(goal: &Board, tiles: &[u8]) -> Result<Self> {
        let size = goal.size();
        let words = (FACTORIAL[tiles.len()] as usize).div_ceil(64);
        let (goal_set, goal_order) = placing(tiles, goal.tiles());
        let geometry = Geometry::new(size, tiles.len());
        let mut colours: [Vec<Option<Occupied>>; 2] = Default::default();
        for cells in sets(size, tiles.len()) {
            let region = |cells| Ok(Region { cells, orders: zeroed(words)?, is_empty: true });
            let regions =
                free_regions(&geometry.neighbours, cells).map(region).collect::<Result<_>>()?;
            let mut set = Occupied { cells, regions };
            if cells == goal_set {
                set.start(goal_order.into(), goal.blank());
            }
            let moved = set_bits((cells ^ goal_set).into());
            let colour = moved.map(|cell| size.colour(cell)).sum::<usize>() % 2;
            colours[colour].push(Some(set));
            colours[colour ^ 1].push(None);
        }
        let [last, before] = colours;
        let goal = (geometry.set_ranks.of(goal_set, tiles.len()) as usize, goal_order.into());
        Ok(Self { geometry, last, before, distance: 0, goal })
    }

    /// Finds the next level. `parts` has a part of the table for each set, into which `record` writes
    /// that set's regions at the level's distance. Gives the sum of what it returns.
    pub fn advance<P: Send>(
        &mut self,
        parts: &mut [P],
        threads: usize,
        record: impl Fn(&[Region], u8, &mut P) -> u64 + Sync,
    ) -> u64 {
        let orders = FACTORIAL[self.geometry.tiles] as usize;
        let sets_per_task = (ORDERS_PER_TASK / orders).max(1);
        let tasks = self.before.chunks_mut(sets_per_task).zip(parts.chunks_mut(sets_per_task));
        let mut workers = vec![vec![0; orders.div_ceil(64)]; threads];
        self.distance += 1;
        let sum = sum_in_parallel(tasks, &mut workers, |arrivals, (sets, parts)| {
            let mut sum = 0;
            for (set, part) in sets.iter_mut().zip(parts) {
                if let Some(set) = set {
                    set.advance(&self.last, &self.geometry, arrivals);
                    sum += record(&set.regions, self.distance, part);
                }
            }
            sum
        });
        std::mem::swap(&mut self.last, &mut self.before);
        sum
    }
}

impl Occupied {
    /// Marks the goal's own placing.
    fn start(&mut self, order: usize, blank: usize) {
        for region in self.regions.iter_mut().filter(|region| region.cells >> blank & 1 != 0) {
            region.orders[order / 64] = 1 << (order % 64);
            region.is_empty = false;
        }
    }

    fn advance(&mut self, last: &[Option<Occupied>], geometry: &Geometry, arrivals: &mut [u64]) {
        for region in &mut self.regions {
            arrivals.fill(0);
            // The blank is at `from` because a tile has just gone from there to `to`.
            for from in set_bits(region.cells.into()) {
                for to in set_bits((geometry.neighbours[from] & self.cells).into()) {
                    let earlier = self.cells ^ (1 << from | 1 << to);
                    let sources = last[geometry.set_ranks.of(earlier, geometry.tiles) as usize]
                        .iter()
                        .flat_map(|set| &set.regions);
                    for source in
                        sources.filter(|source| source.cells >> to & 1 != 0 && !source.is_empty)
                    {
                        arrive(arrivals, &source.orders, geometry.new_orders(earlier, from, to));
                    }
                }
            }
            let mut any = 0;
            for (word, arrived) in region.orders.iter_mut().zip(&*arrivals) {
                *word = arrived & !*word;
                any |= *word;
            }
            region.is_empty = any == 0;
        }
    }
}

fn arrive(arrivals: &mut [u64], source: &[u64], new_orders: Option<&[u16]>) {
    let Some(new_orders) = new_orders else {
        for (arrived, word) in arrivals.iter_mut().zip(source) {
            *arrived |= word;
        }
        return;
    };
    for (&word, new_orders) in source.iter().zip(new_orders.chunks(64)) {
        for bit in set_bits(word) {
            let order = usize::from(new_orders[bit]);
            arrivals[order / 64] |= 1 << (order % 64);
        }
    }
}

/// What every level of one pattern's search shares.
struct Geometry {
    tiles: usize,
    /// By cell, as a set.
    neighbours: Vec<u32>,
    set_ranks: SetRanks,
    /// What each order becomes as a tile passes others, by its place before and after.
    passes: [[Vec<u16>; MOST_TILES]; MOST_TILES],
}

impl Geometry {
    fn new(size: Size, tiles: usize) -> Self {
        let orders = FACTORIAL[tiles] as usize;
        let mut passes: [[Vec<u16>; MOST_TILES]; MOST_TILES] = Default::default();
        for order in 0..orders {
            let sequence = sequence_of(tiles, order);
            for (before, &tile) in sequence.iter().enumerate() {
                let mut new_order = order as u16;
                for (after, &passed) in
                    sequence.iter().enumerate().skip(before + 1).take(size.cols() - 1)
                {
                    new_order = new_order.wrapping_add(passing_change(tile, passed));
                    passes[before][after].push(new_order);
                    passes[after][before].resize(orders, 0);
                    passes[after][before][usize::from(new_order)] = order as u16;
                }
            }
        }
        Self { tiles, neighbours: neighbour_sets(size), set_ranks: SetRanks::new(size), passes }
    }

    /// `None` where the move keeps the order.
    fn new_orders(&self, occupied: u32, from: usize, to: usize) -> Option<&[u16]> {
        let place =
            |cell: usize| (occupied & !(1 << from) & ((1 << cell) - 1)).count_ones() as usize;
        Some(self.passes[place(from)][place(to)].as_slice()).filter(|table| !table.is_empty())
    }
}
