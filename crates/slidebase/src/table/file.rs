//! A table's bytes: building, opening and verifying them.

use std::fmt;

use super::{
    stored::{Facts, Stored, View, compare},
    trailer::{Kind, LONGEST_TRAILER, Trailer, has_magic, trailer_length},
};
use crate::{
    puzzle::{Board, FACTORIAL, Size, Symmetry, canonical_cell},
    support::Checksum,
    table::{BuildOptions, Error, FullTable, Partition, Patterns, Ranking, Result, full, patterns},
};

/// Entries up to this size are checksummed on opening.
pub(super) const CHECKSUM_LIMIT: usize = 4 << 20;
const BARE_LENGTH: usize = FACTORIAL[Size::EIGHT_PUZZLE.cells()] as usize;

/// A table for one size and goal, over any bytes. Ask it questions through a [`Solver`](crate::Solver).
///
/// Sizes up to 12 cells have a *full table*, with an entry for every board, or a *compact* one with a
/// bit for every solvable board. Sizes up to 25 cells have *pattern tables*, which guide a search. It
/// prints as its size and kind.
#[derive(Clone)]
pub struct Table<B = Vec<u8>> {
    bytes: B,
    pub(crate) facts: Box<Facts>,
}

impl Table {
    /// Searches from `goal` and keeps the table in memory. The same goal always gives the same bytes.
    ///
    /// 3x3 takes a few milliseconds; 12 cells and more take seconds and hundreds of megabytes.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`], or [`Error::TooLargeForTable`].
    pub fn build(goal: &Board) -> Result<Self> {
        Self::build_with(goal, &BuildOptions::default())
    }

    /// [`build`](Self::build), with a choice of kind, threads and progress.
    ///
    /// # Errors
    /// As for `build`; [`Error::Stopped`]; and [`Error::NeedsFullTable`] for a compact table.
    pub fn build_with(goal: &Board, options: &BuildOptions) -> Result<Self> {
        let size = goal.size();
        let kind = match (size.has_full_table(), options.compact) {
            _ if !size.has_table() => return Err(Error::TooLargeForTable { size }),
            (true, false) => Kind::Full,
            (true, true) => Kind::Compact,
            (false, false) => Kind::Patterns(Partition::for_goal(goal, options.patterns)),
            (false, true) => return Err(Error::NeedsFullTable { size }),
        };
        let (mut bytes, greatest_distance) = match &kind {
            Kind::Patterns(partition) => {
                patterns::build_entries(goal, partition, LONGEST_TRAILER, options)?
            }
            Kind::Full | Kind::Compact => full::build_entries(goal, LONGEST_TRAILER, options)?,
        };
        if kind == Kind::Compact {
            bytes = super::compact::compress(
                &FullTable {
                    entries: &bytes,
                    ranking: &Ranking::new(goal),
                    greatest_distance,
                    checksum: None,
                },
                LONGEST_TRAILER,
            )?;
        }
        let trailer =
            Trailer { goal: *goal, kind, greatest_distance, entries_crc: crc32fast::hash(&bytes) };
        bytes.extend(trailer.to_bytes());
        Ok(Self::new(bytes, trailer, Checksum::trusted))
    }

    /// The length of the file for a table of this size, or 0 where it has none. Only 4x4's depends on
    /// `patterns`.
    pub fn file_length(size: Size, patterns: Patterns) -> u64 {
        let entries = match size {
            _ if size.has_full_table() => FACTORIAL[size.cells()],
            _ if size.has_table() => patterns.entry_count(size) as u64,
            _ => return 0,
        };
        entries + trailer_length(size) as u64
    }

    /// The names of the compact tables that serve `goal`, as in `3x3-compact.sbt`. See
    /// [`file_names`](Self::file_names).
    pub fn compact_file_names(goal: &Board) -> Vec<String> {
        Self::file_names(goal).iter().map(|name| name.replace(".sbt", "-compact.sbt")).collect()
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
    fn new(bytes: B, trailer: Trailer, checksum: fn(u32) -> Checksum) -> Self {
        Self { bytes, facts: Box::new(Facts::new(trailer, checksum(trailer.entries_crc))) }
    }

    pub(crate) fn map_bytes<C>(self, keep: impl FnOnce(B) -> C) -> Table<C> {
        Table { bytes: keep(self.bytes), facts: self.facts }
    }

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
            let proved = FullTable::claims_of_bare(file).and_then(|(goal, greatest_distance)| {
                let table = FullTable {
                    entries: file,
                    ranking: &Ranking::new(&goal),
                    greatest_distance,
                    checksum: None,
                };
                table.prove(&BuildOptions::default())?;
                Ok(Trailer {
                    goal,
                    kind: Kind::Full,
                    greatest_distance,
                    entries_crc: crc32fast::hash(file),
                })
            });
            let trailer = proved.map_err(|error| {
                Error::not_a_table(format!(
                    "it has no trailer, and read as bare 3x3 entries, {error}"
                ))
            })?;
            return Ok(Self::new(bytes, trailer, Checksum::trusted));
        }
        let trailer = Trailer::read(file)?;
        let table = Self::new(bytes, trailer, Checksum::unchecked);
        if table.entries().len() <= CHECKSUM_LIMIT {
            table.facts.checksum.check(table.entries())?;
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
        Ok(Self::new(bytes, trailer, Checksum::trusted))
    }

    /// The goal that the table was searched from. Its size is the table's.
    pub fn goal(&self) -> Board {
        self.facts.trailer.goal
    }

    /// How the tiles are split, for pattern tables.
    pub fn patterns(&self) -> Option<Patterns> {
        match self.facts.trailer.kind {
            Kind::Patterns(partition) => partition.patterns(),
            _ => None,
        }
    }

    /// Whether it has one bit for each solvable board.
    pub fn is_compact(&self) -> bool {
        self.facts.trailer.kind == Kind::Compact
    }

    /// The entries. In a full table, byte `i` belongs to the board of [`Rank`](crate::Rank) `i`.
    pub fn entries(&self) -> &[u8] {
        &self.bytes.as_ref()[..self.facts.entry_count]
    }

    /// Checks the checksum, then proves every entry right. Compact and pattern tables are rebuilt and
    /// compared.
    ///
    /// # Errors
    /// [`Error::Damaged`], [`Error::Stopped`], or [`Error::OutOfMemory`] for a rebuild.
    pub fn verify(&self, options: &BuildOptions) -> Result<()> {
        let Trailer { goal, kind, greatest_distance, entries_crc } = &self.facts.trailer;
        Checksum::unchecked(*entries_crc).check(self.entries())?;
        match (self.stored().view(), kind) {
            (View::Full(table), _) => table.prove(options),
            (_, Kind::Patterns(partition)) => {
                let (right, greatest) = patterns::build_entries(goal, partition, 0, options)?;
                compare(self.entries(), &right, *greatest_distance, greatest)
            }
            _ => self.stored().in_full(options).map(drop),
        }
    }

    pub(crate) fn stored(&self) -> Stored<'_> {
        Stored { entries: self.entries(), facts: &self.facts }
    }
}

impl<B> fmt::Display for Table<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Trailer { goal, kind, .. } = &self.facts.trailer;
        match kind {
            Kind::Full => write!(f, "{} full table", goal.size()),
            Kind::Compact => write!(f, "{} compact table", goal.size()),
            Kind::Patterns(partition) => write!(f, "{} {partition} pattern tables", goal.size()),
        }
    }
}

impl<B> fmt::Debug for Table<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("goal", &self.facts.trailer.goal).finish_non_exhaustive()
    }
}
