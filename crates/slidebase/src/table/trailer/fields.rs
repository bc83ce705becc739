//! What a trailer says, in whichever format version it is written.

use crate::{
    puzzle::{Board, FACTORIAL},
    table::{
        arrangements::Catalog,
        compact::compact_length,
        patterns::{Collection, Partition, Patterns},
    },
};

/// What the entries are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Full,
    Patterns(Partition, Option<Collection>),
    Compact,
    Arrangements(Box<Catalog>),
}

impl Layout {
    pub fn of_patterns(goal: &Board, patterns: Patterns) -> Self {
        let collection = match patterns.has_collection(goal.size()) {
            true => Collection::for_goal(goal),
            false => None,
        };
        Self::Patterns(Partition::for_goal(goal, patterns), collection)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trailer {
    pub goal: Board,
    pub layout: Layout,
    /// For pattern tables, the greatest entry. A catalog has its own.
    pub greatest_distance: u32,
    pub entries_crc: u32,
}

impl Trailer {
    /// In bytes.
    pub fn entry_count(&self) -> usize {
        match &self.layout {
            Layout::Full => FACTORIAL[self.goal.size().cells()] as usize,
            Layout::Patterns(partition, None) => partition.entry_count(),
            Layout::Patterns(partition, Some(_)) => {
                partition.entry_count() + Collection::ENTRY_COUNT
            }
            Layout::Compact => compact_length(self.goal.size()),
            Layout::Arrangements(catalog) => catalog.entry_count() as usize,
        }
    }
}
