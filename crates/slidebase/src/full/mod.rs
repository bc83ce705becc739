//! Full tables: one entry for every permutation of the tiles.

mod build;
mod entry;
mod lookup;
mod orders;
mod proof;
mod sweep;

pub(crate) use build::build_entries;
pub use build::pack_answers;
pub(crate) use lookup::FullTable;
