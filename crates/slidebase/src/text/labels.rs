//! The numbers that a user's tiles bear.

use std::array;

use crate::puzzle::MAX_CELLS;

/// What each tile of a [`Board`](crate::Board) is called in the text that it was read from.
///
/// A board's tiles are numbered from 1. A user's may count from 0, or leave out the blank's number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labels([u16; MAX_CELLS]);

impl Labels {
    /// Each tile is called by its own number.
    pub const PLAIN: &Self = &{
        let mut labels = [0; MAX_CELLS];
        let mut tile = 0;
        while tile < MAX_CELLS {
            labels[tile] = tile as u16;
            tile += 1;
        }
        Self(labels)
    };

    pub(crate) fn from_fn(label_of: impl FnMut(usize) -> u16) -> Self {
        Self(array::from_fn(label_of))
    }

    /// The user's number for a tile.
    pub fn of(&self, tile: u8) -> u16 {
        self.0[usize::from(tile)]
    }
}
