//! Compact tables: bit 1 of each solvable board's distance. The blank's place gives bit 0, and the
//! distance modulo 4 tells the nearer neighbours from the farther.

use std::sync::OnceLock;

use super::{
    Entries, Error, Result,
    error::compare,
    full::{self, Cursor, FullTable, Memos, Ranking},
};
use crate::{
    puzzle::{Board, FACTORIAL, Move, Order, Size},
    support::{Cancel, reserved},
};

pub(crate) fn compact_length(size: Size) -> usize {
    FACTORIAL[size.cells()].div_ceil(16) as usize
}

/// The blank's cell, then half the rank of the other tiles: of two neighbouring ranks, one is solvable.
#[inline]
fn index(ranking: &Ranking, cursor: &Cursor) -> usize {
    let blank = usize::from(cursor.blank);
    // The tiles after the blank count as they do in the board's own rank.
    let mut order = cursor.rank;
    for cell in 0..blank {
        let digit = cursor.digit(cell, ranking.goal.size().cells());
        order = order - digit * ranking.weights[cell] + (digit - 1) * ranking.weights[cell + 1];
    }
    (blank * ranking.weights[0] as usize + order as usize) / 2
}

/// The bits, with room for `spare` more bytes, and the greatest distance.
pub(super) fn build_entries(goal: &Board, spare: usize, cancel: &Cancel) -> Result<(Vec<u8>, u32)> {
    let (entries, greatest) = full::build_entries(goal, 0, cancel)?;
    let bits = compress(&FullTable::bare(&entries, &Ranking::new(goal), greatest), spare)?;
    Ok((bits, greatest))
}

/// The bits of a full table that is known to be right.
fn compress(table: &FullTable, spare: usize) -> Result<Vec<u8>> {
    let length = compact_length(table.ranking.goal.size());
    let mut bits = reserved(length + spare)?;
    bits.resize(length, 0);
    table.ranking.for_each_board(0..table.entries.len() as u32, |board| {
        if board.is_solvable {
            let distance = table.distance_in_entry(board).unwrap_or_default();
            let index = index(table.ranking, board);
            bits[index / 8] |= (distance as u8 >> 1 & 1) << (index % 8);
        }
    });
    Ok(bits)
}

/// It is asked only about boards that can reach the goal.
#[derive(Clone, Copy)]
pub(crate) struct CompactTable<'t> {
    pub bits: Entries<'t>,
    pub ranking: &'t Ranking,
    pub greatest_distance: u32,
    /// The full table's entries and memos, once a question about all boards has needed them.
    pub expanded: &'t OnceLock<Vec<u8>>,
    pub memos: &'t Memos,
}

impl<'t> CompactTable<'t> {
    /// Bits cannot be scanned for distances. So the full table is searched out, and used only where it
    /// gives back these very bits.
    pub fn expand(&self, cancel: &Cancel) -> Result<FullTable<'t>> {
        let entries = match self.expanded.get() {
            Some(entries) => entries,
            None => {
                let (entries, greatest) = full::build_entries(&self.ranking.goal, 0, cancel)?;
                let right = compress(&FullTable::bare(&entries, self.ranking, greatest), 0)?;
                compare(self.bits.all()?, &right, self.greatest_distance, greatest)?;
                self.expanded.get_or_init(|| entries)
            }
        };
        let table = FullTable::bare(entries, self.ranking, self.greatest_distance);
        Ok(FullTable { memos: Some(self.memos), ..table })
    }

    fn distance_modulo_4(&self, cursor: &Cursor) -> Result<u32> {
        let index = index(self.ranking, cursor);
        let bit = self.bits.get(index / 8)? >> (index % 8) & 1;
        Ok(u32::from(bit) * 2 + self.ranking.blank_taxicab(cursor) % 2)
    }

    /// The first move that leads to a board of this distance modulo 4, and that board.
    fn first_step_to(
        &self,
        distance: u32,
        cursor: &Cursor,
        order: Order,
    ) -> Result<Option<(Move, Cursor)>> {
        for way in order.moves() {
            if let Some(next) = self.ranking.step(cursor, way)
                && self.distance_modulo_4(&next)? == distance
            {
                return Ok(Some((way, next)));
            }
        }
        Ok(None)
    }

    /// Takes the first nearer move until the goal, and counts them. The greatest distance bounds it.
    pub fn walk(&self, start: Cursor, order: Order, mut visit: impl FnMut(Move)) -> Result<u32> {
        let mut cursor = start;
        let mut made = 0;
        let first = self.distance_modulo_4(&start)?;
        while cursor.rank != self.ranking.goal_rank && made < self.greatest_distance {
            let nearer = first.wrapping_sub(made + 1) % 4;
            let Some((way, next)) = self.first_step_to(nearer, &cursor, order)? else { break };
            visit(way);
            cursor = next;
            made += 1;
        }
        if cursor.rank != self.ranking.goal_rank || made % 4 != first {
            return Err(Error::damaged(format!(
                "its bits do not lead from {} to the goal",
                self.ranking.board(&start)
            )));
        }
        Ok(made)
    }

    /// Whether `next`, a neighbour of a board at `distance`, is one move nearer.
    pub fn is_nearer(&self, next: &Cursor, distance: u32) -> Result<bool> {
        Ok(match distance {
            0 => false,
            1 => next.rank == self.ranking.goal_rank,
            _ => self.distance_modulo_4(next)? == (distance - 1) % 4,
        })
    }
}
