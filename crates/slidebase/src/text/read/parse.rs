//! Text that must be exactly one board or goal: an option's value, a record's field, arguments.

use std::str::FromStr;

use super::{lenient, plain::Plain};
use crate::{
    puzzle::{Board, Goal, Size},
    support::{ParseError, quote},
};

impl Board {
    /// Reads one board, on one line or as a grid. Rows in the text must agree with `size`.
    ///
    /// Without a size or marked rows, 9, 16, 25 or more tiles are a square; a rectangle is never guessed.
    ///
    /// # Errors
    /// Where the text is not exactly one board.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, ParseError> {
        let mut plain = Plain::default();
        match plain.whole_text(text, size) {
            Some(size) => Ok(Self::from_permutation(size, plain.tiles())),
            None => lenient::one_board(text, size),
        }
    }

    /// Reads a board and its goal, which is a name or a board, and by default blank-last. Whichever of the
    /// two shows its shape tells the other's.
    ///
    /// # Errors
    /// Where either cannot be read, or their sizes differ.
    pub fn parse_with_goal(
        text: &str,
        goal: Option<&str>,
        size: Option<Size>,
    ) -> Result<(Self, Self), ParseError> {
        let size = size.or_else(|| size_shown(text, goal?));
        let goal = goal
            .map(|goal| Goal::parse(goal, size).map_err(|error| error.within("goal")))
            .transpose()?;
        let board = Self::parse(text, size)?;
        Ok((board, goal.unwrap_or_default().board(board.size())?))
    }

    /// Groups command-line arguments into the texts of boards. Where each has at most four tiles,
    /// together they are one board; otherwise each is one.
    pub fn group_arguments(arguments: &[impl AsRef<str>], size: Option<Size>) -> Vec<String> {
        let texts: Vec<String> =
            arguments.iter().map(|argument| argument.as_ref().into()).collect();
        let are_parts = texts.iter().all(|text| lenient::width_of(text, size) <= 4);
        // Two whole 2x2 boards cannot be parts of one.
        if texts.is_empty()
            || !are_parts
            || texts.iter().all(|text| Self::parse(text, size).is_ok())
        {
            return texts;
        }
        vec![texts.join(" ")]
    }
}

pub(super) fn size_shown(board: &str, goal: &str) -> Option<Size> {
    goal.parse::<Goal>()
        .ok()
        .and_then(|goal| goal.size())
        .or_else(|| Some(board.parse::<Board>().ok()?.size()))
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text, None)
    }
}

impl Goal {
    /// Reads a goal's name, or a board as [`Board::parse`] does.
    ///
    /// # Errors
    /// Where the text is neither.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, ParseError> {
        let name = text
            .trim()
            .bytes()
            .map(|byte| if b"_ ".contains(&byte) { b'-' } else { byte.to_ascii_lowercase() });
        if let Some(goal) = Self::NAMED
            .iter()
            .find(|goal| goal.name().is_some_and(|known| known.bytes().eq(name.clone())))
        {
            return Ok(*goal);
        }
        if text.is_ascii() && !text.contains(|c: char| c.is_ascii_digit()) {
            return Err(ParseError::new(format!(
                "{} is not a goal; use blank-last, blank-first, snail or a board",
                quote(text)
            )));
        }
        Board::parse(text, size).map(Self::Board)
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text, None)
    }
}
