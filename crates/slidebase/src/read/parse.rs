//! Text that must be exactly one board or goal: an option's value, a record's field, arguments.

use std::str::FromStr;

use super::{
    assemble,
    gather::{Gathered, Gatherer, read_alone},
};
use crate::{Board, Goal, ParseError, Size, error::quote};

impl Board {
    /// Reads one board, on one line or as a grid. Rows in the text must agree with `size`.
    ///
    /// Without a size or marked rows, 9 tiles are 3x3 and 16 are 4x4; a rectangle is never guessed.
    ///
    /// # Errors
    /// Where the text is not exactly one board.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, ParseError> {
        if !text.trim().contains(['\n', '\r']) {
            return assemble::from_line(&read_alone(text, size), size);
        }
        let mut gatherer = Gatherer::new(size, false);
        // With a board counted, nothing is skipped as a title.
        gatherer.count_boards(1);
        for line in text.split(['\n', '\r']).filter(|line| !line.is_empty()) {
            gatherer.line(0, line);
            if gatherer.gathered.len() > 1 {
                break;
            }
        }
        gatherer.finish();
        match &gatherer.gathered[..] {
            [Gathered::Board(_, board)] | [Gathered::Board(_, board @ Err(_)), ..] => board.clone(),
            [] => Err(ParseError::new("there are no tiles")),
            _ => Err(ParseError::new("there is more than one board")),
        }
    }

    /// Groups command-line arguments into the texts of boards. Where each has at most four tiles,
    /// together they are one board; otherwise each is one.
    pub fn group_arguments(arguments: &[impl AsRef<str>], size: Option<Size>) -> Vec<String> {
        let texts: Vec<String> =
            arguments.iter().map(|argument| argument.as_ref().into()).collect();
        let are_parts = texts.iter().all(|text| read_alone(text, size).all.width() <= 4);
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
        let name = text.trim().replace(['_', ' '], "-");
        if let Some(goal) =
            Self::NAMED.iter().find(|goal| goal.to_string().eq_ignore_ascii_case(&name))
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
