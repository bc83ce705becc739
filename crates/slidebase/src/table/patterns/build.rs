//! Breadth-first search over one pattern's placings, on bit sets.
//!
//! Other tiles move for free, so the blank matters only by the free *region* that holds it. Each set
//! of occupied cells has one bit set over orders for each of its regions. As in the full tables'
//! search, a move changes the set's colour, and a new level replaces the one before the last.

use super::{
    Partition,
    index::{MOST_TILES, SetRanks, passing_change, placing, sequence_of},
};
use crate::{
    puzzle::{Board, FACTORIAL, Move, Size},
    support::{reserved, set_bits, sum_in_parallel, zeroed},
    table::{BuildOptions, Result},
};

const ORDERS_PER_TASK: usize = 1 << 18;

/// The entries, with room for `spare` more bytes, and the greatest of them.
pub(crate) fn build_entries(
    goal: &Board,
    partition: &Partition,
    spare: usize,
    options: &BuildOptions,
) -> Result<(Vec<u8>, u32)> {
    let count = partition.entry_count();
    let mut entries = reserved(count + spare)?;
    entries.resize(count, 0);
    let mut greatest = 0;
    for pattern in partition.each() {
        let first = pattern.entries.start as u64;
        let report = |done| options.report(first + done, count as u64);
        let threads = options.threads_for(pattern.entries.len());
        greatest = greatest.max(search(
            goal,
            &pattern.tiles,
            &mut entries[pattern.entries],
            threads,
            report,
        )?);
    }
    Ok((entries, greatest))
}

/// The boards of one level that share their occupied cells and the blank's region.
struct Region {
    cells: u32,
    orders: Vec<u64>,
    is_empty: bool,
}

/// All that the search keeps for one set of occupied cells.
struct Occupied<'e> {
    cells: u32,
    regions: Vec<Region>,
    /// The orders that have their entry: the first region to reach one is the nearest.
    written: Vec<u64>,
    entries: &'e mut [u8],
}

fn search(
    goal: &Board,
    tiles: &[u8],
    entries: &mut [u8],
    threads: usize,
    report: impl Fn(u64) -> Result<()>,
) -> Result<u32> {
    let count = entries.len() as u64;
    let orders = FACTORIAL[tiles.len()] as usize;
    let words = orders.div_ceil(64);
    let (goal_set, goal_order) = placing(tiles, goal.tiles());

    // By colour, then by set rank.
    let mut colours: [Vec<Option<Occupied>>; 2] = Default::default();
    let geometry = Geometry::new(goal.size(), tiles.len());
    let sets = (0u32..).filter(|set| set.count_ones() as usize == tiles.len());
    for (entries, cells) in entries.chunks_mut(orders).zip(sets) {
        let regions = geometry
            .free_regions(cells)
            .map(|cells| Ok(Region { cells, orders: zeroed(words)?, is_empty: true }))
            .collect::<Result<_>>()?;
        let mut set = Occupied { cells, regions, written: zeroed(words)?, entries };
        if cells == goal_set {
            let word = usize::from(goal_order) / 64;
            let bit = 1 << (goal_order % 64);
            set.written[word] = bit;
            for region in
                set.regions.iter_mut().filter(|region| region.cells >> goal.blank() & 1 != 0)
            {
                region.orders[word] = bit;
                region.is_empty = false;
            }
        }
        let colour =
            set_bits((cells ^ goal_set).into()).map(|cell| goal.size().colour(cell)).sum::<usize>()
                % 2;
        colours[colour].push(Some(set));
        colours[colour ^ 1].push(None);
    }

    let mut workers = vec![vec![0; words]; threads];
    let [mut last, mut before] = colours;
    let mut done = 1;
    let mut distance = 0;
    while done < count {
        distance += 1;
        let tasks = before.chunks_mut((ORDERS_PER_TASK / orders).max(1));
        done += sum_in_parallel(tasks, &mut workers, |arrivals, sets| {
            sets.iter_mut()
                .flatten()
                .map(|set| set.advance(&last, &geometry, distance, arrivals))
                .sum()
        });
        std::mem::swap(&mut last, &mut before);
        report(done)?;
    }
    Ok(distance.into())
}

impl Occupied<'_> {
    /// Moves on to the next level, and counts the entries that it writes.
    fn advance(
        &mut self,
        last: &[Option<Occupied>],
        geometry: &Geometry,
        distance: u8,
        arrivals: &mut [u64],
    ) -> u64 {
        let mut count = 0;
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
            let words = region.orders.iter_mut().zip(&*arrivals).zip(&mut self.written);
            for (((word, arrived), written), entries) in words.zip(self.entries.chunks_mut(64)) {
                *word = arrived & !*word;
                any |= *word;
                for bit in set_bits(*word & !*written) {
                    entries[bit] = distance;
                    count += 1;
                }
                *written |= *word;
            }
            region.is_empty = any == 0;
        }
        count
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
        let around = |cell| {
            Move::ALL
                .into_iter()
                .filter_map(|way| size.neighbour(cell, way))
                .map(|next| 1 << next)
                .sum()
        };
        Self {
            tiles,
            neighbours: (0..size.cells()).map(around).collect(),
            set_ranks: SetRanks::new(size),
            passes,
        }
    }

    /// The connected parts of the cells that are not occupied.
    fn free_regions(&self, occupied: u32) -> impl Iterator<Item = u32> {
        let mut free = !occupied & ((1 << self.neighbours.len()) - 1);
        std::iter::from_fn(move || {
            let before = free;
            let mut edge = free & free.wrapping_neg();
            while edge != 0 {
                free &= !edge;
                edge =
                    set_bits(edge.into()).fold(0, |next, cell| next | self.neighbours[cell]) & free;
            }
            (before != free).then_some(before ^ free)
        })
    }

    /// `None` where the move keeps the order.
    fn new_orders(&self, occupied: u32, from: usize, to: usize) -> Option<&[u16]> {
        let place =
            |cell: usize| (occupied & !(1 << from) & ((1 << cell) - 1)).count_ones() as usize;
        Some(self.passes[place(from)][place(to)].as_slice()).filter(|table| !table.is_empty())
    }
}
