//! A goal as a user gives it, before the board's size is known.

use super::{
    blank::Blank,
    goal::Goal,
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
    /// Cells, which may repeat a number or be left open.
    Cells(Rules),
}

impl Target {
    /// The goal with these cells in reading order. They are numbers as [`Puzzle::new`](crate::Puzzle::new)
    /// takes them, but they may repeat, and `None` is any tile. Without a size they are a square.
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
                Ok(Goal::Board(blank.numbered(size, &numbers)?.0).into())
            }
        };
        size_of_cells(cells.len(), size).and_then(read).map_err(|error| error.about(Argument::Goal))
    }

    /// The size of a goal that has cells.
    pub fn size(&self) -> Option<Size> {
        match self {
            Self::Named(goal) => goal.size(),
            Self::Cells(rules) => Some(rules.size()),
        }
    }

    /// The rules for boards of this size.
    ///
    /// # Errors
    /// Where the goal has another size.
    pub fn rules(&self, size: Size) -> Result<Rules, ParseError> {
        match self {
            Self::Named(goal) => Ok(Rules::new(&goal.board(size)?)),
            Self::Cells(rules) if rules.size() == size => Ok(rules.clone()),
            Self::Cells(rules) => Err(ParseError::new(format!(
                "the board is {size}, but the goal is {}",
                rules.size()
            ))),
        }
    }

    /// [`rules`](Self::rules), where no size means the goal's own, or else 3x3.
    ///
    /// # Errors
    /// As for `rules`.
    pub fn rules_or_default(&self, size: Option<Size>) -> Result<Rules, ParseError> {
        self.rules(size.or(self.size()).unwrap_or(Size::EIGHT_PUZZLE))
    }

    /// Whether a board for this goal has each number once. Only then can its numbers show where it
    /// ends, and where they start counting.
    pub fn has_distinct_tiles(&self) -> bool {
        match self {
            Self::Named(_) => true,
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

/// The rules of a goal that repeats a number or leaves a cell open. `None` for any other cells.
pub(crate) fn loose_rules(
    size: Size,
    cells: &[Option<i64>],
    blank: &Blank,
) -> Result<Option<Rules>, ParseError> {
    let mark_of = |cell: &Option<i64>| cell.map_or(Ok(Mark::Any), |cell| blank.mark_of(cell));
    let is_repeat = |index: usize| {
        cells[..index].contains(&cells[index]) && mark_of(&cells[index]) != Ok(Mark::Blank)
    };
    if !cells.contains(&None) && !(0..cells.len()).any(is_repeat) {
        return Ok(None);
    }
    let marks = cells.iter().map(mark_of).collect::<Result<Vec<_>, _>>()?;
    Rules::from_marks(size, &marks).map(Some)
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
