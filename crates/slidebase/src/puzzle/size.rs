//! The shape of a board, and the geometry of its cells.

use std::{fmt, str::FromStr};

use crate::{
    puzzle::Move,
    support::{ParseError, quote},
};

pub(crate) const MAX_CELLS: usize = 256;
/// No larger size has a table of any kind.
pub(crate) const MAX_TABLE_CELLS: usize = 25;
const MAX_FULL_TABLE_CELLS: usize = 12;

/// Rows by columns, written `3x4`.
///
/// Both sides are at least 2, and there are at most 256 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    rows: u8,
    cols: u8,
}

impl Size {
    /// 3x3.
    pub const EIGHT_PUZZLE: Self = Self { rows: 3, cols: 3 };
    /// 4x4.
    pub const FIFTEEN_PUZZLE: Self = Self { rows: 4, cols: 4 };

    pub(crate) const SMALLEST: Self = Self { rows: 2, cols: 2 };

    /// The size with so many rows and columns.
    ///
    /// # Errors
    /// Where the size is not supported. The message states the limit.
    pub fn new(rows: usize, cols: usize) -> Result<Self, ParseError> {
        Self::checked(rows, cols).ok_or_else(|| ParseError::new(format!(
            "size {rows}x{cols} is not supported; a board has sides of at least 2, and at most {MAX_CELLS} cells"
        )))
    }

    #[inline]
    pub(crate) fn checked(rows: usize, cols: usize) -> Option<Self> {
        (rows.min(cols) >= 2 && rows.saturating_mul(cols) <= MAX_CELLS)
            .then_some(Self { rows: rows as u8, cols: cols as u8 })
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    /// The number of cells, the blank's included.
    pub const fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// Whether a table of this size holds every board. Larger sizes are searched.
    pub const fn has_full_table(self) -> bool {
        self.cells() <= MAX_FULL_TABLE_CELLS
    }

    /// Whether this size has a table: a full one, or up to 25 cells pattern tables.
    pub const fn has_table(self) -> bool {
        self.cells() <= MAX_TABLE_CELLS
    }

    pub(crate) const fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    #[inline]
    pub(crate) fn row_and_col(self, cell: usize) -> (usize, usize) {
        let cell = cell as u32;
        let cols = u32::from(self.cols);
        ((cell / cols) as usize, (cell % cols) as usize)
    }

    /// The cell's row and column, to be indexed by axis.
    pub(crate) fn place(self, cell: usize) -> [u8; 2] {
        let (row, col) = self.row_and_col(cell);
        [row as u8, col as u8]
    }

    #[inline]
    pub(crate) fn neighbour(self, cell: usize, way: Move) -> Option<usize> {
        let (row, col) = self.row_and_col(cell);
        let (down, right) = way.offset();
        let row = row.wrapping_add_signed(down);
        let col = col.wrapping_add_signed(right);
        (row < self.rows() && col < self.cols()).then(|| row * self.cols() + col)
    }

    #[inline]
    pub(crate) fn taxicab(self, from: usize, to: usize) -> u32 {
        let from = self.row_and_col(from);
        let to = self.row_and_col(to);
        (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) as u32
    }

    /// The cell that each move leads to; at an edge, the cell itself.
    pub(crate) fn neighbours(self, cell: usize) -> [u8; 4] {
        Move::ALL.map(|way| self.neighbour(cell, way).unwrap_or(cell) as u8)
    }

    /// A bit for each move that keeps the blank on the board, by its code.
    pub(crate) fn legal_moves(self, cell: usize) -> u8 {
        let bit = |way: Move| u8::from(self.neighbour(cell, way).is_some()) << way.code();
        Move::ALL.into_iter().map(bit).sum()
    }

    /// What a legal move adds to the blank's cell.
    pub(crate) fn stride(self, way: Move) -> isize {
        let (down, right) = way.offset();
        down * self.cols() as isize + right
    }

    /// The cell's colour on a chessboard, 0 or 1. Every move changes it.
    pub(crate) fn colour(self, cell: usize) -> usize {
        self.taxicab(0, cell) as usize % 2
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// Reads `3x4`, or one number for a square.
impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (rows, cols) = text.split_once(['x', 'X', '×', '*', ',']).unwrap_or((text, text));
        match (rows.trim().parse(), cols.trim().parse()) {
            (Ok(rows), Ok(cols)) => Self::new(rows, cols),
            _ => Err(ParseError::new(format!(
                "{} is not a size; write rows by columns, as in 3x4",
                quote(text)
            ))),
        }
    }
}
