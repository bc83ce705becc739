//! A pattern's distance, which only a walk to its goal can tell.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use super::{
    super::index::{free_regions, neighbour_sets, placing},
    bit_index::{BitIndex, nearer_bit, read},
};
use crate::{
    puzzle::Board,
    support::set_bits,
    table::{Error, Result},
};

/// The distances that walks have found, by their bits' numbers. The subtrees of one search start from
/// much the same placings.
#[derive(Default)]
pub(crate) struct KnownDistances(Mutex<HashMap<usize, u8>>);

/// One pattern's table.
pub(super) struct Walker<'w> {
    pub goal: &'w Board,
    /// Its number in the collection, and its tiles.
    pub number: usize,
    pub pattern: &'w [u8],
    pub bit_index: &'w BitIndex,
    pub bits: &'w [u8],
}

impl Walker<'_> {
    pub fn distance(&self, board: &Board, known: &KnownDistances) -> Result<u8> {
        let known = || known.0.lock().unwrap_or_else(PoisonError::into_inner);
        let bit = self.bit(board.tiles(), board.blank());
        if let Some(&distance) = known().get(&bit) {
            return Ok(distance);
        }
        let distance = self.walk(board)?;
        known().insert(bit, distance);
        Ok(distance)
    }

    fn bit(&self, tiles: &[u8], blank: usize) -> usize {
        self.bit_index.bit(self.bit_index.placing(self.number, self.pattern, tiles, blank))
    }

    fn walk(&self, board: &Board) -> Result<u8> {
        let size = board.size();
        let neighbours = neighbour_sets(size);
        let goal_bit = self.bit(self.goal.tiles(), self.goal.blank());
        let mut tiles = board.tiles().to_vec();
        let mut blank = board.blank();
        let colours = |tiles: &[u8]| -> usize {
            let cells = set_bits(placing(self.pattern, tiles).0.into());
            cells.map(|cell| size.colour(cell)).sum()
        };
        // The distance modulo 4 is the table's bit, and the parity that the cells' colours show.
        let is_odd = (colours(&tiles) + colours(self.goal.tiles())) % 2;
        let mut left = 2 * read(self.bits, self.bit(&tiles, blank)) + is_odd as u8;
        for distance in 0..u8::MAX {
            if self.bit(&tiles, blank) == goal_bit {
                return Ok(distance);
            }
            let Some(from) = self.step(&mut tiles, blank, left, &neighbours) else { break };
            blank = from;
            left = left.wrapping_sub(1);
        }
        Err(Error::damaged("a pattern's bits lead to no goal"))
    }

    /// Moves a tile into the blank's region so that the pattern is nearer, and gives the cell that it left.
    fn step(&self, tiles: &mut [u8], blank: usize, left: u8, neighbours: &[u32]) -> Option<usize> {
        let (set, _) = placing(self.pattern, tiles);
        let region = free_regions(neighbours, set).find(|region| region >> blank & 1 != 0)?;
        for from in set_bits(set.into()) {
            for to in set_bits((neighbours[from] & region).into()) {
                tiles.swap(from, to);
                if read(self.bits, self.bit(tiles, from)) == nearer_bit(left) {
                    return Some(from);
                }
                tiles.swap(from, to);
            }
        }
        None
    }
}
