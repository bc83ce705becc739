//! Flips, transposition and renaming, by which one table serves many goals.

use crate::{Board, Move, Size, size::MAX_CELLS};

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

    pub fn way(self, way: Move) -> Move {
        let flipped = if way.is_vertical() { self.flip_rows } else { self.flip_cols };
        Move::ALL[way.code() ^ usize::from(flipped) ^ (usize::from(self.transpose) << 1)]
    }

    fn inverse(self) -> Self {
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
    from: Board,
    to: Board,
    is_identity: bool,
    cells: [u8; MAX_CELLS],
    names: [u8; MAX_CELLS],
}

impl GoalMap {
    pub fn identity(goal: &Board) -> Self {
        Self::new(Symmetry::default(), goal, goal)
    }

    pub fn between(from: &Board, to: &Board) -> Option<Self> {
        Symmetry::all().find_map(|symmetry| Self::by(symmetry, from, to))
    }

    /// `None` where the symmetry does not carry blank to blank.
    pub fn by(symmetry: Symmetry, from: &Board, to: &Board) -> Option<Self> {
        let size = from.size();
        let fits =
            symmetry.size(size) == to.size() && symmetry.cell(size, from.blank()) == to.blank();
        fits.then(|| Self::new(symmetry, from, to))
    }

    fn new(symmetry: Symmetry, from: &Board, to: &Board) -> Self {
        let (mut cells, mut names) = ([0; MAX_CELLS], [0; MAX_CELLS]);
        for (cell, &tile) in from.tiles().iter().enumerate() {
            let image = symmetry.cell(from.size(), cell);
            cells[cell] = image as u8;
            names[usize::from(tile)] = to.tiles()[image];
        }
        let is_identity = symmetry == Symmetry::default() && from == to;
        Self { symmetry, from: *from, to: *to, is_identity, cells, names }
    }

    pub fn inverse(&self) -> Self {
        Self::new(self.symmetry.inverse(), &self.to, &self.from)
    }

    pub fn is_identity(&self) -> bool {
        self.is_identity
    }

    pub fn board(&self, board: &Board) -> Board {
        if self.is_identity {
            return *board;
        }
        let mut tiles = [0; MAX_CELLS];
        for (&tile, &cell) in board.tiles().iter().zip(&self.cells) {
            tiles[usize::from(cell)] = self.names[usize::from(tile)];
        }
        Board::from_permutation(self.to.size(), &tiles)
    }

    /// The move that the symmetry carries to `way`.
    pub fn way_back(&self, way: Move) -> Move {
        self.symmetry.inverse().way(way)
    }
}
