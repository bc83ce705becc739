//! IDA*, for the sizes that have no full table. A guide estimates, and descends under one bound.

pub(crate) mod beam;
mod conflicts;
mod deepen;
mod descent;
mod guide;
mod pruner;
#[cfg(test)]
mod tests;

pub use beam::Effort;
pub(crate) use conflicts::Conflicts;
pub(crate) use deepen::Search;
pub(crate) use guide::{Descent, Guide};
pub(crate) use pruner::PRUNED;
