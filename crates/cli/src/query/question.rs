//! What a subcommand must say to be asked of every board.

use std::{fmt, io::Write};

use anyhow::Result;
use slidebase::{Board, Error, Field, Solver};

use super::{context::Context, json::Object, output::Output, source::Puzzle, tuned::Style};

pub trait Question: Send {
    /// What goes with each board, such as an answer to grade.
    type Extra: Default + Send + Sync;
    type Answer: Send;

    /// Called in order for every case, invalid ones too. An inner error makes the case invalid.
    fn extra(&mut self, _: &[Field]) -> Result<Result<Self::Extra, String>> {
        Ok(Ok(Self::Extra::default()))
    }

    /// The goal whose table `ask` needs. An unsolvable board needs none.
    fn table_goal(&self, puzzle: &Puzzle) -> Option<Board> {
        puzzle.board.can_reach(&puzzle.goal).then_some(puzzle.goal)
    }

    /// May run on any thread.
    fn ask(solver: &Solver, board: &Board, extra: &Self::Extra) -> Result<Self::Answer, Error>;

    fn print(&mut self, asked: &Asked, answer: Self::Answer, out: &mut Output) -> Result<()>;

    /// Prints `invalid` or `timeout` in an answer's place.
    fn print_failure(&mut self, word: &str, out: &mut Output) -> Result<()> {
        Ok(writeln!(out, "{word}")?)
    }

    /// How the tuned path prints this question's answers, if it can.
    fn tuned_style(&self) -> Option<Style> {
        None
    }
}

/// Where a case was read.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// `None` for the arguments.
    pub file: Option<&'a str>,
    pub line: u64,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.file {
            Some(file) => write!(f, "{file}:{}", self.line),
            None => write!(f, "argument {}", self.line),
        }
    }
}

/// The case that an answer belongs to.
pub struct Asked<'a> {
    pub board: &'a Board,
    pub goal: &'a Board,
    pub fields: &'a [Field],
    pub context: &'a Context,
    pub place: Place<'a>,
}

impl Asked<'_> {
    pub fn object(&self) -> Object {
        Object::about(self.board, self.goal)
    }

    pub fn invalid(&self, cause: &str) -> Failure<'_> {
        Failure::invalid(self.place, cause, self.fields)
    }

    pub fn timeout(&self, lower_bound: u32) -> Failure<'_> {
        let object = self.object().with("solvable", true).with("length", ());
        Failure {
            word: "timeout",
            object: object.with("error", "timeout").with("lower_bound", lower_bound),
            complaint: format!(
                "{}: timed out; the board needs at least {lower_bound} moves",
                self.place
            ),
            fields: self.fields,
        }
    }
}

/// A case that gets no answer.
pub struct Failure<'a> {
    word: &'static str,
    object: Object,
    complaint: String,
    fields: &'a [Field],
}

impl<'a> Failure<'a> {
    pub fn invalid(place: Place, cause: &str, fields: &'a [Field]) -> Self {
        let object = Object::default().with("line", place.line).with("error", cause);
        Self { word: "invalid", object, complaint: format!("{place}: {cause}"), fields }
    }

    /// Fills the answer's place on stdout, and says why on stderr.
    pub fn report(
        self,
        context: &Context,
        question: &mut impl Question,
        out: &mut Output,
    ) -> Result<()> {
        if context.is_json() {
            self.object.print(self.fields, out)?;
        } else {
            question.print_failure(self.word, out)?;
        }
        Ok(out.complain(self.complaint)?)
    }
}
