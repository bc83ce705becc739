//! A board's distances in a collection's patterns, followed move by move.

use super::{
    super::{
        index::placing,
        slide::{Slide, TILES, mirror_of},
    },
    Collection,
    bits::{Slots, is_nearer},
    lanes::{LaneSet, Lanes, MOST_LANES},
    slack::{Partitions, Slack},
    walk::{KnownDistances, Walker},
};
use crate::{
    puzzle::{Board, GoalMap, Move},
    support::{prefetch, set_bits},
    table::Result,
};

/// A vertical move on 5x5 passes so many cells.
const MOST_PASSED: usize = 4;

#[derive(Clone, Copy, Default)]
struct Placing {
    set: u32,
    order: u16,
    distance: u8,
}

/// A board under a bound.
#[derive(Clone, Copy)]
pub(crate) struct Tracked {
    tiles: [u8; TILES],
    blank: u8,
    /// By lane.
    placings: [Placing; MOST_LANES],
    slack: Slack,
    /// The lanes that are still followed.
    pub live: LaneSet,
    /// The lanes in which a move away would pass the bound.
    pub tight: LaneSet,
}

/// What a move does in one lane. It has its distance from before the move, until it is fetched.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    placing: Placing,
    bit: usize,
    lane: u8,
    blank: u8,
    pub is_farther: bool,
    /// The caller's number for the move.
    pub owner: u8,
}

#[derive(Clone)]
pub(crate) struct Tracker {
    goal: Board,
    collection: Collection,
    slots: Slots,
    sides: Vec<GoalMap>,
    lanes: Lanes,
    /// By side, then by the blank's cell and the move.
    slides: Vec<[[Slide; 4]; TILES]>,
    neighbours: [[u8; 4]; TILES],
}

impl Tracker {
    pub fn new(goal: &Board, collection: &Collection) -> Self {
        let size = goal.size();
        let sides = Vec::from_iter([GoalMap::IDENTITY].into_iter().chain(mirror_of(goal)));
        Self {
            goal: *goal,
            collection: collection.clone(),
            slots: Slots::new(size, collection.patterns[0].len()),
            lanes: Lanes::new(collection, &sides, (1 << size.cells()) - 2),
            slides: sides.iter().map(|map| Slide::all(size, map)).collect(),
            sides,
            neighbours: std::array::from_fn(|cell| size.neighbours(cell)),
        }
    }

    /// `None` where some partition needs more moves than the bound.
    pub fn start(
        &self,
        bits: &[u8],
        board: &Board,
        bound: u32,
        known: &KnownDistances,
    ) -> Result<Option<Tracked>> {
        let mut placings = [Placing::default(); MOST_LANES];
        for (lane, kept) in self.lanes.each.iter().zip(&mut placings) {
            let seen = self.sides[lane.side].board(board);
            let pattern = &self.collection.patterns[lane.pattern];
            let start = self.slots.first_bit(lane.pattern);
            let walker = Walker { goal: &self.goal, pattern, slots: &self.slots, bits, start };
            let (set, order) = placing(pattern, seen.tiles());
            *kept = Placing { set, order, distance: walker.distance(&seen, known)? };
        }
        let mut slack = Slack::AMPLE;
        for (number, &lanes) in self.lanes.partitions.iter().enumerate() {
            let distances = set_bits(lanes.into()).map(|lane| u32::from(placings[lane].distance));
            let Some(spare) = bound.checked_sub(distances.sum()) else { return Ok(None) };
            // A move away takes one more to undo.
            slack.set(number, u8::try_from(spare / 2).unwrap_or(u8::MAX));
        }
        let mut tiles = [0; TILES];
        tiles[..board.tiles().len()].copy_from_slice(board.tiles());
        let blank = board.blank() as u8;
        let tight = self.lanes.of(slack.below(0));
        Ok(Some(Tracked { tiles, blank, placings, slack, live: LaneSet::MAX, tight }))
    }

    #[inline]
    pub fn is_at_goal(&self, tracked: &Tracked) -> bool {
        tracked.tiles.starts_with(self.goal.tiles())
    }

    #[inline]
    fn blank_after(&self, tracked: &Tracked, way: Move) -> u8 {
        self.neighbours[usize::from(tracked.blank) % TILES][way.code()]
    }

    #[inline]
    pub fn can_move(&self, tracked: &Tracked, way: Move) -> bool {
        self.blank_after(tracked, way) != tracked.blank
    }

    /// Lists what a move does in those of the lanes that have its tile.
    #[inline]
    pub fn list(
        &self,
        tracked: &Tracked,
        way: Move,
        lanes: LaneSet,
        owner: u8,
        changes: &mut Vec<Change>,
    ) {
        let tile_in = |cell: u8| usize::from(tracked.tiles[usize::from(cell) % TILES]) % TILES;
        let tile = tile_in(self.blank_after(tracked, way));
        for number in set_bits((lanes & self.lanes.by_tile[tile]).into()) {
            let lane = &self.lanes.each[number];
            let slide = &self.slides[lane.side][usize::from(tracked.blank) % TILES][way.code()];
            let mut change = 0u16;
            for &cell in &slide.passed[..MOST_PASSED] {
                change = change.wrapping_add(lane.changes[tile][tile_in(cell)]);
            }
            let mut placing = tracked.placings[number % MOST_LANES];
            placing.set ^= slide.cells;
            placing.order = placing.order.wrapping_add(change.wrapping_mul(slide.sign));
            let bit = self.slots.first_bit(lane.pattern);
            changes.push(Change {
                placing,
                bit,
                lane: number as u8,
                blank: slide.from,
                is_farther: false,
                owner,
            });
        }
    }

    /// Each kind of look-up has a loop of its own, so that its cache misses overlap.
    #[inline]
    pub fn fetch(&self, bits: &[u8], changes: &mut [Change]) {
        for change in &mut *changes {
            change.bit += self.slots.bit(change.placing.set, change.placing.order, change.blank);
            prefetch(&bits[change.bit / 8]);
        }
        for change in changes {
            change.is_farther = !is_nearer(bits, change.bit, change.placing.distance);
        }
    }

    /// Takes a change that was fetched.
    #[inline]
    pub fn take(&self, tracked: &mut Tracked, change: &Change) {
        let lane = usize::from(change.lane);
        let mut placing = change.placing;
        placing.distance =
            placing.distance.wrapping_add(2 * u8::from(change.is_farther)).wrapping_sub(1);
        tracked.placings[lane % MOST_LANES] = placing;
        tracked.slack.spend(self.lanes.each[lane].partitions * Partitions::from(change.is_farther));
    }

    /// Moves the tile, once its changes are taken.
    #[inline]
    pub fn slide(&self, tracked: &mut Tracked, way: Move) {
        let cell = self.blank_after(tracked, way);
        tracked.tiles.swap(usize::from(tracked.blank) % TILES, usize::from(cell) % TILES);
        tracked.blank = cell;
        tracked.tight = self.lanes.of(tracked.slack.below(0));
        // Once one partition is at the bound, little is left to search, and those far from it seldom cut.
        if tracked.tight != 0 {
            tracked.live &= self.lanes.of(tracked.slack.below(1));
        }
        tracked.tight &= tracked.live;
    }
}
