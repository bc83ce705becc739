//! A goal as a user gives it, before the board's size is known.

use super::{
    blank::Blank,
    board::Board,
    goal::Goal,
    labels::Labels,
    marks::Mark,
    rules::Rules,
    size::{MAX_CELLS, Size},
};
use crate::support::{Argument, ParseError, Setting};

/// A goal as a user gives it: a name, which fits every size, or cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// One of [`Goal::NAMED`].
    Named(Goal),
    /// Cells, which may have any numbers, repeat one or be left open.
    Cells(Rules),
    /// A board under a named [`Blank`], and the number of its lowest tile. A start must count from the same.
    CountedFrom(Rules, u16),
}

impl Target {
    /// The goal with these cells in reading order. They are numbers as [`Puzzle::new`](crate::Puzzle::new)
    /// takes them, but they may be any and may repeat, and `None` is any tile.
    /// Without a size they are a square.
    ///
    /// # Errors
    /// Where they make no goal.
    pub fn from_cells(
        cells: &[Option<i64>],
        size: Option<Size>,
        blank: &Blank,
    ) -> Result<Self, ParseError> {
        let read = |size| match loose_rules(size, cells, blank)? {
            Some(rules) => Ok(Self::Cells(rules)),
            None => {
                let numbers = Vec::from_iter(cells.iter().flatten().copied());
                let (board, labels) = blank.numbered(size, &numbers)?;
                Ok(Self::numbered(&board, &labels, blank))
            }
        };
        size_of_cells(cells.len(), size).and_then(read).map_err(|error| error.about(Argument::Goal))
    }

    /// The goal that is this board, whose tiles the user calls by these labels.
    pub(crate) fn numbered(board: &Board, labels: &Labels, blank: &Blank) -> Self {
        match blank {
            Blank::Usual => Self::Cells(Rules::new(board)),
            _ => Self::CountedFrom(Rules::new(board), labels.of(1)),
        }
    }

    /// The size of a goal that has cells.
    pub fn size(&self) -> Option<Size> {
        match self {
            Self::Named(goal) => goal.size(),
            Self::Cells(rules) | Self::CountedFrom(rules, _) => Some(rules.size()),
        }
    }

    /// The rules for boards of this size.
    ///
    /// # Errors
    /// Where the goal has another size.
    pub fn rules(&self, size: Size) -> Result<Rules, ParseError> {
        match self {
            Self::Named(goal) => Ok(Rules::new(&goal.board(size)?)),
            Self::Cells(rules) | Self::CountedFrom(rules, _) => match rules.size() {
                own if own == size => Ok(rules.clone()),
                own => Err(ParseError::new(format!("the board is {size}, but the goal is {own}"))),
            },
        }
    }

    /// [`rules`](Self::rules), where no size means the goal's own, or else 3x3.
    ///
    /// # Errors
    /// As for `rules`.
    pub fn rules_or_default(&self, size: Option<Size>) -> Result<Rules, ParseError> {
        self.rules(size.or(self.size()).unwrap_or(Size::EIGHT_PUZZLE))
    }

    /// Whether a board for this goal has each number once, with no gaps. Only then can its numbers show
    /// where it ends, and where they start counting.
    pub fn has_distinct_tiles(&self) -> bool {
        match self {
            Self::Named(_) | Self::CountedFrom(..) => true,
            Self::Cells(rules) => rules.has_plain_goal(),
        }
    }
}

impl Default for Target {
    fn default() -> Self {
        Self::Named(Goal::default())
    }
}

impl From<Goal> for Target {
    fn from(goal: Goal) -> Self {
        match goal {
            Goal::Board(board) => Self::Cells(Rules::new(&board)),
            named => Self::Named(named),
        }
    }
}

impl From<Rules> for Target {
    fn from(rules: Rules) -> Self {
        Self::Cells(rules)
    }
}

/// The rules of a goal that repeats a number, leaves a cell open, or has gaps between its numbers.
/// `None` for any other cells.
pub(crate) fn loose_rules(
    size: Size,
    cells: &[Option<i64>],
    blank: &Blank,
) -> Result<Option<Rules>, ParseError> {
    let mark_of = |cell: &Option<i64>| cell.map_or(Ok(Mark::Any), |cell| blank.mark_of(cell));
    let is_repeat = |index: usize| {
        cells[..index].contains(&cells[index]) && mark_of(&cells[index]) != Ok(Mark::Blank)
    };
    let rules =
        || Rules::from_marks(size, &cells.iter().map(mark_of).collect::<Result<Vec<_>, _>>()?);
    if cells.contains(&None) || (0..cells.len()).any(is_repeat) {
        return rules().map(Some);
    }
    let blanks = cells.iter().filter(|cell| mark_of(cell) == Ok(Mark::Blank)).count();
    let numbers = Vec::from_iter(cells.iter().flatten().copied());
    let has_gaps = blanks == 1 && blank.numbered(size, &numbers).is_err();
    has_gaps.then(rules).transpose()
}

/// The size that a bare count of tiles stands for: a square, from 3x3 up.
pub(crate) fn square(count: usize) -> Option<Result<Size, ParseError>> {
    let side = count.isqrt();
    (side >= 3 && side * side == count).then(|| Size::new(side, side))
}

/// The size of so many cells: the given one, or else a square. A rectangle is never guessed.
pub(crate) fn size_of_cells(count: usize, given: Option<Size>) -> Result<Size, ParseError> {
    match given {
        Some(size) if size.cells() == count => Ok(size),
        Some(size) => {
            Err(ParseError::new(format!("{count} tiles, but {size} needs {}", size.cells())))
        }
        None => square(count).unwrap_or_else(|| Err(no_square(count))),
    }
}

fn no_square(count: usize) -> ParseError {
    if count > MAX_CELLS {
        let cause = format!("{count} tiles, but a board has at most {MAX_CELLS} cells");
        return ParseError::new(cause);
    }
    let cause = format!("{count} tiles, but 3x3 needs 9, 4x4 needs 16, and so on");
    let divisors = (2..count).filter(|&rows| count.is_multiple_of(rows));
    let sizes: Vec<_> = divisors.map(|rows| format!("{rows}x{}", count / rows)).collect();
    if sizes.is_empty() {
        return ParseError::new(cause);
    }
    let cause = format!("{cause}; for {}, state the size", sizes.join(" or "));
    ParseError::new(cause).settled_by(Setting::Size)
}
