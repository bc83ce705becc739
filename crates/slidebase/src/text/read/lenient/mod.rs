//! Boards as people write them, for whatever the plain parser declines.
//!
//! `words` splits a line, `line` makes cells and a board of them, `grid` collects a board that spans
//! lines, `heading` knows what stands around boards, and `gather` takes each line in turn.

mod gather;
mod grid;
mod heading;
mod line;
mod words;

pub(super) use gather::{Gathered, Gatherer, one_board, width_of};
pub(super) use grid::WIDEST_UNSTATED;
pub(super) use heading::Role;
pub(super) use words::is_letter_or_digit;
