//! Moves as text.
//!
//! A reply is read in steps, each in time that is linear in its length. `unwrap` makes plain text of
//! it, `words` and `phrases` cut that up, and `steps` reads a phrase's moves. `blocks` joins those,
//! `answer` chooses among them, and `replay` plays it. `english` has what is known of the prose around moves.

mod answer;
mod blocks;
mod english;
mod kinds;
mod pattern;
mod phrases;
mod replay;
mod steps;
mod unwrap;
mod words;
mod write;

pub use kinds::{Labelled, Notation};
pub use pattern::AnswerPattern;
pub use replay::Reply;
pub(crate) use replay::read_length;
