//! Boards as programs write them: numbers or packed digits, with spaces, commas, slashes and brackets.
//!
//! It declines all else and reports no errors. Tests hold it to the lenient parser.

use super::lenient::WIDEST_UNSTATED;
use crate::puzzle::{MAX_CELLS, Size, is_permutation};

const LONGEST_LINE: usize = 8 * MAX_CELLS;

/// The tiles of up to two boards.
pub(super) struct Plain {
    tiles: [u8; 2 * MAX_CELLS],
    count: usize,
}

impl Default for Plain {
    fn default() -> Self {
        Self { tiles: [0; 2 * MAX_CELLS], count: 0 }
    }
}

struct Line {
    /// With its ending, if it has one.
    length: usize,
    has_ending: bool,
    tiles: usize,
    /// The groups of tiles between slashes or brackets, which are all as long.
    rows: usize,
    is_packed: bool,
}

/// What has been read of a stream.
pub(super) struct Taken {
    pub size: Size,
    pub bytes: usize,
    pub lines: usize,
}

impl Plain {
    pub fn clear(&mut self) {
        self.count = 0;
    }

    pub fn tiles(&self) -> &[u8] {
        &self.tiles[..self.count]
    }

    /// Appends a text that is one board on one line.
    pub fn whole_text(&mut self, text: &str, size: Option<Size>) -> Option<Size> {
        let first = self.count;
        let line = self.line(text.as_bytes(), size).filter(|line| line.length == text.len())?;
        line.size(1, size).filter(|_| is_permutation(&self.tiles()[first..]))
    }

    /// Reads the board that starts the text, or under `pairs` two. `takes_grids` lets each span lines.
    #[inline]
    pub fn case(
        &mut self,
        text: &[u8],
        size: Option<Size>,
        pairs: bool,
        takes_grids: bool,
    ) -> Option<Taken> {
        self.clear();
        let first = self.board(text, size, pairs, takes_grids)?;
        let cells = first.size.cells();
        let taken = if pairs && self.count == cells {
            let rest = &text[first.bytes..];
            let gap = [&b"\n"[..], b"\r\n"]
                .into_iter()
                .find(|gap| takes_grids && rest.starts_with(gap))
                .map_or(0, <[u8]>::len);
            let second = self
                .board(&rest[gap..], size, false, takes_grids)
                .filter(|second| second.size == first.size)?;
            Taken {
                bytes: first.bytes + gap + second.bytes,
                lines: first.lines + gap.min(1) + second.lines,
                ..first
            }
        } else {
            first
        };
        self.tiles().chunks(cells).all(is_permutation).then_some(taken)
    }

    #[inline]
    fn board(
        &mut self,
        text: &[u8],
        size: Option<Size>,
        may_be_two: bool,
        takes_grids: bool,
    ) -> Option<Taken> {
        let first = self.line(text, size).filter(|line| line.has_ending)?;
        if let Some(size) =
            first.size(1, size).or_else(|| first.size(2, size).filter(|_| may_be_two))
        {
            return Some(Taken { size, bytes: first.length, lines: 1 });
        }
        let square = || {
            Size::checked(first.tiles, first.tiles)
                .filter(|_| (3..=WIDEST_UNSTATED).contains(&first.tiles))
        };
        let grid = size.or_else(square).filter(|_| takes_grids)?;
        let is_row = |line: &Line| {
            line.has_ending
                && line.rows == 1
                && line.tiles == grid.cols()
                && line.is_packed == first.is_packed
                && !(line.is_packed && grid.cells() > 10)
        };
        let mut bytes = is_row(&first).then_some(first.length)?;
        for _ in 1..grid.rows() {
            bytes += self.line(&text[bytes..], size).filter(is_row)?.length;
        }
        Some(Taken { size: grid, bytes, lines: grid.rows() })
    }

    /// Appends one line's tiles.
    #[inline]
    fn line(&mut self, text: &[u8], size: Option<Size>) -> Option<Line> {
        let text = &text[..text.len().min(LONGEST_LINE)];
        let byte_at = |at: usize| text.get(at).copied().unwrap_or(0);
        let is_tile = |byte: u8| byte.is_ascii_digit() | (byte | 0x20 == b'x');
        let value =
            |byte: u8| std::hint::select_unpredictable(byte > b'9', 0, byte.wrapping_sub(b'0'));
        let (first, may_pack) = (self.count, size.is_none_or(|size| size.cells() <= 10));
        let (mut at, mut count, mut row_start, mut width, mut rows, mut depth) =
            (0, first, first, 0, 0, 0u8);
        let (mut is_packed, mut may_part) = (false, false);
        loop {
            // Most of a line is single digits, each with one separator.
            while let Some(&[digit @ b'0'..=b'9', b' ' | b',', b'0'..=b'9' | b'x']) =
                text.get(at..at + 3).filter(|_| !is_packed)
            {
                *self.tiles.get_mut(count)? = digit - b'0';
                (at, count) = (at + 2, count + 1);
            }
            let byte = byte_at(at);
            if is_tile(byte) {
                let mut length = 1;
                while is_tile(byte_at(at + length)) {
                    length += 1;
                }
                let word = &text[at..at + length];
                is_packed |= count == first && may_pack && length >= 3;
                if is_packed {
                    let room = self.tiles.get_mut(count..count + length).filter(|_| length >= 3)?;
                    room.iter_mut().zip(word).for_each(|(tile, &byte)| *tile = value(byte));
                    count += length;
                } else {
                    *self.tiles.get_mut(count)? = match *word {
                        [byte] => value(byte),
                        [tens @ b'1'..=b'9', units @ b'0'..=b'9'] => {
                            10 * (tens - b'0') + units - b'0'
                        }
                        [b'1' | b'2', _, _] if size.is_some() => {
                            str::from_utf8(word).ok()?.parse().ok()?
                        }
                        _ => return None,
                    };
                    count += 1;
                }
                (at, may_part) = (at + length + usize::from(byte_at(at + length) == b' '), true);
                continue;
            }
            match byte {
                b' ' => {}
                // An empty field could be the blank, so each of these must stand between tiles.
                b',' | b'\t' if may_part => may_part = false,
                b'/' | b'[' | b']' | b'\n' | b'\r' | 0 => {
                    if count > row_start {
                        if !may_part || (rows > 0 && count - row_start != width) {
                            return None;
                        }
                        (width, row_start, rows) = (count - row_start, count, rows + 1);
                    }
                    match byte {
                        b'[' if depth < 2 => depth += 1,
                        b']' => depth = depth.checked_sub(1)?,
                        b'/' => {}
                        _ => break,
                    }
                    may_part = byte == b']';
                }
                _ => return None,
            }
            at += 1;
        }
        let ending = match text[at..] {
            [b'\r', b'\n', ..] => 2,
            [b'\n', ..] => 1,
            [] => 0,
            _ => return None,
        };
        self.count = count;
        (depth == 0 && width >= 2).then_some(Line {
            length: at + ending,
            has_ending: ending > 0,
            tiles: count - first,
            rows,
            is_packed,
        })
    }
}

impl Line {
    /// The size of each board, if the line holds so many.
    #[inline]
    fn size(&self, boards: usize, given: Option<Size>) -> Option<Size> {
        let cells = self.tiles / boards;
        let size = match given {
            _ if self.rows > 1 && boards == 1 => Size::checked(self.rows, cells / self.rows)?,
            _ if self.rows > 1 => return None,
            Some(given) => given,
            None if cells == 9 => Size::EIGHT_PUZZLE,
            None => Size::checked(cells.isqrt(), cells.isqrt()).filter(|_| cells > 9)?,
        };
        (size.cells() * boards == self.tiles && given.is_none_or(|given| given == size))
            .then_some(size)
    }
}
