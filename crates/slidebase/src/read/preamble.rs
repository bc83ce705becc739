//! Tells the lines that may be skipped, titles and lone numbers, from mistyped boards.

use super::{cells::Cells, tokens::is_letter_or_digit};
use crate::Size;

/// Whether a line before the first board is a title or a header.
pub(super) fn is_title(text: &str, line: &Cells) -> bool {
    // `3x3` has no letter but the one that could be a blank.
    if let [side, b'x' | b'X', other] = text.trim().as_bytes() {
        return side == other;
    }
    let is_letter = |c: char| is_letter_or_digit(c) && !c.is_ascii_digit() && !c.is_control();
    let pieces = || {
        text.split(|c: char| !is_letter(c) && !c.is_ascii_digit()).filter(|piece| !piece.is_empty())
    };
    let is_word = |piece: &&str| piece.chars().any(is_letter) && !matches!(*piece, "x" | "X");
    let words = pieces().filter(is_word).count();
    if line.fault.is_none() || words == 0 {
        return false;
    }
    let is_year =
        |piece: &str| piece.len() == 4 && (piece.starts_with("19") || piece.starts_with("20"));
    let is_tiles = |piece: &&str| {
        let is_packed_row =
            piece.len() >= 3 && distinct_digits(piece) == piece.len() && !is_year(piece);
        !is_word(piece)
            && (piece.parse().is_ok_and(|tile: u8| tile <= 16) || is_packed_row || piece.len() == 1)
    };
    let tiles = pieces().filter(is_tiles).count();
    let is_dated = pieces().any(is_year);
    let has_one_stray_letter =
        text.chars().filter(|&c| is_letter(c)).count() == 1 && distinct_digits(text) >= 2;
    let has_packed_board = pieces().any(|piece| distinct_digits(piece) >= 7 && piece.len() <= 20);
    !(tiles >= 7 || has_packed_board || (!is_dated && (tiles > words || has_one_stray_letter)))
}

fn distinct_digits(text: &str) -> usize {
    text.chars()
        .filter_map(|c| c.to_digit(10))
        .fold(0u16, |set, digit| set | 1 << digit)
        .count_ones() as usize
}

/// A line with one number: a count of cases, a side length, or a packed row. The next line tells.
#[derive(Clone, Debug)]
pub(super) struct LoneNumber {
    pub line: u64,
    pub value: u64,
    digits: usize,
    pub cells: Cells,
}

impl LoneNumber {
    /// `None` where the line is anything else, or looks like a packed board.
    pub fn read(line: u64, text: &str, cells: &Cells, size: Option<Size>) -> Option<Self> {
        let number = text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let digits = number.len();
        // In a grid of two columns, `1,` is a row with the blank.
        let is_row = size.is_some_and(|size| size.cols() == 2) && cells.all.maybe_blanks() == 1;
        if is_row || digits > 6 || !number.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let is_board = match size {
            Some(size) => {
                digits + 1 >= size.cells()
                    && distinct_digits(number) + 2 >= size.cells()
                    && digits > 2
            }
            None => {
                digits >= 4 && cells.all.tile_set().trailing_ones() as usize + 1 >= digits.max(5)
            }
        };
        (!is_board).then_some(Self {
            line,
            value: number.parse().ok()?,
            digits,
            cells: cells.clone(),
        })
    }

    /// Whether, after the first board, it can still be a side length rather than a packed row.
    pub fn may_be_side(&self, size: Option<Size>) -> bool {
        self.value >= 2 && (self.digits == 1 || (self.digits == 2 && size.is_none()))
    }

    pub fn is_side_of_row(&self, next: &Cells) -> bool {
        let side = self.value as usize;
        // `. 1 2` after a 2 is a row of three, after a count of two.
        let fits = if side == 2 { next.all.width() == 2 } else { next.all.may_have_width(side) };
        next.rows.is_empty() && side >= 2 && fits && !self.is_count_of_whole_boards(next)
    }

    /// In `9` and then nine tiles, the tiles are a board and not a row of 9x9.
    fn is_count_of_whole_boards(&self, next: &Cells) -> bool {
        self.value > 8 && next.all.tiles().all(|tile| tile <= 16)
    }

    pub fn is_side_of_board(&self, next: &Cells) -> bool {
        next.all.may_have_width(self.value.saturating_pow(2) as usize)
    }

    /// Whether it is the first row of the packed grid that `next` continues.
    pub fn is_row_before(&self, next: &Cells) -> bool {
        next.is_packed
            && next.rows.is_empty()
            && next.all.may_have_width(self.digits)
            && !self.value.is_multiple_of(100)
    }
}
