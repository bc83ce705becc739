//! The quick way through boards whose goal has alike tiles, open cells or numbers of its own.
//!
//! To match a board's numbers to such a goal costs many times what an answer does. But the boards of
//! a stream are shuffles of the same numbers, so one match serves them all.

use crate::puzzle::{Labels, MAX_CELLS, Puzzle, Rules};

/// The numbers of a board that has been read, and the tiles that they became.
pub(super) struct Stock {
    pub rules: Rules,
    pub labels: Labels,
    /// By number, the first tile in reading order that bears it.
    first: [Option<u8>; MAX_CELLS],
    /// By tile, the next that bears the same number.
    next: [Option<u8>; MAX_CELLS],
}

impl Stock {
    /// `None` unless the puzzle's board shows these numbers, with 0 for its blank.
    pub fn new(puzzle: &Puzzle, numbers: &[u8]) -> Option<Self> {
        let Puzzle { board, rules, labels } = puzzle;
        let shown = board.tiles().iter().map(|&tile| labels.of(tile));
        if !shown.eq(numbers.iter().copied().map(u16::from)) {
            return None;
        }
        let mut first = [None; MAX_CELLS];
        let mut next = [None; MAX_CELLS];
        for (&tile, &number) in board.tiles().iter().zip(numbers).rev() {
            next[usize::from(tile)] = first[usize::from(number)].replace(tile);
        }
        Some(Self { rules: rules.clone(), labels: labels.clone(), first, next })
    }

    /// Appends the tiles of a board of this size, if it has the same numbers.
    pub fn append(&self, numbers: &[u8], tiles: &mut Vec<u8>) -> bool {
        let start = tiles.len();
        let mut unused = self.first;
        let mut has_all = true;
        tiles.extend(numbers.iter().map(|&number| {
            let unused = &mut unused[usize::from(number)];
            let tile = unused.unwrap_or(0);
            has_all &= unused.is_some();
            *unused = self.next[usize::from(tile)];
            tile
        }));
        if !has_all {
            tiles.truncate(start);
        }
        has_all
    }
}
