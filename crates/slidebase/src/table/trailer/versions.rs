//! Chooses the format version in which a trailer is written or read.

use super::{
    collection,
    ending::{MAGIC, checked_tail},
    fields::{Layout, Trailer},
    fixed, listed,
};
use crate::table::{Error, Result};

const LATEST_VERSION: u16 = 3;

impl Trailer {
    /// Each kind is written in the first version that has room for it.
    pub fn to_bytes(&self) -> Vec<u8> {
        match &self.layout {
            Layout::Full => fixed::write(self, 1, &[]),
            Layout::Patterns(partition, None) => fixed::write(self, 2, &partition.by_tile),
            Layout::Patterns(partition, Some(collection)) => {
                collection::write(self, partition, collection)
            }
            Layout::Compact => fixed::write(self, 3, &[]),
            Layout::Arrangements(catalog) => listed::write(catalog, self.entries_crc),
        }
    }

    /// Reads the trailer of a whole file, and checks the file's length against it.
    pub fn read(file: &[u8]) -> Result<Self> {
        let Some(&[.., low, high]) = file.strip_suffix(&MAGIC) else {
            return Err(Error::not_a_table(match file.len() {
                0 => "it is empty".into(),
                length => format!(
                    "its {length} bytes end in no trailer, so it is cut short or another kind of file"
                ),
            }));
        };
        let version = u16::from_le_bytes([low, high]);
        if version > LATEST_VERSION {
            return Err(Error::NewerVersion {
                found: version.into(),
                supported: LATEST_VERSION.into(),
                file: None,
            });
        }
        let tail = checked_tail(file).ok_or_else(|| {
            Error::not_a_table("its trailer does not match the trailer's checksum")
        })?;
        let trailer = match version {
            ..3 => fixed::read(tail),
            _ => listed::read(tail).or_else(|| collection::read(tail)),
        };
        // Writing it again checks the version, the counts and the padding in one go.
        let trailer = trailer
            .filter(|trailer| trailer.to_bytes() == tail)
            .ok_or_else(|| Error::not_a_table("its trailer's fields describe no table"))?;
        let found = file.len();
        let expected = trailer.entry_count() + tail.len();
        if found != expected {
            return Err(Error::not_a_table(format!(
                "it has {found} bytes, but its trailer says {expected}"
            )));
        }
        Ok(trailer)
    }
}
