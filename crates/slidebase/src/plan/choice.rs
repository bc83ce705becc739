//! The choice of a method for a set of rules. A new kind of rule gets its tables and its search here.

use crate::{
    puzzle::{Metric, Rules, Size},
    table::{MOST_IN_FILE, MOST_IN_MEMORY, Patterns, Recipe},
};

/// Eight alike tiles have so many numberings, as has the upper half of 4x4.
const MOST_NUMBERINGS: u64 = 40_320;

/// What a set of rules is answered by: a file, else a table that is built in memory, else a bare search.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    /// The files that may serve, the strongest first. That is the one to build.
    pub files: &'static [Recipe],
    /// What is built in memory where there is no file, and when.
    pub in_memory: Option<(Recipe, Wait)>,
    /// What a search knows without a table.
    pub bound: Bound,
    /// Whether a search numbers the alike tiles in every way, and solves each numbering as a puzzle
    /// of distinct tiles, with that puzzle's tables.
    pub is_numbered: bool,
    /// Whether a search with tables is so quick that a question in a hurry should try one first.
    pub has_quick_proofs: bool,
}

/// How long a question waits for a table that has to be built.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Wait {
    /// A moment, which any question can spare.
    Moment,
    /// A question that needs a proof waits, unless a short search gives one first.
    ForProof,
    /// Only a search that has already run long waits.
    ForLongSearch,
}

/// A lower bound that needs no table.
#[derive(Clone, Copy)]
pub(super) enum Bound {
    /// Manhattan distance and linear conflicts, which hold for distinct tiles and single moves.
    Conflicts,
    /// The rows and columns between each tile and the nearest cell where it may end.
    Gaps,
}

pub(super) fn choose(rules: &Rules) -> Choice {
    if rules.is_plain() { for_permutations(rules.size()) } else { for_arrangements(rules) }
}

/// Distinct tiles and single moves.
fn for_permutations(size: Size) -> Choice {
    const FULL: &[Recipe] = &[Recipe::Full, Recipe::Compact];
    const SMALL_PATTERNS: Recipe = Recipe::Patterns(Patterns::SixSixThree);
    const STRONGEST: Recipe = Recipe::Patterns(Patterns::LargeCollection);
    let is_fifteen = size == Size::FIFTEEN_PUZZLE;
    let (files, in_memory): (&[Recipe], _) = match size.cells() {
        ..=10 => (FULL, Some((Recipe::Full, Wait::Moment))),
        _ if size.has_full_table() => (FULL, None),
        _ if is_fifteen => (&[STRONGEST, SMALL_PATTERNS], Some((SMALL_PATTERNS, Wait::ForProof))),
        25 => (
            &[
                STRONGEST,
                Recipe::Patterns(Patterns::Collection),
                Recipe::Patterns(Patterns::SixSixSixSix),
            ],
            None,
        ),
        _ if size.has_table() => (&[STRONGEST], None),
        _ => (&[], None),
    };
    Choice {
        files,
        in_memory,
        bound: Bound::Conflicts,
        is_numbered: false,
        has_quick_proofs: is_fifteen,
    }
}

/// Alike tiles, open cells or multi-tile moves.
fn for_arrangements(rules: &Rules) -> Choice {
    let is_fifteen = rules.size() == Size::FIFTEEN_PUZZLE;
    let has_distinct_tiles = rules.has_plain_goal();
    let files: &[Recipe] = match rules.arrangements() {
        ..=MOST_IN_FILE => &[Recipe::Arrangements],
        _ if is_fifteen && has_distinct_tiles => &[Recipe::FifteenGuides],
        _ => &[],
    };
    let in_memory = match rules.arrangements() {
        ..=MOST_IN_MEMORY => (Recipe::Arrangements, Wait::Moment),
        _ => (Recipe::SmallGuides, Wait::ForLongSearch),
    };
    let numberings_have_tables = rules.metric() == Metric::Single || is_fifteen;
    let is_searched = in_memory.0 != Recipe::Arrangements;
    let is_numbered = is_searched
        && !has_distinct_tiles
        && numberings_have_tables
        && rules.numbering_count() <= MOST_NUMBERINGS;
    Choice {
        files,
        in_memory: Some(in_memory),
        bound: Bound::Gaps,
        is_numbered,
        has_quick_proofs: is_fifteen,
    }
}
