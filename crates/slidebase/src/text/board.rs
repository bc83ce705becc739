//! Text that must be exactly one board or goal: an option's value, a record's field, arguments.

use std::str::FromStr;

use super::{
    cut::one_board,
    options::{Blank, Expected, ReadOptions},
    parse::{cells::Cells, plain, words::clean, written::Parsed},
};
use crate::{
    puzzle::{Board, Goal, Size},
    support::{ParseError, quote},
};

pub(super) fn parse_board(text: &str, expected: Expected) -> Result<Parsed, ParseError> {
    let mut tiles = Vec::new();
    if *expected.blank == Blank::Usual
        && let Some(size) = plain::board(text, expected.size, &mut tiles)
    {
        return Ok(Parsed { board: Board::from_permutation(size, &tiles), labels: None });
    }
    one_board(text, expected).parse(expected.blank)
}

pub(super) fn parse_goal(text: &str, expected: Expected) -> Result<Goal, ParseError> {
    let name = text.trim().to_ascii_lowercase().replace(['_', ' '], "-");
    if let Some(goal) = Goal::NAMED.iter().find(|goal| goal.name() == Some(&name)) {
        return Ok(*goal);
    }
    if text.is_ascii() && !text.contains(|c: char| c.is_ascii_digit()) {
        return Err(ParseError::new(format!(
            "{} is not a goal; use blank-last, blank-first, snail or a board",
            quote(text)
        )));
    }
    Ok(Goal::Board(parse_board(text, expected)?.board))
}

/// The size of whichever of a board and its goal shows its own.
pub(super) fn size_shown(board: &str, goal: &str, blank: &Blank) -> Option<Size> {
    let expected = Expected { size: None, blank };
    let of_goal = parse_goal(goal, expected).ok().and_then(|goal| goal.size());
    of_goal.or_else(|| Some(parse_board(board, expected).ok()?.board.size()))
}

fn usual(size: Option<Size>) -> Expected<'static> {
    Expected { size, blank: &Blank::Usual }
}

impl Board {
    /// Reads one board, on one line or as a grid. Rows in the text must agree with `size`.
    ///
    /// Without a size or marked rows, 9, 16, 25 or more tiles are a square; a rectangle is never guessed.
    ///
    /// # Errors
    /// Where the text is not exactly one board.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, ParseError> {
        Ok(parse_board(text, usual(size))?.board)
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
        let size = size.or_else(|| size_shown(text, goal?, &Blank::Usual));
        let goal = match goal {
            Some(goal) => Goal::parse(goal, size).map_err(|error| error.within("goal"))?,
            None => Goal::default(),
        };
        let board = Self::parse(text, size)?;
        Ok((board, goal.board(board.size())?))
    }

    /// Groups command-line arguments into the texts of boards. Where each has at most four tiles,
    /// together they are one board; otherwise each is one.
    pub fn group_arguments(arguments: &[impl AsRef<str>], size: Option<Size>) -> Vec<String> {
        ReadOptions { size, ..ReadOptions::default() }.group_arguments(arguments)
    }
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
        parse_goal(text, usual(size))
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text, None)
    }
}

impl ReadOptions {
    /// [`Goal::parse`], with these options' size and blank.
    ///
    /// # Errors
    /// Where the text is no goal.
    pub fn parse_goal(&self, text: &str) -> Result<Goal, ParseError> {
        parse_goal(text, Expected { size: self.size, blank: &self.blank })
    }

    /// [`Board::group_arguments`], with these options' size and blank.
    pub fn group_arguments(&self, arguments: &[impl AsRef<str>]) -> Vec<String> {
        let expected = self.expected();
        let texts: Vec<String> = arguments.iter().map(|text| text.as_ref().into()).collect();
        let is_part =
            |text: &String| Cells::read(&clean(text, &self.blank), expected).all.width() <= 4;
        // Two whole 2x2 boards cannot be parts of one.
        let is_board = |text: &String| self.usual_goal().parse_board(text, expected).is_ok();
        if texts.iter().all(is_board) || !texts.iter().all(is_part) {
            return texts;
        }
        vec![texts.join(" ")]
    }
}
