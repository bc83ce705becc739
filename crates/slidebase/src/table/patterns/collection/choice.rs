//! Which patterns a collection has.

use crate::puzzle::{Board, Symmetry};

/// Each pattern's cells, for the goal whose blank is in cell 0. With their mirror images they make up 20
/// partitions. They are the connected patterns that were found to cut off the most nodes on random
/// boards. More would cut off more, but their look-ups would cost all the time that this saves.
const CELLS: [[usize; 6]; 16] = [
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
    pub const PATTERNS: usize = CELLS.len();
    /// The length of all the patterns' tables, in bytes.
    pub const ENTRY_COUNT: usize = Self::PATTERNS * ORDERS * REGIONS.next_multiple_of(64) / 8;

    /// The collection for a 5x5 goal. `None` where its blank is in no corner, as the patterns need.
    pub fn for_goal(goal: &Board) -> Option<Self> {
        let size = goal.size();
        let to_goal = Symmetry::all().find(|symmetry| symmetry.cell(size, 0) == goal.blank())?;
        let pattern = |cells: [usize; 6]| {
            let mut tiles = cells.map(|cell| goal.tiles()[to_goal.cell(size, cell)]);
            tiles.sort_unstable();
            tiles.into()
        };
        Some(Self { patterns: CELLS.map(pattern).into() })
    }
}

#[test]
fn the_length_counts_every_region() {
    let bit_index = super::bit_index::BitIndex::new(crate::Size::new(5, 5).unwrap(), 6);
    assert_eq!(bit_index.table_length() * CELLS.len(), Collection::ENTRY_COUNT);
}
