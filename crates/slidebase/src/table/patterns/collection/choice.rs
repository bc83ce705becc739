//! Which patterns a collection has.

use crate::puzzle::{Board, Symmetry};

/// Each pattern's cells, for the goal whose blank is in cell 0. Files depend on this list and its order.
///
/// The first 16 are the connected patterns that were found to cut off the most nodes on random boards.
/// Each later one is the compact pattern that completes the most partitions with those before it.
const CELLS: [[usize; 6]; Collection::LARGE] = [
    [1, 2, 3, 4, 5, 6],
    [1, 2, 3, 5, 6, 7],
    [2, 3, 4, 7, 8, 9],
    [1, 2, 5, 6, 7, 10],
    [1, 2, 5, 6, 7, 12],
    [3, 4, 7, 8, 9, 12],
    [7, 8, 9, 10, 11, 12],
    [3, 4, 8, 9, 13, 14],
    [7, 8, 9, 12, 13, 14],
    [12, 13, 14, 17, 18, 19],
    [11, 12, 16, 17, 18, 19],
    [13, 14, 16, 17, 18, 19],
    [11, 12, 13, 14, 16, 21],
    [3, 4, 9, 14, 19, 24],
    [4, 8, 9, 14, 19, 24],
    [13, 14, 18, 19, 23, 24],
    [12, 16, 17, 20, 21, 22],
    [1, 5, 6, 10, 11, 16],
    [9, 14, 18, 19, 23, 24],
    [2, 3, 4, 7, 8, 13],
    [3, 4, 7, 8, 12, 13],
    [7, 8, 12, 13, 17, 22],
    [7, 8, 10, 11, 12, 13],
    [15, 16, 20, 21, 22, 23],
    [13, 14, 17, 18, 19, 24],
    [2, 7, 12, 13, 17, 18],
    [11, 12, 13, 16, 17, 18],
    [8, 11, 12, 13, 17, 18],
    [1, 2, 3, 4, 8, 9],
    [1, 2, 6, 7, 11, 12],
    [1, 2, 3, 6, 7, 11],
    [6, 7, 11, 12, 17, 22],
    [1, 2, 6, 7, 8, 11],
    [2, 3, 4, 8, 9, 14],
    [1, 5, 6, 7, 12, 13],
    [7, 12, 13, 17, 18, 19],
    [1, 6, 7, 11, 12, 13],
    [7, 8, 11, 12, 13, 17],
    [3, 4, 7, 8, 9, 14],
    [12, 13, 18, 19, 23, 24],
    [1, 5, 6, 7, 10, 11],
    [12, 13, 17, 18, 23, 24],
    [8, 12, 13, 17, 18, 23],
    [13, 18, 19, 22, 23, 24],
    [3, 4, 8, 9, 12, 13],
    [1, 5, 6, 7, 12, 17],
    [14, 18, 19, 22, 23, 24],
    [2, 3, 4, 8, 9, 13],
    [1, 5, 6, 7, 11, 12],
    [7, 8, 9, 11, 12, 13],
    [1, 6, 7, 11, 12, 17],
    [3, 4, 7, 8, 9, 13],
    [1, 5, 6, 7, 10, 12],
    [13, 17, 18, 19, 23, 24],
    [7, 8, 9, 12, 13, 17],
    [6, 7, 11, 12, 13, 17],
    [1, 2, 5, 6, 10, 15],
    [11, 16, 17, 20, 21, 22],
    [4, 7, 8, 9, 12, 13],
    [1, 2, 3, 5, 6, 11],
    [7, 12, 13, 17, 18, 23],
    [7, 11, 12, 13, 17, 18],
    [16, 17, 20, 21, 22, 23],
    [12, 13, 14, 18, 19, 24],
];
/// The free regions that all the sets of six cells leave on 5x5.
const REGIONS: usize = 251_400;
/// The number of orders that six tiles can have.
pub(super) const ORDERS: usize = 720;

/// Patterns of equally many tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Collection {
    /// Each pattern's tiles, in rising order.
    pub patterns: Vec<Vec<u8>>,
}

impl Collection {
    /// The numbers of patterns in the two collections that `gen` writes.
    pub const SMALL: usize = 16;
    pub const LARGE: usize = 64;

    /// The length of all the patterns' tables on 5x5, in bytes.
    pub fn entry_count(&self) -> usize {
        self.patterns.len() * (ORDERS * REGIONS.next_multiple_of(64) / 8)
    }

    /// So many patterns for a 5x5 goal. `None` where its blank is in no corner, as the patterns need.
    pub fn for_goal(goal: &Board, count: usize) -> Option<Self> {
        let size = goal.size();
        let to_goal = Symmetry::all().find(|symmetry| symmetry.cell(size, 0) == goal.blank())?;
        let pattern = |cells: [usize; 6]| {
            let mut tiles = cells.map(|cell| goal.tiles()[to_goal.cell(size, cell)]);
            tiles.sort_unstable();
            tiles.into()
        };
        Some(Self { patterns: CELLS.into_iter().take(count).map(pattern).collect() })
    }
}

#[test]
fn the_length_counts_every_region() {
    let goal = crate::Goal::BlankLast.board(crate::Size::new(5, 5).unwrap()).unwrap();
    let bit_index = super::bit_index::BitIndex::new(goal.size(), 6);
    assert_eq!(bit_index.table_length(), Collection::for_goal(&goal, 1).unwrap().entry_count());
}
