//! The table as a file, a folder for each `kind` of it, and the `tablebase` that keeps them.

mod arrangements;
mod compact;
mod entries;
mod error;
mod export;
mod file;
mod full;
mod kind;
#[cfg(feature = "mmap")]
mod mapped;
mod memo;
pub(crate) mod patterns;
mod recipe;
#[cfg(feature = "save")]
mod save;
mod tablebase;
#[cfg(test)]
mod tests;
mod trailer;
mod watched;

pub(crate) use arrangements::{ArrangementTable, Guide, MOST_IN_FILE, MOST_IN_MEMORY};
pub(crate) use entries::Entries;
pub(crate) use error::Result;
pub use error::{Best, Error};
pub use export::ExportFormat;
pub use file::Table;
pub(crate) use full::FullTable;
pub(crate) use kind::{Exact, Kind};
#[cfg(feature = "mmap")]
pub use mapped::Mapped;
pub use patterns::Patterns;
pub use recipe::Recipe;
#[cfg(feature = "save")]
pub use save::Destination;
pub use tablebase::{HeldBytes, HeldTable, Origin, Tablebase};
pub(crate) use watched::Watched;
