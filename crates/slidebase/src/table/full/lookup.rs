//! What a board's own entry and its neighbours' say of it, each checked against the others.

use super::{
    cursor::Cursor,
    entry::{Entry, WRAP},
    walk::FullTable,
};
use crate::{
    puzzle::{Move, Order},
    table::{Error, Result},
};

/// A board's neighbours, by the codes of the moves to them.
pub(super) struct Neighbours {
    pub boards: [Cursor; 4],
    /// A bit for each that is one move nearer.
    pub nearer: u8,
    /// A bit for each that is neither that nor one move farther, as only damage can make it.
    pub wrong: u8,
}

impl FullTable<'_> {
    #[inline]
    pub fn distance(&self, board: &Cursor) -> Result<u32> {
        match self.distance_in_entry(board) {
            Some(distance) => Ok(distance),
            None => Err(self.wrong_entry(board, "is not a distance that the board can have")),
        }
    }

    #[inline]
    pub fn distance_in_entry(&self, board: &Cursor) -> Option<u32> {
        let distance = self.entry(board).distance(self.ranking.blank_taxicab(board))?;
        let is_goal = board.rank == self.ranking.goal_rank;
        (distance <= self.greatest_distance && (distance > 0 || is_goal)).then_some(distance)
    }

    /// Whether `next`, a neighbour of a board at `distance`, is one move nearer.
    pub fn is_nearer(&self, next: &Cursor, distance: u32) -> Result<bool> {
        let claimed = self.distance(next)?;
        if claimed.abs_diff(distance) != 1 {
            return Err(self.wrong_entry(next, "is not one move from its neighbour's"));
        }
        Ok(claimed < distance)
    }

    /// A bit for each move that leads nearer, by its code.
    #[inline]
    pub fn nearer_moves(&self, board: &Cursor, distance: u32) -> Result<u8> {
        let Neighbours { nearer, wrong, .. } = self.neighbours(board, distance);
        if wrong != 0 || (nearer == 0 && distance > 0) {
            return Err(self.wrong_entry(board, "does not follow from its neighbours'"));
        }
        Ok(nearer)
    }

    #[inline]
    pub(super) fn first_nearer(
        &self,
        board: &Cursor,
        distance: u32,
        order: Order,
    ) -> Option<(Move, Cursor)> {
        let Neighbours { boards, nearer, wrong } = self.neighbours(board, distance);
        let way = order.first_among(nearer | wrong);
        (nearer >> way.code() & 1 != 0).then(|| (way, boards[way.code()]))
    }

    /// It looks at all four, which is quicker than a branch that cannot be predicted.
    #[inline(always)] // Returning the boards through memory would cost more than the look-ups.
    pub(super) fn neighbours(&self, board: &Cursor, distance: u32) -> Neighbours {
        let one_less = self.stored(distance.wrapping_sub(1));
        let one_more = self.stored(distance + 1);
        let mut boards = [*board; 4];
        let mut nearer = 0;
        let mut farther = 0;
        for (code, next) in boards.iter_mut().enumerate() {
            *next = self.ranking.slide(board, Move::of_code(code));
            let Entry(byte) = self.entry(next);
            let may_be_nearer = (distance != 1) | (next.rank == self.ranking.goal_rank);
            nearer |= u8::from((byte >> 2 == one_less) & may_be_nearer) << code;
            farther |= u8::from(byte >> 2 == one_more) << code;
        }
        let legal = self.ranking.legal_moves(board);
        Neighbours { boards, nearer: nearer & legal, wrong: !(nearer | farther) & legal }
    }

    /// The six bits that an entry has for this distance; beyond the greatest, bits that none has.
    pub(super) fn stored(&self, distance: u32) -> u8 {
        match distance {
            _ if distance > self.greatest_distance.min(2 * WRAP - 1) => u8::MAX,
            WRAP.. => (distance - WRAP) as u8,
            _ => distance as u8,
        }
    }

    #[cold]
    pub(super) fn wrong_entry(&self, board: &Cursor, fault: &str) -> Error {
        if let Some(checksum) = self.entries.fault() {
            return checksum;
        }
        let Entry(byte) = self.entry(board);
        let tiles = self.ranking.board(board);
        Error::damaged(format!("entry {} ({byte:#04x}, for {tiles}) {fault}", board.rank))
    }
}
