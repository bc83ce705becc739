//! The tables that can be built: their bytes, their files' names, and what they cost.

use super::{
    Error, Patterns, Result, arrangements,
    arrangements::Catalog,
    compact,
    error::compare,
    file::Table,
    full,
    kind::{Exact, Kind},
    patterns::{self, Builder, Collection},
    trailer::{COLLECTION_TRAILER, LONGEST_TRAILER, Layout, Trailer, trailer_length},
};
use crate::{
    puzzle::{Board, Classes, FACTORIAL, Rules, Symmetry, canonical_cell},
    support::{BlockChecksums, Cancel, Checksum, Limits},
};

/// A kind of table to build. Each method takes the rules that the plan chose it for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Recipe {
    /// A byte for each board.
    Full,
    /// A bit for each solvable board.
    Compact,
    /// Lower bounds from groups of tiles.
    Patterns(Patterns),
    /// A byte for each arrangement of alike tiles.
    Arrangements,
    /// Lower bounds from the coarser goals that suit 4x4 in multi-tile moves.
    FifteenGuides,
    /// Lower bounds from small coarser goals, under any rules.
    SmallGuides,
}

impl Recipe {
    /// Whether its table has every distance, so that no board needs a search.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Full | Self::Compact | Self::Arrangements)
    }

    /// The goals that get an arrangement table each.
    fn goals(self, rules: &Rules) -> Vec<Classes> {
        match self {
            Self::FifteenGuides => arrangements::goals_for_fifteen(rules),
            Self::SmallGuides => arrangements::goals_for_memory(rules),
            _ => vec![rules.classes().clone()],
        }
    }

    /// The length of its file. For arrangement tables, that leaves out the trailer.
    pub fn file_length(self, rules: &Rules) -> u64 {
        let size = rules.size();
        let length = match self {
            Self::Full => FACTORIAL[size.cells()] as usize + trailer_length(size),
            Self::Compact => compact::compact_length(size) + trailer_length(size),
            Self::Patterns(patterns) if patterns.has_collection(size) => {
                patterns.entry_count(size) + Collection::ENTRY_COUNT + COLLECTION_TRAILER
            }
            Self::Patterns(patterns) => patterns.entry_count(size) + trailer_length(size),
            _ => return self.goals(rules).iter().map(Classes::arrangements).sum(),
        };
        length as u64
    }

    /// About the most bytes that building it takes, on up to eight threads.
    pub fn peak_memory(self, rules: &Rules) -> u64 {
        match self {
            // A compact table is made from the full one.
            Self::Full | Self::Compact => Self::Full.file_length(rules) * 5 / 4,
            Self::Patterns(_) => self.file_length(rules) * 7 / 4,
            _ => self.file_length(rules) * 9 / 4,
        }
    }

    /// The names of the files that may serve the rules. `gen` writes the first, and any other is
    /// that of the transposed size.
    ///
    /// A name is like `3x3.sbt` where the goal's blank is in a corner, and else like `3x3-r2c2.sbt`. An
    /// arrangement table's is like `4x4-single-89abcdef.sbt`, with a checksum of the goal's classes.
    pub fn file_names(self, rules: &Rules) -> Vec<String> {
        let goal = &rules.goal;
        let ending = match self {
            Self::Full | Self::Patterns(_) => "",
            Self::Compact => "-compact",
            Self::FifteenGuides => "-multi",
            Self::Arrangements | Self::SmallGuides => {
                let crc = crc32fast::hash(&rules.classes().by_cell);
                return vec![format!("{}-{}-{crc:08x}.sbt", goal.size(), rules.metric())];
            }
        };
        let transposed = Symmetry::all().find(|symmetry| symmetry.size(goal.size()) != goal.size());
        let symmetries = std::iter::once(Symmetry::default()).chain(transposed);
        symmetries.map(|symmetry| format!("{}{ending}.sbt", stem(goal, symmetry))).collect()
    }

    /// Searches the table out. A search for pattern tables that is stopped stays among the
    /// `unfinished` and goes on the next time, so that a short timeout only delays it.
    pub(crate) fn build(
        self,
        rules: &Rules,
        unfinished: &mut Vec<Builder>,
        cancel: &Cancel,
    ) -> Result<Table> {
        let begun =
            unfinished.iter().find(|begun| Symmetry::between(&rules.goal, &begun.goal).is_some());
        let goal = begun
            .filter(|_| matches!(self, Self::Patterns(_)))
            .map_or(rules.goal, |begun| begun.goal);
        let layout = match self {
            Self::Full => Layout::Full,
            Self::Compact => Layout::Compact,
            Self::Patterns(patterns) => Layout::of_patterns(&goal, patterns),
            _ => return build_arrangements(rules, &self.goals(rules), cancel),
        };
        let (entries, greatest_distance) = build_entries(&goal, &layout, unfinished, cancel)?;
        Ok(Table::sealed(entries, &goal, layout, greatest_distance))
    }
}

fn stem(goal: &Board, symmetry: Symmetry) -> String {
    let size = symmetry.size(goal.size());
    let blank = canonical_cell(size, symmetry.cell(goal.size(), goal.blank()));
    match size.row_and_col(blank) {
        (0, 0) => size.to_string(),
        (row, col) => format!("{size}-r{}c{}", row + 1, col + 1),
    }
}

fn build_arrangements(rules: &Rules, goals: &[Classes], cancel: &Cancel) -> Result<Table> {
    let (entries, parts) =
        arrangements::build_entries(goals, rules.metric(), LONGEST_TRAILER, cancel)?;
    let block_checksums = BlockChecksums::compute(&entries);
    let catalog = Catalog { rules: rules.clone(), parts, block_checksums };
    Ok(Table::sealed(entries, &rules.goal, Layout::Arrangements(Box::new(catalog)), 0))
}

/// The entries, with room for a trailer, and the greatest distance among them.
fn build_entries(
    goal: &Board,
    layout: &Layout,
    unfinished: &mut Vec<Builder>,
    cancel: &Cancel,
) -> Result<(Vec<u8>, u32)> {
    match layout {
        Layout::Full => full::build_entries(goal, LONGEST_TRAILER, cancel),
        Layout::Compact => compact::build_entries(goal, LONGEST_TRAILER, cancel),
        Layout::Patterns(partition, None) => {
            let mut builder = match unfinished.iter().position(|begun| begun.goal == *goal) {
                Some(index) => unfinished.remove(index),
                None => Builder::new(goal, partition, LONGEST_TRAILER)?,
            };
            builder.run(cancel).inspect_err(|_| unfinished.push(builder))
        }
        Layout::Patterns(partition, Some(collection)) => {
            let spare = Collection::ENTRY_COUNT + LONGEST_TRAILER;
            let mut builder = Builder::new(goal, partition, spare)?;
            let (mut entries, greatest) = cancel.part(0.0..0.25, |cancel| builder.run(cancel))?;
            cancel.part(0.25..1.0, |cancel| {
                patterns::append_entries(goal, collection, &mut entries, cancel)
            })?;
            Ok((entries, greatest))
        }
        Layout::Arrangements(catalog) => Ok((arrangements::rebuild(catalog, cancel)?, 0)),
    }
}

impl<B: AsRef<[u8]>> Table<B> {
    /// Checks the checksum, then proves every entry right. All but full tables are rebuilt and compared.
    ///
    /// # Errors
    /// [`Error::Damaged`], [`Error::Stopped`], or [`Error::OutOfMemory`] for a rebuild.
    pub fn verify(&self, limits: Limits) -> Result<(), Error> {
        let cancel = Cancel::start(limits);
        let Trailer { goal, layout, greatest_distance, entries_crc } = &*self.trailer;
        Checksum::unchecked(*entries_crc).check(self.entries())?;
        if let Some(Kind::Exact(Exact::Full(table, _))) = self.kind_for(&self.rules()) {
            return table.prove(&cancel);
        }
        let (right, greatest) = build_entries(goal, layout, &mut Vec::new(), &cancel)?;
        compare(self.entries(), &right, *greatest_distance, greatest)
    }
}
