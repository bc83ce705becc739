//! The trailer that follows a table's entries. `docs/format.md` accounts for every byte.

use bytemuck::{Pod, Zeroable};

use crate::{Board, Error, Size, error::Result, patterns::Split, rank::FACTORIAL};

const MAGIC: [u8; 8] = *b"SLIDETBL";
const VERSION: u16 = 1;
const KIND_FULL: u8 = 1;
const KIND_PATTERNS: u8 = 2;

pub(super) const TRAILER_LENGTH: usize = size_of::<Stored>();

/// Numbers are little-endian byte arrays, since a file's tail is not aligned.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Stored {
    kind: u8,
    rows: u8,
    cols: u8,
    greatest_distance: u8,
    entries_crc: [u8; 4],
    entry_count: [u8; 8],
    goal: [u8; 16],
    pattern_by_tile: [u8; 16],
    trailer_crc: [u8; 4],
    ending: Ending,
}

/// The fields that every version ends with.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Ending {
    length: [u8; 2],
    version: [u8; 2],
    magic: [u8; 8],
}

impl Stored {
    fn crc(&self) -> [u8; 4] {
        crc32fast::hash(bytemuck::bytes_of(&Self { trailer_crc: [0; 4], ..*self })).to_le_bytes()
    }
}

fn tail<T: Pod>(file: &[u8]) -> Option<T> {
    Some(bytemuck::pod_read_unaligned(&file[file.len().checked_sub(size_of::<T>())?..]))
}

pub(super) fn has_magic(file: &[u8]) -> bool {
    file.ends_with(&MAGIC)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Trailer {
    pub goal: Board,
    /// `None` for a full table.
    pub split: Option<Split>,
    /// For pattern tables, the greatest entry.
    pub greatest_distance: u32,
    pub entries_crc: u32,
}

impl Trailer {
    pub fn entry_count(&self) -> usize {
        match self.split {
            Some(split) => split.patterns.entry_count(),
            None => FACTORIAL[self.goal.size().cells()] as usize,
        }
    }

    pub fn to_bytes(self) -> [u8; TRAILER_LENGTH] {
        let size = self.goal.size();
        let mut stored = Stored {
            kind: if self.split.is_some() { KIND_PATTERNS } else { KIND_FULL },
            rows: size.rows() as u8,
            cols: size.cols() as u8,
            greatest_distance: self.greatest_distance as u8,
            entries_crc: self.entries_crc.to_le_bytes(),
            entry_count: (self.entry_count() as u64).to_le_bytes(),
            goal: [0; 16],
            pattern_by_tile: self.split.map_or([0; 16], |split| split.by_tile),
            trailer_crc: [0; 4],
            ending: Ending {
                length: (TRAILER_LENGTH as u16).to_le_bytes(),
                version: VERSION.to_le_bytes(),
                magic: MAGIC,
            },
        };
        stored.goal[..size.cells()].copy_from_slice(self.goal.tiles());
        stored.trailer_crc = stored.crc();
        bytemuck::cast(stored)
    }

    /// Reads the trailer of a whole file, and checks the file's length against it.
    pub fn read(file: &[u8]) -> Result<Self> {
        let ending = tail::<Ending>(file).filter(|ending| ending.magic == MAGIC).ok_or_else(|| {
            Error::not_a_table(match file.len() {
                0 => "it is empty".into(),
                length => format!("its {length} bytes end in no trailer, so it is cut short or another kind of file"),
            })
        })?;
        let version = u16::from_le_bytes(ending.version);
        if version > VERSION {
            return Err(Error::NewerVersion { found: version.into(), supported: VERSION.into() });
        }
        let stored =
            tail::<Stored>(file).filter(|stored| stored.trailer_crc == stored.crc()).ok_or_else(
                || Error::not_a_table("its trailer does not match the trailer's checksum"),
            )?;
        // Writing it again checks the kind, the counts and the padding in one go.
        let trailer = Self::decode(&stored)
            .filter(|trailer| trailer.to_bytes() == bytemuck::bytes_of(&stored))
            .ok_or_else(|| Error::not_a_table("its trailer's fields describe no table"))?;
        let (found, expected) = (file.len(), trailer.entry_count() + TRAILER_LENGTH);
        if found != expected {
            return Err(Error::not_a_table(format!(
                "it has {found} bytes, but its trailer says {expected}"
            )));
        }
        Ok(trailer)
    }

    fn decode(stored: &Stored) -> Option<Self> {
        let size = Size::new(stored.rows.into(), stored.cols.into()).ok()?;
        Some(Self {
            goal: Board::new(size, stored.goal.get(..size.cells())?).ok()?,
            split: if size.has_full_table() {
                None
            } else {
                Some(Split::recorded(stored.pattern_by_tile)?)
            },
            greatest_distance: stored.greatest_distance.into(),
            entries_crc: u32::from_le_bytes(stored.entries_crc),
        })
    }
}
