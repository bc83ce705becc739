//! A pattern's distance, which only a walk to its goal can tell.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use super::bit_index::{BitIndex, Placing, nearer_bit, read};
use crate::{
    puzzle::Board,
    support::set_bits,
    table::{
        Error, Result,
        patterns::index::{MOST_TILES, cells_of, free_regions, neighbour_sets},
    },
};

/// The distances that walks have found, by their bits' numbers. The subtrees of one search start from
/// much the same placings.
#[derive(Default)]
pub(crate) struct KnownDistances(Mutex<HashMap<usize, u8>>);

/// Walks through one pattern's table.
pub(super) struct Walker<'w> {
    pub goal: &'w Board,
    /// The pattern's number in the collection, and its tiles.
    pub number: usize,
    pub pattern: &'w [u8],
    pub bit_index: &'w BitIndex,
    pub bits: &'w [u8],
}

/// The cell of each of the pattern's tiles.
type Cells = [u8; MOST_TILES];

impl Walker<'_> {
    pub fn distance(&self, board: &Board, known: &KnownDistances) -> Result<u8> {
        let known = || known.0.lock().unwrap_or_else(PoisonError::into_inner);
        let cells = cells_of(self.pattern, board.tiles());
        let bit = self.bit(&cells, board.blank());
        if let Some(&distance) = known().get(&bit) {
            return Ok(distance);
        }
        let distance = self.walk(cells, board.blank())?;
        known().insert(bit, distance);
        Ok(distance)
    }

    fn placing(&self, cells: &Cells, blank: usize) -> Placing {
        self.bit_index.placing(self.number, cells, blank)
    }

    fn bit(&self, cells: &Cells, blank: usize) -> usize {
        self.bit_index.bit(self.placing(cells, blank))
    }

    fn walk(&self, mut cells: Cells, mut blank: usize) -> Result<u8> {
        let size = self.goal.size();
        let neighbours = neighbour_sets(size);
        let homes = cells_of(self.pattern, self.goal.tiles());
        let goal_bit = self.bit(&homes, self.goal.blank());
        // The distance modulo 4 is the table's bit, and the parity that the cells' colours show.
        let colours = cells.iter().chain(&homes).map(|&cell| size.colour(cell.into()));
        let is_odd = colours.sum::<usize>() % 2;
        let mut left = 2 * read(self.bits, self.bit(&cells, blank)) + is_odd as u8;
        for distance in 0..u8::MAX {
            if self.bit(&cells, blank) == goal_bit {
                return Ok(distance);
            }
            let Some(from) = self.step(&mut cells, blank, left, &neighbours) else { break };
            blank = from;
            left = left.wrapping_sub(1);
        }
        Err(Error::damaged("a pattern's bits do not lead to the goal"))
    }

    /// Moves a tile into the blank's region so that the pattern is nearer, and gives the cell that it left.
    fn step(&self, cells: &mut Cells, blank: usize, left: u8, neighbours: &[u32]) -> Option<usize> {
        let set = self.placing(cells, blank).set;
        let region = free_regions(neighbours, set).find(|region| region >> blank & 1 != 0)?;
        for tile in 0..self.pattern.len() {
            let from = usize::from(cells[tile]);
            for to in set_bits((neighbours[from] & region).into()) {
                cells[tile] = to as u8;
                if read(self.bits, self.bit(cells, from)) == nearer_bit(left) {
                    return Some(from);
                }
            }
            cells[tile] = from as u8;
        }
        None
    }
}
