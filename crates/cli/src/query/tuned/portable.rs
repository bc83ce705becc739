//! The tuned path's two loops in plain Rust, for every processor.

use super::{
    answers::length,
    layout::{Layout, TILES, WINDOW},
};

pub const UNSOLVABLE: &[u8] = b"unsolvable";

/// Ranks the leading lines that are valid boards of this layout, and counts them.
pub fn rank_lines(layout: &Layout, input: &[u8], ranks: &mut [u32]) -> usize {
    let words = |bytes: &[u8; WINDOW]| -> [u64; WINDOW / 8] { bytemuck::cast(*bytes) };
    let (frame, mask) = (words(&layout.frame), words(&layout.mask));
    for (count, slot) in ranks.iter_mut().enumerate() {
        let Some(line) = input[count * layout.length..].first_chunk() else { return count };
        let misfits = (0..WINDOW / 8)
            .fold(0, |misfits, word| misfits | words(line)[word] & mask[word] ^ frame[word]);
        // Nibble t counts the unused tiles below t.
        let (mut rank, mut seen, mut unused_below) = (0, 0u32, 0x8_7654_3210u64);
        for (radix, tile) in (1..=TILES as u32).rev().zip(layout.tiles(line)) {
            rank = rank * radix + (unused_below >> (4 * tile) & 15) as u32;
            unused_below = unused_below.wrapping_sub(0x1_1111_1110 << (4 * tile));
            seen |= 1 << tile;
        }
        if misfits != 0 || seen != (1 << TILES) - 1 {
            return count;
        }
        *slot = rank;
    }
    ranks.len()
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

/// The answer's letters, then others that mean nothing.
#[inline]
pub fn letters(answer: u64) -> [u8; WINDOW] {
    bytemuck::cast(answer.to_le_bytes().map(|byte| LETTERS[usize::from(byte)]))
}

/// Prints a line for each answer, and counts the bytes. `out` has `WINDOW` bytes for each.
pub fn print_moves(answers: &[u64], out: &mut [u8]) -> usize {
    answers.iter().fold(0, |written, &answer| {
        let line = &mut out[written..][..WINDOW];
        let length = if answer == 0 {
            line[..UNSOLVABLE.len()].copy_from_slice(UNSOLVABLE);
            UNSOLVABLE.len()
        } else {
            line.copy_from_slice(&letters(answer));
            length(answer)
        };
        line[length] = b'\n';
        written + length + 1
    })
}
