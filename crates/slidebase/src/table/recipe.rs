//! The tables that can be built: their bytes, their files' names, and what they cost.

use super::{
    Error, Patterns, Result, arrangements,
    arrangements::Catalog,
    compact,
    error::compare,
    file::{Sealing, Table},
    full,
    kind::{Exact, Kind},
    patterns::{self, Builder},
    trailer::{LONGEST_TRAILER, Layout, Trailer},
};
use crate::{
    puzzle::{Board, Classes, Rules, Symmetry, canonical_cell},
    support::{Cancel, Limits},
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

    /// The length of its file, but for the trailer.
    pub fn file_length(self, rules: &Rules) -> u64 {
        let entries = match self.layout(&rules.goal) {
            Some(layout) => layout.entry_count(rules.size()) as usize,
            None => self.goals(rules).iter().map(|goal| goal.arrangements() as usize).sum(),
        };
        (entries + Sealing::USUAL.checksums_length(entries)) as u64
    }

    /// `None` for arrangement tables, whose layout is known only once they are built.
    fn layout(self, goal: &Board) -> Option<Layout> {
        match self {
            Self::Full => Some(Layout::Full),
            Self::Compact => Some(Layout::Compact),
            Self::Patterns(patterns) => Some(Layout::of_patterns(goal, patterns)),
            Self::Arrangements | Self::FifteenGuides | Self::SmallGuides => None,
        }
    }

    /// About the most bytes that building it takes, on up to eight threads.
    pub fn peak_memory(self, rules: &Rules) -> u64 {
        match self {
            // A compact table is made from the full one.
            Self::Full | Self::Compact => Self::Full.file_length(rules) * 5 / 4,
            // A collection's patterns are searched one at a time, and each is small.
            Self::Patterns(patterns) if patterns.collection(&rules.goal).is_some() => {
                self.file_length(rules) * 5 / 4
            }
            Self::Patterns(_) => self.file_length(rules) * 7 / 4,
            _ => self.file_length(rules) * 9 / 4,
        }
    }

    /// The names of the files that may serve the rules. `gen` writes the first, and any other is
    /// that of the transposed size.
    ///
    /// A name is like `3x3.sbt` where the goal's blank is in a corner, and else like `3x3-r2c2.sbt`. An
    /// arrangement table's is like `4x4-single-89abcdef.sbt`, with a checksum of the goal's classes.
    /// A table that is weaker than its goal's best adds its kind, as in `4x4-6-6-3.sbt`.
    pub fn file_names(self, rules: &Rules) -> Vec<String> {
        let goal = &rules.goal;
        let ending = match self {
            Self::Full => String::new(),
            Self::Patterns(patterns) => {
                patterns.if_weaker(goal).map_or(String::new(), |weaker| format!("-{weaker}"))
            }
            Self::Compact => "-compact".into(),
            Self::FifteenGuides => "-multi".into(),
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
        let Some(layout) = self.layout(&goal) else {
            return build_arrangements(rules, &self.goals(rules), cancel);
        };
        let (entries, greatest_distance) = build_entries(&goal, &layout, unfinished, cancel)?;
        Ok(Table::sealed(entries, &goal, layout, greatest_distance, Sealing::USUAL))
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
    let spare = room_after(goals.iter().map(|goal| goal.arrangements() as usize).sum());
    let (entries, parts) = arrangements::build_entries(goals, rules.metric(), spare, cancel)?;
    let layout = Layout::Arrangements(Box::new(Catalog { rules: rules.clone(), parts }));
    Ok(Table::sealed(entries, &rules.goal, layout, 0, Sealing::USUAL))
}

/// The most bytes that follow so many entries. With room for them, sealing a table copies nothing.
fn room_after(entries: usize) -> usize {
    Sealing::USUAL.checksums_length(entries) + LONGEST_TRAILER
}

/// The entries, with room for a trailer, and the greatest distance among them.
fn build_entries(
    goal: &Board,
    layout: &Layout,
    unfinished: &mut Vec<Builder>,
    cancel: &Cancel,
) -> Result<(Vec<u8>, u32)> {
    let spare = room_after(layout.entry_count(goal.size()) as usize);
    match layout {
        Layout::Full => full::build_entries(goal, spare, cancel),
        Layout::Compact => compact::build_entries(goal, spare, cancel),
        Layout::Patterns(partition, None) => {
            let mut builder = match unfinished.iter().position(|begun| begun.goal == *goal) {
                Some(index) => unfinished.remove(index),
                None => Builder::new(goal, partition, spare)?,
            };
            builder.run(cancel).inspect_err(|_| unfinished.push(builder))
        }
        Layout::Patterns(partition, Some(collection)) => {
            let spare = collection.entry_count() + spare;
            let mut builder = Builder::new(goal, partition, spare)?;
            // The partition takes about as long as five of the collection's patterns.
            let share = 5.0 / (5 + collection.patterns.len()) as f64;
            let (mut entries, greatest) = cancel.part(0.0..share, |cancel| builder.run(cancel))?;
            cancel.part(share..1.0, |cancel| {
                patterns::append_entries(goal, collection, &mut entries, cancel)
            })?;
            Ok((entries, greatest))
        }
        Layout::Arrangements(catalog) => Ok((arrangements::rebuild(catalog, cancel)?, 0)),
    }
}

impl<B: AsRef<[u8]>> Table<B> {
    /// Checks the checksums, then proves every entry right. All but full tables are rebuilt and compared.
    ///
    /// # Errors
    /// [`Error::Damaged`], [`Error::Stopped`], or [`Error::OutOfMemory`] for a rebuild.
    pub fn verify(&self, limits: Limits) -> Result<(), Error> {
        self.watch(|| self.prove(&Cancel::start(limits)))
    }

    fn prove(&self, cancel: &Cancel) -> Result<()> {
        let Trailer { goal, layout, greatest_distance, .. } = &*self.trailer;
        self.verify_checksums()?;
        let entries = self.entries()?;
        if let Some(Kind::Exact(Exact::Full(table, _))) = self.kind_for(&self.rules()) {
            return table.prove(cancel);
        }
        let (right, greatest) = build_entries(goal, layout, &mut Vec::new(), cancel)?;
        compare(entries, &right, *greatest_distance, greatest)
    }
}

#[test]
fn a_weaker_table_has_its_own_name_and_length() {
    use crate::puzzle::Goal;
    let file = |size: &str, goal: Goal, patterns| {
        let rules = Rules::new(&goal.board(size.parse().unwrap()).unwrap());
        let recipe = Recipe::Patterns(patterns);
        format!("{} {} MB", recipe.file_names(&rules)[0], recipe.file_length(&rules) / 1_000_000)
    };
    let strongest = Patterns::default();
    assert_eq!(file("4x4", Goal::BlankLast, strongest), "4x4.sbt 577 MB");
    assert_eq!(file("4x4", Goal::Snail, Patterns::SixSixThree), "4x4-r2c2-6-6-3.sbt 11 MB");
    assert_eq!(file("5x5", Goal::BlankLast, strongest), "5x5.sbt 1960 MB");
    assert_eq!(file("5x5", Goal::BlankLast, Patterns::Collection), "5x5-collection.sbt 872 MB");
    assert_eq!(file("5x5", Goal::BlankLast, Patterns::SixSixSixSix), "5x5-6-6-6-6.sbt 510 MB");
    // With its blank in no corner, a goal has no collection.
    for patterns in [strongest, Patterns::SixSixSixSix] {
        assert_eq!(file("5x5", Goal::Snail, patterns), "5x5-r3c3.sbt 510 MB");
    }
}
