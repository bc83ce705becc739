//! A table's bytes: building, opening and verifying them.

use std::fmt;

use super::{
    BuildOptions, Error, Patterns, Result,
    arrangements::{self, Catalog},
    compact,
    error::compare,
    full::{self, FullTable, Ranking},
    kind::{Kind, Prepared},
    patterns::{self, Collection, Partition},
    trailer::{COLLECTION_TRAILER, LONGEST_TRAILER, Layout, Trailer, has_magic, trailer_length},
};
use crate::{
    puzzle::{Board, Classes, FACTORIAL, Rules, Size, Symmetry},
    support::{BlockChecksums, Checksum},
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
    pub(super) checksum: Checksum,
    pub(super) prepared: Box<Prepared>,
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
        let layout = match (size.has_full_table(), options.compact) {
            _ if !size.has_table() => return Err(Error::TooLargeForTable { size }),
            (true, false) => Layout::Full,
            (true, true) => Layout::Compact,
            (false, false) => Layout::of_patterns(goal, options.patterns),
            (false, true) => return Err(Error::NeedsFullTable { size }),
        };
        let (entries, greatest_distance) = build_entries(goal, &layout, options)?;
        Ok(Self::sealed(entries, goal, layout, greatest_distance))
    }

    /// [`build_with`](Self::build_with), for any rules.
    ///
    /// # Errors
    /// As for `build_with`; and [`Error::Unsupported`] at once, where the rules have too many arrangements.
    pub fn build_for(rules: &Rules, options: &BuildOptions) -> Result<Self> {
        if rules.is_plain() {
            return Self::build_with(&rules.goal, options);
        }
        let goals = arrangements::goals_for_file(rules).ok_or_else(Error::too_many_arrangements)?;
        Self::of_arrangements(rules, &goals, options)
    }

    pub(super) fn of_arrangements(
        rules: &Rules,
        goals: &[Classes],
        options: &BuildOptions,
    ) -> Result<Self> {
        let (entries, parts) =
            arrangements::build_entries(goals, rules.metric(), LONGEST_TRAILER, options)?;
        let block_checksums = BlockChecksums::compute(&entries);
        let catalog = Catalog { rules: rules.clone(), parts, block_checksums };
        Ok(Self::sealed(entries, &rules.goal, Layout::Arrangements(Box::new(catalog)), 0))
    }

    /// 4x4's small pattern tables. A search that is stopped stays among the `unfinished`, and goes on
    /// the next time, so that a short timeout only delays them.
    pub(super) fn resume_small(
        goal: &Board,
        unfinished: &mut Vec<patterns::Builder>,
        options: &BuildOptions,
    ) -> Result<Self> {
        let begun =
            unfinished.iter().position(|builder| Symmetry::between(goal, &builder.goal).is_some());
        let mut builder = match begun {
            Some(index) => unfinished.remove(index),
            None => patterns::Builder::new(
                goal,
                &Partition::for_goal(goal, Patterns::SixSixThree),
                LONGEST_TRAILER,
            )?,
        };
        match builder.run(options) {
            Ok((entries, greatest)) => Ok(Self::sealed(
                entries,
                &builder.goal,
                Layout::Patterns(builder.partition, None),
                greatest,
            )),
            Err(error) => {
                unfinished.push(builder);
                Err(error)
            }
        }
    }

    fn sealed(mut bytes: Vec<u8>, goal: &Board, layout: Layout, greatest_distance: u32) -> Self {
        let entries_crc = crc32fast::hash(&bytes);
        let trailer = Trailer { goal: *goal, layout, greatest_distance, entries_crc };
        bytes.extend(trailer.to_bytes());
        Self::new(bytes, trailer, Checksum::trusted)
    }

    /// About the length of the file that [`build_for`](Self::build_for) makes by default.
    ///
    /// # Errors
    /// [`Error::TooLargeForTable`] or [`Error::Unsupported`], where the rules have no table.
    pub fn file_length_for(rules: &Rules) -> Result<u64> {
        let size = rules.size();
        match arrangements::goals_for_file(rules) {
            _ if rules.is_plain() && !size.has_table() => Err(Error::TooLargeForTable { size }),
            _ if rules.is_plain() => Ok(Self::file_length(size, Patterns::default())),
            Some(goals) => Ok(goals.iter().map(Classes::arrangements).sum()),
            None => Err(Error::too_many_arrangements()),
        }
    }

    /// The length of the file for a table of this size, or 0 where it has none. Only 4x4's and 5x5's depend on
    /// `patterns`.
    pub fn file_length(size: Size, patterns: Patterns) -> u64 {
        let entries = match size {
            _ if size.has_full_table() => FACTORIAL[size.cells()],
            _ if patterns.has_collection(size) => {
                return (patterns.entry_count(size) + Collection::ENTRY_COUNT + COLLECTION_TRAILER)
                    as u64;
            }
            _ if size.has_table() => patterns.entry_count(size) as u64,
            _ => return 0,
        };
        entries + trailer_length(size) as u64
    }
}

/// The entries, with room for a trailer, and the greatest distance among them.
fn build_entries(goal: &Board, layout: &Layout, options: &BuildOptions) -> Result<(Vec<u8>, u32)> {
    match layout {
        Layout::Full => full::build_entries(goal, LONGEST_TRAILER, options),
        Layout::Compact => compact::build_entries(goal, LONGEST_TRAILER, options),
        Layout::Patterns(partition, None) => {
            patterns::Builder::new(goal, partition, LONGEST_TRAILER)?.run(options)
        }
        Layout::Patterns(partition, Some(collection)) => {
            let spare = Collection::ENTRY_COUNT + LONGEST_TRAILER;
            let mut builder = patterns::Builder::new(goal, partition, spare)?;
            let (mut entries, greatest) =
                options.part(0.0..0.25, |options| builder.run(options))?;
            options.part(0.25..1.0, |options| {
                patterns::append_entries(goal, collection, &mut entries, options)
            })?;
            Ok((entries, greatest))
        }
        Layout::Arrangements(catalog) => Ok((catalog.rebuild(options)?, 0)),
    }
}

/// The trailer that 3x3's entries would have, once they are proved right.
fn trailer_of_bare(entries: &[u8]) -> Result<Trailer> {
    let (goal, greatest_distance) = FullTable::claims_of_bare(entries)?;
    FullTable::bare(entries, &Ranking::new(&goal), greatest_distance)
        .prove(&BuildOptions::default())?;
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
    /// trailer are proved as by [`verify`](Self::verify).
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
        match &self.trailer.layout {
            Layout::Arrangements(catalog) => catalog.serves(rules),
            _ => rules.is_plain() && Symmetry::between(&rules.goal, &self.trailer.goal).is_some(),
        }
    }

    /// How the tiles are split, for pattern tables.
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

    /// Checks the checksum, then proves every entry right. All but full tables are rebuilt and compared.
    ///
    /// # Errors
    /// [`Error::Damaged`], [`Error::Stopped`], or [`Error::OutOfMemory`] for a rebuild.
    pub fn verify(&self, options: &BuildOptions) -> Result<()> {
        let Trailer { goal, layout, greatest_distance, entries_crc } = &*self.trailer;
        Checksum::unchecked(*entries_crc).check(self.entries())?;
        if let Kind::Full(table) = self.kind() {
            return table.prove(options);
        }
        let (right, greatest) = build_entries(goal, layout, options)?;
        compare(self.entries(), &right, *greatest_distance, greatest)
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
