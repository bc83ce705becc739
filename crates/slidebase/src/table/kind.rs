//! The kinds of table. Each has a folder of its own, and a number in the trailer.

use std::sync::OnceLock;

use super::{
    BuildOptions, Error, Result,
    arrangements::{self, ArrangementTables, Guide},
    compact::CompactTable,
    file::Table,
    full::{FullTable, Memos, Ranking},
    patterns::{CollectionTables, Indexer, PatternTables, Tracker},
    trailer::Layout,
};
use crate::puzzle::{Board, GoalMap, Move, Order, Rules};

/// A table's entries, as their kind reads them.
#[derive(Clone, Copy)]
pub(crate) enum Kind<'t> {
    /// A byte for each board, with its distance and its parent move.
    Full(FullTable<'t>),
    /// A bit for each solvable board, which tells its nearer neighbours from its farther.
    Compact(CompactTable<'t>),
    /// Lower bounds, which guide a search.
    Patterns(PatternTables<'t>),
    /// Under other rules, a byte for each arrangement; or those of coarser goals, which guide a search.
    Arrangements(ArrangementTables<'t>),
}

/// What the kinds work out from a table when they first need it, and keep beside it.
#[derive(Clone, Default)]
pub(super) struct Prepared {
    ranking: OnceLock<Box<Ranking>>,
    memos: Memos,
    expanded: OnceLock<Vec<u8>>,
    indexer: OnceLock<Box<Indexer>>,
    tracker: OnceLock<Box<Tracker>>,
    arrangements: OnceLock<arrangements::Prepared>,
}

impl<B: AsRef<[u8]>> Table<B> {
    pub(crate) fn kind(&self) -> Kind<'_> {
        let entries = self.entries();
        let goal = &self.trailer.goal;
        let greatest_distance = self.trailer.greatest_distance;
        let checksum = &self.checksum;
        let Prepared { ranking, memos, expanded, indexer, tracker, arrangements } = &*self.prepared;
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
            Layout::Patterns(partition, collection) => {
                let indexer = indexer.get_or_init(|| Box::new(Indexer::new(goal, partition)));
                let collection = collection.as_ref().map(|collection| {
                    let bits = &entries[partition.entry_count()..];
                    CollectionTables { goal, collection, bits, tracker }
                });
                Kind::Patterns(PatternTables { entries, checksum, indexer, collection })
            }
            Layout::Arrangements(catalog) => {
                let prepared = arrangements.get_or_init(|| arrangements::Prepared::new(catalog));
                Kind::Arrangements(ArrangementTables { entries, checksum, catalog, prepared })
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
            Self::Arrangements(tables) => &tables.catalog.rules.goal,
        }
    }

    /// Whether it has every distance. Only then may it be asked what follows, where `map` carries the
    /// goal of the rules to the table's own.
    pub fn is_exact(self) -> bool {
        match self {
            Self::Full(_) | Self::Compact(_) => true,
            Self::Patterns(_) => false,
            Self::Arrangements(tables) => tables.catalog.is_exact(),
        }
    }

    /// Visits the table's own moves of the first shortest solution, and gives its length.
    pub fn walk(
        &self,
        board: &Board,
        rules: &Rules,
        map: &GoalMap,
        order: Order,
        visit: impl FnMut(Move),
    ) -> Result<u32> {
        match self {
            Self::Full(table) => table.walk(table.ranking.cursor(board.tiles(), map), order, visit),
            Self::Compact(table) => {
                table.walk(table.ranking.cursor(board.tiles(), map), order, visit)
            }
            Self::Patterns(_) => Err(Error::NeedsFullTable { size: board.size() }),
            Self::Arrangements(tables) => tables.only().walk(board, rules, order, visit),
        }
    }

    pub fn distance(&self, board: &Board, rules: &Rules, map: &GoalMap) -> Result<u32> {
        match self {
            Self::Full(table) => table.distance(&table.ranking.cursor(board.tiles(), map)),
            Self::Arrangements(tables) => tables.only().distance(board, rules),
            _ => self.walk(board, rules, map, Order::default(), drop),
        }
    }

    /// Whether `next`, a neighbour of a board at `distance`, is one move nearer.
    pub fn is_nearer(
        &self,
        next: &Board,
        rules: &Rules,
        map: &GoalMap,
        distance: u32,
    ) -> Result<bool> {
        match self {
            Self::Full(table) => {
                table.is_nearer(&table.ranking.cursor(next.tiles(), map), distance)
            }
            Self::Compact(table) => {
                Ok(table.is_nearer(&table.ranking.cursor(next.tiles(), map), distance))
            }
            Self::Patterns(_) => Err(Error::NeedsFullTable { size: next.size() }),
            Self::Arrangements(tables) => {
                Ok(distance > 0 && tables.only().is_at(next, rules, distance - 1)?)
            }
        }
    }

    /// The lower bounds that it has for rules that are not plain.
    pub fn guides(self, rules: &Rules) -> Vec<Guide<'t>> {
        match self {
            Self::Arrangements(tables) => tables.guides(rules),
            _ => Vec::new(),
        }
    }

    /// The table as a byte for each board, for questions about them all.
    pub fn in_full(self, options: &BuildOptions) -> Result<FullTable<'t>> {
        match self {
            Self::Full(table) => Ok(table),
            Self::Compact(table) => table.expand(options),
            _ => Err(Error::NeedsFullTable { size: self.goal().size() }),
        }
    }
}
