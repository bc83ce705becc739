//! Breadth-first search over one pattern's placings, on bit sets.
//!
//! Other tiles move for free, so the blank matters only by the free *region* that holds it. Each set
//! of occupied cells has one bit set over orders for each of its regions. As in the full tables'
//! search, a move changes the set's colour, and a new level replaces the one before the last.

use super::{
    CELLS, SIZE, Split,
    index::{SET_RANKS, passing_change, placing, sequence_of},
};
use crate::{
    Board, BuildOptions, Move,
    error::Result,
    rank::FACTORIAL,
    work::{reserved, set_bits, sum_in_parallel, zeroed_words},
};

/// The entries, with room for `spare` more bytes, and the greatest of them.
pub(crate) fn build_entries(
    goal: &Board,
    split: &Split,
    spare: usize,
    options: &BuildOptions,
) -> Result<(Vec<u8>, u32)> {
    let count = split.patterns.entry_count();
    let mut entries = reserved(count + spare)?;
    entries.resize(count, 0);
    let mut greatest = 0;
    for pattern in split.each() {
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
    cells: u16,
    orders: Vec<u64>,
    is_empty: bool,
}

/// All that the search keeps for one set of occupied cells.
struct Occupied<'e> {
    cells: u16,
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
    report: impl Fn(u64),
) -> Result<u32> {
    let (count, orders) = (entries.len() as u64, FACTORIAL[tiles.len()] as usize);
    let words = orders.div_ceil(64);
    let (goal_set, goal_order) = placing(tiles, goal.tiles());

    // By colour, then by set rank.
    let mut colours: [Vec<Option<Occupied>>; 2] = Default::default();
    let sets = (0..=u16::MAX).filter(|set| set.count_ones() as usize == tiles.len());
    for (cells, entries) in sets.zip(entries.chunks_mut(orders)) {
        let regions = free_regions(cells)
            .map(|cells| Ok(Region { cells, orders: zeroed_words(words)?, is_empty: true }))
            .collect::<Result<_>>()?;
        let mut set = Occupied { cells, regions, written: zeroed_words(words)?, entries };
        if cells == goal_set {
            let (word, bit) = (usize::from(goal_order) / 64, 1 << (goal_order % 64));
            set.written[word] = bit;
            for region in
                set.regions.iter_mut().filter(|region| region.cells >> goal.blank() & 1 != 0)
            {
                (region.orders[word], region.is_empty) = (bit, false);
            }
        }
        let colour = colour(cells ^ goal_set);
        colours[colour].push(Some(set));
        colours[colour ^ 1].push(None);
    }

    let passes = Passes::new(tiles.len());
    let mut workers = vec![vec![0; words]; threads];
    let [mut last, mut before] = colours;
    let (mut done, mut distance) = (1, 0);
    while done < count {
        distance += 1;
        done += sum_in_parallel(before.iter_mut().flatten(), &mut workers, |arrivals, set| {
            set.advance(&last, &passes, distance, arrivals)
        });
        std::mem::swap(&mut last, &mut before);
        report(done);
    }
    Ok(distance.into())
}

impl Occupied<'_> {
    /// Moves on to the next level, and counts the entries that it writes.
    fn advance(
        &mut self,
        last: &[Option<Occupied>],
        passes: &Passes,
        distance: u8,
        arrivals: &mut [u64],
    ) -> u64 {
        let mut count = 0;
        for region in &mut self.regions {
            arrivals.fill(0);
            // The blank is at `from` because a tile has just gone from there to `to`.
            for from in set_bits(region.cells.into()) {
                let neighbours = Move::ALL.into_iter().filter_map(|way| SIZE.neighbour(from, way));
                for to in neighbours.filter(|to| self.cells >> to & 1 != 0) {
                    let earlier = self.cells ^ (1 << from | 1 << to);
                    let sources = last[usize::from(SET_RANKS[usize::from(earlier)])]
                        .iter()
                        .flat_map(|set| &set.regions);
                    for source in
                        sources.filter(|source| source.cells >> to & 1 != 0 && !source.is_empty)
                    {
                        arrive(arrivals, &source.orders, passes.of(earlier, from, to));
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
        return arrivals.iter_mut().zip(source).for_each(|(arrived, word)| *arrived |= word);
    };
    for (&word, new_orders) in source.iter().zip(new_orders.chunks(64)) {
        for bit in set_bits(word) {
            let order = usize::from(new_orders[bit]);
            arrivals[order / 64] |= 1 << (order % 64);
        }
    }
}

fn colour(cells: u16) -> usize {
    set_bits(cells.into()).map(|cell| SIZE.colour(cell)).sum::<usize>() % 2
}

/// The connected parts of the cells that are not occupied.
fn free_regions(occupied: u16) -> impl Iterator<Item = u16> {
    let mut free = !occupied;
    std::iter::from_fn(move || {
        let (mut region, mut smaller) = (free & free.wrapping_neg(), 0);
        while region != smaller {
            smaller = region;
            region |= free
                & (region << 4 | region >> 4 | (region & 0x7777) << 1 | (region & 0xEEEE) >> 1);
        }
        free &= !region;
        (region != 0).then_some(region)
    })
}

/// What each order becomes as a tile passes others, by its place before and after.
struct Passes(Vec<Vec<u16>>);

impl Passes {
    fn new(tiles: usize) -> Self {
        let orders = FACTORIAL[tiles] as usize;
        let mut tables = vec![Vec::new(); CELLS * CELLS];
        for order in 0..orders {
            let sequence = sequence_of(tiles, order);
            for (before, &tile) in sequence.iter().enumerate() {
                let mut new_order = order as u16;
                for (after, &passed) in
                    sequence.iter().enumerate().skip(before + 1).take(SIZE.cols() - 1)
                {
                    new_order = new_order.wrapping_add(passing_change(tile, passed));
                    tables[before * CELLS + after].push(new_order);
                    let back = &mut tables[after * CELLS + before];
                    back.resize(orders, 0);
                    back[usize::from(new_order)] = order as u16;
                }
            }
        }
        Self(tables)
    }

    /// `None` where the move keeps the order.
    fn of(&self, occupied: u16, from: usize, to: usize) -> Option<&[u16]> {
        let place =
            |cell: usize| (occupied & !(1 << from) & ((1 << cell) - 1)).count_ones() as usize;
        Some(self.0[place(from) * CELLS + place(to)].as_slice()).filter(|table| !table.is_empty())
    }
}
