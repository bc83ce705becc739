//! Tables in memory-mapped files.

use std::path::Path;

use memmap2::{Mmap, MmapOptions};

use super::{file::Table, trailer::SMALL_TABLE, watched::Watched};
use crate::table::{Error, Result};

/// The bytes of a file that [`Table::open`] has mapped.
#[derive(Debug)]
pub struct Mapped(Mmap);

impl AsRef<[u8]> for Mapped {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Table<Mapped> {
    /// Maps a table file, and checks it as [`from_bytes`](Self::from_bytes) does.
    ///
    /// While the table is open its file may be deleted, or replaced by a rename. Once it has been
    /// written into, every question ends in [`Error::Damaged`]. Cutting it short in the very midst of a
    /// question raises `SIGBUS`, as for any mapped file.
    ///
    /// # Errors
    /// [`Error::Io`], and those of [`from_bytes`](Self::from_bytes).
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::map(path).map_err(|error| error.in_file(path))
    }

    #[allow(unsafe_code)]
    fn map(path: &Path) -> Result<Self> {
        // Asked before opening, which on a named pipe would wait for a writer.
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            let what =
                if metadata.is_dir() { "it is a directory" } else { "it is not a regular file" };
            return Err(Error::not_a_table(what));
        }
        let watched = Watched::open(path)?;
        let mut options = MmapOptions::new();
        if metadata.len() <= SMALL_TABLE as u64 {
            // The checksum reads every page, and one call is quicker than a fault for each.
            options.populate();
        }
        // SAFETY: the mapping is read-only, and tables are replaced by rename, never changed in
        // place. Where another program does change one, no result that used it is given out.
        let table = Self::from_bytes(Mapped(unsafe { options.map(&watched.file) }?))?;
        Ok(table.watching(watched))
    }
}
