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

/// A search that can be stopped, and later go on from where it was.
pub(crate) struct Builder {
    pub goal: Board,
    pub partition: Partition,
    entries: Vec<u8>,
    greatest: u32,
    /// The number of patterns that are finished, and the search of the next.
    finished: usize,
    search: Option<Search>,
}

impl Builder {
    /// The entries will have room for `spare` more bytes.
    pub fn new(goal: &Board, partition: &Partition, spare: usize) -> Result<Self> {
        let mut entries = reserved(partition.entry_count() + spare)?;
        entries.resize(partition.entry_count(), 0);
        Ok(Self {
            goal: *goal,
            partition: *partition,
            entries,
            greatest: 0,
            finished: 0,
            search: None,
        })
    }

    /// Gives the entries, and the greatest of them. After an error it may be called again.
    pub fn run(&mut self, options: &BuildOptions) -> Result<(Vec<u8>, u32)> {
        let total = self.entries.len() as u64;
        for pattern in &self.partition.each()[self.finished..] {
            let entries = &mut self.entries[pattern.entries.clone()];
            let search = match &mut self.search {
                Some(search) => search,
                none => none.insert(Search::new(&self.goal, &pattern.tiles, entries.len())?),
            };
            while search.written < entries.len() as u64 {
                search.next_level(entries, options.threads_for(entries.len()));
                options.report(pattern.entries.start as u64 + search.written, total)?;
            }
            self.greatest = self.greatest.max(search.distance.into());
            self.finished += 1;
            self.search = None;
        }
        Ok((std::mem::take(&mut self.entries), self.greatest))
    }
}

/// The boards of one level that share their occupied cells and the blank's region.
struct Region {
    cells: u32,
    orders: Vec<u64>,
    is_empty: bool,
}

/// All that the search keeps for one set of occupied cells.
struct Occupied {
    cells: u32,
    regions: Vec<Region>,
    /// The orders that have their entry: the first region to reach one is the nearest.
    written: Vec<u64>,
}

/// The search of one pattern.
struct Search {
    geometry: Geometry,
    /// By set rank, the sets of the last level's colour, and those of the other.
    last: Vec<Option<Occupied>>,
    before: Vec<Option<Occupied>>,
    distance: u8,
    /// The number of entries so far.
    written: u64,
}

impl Search {
    fn new(goal: &Board, tiles: &[u8], entries: usize) -> Result<Self> {
        let orders = FACTORIAL[tiles.len()] as usize;
        let words = orders.div_ceil(64);
        let (goal_set, goal_order) = placing(tiles, goal.tiles());
        let geometry = Geometry::new(goal.size(), tiles.len());
        let mut colours: [Vec<Option<Occupied>>; 2] = Default::default();
        let sets = (0u32..).filter(|set| set.count_ones() as usize == tiles.len());
        for cells in sets.take(entries / orders) {
            let region = |cells| Ok(Region { cells, orders: zeroed(words)?, is_empty: true });
            let regions = geometry.free_regions(cells).map(region).collect::<Result<_>>()?;
            let mut set = Occupied { cells, regions, written: zeroed(words)? };
            if cells == goal_set {
                set.start(goal_order.into(), goal.blank());
            }
            let moved = set_bits((cells ^ goal_set).into());
            let colour = moved.map(|cell| goal.size().colour(cell)).sum::<usize>() % 2;
            colours[colour].push(Some(set));
            colours[colour ^ 1].push(None);
        }
        let [last, before] = colours;
        Ok(Self { geometry, last, before, distance: 0, written: 1 })
    }

    fn next_level(&mut self, entries: &mut [u8], threads: usize) {
        let orders = entries.len() / self.last.len();
        let sets_per_task = (ORDERS_PER_TASK / orders).max(1);
        let tasks =
            self.before.chunks_mut(sets_per_task).zip(entries.chunks_mut(sets_per_task * orders));
        let mut workers = vec![vec![0; orders.div_ceil(64)]; threads];
        self.distance += 1;
        self.written += sum_in_parallel(tasks, &mut workers, |arrivals, (sets, entries)| {
            let mut written = 0;
            for (set, entries) in sets.iter_mut().zip(entries.chunks_mut(orders)) {
                if let Some(set) = set {
                    written +=
                        set.advance(&self.last, &self.geometry, self.distance, arrivals, entries);
                }
            }
            written
        });
        std::mem::swap(&mut self.last, &mut self.before);
    }
}

impl Occupied {
    /// Marks the goal's own placing.
    fn start(&mut self, order: usize, blank: usize) {
        self.written[order / 64] = 1 << (order % 64);
        for region in self.regions.iter_mut().filter(|region| region.cells >> blank & 1 != 0) {
            region.orders.clone_from(&self.written);
            region.is_empty = false;
        }
    }

    /// Moves on to the next level, and counts the entries that it writes.
    fn advance(
        &mut self,
        last: &[Option<Occupied>],
        geometry: &Geometry,
        distance: u8,
        arrivals: &mut [u64],
        entries: &mut [u8],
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
            for (((word, arrived), written), entries) in words.zip(entries.chunks_mut(64)) {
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
