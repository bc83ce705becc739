//! Boards and replies in, moves out.
//!
//! Boards are read in three steps. `decode` makes text of bytes. `cut` parts the text into whole
//! pieces, and alone knows that input arrives in parts. Then `cases` makes a case of each piece with
//! the plain functions in `parse`, on any thread.

mod block;
mod board;
mod cases;
mod cut;
mod decode;
mod event;
mod field;
mod grading;
mod labels;
mod notation;
mod options;
mod parse;
mod reader;
mod record;
mod rules;

pub use block::{Block, Part, Puzzles};
pub use cut::{Cutter, Pieces};
pub use decode::LineDecoder;
pub(crate) use decode::to_ascii_forms;
pub use event::{Event, Invalid, Puzzle, Warning};
pub use field::Field;
pub use grading::GradeOptions;
pub use labels::Labels;
pub use notation::{Labelled, Notation, Reply, append_number};
pub use options::{Blank, ReadOptions, Scan};
pub use reader::Reader;
