//! The trailer that follows a table's entries. `docs/format.md` accounts for every byte.

mod collection;
mod ending;
mod fields;
mod fixed;
mod listed;
mod versions;

pub(super) use collection::COLLECTION_TRAILER;
pub(super) use ending::{LONGEST_TRAILER, has_magic};
pub(super) use fields::{Layout, Trailer};
pub(super) use fixed::trailer_length;
