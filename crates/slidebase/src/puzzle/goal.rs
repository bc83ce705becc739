//! Goals, by name or as a board.

use std::fmt;

use crate::{
    puzzle::{Board, MAX_CELLS, Move, Size},
    support::ParseError,
};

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
        match self {
            Self::BlankLast => {
                Ok(Board::from_fn(
                    size,
                    |cell| if cell + 1 < size.cells() { cell as u8 + 1 } else { 0 },
                ))
            }
            Self::BlankFirst => Ok(Board::from_fn(size, |cell| cell as u8)),
            Self::Snail => Ok(spiral(size)),
            Self::Board(board) if board.size() == size => Ok(*board),
            Self::Board(board) => Err(ParseError::new(format!(
                "the board is {size}, but the goal is {}",
                board.size()
            ))),
        }
    }

    pub(crate) fn name(&self) -> Option<&'static str> {
        match self {
            Self::BlankLast => Some("blank-last"),
            Self::BlankFirst => Some("blank-first"),
            Self::Snail => Some("snail"),
            Self::Board(_) => None,
        }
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

fn spiral(size: Size) -> Board {
    let mut tiles = [0; MAX_CELLS];
    let mut cell = 0;
    let mut last_tile = 1;
    tiles[0] = 1;
    for way in [Move::Right, Move::Down, Move::Left, Move::Up].into_iter().cycle() {
        while let Some(next) = size.neighbour(cell, way).filter(|&next| tiles[next] == 0) {
            cell = next;
            last_tile += 1;
            tiles[cell] = last_tile;
        }
        if last_tile == size.cells() {
            break;
        }
    }
    tiles[cell] = 0;
    Board::from_fn(size, |cell| tiles[cell] as u8)
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(board) => board.fmt(f),
            named => f.write_str(named.name().unwrap_or_default()),
        }
    }
}
