//! The scan in plain Rust, for every processor.

use super::layout::{Layout, TILES, WINDOW};

/// Copies out the tiles of the leading lines that are boards of this layout, and counts them. It
/// leaves the last lines alone, where less than a window of `text` or of `tiles` remains.
pub fn scan(layout: &Layout, text: &[u8], tiles: &mut [u8]) -> usize {
    let words = |bytes: &[u8; WINDOW]| -> [u64; WINDOW / 8] { bytemuck::cast(*bytes) };
    let frame = words(&layout.frame);
    let mask = words(&layout.mask);
    let mut count = 0;
    while let Some(line) = text[count * layout.length..].first_chunk()
        && let Some(room) = tiles[count * TILES..].first_chunk_mut::<WINDOW>()
    {
        let misfits = (0..WINDOW / 8)
            .fold(0, |misfits, word| misfits | words(line)[word] & mask[word] ^ frame[word]);
        let board = layout.tiles(line);
        if misfits != 0 || !layout.is_board(&board) {
            break;
        }
        room[..TILES].copy_from_slice(&board);
        count += 1;
    }
    count
}
