//! Notices a table's file being written into while it is open, after which its checks mean nothing.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{Error, Result};

/// An open file, with the length and the time of change that it had when it was opened. Renaming or
/// deleting it changes neither.
pub(crate) struct Watched {
    pub path: PathBuf,
    pub(super) file: File,
    stamp: (u64, Option<SystemTime>),
}

fn stamp_of(file: &File) -> io::Result<(u64, Option<SystemTime>)> {
    let metadata = file.metadata()?;
    Ok((metadata.len(), metadata.modified().ok()))
}

impl Watched {
    #[cfg_attr(not(feature = "mmap"), allow(dead_code))]
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        Ok(Self { path: path.into(), stamp: stamp_of(&file)?, file })
    }

    pub fn has_changed(&self) -> bool {
        stamp_of(&self.file).ok() != Some(self.stamp)
    }

    pub fn check(&self) -> Result<()> {
        if self.has_changed() {
            return Err(Error::damaged("its file changed while it was open").in_file(&self.path));
        }
        Ok(())
    }
}
