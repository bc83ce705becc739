//! Grades a reply that is text: reads it, and hands its moves to the solver.

use super::{
    labels::Labels,
    notation::{Notation, read_length},
};
use crate::{
    puzzle::Board,
    solver::{Grade, Rigour, Solver},
    table::Result,
};

/// How [`Solver::grade_into`] grades.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GradeOptions {
    /// What the moves mean.
    pub notation: Notation,
    /// Do not search. Without a full table, moves that reach the goal are then [`Verdict::Solved`].
    pub fast: bool,
    /// After a timeout, moves that reach the goal are [`Verdict::Solved`], in place of an error.
    pub allow_longer: bool,
    /// Fill [`Grade::distances`].
    pub trace: bool,
}

impl Solver<'_> {
    /// Grades a reply: moves in any spelling that [`Notation::read`] takes, or the claim `unsolvable`.
    ///
    /// # Errors
    /// See [`Solver`]. A bad answer is a verdict, not an error.
    pub fn grade(&self, board: &Board, answer: &str, notation: Notation) -> Result<Grade> {
        let mut grade = Grade::default();
        let options = GradeOptions { notation, ..GradeOptions::default() };
        self.grade_into(board, answer, &options, &mut grade)?;
        Ok(grade)
    }

    /// [`grade`](Self::grade), with options, into a grade whose memory is used again.
    ///
    /// # Errors
    /// See [`Solver`]. A timeout is one only for moves that reach the goal.
    pub fn grade_into(
        &self,
        board: &Board,
        answer: &str,
        options: &GradeOptions,
        grade: &mut Grade,
    ) -> Result<()> {
        self.grade_labelled(board, Labels::PLAIN, answer, options, grade)
    }

    /// [`grade_into`](Self::grade_into), for a board whose tiles were read under other numbers.
    ///
    /// # Errors
    /// As for `grade_into`.
    pub fn grade_labelled(
        &self,
        board: &Board,
        labels: &Labels,
        answer: &str,
        options: &GradeOptions,
        grade: &mut Grade,
    ) -> Result<()> {
        let GradeOptions { notation, fast, allow_longer, trace } = *options;
        let notation = notation.with_labels(labels);
        let rigour = Rigour { fast, allow_longer, trace };
        self.grade_attempt(
            board,
            |board, moves| notation.replay(answer, board, moves),
            rigour,
            grade,
        )
    }

    /// Grades an answer that is only a length; `-1` claims that the board is unsolvable.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn grade_length(&self, board: &Board, answer: &str) -> Result<Grade> {
        self.grade_claim(board, read_length(answer))
    }
}
