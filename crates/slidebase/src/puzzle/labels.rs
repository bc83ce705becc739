//! The numbers that a user's tiles bear.

use super::{
    board::Board,
    rules::Rules,
    size::{MAX_CELLS, Size},
};

/// What each tile of a [`Board`](crate::Board) is called by the user.
///
/// A board's tiles are numbered from 1. A user's may count from 0, leave out the blank's number, or
/// under [`Rules`](crate::Rules) repeat one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labels {
    by_tile: [u16; MAX_CELLS],
    pub(crate) has_repeats: bool,
}

impl Labels {
    /// Each tile is called by its own number.
    pub const PLAIN: &Self = &{
        let mut by_tile = [0; MAX_CELLS];
        let mut tile = 0;
        while tile < MAX_CELLS {
            by_tile[tile] = tile as u16;
            tile += 1;
        }
        Self { by_tile, has_repeats: false }
    };

    pub(crate) fn from_fn(size: Size, label_of: impl Fn(usize) -> u16) -> Self {
        let mut labels = Self::PLAIN.clone();
        let mut highest = None;
        for tile in 1..size.cells() {
            let label = label_of(tile);
            // Most labels rise, and those need no looking back.
            labels.has_repeats |=
                Some(label) <= highest && labels.by_tile[1..tile].contains(&label);
            highest = highest.max(Some(label));
            labels.by_tile[tile] = label;
        }
        labels
    }

    /// The labels under which a board shows these numbers, in reading order.
    ///
    /// # Panics
    /// Where they are fewer than its cells.
    pub fn shown(board: &Board, numbers: &[u16]) -> Self {
        let cells = board.cells_by_tile();
        Self::from_fn(board.size(), |tile| numbers[usize::from(cells[tile])])
    }

    /// The board in these numbers, as in `1 1 2/2 0 2`. The blank is 0.
    pub fn write(&self, board: &Board) -> String {
        let number = |&tile: &u8| if tile == 0 { "0".into() } else { self.of(tile).to_string() };
        let rows = board.rows().map(|row| Vec::from_iter(row.iter().map(number)).join(" "));
        Vec::from_iter(rows).join("/")
    }

    /// The user's number for a tile.
    pub fn of(&self, tile: u8) -> u16 {
        self.by_tile[usize::from(tile)]
    }
}

impl Rules {
    /// What [`number_of`](Self::number_of) calls each tile.
    pub fn labels(&self) -> Labels {
        Labels::from_fn(self.size(), |tile| self.number_of(tile as u8))
    }
}
