//! A board with a row to a line.

use crate::{
    puzzle::{MAX_CELLS, Size},
    support::{ParseError, Setting},
    text::parse::{
        cells::{Cells, Row, TileSet},
        written::{Body, Shape},
    },
};

/// Wider rows would be mistaken for whole boards, so their size must be stated.
pub const WIDEST_UNSTATED: usize = 7;

#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// From the options or a heading.
    shape: Option<Shape>,
    /// Whether that is a heading's, which may be wrong.
    is_stated: bool,
    rows: Vec<Row>,
    /// Each row's.
    lines: Vec<u64>,
    tiles: TileSet,
    tile_count: usize,
    fault: Option<(u64, ParseError)>,
}

/// Whether the line is a row, good or bad, rather than a whole board, good or bad.
pub fn is_row(line: &Cells, shape: Option<Shape>) -> bool {
    let width = line.all.width();
    match shape {
        _ if !line.rows.is_empty() => false,
        Some((rows, cols)) => {
            let is_nearer_a_row = width.abs_diff(cols) < width.abs_diff(rows.saturating_mul(cols));
            line.all.may_have_width(cols) || (width <= cols + 2 && is_nearer_a_row)
        }
        None if line.is_packed => width <= 5,
        // A row of eight is no mistyped 3x3 board where its tiles show it.
        None => width <= WIDEST_UNSTATED || (width == 8 && line.all.tiles().any(|tile| tile > 9)),
    }
}

/// For a line under a heading, which may state the wrong width.
pub fn is_row_of_some_size(line: &Cells) -> bool {
    let width = line.all.width();
    let is_wide_row = line.rows.is_empty() && line.all.tiles().any(|tile| tile > 2 * width as u64);
    width >= 2 && (is_row(line, None) || is_wide_row)
}

impl Grid {
    pub fn new(shape: Option<Shape>, is_stated: bool) -> Self {
        Self { shape, is_stated, ..Self::default() }
    }

    pub fn may_start_with(&self, line: &Cells) -> bool {
        let width = line.all.width();
        // Packed rows have single digits, so the only square that they can make is 3x3.
        if width < 2 || (self.shape.is_none() && line.is_packed && width > 3) {
            return false;
        }
        let cells = self.shape.map(|(rows, cols)| rows.saturating_mul(cols));
        let is_whole = cells.is_some_and(|cells| line.all.may_have_width(cells));
        let is_misstated_row = self.is_stated && !is_whole && is_row_of_some_size(line);
        // One slip leaves a row its width or most of its tiles. `Puzzle 2` has neither, and must not
        // take the next grid's rows.
        let tiles = line.all.tile_set().count();
        let has_number = line.all.tiles().next().is_some();
        let has_width =
            self.has_expected_width(&line.all) && (line.is_packed || has_number || self.is_stated);
        let has_most_tiles = 2 * tiles > line.all.certain();
        (is_row(line, self.shape) || is_misstated_row) && (has_width || has_most_tiles)
    }

    /// Whether the line continues this grid.
    pub fn takes(&self, line: &Cells, after_empty_line: bool) -> bool {
        let first = &self.rows[0];
        let repeats_tile = self.tiles.meets(line.all.tile_set());
        let is_like_first = line.rows.is_empty() && line.all.may_have_width(first.certain());
        let may_be_over =
            after_empty_line || (self.is_stated && (self.is_whole() || self.has_its_rows()));
        if !(is_row(line, self.shape) || is_like_first) || (may_be_over && repeats_tile) {
            return false;
        }
        let has_side =
            self.shape.is_none() && self.side().is_some_and(|side| self.rows_of_width(side) >= 2);
        if has_side || self.rows.iter().any(|row| self.has_expected_width(row)) {
            return true;
        }
        // So far it is a bad first row, a stray line, or a shape that must be stated.
        if is_like_first {
            return !repeats_tile;
        }
        self.rows.len() == 1 && line.all.width().abs_diff(first.width()) <= 1
    }

    fn has_expected_width(&self, row: &Row) -> bool {
        match self.shape {
            Some((_, cols)) => row.may_have_width(cols),
            None => row.may_have_width(3) || row.may_have_width(4),
        }
    }

    fn rows_of_width(&self, width: usize) -> usize {
        self.rows.iter().filter(|row| row.may_have_width(width)).count()
    }

    /// Most rows decide the side, so that a bad first row spoils one grid and no more.
    fn side(&self) -> Option<usize> {
        let mut widths = 3..=WIDEST_UNSTATED + 1;
        let votes = widths.clone().map(|width| self.rows_of_width(width)).max()?;
        let has_votes = |&width: &usize| self.rows_of_width(width) == votes;
        match votes {
            0 => None,
            // While no two rows agree, wait for the largest square that they could make.
            1 => widths.rfind(has_votes),
            _ => widths.find(has_votes),
        }
    }

    fn has_its_rows(&self) -> bool {
        let needed = self.shape.map(|(rows, _)| rows).or_else(|| self.side());
        needed.is_some_and(|needed| self.rows.len() >= needed)
    }

    fn is_whole(&self) -> bool {
        self.rows.len() > 1 && self.tiles.has_all_below(self.tile_count)
    }

    pub fn push(&mut self, number: u64, line: Cells) {
        if self.fault.is_none() {
            self.fault = line.fault.map(|fault| (number, fault));
        }
        self.tiles = self.tiles.with(line.all.tile_set());
        self.tile_count += line.all.certain();
        // A grid that is sure to be refused has its rows only counted.
        let is_too_large = self.tile_count > 2 * MAX_CELLS && !self.rows.is_empty();
        self.rows.push(if is_too_large { Row::default() } else { line.all });
        self.lines.push(number);
    }

    pub fn is_complete(&self) -> bool {
        let is_endless = self.shape.is_none() && self.rows.len() == MAX_CELLS / 2;
        is_endless || (self.has_its_rows() && !self.outgrows_heading())
    }

    /// Whether its tiles are all different, and too high or its rows too wide for the stated size.
    fn outgrows_heading(&self) -> bool {
        let highest = (self.tile_count - usize::from(self.tiles.contains(0))) as u64;
        let is_too_high = |row: &Row| row.tiles().any(|tile| tile > highest);
        let is_too_wide =
            |row: &Row| !self.has_expected_width(row) && row.certain() > self.rows.len();
        self.is_stated
            && self.tiles.count() == self.tile_count
            && (self.rows.iter().any(is_too_high) || self.rows.iter().all(is_too_wide))
    }

    /// The board, and the line to blame if it is bad.
    pub fn finish(self) -> (u64, Body) {
        if let Some((line, fault)) = self.fault {
            return (line, Body::Broken(fault));
        }
        if let Some(fault) = self.gap_in_heading() {
            return (self.lines[0], Body::Broken(fault));
        }
        let cols = self.shape.map_or(self.rows.len(), |(_, cols)| cols);
        let is_oblong = self.rows.iter().all(|row| row.certain() == self.rows[0].certain())
            && self.rows[0].certain() != cols;
        if !self.has_its_rows() || (self.shape.is_none() && (cols > WIDEST_UNSTATED || is_oblong)) {
            return (self.lines[0], Body::Broken(self.unfinished()));
        }
        let bad_row = self.rows.iter().position(|row| !row.may_have_width(cols));
        (self.lines[bad_row.unwrap_or(0)], Body::Rows(self.rows))
    }

    /// A first row with a gap for its blank can pass for a heading.
    fn gap_in_heading(&self) -> Option<ParseError> {
        let (rows, cols) = self.shape.filter(|(rows, cols)| self.is_stated && rows != cols)?;
        let has_blank = |row: &Row| row.has_blank() || row.maybe_blanks() > 0;
        let may_be_whole = self.has_its_rows()
            && self.rows.iter().flat_map(Row::tiles).all(|tile| tile <= (rows * cols) as u64);
        if may_be_whole || self.rows.iter().any(has_blank) {
            return None;
        }
        Some(ParseError::new(format!(
            "these rows are not a {rows}x{cols} board; if the blank is drawn as a gap, write it as 0 or x"
        )))
    }

    fn unfinished(&self) -> ParseError {
        let rows = self.rows.len();
        let cols = self.rows[0].width();
        let so_far = match rows {
            1 => format!("one row of {cols} tiles"),
            _ => format!("{rows} rows of {cols}"),
        };
        if let Some((rows, cols)) = self.shape {
            let needs = format!("{rows}x{cols} needs {rows} rows of {cols}");
            return ParseError::new(format!("the grid ends after {so_far}, but {needs}"));
        }
        let cause = match Size::new(rows, cols) {
            Ok(size) if self.is_whole() => {
                format!(
                    "the grid is not a square from 3x3 to 7x7; if it is complete, state the size {size}"
                )
            }
            _ => format!(
                "the grid ends after {so_far}; for a board that is not square, state the size"
            ),
        };
        ParseError::new(cause).settled_by(Setting::Size)
    }
}
