//! A board's distances in a collection's patterns, followed move by move.

use super::{
    Collection,
    bit_index::{BitIndex, Placing, nearer_bit, read},
    lanes::{LANES, LaneSet, Lanes, PATTERNS, sides_of},
    placings::{Mover, Placings},
    slack::Slack,
    walk::{KnownDistances, Walker},
};
use crate::{
    puzzle::{Board, Move},
    support::set_bits,
    table::{Result, patterns::slide::TILES},
};

/// A board under a bound.
#[derive(Clone, Copy)]
pub(crate) struct Tracked {
    placings: Placings,
    slack: Slack,
    /// The lanes whose distances are odd.
    odd: LaneSet,
    /// For each lane, the bit that its nearer neighbours have.
    nearer_bits: LaneSet,
    /// The lanes that are still followed.
    live: LaneSet,
    /// Those of them in which a move away would pass the bound.
    tight: LaneSet,
    /// Those of them that hold the last move's tile.
    moved: LaneSet,
    /// Such a board has no moves. That costs less than taking it off the stack.
    is_past_bound: bool,
}

/// The look-up of what a move does in one lane.
#[derive(Clone, Copy)]
pub(crate) struct Fetch {
    placing: Placing,
    /// The bit's number, and once it is fetched, its value.
    bit: u32,
    lane: u8,
    /// The caller's number for the move.
    pub owner: u8,
}

impl Fetch {
    #[inline]
    fn new(placing: Placing, lane: usize, owner: u8) -> Self {
        Self { placing, bit: 0, lane: lane as u8, owner }
    }

    /// The lane, if the move from this board leads away from the goal in it.
    #[inline]
    pub fn farther(&self, before: &Tracked) -> LaneSet {
        (self.bit << self.lane ^ before.nearer_bits) & 1 << self.lane
    }
}

#[derive(Clone)]
pub(crate) struct Tracker {
    goal: Board,
    goal_tiles: [u8; TILES],
    collection: Collection,
    bit_index: BitIndex,
    lanes: Lanes,
    mover: Mover,
}

impl Tracker {
    pub fn new(goal: &Board, collection: &Collection) -> Self {
        let size = goal.size();
        Self {
            goal: *goal,
            goal_tiles: goal.padded(),
            collection: collection.clone(),
            bit_index: BitIndex::new(size, collection.patterns[0].len()),
            lanes: Lanes::new(collection, &sides_of(goal), (1 << size.cells()) - 2),
            mover: Mover::new(goal, collection),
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
        let seen = sides_of(&self.goal).map(|map| map.board(board));
        let live = self.lanes.of(!0);
        let mut distances = [0; LANES];
        let mut odd = 0;
        let mut nearer_bits = 0;
        for lane in set_bits(live.into()) {
            let number = lane % PATTERNS;
            let pattern = &self.collection.patterns[number];
            let walker =
                Walker { goal: &self.goal, number, pattern, bit_index: &self.bit_index, bits };
            let distance = walker.distance(&seen[lane / PATTERNS], known)?;
            distances[lane] = u32::from(distance);
            odd |= LaneSet::from(distance & 1) << lane;
            nearer_bits |= LaneSet::from(nearer_bit(distance)) << lane;
        }
        let mut slack = Slack::AMPLE;
        for (number, &lanes) in self.lanes.partitions.iter().enumerate() {
            let estimate = set_bits(lanes.into()).map(|lane| distances[lane]).sum();
            let Some(spare) = bound.checked_sub(estimate) else { return Ok(None) };
            // A move away takes one more to undo.
            slack.set(number, u8::try_from(spare / 2).unwrap_or(u8::MAX));
        }
        Ok(Some(Tracked {
            placings: Placings::new(&self.collection, &self.bit_index, &seen),
            slack,
            odd,
            nearer_bits,
            live,
            tight: self.lanes.of(slack.below(0)),
            moved: 0,
            is_past_bound: false,
        }))
    }

    #[inline]
    pub fn is_at_goal(&self, tracked: &Tracked) -> bool {
        tracked.placings.tiles == self.goal_tiles
    }

    #[inline]
    pub fn can_move(&self, tracked: &Tracked, way: Move) -> bool {
        self.mover.can_move(&tracked.placings, way) & !tracked.is_past_bound
    }

    /// The lanes that can cut a move off.
    #[inline]
    pub fn tight(&self, tracked: &Tracked, way: Move) -> LaneSet {
        tracked.tight & self.lanes.by_tile[self.mover.tile(&tracked.placings, way)]
    }

    /// The look-up of the first of a move's [tight](Self::tight) lanes. It has one.
    #[inline]
    pub fn preview(&self, tracked: &Tracked, way: Move, owner: u8) -> Fetch {
        let lane = self.tight(tracked, way).trailing_zeros() as usize;
        Fetch::new(self.mover.preview(&tracked.placings, way, lane), lane, owner)
    }

    /// Moves the tile in `child`, which is a copy of `parent`. [`settle`](Self::settle) does the rest.
    #[inline]
    pub fn slide(&self, parent: &Tracked, way: Move, child: &mut Tracked) {
        self.mover.make(&parent.placings, way, &mut child.placings);
        child.moved = parent.live & self.lanes.by_tile[self.mover.tile(&parent.placings, way)];
    }

    /// Lists the look-ups that the last move needs.
    #[inline]
    pub fn list(&self, tracked: &Tracked, owner: u8, fetches: &mut Vec<Fetch>) {
        for lane in set_bits(tracked.moved.into()) {
            fetches.push(Fetch::new(tracked.placings.of(lane), lane, owner));
        }
    }

    /// The bits are read in a loop of their own, so that their cache misses overlap.
    pub fn fetch(&self, bits: &[u8], fetches: &mut [Fetch]) {
        for fetch in &mut *fetches {
            fetch.bit = self.bit_index.bit(fetch.placing) as u32;
        }
        for fetch in fetches {
            fetch.bit = read(bits, fetch.bit as usize).into();
        }
    }

    /// Ends the last move, given the lanes in which it has led away from the goal.
    #[inline]
    pub fn settle(&self, tracked: &mut Tracked, farther: LaneSet) {
        tracked.is_past_bound = farther & tracked.tight != 0;
        // The nearer bit changes on the way up from an even distance, and down from an odd one.
        tracked.nearer_bits ^= tracked.moved & (tracked.odd ^ farther);
        tracked.odd ^= tracked.moved;
        tracked.slack.spend(self.lanes.partitions_with(farther));
        let tight = self.lanes.of(tracked.slack.below(0));
        // Once one partition is at the bound, little is left to search, and those far from it seldom cut.
        let close = self.lanes.of(tracked.slack.below(1));
        tracked.live &= if tight == 0 { LaneSet::MAX } else { close };
        tracked.tight = tight & tracked.live;
    }
}
