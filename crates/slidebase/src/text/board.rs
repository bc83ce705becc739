//! Text that must be exactly one board: a record's field, an argument.

use std::{borrow::Cow, str::FromStr};

use super::{
    cut::one_board,
    options::{Expected, ReadOptions},
    parse::{cells::Cells, plain, words::clean},
};
use crate::{
    puzzle::{Blank, Board, Metric, Puzzle, Rules, Size, Target},
    support::{Argument, ParseError},
};

/// A board of distinct tiles.
pub(super) fn parse_board(text: &str, expected: Expected) -> Result<Board, ParseError> {
    Ok(parse_puzzle(text, &Target::default(), expected)?.board)
}

/// A board that fits this goal.
pub(super) fn parse_puzzle(
    text: &str,
    goal: &Target,
    expected: Expected,
) -> Result<Puzzle, ParseError> {
    let mut tiles = Vec::new();
    if *expected.blank == Blank::Usual
        && let Some(size) = plain::board(text, expected.size, &mut tiles)
    {
        let cells = Vec::from_iter(tiles.into_iter().map(i64::from));
        return Puzzle::new(&cells, Some(size), goal, expected.blank, None);
    }
    let written = if goal.has_distinct_tiles() {
        one_board(text, expected)
    } else {
        one_board(&on_one_line(text), Expected { size: goal.size(), ..expected }.for_goal(goal))
    };
    written.puzzle(goal, expected.blank).map_err(|error| error.about(Argument::Board))
}

/// The rules under this metric, or under their own where none is given.
pub(super) fn counted(rules: Rules, metric: Option<Metric>) -> Rules {
    let metric = metric.unwrap_or(rules.metric());
    rules.with_metric(metric)
}

/// Marks a grid's rows by slashes. Otherwise only distinct tiles would tell them from other lines.
pub(super) fn on_one_line(text: &str) -> Cow<'_, str> {
    match text.trim() {
        text if !text.contains(['\n', '\r']) => text.into(),
        text => text.replace(['\n', '\r'], if text.contains('[') { " " } else { "/" }).into(),
    }
}

impl Puzzle {
    /// Reads one board, on one line or as a grid, with the options' size, goal, metric and blank.
    ///
    /// Records, pairs and warnings belong to a stream, and need a [`Reader`](crate::Reader).
    ///
    /// # Errors
    /// Where the text is not exactly one board that fits the goal.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Self, ParseError> {
        let puzzle = parse_puzzle(text, &options.goal, options.expected())?;
        Ok(Self { rules: counted(puzzle.rules, options.metric), ..puzzle })
    }
}

impl Board {
    /// Reads one board, on one line or as a grid. Rows in the text must agree with `size`.
    ///
    /// Without a size or marked rows, 9, 16, 25 or more tiles are a square; a rectangle is never guessed.
    ///
    /// # Errors
    /// Where the text is not exactly one board.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, ParseError> {
        parse_board(text, Expected::usual(size))
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text, None)
    }
}

impl ReadOptions {
    /// Groups command-line arguments into the texts of boards. Where each has at most four tiles,
    /// together they are one board; otherwise each is one.
    pub fn group_arguments(&self, arguments: &[impl AsRef<str>]) -> Vec<String> {
        let texts: Vec<String> = arguments.iter().map(|text| text.as_ref().into()).collect();
        let is_part = |text: &String| {
            Cells::read(&clean(text, &self.blank), self.expected()).all.width() <= 4
        };
        // Two whole 2x2 boards cannot be parts of one.
        let is_board = |text: &String| Puzzle::parse(text, self).is_ok();
        if texts.len() == 1 || texts.iter().all(is_board) || !texts.iter().all(is_part) {
            return texts;
        }
        vec![texts.join(" ")]
    }
}
