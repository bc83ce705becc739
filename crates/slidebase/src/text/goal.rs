//! Text that must be exactly one goal: an option's value, a record's field, the second of a pair.

use std::str::FromStr;

use super::{
    board::{on_one_line, parse_board, parse_puzzle},
    cut::one_board,
    decode::to_ascii_forms,
    options::{Expected, ReadOptions},
    parse::{words::ANY, written::Written},
};
use crate::{
    puzzle::{Blank, Goal, Puzzle, Rules, Size, Target, loose_rules},
    support::{Argument, ParseError, quote},
};

fn named(text: &str) -> Option<Goal> {
    let name = to_ascii_forms(text).trim().to_ascii_lowercase().replace(['_', ' '], "-");
    Goal::NAMED.iter().copied().find(|goal| goal.name() == Some(&name))
}

/// A goal that is not named, as a board whose numbers have no gaps.
fn plain_goal(text: &str, expected: Expected) -> Result<Puzzle, ParseError> {
    if text.is_ascii() && !text.contains(|c: char| c.is_ascii_digit()) {
        return Err(ParseError::new(format!(
            "{} is not a goal; use blank-last, blank-first, snail or a board",
            quote(text)
        )));
    }
    parse_puzzle(text, &Target::default(), expected)
}

/// Any goal. In a board `?` is punctuation, so text that is a board keeps that meaning, unless its
/// `?` fill more rows or columns.
fn parse_goal(text: &str, expected: Expected) -> Result<Target, ParseError> {
    if let Some(goal) = named(text) {
        return Ok(goal.into());
    }
    let goal = plain_goal(text, expected)
        .map(|goal| Target::numbered(&goal.board, &goal.labels, expected.blank));
    if goal.is_ok() && !to_ascii_forms(text).contains('?') {
        return goal;
    }
    let marked = with_any_marked(text);
    let written = one_board(&on_one_line(&marked), expected);
    match (goal, loose(&written, expected.blank, marked.contains(ANY))) {
        (Ok(goal), Some(Ok(rules))) if goal.size() != Some(rules.size()) => Ok(rules.into()),
        (Ok(goal), _) => Ok(goal),
        (Err(error), rules) => rules.unwrap_or(Err(error)).map(Target::from),
    }
}

/// The goal that is the second board of a pair.
pub(super) fn written_goal(written: &Written, blank: &Blank) -> Result<Target, ParseError> {
    match written.puzzle(&Target::default(), blank) {
        Ok(goal) => Ok(Target::numbered(&goal.board, &goal.labels, blank)),
        Err(error) => loose(written, blank, false).unwrap_or(Err(error)).map(Target::from),
    }
}

/// The rules of a goal that has numbers of its own, repeats a number or has a `?`. `None` where nothing shows that one was meant.
fn loose(written: &Written, blank: &Blank, has_any: bool) -> Option<Result<Rules, ParseError>> {
    match written.cells() {
        Ok((size, cells)) => loose_rules(size, &cells, blank).transpose(),
        Err(error) => has_any.then_some(Err(error)),
    }
}

/// A goal in JSON has null for `?`. Where it has both, null is the blank, as in any board.
fn with_any_marked(text: &str) -> String {
    let text = to_ascii_forms(text);
    let spellings: &[&str] = if text.contains('?') { &["?"] } else { &["null", "None"] };
    spellings.iter().fold(text.into_owned(), |text, any| text.replace(any, &ANY.to_string()))
}

/// The size of whichever of a board and its goal shows its own. Text that is a board shows it most surely.
fn size_shown(board: &str, goal: &str, blank: &Blank) -> Option<Size> {
    let any_size = Expected::new(None, blank);
    let size_of_goal = |size| parse_goal(goal, Expected::new(size, blank)).ok()?.size();
    if plain_goal(goal, any_size).is_ok() {
        return size_of_goal(None);
    }
    if let Ok(board) = parse_board(board, any_size) {
        return Some(board.size());
    }
    size_of_goal(None).or_else(|| {
        let (size, _) = one_board(board, any_size).cells().ok()?;
        size_of_goal(Some(size))
    })
}

/// Reads a board and its goal. `fallback` is the size where neither shows one.
pub(super) fn parse_both(
    board: &str,
    goal: &str,
    expected: Expected,
    fallback: Option<Size>,
) -> Result<Puzzle, ParseError> {
    let size = expected.size.or_else(|| size_shown(board, goal, expected.blank));
    let expected = Expected { size: size.or(fallback), ..expected };
    let goal =
        parse_goal(goal, expected).map_err(|error| error.within("goal").about(Argument::Goal))?;
    parse_puzzle(board, &goal, expected)
}

impl Goal {
    /// Reads a goal's name, or a board as [`Board::parse`](crate::Board::parse) does.
    ///
    /// # Errors
    /// Where the text is neither.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, ParseError> {
        match named(text) {
            Some(goal) => Ok(goal),
            None => Ok(Self::Board(plain_goal(text, Expected::usual(size))?.board)),
        }
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text, None)
    }
}

impl Target {
    /// Reads a goal: a name, a board, or a board that repeats a number or has a `?` for any tile.
    ///
    /// # Errors
    /// Where the text is none of those.
    pub fn parse(text: &str, size: Option<Size>, blank: &Blank) -> Result<Self, ParseError> {
        parse_goal(text, Expected::new(size, blank)).map_err(|error| error.about(Argument::Goal))
    }
}

impl Rules {
    /// Reads a goal: a name, a board, or a board that repeats a number or has a `?` for any tile.
    /// A name with no size is 3x3.
    ///
    /// # Errors
    /// Where the text is none of those.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, ParseError> {
        Target::parse(text, size, &Blank::Usual)?.rules_or_default(size)
    }
}

impl Puzzle {
    /// Reads a board, and any goal that [`Rules::parse`] takes. Whichever of the two shows its shape
    /// tells the other's. The goal is by default blank-last.
    ///
    /// # Errors
    /// Where either cannot be read, or the board does not fit the goal.
    pub fn parse_with_goal(
        board: &str,
        goal: Option<&str>,
        size: Option<Size>,
    ) -> Result<Self, ParseError> {
        match goal {
            Some(goal) => parse_both(board, goal, Expected::usual(size), None),
            None => parse_puzzle(board, &Target::default(), Expected::usual(size)),
        }
    }
}

impl ReadOptions {
    /// Reads any goal that [`Rules::parse`] takes, with these options' size and blank, and makes it
    /// their [`goal`](Self::goal).
    ///
    /// # Errors
    /// Where the text is no goal.
    pub fn set_goal(&mut self, text: &str) -> Result<(), ParseError> {
        self.goal = Target::parse(text, self.size, &self.blank)?;
        Ok(())
    }
}
