//! Additive pattern tables, for 14 to 25 cells.
//!
//! The tiles are split into patterns. A pattern's table holds, for every placing of its tiles, the
//! fewest moves of those tiles that bring them home. No move is counted twice, so the sum over the
//! patterns never exceeds the board's distance.

mod build;
mod collection;
mod estimate;
mod index;
mod levels;
mod partition;
mod slide;

pub(crate) use build::Builder;
pub(crate) use collection::{
    BitIndex, Collection, CollectionTables, KnownDistances, Lookups, Preview, Tracked, Tracker,
    append_entries,
};
pub(crate) use estimate::{Indexer, Lookup, PatternTables, Placed};
pub(crate) use partition::Partition;
pub use partition::Patterns;
