//! The trailer that follows a table's entries. `docs/format.md` accounts for every byte.

mod collection;
mod fixed;
mod listed;

use super::{
    Error, Patterns, Result,
    arrangements::Catalog,
    compact::compact_length,
    patterns::{Collection, Partition},
};
use crate::puzzle::{Board, FACTORIAL};

pub(super) use collection::COLLECTION_TRAILER;
pub(super) use fixed::trailer_length;

const MAGIC: [u8; 8] = *b"SLIDETBL";
const LATEST_VERSION: u16 = 3;
/// Every version ends with its length in two bytes.
pub(super) const LONGEST_TRAILER: usize = u16::MAX as usize;

pub(super) fn has_magic(file: &[u8]) -> bool {
    file.ends_with(&MAGIC)
}

/// What the entries are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Full,
    Patterns(Partition, Option<Collection>),
    Compact,
    Arrangements(Box<Catalog>),
}

impl Layout {
    pub fn of_patterns(goal: &Board, patterns: Patterns) -> Self {
        let collection = match patterns.has_collection(goal.size()) {
            true => Collection::for_goal(goal),
            false => None,
        };
        Self::Patterns(Partition::for_goal(goal, patterns), collection)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trailer {
    pub goal: Board,
    pub layout: Layout,
    /// For pattern tables, the greatest entry. A catalog has its own.
    pub greatest_distance: u32,
    pub entries_crc: u32,
}

impl Trailer {
    /// In bytes.
    pub fn entry_count(&self) -> usize {
        match &self.layout {
            Layout::Full => FACTORIAL[self.goal.size().cells()] as usize,
            Layout::Patterns(partition, None) => partition.entry_count(),
            Layout::Patterns(partition, Some(_)) => {
                partition.entry_count() + Collection::ENTRY_COUNT
            }
            Layout::Compact => compact_length(self.goal.size()),
            Layout::Arrangements(catalog) => catalog.entry_count() as usize,
        }
    }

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

/// The bytes that every version ends with: a checksum, the length, the version and the magic.
const ENDING: usize = 16;

/// Appends the ending to a trailer's fields.
fn sealed(mut fields: Vec<u8>, version: u16) -> Vec<u8> {
    let crc_place = fields.len();
    fields.extend([0; 4]);
    fields.extend(((crc_place + ENDING) as u16).to_le_bytes());
    fields.extend(version.to_le_bytes());
    fields.extend(MAGIC);
    let crc = crc32fast::hash(&fields);
    fields[crc_place..][..4].copy_from_slice(&crc.to_le_bytes());
    fields
}

/// The trailer's bytes, where they match their checksum.
fn checked_tail(file: &[u8]) -> Option<&[u8]> {
    let ending: &[u8; ENDING] = file.last_chunk()?;
    let length = usize::from(u16::from_le_bytes([ending[4], ending[5]]));
    let version = u16::from_le_bytes([ending[6], ending[7]]);
    let tail = &file[file.len().checked_sub(length)?..];
    let fields = &tail[..length.checked_sub(ENDING)?];
    (sealed(fields.into(), version) == tail).then_some(tail)
}
