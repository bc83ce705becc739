//! IDA*, for the boards whose distances no table has.
//!
//! `deepen` raises the bound, and `round` shares the tree under one bound among threads. Each subtree
//! is searched by the loop in `depth_first`, whose cases are the heuristics: `conflicts` with no table,
//! `partitioned` and `collected` with pattern tables, and `guided` under any rules. A search that
//! is stopped leaves its `place`, from which another can go on.

pub(crate) mod beam;
mod collected;
mod conflicts;
mod deepen;
mod depth_first;
mod guided;
mod heuristic;
mod leads;
mod partitioned;
mod place;
mod pruner;
mod round;
#[cfg(test)]
mod tests;
mod thresholds;
mod upper;

pub use beam::Effort;
pub(crate) use collected::Collected;
pub(crate) use conflicts::Conflicts;
pub(crate) use deepen::{Search, Start};
pub(crate) use guided::Guided;
pub(crate) use heuristic::{Descent, Heuristic};
pub(crate) use place::Place;
