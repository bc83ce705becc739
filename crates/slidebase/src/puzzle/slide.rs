//! A push of one tile, or of several in line.

use std::{fmt, iter};

use crate::puzzle::Move;

/// One move as a [`Metric`](crate::Metric) counts it: the blank goes one way, past so many tiles. It prints as letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Slide {
    /// The way that the blank goes.
    pub way: Move,
    /// The number of tiles that are pushed.
    pub tiles: usize,
}

impl Slide {
    /// A move for each tile.
    pub fn moves(self) -> impl ExactSizeIterator<Item = Move> + Clone {
        iter::repeat_n(self.way, self.tiles)
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_iter(self.moves().map(Move::letter)))
    }
}
