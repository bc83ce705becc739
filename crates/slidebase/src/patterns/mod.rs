//! Additive pattern tables for 4x4, and the search that they guide.
//!
//! The tiles are split into patterns. A pattern's table holds, for every placing of its tiles, the
//! fewest moves of those tiles that bring them home. No move is counted twice, so the sum over the
//! patterns never exceeds the board's distance.

mod build;
mod estimate;
mod index;
mod search;
mod split;

pub(crate) use build::build_entries;
pub(crate) use search::{Limits, PatternTables, Search};
pub use split::Patterns;
pub(crate) use split::Split;

const SIZE: crate::Size = crate::Size::FIFTEEN_PUZZLE;
const CELLS: usize = SIZE.cells();
