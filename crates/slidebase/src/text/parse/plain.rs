//! Boards as programs write them: numbers or packed digits, with spaces, commas, slashes and brackets.
//!
//! It needs no words or cells, which cost several times what an answer does. It declines all else and reports no
//! errors, and tests hold it to the other way.

use std::hint::select_unpredictable;

use crate::puzzle::{MAX_CELLS, Size, is_permutation};

const LONGEST_LINE: usize = 8 * MAX_CELLS;

/// The measures of a plain line.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Line {
    /// In bytes, without its ending.
    pub length: usize,
    pub tiles: usize,
    /// The groups of tiles between slashes or brackets, which are all as wide.
    pub rows: usize,
    pub is_packed: bool,
}

/// Appends the tiles of a text that is one board on one line. After `None` they are of no use.
pub fn board(text: &str, size: Option<Size>, tiles: &mut Vec<u8>) -> Option<Size> {
    let first = tiles.len();
    let line = line(text.as_bytes(), size, tiles)?;
    let is_board = line.length == text.len() && is_permutation(&tiles[first..]);
    line.board_size(size).filter(|_| is_board)
}

/// Appends the tiles of the text's first line. After `None` they are of no use.
pub fn line(text: &[u8], size: Option<Size>, tiles: &mut Vec<u8>) -> Option<Line> {
    let text = &text[..text.len().min(LONGEST_LINE)];
    let may_pack = size.is_none_or(|size| size.cells() <= 10);
    let first = tiles.len();
    let mut line = Line::default();
    let mut depth = 0u8;
    // An empty field could be the blank, so a comma must follow a tile or a row.
    let mut may_take_comma = false;
    let mut at = 0;
    loop {
        let byte = text.get(at).copied().unwrap_or(b'\n');
        // Most tiles are one digit and a separator.
        if let Some(&[_, b' ' | b',', next]) = text.get(at..at + 3)
            && is_tile(byte) & is_tile(next) & !line.is_packed
        {
            tiles.push(digit(byte));
            at += 2;
            continue;
        }
        if is_tile(byte) {
            let length = text[at..].iter().take_while(|&&byte| is_tile(byte)).count();
            line.is_packed |= may_pack && length >= 3 && tiles.len() == first;
            read_word(&text[at..at + length], line.is_packed, size.is_some(), tiles)?;
            may_take_comma = true;
            at += length;
            continue;
        }
        match byte {
            b' ' => {}
            b',' | b'\t' if may_take_comma => may_take_comma = false,
            b'/' | b'[' | b']' | b'\n' | b'\r' => {
                let width = tiles.len() - first - line.tiles;
                if width > 0 {
                    if !may_take_comma || width < 2 || width * line.rows != line.tiles {
                        return None;
                    }
                    line.rows += 1;
                    line.tiles += width;
                }
                match byte {
                    b'[' if depth < 2 => depth += 1,
                    b'[' => return None,
                    b']' => depth = depth.checked_sub(1)?,
                    b'/' => {}
                    _ => break,
                }
                may_take_comma = byte == b']';
            }
            _ => return None,
        }
        at += 1;
    }
    line.length = at;
    (depth == 0 && line.rows > 0).then_some(line)
}

fn is_tile(byte: u8) -> bool {
    byte.is_ascii_digit() | byte.eq_ignore_ascii_case(&b'x')
}

/// No processor can guess where the blank is, so `x` becomes 0 with no branch.
fn digit(byte: u8) -> u8 {
    select_unpredictable(byte > b'9', 0, byte.wrapping_sub(b'0'))
}

fn read_word(word: &[u8], is_packed: bool, has_size: bool, tiles: &mut Vec<u8>) -> Option<()> {
    match *word {
        [_, _, _, ..] if is_packed => tiles.extend(word.iter().copied().map(digit)),
        _ if is_packed => return None,
        [byte] => tiles.push(digit(byte)),
        [tens @ b'1'..=b'9', units @ b'0'..=b'9'] => tiles.push(10 * digit(tens) + digit(units)),
        [b'1' | b'2', _, _] if has_size => tiles.push(str::from_utf8(word).ok()?.parse().ok()?),
        _ => return None,
    }
    Some(())
}

impl Line {
    /// The size of the board that it is, if it has the tiles for one.
    pub fn board_size(&self, given: Option<Size>) -> Option<Size> {
        let size = match given {
            _ if self.rows > 1 => Size::checked(self.rows, self.tiles / self.rows)?,
            Some(given) => given,
            None if self.tiles < 9 => return None,
            None => Size::checked(self.tiles.isqrt(), self.tiles.isqrt())?,
        };
        let fits = size.cells() == self.tiles && given.is_none_or(|given| given == size);
        fits.then_some(size)
    }
}
