//! Text to boards. `reader` gives each stretch of text to the first of these that takes it: the vector
//! scanner, the `plain` parser, `json`, `csv`, and last the `lenient` one.

mod block;
mod csv;
mod json;
mod lenient;
mod options;
mod parse;
mod plain;
mod reader;
mod record;
mod scanf;

pub use block::{Block, Event, Invalid, Part, Puzzle, Puzzles, Warning};
pub use options::{ReadOptions, Scan};
pub use reader::Reader;
pub use record::Field;
