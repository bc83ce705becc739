//! The walk along parent moves, which is the whole idea. It trusts none of the table's bytes.

use super::{
    cursor::{Cursor, Ranking},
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
    pub ranking: &'t Ranking,
    pub greatest_distance: u32,
    /// `None` where the entries have none.
    pub checksum: Option<&'t Checksum>,
}

impl FullTable<'_> {
    /// Follows parent moves to the goal, and counts them. Each lowers the distance by one, which
    /// bounds the walk.
    #[inline]
    pub fn walk(
        &self,
        mut cursor: Cursor,
        order: Order,
        mut visit: impl FnMut(Move),
    ) -> Result<u32> {
        let distance = self.claim(&cursor)?;
        for left in (1..=distance).rev() {
            let (way, next) = self
                .parent(&cursor, left, order)
                .ok_or_else(|| self.wrong_entry(&cursor, "does not lead one move nearer"))?;
            visit(way);
            cursor = next;
        }
        Ok(distance)
    }

    /// The first move in `order` that leads nearer. For the default order, the entry names it.
    #[inline(always)]
    pub(super) fn parent(
        &self,
        cursor: &Cursor,
        distance: u32,
        order: Order,
    ) -> Option<(Move, Cursor)> {
        if order == Order::default() {
            let way = self.entry(cursor).parent_move();
            let next = self.ranking.step(cursor, way)?;
            return (self.distance_in(self.entry(&next), &next)? == distance - 1)
                .then_some((way, next));
        }
        let (next, nearer, wrong) = self.look_around(cursor, distance);
        let way = order.first_among(nearer | wrong);
        (nearer >> way.code() & 1 != 0).then(|| (way, next[way.code()]))
    }

    /// The neighbours, with a bit for each that is one move nearer, and for each that is neither that nor
    /// one farther. It looks at all four, which is quicker than a branch that cannot be predicted.
    #[inline(always)]
    pub(super) fn look_around(&self, cursor: &Cursor, distance: u32) -> ([Cursor; 4], u8, u8) {
        let [less, more] =
            [distance.wrapping_sub(1), distance + 1].map(|distance| self.stored(distance));
        let (mut next, mut nearer, mut farther) = ([*cursor; 4], 0, 0);
        for (code, next) in next.iter_mut().enumerate() {
            *next = self.ranking.slide(cursor, Move::of_code(code));
            let stored = self.entry(next).0 >> 2;
            nearer |= u8::from(
                (stored == less) & ((distance != 1) | (next.rank == self.ranking.goal_rank)),
            ) << code;
            farther |= u8::from(stored == more) << code;
        }
        let allowed = self.ranking.allowed(cursor);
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
    pub(super) fn entry(&self, cursor: &Cursor) -> Entry {
        Entry(self.entries[cursor.rank as usize])
    }

    /// The distance that the table claims for a board.
    #[inline(always)]
    pub fn claim(&self, cursor: &Cursor) -> Result<u32> {
        match self.distance_in(self.entry(cursor), cursor) {
            Some(distance) => Ok(distance),
            None => Err(self.wrong_entry(cursor, "is no distance that the board can have")),
        }
    }

    #[inline]
    pub(super) fn distance_in(&self, entry: Entry, cursor: &Cursor) -> Option<u32> {
        let distance = entry.distance(self.ranking.blank_taxicab(cursor))?;
        (distance <= self.greatest_distance
            && (distance > 0 || cursor.rank == self.ranking.goal_rank))
            .then_some(distance)
    }

    /// Whether a checksum vouches for the entries. Without one, only a walk to the goal does.
    pub fn is_vouched_for(&self) -> bool {
        self.checksum.is_some_and(Checksum::is_known_good)
    }

    #[inline]
    pub fn distance(&self, cursor: &Cursor) -> Result<u32> {
        if self.is_vouched_for() {
            self.claim(cursor)
        } else {
            self.walk(*cursor, Order::default(), drop)
        }
    }

    /// `None` where [`distance`](Self::distance) would walk or fail.
    #[inline]
    pub fn vouched_distance(&self, cursor: &Cursor) -> Option<u32> {
        self.distance_in(self.entry(cursor), cursor).filter(|_| self.is_vouched_for())
    }

    /// For entries that a checksum vouches for. It has no branch on whether the board is solvable.
    #[inline]
    pub fn distance_if_solvable(&self, cursor: &Cursor) -> Result<Option<u32>> {
        let (is_solvable, distance) =
            (cursor.is_solvable, self.distance_in(self.entry(cursor), cursor));
        if is_solvable & distance.is_none() {
            self.claim(cursor)?;
        }
        Ok(std::hint::select_unpredictable(is_solvable, distance, None))
    }

    /// Whether `next`, a neighbour of a board at `distance`, is one move nearer.
    #[inline]
    pub fn is_nearer(&self, next: &Cursor, distance: u32) -> Result<bool> {
        let claimed = self.claim(next)?;
        if claimed.abs_diff(distance) != 1 {
            return Err(self.wrong_entry(next, "is not one move from its neighbour's"));
        }
        Ok(claimed < distance)
    }

    /// A bit for each move that leads nearer, by its code.
    #[inline(always)]
    pub fn nearer_moves(&self, cursor: &Cursor, distance: u32) -> Result<u8> {
        match self.look_around(cursor, distance) {
            (_, nearer, 0) if nearer != 0 || distance == 0 => Ok(nearer),
            _ => Err(self.wrong_entry(cursor, "does not follow from its neighbours'")),
        }
    }

    #[cold]
    pub(super) fn wrong_entry(&self, cursor: &Cursor, fault: &str) -> Error {
        let (Entry(byte), board) = (self.entry(cursor), self.ranking.board(cursor));
        Error::damaged(format!("entry {} ({byte:#04x}, for {board}) {fault}", cursor.rank))
    }
}
