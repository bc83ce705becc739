//! Goals with alike tiles or `?`, and the boards that are read to fit them.

use std::borrow::Cow;

use super::{
    board::{parse_board, parse_goal, size_shown},
    cut::one_board,
    decode::to_ascii_forms,
    labels::Labels,
    options::{Blank, Expected, ReadOptions},
    parse::{
        words::{ANY, Cell},
        written::{Parsed, Written},
    },
};
use crate::{
    puzzle::{Board, Goal, Mark, Rules, Size},
    support::ParseError,
};

/// A goal as it was written.
pub(super) enum AnyGoal {
    Plain(Goal),
    /// It repeats a number or has a `?`.
    Loose(Rules),
}

impl AnyGoal {
    /// Text that is a plain goal keeps that meaning, unless its `?` fill more rows or columns.
    pub fn parse(text: &str, expected: Expected) -> Result<Self, ParseError> {
        let plain = parse_goal(text, expected);
        if plain.is_ok() && !to_ascii_forms(text).contains('?') {
            return plain.map(Self::Plain);
        }
        let marked = with_any_marked(text);
        let written = one_board(&on_one_line(&marked), expected);
        match (plain, Self::loose(&written, expected.blank, marked.contains(ANY))) {
            (Ok(plain), Some(Ok(loose))) if loose.size() != plain.size() => Ok(loose),
            (Ok(plain), _) => Ok(Self::Plain(plain)),
            (Err(error), loose) => loose.unwrap_or(Err(error)),
        }
    }

    /// [`parse`](Self::parse), for the goal of a pair.
    pub fn of_written(written: &Written, blank: &Blank) -> Result<Self, ParseError> {
        match written.parse(blank) {
            Ok(parsed) => Ok(Self::Plain(Goal::Board(parsed.board))),
            Err(error) => Self::loose(written, blank, false).unwrap_or(Err(error)),
        }
    }

    /// `None` where nothing shows that more than a plain goal was meant.
    fn loose(written: &Written, blank: &Blank, has_any: bool) -> Option<Result<Self, ParseError>> {
        let (size, marks) = match marks(written, blank) {
            Ok(read) => read,
            Err(error) => return has_any.then_some(Err(error)),
        };
        let is_repeat =
            |cell: usize| marks[cell] != Mark::Blank && marks[..cell].contains(&marks[cell]);
        let is_loose = marks.contains(&Mark::Any) || (0..marks.len()).any(is_repeat);
        is_loose.then(|| Rules::from_marks(size, &marks).map(Self::Loose))
    }

    fn size(&self) -> Option<Size> {
        match self {
            Self::Plain(goal) => goal.size(),
            Self::Loose(rules) => Some(rules.size()),
        }
    }

    /// Reads a board's text to fit this goal.
    pub fn parse_board(&self, text: &str, expected: Expected) -> Result<Parsed, ParseError> {
        match self {
            Self::Plain(_) => parse_board(text, expected),
            Self::Loose(rules) => {
                let expected = Expected { size: Some(rules.size()), ..expected };
                fitted(&one_board(&on_one_line(text), expected), expected.blank, rules)
            }
        }
    }

    /// Reads a board and its goal. Whichever of the two shows its shape tells the other's.
    pub fn parse_both(
        board: &str,
        goal: &str,
        expected: Expected,
        fallback: Option<Size>,
    ) -> Result<(Parsed, Self), ParseError> {
        let blank = expected.blank;
        let sized = |size| Expected { size, blank };
        let size_if_loose = |size| match Self::parse(goal, sized(size)) {
            Ok(Self::Loose(rules)) => Some(rules.size()),
            _ => None,
        };
        let size_of_cells = || Some(marks(&one_board(board, sized(None)), blank).ok()?.0);
        // Without its rows of `?`, a goal may look like a smaller one.
        let with_open_rows =
            || parse_goal(goal, sized(None)).ok().and_then(|_| size_if_loose(None));
        let size = expected.size.or_else(with_open_rows).or_else(|| size_shown(board, goal, blank));
        let size = size.or_else(|| size_if_loose(None)).or_else(|| size_if_loose(size_of_cells()));
        let expected = sized(size.or(fallback));
        let goal = Self::parse(goal, expected).map_err(|error| error.within("goal"))?;
        Ok((goal.parse_board(board, expected)?, goal))
    }

    fn rules(self, size: Size) -> Result<Rules, ParseError> {
        match self {
            Self::Plain(goal) => Ok(Rules::new(&goal.board(size)?)),
            Self::Loose(rules) => Ok(rules),
        }
    }
}

/// A goal in JSON has null for `?`. Where it has both, null is the blank, as in any board.
fn with_any_marked(text: &str) -> String {
    let text = to_ascii_forms(text);
    let spellings: &[&str] = if text.contains('?') { &["?"] } else { &["null", "None"] };
    spellings.iter().fold(text.into_owned(), |text, any| text.replace(any, &ANY.to_string()))
}

/// A grid's rows are told from other lines by their distinct tiles, which these may lack.
fn on_one_line(text: &str) -> Cow<'_, str> {
    match text.trim() {
        text if !text.contains(['\n', '\r']) => text.into(),
        text => text.replace(['\n', '\r'], if text.contains('[') { " " } else { "/" }).into(),
    }
}

fn marks(written: &Written, blank: &Blank) -> Result<(Size, Vec<Mark>), ParseError> {
    let (size, cells) = written.cells()?;
    let blank_number = match blank {
        Blank::Usual => Some(0),
        Blank::Number(number) => Some(u64::from(*number)),
        Blank::Mark(_) => None,
    };
    let mark = |cell| match cell {
        Cell::Any => Ok(Mark::Any),
        Cell::Tile(number) if Some(number) != blank_number => match u16::try_from(number) {
            Ok(number) if number < u16::MAX => Ok(Mark::Tile(number)),
            _ => {
                Err(ParseError::new(format!("tile {number} is out of range: numbers end at 65534")))
            }
        },
        _ => Ok(Mark::Blank),
    };
    Ok((size, cells.into_iter().map(mark).collect::<Result<_, _>>()?))
}

/// The board with these cells, numbered to suit the rules.
pub(super) fn fitted(
    written: &Written,
    blank: &Blank,
    rules: &Rules,
) -> Result<Parsed, ParseError> {
    let (size, mut marks) = marks(written, blank)?;
    Goal::Board(rules.goal).board(size)?;
    // As on any board, the highest number may stand for the blank.
    let highest = Mark::Tile(size.cells() as u16);
    if *blank == Blank::Usual
        && !marks.contains(&Mark::Blank)
        && let Some(mark) = marks.iter_mut().find(|mark| **mark == highest)
    {
        *mark = Mark::Blank;
    }
    let board = rules.board_of(&marks)?;
    let number = |mark| if let Mark::Tile(number) = mark { number } else { 0 };
    let labels = Labels::shown(&board, &Vec::from_iter(marks.into_iter().map(number)));
    Ok(Parsed { board, labels: (labels != *Labels::PLAIN).then(|| Box::new(labels)) })
}

impl Rules {
    /// Reads a goal: a name, a board, or a board that repeats a number or has a `?` for any tile.
    /// A name with no size is 3x3.
    ///
    /// # Errors
    /// Where the text is none of those.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, ParseError> {
        let goal = AnyGoal::parse(text, Expected { size, blank: &Blank::Usual })?;
        let size = size.or(goal.size()).unwrap_or(Size::EIGHT_PUZZLE);
        goal.rules(size)
    }

    /// [`Board::parse_with_goal`], for any goal that [`parse`](Self::parse) takes. It also gives the
    /// numbers that the board's tiles had.
    ///
    /// # Errors
    /// Where either cannot be read, or the board does not fit the goal.
    pub fn parse_with_board(
        board: &str,
        goal: Option<&str>,
        size: Option<Size>,
    ) -> Result<(Board, Labels, Self), ParseError> {
        let expected = Expected { size, blank: &Blank::Usual };
        let (parsed, goal) =
            AnyGoal::parse_both(board, goal.unwrap_or("blank-last"), expected, None)?;
        let labels = parsed.labels.map_or_else(|| Labels::PLAIN.clone(), |labels| *labels);
        Ok((parsed.board, labels, goal.rules(parsed.board.size())?))
    }

    /// What [`number_of`](Self::number_of) calls each tile.
    pub fn labels(&self) -> Labels {
        Labels::from_fn(self.size(), |tile| self.number_of(tile as u8))
    }
}

impl ReadOptions {
    /// Reads any goal that [`Rules::parse`] takes, with these options' size and blank, and makes it
    /// their [`goal`](Self::goal) or their [`rules`](Self::rules).
    ///
    /// # Errors
    /// Where the text is no goal.
    pub fn set_goal(&mut self, text: &str) -> Result<(), ParseError> {
        match AnyGoal::parse(text, Expected { size: self.size, blank: &self.blank })? {
            AnyGoal::Plain(goal) => self.goal = goal,
            AnyGoal::Loose(rules) => self.rules = Some(rules),
        }
        Ok(())
    }

    /// The goal of a board that has none of its own.
    pub(super) fn usual_goal(&self) -> AnyGoal {
        self.rules.clone().map_or(AnyGoal::Plain(self.goal), AnyGoal::Loose)
    }
}
