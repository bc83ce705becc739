//! IDA*, for the sizes that have no full table. A heuristic estimates, and descends under one bound.

pub(crate) mod beam;
mod conflicts;
mod deepen;
mod descent;
mod heuristic;
mod pruner;
#[cfg(test)]
mod tests;

pub use beam::Effort;
pub(crate) use conflicts::Conflicts;
pub(crate) use deepen::Search;
pub(crate) use heuristic::Heuristic;
