//! What a board is to become, and what counts as a move.

use std::{fmt, sync::Arc};

use super::marks::{Mark, Marks};
use crate::{
    puzzle::{Board, Boards, Classes, Metric, Size},
    support::ParseError,
};

/// A goal that may repeat a number or leave cells open, and a [`Metric`]. It prints as its goal.
///
/// A [`Board`] always has distinct tiles. The rules say which of them are alike, and
/// [`board`](Self::board) numbers a picture's tiles to suit. Under a goal that repeats no number, an
/// ordinary board serves as it is.
///
/// ```
/// use slidebase::{Metric, Rules, Tablebase};
///
/// let rules = Rules::parse("1 1 1/1 2 2/2 2 0", None)?.with_metric(Metric::Multi);
/// let board = rules.board(&[1, 1, 1, 1, 2, 2, 0, 2, 2])?;
/// assert_eq!(Tablebase::new().solver(rules).distance(&board)?, Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Rules {
    pub(crate) goal: Board,
    metric: Metric,
    marks: Arc<Marks>,
}

impl Rules {
    /// Every tile has its own cell, and moves are single.
    pub fn new(goal: &Board) -> Self {
        Self { goal: *goal, metric: Metric::Single, marks: Arc::new(Marks::plain(goal.size())) }
    }

    /// The goal with these cells, in reading order. 0 is the blank, a number may repeat, and `None`
    /// is any tile that the goal does not name. Without a 0, the blank may end on any `None`.
    ///
    /// # Errors
    /// Where the cells are too few or too many, or leave the blank no place or two.
    pub fn from_cells(size: Size, cells: &[Option<u16>]) -> Result<Self, ParseError> {
        Self::from_marks(size, &Vec::from_iter(cells.iter().copied().map(Mark::of)))
    }

    pub(crate) fn from_marks(size: Size, cells: &[Mark]) -> Result<Self, ParseError> {
        let (goal, marks) = Marks::of_goal(size, cells)?;
        Ok(Self { goal, metric: Metric::Single, marks: Arc::new(marks) })
    }

    /// The same goal, with moves counted by `metric`.
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// The same rules for a goal of distinct tiles, such as one numbering of this goal's alike tiles.
    pub(crate) fn with_goal(&self, goal: &Board) -> Self {
        Self { goal: *goal, marks: Arc::new(Marks::plain(goal.size())), ..*self }
    }

    /// Whether boards have the same legal moves under both, counted alike.
    pub(crate) fn moves_like(&self, other: &Self) -> bool {
        self.size() == other.size() && self.metric == other.metric
    }

    /// How moves are counted.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The size of the boards.
    pub fn size(&self) -> Size {
        self.goal.size()
    }

    /// One board that meets the goal.
    pub fn goal(&self) -> Board {
        self.goal
    }

    /// Whether the goal is an ordinary board, with no alike tiles and no open cells.
    pub fn has_plain_goal(&self) -> bool {
        self.marks.is_plain
    }

    /// Whether the goal is an ordinary board, and moves are single.
    pub fn is_plain(&self) -> bool {
        self.marks.is_plain && self.metric == Metric::Single
    }

    pub(crate) fn mark_of(&self, tile: u8) -> Mark {
        self.marks.by_tile[usize::from(tile)]
    }

    /// The goal's cells, as [`from_cells`](Self::from_cells) takes them.
    pub fn cells(&self) -> impl Iterator<Item = Option<u16>> {
        self.goal.tiles().iter().map(|&tile| match self.mark_of(tile) {
            Mark::Blank => Some(0),
            Mark::Any => None,
            Mark::Tile(number) => Some(number),
        })
    }

    /// The board that has these numbers in reading order, with 0 for the blank.
    ///
    /// # Errors
    /// Where they do not fit the goal. The message names the tile.
    pub fn board(&self, numbers: &[u16]) -> Result<Board, ParseError> {
        self.board_of(&Vec::from_iter(numbers.iter().map(|&number| Mark::of(Some(number)))))
    }

    pub(crate) fn board_of(&self, cells: &[Mark]) -> Result<Board, ParseError> {
        self.marks.number(self.size(), cells)
    }

    /// The number to show for a board's tile. Tiles that the goal does not name get numbers that it lacks.
    pub fn number_of(&self, tile: u8) -> u16 {
        self.marks.numbers[usize::from(tile)]
    }

    /// The goal without its numbers.
    pub(crate) fn classes(&self) -> &Classes {
        &self.marks.grouping(&self.goal).classes
    }

    /// The class of each tile.
    pub(crate) fn class_by_tile(&self) -> &[u8] {
        &self.marks.grouping(&self.goal).class_by_tile
    }

    /// The number of boards, where those that differ only in alike or unnamed tiles count as one.
    /// `u64::MAX` stands for too many to count.
    pub fn arrangements(&self) -> u64 {
        self.marks.grouping(&self.goal).arrangements
    }

    /// Whether the board meets the goal.
    pub fn is_met(&self, board: &Board) -> bool {
        board.size() == self.size() && self.is_met_by(board.tiles())
    }

    pub(crate) fn is_met_by(&self, tiles: &[u8]) -> bool {
        let mut cells = tiles.iter().zip(self.goal.tiles());
        cells.all(|(&tile, &wanted)| tile == wanted || self.mark_of(tile) == self.mark_of(wanted))
    }

    /// Whether some moves make the board meet the goal. It needs no table.
    pub fn is_solvable(&self, board: &Board) -> bool {
        board.size() == self.size() && (self.marks.has_both_parities || board.can_reach(&self.goal))
    }

    /// [`is_solvable`](Self::is_solvable) for each board of this size.
    pub(crate) fn are_solvable(&self, boards: Boards) -> impl Iterator<Item = bool> {
        let mut by_parity = (!self.marks.has_both_parities).then(|| boards.can_reach(&self.goal));
        (0..boards.len()).map(move |_| by_parity.as_mut().and_then(Iterator::next).unwrap_or(true))
    }

    /// The number of arrangements that can reach the goal.
    pub(crate) fn solvable_arrangements(&self) -> u64 {
        match self.arrangements() {
            all if self.marks.has_both_parities || all == u64::MAX => all,
            all => all / 2,
        }
    }

    pub(crate) fn unsolvable_arrangements(&self) -> u64 {
        if self.marks.has_both_parities { 0 } else { self.solvable_arrangements() }
    }
}

impl From<&Board> for Rules {
    fn from(goal: &Board) -> Self {
        Self::new(goal)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, number) in self.cells().enumerate() {
            if cell > 0 {
                f.write_str(if cell % self.size().cols() == 0 { "/" } else { " " })?;
            }
            match number {
                Some(number) => write!(f, "{number}")?,
                None => f.write_str("?")?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self}, {})", self.metric)
    }
}
