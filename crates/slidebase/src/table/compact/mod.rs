//! Compact tables: bit 1 of each solvable board's distance. The blank's place gives bit 0, and the
//! distance modulo 4 tells the nearer neighbours from the farther.

use super::full::{Frame, FullTable, Spot};
use crate::{
    puzzle::{FACTORIAL, Move, Order, Size},
    table::{Error, Result, reserved},
};

pub(crate) fn compact_length(size: Size) -> usize {
    FACTORIAL[size.cells()].div_ceil(16) as usize
}

/// The blank's cell, then half the rank of the other tiles: of two neighbouring ranks, one is solvable.
#[inline]
fn index(frame: &Frame, spot: &Spot) -> usize {
    let blank = usize::from(spot.blank);
    // The tiles after the blank count as they do in the board's own rank.
    let mut order = spot.rank;
    for cell in 0..blank {
        let digit = spot.digit(cell, frame.goal.size().cells());
        order = order - digit * frame.weights[cell] + (digit - 1) * frame.weights[cell + 1];
    }
    (blank * frame.weights[0] as usize + order as usize) / 2
}

/// The bits of a full table that is known to be right, with room for `spare` more bytes.
pub(crate) fn compress(table: &FullTable, spare: usize) -> Result<Vec<u8>> {
    let (frame, length) = (table.frame, compact_length(table.frame.goal.size()));
    let mut bits = reserved(length + spare)?;
    bits.resize(length, 0);
    frame.for_each_spot(0..table.entries.len() as u32, |spot| {
        if spot.is_solvable {
            let distance = table.claim(spot);
            let index = index(frame, spot);
            bits[index / 8] |= (distance.unwrap_or_default() as u8 >> 1 & 1) << (index % 8);
        }
    });
    Ok(bits)
}

/// It is asked only about boards that can reach the goal.
#[derive(Clone, Copy)]
pub(crate) struct CompactTable<'t> {
    pub bits: &'t [u8],
    pub frame: &'t Frame,
    pub greatest_distance: u32,
}

impl CompactTable<'_> {
    fn distance_modulo_4(&self, spot: &Spot) -> u32 {
        let index = index(self.frame, spot);
        u32::from(self.bits[index / 8] >> (index % 8) & 1) * 2 + self.frame.blank_taxicab(spot) % 2
    }

    /// Takes the first nearer move until the goal, and counts them. The greatest distance bounds it.
    pub fn walk(&self, start: Spot, order: Order, mut visit: impl FnMut(Move)) -> Result<u32> {
        let (mut spot, mut made) = (start, 0);
        let first = self.distance_modulo_4(&start);
        while spot.rank != self.frame.goal_rank && made < self.greatest_distance {
            let nearer = first.wrapping_sub(made + 1) % 4;
            let mut steps = order
                .moves()
                .into_iter()
                .filter_map(|way| Some((way, self.frame.step(&spot, way)?)));
            let Some((way, next)) = steps.find(|(_, next)| self.distance_modulo_4(next) == nearer)
            else {
                break;
            };
            visit(way);
            (spot, made) = (next, made + 1);
        }
        if spot.rank != self.frame.goal_rank || made % 4 != first {
            return Err(Error::damaged(format!(
                "its bits do not lead from {} to the goal",
                self.frame.board(&start)
            )));
        }
        Ok(made)
    }

    /// Whether `next`, a neighbour of a board at `distance`, is one move nearer.
    pub fn is_nearer(&self, next: &Spot, distance: u32) -> bool {
        match distance {
            0 => false,
            1 => next.rank == self.frame.goal_rank,
            _ => self.distance_modulo_4(next) == (distance - 1) % 4,
        }
    }
}
