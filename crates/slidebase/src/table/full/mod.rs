//! Tables that know every board: one byte for each permutation.

mod build;
mod bulk;
mod census;
mod cursor;
mod entry;
mod orders;
mod proof;
mod sweep;
mod walk;

pub(crate) use build::build_entries;
pub(crate) use bulk::{Memos, recall_distances};
pub(crate) use cursor::{Cursor, Ranking};
pub(crate) use walk::FullTable;
