//! What a reader finds, one thing at a time.

use super::field::Field;
use crate::{puzzle::Puzzle, support::ParseError};

/// Text that stands in a puzzle's place, but is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invalid {
    /// The line to blame, from 1.
    pub line: u64,
    /// The cause.
    pub error: ParseError,
    /// For a record, all of its fields.
    pub fields: Vec<Field>,
}

/// A line that was read or skipped, but may have been meant otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The line, from 1.
    pub line: u64,
    /// For people.
    pub message: String,
}

/// What a [`Reader`](crate::Reader) finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A board to answer.
    #[non_exhaustive]
    Puzzle {
        /// The line where it starts, from 1.
        line: u64,
        /// The board, with its rules and its tiles' names.
        puzzle: Puzzle,
        /// For a record, all of its fields.
        fields: Vec<Field>,
    },
    /// One board's worth of bad input. Reading goes on after it.
    Invalid(Invalid),
    /// Something to tell the user.
    Warning(Warning),
}
