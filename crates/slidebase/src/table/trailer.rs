//! The trailer that follows a table's entries. `docs/format.md` accounts for every byte.

use bytemuck::{Pod, Zeroable};

use crate::{
    puzzle::{Board, FACTORIAL, Size},
    table::{Error, Result, compact::compact_length, patterns::Partition},
};

const MAGIC: [u8; 8] = *b"SLIDETBL";
const LATEST_VERSION: u16 = 2;
/// Version 1 has room for so many cells, and version 2 for as many more.
const CELLS: usize = 16;
pub(super) const LONGEST_TRAILER: usize = size_of::<Fields>();

/// Numbers are little-endian byte arrays, since a file's tail is not aligned.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Fields {
    // Version 1 lacks these two.
    more_goal: [u8; CELLS],
    more_patterns: [u8; CELLS],
    kind: u8,
    rows: u8,
    cols: u8,
    greatest_distance: u8,
    entries_crc: [u8; 4],
    entry_count: [u8; 8],
    goal: [u8; CELLS],
    pattern_by_tile: [u8; CELLS],
    trailer_crc: [u8; 4],
    // Every version ends with these three.
    length: [u8; 2],
    version: [u8; 2],
    magic: [u8; 8],
}

fn length_in(version: u16) -> usize {
    LONGEST_TRAILER - if version < 2 { 2 * CELLS } else { 0 }
}

fn version_for(size: Size) -> u16 {
    if size.cells() <= CELLS { 1 } else { 2 }
}

pub(super) fn trailer_length(size: Size) -> usize {
    length_in(version_for(size))
}

impl Fields {
    fn bytes(&self) -> &[u8] {
        &bytemuck::bytes_of(self)[LONGEST_TRAILER - length_in(u16::from_le_bytes(self.version))..]
    }

    fn crc(&self) -> [u8; 4] {
        crc32fast::hash(Self { trailer_crc: [0; 4], ..*self }.bytes()).to_le_bytes()
    }
}

pub(super) fn has_magic(file: &[u8]) -> bool {
    file.ends_with(&MAGIC)
}

/// What the entries are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Full,
    Patterns(Partition),
    Compact,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Trailer {
    pub goal: Board,
    pub layout: Layout,
    /// For pattern tables, the greatest entry.
    pub greatest_distance: u32,
    pub entries_crc: u32,
}

impl Trailer {
    /// In bytes.
    pub fn entry_count(&self) -> usize {
        match self.layout {
            Layout::Full => FACTORIAL[self.goal.size().cells()] as usize,
            Layout::Patterns(partition) => partition.entry_count(),
            Layout::Compact => compact_length(self.goal.size()),
        }
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let size = self.goal.size();
        let (kind, patterns) = match &self.layout {
            Layout::Full => (1, &[][..]),
            Layout::Patterns(partition) => (2, &partition.by_tile[..]),
            Layout::Compact => (3, &[][..]),
        };
        let part = |bytes: &[u8], first: usize| {
            std::array::from_fn(|index| bytes.get(first + index).copied().unwrap_or(0))
        };
        let mut fields = Fields {
            more_goal: part(self.goal.tiles(), CELLS),
            more_patterns: part(patterns, CELLS),
            kind,
            rows: size.rows() as u8,
            cols: size.cols() as u8,
            greatest_distance: self.greatest_distance as u8,
            entries_crc: self.entries_crc.to_le_bytes(),
            entry_count: (self.entry_count() as u64).to_le_bytes(),
            goal: part(self.goal.tiles(), 0),
            pattern_by_tile: part(patterns, 0),
            trailer_crc: [0; 4],
            length: (trailer_length(size) as u16).to_le_bytes(),
            version: version_for(size).to_le_bytes(),
            magic: MAGIC,
        };
        fields.trailer_crc = fields.crc();
        fields.bytes().into()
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
        let mut fields = Fields::zeroed();
        let tail = &file[file.len().saturating_sub(length_in(version))..];
        bytemuck::bytes_of_mut(&mut fields)[LONGEST_TRAILER - tail.len()..].copy_from_slice(tail);
        if fields.trailer_crc != fields.crc() {
            return Err(Error::not_a_table("its trailer does not match the trailer's checksum"));
        }
        // Writing it again checks the version, the counts and the padding in one go.
        let trailer = Self::decode(&fields)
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

    fn decode(fields: &Fields) -> Option<Self> {
        let size = Size::new(fields.rows.into(), fields.cols.into()).ok()?;
        let partition = Partition {
            size,
            by_tile: *[fields.pattern_by_tile, fields.more_patterns]
                .as_flattened()
                .first_chunk()?,
        };
        Some(Self {
            goal: Board::new(
                size,
                [fields.goal, fields.more_goal].as_flattened().get(..size.cells())?,
            )
            .ok()?,
            layout: match (fields.kind, size.has_full_table()) {
                (1, true) => Layout::Full,
                (2, false) if size.has_table() => {
                    partition.patterns().map(|_| Layout::Patterns(partition))?
                }
                (3, true) => Layout::Compact,
                _ => return None,
            },
            greatest_distance: fields.greatest_distance.into(),
            entries_crc: u32::from_le_bytes(fields.entries_crc),
        })
    }
}
