//! Grades a reply that is text: reads it, and hands its moves to the solver.

use super::notation::{Notation, Reply, read_length};
use crate::{
    puzzle::Board,
    solver::{Attempt, Grade, Rigour, Solver},
    table::Result,
};

/// How [`Solver::grade_reply`] grades.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GradeOptions {
    /// What the moves mean.
    pub notation: Notation,
    /// Do not search. Without a full table, moves that reach the goal are then [`Solved`](crate::Verdict::Solved).
    pub fast: bool,
    /// After a timeout, moves that reach the goal are [`Solved`](crate::Verdict::Solved), in place of an error.
    pub allow_longer: bool,
    /// Fill [`Grade::distances`] and [`Grade::mistakes`].
    pub trace: bool,
    /// The answer is only a length; `-1` claims that the board is unsolvable.
    pub lengths: bool,
}

impl Solver<'_> {
    /// Grades a reply: moves in any spelling that [`Notation::read`] takes, or the claim `unsolvable`.
    ///
    /// # Errors
    /// See [`Solver`]. A bad answer is a verdict, not an error.
    pub fn grade(&self, board: &Board, answer: &str, notation: Notation) -> Result<Grade> {
        let mut grade = Grade::default();
        let options = GradeOptions { notation, ..GradeOptions::default() };
        self.grade_reply(board, &Reply::new(answer), &options, &mut grade)?;
        Ok(grade)
    }

    /// [`grade`](Self::grade), with options and the user's names for the tiles. It fills a grade,
    /// whose memory is used again.
    ///
    /// # Errors
    /// See [`Solver`]. A timeout is one only for moves that reach the goal.
    pub fn grade_reply(
        &self,
        board: &Board,
        reply: &Reply,
        options: &GradeOptions,
        grade: &mut Grade,
    ) -> Result<()> {
        let GradeOptions { notation, fast, allow_longer, trace, lengths } = *options;
        if lengths {
            *grade = self.grade_claim(board, read_length(reply))?;
            return Ok(());
        }
        let labelled = notation.with_labels(reply.labels);
        let play = |board: &mut Board, moves: &mut _| labelled.replay(reply, board, moves);
        self.grade_attempt(board, play, Rigour { fast, allow_longer, trace }, grade)
    }

    /// Another notation, in which a reply that fails in this one would solve the board.
    pub fn notation_that_solves(
        &self,
        board: &Board,
        reply: &Reply,
        tried: Notation,
    ) -> Option<Notation> {
        let solves = |notation: Notation| {
            let mut end = *board;
            let attempt =
                notation.with_labels(reply.labels).replay(reply, &mut end, &mut Vec::new());
            matches!(attempt, Ok(Attempt::Moves)) && self.rules().is_met(&end)
        };
        let all = [Notation::Blank, Notation::Tile, Notation::Numbers];
        all.into_iter().find(|&notation| notation != tried && solves(notation))
    }
}
