//! Goals, by name or as a board.

use std::fmt;

use crate::{Board, Move, ParseError, Size, size::MAX_CELLS};

/// What a board is to become. A named goal fits every size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// `blank-last`: `1 2 3/4 5 6/7 8 0`.
    #[default]
    BlankLast,
    /// `blank-first`: `0 1 2/3 4 5/6 7 8`.
    BlankFirst,
    /// `snail`: a clockwise spiral with the blank at its end, `1 2 3/8 0 4/7 6 5`.
    Snail,
    /// Any board.
    Board(Board),
}

impl Goal {
    /// The goals that have names.
    pub const NAMED: &[Self] = &[Self::BlankLast, Self::BlankFirst, Self::Snail];

    /// The goal as a board of this size.
    ///
    /// # Errors
    /// Where the goal is a board of another size.
    pub fn board(&self, size: Size) -> Result<Board, ParseError> {
        let cells = size.cells() as u8;
        let tiles: [u8; MAX_CELLS] = match self {
            Self::BlankLast => {
                std::array::from_fn(|cell| if cell + 1 < cells.into() { cell as u8 + 1 } else { 0 })
            }
            Self::BlankFirst => std::array::from_fn(|cell| cell as u8),
            Self::Snail => spiral(size),
            Self::Board(board) if board.size() == size => return Ok(*board),
            Self::Board(board) => {
                let goal_size = board.size();
                return Err(ParseError::new(format!(
                    "the board is {size}, but the goal is {goal_size}"
                )));
            }
        };
        Ok(Board::from_permutation(size, &tiles))
    }

    /// The size of a goal that is a board.
    pub fn size(&self) -> Option<Size> {
        match self {
            Self::Board(board) => Some(board.size()),
            _ => None,
        }
    }

    /// The named goal that equals this board, or else the board itself.
    pub fn of(board: &Board) -> Self {
        let named = Self::NAMED.iter().find(|goal| goal.board(board.size()) == Ok(*board));
        named.copied().unwrap_or(Self::Board(*board))
    }
}

fn spiral(size: Size) -> [u8; MAX_CELLS] {
    let mut tiles = [0; MAX_CELLS];
    let (mut cell, mut last_tile) = (0, 1);
    tiles[0] = 1;
    for way in [Move::Right, Move::Down, Move::Left, Move::Up].into_iter().cycle() {
        while let Some(next) = size.neighbour(cell, way).filter(|&next| tiles[next] == 0) {
            (cell, last_tile) = (next, last_tile + 1);
            tiles[cell] = last_tile;
        }
        if usize::from(last_tile) == size.cells() {
            break;
        }
    }
    tiles[cell] = 0;
    tiles
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BlankLast => f.write_str("blank-last"),
            Self::BlankFirst => f.write_str("blank-first"),
            Self::Snail => f.write_str("snail"),
            Self::Board(board) => board.fmt(f),
        }
    }
}
