//! The part of a board that is still to be solved.

use crate::puzzle::{Board, Move, Size};

/// A rectangle that holds just its own tiles. Each is named by the cell where it belongs, the blank too.
#[derive(Clone)]
pub(super) struct Region {
    pub size: Size,
    pub tiles: Vec<u8>,
    pub blank: usize,
    pub blank_home: usize,
}

/// An outer row or column.
#[derive(Clone, Copy)]
pub(super) struct Line {
    first: usize,
    step: usize,
    pub length: usize,
    /// The way from it to the rest.
    pub inwards: Move,
}

impl Line {
    pub fn cells(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.length).map(move |place| self.first + place * self.step)
    }
}

impl Region {
    pub fn new(board: &Board, goal: &Board) -> Self {
        let homes = goal.cells_by_tile();
        let tiles = board.tiles().iter().map(|&tile| homes[usize::from(tile)]).collect();
        Self { size: board.size(), tiles, blank: board.blank(), blank_home: goal.blank() }
    }

    pub fn is_solved(&self) -> bool {
        self.tiles.is_sorted()
    }

    pub fn cell_of(&self, tile: usize) -> usize {
        self.tiles.iter().position(|&found| usize::from(found) == tile).unwrap_or(tile)
    }

    /// Makes the moves, and appends them to `path`.
    pub fn play(&mut self, moves: &[Move], path: &mut Vec<Move>) {
        for &way in moves {
            let next = self.size.neighbour(self.blank, way).unwrap_or(self.blank);
            self.tiles.swap(std::mem::replace(&mut self.blank, next), next);
            if path.pop_if(|last| *last == way.opposite()).is_none() {
                path.push(way);
            }
        }
    }

    /// The line to place next: a short one, so that it has at most 16 cells, and of those the farther
    /// from the blank's home. `None` for 2x2.
    pub fn outer_line(&self) -> Option<Line> {
        let rows = self.size.rows();
        let cols = self.size.cols();
        let (row, col) = self.size.row_and_col(self.blank_home);
        let (first, inwards) = match rows >= cols {
            true if 2 * row >= rows => (0, Move::Down),
            true => ((rows - 1) * cols, Move::Up),
            false if 2 * col >= cols => (0, Move::Right),
            false => (cols - 1, Move::Left),
        };
        let (step, length) = if inwards.is_vertical() { (1, cols) } else { (cols, rows) };
        (rows.max(cols) > 2).then_some(Line { first, step, length, inwards })
    }

    /// What is left once the line is in place.
    pub fn without(&self, line: Line) -> Option<Self> {
        let is_row = usize::from(line.inwards.is_vertical());
        let size = Size::new(self.size.rows() - is_row, self.size.cols() + is_row - 1).ok()?;
        let renamed = |cell: usize| cell - line.cells().filter(|&gone| gone < cell).count();
        let kept = (0..self.size.cells()).filter(|&cell| line.cells().all(|gone| gone != cell));
        let tiles = kept.map(|cell| renamed(self.tiles[cell].into()) as u8).collect();
        Some(Self { size, tiles, blank: renamed(self.blank), blank_home: renamed(self.blank_home) })
    }
}
