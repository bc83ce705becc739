//! Boards and replies in, moves out.

mod decode;
mod notation;
mod read;

pub use decode::LineDecoder;
pub(crate) use decode::{BYTE_ORDER_MARK, END_OF_FILE, LONGEST_LINE, Text, to_ascii_forms};
pub use notation::Notation;
pub(crate) use notation::{Said, read_length};
pub use read::{
    Block, Event, Field, Invalid, Part, Puzzle, Puzzles, ReadOptions, Reader, Scan, Warning,
};
