//! What a trailer says, in whichever format version it is written.

use crate::{
    puzzle::{Board, FACTORIAL, Size},
    table::{
        arrangements::Catalog,
        compact::compact_length,
        patterns::{Collection, Partition, Patterns},
    },
};

/// Entries of up to so many bytes are checked whole on opening. More have a checksum for each block.
pub(crate) const SMALL_TABLE: usize = 4 << 20;

/// Which checksums a file has, besides that of all its entries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Blocks {
    /// None, as in versions 1 to 3.
    Whole,
    /// Version 3's arrangement tables list one for each 128 KiB in their trailer.
    Listed(Vec<[u8; 4]>),
    /// Version 4 stores one for each 2 to this power of bytes, after the entries.
    Stored { shift: u8 },
}

impl Blocks {
    pub const LISTED_SHIFT: u8 = 17;
    /// Blocks of 4 KiB. `docs/format.md` gives the reason.
    pub const STORED_SHIFT: u8 = 12;
    /// A block of this size has all the entries of any table.
    pub const LARGEST_SHIFT: u8 = 31;

    /// A block has 2 to this power of entries.
    pub fn shift(&self) -> u8 {
        match self {
            Self::Whole => Self::LARGEST_SHIFT,
            Self::Listed(_) => Self::LISTED_SHIFT,
            Self::Stored { shift } => *shift,
        }
    }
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
    /// In bytes. A trailer can claim more than a 32-bit `usize` holds.
    pub fn entry_count(&self, size: Size) -> u64 {
        match self {
            Self::Full => FACTORIAL[size.cells()],
            Self::Patterns(partition, None) => partition.entry_count() as u64,
            Self::Patterns(partition, Some(collection)) => {
                (partition.entry_count() + collection.entry_count()) as u64
            }
            Self::Compact => compact_length(size) as u64,
            Self::Arrangements(catalog) => catalog.entry_count(),
        }
    }

    pub fn of_patterns(goal: &Board, patterns: Patterns) -> Self {
        Self::Patterns(Partition::for_goal(goal, patterns), patterns.collection(goal))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trailer {
    pub goal: Board,
    pub layout: Layout,
    /// For pattern tables, the greatest entry. A catalog has its own.
    pub greatest_distance: u32,
    pub entries_crc: u32,
    pub blocks: Blocks,
}

impl Trailer {
    /// In bytes.
    pub fn entry_count(&self) -> u64 {
        self.layout.entry_count(self.goal.size())
    }

    /// The number of checksums of single blocks.
    pub fn block_count(&self) -> u64 {
        match self.blocks {
            Blocks::Whole => 0,
            _ => self.entry_count().div_ceil(1 << self.blocks.shift()),
        }
    }

    /// The length of all that comes before the trailer.
    pub fn start(&self) -> u64 {
        match self.blocks {
            Blocks::Stored { .. } => self.entry_count() + 4 * self.block_count(),
            _ => self.entry_count(),
        }
    }
}
