//! Moves as text. A reply is read in two steps: `find` its answer, then read that one's `steps`.

mod find;
mod kinds;
mod replay;
mod steps;
mod write;

pub use kinds::{Labelled, Notation};
pub(crate) use replay::read_length;
pub use write::append_number;
