//! What a reader is told.

use std::str::FromStr;

use crate::{
    puzzle::{Goal, Rules, Size},
    support::{ParseError, quote},
};

/// How a [`Reader`](crate::Reader) reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The size of every board, but for records that give their own.
    pub size: Option<Size>,
    /// The goal of every board, but for pairs and records that give their own.
    pub goal: Goal,
    /// In place of `goal`, one with alike tiles or `?`. Boards are numbered to suit it.
    pub rules: Option<Rules>,
    /// Whether pairs and records may give such goals too. The caller must then go by each puzzle's rules.
    pub takes_rules: bool,
    /// Each start is followed by its goal.
    pub pairs: bool,
    /// Every line is exactly one board, and nothing is skipped.
    pub strict: bool,
    /// The name or [path](crate::raw::Field::find) of a record's board, in place of `board`.
    pub board_field: Option<String>,
    /// The name or path of a record's goal, in place of `goal`. Every record must then have one.
    pub goal_field: Option<String>,
    /// What stands for the blank, in boards and goals.
    pub blank: Blank,
    /// Read as an online judge's `scanf` would: so many tiles a board, whatever the lines, and nothing
    /// else. The size is 3x3 unless it is given.
    pub scan: Option<Scan>,
}

/// What is known of a board before its text is read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Expected<'a> {
    pub size: Option<Size>,
    pub blank: &'a Blank,
}

/// How the cases end, for [`ReadOptions::scan`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scan {
    /// With the input.
    ToEnd,
    /// The input starts with their number. All are read, with a warning where that proves wrong.
    Counted,
}

/// What stands for the blank. Unless that is 0, the tiles of a board that has a 0 count from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blank {
    /// 0, `x`, or any other of the usual spellings.
    #[default]
    Usual,
    /// This number, which the tiles' numbers pass over.
    Number(u16),
    /// This mark or word, such as `#`, which then starts no comment.
    Mark(String),
}

impl FromStr for Blank {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_separator = |c: char| c.is_whitespace() || ",;/|()[]{}\"".contains(c);
        let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
        match text.parse() {
            Ok(0) => Ok(Self::Usual),
            Ok(number) => Ok(Self::Number(number)),
            Err(_) if is_digits || text.contains(is_separator) => Err(ParseError::new(format!(
                "{} cannot be the blank; give a tile's number, or a mark such as #",
                quote(text)
            ))),
            Err(_) => Ok(Self::Mark(text.into())),
        }
    }
}

impl ReadOptions {
    pub(super) fn board_field(&self) -> &str {
        self.board_field.as_deref().unwrap_or("board")
    }

    pub(super) fn goal_field(&self) -> &str {
        self.goal_field.as_deref().unwrap_or("goal")
    }

    pub(super) fn board_size(&self) -> Option<Size> {
        self.size.or(self.goal_size())
    }

    pub(super) fn goal_size(&self) -> Option<Size> {
        self.rules.as_ref().map(Rules::size).or(self.goal.size())
    }

    pub(super) fn expected(&self) -> Expected<'_> {
        Expected { size: self.board_size(), blank: &self.blank }
    }

    /// Whether boards may be given to the quick parsers, which know only distinct tiles and the usual blank.
    pub(super) fn allows_plain(&self) -> bool {
        self.blank == Blank::Usual && self.rules.is_none()
    }
}
