//! The table as a file: its trailer, and building, opening, verifying and exporting it.

mod bytes;
mod error;
mod export;
pub(crate) mod full;
pub(crate) mod kernels;
#[cfg(feature = "mmap")]
mod mapped;
mod options;
mod partition;
pub(crate) mod patterns;
mod stored;
mod tablebase;
mod trailer;

pub use bytes::Table;
pub use error::Error;
pub(crate) use error::Result;
pub use export::ExportFormat;
pub(crate) use full::{CompactTable, Frame, FullTable, Memos, compact_length, recall_distances};
pub(crate) use kernels::{Layout, NO_SOLUTION, TILES, UNSOLVABLE, WINDOW};
#[cfg(feature = "mmap")]
pub use mapped::Mapped;
pub use options::BuildOptions;
pub(crate) use options::{out_of_memory, reserved, set_bits, zeroed_words};
pub use partition::Patterns;
pub(crate) use partition::{Pattern, Split};
pub(crate) use patterns::{Indexer, PatternTables, Placed};
pub(crate) use stored::{Stored, View};
pub use tablebase::{HeldBytes, HeldTable, Origin, Tablebase};
