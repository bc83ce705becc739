//! A board or a goal as a program gives it. Text goes to the parser, and cells to the constructors.

use super::options::ReadOptions;
use crate::{
    puzzle::{BLANK, Blank, Puzzle, Size, Target},
    support::{Argument, ParseError},
};

/// A board or a goal that is not yet read, for bindings whose arguments may be text or lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Given {
    /// Text, in any form that [`Puzzle::parse`] or [`Target::parse`] reads.
    Text(String),
    /// Numbers in reading order, and the size that their rows showed. In a goal, `None` is any tile.
    Cells(Vec<Option<i64>>, Option<Size>),
}

impl Given {
    /// The size that it shows by itself, if it shows one.
    pub fn size(&self) -> Option<Size> {
        match self {
            Self::Text(text) => Target::parse(text, None, &Blank::Usual).ok()?.size(),
            Self::Cells(_, size) => *size,
        }
    }

    /// Reads it as a goal.
    ///
    /// # Errors
    /// Where it is no goal, or has another size.
    pub fn target(&self, size: Option<Size>) -> Result<Target, ParseError> {
        let size = self.size_beside(size).map_err(|error| error.about(Argument::Goal))?;
        match self {
            Self::Text(text) => Target::parse(text, size, &Blank::Usual),
            Self::Cells(cells, _) => Target::from_cells(cells, size, &Blank::Usual),
        }
    }

    /// Reads it as a board. Whichever of the board and the goal shows its shape tells the other's.
    ///
    /// # Errors
    /// Where the two make no puzzle. [`ParseError::argument`] says whether the goal is at fault.
    pub fn puzzle(&self, goal: Option<&Self>, size: Option<Size>) -> Result<Puzzle, ParseError> {
        let size = match (self, goal) {
            (Self::Text(board), Some(Self::Text(goal))) => {
                return Puzzle::parse_with_goal(board, Some(goal), size);
            }
            (Self::Text(_), Some(Self::Cells(_, None))) => size.or_else(|| self.size()),
            _ => self.size_beside(size)?,
        };
        let target = goal.map_or(Ok(Target::default()), |goal| goal.target(size))?;
        self.puzzle_for(&target, size)
    }

    /// Reads it as a board, for a goal that has been read.
    ///
    /// # Errors
    /// Where it is no board, or does not fit the goal or the size.
    pub fn puzzle_for(&self, goal: &Target, size: Option<Size>) -> Result<Puzzle, ParseError> {
        let size = self.size_beside(size)?;
        match self {
            Self::Text(text) => {
                let options = ReadOptions { size, goal: goal.clone(), ..ReadOptions::default() };
                Puzzle::parse(text, &options)
            }
            Self::Cells(cells, _) if cells.contains(&None) => {
                Err(ParseError::new("only a goal may have a `?`"))
            }
            Self::Cells(cells, _) => {
                let numbers = Vec::from_iter(cells.iter().map(|cell| cell.unwrap_or(BLANK)));
                Puzzle::new(&numbers, size, goal, &Blank::Usual, None)
            }
        }
    }

    /// The size that its rows show, which must be any that is stated, or else the stated one.
    fn size_beside(&self, stated: Option<Size>) -> Result<Option<Size>, ParseError> {
        match (self, stated) {
            (&Self::Cells(_, Some(shown)), Some(stated)) if shown != stated => {
                Err(ParseError::new(format!("its rows make {shown}, but the size is {stated}")))
            }
            (&Self::Cells(_, shown), _) => Ok(shown.or(stated)),
            (Self::Text(_), _) => Ok(stated),
        }
    }
}
