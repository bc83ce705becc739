//! A table's bytes: opening them, and what they say of themselves.

use std::fmt;

use super::{
    Error, Patterns, Result,
    full::{FullTable, Ranking},
    kind::{Kind, Prepared, Stored},
    trailer::{Layout, Trailer, has_magic},
};
use crate::{
    puzzle::{Board, FACTORIAL, Rules, Size},
    support::{Cancel, Checksum, Limits},
};

/// Entries up to this size are checksummed on opening.
pub(super) const CHECKSUM_LIMIT: usize = 4 << 20;
const BARE_LENGTH: usize = FACTORIAL[Size::EIGHT_PUZZLE.cells()] as usize;

/// A table for one size and goal, over any bytes. Ask it questions through a [`Solver`](crate::Solver).
///
/// Sizes up to 12 cells have a *full table*, with an entry for every board, or a *compact* one with a
/// bit for every solvable board. Sizes up to 25 cells have *pattern tables*, which guide a search.
/// Other [`Rules`] have *arrangement tables*. It prints as its size and kind.
#[derive(Clone)]
pub struct Table<B = Vec<u8>> {
    bytes: B,
    pub(super) trailer: Box<Trailer>,
    entry_count: usize,
    checksum: Checksum,
    prepared: Box<Prepared>,
}

impl Table {
    /// Appends the trailer to entries that have just been searched out.
    pub(super) fn sealed(
        mut bytes: Vec<u8>,
        goal: &Board,
        layout: Layout,
        greatest_distance: u32,
    ) -> Self {
        let entries_crc = crc32fast::hash(&bytes);
        let trailer = Trailer { goal: *goal, layout, greatest_distance, entries_crc };
        bytes.extend(trailer.to_bytes());
        Self::new(bytes, trailer, Checksum::trusted)
    }
}

/// The trailer that 3x3's entries would have, once they are proved right.
fn trailer_of_bare(entries: &[u8]) -> Result<Trailer> {
    let (goal, greatest_distance) = FullTable::claims_of_bare(entries)?;
    FullTable::bare(entries, &Ranking::new(&goal), greatest_distance)
        .prove(&Cancel::start(Limits::default()))?;
    Ok(Trailer {
        goal,
        layout: Layout::Full,
        greatest_distance,
        entries_crc: crc32fast::hash(entries),
    })
}

impl<B: AsRef<[u8]>> Table<B> {
    fn new(bytes: B, trailer: Trailer, checksum: fn(u32) -> Checksum) -> Self {
        Self {
            bytes,
            entry_count: trailer.entry_count(),
            checksum: checksum(trailer.entries_crc),
            trailer: Box::new(trailer),
            prepared: Box::default(),
        }
    }

    pub(super) fn map_bytes<C>(self, keep: impl FnOnce(B) -> C) -> Table<C> {
        let Self { bytes, trailer, entry_count, checksum, prepared } = self;
        Table { bytes: keep(bytes), trailer, entry_count, checksum, prepared }
    }

    /// Reads a table from the bytes of a `.sbt` file, or from 3x3's entries alone.
    ///
    /// This checks the trailer, the length, and the checksum of entries up to 4 MiB. Entries with no
    /// trailer are proved as by [`Table::verify`].
    ///
    /// # Errors
    /// [`Error::NotATable`], [`Error::NewerVersion`] or [`Error::Damaged`].
    pub fn from_bytes(bytes: B) -> Result<Self> {
        let file = bytes.as_ref();
        if file.len() == BARE_LENGTH && !has_magic(file) {
            let trailer = trailer_of_bare(file).map_err(|error| {
                Error::not_a_table(format!(
                    "it has no trailer, and read as bare 3x3 entries, {error}"
                ))
            })?;
            return Ok(Self::new(bytes, trailer, Checksum::trusted));
        }
        let trailer = Trailer::read(file)?;
        let table = Self::new(bytes, trailer, Checksum::unchecked);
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
        Ok(Self::new(bytes, trailer, Checksum::trusted))
    }

    /// The goal that the table was searched from. Its size is the table's.
    pub fn goal(&self) -> Board {
        self.trailer.goal
    }

    /// The rules that the table was searched under.
    pub fn rules(&self) -> Rules {
        match &self.trailer.layout {
            Layout::Arrangements(catalog) => catalog.rules.clone(),
            _ => Rules::new(&self.trailer.goal),
        }
    }

    /// Whether it can answer under these rules, or guide their search.
    pub fn serves(&self, rules: &Rules) -> bool {
        self.kind_for(rules).is_some()
    }

    /// Its entries, ready to be asked under these rules. `None` where it does not serve them.
    pub(crate) fn kind_for(&self, rules: &Rules) -> Option<Kind<'_>> {
        let Self { trailer, checksum, prepared, .. } = self;
        Stored { entries: self.entries(), trailer, checksum, prepared }.kind_for(rules)
    }

    /// How the tiles are split, for the pattern tables of 4x4 and 5x5.
    pub fn patterns(&self) -> Option<Patterns> {
        match &self.trailer.layout {
            Layout::Patterns(partition, None) => partition.patterns(),
            Layout::Patterns(_, Some(_)) => Some(Patterns::Collection),
            _ => None,
        }
    }

    /// Whether it has one bit for each solvable board.
    pub fn is_compact(&self) -> bool {
        self.trailer.layout == Layout::Compact
    }

    /// The entries. In a full table, byte `i` belongs to the board of [`Rank`](crate::raw::Rank) `i`.
    pub fn entries(&self) -> &[u8] {
        &self.bytes.as_ref()[..self.entry_count]
    }
}

impl<B> fmt::Display for Table<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Trailer { goal, layout, .. } = &*self.trailer;
        match layout {
            Layout::Full => write!(f, "{} full table", goal.size()),
            Layout::Compact => write!(f, "{} compact table", goal.size()),
            Layout::Patterns(partition, collection) => {
                let more = if collection.is_some() { " with a collection" } else { "" };
                write!(f, "{} {partition} pattern tables{more}", goal.size())
            }
            Layout::Arrangements(catalog) => {
                let kind = if catalog.is_exact() {
                    "arrangement table"
                } else {
                    "tables of coarser goals"
                };
                write!(f, "{} {}-tile {kind}", goal.size(), catalog.rules.metric())
            }
        }
    }
}

impl<B> fmt::Debug for Table<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("goal", &self.trailer.goal).finish_non_exhaustive()
    }
}
