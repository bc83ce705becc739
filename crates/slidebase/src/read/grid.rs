//! A board that is written a row to a line.

use super::{
    assemble,
    cells::{Cells, Row},
};
use crate::{Board, ParseError, Size};

/// Rows and columns, of a size that need not be supported.
pub(super) type Shape = (usize, usize);

#[derive(Clone, Debug)]
pub(super) struct Grid {
    first_line: u64,
    /// From the options or a side-length line.
    shape: Option<Shape>,
    rows: Vec<Row>,
    lines: Vec<u64>,
    fault: Option<(u64, ParseError)>,
}

/// Whether the line is a row, good or bad, rather than a whole board, good or bad.
pub(super) fn is_row(line: &Cells, shape: Option<Shape>) -> bool {
    let width = line.all.width();
    line.rows.is_empty()
        && match shape {
            Some((rows, cols)) => {
                let is_nearer_a_row = width.abs_diff(cols) < width.abs_diff(rows * cols);
                line.all.may_have_width(cols) || (width <= cols + 2 && is_nearer_a_row)
            }
            // A wider row belongs to an unsupported square, and shows it by its tiles.
            None => width <= 5 || (width <= 8 && line.all.tiles().any(|tile| tile > 15)),
        }
}

impl Grid {
    /// `None` where the line cannot start a grid.
    pub fn start(number: u64, line: &Cells, shape: Option<Shape>) -> Option<Self> {
        // Packed rows have single digits, so the only square that they can make is 3x3.
        let is_too_wide = shape.is_none() && line.is_packed && line.all.width() > 3;
        let grid =
            Self { first_line: number, shape, rows: Vec::new(), lines: Vec::new(), fault: None };
        // One slip leaves a row its width or most of its tiles. `Puzzle 2` and `3 3` have neither,
        // and must not take the next grid's rows.
        let has_most_tiles = 2 * line.all.tile_set().count_ones() as usize > line.all.certain();
        let has_width =
            grid.has_expected_width(&line.all) && (line.is_packed || line.all.tile_set() != 0);
        let is_start = is_row(line, shape) && line.all.width() >= 2 && !is_too_wide;
        (is_start && (has_most_tiles || has_width)).then_some(grid)
    }

    /// Whether the line continues this grid.
    pub fn takes(&self, line: &Cells, after_empty_line: bool) -> bool {
        let repeats = self.rows.iter().any(|row| row.tile_set() & line.all.tile_set() != 0);
        let (first, width) = (&self.rows[0], line.all.width());
        let is_like_first = line.rows.is_empty() && line.all.may_have_width(first.certain());
        if !(is_row(line, self.shape) || is_like_first) || (after_empty_line && repeats) {
            return false;
        }
        if self.rows.iter().any(|row| self.has_expected_width(row)) {
            return true;
        }
        // So far it is a bad first row, a stray line, or a shape that needs --size.
        if is_like_first {
            !repeats
        } else {
            self.rows.len() == 1 && width.abs_diff(first.width()) <= 1
        }
    }

    fn has_expected_width(&self, row: &Row) -> bool {
        match self.shape {
            Some((_, cols)) => row.may_have_width(cols),
            None => row.may_have_width(3) || row.may_have_width(4),
        }
    }

    pub fn push(&mut self, number: u64, line: Cells) {
        self.fault = self.fault.take().or(line.fault.map(|fault| (number, fault)));
        self.rows.push(line.all);
        self.lines.push(number);
    }

    pub fn is_complete(&self) -> bool {
        let count = self.rows.len();
        let of_width = |width| self.rows.iter().filter(|row| row.may_have_width(width)).count();
        match self.shape {
            Some((rows, _)) => count == rows,
            // Most rows decide the side, so that a bad first row spoils one grid and no more.
            None if count == 3 => of_width(3) >= 2 || (of_width(3) == 1 && of_width(4) == 0),
            None if count == 4 => of_width(3) + of_width(4) > 0,
            None => (count > 4 && of_width(count) == count) || count == 16,
        }
    }

    /// The board, or the fault, with the line to blame.
    pub fn finish(self, size: Option<Size>) -> (u64, Result<Board, ParseError>) {
        if let Some((line, fault)) = self.fault {
            return (line, Err(fault));
        }
        if !self.is_complete() {
            return (self.first_line, Err(self.unfinished()));
        }
        let cols = self.shape.map_or(self.rows.len(), |(_, cols)| cols);
        let board = assemble::from_rows(&self.rows, size, self.shape.is_some());
        let board = board.and_then(|board| {
            if board.size().cols() == cols { Ok(board) } else { Err(self.unfinished()) }
        });
        let bad_row = self.rows.iter().position(|row| !row.may_have_width(cols));
        (bad_row.map_or(self.first_line, |row| self.lines[row]), board)
    }

    fn unfinished(&self) -> ParseError {
        let (rows, cols) = (self.rows.len(), self.rows[0].width());
        let all_tiles = self.rows.iter().fold(0, |set, row| set | row.tile_set());
        let is_whole = all_tiles.trailing_ones() as usize == rows * cols;
        let so_far =
            if rows == 1 { format!("one row of {cols} tiles") } else { format!("{rows} rows") };
        ParseError::new(match (self.shape, Size::new(rows, cols)) {
            (Some((rows, cols)), _) => format!(
                "the grid ends after {so_far}, but {rows}x{cols} needs {rows} rows of {cols}"
            ),
            (None, Ok(size)) if is_whole => {
                format!("the grid is not 3x3 or 4x4; if it is whole, give --size {size}")
            }
            (None, Err(unsupported)) if is_whole && rows > 1 => return unsupported,
            (None, _) => format!(
                "the grid ends after {so_far}; for sizes other than 3x3 and 4x4, give --size"
            ),
        })
    }
}
