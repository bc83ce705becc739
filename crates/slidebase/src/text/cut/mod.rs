//! Parts text into whole pieces: a line, a grid, a JSON value, a CSV row.
//!
//! All of the reader's state is here. A step that finds its piece unfinished takes nothing and gives
//! `None`, and the [`Cutter`] tries it again when there is more text.

mod brackets;
mod column;
mod csv;
mod cutter;
mod grid;
mod heading;
mod json;
mod lines;
mod pairs;
mod piece;
mod plain;
mod scan;
mod scanf;

pub use cutter::Cutter;
pub(super) use lines::one_board;
pub use piece::Pieces;
pub(super) use piece::{Content, Piece, Place, PlainRun};
