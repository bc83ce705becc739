//! Tables that know every board: one byte for each permutation, or one bit for each solvable board.

mod build;
mod census;
mod compact;
mod entry;
mod lockstep;
mod memo;
mod orders;
mod pages;
mod proof;
mod spot;
mod sweep;
mod walk;

pub(crate) use build::build_entries;
pub(crate) use compact::{CompactTable, compact_length, compress};
pub(crate) use memo::{Memos, recall_distances};
pub(crate) use spot::Frame;
pub(crate) use walk::FullTable;
