//! Flips, transposition and renaming, by which one table serves many goals.

use crate::puzzle::{Board, MAX_TABLE_CELLS, Move, Order, Size};

/// Flips of the board, then perhaps a transposition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symmetry {
    flip_rows: bool,
    flip_cols: bool,
    pub transpose: bool,
}

impl Symmetry {
    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            flip_rows: bits & 1 != 0,
            flip_cols: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    pub fn size(self, size: Size) -> Size {
        if self.transpose { size.transposed() } else { size }
    }

    pub fn cell(self, size: Size, cell: usize) -> usize {
        let (row, col) = size.row_and_col(cell);
        let row = if self.flip_rows { size.rows() - 1 - row } else { row };
        let col = if self.flip_cols { size.cols() - 1 - col } else { col };
        if self.transpose { col * size.rows() + row } else { row * size.cols() + col }
    }

    /// The first that carries blank to blank.
    #[inline]
    pub fn between(from: &Board, to: &Board) -> Option<Self> {
        let size = from.size();
        let (row, col) = size.row_and_col(from.blank());
        let (to_row, to_col) = to.size().row_and_col(to.blank());
        let fitting = |to_row, to_col, transpose| {
            let symmetry = Self { flip_rows: row != to_row, flip_cols: col != to_col, transpose };
            let fits =
                symmetry.size(size) == to.size() && symmetry.cell(size, from.blank()) == to.blank();
            fits.then_some(symmetry)
        };
        fitting(to_row, to_col, false).or_else(|| fitting(to_col, to_row, true))
    }

    pub fn way(self, way: Move) -> Move {
        let flipped = if way.is_vertical() { self.flip_rows } else { self.flip_cols };
        Move::of_code(way.code() ^ usize::from(flipped) ^ (usize::from(self.transpose) << 1))
    }

    pub fn inverse(self) -> Self {
        match self.transpose {
            true => Self { flip_rows: self.flip_cols, flip_cols: self.flip_rows, ..self },
            false => self,
        }
    }
}

/// The first of the cells that flips and transposition can carry this one to, within its size.
pub(crate) fn canonical_cell(size: Size, cell: usize) -> usize {
    Symmetry::all()
        .filter(|symmetry| symmetry.size(size) == size)
        .fold(cell, |first, symmetry| first.min(symmetry.cell(size, cell)))
}

/// Carries one goal onto another, and every board with it. Distances are kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GoalMap {
    pub symmetry: Symmetry,
    is_identity: bool,
    /// The cell that each cell's tile comes from.
    pub sources: [u8; MAX_TABLE_CELLS],
    /// What each tile is called afterwards.
    pub names: [u8; MAX_TABLE_CELLS],
    /// The move that is carried to each move.
    pub ways_back: [Move; 4],
}

impl GoalMap {
    /// The one map that also takes sizes that have no table.
    pub const IDENTITY: Self = {
        let mut counting = [0; MAX_TABLE_CELLS];
        let mut number = 0;
        while number < MAX_TABLE_CELLS {
            counting[number] = number as u8;
            number += 1;
        }
        let symmetry = Symmetry { flip_rows: false, flip_cols: false, transpose: false };
        Self {
            symmetry,
            is_identity: true,
            sources: counting,
            names: counting,
            ways_back: Move::ALL,
        }
    };

    pub fn between(from: &Board, to: &Board) -> Option<Self> {
        Self::by(Symmetry::between(from, to)?, from, to)
    }

    /// `None` where the symmetry does not carry blank to blank. `to` is a table's goal.
    pub fn by(symmetry: Symmetry, from: &Board, to: &Board) -> Option<Self> {
        let size = from.size();
        if symmetry.size(size) != to.size() || symmetry.cell(size, from.blank()) != to.blank() {
            return None;
        }
        let mut map = Self {
            symmetry,
            ways_back: Move::ALL.map(|way| symmetry.inverse().way(way)),
            ..Self::IDENTITY
        };
        for (cell, &tile) in from.tiles().iter().enumerate() {
            let image = symmetry.cell(size, cell);
            map.sources[image] = cell as u8;
            map.names[usize::from(tile)] = to.tiles()[image];
            map.is_identity &= image == cell && to.tiles()[image] == tile;
        }
        Some(map)
    }

    pub fn inverse(&self) -> Self {
        let mut inverse = Self {
            symmetry: self.symmetry.inverse(),
            ways_back: Move::ALL.map(|way| self.symmetry.way(way)),
            ..*self
        };
        for number in 0..MAX_TABLE_CELLS {
            inverse.sources[usize::from(self.sources[number])] = number as u8;
            inverse.names[usize::from(self.names[number])] = number as u8;
        }
        inverse
    }

    pub fn is_identity(&self) -> bool {
        self.is_identity
    }

    /// The tile in one cell of the carried board.
    #[inline]
    pub fn tile(&self, tiles: &[u8], cell: usize) -> u8 {
        self.names[usize::from(tiles[usize::from(self.sources[cell])])]
    }

    pub fn board(&self, board: &Board) -> Board {
        if self.is_identity {
            return *board;
        }
        Board::from_fn(self.symmetry.size(board.size()), |cell| self.tile(board.tiles(), cell))
    }

    /// [`way_back`](Self::way_back) for a set of moves, with a bit for each code.
    #[inline]
    pub fn moves_back(&self, moves: u8) -> u8 {
        if self.is_identity {
            return moves;
        }
        (0..4).map(|code| (moves >> code & 1) << self.ways_back[code].code()).sum()
    }

    pub fn order(&self, order: Order) -> Order {
        order.map(|way| self.symmetry.way(way))
    }

    #[inline]
    pub fn way_back(&self, way: Move) -> Move {
        self.ways_back[way.code()]
    }
}
