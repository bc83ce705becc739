//! Full tables: one byte for each permutation of the tiles, by its rank. Start with `walk`.

mod build;
mod bulk;
mod census;
mod cursor;
mod entry;
mod lookup;
mod memos;
mod orders;
mod proof;
mod sweep;
mod walk;
mod words;

pub(super) use build::build_entries;
pub(super) use bulk::{NO_SOLUTION, WINDOW, push_words};
pub(super) use cursor::{Cursor, Ranking};
pub(super) use memos::Memos;
pub(crate) use walk::FullTable;
