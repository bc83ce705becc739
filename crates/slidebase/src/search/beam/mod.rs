//! Short solutions with no proof, on any size.
//!
//! `fallback` can always place one more outer line. A beam search of `layers`, led by a `score`, does better where it
//! gets through, and hands its best board on where it does not. `plan` puts them in turn.

mod fallback;
mod layers;
mod plan;
mod region;
mod score;

pub use plan::Effort;
pub(crate) use plan::{gather, solve};
