//! The table as a file: its trailer, and building, opening, verifying and exporting it.

mod bytes;
mod export;
#[cfg(feature = "mmap")]
mod mapped;
mod stored;
mod trailer;

pub use bytes::Table;
pub use export::ExportFormat;
#[cfg(feature = "mmap")]
pub use mapped::Mapped;
pub(crate) use stored::{Stored, View};
