//! A table's bytes: building, opening and verifying them.

mod export;
#[cfg(feature = "mmap")]
mod mapped;
mod trailer;

use std::fmt;

pub use export::ExportFormat;
#[cfg(feature = "mmap")]
pub use mapped::Mapped;
use trailer::{TRAILER_LENGTH, Trailer, has_magic};

use crate::{
    Board, BuildOptions, Error, Patterns, Size, Solver,
    checksum::Checksum,
    error::Result,
    full::{self, FullTable},
    patterns::{self, PatternTables, Split},
    rank::FACTORIAL,
    solver::Source,
    symmetry::{GoalMap, Symmetry, canonical_cell},
};

/// Entries up to this size are checksummed on opening.
const CHECKSUM_LIMIT: usize = 4 << 20;
const BARE_LENGTH: usize = FACTORIAL[Size::EIGHT_PUZZLE.cells()] as usize;

/// A table for one size and goal, over any bytes. Ask it questions through a [`Solver`].
///
/// Sizes up to 12 cells have a *full table*, with an entry for every board. 4x4 has *pattern
/// tables*, which guide a search.
#[derive(Clone)]
pub struct Table<B = Vec<u8>> {
    bytes: B,
    trailer: Trailer,
    checksum: Checksum,
}

impl Table {
    /// Searches from `goal` and keeps the table in memory. The same goal always gives the same bytes.
    ///
    /// 3x3 takes a few milliseconds; 12 cells and 4x4 take seconds and hundreds of megabytes.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn build(goal: &Board) -> Result<Self> {
        Self::build_with(goal, &BuildOptions::default())
    }

    /// [`build`](Self::build), with a choice of patterns, threads and progress.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn build_with(goal: &Board, options: &BuildOptions) -> Result<Self> {
        let split =
            (!goal.size().has_full_table()).then(|| Split::for_goal(goal, options.patterns));
        Self::build_split(goal, split, options)
    }

    fn build_split(goal: &Board, split: Option<Split>, options: &BuildOptions) -> Result<Self> {
        let (mut bytes, greatest_distance) = match &split {
            Some(split) => patterns::build_entries(goal, split, TRAILER_LENGTH, options)?,
            None => full::build_entries(goal, TRAILER_LENGTH, options)?,
        };
        let trailer =
            Trailer { goal: *goal, split, greatest_distance, entries_crc: crc32fast::hash(&bytes) };
        bytes.extend(trailer.to_bytes());
        Ok(Self { bytes, trailer, checksum: Checksum::trusted(trailer.entries_crc) })
    }

    /// The length of the file for a table of this size. Only 4x4's depends on `patterns`.
    pub fn file_length(size: Size, patterns: Patterns) -> u64 {
        let entries = if size.has_full_table() {
            FACTORIAL[size.cells()]
        } else {
            patterns.entry_count() as u64
        };
        entries + TRAILER_LENGTH as u64
    }

    /// The conventional names of the files that serve `goal`: `3x3.sbt` where its blank is in a
    /// corner, else as in `3x3-r2c2.sbt`. The first is for its own size, any other for the transposed.
    pub fn file_names(goal: &Board) -> Vec<String> {
        let name = |symmetry: Symmetry| {
            let size = symmetry.size(goal.size());
            match size.row_and_col(canonical_cell(size, symmetry.cell(goal.size(), goal.blank()))) {
                (0, 0) => format!("{size}.sbt"),
                (row, col) => format!("{size}-r{}c{}.sbt", row + 1, col + 1),
            }
        };
        let transposed = Symmetry::all().find(|symmetry| symmetry.size(goal.size()) != goal.size());
        std::iter::once(Symmetry::default()).chain(transposed).map(name).collect()
    }
}

impl<B: AsRef<[u8]>> Table<B> {
    /// Reads a table from the bytes of a `.sbt` file, or from 3x3's entries alone.
    ///
    /// This checks the trailer, the length, and the checksum of entries up to 4 MiB. Entries with no
    /// trailer are proved as by [`verify`](Self::verify).
    ///
    /// # Errors
    /// [`Error::NotATable`], [`Error::NewerVersion`] or [`Error::Damaged`].
    pub fn from_bytes(bytes: B) -> Result<Self> {
        let file = bytes.as_ref();
        if file.len() == BARE_LENGTH && !has_magic(file) {
            let FullTable { goal, greatest_distance, .. } =
                FullTable::from_bare(file).map_err(|error| {
                    Error::not_a_table(format!(
                        "it has no trailer, and read as bare 3x3 entries, {error}"
                    ))
                })?;
            let trailer = Trailer {
                goal,
                split: None,
                greatest_distance,
                entries_crc: crc32fast::hash(file),
            };
            return Ok(Self { bytes, trailer, checksum: Checksum::trusted(trailer.entries_crc) });
        }
        let trailer = Trailer::read(file)?;
        let table = Self { bytes, trailer, checksum: Checksum::unchecked(trailer.entries_crc) };
        if table.entries().len() <= CHECKSUM_LIMIT {
            table.checksum.check(table.entries())?;
        }
        Ok(table)
    }

    /// Reads a `.sbt` file's bytes without reading its entries, for a table that is compiled into
    /// the program. Wrong entries can then give wrong distances, but never a panic or an illegal move.
    ///
    /// # Errors
    /// [`Error::NotATable`] or [`Error::NewerVersion`].
    pub fn from_trusted_bytes(bytes: B) -> Result<Self> {
        let trailer = Trailer::read(bytes.as_ref())?;
        Ok(Self { bytes, trailer, checksum: Checksum::trusted(trailer.entries_crc) })
    }

    /// The goal that the table was searched from. Its size is the table's.
    pub fn goal(&self) -> Board {
        self.trailer.goal
    }

    /// How the tiles are split, for pattern tables.
    pub fn patterns(&self) -> Option<Patterns> {
        self.trailer.split.map(|split| split.patterns)
    }

    /// The entries. In a full table, byte `i` belongs to the board of [`Rank`](crate::Rank) `i`.
    pub fn entries(&self) -> &[u8] {
        &self.bytes.as_ref()[..self.trailer.entry_count()]
    }

    /// A solver for the table's own goal.
    pub fn solver(&self) -> Solver<'_> {
        Solver::new(self.goal(), self.source(), GoalMap::identity(&self.goal()))
    }

    /// A solver for any goal whose blank a flip or transposition carries to that of the table's
    /// goal. So one table serves all four corners, and a 3x4 table serves 4x3.
    ///
    /// # Errors
    /// [`Error::GoalNotServed`].
    pub fn solver_for(&self, goal: &Board) -> Result<Solver<'_>> {
        match GoalMap::between(goal, &self.trailer.goal) {
            Some(map) => Ok(Solver::new(*goal, self.source(), map)),
            None => Err(Error::GoalNotServed { goal: *goal, table_goal: self.goal() }),
        }
    }

    /// Checks the checksum, then proves every entry right. Pattern tables are rebuilt and compared.
    ///
    /// # Errors
    /// [`Error::Damaged`], or [`Error::OutOfMemory`] for pattern tables.
    pub fn verify(&self, options: &BuildOptions) -> Result<()> {
        Checksum::unchecked(self.trailer.entries_crc).check(self.entries())?;
        if let Source::Full(table) = self.source() {
            return table.prove(options);
        }
        let rebuilt = Table::build_split(&self.trailer.goal, self.trailer.split, options)?;
        match self
            .bytes
            .as_ref()
            .iter()
            .zip(&rebuilt.bytes)
            .position(|(found, right)| found != right)
        {
            None => Ok(()),
            Some(index) => Err(Error::damaged(format!(
                "byte {index} is {:#04x}, and should be {:#04x}",
                self.bytes.as_ref()[index],
                rebuilt.bytes[index]
            ))),
        }
    }

    fn source(&self) -> Source<'_> {
        let Trailer { goal, split, greatest_distance, .. } = self.trailer;
        let (entries, checksum) = (self.entries(), &self.checksum);
        match split {
            Some(split) => Source::Patterns(PatternTables { entries, checksum, goal, split }),
            None => Source::Full(FullTable {
                entries,
                goal,
                greatest_distance,
                checksum: Some(checksum),
            }),
        }
    }
}

impl<B> fmt::Debug for Table<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("goal", &self.trailer.goal).finish_non_exhaustive()
    }
}
