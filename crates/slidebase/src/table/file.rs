//! A table's bytes: opening them, and what they say of themselves.

use std::{fmt, sync::Arc};

use super::{
    Error, Patterns, Result,
    entries::{Checks, Entries, block_checksums},
    full::{FullTable, Ranking},
    kind::{Kind, Prepared, Stored},
    patterns::Collection,
    trailer::{Blocks, Layout, SMALL_TABLE, Trailer, has_magic},
    watched::Watched,
};
use crate::{
    puzzle::{Board, FACTORIAL, Rules, Size},
    support::{Cancel, Limits},
};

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
    /// `None` where the entries are trusted.
    pub(super) checks: Option<Arc<Checks>>,
    pub(crate) file: Option<Arc<Watched>>,
    prepared: Box<Prepared>,
}

/// Which tables get a checksum for each block, and how large a block is.
#[derive(Clone, Copy)]
pub(super) struct Sealing {
    /// Entries of up to so many bytes are written as before format version 4.
    pub small: usize,
    /// A block has 2 to this power of entries.
    pub shift: u8,
}

impl Sealing {
    pub const USUAL: Self = Self { small: SMALL_TABLE, shift: Blocks::STORED_SHIFT };

    /// The length of the checksums that follow so many entries.
    pub fn checksums_length(self, entries: usize) -> usize {
        if entries > self.small { 4 * entries.div_ceil(1 << self.shift) } else { 0 }
    }
}

impl Table {
    /// Appends the checksums and the trailer to entries that have just been searched out.
    pub(super) fn sealed(
        mut bytes: Vec<u8>,
        goal: &Board,
        layout: Layout,
        greatest_distance: u32,
        sealing: Sealing,
    ) -> Self {
        let entries_crc = crc32fast::hash(&bytes);
        let blocks = match layout {
            _ if bytes.len() > sealing.small => Blocks::Stored { shift: sealing.shift },
            Layout::Arrangements(_) => {
                Blocks::Listed(block_checksums(&bytes, Blocks::LISTED_SHIFT).collect())
            }
            _ => Blocks::Whole,
        };
        if let Blocks::Stored { shift } = blocks {
            let checksums = Vec::from_iter(block_checksums(&bytes, shift));
            bytes.extend(checksums.as_flattened());
        }
        let trailer = Trailer { goal: *goal, layout, greatest_distance, entries_crc, blocks };
        bytes.extend(trailer.to_bytes());
        Self::trusted(bytes, trailer)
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
        blocks: Blocks::Whole,
    })
}

impl<B: AsRef<[u8]>> Table<B> {
    fn trusted(bytes: B, trailer: Trailer) -> Self {
        Self {
            bytes,
            entry_count: trailer.entry_count() as usize,
            checks: None,
            file: None,
            trailer: Box::new(trailer),
            prepared: Box::default(),
        }
    }

    /// Reads the trailer, and leaves each entry to be checked when it is first needed.
    pub(super) fn unchecked(bytes: B) -> Result<Self> {
        let table = Self::from_trusted_bytes(bytes)?;
        Ok(Self { checks: Some(Arc::new(table.new_checks())), ..table })
    }

    fn new_checks(&self) -> Checks {
        Checks::new(self.entry_count, self.trailer.entries_crc, self.trailer.blocks.shift())
    }

    #[cfg(any(feature = "mmap", test))]
    pub(super) fn watching(self, file: Watched) -> Self {
        if let Some(checks) = &self.checks {
            checks.path.get_or_init(|| file.path.clone());
        }
        Self { file: Some(Arc::new(file)), ..self }
    }

    pub(super) fn map_bytes<C>(self, keep: impl FnOnce(B) -> C) -> Table<C> {
        let Self { bytes, trailer, entry_count, checks, file, prepared } = self;
        Table { bytes: keep(bytes), trailer, entry_count, checks, file, prepared }
    }

    /// Reads a table from the bytes of a `.sbt` file, or from 3x3's entries alone.
    ///
    /// This checks the trailer, the length, and entries of up to 4 MiB. More entries are checked as
    /// questions come to need them. Entries with no trailer are proved as by [`Table::verify`].
    ///
    /// # Errors
    /// [`Error::NotATable`], [`Error::NewerVersion`] or [`Error::Damaged`].
    pub fn from_bytes(bytes: B) -> Result<Self> {
        let file = bytes.as_ref();
        if file.len() == BARE_LENGTH && !has_magic(file) {
            let trailer = trailer_of_bare(file).map_err(|error| {
                Error::not_a_table(format!(
                    "it has no trailer, and it is not a raw 3x3 table either: {error}"
                ))
            })?;
            return Ok(Self::trusted(bytes, trailer));
        }
        let table = Self::unchecked(bytes)?;
        if table.entry_count <= SMALL_TABLE {
            table.guarded().all()?;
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
        Ok(Self::trusted(bytes, trailer))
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
        Stored { entries: self.guarded(), trailer: &self.trailer, prepared: &self.prepared }
            .kind_for(rules)
    }

    /// How the tiles are split, for the pattern tables of 4x4 and 5x5.
    pub fn patterns(&self) -> Option<Patterns> {
        match &self.trailer.layout {
            Layout::Patterns(partition, None) => partition.patterns(),
            Layout::Patterns(_, Some(collection))
                if collection.patterns.len() == Collection::SMALL =>
            {
                Some(Patterns::Collection)
            }
            Layout::Patterns(_, Some(_)) => Some(Patterns::LargeCollection),
            _ => None,
        }
    }

    /// Whether it has one bit for each solvable board.
    pub fn is_compact(&self) -> bool {
        self.trailer.layout == Layout::Compact
    }

    /// The length of its entries in bytes.
    pub fn entry_count(&self) -> usize {
        self.entry_count
    }

    /// The entries, once their checksum has held. In a full table, byte `i` belongs to the board of
    /// [`Rank`](crate::raw::Rank) `i`.
    ///
    /// # Errors
    /// [`Error::Damaged`].
    pub fn entries(&self) -> Result<&[u8]> {
        self.watch(|| self.guarded().all())
    }

    fn guarded(&self) -> Entries<'_> {
        match &self.checks {
            Some(checks) => self.checked_by(checks),
            None => Entries::sound(&self.bytes.as_ref()[..self.entry_count]),
        }
    }

    fn checked_by<'t>(&'t self, checks: &'t Checks) -> Entries<'t> {
        let file = self.bytes.as_ref();
        Entries::new(&file[..self.entry_count], self.trailer.checksums(file), checks)
    }

    /// Checks every checksum anew.
    pub(super) fn verify_checksums(&self) -> Result<()> {
        self.checked_by(&self.new_checks()).verify()
    }

    /// All that comes before the trailer. It is verified, unless the table was just built.
    pub(super) fn body(&self) -> Result<&[u8]> {
        if self.checks.is_some() {
            self.verify_checksums()?;
        }
        Ok(&self.bytes.as_ref()[..self.trailer.start() as usize])
    }

    /// Does work that reads the table. It fails where the table's file has changed, and a fault
    /// names that file.
    pub(super) fn watch<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let Some(file) = &self.file else { return work() };
        file.check()?;
        let result = work();
        file.check()?;
        result.map_err(|error| error.of_table(&file.path))
    }
}

impl<B> fmt::Display for Table<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Trailer { goal, layout, .. } = &*self.trailer;
        match layout {
            Layout::Full => write!(f, "{} full table", goal.size()),
            Layout::Compact => write!(f, "{} compact table", goal.size()),
            Layout::Patterns(partition, collection) => {
                let more = match collection.as_ref().map(|collection| collection.patterns.len()) {
                    None => "",
                    Some(Collection::SMALL) => " with a collection",
                    Some(_) => " with a large collection",
                };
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
