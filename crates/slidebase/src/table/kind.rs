//! The kinds of table. Each has a folder of its own, and a number in the trailer.

use std::sync::OnceLock;

use super::{
    BuildOptions, Error, Result,
    compact::CompactTable,
    file::Table,
    full::{FullTable, Memos, Ranking},
    patterns::{Indexer, PatternTables},
    trailer::Layout,
};
use crate::puzzle::Board;

/// A table's entries, as their kind reads them.
#[derive(Clone, Copy)]
pub(crate) enum Kind<'t> {
    /// A byte for each board, with its distance and its parent move.
    Full(FullTable<'t>),
    /// A bit for each solvable board, which tells its nearer neighbours from its farther.
    Compact(CompactTable<'t>),
    /// Lower bounds, which guide a search.
    Patterns(PatternTables<'t>),
}

/// What the kinds work out from a table when they first need it, and keep beside it.
#[derive(Clone, Default)]
pub(super) struct Prepared {
    ranking: OnceLock<Box<Ranking>>,
    memos: Memos,
    expanded: OnceLock<Vec<u8>>,
    indexer: OnceLock<Box<Indexer>>,
}

impl<B: AsRef<[u8]>> Table<B> {
    pub(crate) fn kind(&self) -> Kind<'_> {
        let entries = self.entries();
        let goal = &self.trailer.goal;
        let greatest_distance = self.trailer.greatest_distance;
        let checksum = &self.checksum;
        let Prepared { ranking, memos, expanded, indexer } = &*self.prepared;
        let ranking = || ranking.get_or_init(|| Ranking::new(goal));
        match &self.trailer.layout {
            Layout::Full => Kind::Full(FullTable {
                entries,
                ranking: ranking(),
                greatest_distance,
                checksum: Some(checksum),
                memos: Some(memos),
            }),
            Layout::Compact => Kind::Compact(CompactTable {
                bits: entries,
                ranking: ranking(),
                greatest_distance,
                expanded,
                memos,
            }),
            Layout::Patterns(partition) => {
                let indexer = indexer.get_or_init(|| Box::new(Indexer::new(goal, partition)));
                Kind::Patterns(PatternTables { entries, checksum, indexer })
            }
        }
    }
}

impl<'t> Kind<'t> {
    /// The goal that the table was searched from.
    pub fn goal(self) -> &'t Board {
        match self {
            Self::Full(table) => &table.ranking.goal,
            Self::Compact(table) => &table.ranking.goal,
            Self::Patterns(tables) => &tables.indexer.goal,
        }
    }

    /// The table as a byte for each board, for questions about them all.
    pub fn in_full(self, options: &BuildOptions) -> Result<FullTable<'t>> {
        match self {
            Self::Full(table) => Ok(table),
            Self::Compact(table) => table.expand(options),
            Self::Patterns(_) => Err(Error::NeedsFullTable { size: self.goal().size() }),
        }
    }
}
