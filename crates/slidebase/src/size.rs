//! The shape of a board, and the geometry of its cells.

use std::{fmt, str::FromStr};

use crate::{Move, ParseError, error::quote};

pub(crate) const MAX_CELLS: usize = 16;
const MAX_FULL_TABLE_CELLS: usize = 12;

/// By the number of columns, then by cell: quicker than dividing.
static ROW_AND_COL: [[(u8, u8); MAX_CELLS]; 8] = {
    let mut table = [[(0, 0); MAX_CELLS]; 8];
    let mut index = MAX_CELLS;
    while index < 8 * MAX_CELLS {
        let (cols, cell) = (index / MAX_CELLS, index % MAX_CELLS);
        table[cols][cell] = ((cell / cols) as u8, (cell % cols) as u8);
        index += 1;
    }
    table
};

/// Rows by columns, written `3x4`.
///
/// Today's sizes are those of up to 12 cells, and 4x4. Later releases may accept more.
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

    /// The size with so many rows and columns.
    ///
    /// # Errors
    /// Where the size is not supported. The message lists those that are.
    pub fn new(rows: usize, cols: usize) -> Result<Self, ParseError> {
        let small = rows.min(cols) >= 2 && rows.saturating_mul(cols) <= MAX_FULL_TABLE_CELLS;
        if small || (rows, cols) == (4, 4) {
            return Ok(Self { rows: rows as u8, cols: cols as u8 });
        }
        Err(ParseError::new(format!(
            "size {rows}x{cols} is not supported; the sizes are 2x2 to 2x6, 3x3 and 3x4, \
             either way round, and 4x4"
        )))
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

    /// Whether a table of this size holds every board. Larger sizes get pattern tables.
    pub const fn has_full_table(self) -> bool {
        self.cells() <= MAX_FULL_TABLE_CELLS
    }

    pub(crate) const fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    #[inline]
    pub(crate) fn row_and_col(self, cell: usize) -> (usize, usize) {
        let (row, col) = ROW_AND_COL[self.cols() % 8][cell % MAX_CELLS];
        (row.into(), col.into())
    }

    #[inline]
    pub(crate) fn neighbour(self, cell: usize, way: Move) -> Option<usize> {
        // Looked up, not matched: a walk's moves defeat branch prediction.
        const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        let ((row, col), (down, right)) = (self.row_and_col(cell), STEPS[way.code()]);
        let (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
        (row < self.rows() && col < self.cols()).then(|| row * self.cols() + col)
    }

    #[inline]
    pub(crate) fn taxicab(self, from: usize, to: usize) -> u32 {
        let (from, to) = (self.row_and_col(from), self.row_and_col(to));
        (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) as u32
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
