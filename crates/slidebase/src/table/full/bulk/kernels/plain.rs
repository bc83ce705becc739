//! The loops in plain Rust, for every processor.
//!
//! A *word* is an answer of up to 31 moves: two bits a move, the first lowest, under one stop bit.

use crate::puzzle::{Digits, FACTORIAL, GoalMap, Size, UNSOLVABLE};

pub const TILES: usize = Size::EIGHT_PUZZLE.cells();
/// The longest answer and its line ending.
pub const WINDOW: usize = 32;
/// The word of an unsolvable board. No solution has its stop bit there.
pub const NO_SOLUTION: u64 = 2;

/// The rank of each board, once carried by `map`. A twin may start to fetch each of `by_rank`.
pub fn ranks(tiles: &[u8], map: &GoalMap, _by_rank: &[u64], ranks: &mut [u32]) {
    for (board, rank) in tiles.as_chunks::<TILES>().0.iter().zip(ranks) {
        let mut digits = Digits::new();
        let term =
            |cell| digits.of_next(map.tile(board, cell)) * FACTORIAL[TILES - 1 - cell] as u32;
        *rank = (0..TILES).map(term).sum();
    }
}

/// The letters of four moves, by their byte.
static LETTERS: [[u8; 4]; 256] = {
    let mut letters = [[0; 4]; 256];
    let mut index = 0;
    while index < 256 * 4 {
        letters[index / 4][index % 4] = b"udlr"[(index / 4) >> (index % 4 * 2) & 3];
        index += 1;
    }
    letters
};

#[inline]
pub fn line_length(word: u64) -> usize {
    std::hint::select_unpredictable(
        word == NO_SOLUTION,
        UNSOLVABLE.len(),
        (word | 1).ilog2() as usize / 2,
    )
}

/// Prints a line for each word from `start` on, and notes where it ends. `text` has a window for each.
pub fn print(words: &[u64], text: &mut [u8], mut start: usize, ends: &mut [usize]) {
    for (&word, end) in words.iter().zip(ends) {
        let line = &mut text[start..][..WINDOW];
        if word == NO_SOLUTION {
            line[..UNSOLVABLE.len()].copy_from_slice(UNSOLVABLE);
        } else {
            line.copy_from_slice(
                word.to_le_bytes().map(|byte| LETTERS[usize::from(byte)]).as_flattened(),
            );
        }
        line[line_length(word)] = b'\n';
        start += line_length(word) + 1;
        *end = start;
    }
}
