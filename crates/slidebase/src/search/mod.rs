//! IDA*, where no table has every distance. A heuristic estimates, and descends under one bound.

pub(crate) mod beam;
mod conflicts;
mod deepen;
mod descent;
mod guided;
mod heuristic;
mod pruner;
mod round;
#[cfg(test)]
mod tests;
mod upper;

pub use beam::Effort;
pub(crate) use conflicts::Conflicts;
pub(crate) use deepen::{Search, Start};
pub(crate) use guided::Guided;
pub(crate) use heuristic::{Descent, Heuristic};
