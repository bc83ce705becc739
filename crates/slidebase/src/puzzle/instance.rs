//! One board to answer, with all that is needed to understand it.

use super::{
    blank::Blank,
    board::Board,
    labels::Labels,
    marks::Mark,
    metric::Metric,
    rules::Rules,
    size::Size,
    target::{Target, size_of_cells},
};
use crate::support::{Argument, ParseError};

/// A board, its rules, and the user's names for its tiles.
///
/// [`new`](Self::new) makes one of values, and [`parse`](Self::parse) of text.
///
/// ```
/// use slidebase::{Puzzle, raw::{Blank, Target}};
///
/// // The tiles count from 0, and 8 is the blank.
/// let cells = [0, 1, 2, 3, 4, 5, 6, 8, 7];
/// let puzzle = Puzzle::new(&cells, None, &Target::default(), &Blank::Number(8), None)?;
/// assert_eq!(puzzle.board.to_string(), "1 2 3/4 5 6/7 0 8");
/// assert_eq!(puzzle.labels.of(8), 7);
/// # Ok::<(), slidebase::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The start, with its tiles numbered to suit the rules.
    pub board: Board,
    /// What it is to become, and what counts as a move. They have the board's size.
    pub rules: Rules,
    /// What the user calls each of the board's tiles.
    pub labels: Labels,
}

impl Puzzle {
    /// The puzzle whose board has these numbers in reading order. -1 is always the blank.
    ///
    /// Without a `size`, the board has its goal's, or else is a square. Without a `metric`, moves count
    /// as the goal's rules say, which by default is singly.
    ///
    /// # Errors
    /// Where the values make no puzzle. [`ParseError::argument`] says which is at fault.
    pub fn new(
        cells: &[i64],
        size: Option<Size>,
        goal: &Target,
        blank: &Blank,
        metric: Option<Metric>,
    ) -> Result<Self, ParseError> {
        let in_board = |error: ParseError| error.about(Argument::Board);
        let size = size_of_cells(cells.len(), size.or(goal.size())).map_err(in_board)?;
        let mut rules = goal.rules(size).map_err(|error| error.about(Argument::Goal))?;
        if let Some(metric) = metric {
            rules = rules.with_metric(metric);
        }
        let read = if goal.has_distinct_tiles() {
            blank.numbered(size, cells)
        } else {
            matched(cells, &rules, blank)
        };
        let (board, labels) = read.map_err(in_board)?;
        if let &Target::CountedFrom(_, first) = goal
            && *blank != Blank::Usual
            && labels.of(1) != first
        {
            let cause =
                format!("the tiles count from {}, but the goal's from {first}", labels.of(1));
            return Err(in_board(ParseError::new(cause)));
        }
        Ok(Self { board, rules, labels })
    }
}

/// The board whose tiles bear the numbers that the goal shows.
fn matched(cells: &[i64], rules: &Rules, blank: &Blank) -> Result<(Board, Labels), ParseError> {
    let mut marks = cells.iter().map(|&cell| blank.mark_of(cell)).collect::<Result<Vec<_>, _>>()?;
    if blank.is_highest_of(cells)
        && let Some(cell) = cells.iter().position(|&cell| cell == cells.len() as i64)
    {
        marks[cell] = Mark::Blank;
    }
    let board = rules.board_of(&marks)?;
    let number = |mark| if let Mark::Tile(number) = mark { number } else { 0 };
    let labels = Labels::shown(&board, &Vec::from_iter(marks.into_iter().map(number)));
    Ok((board, labels))
}
