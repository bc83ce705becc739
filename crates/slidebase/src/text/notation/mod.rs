//! Moves as text. A reply is read in two steps: `find` its answer, then read that one's `steps`.

mod containers;
mod find;
mod kinds;
mod replay;
mod reply;
mod steps;
mod unwrap;
mod write;

pub use kinds::{Labelled, Notation};
pub(crate) use replay::read_length;
pub use reply::Reply;
