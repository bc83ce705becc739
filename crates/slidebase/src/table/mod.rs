//! The table as a file, a folder for each `kind` of it, and the `tablebase` that finds one for a goal.

mod arrangements;
mod compact;
mod error;
mod export;
mod file;
mod full;
mod kind;
#[cfg(feature = "mmap")]
mod mapped;
mod names;
mod options;
pub(crate) mod patterns;
mod tablebase;
mod trailer;

pub(crate) use arrangements::{ArrangementTable, Guide};
pub(crate) use error::Result;
pub use error::{Best, Error};
pub use export::ExportFormat;
pub use file::Table;
pub(crate) use full::FullTable;
pub(crate) use kind::Kind;
#[cfg(feature = "mmap")]
pub use mapped::Mapped;
pub use options::BuildOptions;
pub use patterns::Patterns;
pub(crate) use tablebase::Patience;
pub use tablebase::{HeldBytes, HeldTable, Origin, Tablebase};
