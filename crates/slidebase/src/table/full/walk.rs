//! The walk along parent moves, which is the whole idea. It trusts none of the table's bytes.

use super::{
    cursor::{Frame, Spot},
    entry::{Entry, WRAP},
};
use crate::{
    puzzle::{Move, Order},
    support::Checksum,
    table::{Error, Result},
};

/// It is asked only about boards that can reach the goal.
#[derive(Clone, Copy)]
pub(crate) struct FullTable<'t> {
    /// One for each permutation of the goal's tiles.
    pub entries: &'t [u8],
    pub frame: &'t Frame,
    pub greatest_distance: u32,
    /// `None` where the entries have none.
    pub checksum: Option<&'t Checksum>,
}

impl FullTable<'_> {
    /// Follows parent moves to the goal, and counts them. Each lowers the distance by one, which
    /// bounds the walk.
    #[inline]
    pub fn walk(&self, mut spot: Spot, order: Order, mut visit: impl FnMut(Move)) -> Result<u32> {
        let distance = self.claim(&spot)?;
        for left in (1..=distance).rev() {
            let (way, next) = self
                .parent(&spot, left, order)
                .ok_or_else(|| self.wrong_entry(&spot, "does not lead one move nearer"))?;
            visit(way);
            spot = next;
        }
        Ok(distance)
    }

    /// The first move in `order` that leads nearer. For the default order, the entry names it.
    #[inline(always)]
    pub(super) fn parent(&self, spot: &Spot, distance: u32, order: Order) -> Option<(Move, Spot)> {
        if order == Order::default() {
            let way = self.entry(spot).parent_move();
            let next = self.frame.step(spot, way)?;
            return (self.distance_in(self.entry(&next), &next)? == distance - 1)
                .then_some((way, next));
        }
        let (next, nearer, wrong) = self.look_around(spot, distance);
        let way = order.first_among(nearer | wrong);
        (nearer >> way.code() & 1 != 0).then(|| (way, next[way.code()]))
    }

    /// The neighbours, with a bit for each that is one move nearer, and for each that is neither that nor
    /// one farther. It looks at all four, which is quicker than a branch that cannot be predicted.
    #[inline(always)]
    pub(super) fn look_around(&self, spot: &Spot, distance: u32) -> ([Spot; 4], u8, u8) {
        let [less, more] =
            [distance.wrapping_sub(1), distance + 1].map(|distance| self.stored(distance));
        let (mut next, mut nearer, mut farther) = ([*spot; 4], 0, 0);
        for (code, next) in next.iter_mut().enumerate() {
            *next = self.frame.slide(spot, Move::of_code(code));
            let stored = self.entry(next).0 >> 2;
            nearer |= u8::from(
                (stored == less) & ((distance != 1) | (next.rank == self.frame.goal_rank)),
            ) << code;
            farther |= u8::from(stored == more) << code;
        }
        let allowed = self.frame.allowed(spot);
        (next, nearer & allowed, !(nearer | farther) & allowed)
    }

    /// The bits that an entry has for this distance; beyond the greatest, bits that none has.
    #[inline(always)]
    pub(super) fn stored(&self, distance: u32) -> u8 {
        if distance <= self.greatest_distance.min(2 * WRAP - 1) {
            (if distance < WRAP { distance } else { distance - WRAP }) as u8
        } else {
            u8::MAX
        }
    }

    #[inline]
    pub(super) fn entry(&self, spot: &Spot) -> Entry {
        Entry(self.entries[spot.rank as usize])
    }

    /// The distance that the table claims for a board.
    #[inline(always)]
    pub fn claim(&self, spot: &Spot) -> Result<u32> {
        match self.distance_in(self.entry(spot), spot) {
            Some(distance) => Ok(distance),
            None => Err(self.wrong_entry(spot, "is no distance that the board can have")),
        }
    }

    #[inline]
    pub(super) fn distance_in(&self, entry: Entry, spot: &Spot) -> Option<u32> {
        let distance = entry.distance(self.frame.blank_taxicab(spot))?;
        (distance <= self.greatest_distance && (distance > 0 || spot.rank == self.frame.goal_rank))
            .then_some(distance)
    }

    /// Whether a checksum vouches for the entries. Without one, only a walk to the goal does.
    pub fn is_vouched_for(&self) -> bool {
        self.checksum.is_some_and(Checksum::is_known_good)
    }

    #[inline]
    pub fn distance(&self, spot: &Spot) -> Result<u32> {
        if self.is_vouched_for() {
            self.claim(spot)
        } else {
            self.walk(*spot, Order::default(), drop)
        }
    }

    /// `None` where [`distance`](Self::distance) would walk or fail.
    #[inline]
    pub fn vouched_distance(&self, spot: &Spot) -> Option<u32> {
        self.distance_in(self.entry(spot), spot).filter(|_| self.is_vouched_for())
    }

    /// For entries that a checksum vouches for. It has no branch on whether the board is solvable.
    #[inline]
    pub fn distance_if_solvable(&self, spot: &Spot) -> Result<Option<u32>> {
        let (is_solvable, distance) = (spot.is_solvable, self.distance_in(self.entry(spot), spot));
        if is_solvable & distance.is_none() {
            self.claim(spot)?;
        }
        Ok(std::hint::select_unpredictable(is_solvable, distance, None))
    }

    /// Whether `next`, a neighbour of a board at `distance`, is one move nearer.
    #[inline]
    pub fn is_nearer(&self, next: &Spot, distance: u32) -> Result<bool> {
        let claimed = self.claim(next)?;
        if claimed.abs_diff(distance) != 1 {
            return Err(self.wrong_entry(next, "is not one move from its neighbour's"));
        }
        Ok(claimed < distance)
    }

    /// A bit for each move that leads nearer, by its code.
    #[inline(always)]
    pub fn nearer_moves(&self, spot: &Spot, distance: u32) -> Result<u8> {
        match self.look_around(spot, distance) {
            (_, nearer, 0) if nearer != 0 || distance == 0 => Ok(nearer),
            _ => Err(self.wrong_entry(spot, "does not follow from its neighbours'")),
        }
    }

    #[cold]
    pub(super) fn wrong_entry(&self, spot: &Spot, fault: &str) -> Error {
        let (Entry(byte), board) = (self.entry(spot), self.frame.board(spot));
        Error::damaged(format!("entry {} ({byte:#04x}, for {board}) {fault}", spot.rank))
    }
}
