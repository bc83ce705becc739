//! Boards that span lines: a row to a line, or inside brackets, as NumPy and JSON formatters print them.

use super::{
    line::{Cells, Row, TileSet, check_depth, from_line, from_rows, square},
    words::Token,
};
use crate::{
    puzzle::{Board, MAX_CELLS, Size},
    support::{ParseError, Setting},
    text::LONGEST_LINE,
};

/// Rows and columns, of a size that need not be supported.
pub(super) type Shape = (usize, usize);

/// Wider rows would be mistaken for whole boards, so their size must be stated.
pub(crate) const WIDEST_UNSTATED: usize = 7;

#[derive(Clone, Debug)]
pub(super) struct Grid {
    first_line: u64,
    /// From the options or a heading.
    shape: Option<Shape>,
    /// Whether that is a heading's, which may be wrong.
    is_stated: bool,
    rows: Vec<Row>,
    lines: Vec<u64>,
    tiles: TileSet,
    tile_count: usize,
    fault: Option<(u64, ParseError)>,
}

/// Whether the line is a row, good or bad, rather than a whole board, good or bad.
pub(super) fn is_row(line: &Cells, shape: Option<Shape>) -> bool {
    let width = line.all.width();
    line.rows.is_empty()
        && match shape {
            Some((rows, cols)) => {
                let is_nearer_a_row =
                    width.abs_diff(cols) < width.abs_diff(rows.saturating_mul(cols));
                line.all.may_have_width(cols) || (width <= cols + 2 && is_nearer_a_row)
            }
            None if line.is_packed => width <= 5,
            // A row of eight is no mistyped 3x3 board where its tiles show it.
            None => {
                width <= WIDEST_UNSTATED || (width == 8 && line.all.tiles().any(|tile| tile > 9))
            }
        }
}

/// For a line under a heading, which may state the wrong width.
pub(super) fn is_row_of_some_size(line: &Cells) -> bool {
    let is_wide_row =
        line.rows.is_empty() && line.all.tiles().any(|tile| tile > 2 * line.all.width() as u64);
    line.all.width() >= 2 && (is_row(line, None) || is_wide_row)
}

impl Grid {
    /// `None` where the line cannot start a grid.
    pub fn start(number: u64, line: &Cells, shape: Option<Shape>, is_stated: bool) -> Option<Self> {
        // Packed rows have single digits, so the only square that they can make is 3x3.
        let is_too_wide = shape.is_none() && line.is_packed && line.all.width() > 3;
        let (rows, lines, tiles) = Default::default();
        let grid = Self {
            first_line: number,
            shape,
            is_stated,
            rows,
            lines,
            tiles,
            tile_count: 0,
            fault: None,
        };
        // One slip leaves a row its width or most of its tiles. `Puzzle 2` has neither, and must not take
        // the next grid's rows.
        let found = line.all.tile_set().count();
        let has_width =
            grid.has_expected_width(&line.all) && (line.is_packed || found > 0 || is_stated);
        let is_whole =
            shape.is_some_and(|(rows, cols)| line.all.may_have_width(rows.saturating_mul(cols)));
        let is_row = is_row(line, shape) || (is_stated && !is_whole && is_row_of_some_size(line));
        (is_row
            && line.all.width() >= 2
            && !is_too_wide
            && (2 * found > line.all.certain() || has_width))
            .then_some(grid)
    }

    /// Whether the line continues this grid.
    pub fn takes(&self, line: &Cells, after_empty_line: bool) -> bool {
        let repeats = self.tiles.meets(line.all.tile_set());
        let (first, width) = (&self.rows[0], line.all.width());
        let is_like_first = line.rows.is_empty() && line.all.may_have_width(first.certain());
        let may_be_over =
            after_empty_line || (self.is_stated && (self.is_whole() || self.has_its_rows()));
        if !(is_row(line, self.shape) || is_like_first) || (may_be_over && repeats) {
            return false;
        }
        let has_side =
            self.shape.is_none() && self.side().is_some_and(|side| self.of_width(side) >= 2);
        if has_side || self.rows.iter().any(|row| self.has_expected_width(row)) {
            return true;
        }
        // So far it is a bad first row, a stray line, or a shape that must be stated.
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

    fn of_width(&self, width: usize) -> usize {
        self.rows.iter().filter(|row| row.may_have_width(width)).count()
    }

    /// Most rows decide the side, so that a bad first row spoils one grid and no more.
    fn side(&self) -> Option<usize> {
        let votes = (3..=WIDEST_UNSTATED + 1)
            .map(|width| (self.of_width(width), width))
            .filter(|&(rows, _)| rows > 0);
        votes
            .max_by_key(|&(rows, width)| (rows, if rows > 1 { !width } else { width }))
            .map(|(_, width)| width)
    }

    fn has_its_rows(&self) -> bool {
        self.shape
            .map(|(rows, _)| rows)
            .or_else(|| self.side())
            .is_some_and(|rows| self.rows.len() >= rows)
    }

    fn is_whole(&self) -> bool {
        self.rows.len() > 1 && self.tiles.is_all_below(self.tile_count)
    }

    pub fn push(&mut self, number: u64, mut line: Cells) {
        self.fault = self.fault.take().or(line.fault.map(|fault| (number, fault)));
        (self.tiles, self.tile_count) =
            (self.tiles.with(line.all.tile_set()), self.tile_count + line.all.certain());
        if self.tile_count > 2 * MAX_CELLS && !self.rows.is_empty() {
            // It will be refused, so its rows are only counted.
            line.all = Row::default();
        }
        self.rows.push(line.all);
        self.lines.push(number);
    }

    pub fn is_complete(&self) -> bool {
        // Tiles that are all different and too high show that a heading stated too few rows.
        let is_too_high = |row: &Row| {
            row.tiles()
                .any(|tile| tile > self.tile_count as u64 - u64::from(self.tiles.is_all_below(1)))
        };
        // So do rows that are wider than it stated, until they make a square.
        let is_too_wide =
            |row: &Row| !self.has_expected_width(row) && row.certain() > self.rows.len();
        let goes_on = self.is_stated
            && self.tiles.count() == self.tile_count
            && (self.rows.iter().any(is_too_high) || self.rows.iter().all(is_too_wide));
        (self.has_its_rows() && !goes_on)
            || (self.shape.is_none() && self.rows.len() == MAX_CELLS / 2)
    }

    /// The board, or the fault, with the line to blame.
    pub fn finish(self, size: Option<Size>) -> (u64, Result<Board, ParseError>) {
        if let Some((line, fault)) = self.fault {
            return (line, Err(fault));
        }
        let cols = self.shape.map_or(self.rows.len(), |(_, cols)| cols);
        if !self.has_its_rows() || (self.shape.is_none() && cols > WIDEST_UNSTATED) {
            return (self.first_line, Err(self.unfinished()));
        }
        let board = from_rows(&self.rows, size, self.shape.is_some());
        let board = board.and_then(|board| {
            if self.shape.is_some() || board.size().cols() == cols {
                Ok(board)
            } else {
                Err(self.unfinished())
            }
        });
        let bad_row = self.rows.iter().position(|row| !row.may_have_width(cols));
        (bad_row.map_or(self.first_line, |row| self.lines[row]), board)
    }

    fn unfinished(&self) -> ParseError {
        let (rows, cols) = (self.rows.len(), self.rows[0].width());
        let so_far = if rows == 1 {
            format!("one row of {cols} tiles")
        } else {
            format!("{rows} rows of {cols}")
        };
        let advice = |text: String| ParseError::new(text).settled_by(Setting::Size);
        match (self.shape, Size::new(rows, cols)) {
            (Some((rows, cols)), _) => ParseError::new(format!(
                "the grid ends after {so_far}, but {rows}x{cols} needs {rows} rows of {cols}"
            )),
            (None, Ok(size)) if self.is_whole() => advice(format!(
                "the grid is no square from 3x3 to 7x7; if it is whole, state the size {size}"
            )),
            (None, _) => advice(format!(
                "the grid ends after {so_far}; for a board that is not square, state the size"
            )),
        }
    }

    /// Whether the blank may have been drawn as a gap in a first row, which then passed for a heading.
    pub fn lacks_blank(&self) -> bool {
        !self.tiles.is_all_below(1) && self.rows.iter().all(|row| row.maybe_blanks() == 0)
    }
}

/// A list with so many tiles is a board, unless it is plainly a row of a larger one.
const FLAT_BOARD: usize = 9;

#[derive(Clone, Debug, Default)]
pub(super) struct Bracketed {
    /// The first line with a tile, or until then the first line.
    line: u64,
    text: String,
    depth: usize,
    /// The depth at the first tile, once there is one.
    tile_depth: Option<usize>,
    words_in_list: usize,
    tile_count: usize,
    tiles: TileSet,
    line_count: usize,
    is_complete: bool,
    fault: Option<ParseError>,
}

impl Bracketed {
    /// `None` where the line leaves no bracket open.
    pub fn start(line: u64, tokens: &[Token]) -> Option<Self> {
        check_depth(tokens, 0)
            .is_ok_and(|depth| depth > 0)
            .then(|| Self { line, ..Self::default() })
    }

    /// Whether the line continues this board, rather than showing that its brackets were never closed.
    pub fn takes(&self, tokens: &[Token], line: &Cells, after_empty_line: bool) -> bool {
        if self.fault.is_some() {
            return line.is_empty();
        }
        let repeats = self.tiles.meets(line.all.tile_set());
        let closes = tokens.contains(&Token::Close) && !tokens.starts_with(&[Token::Open; 2]);
        let is_whole = line.all.width() >= FLAT_BOARD;
        !(repeats && (is_whole || after_empty_line || (self.tile_count >= FLAT_BOARD && !closes)))
    }

    pub fn push(
        &mut self,
        number: u64,
        text: &str,
        tokens: &[Token],
        line: &Cells,
        size: Option<Size>,
    ) {
        if self.fault.is_some() {
            return;
        }
        if self.text.len() + text.len() > LONGEST_LINE {
            return self.fault = Some(ParseError::new("a bracket is still open after 1 MiB"));
        }
        if let Err(fault) = check_depth(tokens, self.depth) {
            return self.fault = Some(fault);
        }
        if self.tile_depth.is_none() && !line.is_empty() {
            self.line = number;
            // An item of a list of strings has no brackets of its own.
            let is_string = line.is_packed || text.matches(['"', '\'']).count() == 2;
            self.is_complete = is_string && line.all.width() >= FLAT_BOARD;
        }
        self.text.extend([text, " "]);
        self.tiles = self.tiles.with(line.all.tile_set());
        self.tile_count += line.all.certain();
        self.line_count += usize::from(!line.is_empty());
        for token in tokens {
            match token {
                Token::Open => (self.depth, self.words_in_list) = (self.depth + 1, 0),
                Token::Word(_) if !line.is_empty() => {
                    self.tile_depth.get_or_insert(self.depth);
                    self.words_in_list += 1;
                }
                Token::Close => {
                    self.depth = self.depth.saturating_sub(1);
                    // Brackets beyond a board's own two hold a list of boards.
                    let outside = self.tile_depth.unwrap_or_default().saturating_sub(2);
                    let (words, is_first_list) =
                        (self.words_in_list, self.words_in_list >= self.tile_count);
                    let is_wide_row = !is_first_list
                        || size.map_or_else(
                            || {
                                square(words).is_none()
                                    || line.all.tiles().any(|tile| tile > 2 * words as u64)
                            },
                            |size| size.cols() == words,
                        );
                    let is_flat = (words >= FLAT_BOARD && !is_wide_row)
                        || (line.is_packed && self.tile_count >= FLAT_BOARD);
                    self.is_complete |= self.depth <= outside || is_flat;
                }
                _ => {}
            }
        }
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The board or the fault, with its line. `None` for brackets that held nothing.
    pub fn finish(self, size: Option<Size>) -> Option<(u64, Result<Board, ParseError>)> {
        let cells = Cells::read(&self.text, size);
        let board = match self.fault {
            Some(fault) => Err(fault),
            None if cells.is_empty() => return None,
            None if !self.is_complete => Err(ParseError::new("a bracket is never closed")),
            None if cells.rows.is_empty() || cells.fault.is_some() || self.line_count == 1 => {
                from_line(&cells, size)
            }
            None => from_rows(&cells.rows, size, size.is_some()),
        };
        Some((self.line, board))
    }
}
