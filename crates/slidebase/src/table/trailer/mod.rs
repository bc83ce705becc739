//! The trailer that follows a table's entries. `docs/format.md` accounts for every byte.

mod collection;
mod ending;
mod fields;
mod fixed;
mod listed;
mod versions;

pub(super) use ending::{LONGEST_TRAILER, has_magic};
pub(super) use fields::{Blocks, Layout, SMALL_TABLE, Trailer};
