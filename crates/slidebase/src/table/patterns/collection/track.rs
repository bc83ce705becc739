//! A board's distances in a collection's patterns, followed move by move.

use std::hint::select_unpredictable;

use super::{
    bit_index::{BitIndex, nearer_bit, read},
    lanes::{LANES, LaneSet, Lanes},
    placings::{Mover, Placings},
    pool::Pool,
    select::select,
    slack::Slack,
    survey::survey,
    walk::KnownDistances,
};
use crate::{
    puzzle::{Board, Move},
    support::{Cancel, prefetch, set_bits},
    table::{Result, patterns::slide::TILES},
};

/// A board in a search, with how near each partition is to the bound.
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
    /// The legal moves, with a bit for each code. A board that is past the bound is given none, which
    /// costs less than taking it off the stack.
    moves: u8,
}

/// The look-up of a move in one of the lanes that can cut it off.
#[derive(Clone, Copy, Default)]
pub(crate) struct Preview {
    bit: usize,
    /// That lane alone, or none where the move has no such lane.
    lane: LaneSet,
}

impl Preview {
    #[inline]
    pub fn cuts(&self, bits: &[u8], before: &Tracked) -> bool {
        let found = LaneSet::from(read(bits, self.bit)).wrapping_neg();
        (found ^ before.nearer_bits) & self.lane != 0
    }
}

/// The numbers of the bits that a move needs, by lane.
pub(crate) struct Lookups([usize; LANES]);

impl Lookups {
    pub const NONE: Self = Self([0; _]);
}

/// Makes moves in a [`Tracked`] board, and reads the bits that tell how its distances change.
pub(crate) struct Tracker<'p> {
    pub pool: Pool<'p>,
    goal_tiles: [u8; TILES],
    /// A copy of the pool's, which spares each look-up a pointer.
    bit_index: BitIndex,
    lanes: Lanes,
    mover: Mover,
}

impl<'p> Tracker<'p> {
    /// Follows the pool's best partitions for a search of this board with this bound. They are judged on
    /// `width` nodes of each depth.
    pub fn new(
        pool: Pool<'p>,
        board: &Board,
        bound: u32,
        width: usize,
        known: &KnownDistances,
        cancel: &Cancel,
    ) -> Result<Self> {
        let lanes = Lanes::new(&select(&pool, survey(&pool, board, bound, width, known, cancel)?));
        Ok(Self {
            goal_tiles: pool.goal.padded(),
            bit_index: pool.bit_index.clone(),
            mover: Mover::new(&pool, &lanes),
            lanes,
            pool,
        })
    }

    /// `None` where some partition needs more moves than the bound.
    pub fn start(
        &self,
        board: &Board,
        bound: u32,
        known: &KnownDistances,
    ) -> Result<Option<Tracked>> {
        let seen = self.pool.seen(board);
        let live = self.lanes.of(!0);
        let mut distances = [0; LANES];
        let mut odd = 0;
        let mut nearer_bits = 0;
        for (lane, view) in self.lanes.views() {
            let distance = self.pool.distance(view, &seen, known)?;
            distances[lane] = u32::from(distance);
            odd |= LaneSet::from(distance & 1) << lane;
            nearer_bits |= LaneSet::from(nearer_bit(distance)) << lane;
        }
        let mut slack = Slack::AMPLE;
        for (number, &lanes) in self.lanes.partitions.iter().enumerate() {
            let estimate = set_bits(lanes.into()).map(|lane| distances[lane]).sum();
            let Some(spare) = bound.checked_sub(estimate) else { return Ok(None) };
            // A move away from the goal takes another to undo, so each uses two of the spare moves.
            slack.set(number, u8::try_from(spare / 2).unwrap_or(u8::MAX));
        }
        let placings = Placings::new(&self.pool, &self.lanes, &seen);
        Ok(Some(Tracked {
            placings,
            slack,
            odd,
            nearer_bits,
            live,
            tight: self.lanes.of(slack.below(0)),
            moved: 0,
            moves: self.mover.moves(&placings),
        }))
    }

    #[inline]
    pub fn is_at_goal(&self, tracked: &Tracked) -> bool {
        tracked.placings.tiles == self.goal_tiles
    }

    #[inline]
    pub fn can_move(&self, tracked: &Tracked, way: Move) -> bool {
        tracked.moves >> way.code() & 1 != 0
    }

    /// The live lanes that hold a move's tile. There is at least one.
    #[inline]
    fn moved_by(&self, tracked: &Tracked, way: Move) -> LaneSet {
        tracked.live & self.lanes.by_tile[self.mover.tile(&tracked.placings, way)]
    }

    /// Starts to look a move up in its first tight lane.
    #[inline]
    pub fn preview(&self, bits: &[u8], tracked: &Tracked, way: Move) -> Preview {
        let moved = self.moved_by(tracked, way);
        let tight = moved & tracked.tight;
        // Where none is tight, another lane's bit will be needed anyway.
        let lane = select_unpredictable(tight == 0, moved, tight).trailing_zeros() as usize;
        let bit = self.bit_index.bit(self.mover.preview(&tracked.placings, way, lane));
        prefetch(bits, bit / 8);
        Preview { bit, lane: tight & tight.wrapping_neg() }
    }

    /// Moves the tile in `child`, which is a copy of `parent`, and starts its look-ups.
    #[inline]
    pub fn slide(
        &self,
        bits: &[u8],
        parent: &Tracked,
        way: Move,
        child: &mut Tracked,
        lookups: &mut Lookups,
    ) {
        child.moved = self.moved_by(parent, way);
        let fetch = |lane: usize, placing| {
            let bit = self.bit_index.bit(placing);
            prefetch(bits, bit / 8);
            lookups.0[lane] = bit;
        };
        self.mover.make(&parent.placings, way, child.moved, &mut child.placings, fetch);
    }

    /// Ends the move that [`slide`](Self::slide) began.
    #[inline]
    pub fn settle(&self, bits: &[u8], tracked: &mut Tracked, lookups: &Lookups) {
        let mut found = 0;
        for lane in set_bits(tracked.moved.into()) {
            found |= LaneSet::from(read(bits, lookups.0[lane])) << lane;
        }
        let farther = tracked.moved & (found ^ tracked.nearer_bits);
        let is_past_bound = farther & tracked.tight != 0;
        tracked.moves = select_unpredictable(is_past_bound, 0, self.mover.moves(&tracked.placings));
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
