//! The walk along parent moves, which is the whole idea. It trusts none of the table's bytes.

use super::{
    cursor::{Cursor, Ranking},
    entry::Entry,
    memos::Memos,
};
use crate::{
    puzzle::{Move, Order},
    table::{Entries, Result},
};

/// It is asked only about boards that can reach the goal.
#[derive(Clone, Copy)]
pub(crate) struct FullTable<'t> {
    /// One for each permutation of the goal's tiles.
    pub entries: Entries<'t>,
    pub ranking: &'t Ranking,
    pub greatest_distance: u32,
    /// Entries that are not those of an opened table have none.
    pub memos: Option<&'t Memos>,
}

impl<'t> FullTable<'t> {
    /// Entries that belong to no file.
    pub fn bare(entries: &'t [u8], ranking: &'t Ranking, greatest_distance: u32) -> Self {
        Self { entries: Entries::sound(entries), ranking, greatest_distance, memos: None }
    }

    /// Looks up the rank, makes the parent move, and repeats until the goal. Gives the number of moves.
    pub fn walk(
        &self,
        mut board: Cursor,
        order: Order,
        mut visit: impl FnMut(Move),
    ) -> Result<u32> {
        let distance = self.distance(&board)?;
        for left in (1..=distance).rev() {
            let Some((way, parent)) = self.parent(&board, left, order) else {
                return Err(self.wrong_entry(&board, "does not lead one move nearer"));
            };
            visit(way);
            board = parent;
        }
        Ok(distance)
    }

    /// The first move in `order` that leads nearer, and where it leads. `None` where the entries disagree.
    #[inline(always)] // Without it, filling the memo makes short streams a quarter slower.
    pub(super) fn parent(
        &self,
        board: &Cursor,
        distance: u32,
        order: Order,
    ) -> Option<(Move, Cursor)> {
        // The entry names the default order's move. For any other, the neighbours must be looked up.
        if order != Order::default() {
            return self.first_nearer(board, distance, order);
        }
        let way = self.entry(board).parent_move();
        let parent = self.ranking.step(board, way)?;
        (self.distance_in_entry(&parent)? == distance - 1).then_some((way, parent))
    }

    /// An entry whose checksum fails reads as unsolvable, which no walk accepts.
    #[inline]
    pub(super) fn entry(&self, board: &Cursor) -> Entry {
        self.entries.try_get(board.rank as usize).map_or(Entry::UNSOLVABLE, Entry)
    }
}
