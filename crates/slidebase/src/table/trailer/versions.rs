//! Chooses the format version in which a trailer is written or read.

use super::{
    collection,
    ending::{ENDING, MAGIC, checked_tail, sealed},
    fields::{Blocks, Layout, Trailer},
    fixed, listed,
};
use crate::table::{Error, Result};

const LATEST_VERSION: u16 = 4;

impl Trailer {
    /// Each kind is written in the first version that has room for it. Version 4 has the same
    /// fields, and then that version's number and the size of its blocks.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut fields, version) = match &self.layout {
            Layout::Full => fixed::write(self, 1, &[]),
            Layout::Patterns(partition, None) => fixed::write(self, 2, &partition.by_tile),
            Layout::Patterns(partition, Some(collection)) => {
                (collection::write(self, partition, collection), 3)
            }
            Layout::Compact => fixed::write(self, 3, &[]),
            Layout::Arrangements(catalog) => (listed::write(self, catalog), 3),
        };
        let Blocks::Stored { shift } = self.blocks else { return sealed(fields, version.into()) };
        fields.extend([version, shift]);
        sealed(fields, 4)
    }

    /// The checksum of each block, in a file that has this trailer.
    pub fn checksums<'f>(&'f self, file: &'f [u8]) -> &'f [[u8; 4]] {
        match &self.blocks {
            Blocks::Whole => &[],
            Blocks::Listed(checksums) => checksums,
            Blocks::Stored { .. } => {
                file[self.entry_count() as usize..self.start() as usize].as_chunks().0
            }
        }
    }

    fn of_fields(fields: &[u8], version: u16) -> Option<Self> {
        match (version, fields) {
            (..3, _) => fixed::read(fields),
            (3, _) => listed::read(fields).or_else(|| collection::read(fields)),
            (_, &[ref fields @ .., earlier @ ..=3, shift @ ..Blocks::LARGEST_SHIFT]) => {
                Some(Self {
                    blocks: Blocks::Stored { shift },
                    ..Self::of_fields(fields, earlier.into())?
                })
            }
            _ => None,
        }
    }

    /// Reads the trailer of a whole file, and checks the file's length against it.
    pub fn read(file: &[u8]) -> Result<Self> {
        let Some(&[.., low, high]) = file.strip_suffix(&MAGIC) else {
            return Err(Error::not_a_table(match file.len() {
                0 => "it is empty".into(),
                length => format!(
                    "its {length} bytes do not end in a table's trailer, so it is cut short or another kind of file"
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
        let lists_each_block = |trailer: &Self| match &trailer.blocks {
            Blocks::Listed(listed) => listed.len() as u64 == trailer.block_count(),
            _ => true,
        };
        // Writing it again checks the version, the counts and the padding in one go.
        let trailer = Self::of_fields(&tail[..tail.len() - ENDING], version)
            .filter(|trailer| trailer.to_bytes() == tail && lists_each_block(trailer))
            .ok_or_else(|| Error::not_a_table("its trailer's fields do not describe a table"))?;
        let found = file.len() as u64;
        let expected = trailer.start() + tail.len() as u64;
        if found != expected {
            return Err(Error::not_a_table(format!(
                "it has {found} bytes, but its trailer says {expected}"
            )));
        }
        Ok(trailer)
    }
}
