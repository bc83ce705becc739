//! What a reader is told.

use crate::puzzle::{Goal, Size};

/// How a [`Reader`](crate::Reader) reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The size of every board, but for records that give their own.
    pub size: Option<Size>,
    /// The goal of every board, but for pairs and records that give their own.
    pub goal: Goal,
    /// Each start is followed by its goal.
    pub pairs: bool,
    /// Every line is exactly one board, and nothing is skipped.
    pub strict: bool,
    /// The name of a record's board, in place of `board`.
    pub board_field: Option<String>,
    /// Read as an online judge's `scanf` would: so many tiles a board, whatever the lines, and nothing
    /// else. The size is 3x3 unless it is given.
    pub scan: Option<Scan>,
}

/// How the cases end, for [`ReadOptions::scan`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scan {
    /// With the input.
    ToEnd,
    /// The input starts with their number. All are read, with a warning where that proves wrong.
    Counted,
}

impl ReadOptions {
    pub(super) fn board_field(&self) -> &str {
        self.board_field.as_deref().unwrap_or("board")
    }

    pub(super) fn board_size(&self) -> Option<Size> {
        self.size.or(self.goal.size())
    }
}
