//! Boards and replies in, moves out.
//!
//! Boards are read in three steps. `decode` makes text of bytes. `cut` parts the text into whole
//! pieces, and alone knows that input arrives in parts. Then `cases` makes a case of each piece with
//! the plain functions in `parse`, on any thread.
//!
//! Text that is known to be one board or one goal needs no stream: see `board` and `goal`. Either way,
//! the general parser ends in `Puzzle::new`.

mod block;
mod board;
mod cases;
mod cut;
mod decode;
mod event;
mod field;
mod given;
mod goal;
mod grading;
mod notation;
mod options;
mod parse;
mod prompt;
mod reader;
mod record;
mod stock;

pub use block::{Block, Part, Puzzles};
pub use cut::{Cutter, Pieces};
pub use decode::{Encoding, LineDecoder};
pub use event::{Event, Invalid, Warning};
pub use field::{Field, ReadAs};
pub use given::Given;
pub use grading::GradeOptions;
pub use notation::{AnswerPattern, Labelled, Notation, Reply};
pub use options::{ReadOptions, Scan};
pub use reader::Reader;
