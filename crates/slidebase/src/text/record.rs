//! The board and the goal among a record's fields.

use std::borrow::Cow;

use super::{
    board::{counted, parse_puzzle},
    decode::to_ascii_forms,
    field::{Field, ReadAs},
    goal::parse_both,
    options::{Expected, ReadOptions},
    parse::{
        plain::{self, Line},
        record::is_absent,
    },
    stock::Stock,
};
use crate::{
    puzzle::{Blank, Metric, Puzzle, Size, Target},
    support::{ParseError, Setting},
};

/// What a record says of its puzzle. Its fields beat the options.
pub(super) struct Record<'f> {
    board: Cow<'f, str>,
    goal: Option<Cow<'f, str>>,
    size: Option<Size>,
    /// Its own, or else the options'.
    pub metric: Option<Metric>,
}

impl<'f> Record<'f> {
    pub fn find(fields: &'f [Field], options: &ReadOptions) -> Result<Self, ParseError> {
        let missing = |name: &str, setting| {
            if Field::find(fields, name).is_some() {
                return ParseError::new(format!("the record's `{}` is empty", name.escape_debug()));
            }
            let cause = format!("the record has no `{}`", name.escape_debug());
            ParseError::new(cause).settled_by(setting)
        };
        let Some(board) = value(fields, ReadAs::Board, options.board_field())? else {
            return Err(missing(options.board_field(), Setting::BoardField));
        };
        let size = value(fields, ReadAs::Size, "size")?;
        let size =
            size.map(|text| to_ascii_forms(&text).trim_matches(['[', ']']).parse()).transpose()?;
        let goal = value(fields, ReadAs::Goal, options.goal_field())?;
        if goal.is_none() && options.goal_field.is_some() {
            return Err(missing(options.goal_field(), Setting::GoalField));
        }
        let metric = value(fields, ReadAs::Metric, "metric")?;
        let metric = metric.map(|text| to_ascii_forms(&text).trim().parse()).transpose()?;
        Ok(Self { board, goal, size, metric: metric.or(options.metric) })
    }

    pub fn parse(&self, options: &ReadOptions) -> Result<Puzzle, ParseError> {
        let Some(goal) = &self.goal else { return self.parse_for(&options.goal, options) };
        let expected = Expected::new(self.size.or(options.size), &options.blank);
        let puzzle = parse_both(&self.board, goal, expected, options.goal.size())?;
        Ok(Puzzle { rules: counted(puzzle.rules, self.metric), ..puzzle })
    }

    /// The puzzle of a record that has no goal of its own.
    pub fn parse_for(&self, goal: &Target, options: &ReadOptions) -> Result<Puzzle, ParseError> {
        let size = self.size.or(options.size).or(goal.size());
        let puzzle = parse_puzzle(&self.board, goal, Expected::new(size, &options.blank))?;
        Ok(Puzzle { rules: counted(puzzle.rules, self.metric), ..puzzle })
    }

    /// Its board as a goal, where it is the second of a pair.
    pub fn as_goal(&self, options: &ReadOptions) -> Result<Target, ParseError> {
        Target::parse(&self.board, self.size.or(options.board_size()), &options.blank)
    }

    /// [`parse`](Self::parse) where all is plain. It appends the board's tiles, and any own goal's.
    pub fn parse_plain(
        &self,
        options: &ReadOptions,
        last_goal: &mut PlainGoal,
        tiles: &mut Vec<u8>,
    ) -> Option<Size> {
        let is_distinct = self.goal.is_some() || options.goal.has_distinct_tiles();
        if options.blank != Blank::Usual || !is_distinct {
            return None;
        }
        let Some(goal) = &self.goal else {
            return plain::board(&self.board, self.size.or(options.board_size()), tiles);
        };
        let given = self.size.or(options.size);
        let size = plain::board(&self.board, given, tiles)?;
        if last_goal.text != *goal || last_goal.given != given {
            last_goal.text.replace_range(.., goal);
            last_goal.given = given;
            last_goal.tiles.clear();
            last_goal.size = plain::board(goal, given, &mut last_goal.tiles);
        }
        tiles.extend_from_slice(&last_goal.tiles);
        last_goal.size.filter(|&of_goal| of_goal == size)
    }

    /// Appends the numbers of a board that is one plain line. After `None` they are of no use.
    fn numbers(&self, size: Size, numbers: &mut Vec<u8>) -> Option<Line> {
        let line = plain::line(self.board.as_bytes(), Some(size), numbers)?;
        (line.length == self.board.len()).then_some(line)
    }
}

/// A record whose goal is not plain. The next is likely to differ only by a shuffle of its board.
pub(super) struct Model {
    goal: Option<String>,
    size: Option<Size>,
    metric: Option<Metric>,
    line: Line,
    numbers: Vec<u8>,
    pub stock: Stock,
}

impl Model {
    /// `puzzle` is what the record was read as.
    pub fn new(record: &Record, puzzle: &Puzzle, options: &ReadOptions) -> Option<Self> {
        if options.blank != Blank::Usual || puzzle.rules.has_plain_goal() {
            return None;
        }
        let mut numbers = Vec::new();
        let line = record.numbers(puzzle.board.size(), &mut numbers)?;
        let stock = Stock::new(puzzle, &numbers)?;
        let goal = record.goal.as_deref().map(String::from);
        Some(Self { goal, size: record.size, metric: record.metric, line, numbers, stock })
    }

    /// Appends the tiles of a record's board, if the record is like this one.
    pub fn append(&mut self, record: &Record, tiles: &mut Vec<u8>) -> bool {
        self.numbers.clear();
        (record.goal.as_deref(), record.size, record.metric)
            == (self.goal.as_deref(), self.size, self.metric)
            && record.numbers(self.stock.rules.size(), &mut self.numbers) == Some(self.line)
            && self.stock.append(&self.numbers, tiles)
    }
}

/// The last goal that a record gave, which the next is likely to give again.
#[derive(Default)]
pub(super) struct PlainGoal {
    text: String,
    given: Option<Size>,
    /// `None` where it is not plain.
    size: Option<Size>,
    tiles: Vec<u8>,
}

/// The text of the field that gives this part, or that this path leads to,
/// unless it is absent, null or empty.
fn value<'f>(
    fields: &'f [Field],
    part: ReadAs,
    name: &str,
) -> Result<Option<Cow<'f, str>>, ParseError> {
    let mut text = None;
    for field in fields {
        if field.read_as == Some(part) && text.replace(field.as_text()).is_some() {
            return Err(ParseError::new(format!("there are two `{}` fields", name.escape_debug())));
        }
    }
    if text.is_none() && name.bytes().any(|byte| byte == b'.') {
        text = Field::find(fields, name);
    }
    Ok(text.filter(|text| !is_absent(text)))
}
