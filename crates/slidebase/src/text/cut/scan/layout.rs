//! Where a board's text has its nine tiles, and what stands between them.

use crate::puzzle::Size;

/// A board's text, with its line endings, must fit one vector register.
pub const WINDOW: usize = 32;
pub const TILES: usize = Size::EIGHT_PUZZLE.cells();

/// None of these can change its meaning with the tiles beside it, as `-` and `.` can.
const SEPARATORS: &[u8] = b" \t\r\n,;/|[](){}\"'";

/// By byte: the tile, or `NO_TILE`.
static TILE_OF: [u8; 256] = {
    let mut tiles = [NO_TILE; 256];
    let mut tile = 0;
    while tile <= 9 {
        tiles[(b'0' + tile) as usize] = tile;
        tile += 1;
    }
    tiles[b'x' as usize] = 0;
    tiles[b'X' as usize] = 0;
    tiles
};
const NO_TILE: u8 = 15;

pub fn has_one_blank(tiles: &[u8]) -> bool {
    tiles.iter().filter(|&&tile| tile == 0).count() == 1
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub length: usize,
    pub lines: usize,
    pub offsets: [u8; TILES],
    /// The line's separators and ending; 0 at the tiles and beyond the line.
    pub frame: [u8; WINDOW],
    /// 0xFF where `frame` counts.
    pub mask: [u8; WINDOW],
    /// Whether any numbers with one blank are a board, and not only a permutation.
    pub may_repeat: bool,
}

impl Layout {
    /// The layout of whole lines that are a 3x3 board.
    pub fn learn(text: &[u8], may_repeat: bool) -> Option<Self> {
        let is_tile = |byte: &u8| TILE_OF[usize::from(*byte)] != NO_TILE;
        let mut runs = text.split(|byte| SEPARATORS.contains(byte)).filter(|run| !run.is_empty());
        let first = runs.clone().next()?;
        if text.len() > WINDOW
            || !runs.all(|run| run.len() == first.len() && run.iter().all(is_tile))
        {
            return None;
        }
        let mut offsets = Vec::new();
        let mut frame = [0; WINDOW];
        let mut mask = [0; WINDOW];
        for (offset, byte) in text.iter().enumerate() {
            if is_tile(byte) {
                offsets.push(offset as u8);
            } else {
                frame[offset] = *byte;
                mask[offset] = 0xFF;
            }
        }
        let lines = text.iter().filter(|&&byte| byte == b'\n').count();
        Some(Self {
            length: text.len(),
            lines,
            offsets: offsets.try_into().ok()?,
            frame,
            mask,
            may_repeat,
        })
    }

    #[inline]
    pub fn is_board(&self, tiles: &[u8; TILES]) -> bool {
        let seen = tiles.iter().fold(0, |seen, tile| seen | 1 << tile);
        if self.may_repeat {
            seen < 1 << NO_TILE && has_one_blank(tiles)
        } else {
            seen == (1 << TILES) - 1
        }
    }

    #[inline]
    pub fn tiles(&self, line: &[u8]) -> [u8; TILES] {
        self.offsets.map(|offset| TILE_OF[usize::from(line[usize::from(offset)])])
    }
}
