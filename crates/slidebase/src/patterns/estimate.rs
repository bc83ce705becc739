//! A board's indices into the pattern tables, updated move by move.

use super::{
    CELLS, SIZE, Split,
    index::{SET_RANKS, passing_change, placing},
    split::Pattern,
};
use crate::{Board, rank::FACTORIAL};

/// A board with its placings and entries. Each of the last three has 16 bits for each pattern.
#[derive(Clone, Copy, Default)]
pub(super) struct View {
    pub tiles: u64,
    sets: u64,
    orders: u64,
    entries: u64,
}

impl View {
    /// The sum of the entries.
    #[inline]
    pub fn estimate(&self) -> u32 {
        (self.entries.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32
    }

    #[inline]
    pub fn set_entry(&mut self, probe: Probe, entry: u8) {
        self.entries = self.entries & !(0xFFFF << probe.lane) | u64::from(entry) << probe.lane;
    }
}

/// A tile's move into the blank's cell, prepared so that making it takes no branch.
#[derive(Clone, Copy, Default)]
pub(super) struct Slide {
    from: u8,
    to: u8,
    /// The first of the three cells that a vertical move passes.
    passed: u8,
    /// 1 down, -1 up, 0 sideways.
    sign: i8,
}

impl Slide {
    pub fn new(from: usize, to: usize) -> Self {
        let sign = ((to as isize - from as isize) / SIZE.cols() as isize) as i8;
        Self { from: from as u8, to: to as u8, passed: from.min(to) as u8 + 1, sign }
    }
}

/// The entry that a move has made stale.
#[derive(Clone, Copy, Default)]
pub(super) struct Probe {
    pub index: u32,
    lane: u8,
}

/// What a tile's pattern needs for an index.
#[derive(Clone, Copy, Default)]
struct Home {
    start: u32,
    orders: u32,
    lane: u8,
}

pub(super) struct Indexer {
    patterns: Vec<Pattern>,
    homes: [Home; CELLS],
    /// By the moving tile, then the passed one; 0 where their patterns differ.
    changes: [[i16; CELLS]; CELLS],
    set_ranks: &'static [u16],
}

impl Indexer {
    pub fn new(split: &Split) -> Self {
        let patterns = split.each();
        let (mut homes, mut changes) = ([Home::default(); CELLS], [[0; CELLS]; CELLS]);
        for (lane, pattern) in (0..).step_by(16).zip(&patterns) {
            let orders = FACTORIAL[pattern.tiles.len()] as u32;
            for (number, &tile) in (0..).zip(&pattern.tiles) {
                homes[usize::from(tile)] =
                    Home { start: pattern.entries.start as u32, orders, lane };
                for (other, &passed) in (0..).zip(&pattern.tiles) {
                    changes[usize::from(tile)][usize::from(passed)] =
                        passing_change(number, other) as i16;
                }
            }
        }
        Self { patterns, homes, changes, set_ranks: &SET_RANKS }
    }

    pub fn view(&self, board: &Board, entries: &[u8]) -> View {
        let mut view = View { tiles: board.nibbles(), ..View::default() };
        for pattern in &self.patterns {
            let home = self.homes[usize::from(pattern.tiles[0])];
            let (set, order) = placing(&pattern.tiles, board.tiles());
            view.sets |= u64::from(set) << home.lane;
            view.orders |= u64::from(order) << home.lane;
            let probe = self.probe(&view, home);
            view.set_entry(probe, entries[probe.index as usize]);
        }
        view
    }

    /// Makes the move. The caller fetches the entry, so that many fetches can overlap.
    #[inline]
    pub fn slide(&self, view: &mut View, slide: Slide) -> Probe {
        let tile = view.tiles >> (4 * slide.from) & 15;
        let (home, changes) = (self.homes[tile as usize], &self.changes[tile as usize]);
        let passed = (view.tiles >> (4 * slide.passed)) as usize;
        let change = changes[passed & 15] + changes[passed >> 4 & 15] + changes[passed >> 8 & 15];
        view.orders =
            view.orders.wrapping_add_signed(i64::from(change * i16::from(slide.sign)) << home.lane);
        view.sets ^= (1 << slide.from | 1 << slide.to) << home.lane;
        view.tiles ^= tile << (4 * slide.from) | tile << (4 * slide.to);
        self.probe(view, home)
    }

    #[inline]
    fn probe(&self, view: &View, home: Home) -> Probe {
        let (set, order) = ((view.sets >> home.lane) as u16, (view.orders >> home.lane) as u16);
        let set_rank = u32::from(self.set_ranks[usize::from(set)]);
        Probe { index: home.start + set_rank * home.orders + u32::from(order), lane: home.lane }
    }
}
