//! IDA*, where no table has every distance. A heuristic estimates, and descends under one bound.

mod batched;
pub(crate) mod beam;
mod collected;
mod conflicts;
mod deepen;
mod guided;
mod heuristic;
mod leads;
mod partitioned;
mod pruner;
mod round;
#[cfg(test)]
mod tests;
mod upper;

pub use beam::Effort;
pub(crate) use collected::Collected;
pub(crate) use conflicts::Conflicts;
pub(crate) use deepen::{Search, Start};
pub(crate) use guided::Guided;
pub(crate) use heuristic::{Descent, Heuristic};
