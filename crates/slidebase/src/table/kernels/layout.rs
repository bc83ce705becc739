//! Where a line has its nine tiles, and what stands between them.

use crate::puzzle::Size;

/// A line, with its ending, must fit one vector register.
pub const WINDOW: usize = 32;
pub const TILES: usize = Size::EIGHT_PUZZLE.cells();

/// None of these can change its meaning with the tiles beside it, as `-` and `.` can.
const SEPARATORS: &[u8] = b" \t,;/|[](){}\"'";

/// By byte: the tile, or `NO_TILE`.
static TILE_OF: [u8; 256] = {
    let mut tiles = [NO_TILE; 256];
    let mut tile = 0;
    while tile < TILES as u8 {
        tiles[(b'0' + tile) as usize] = tile;
        tile += 1;
    }
    tiles[b'x' as usize] = 0;
    tiles[b'X' as usize] = 0;
    tiles
};
const NO_TILE: u8 = 15;

#[derive(Clone, Copy)]
pub struct Layout {
    pub length: usize,
    pub offsets: [u8; TILES],
    /// The line's separators and ending; 0 at the tiles and beyond the line.
    pub frame: [u8; WINDOW],
    /// 0xFF where `frame` counts.
    pub mask: [u8; WINDOW],
}

impl Layout {
    /// The layout of a whole line that a parser has read as this 3x3 board.
    pub fn learn(line: &[u8], board: &[u8]) -> Option<Self> {
        let text = line.strip_suffix(b"\n").filter(|_| line.len() <= WINDOW)?;
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        let is_tile = |byte: &u8| TILE_OF[usize::from(*byte)] != NO_TILE;
        let mut runs = text.split(|byte| SEPARATORS.contains(byte)).filter(|run| !run.is_empty());
        let first = runs.clone().next()?;
        if !runs.all(|run| run.len() == first.len() && run.iter().all(is_tile)) {
            return None;
        }
        let mut offsets =
            (0..).zip(text).filter(|(_, byte)| is_tile(byte)).map(|(offset, _)| offset);
        if offsets.clone().count() != TILES {
            return None;
        }
        let mut layout = Self {
            length: line.len(),
            offsets: std::array::from_fn(|_| offsets.next().unwrap_or_default()),
            frame: [0; WINDOW],
            mask: [0; WINDOW],
        };
        for (offset, &byte) in line.iter().enumerate().filter(|(_, byte)| !is_tile(byte)) {
            (layout.frame[offset], layout.mask[offset]) = (byte, 0xFF);
        }
        (layout.tiles(line) == board).then_some(layout)
    }

    #[inline]
    pub fn tiles(&self, line: &[u8]) -> [u8; TILES] {
        self.offsets.map(|offset| TILE_OF[usize::from(line[usize::from(offset)])])
    }
}
