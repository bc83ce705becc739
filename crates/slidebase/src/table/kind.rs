//! The kinds of table, as they are asked. Each has a folder of its own, and a number in the trailer.

use std::sync::OnceLock;

use super::{
    Entries, Result,
    arrangements::{self, ArrangementTables},
    compact::CompactTable,
    full::{FullTable, Memos, Ranking},
    patterns::{BitIndex, CollectionTables, Indexer, PatternTables},
    trailer::{Layout, Trailer},
};
use crate::puzzle::{Answers, Board, Boards, GoalMap, Move, Order, Pushes, Rules};

/// A table's entries, ready for one set of rules. A `GoalMap` flips and renames a board, so that the
/// goal of those rules becomes the table's own.
#[derive(Clone, Copy)]
pub(crate) enum Kind<'t> {
    /// Every distance.
    Exact(Exact<'t>),
    /// Lower bounds from groups of tiles, which guide a search.
    Patterns(PatternTables<'t>, GoalMap),
    /// Lower bounds from the tables of coarser goals, which guide a search.
    Guides(ArrangementTables<'t>),
}

/// A table that has every distance. It is asked only about boards that can reach the goal.
#[derive(Clone, Copy)]
pub(crate) enum Exact<'t> {
    /// A byte for each board, with its distance and its parent move.
    Full(FullTable<'t>, GoalMap),
    /// A bit for each solvable board, which tells its nearer neighbours from its farther.
    Compact(CompactTable<'t>, GoalMap),
    /// A byte for each arrangement of alike tiles, with its distance.
    Arrangements(ArrangementTables<'t>),
}

impl Exact<'_> {
    /// Visits the moves of the first shortest solution, and gives its length.
    pub fn walk(
        &self,
        board: &Board,
        rules: &Rules,
        order: Order,
        mut visit: impl FnMut(Move),
    ) -> Result<u32> {
        match self {
            Self::Full(table, map) => {
                let start = table.ranking.cursor(board.tiles(), map);
                table.walk(start, map.order(order), |way| visit(map.way_back(way)))
            }
            Self::Compact(table, map) => {
                let start = table.ranking.cursor(board.tiles(), map);
                table.walk(start, map.order(order), |way| visit(map.way_back(way)))
            }
            Self::Arrangements(tables) => tables.only().walk(board, rules, order, visit),
        }
    }

    pub fn distance(&self, board: &Board, rules: &Rules) -> Result<u32> {
        match self {
            Self::Full(table, map) => table.distance(&table.ranking.cursor(board.tiles(), map)),
            Self::Compact(..) => self.walk(board, rules, Order::default(), drop),
            Self::Arrangements(tables) => tables.only().distance(board, rules),
        }
    }

    /// Whether `next`, a neighbour of a board at `distance`, is one move nearer.
    pub fn is_nearer(&self, next: &Board, rules: &Rules, distance: u32) -> Result<bool> {
        match self {
            Self::Full(table, map) => {
                table.is_nearer(&table.ranking.cursor(next.tiles(), map), distance)
            }
            Self::Compact(table, map) => {
                table.is_nearer(&table.ranking.cursor(next.tiles(), map), distance)
            }
            Self::Arrangements(tables) => {
                Ok(distance > 0 && tables.only().is_at(next, rules, distance - 1)?)
            }
        }
    }
}

/// The bulk path. Each answers as many of the leading boards as it can, which may be none. These
/// take unsolvable boards too.
impl Exact<'_> {
    pub fn answer_leading(
        &self,
        boards: Boards,
        rules: &Rules,
        order: Order,
        answers: &mut Answers,
    ) {
        match self {
            Self::Full(table, map) => table.answer_leading(boards, map, map.order(order), answers),
            Self::Compact(..) => {}
            Self::Arrangements(tables) => {
                tables.only().answer_leading(boards, rules, order, answers)
            }
        }
    }

    pub fn measure_leading(&self, boards: Boards, rules: &Rules, distances: &mut Vec<Option<u32>>) {
        match self {
            Self::Full(table, map) => table.measure_leading(boards, map, distances),
            Self::Compact(..) => {}
            Self::Arrangements(tables) => tables.only().measure_leading(boards, rules, distances),
        }
    }

    pub fn hint_leading(
        &self,
        boards: Boards,
        rules: &Rules,
        visit: impl FnMut(Option<(u32, Pushes)>),
    ) {
        match self {
            Self::Full(table, map) => table.hint_leading(boards, map, visit),
            Self::Compact(..) => {}
            Self::Arrangements(tables) => tables.only().hint_leading(boards, rules, visit),
        }
    }

    pub fn count_leading(&self, boards: Boards, rules: &Rules, counts: &mut Vec<u64>) {
        match self {
            Self::Full(table, map) => table.count_leading(boards, map, counts),
            Self::Compact(..) => {}
            Self::Arrangements(tables) => tables.only().count_leading(boards, rules, counts),
        }
    }
}

/// What the kinds work out from a table when they first need it, and keep beside it.
#[derive(Clone, Default)]
pub(super) struct Prepared {
    ranking: OnceLock<Box<Ranking>>,
    memos: Memos,
    expanded: OnceLock<Vec<u8>>,
    indexer: OnceLock<Box<Indexer>>,
    bit_index: OnceLock<Box<BitIndex>>,
    arrangements: OnceLock<arrangements::Prepared>,
}

/// The parts of a table, whatever keeps its bytes.
pub(super) struct Stored<'t> {
    pub entries: Entries<'t>,
    pub trailer: &'t Trailer,
    pub prepared: &'t Prepared,
}

impl<'t> Stored<'t> {
    /// `None` where the table does not serve these rules.
    pub fn kind_for(self, rules: &Rules) -> Option<Kind<'t>> {
        let Self { entries, trailer, prepared } = self;
        let Prepared { ranking, memos, expanded, indexer, bit_index, arrangements } = prepared;
        let goal = &trailer.goal;
        let greatest_distance = trailer.greatest_distance;
        let ranking = || ranking.get_or_init(|| Ranking::new(goal));
        // Tables of permutations serve only plain rules, and those take no other table.
        let is_plain = rules.is_plain();
        let map = || is_plain.then(|| GoalMap::between(&rules.goal, goal))?;
        Some(match &trailer.layout {
            Layout::Full => {
                let map = map()?;
                let table = FullTable {
                    entries,
                    ranking: ranking(),
                    greatest_distance,
                    memos: Some(memos),
                };
                Kind::Exact(Exact::Full(table, map))
            }
            Layout::Compact => {
                let map = map()?;
                let table = CompactTable {
                    bits: entries,
                    ranking: ranking(),
                    greatest_distance,
                    expanded,
                    memos,
                };
                Kind::Exact(Exact::Compact(table, map))
            }
            Layout::Patterns(partition, collection) => {
                let map = map()?;
                let indexer = indexer.get_or_init(|| Box::new(Indexer::new(goal, partition)));
                let collection = collection.as_ref().map(|collection| {
                    let start = partition.entry_count();
                    CollectionTables { goal, collection, start, bit_index }
                });
                Kind::Patterns(PatternTables { entries, indexer, collection }, map)
            }
            Layout::Arrangements(catalog) if !is_plain && catalog.serves(rules) => {
                let prepared = arrangements.get_or_init(|| arrangements::Prepared::new(catalog));
                let tables = ArrangementTables { entries, catalog, prepared };
                if catalog.is_exact() {
                    Kind::Exact(Exact::Arrangements(tables))
                } else {
                    Kind::Guides(tables)
                }
            }
            Layout::Arrangements(_) => return None,
        })
    }
}
