//! One byte of a full table.

use crate::puzzle::Move;

/// Distances are stored modulo this, so that no entry of a solvable board is `0xFF`.
pub(super) const WRAP: u32 = 63;

/// `distance % 63 << 2 | parent move`, or `0xFF` where the goal cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry(pub u8);

impl Entry {
    pub const GOAL: Self = Self(0);
    pub const UNSOLVABLE: Self = Self(0xFF);

    pub fn new(distance: u32, parent_move: Move) -> Self {
        Self(((distance % WRAP) << 2) as u8 | parent_move.code() as u8)
    }

    pub fn parent_move(self) -> Move {
        Move::of_code(self.0.into())
    }

    /// The distance modulo 63, where the byte holds one.
    pub fn wrapped_distance(self) -> Option<u32> {
        Some(u32::from(self.0 >> 2)).filter(|&distance| distance < WRAP)
    }

    /// The true distance, which is even or odd as the blank's taxicab distance from home is.
    pub fn distance(self, blank_taxicab: u32) -> Option<u32> {
        self.wrapped_distance().map(|stored| stored + (stored + blank_taxicab) % 2 * WRAP)
    }
}
