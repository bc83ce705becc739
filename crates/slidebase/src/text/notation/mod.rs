//! Moves as text. A reply is read in two steps: `find` its answer, then read that one's `steps`.

mod find;
mod replay;
mod steps;

pub use replay::Notation;
pub(crate) use replay::{Said, read_length};
