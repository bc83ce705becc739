//! What a reader is told.

use super::decode::Encoding;
use crate::puzzle::{Blank, Metric, Size, Target};

/// How a [`Reader`](crate::Reader) reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The size of every board, but for records that give their own.
    pub size: Option<Size>,
    /// The goal of every board, but for pairs and records that give their own.
    pub goal: Target,
    /// How moves are counted, but for records that say so themselves. `None` leaves it to the goal's rules.
    pub metric: Option<Metric>,
    /// The input starts with a header, even where that could be a board. It has no effect under `strict`.
    pub header: bool,
    /// The encoding of input that has no byte order mark.
    pub encoding: Encoding,
    /// Each start is followed by its goal.
    pub pairs: bool,
    /// Every line is exactly one board, and nothing is skipped.
    /// Beside `scan`, it only makes more cases than the count an error.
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
    /// Where the goal's numbers are only names for tiles, the highest of them.
    pub highest_name: Option<u16>,
}

/// How the cases end, for [`ReadOptions::scan`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scan {
    /// With the input.
    ToEnd,
    /// The input starts with their number. All are read, and it is an error if they are fewer.
    Counted,
}

impl<'a> Expected<'a> {
    pub fn new(size: Option<Size>, blank: &'a Blank) -> Self {
        Self { size, blank, highest_name: None }
    }

    /// With the usual blank.
    pub fn usual(size: Option<Size>) -> Self {
        Self::new(size, &Blank::Usual)
    }

    /// For a board that must fit this goal.
    pub fn for_goal(self, goal: &Target) -> Self {
        match goal {
            Target::Cells(rules) if !rules.has_plain_goal() => {
                Self { highest_name: rules.cells().flatten().max(), ..self }
            }
            _ => self,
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

    /// The names of a record's board, goal, size and metric.
    pub(super) fn field_names(&self) -> [&str; 4] {
        [self.board_field(), self.goal_field(), "size", "metric"]
    }

    pub(super) fn board_size(&self) -> Option<Size> {
        self.size.or(self.goal.size())
    }

    pub(super) fn expected(&self) -> Expected<'_> {
        Expected::new(self.board_size(), &self.blank).for_goal(&self.goal)
    }

    /// Whether boards may be given to the quick parsers, which know only the usual blank. Pairs and a
    /// judge's input also need distinct tiles.
    pub(super) fn allows_plain(&self) -> bool {
        let is_one_by_one = !self.pairs && self.scan.is_none();
        self.blank == Blank::Usual && (is_one_by_one || self.goal.has_distinct_tiles())
    }
}
