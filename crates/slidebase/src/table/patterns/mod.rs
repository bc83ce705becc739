//! Additive pattern tables, for 14 to 25 cells, and the descent that they guide.
//!
//! The tiles are split into patterns. A pattern's table holds, for every placing of its tiles, the
//! fewest moves of those tiles that bring them home. No move is counted twice, so the sum over the
//! patterns never exceeds the board's distance.

mod build;
mod descent;
mod estimate;
mod index;
#[cfg(test)]
mod tests;

pub(crate) use build::build_entries;
pub(crate) use estimate::{Indexer, PatternTables, Placed};
