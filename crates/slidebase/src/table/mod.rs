//! The table as a file: its trailer, and building, opening, verifying and exporting it.

mod compact;
mod error;
mod export;
mod file;
mod full;
#[cfg(feature = "mmap")]
mod mapped;
mod options;
pub(crate) mod patterns;
mod stored;
mod tablebase;
mod trailer;

pub(crate) use compact::{CompactTable, compact_length};
pub use error::Error;
pub(crate) use error::Result;
pub use export::ExportFormat;
pub use file::Table;
pub(crate) use full::{FullTable, Memos, Ranking, recall_distances};
#[cfg(feature = "mmap")]
pub use mapped::Mapped;
pub use options::BuildOptions;
pub(crate) use options::{out_of_memory, reserved, set_bits, zeroed_words};
pub use patterns::Patterns;
pub(crate) use patterns::{Indexer, PatternTables, Placed};
pub(crate) use patterns::{Lookup, Partition, Pattern};
pub(crate) use stored::{Stored, View};
pub use tablebase::{HeldBytes, HeldTable, Origin, Tablebase};
