//! The quick way through boards as programs write them. It takes only what the gatherer would.

use super::{
    grid::WIDEST_UNSTATED,
    piece::{Pieces, PlainRun},
    scan::{self, Layout, TILES, WINDOW, has_one_blank},
};
use crate::{
    puzzle::{Size, is_permutation},
    text::{
        decode::Buffer,
        options::ReadOptions,
        parse::{
            label::crossed,
            plain::{self, Line},
        },
    },
};

/// How much of the text a board or a case takes.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub bytes: usize,
    pub lines: usize,
}

/// Reads plain lines one after another, and appends their tiles.
struct Cursor<'a> {
    text: &'a [u8],
    taken: Extent,
    size: Option<Size>,
    tiles: &'a mut Vec<u8>,
}

/// Appends the tiles of the case that starts the text. After `None` they are of no use.
///
/// `highest_name` is the gatherer's. With one, the tiles are only numbers, which may repeat.
pub fn case(
    text: &str,
    options: &ReadOptions,
    highest_name: Option<u16>,
    tiles: &mut Vec<u8>,
) -> Option<(Size, Extent)> {
    let first_tile = tiles.len();
    let size = options.board_size();
    let mut cursor = Cursor { text: text.as_bytes(), taken: Extent::default(), size, tiles };
    let line = cursor.line()?;
    let size = match two_boards(line, size).filter(|_| options.pairs) {
        Some(size) => size,
        None if options.pairs => cursor.pair(line, options.strict)?,
        None => cursor.board(line, options.strict)?,
    };
    if !options.strict {
        cursor.line_ending();
    }
    let tiles = &cursor.tiles[first_tile..];
    let are_boards = match highest_name {
        None => tiles.chunks(size.cells()).all(is_permutation),
        Some(highest) => {
            let may_be_names = line.is_packed && highest > 9;
            let may_be_size = line.tiles == 3 && crossed(&text[..line.length]).is_some();
            has_one_blank(tiles) && !may_be_names && !may_be_size
        }
    };
    are_boards.then_some((size, cursor.taken))
}

/// The size of a start and a goal that share the line.
fn two_boards(line: Line, size: Option<Size>) -> Option<Size> {
    let half = Line { tiles: line.tiles / 2, rows: 1, ..line };
    half.board_size(size).filter(|_| line.rows == 1 && line.tiles.is_multiple_of(2))
}

impl Cursor<'_> {
    fn pair(&mut self, first: Line, is_strict: bool) -> Option<Size> {
        let size = self.board(first, is_strict)?;
        if !is_strict {
            self.line_ending();
        }
        let next = self.line()?;
        (self.board(next, is_strict)? == size).then_some(size)
    }

    /// Takes the rest of the board whose first line has been taken.
    fn board(&mut self, first: Line, is_strict: bool) -> Option<Size> {
        if let Some(size) = first.board_size(self.size) {
            return Some(size);
        }
        let side = Some(first.tiles).filter(|side| (3..=WIDEST_UNSTATED).contains(side));
        let size = self.size.or_else(|| Size::checked(side?, side?))?;
        let is_row = |line: Line| {
            line.rows == 1 && line.tiles == size.cols() && line.is_packed == first.is_packed
        };
        if is_strict || !is_row(first) {
            return None;
        }
        (1..size.rows()).all(|_| self.line().is_some_and(is_row)).then_some(size)
    }

    fn line(&mut self) -> Option<Line> {
        let line = plain::line(&self.text[self.taken.bytes..], self.size, self.tiles)?;
        self.taken.bytes += line.length;
        self.line_ending().then_some(line)
    }

    /// Takes one, if it comes next.
    fn line_ending(&mut self) -> bool {
        self.taken.bytes += match self.text[self.taken.bytes..] {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return false,
        };
        self.taken.lines += 1;
        true
    }
}

/// The layout of the 3x3 board that starts the text, if more like it seem to follow.
pub fn layout_ahead(text: &str, extent: Extent, may_repeat: bool) -> Option<Layout> {
    let text = text.as_bytes();
    let ends_line = |case: usize| text.get(case * extent.bytes - 1) == Some(&b'\n');
    if extent.bytes > WINDOW || !(1..8).all(ends_line) {
        return None;
    }
    // Where tiles repeat, a grid's first row could be a size, as `2 x 2` is.
    let is_grid = text[..extent.bytes].trim_ascii_end().contains(&b'\n');
    Layout::learn(&text[..extent.bytes], may_repeat).filter(|_| !(may_repeat && is_grid))
}

/// Takes up to `most` boards that have this layout, and counts them.
pub fn scan(layout: &Layout, most: usize, buffer: &mut Buffer, pieces: &mut Pieces) -> usize {
    // Few enough that the room is soon cleared, where the first board does not fit.
    let most = most.min(256);
    let start = pieces.tiles.len();
    pieces.tiles.resize(start + most * TILES + WINDOW - TILES, 0);
    let cases = scan::scan(layout, buffer.rest().as_bytes(), &mut pieces.tiles[start..]);
    pieces.tiles.truncate(start + cases * TILES);
    if cases > 0 {
        pieces.push_plain(PlainRun {
            size: Size::EIGHT_PUZZLE,
            cases,
            tiles: start..pieces.tiles.len(),
            first_line: buffer.line,
            lines_apart: layout.lines as u64,
        });
        buffer.advance_lines(cases * layout.length, cases * layout.lines);
    }
    cases
}
