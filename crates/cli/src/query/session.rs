//! Puts one question to each board that is read, and prints the answers in order.

use std::io::Write;

use anyhow::Result;
use slidebase::{Board, Error, Field, Solver};

use super::{
    context::Context,
    json::Object,
    ordered,
    output::Output,
    source::{Case, Item, Puzzle},
    tables::Loaded,
    tuned::Style,
};
use crate::progress::Progress;

/// A subcommand's part in a session.
pub trait Question: Send {
    /// What goes with each board, such as an answer to grade.
    type Extra: Send + Sync;
    type Answer: Send;

    /// Called in order for every case, invalid ones too. An inner error makes the case invalid.
    fn extra(&mut self, fields: &[Field]) -> Result<Result<Self::Extra, String>>;

    /// May run on any thread.
    fn ask(solver: &Solver, board: &Board, extra: &Self::Extra) -> Result<Self::Answer, Error>;

    fn print(&mut self, asked: &Asked, answer: Self::Answer, out: &mut Output) -> Result<()>;

    /// Prints `invalid` or `timeout` in an answer's place.
    fn print_failure(&mut self, word: &str, out: &mut Output) -> Result<()> {
        Ok(writeln!(out, "{word}")?)
    }

    /// The goal whose table `ask` needs. An unsolvable board needs none.
    fn table_goal(&self, puzzle: &Puzzle) -> Option<Board> {
        puzzle.board.can_reach(&puzzle.goal).then_some(puzzle.goal)
    }

    /// How the tuned path prints this question's answers, if it can.
    fn tuned_style(&self) -> Option<Style> {
        None
    }
}

/// The case that an answer belongs to.
pub struct Asked<'a> {
    pub board: &'a Board,
    pub goal: &'a Board,
    pub fields: &'a [Field],
    pub context: &'a Context,
    name: &'a Name,
    line: u64,
}

impl Asked<'_> {
    pub fn object(&self) -> Object {
        Object::about(self.board, self.goal)
    }

    /// Prints `invalid` for this case, and says why.
    pub fn reject(
        &self,
        cause: &str,
        question: &mut impl Question,
        out: &mut Output,
    ) -> Result<()> {
        reject(
            &self.name.place(self.line),
            self.line,
            cause,
            self.fields,
            self.context,
            question,
            out,
        )
    }

    /// Prints `timeout` for this case, and says what was proved.
    pub fn time_out(
        &self,
        lower_bound: u32,
        question: &mut impl Question,
        out: &mut Output,
    ) -> Result<()> {
        if self.context.is_json() {
            let object =
                self.object().with("solvable", true).with("length", ()).with("error", "timeout");
            object.with("lower_bound", lower_bound).print(self.fields, out)?;
        } else {
            question.print_failure("timeout", out)?;
        }
        let place = self.name.place(self.line);
        Ok(out.complain(format_args!(
            "{place}: timed out; the board needs at least {lower_bound} moves"
        ))?)
    }
}

fn reject(
    place: &str,
    line: u64,
    cause: &str,
    fields: &[Field],
    context: &Context,
    question: &mut impl Question,
    out: &mut Output,
) -> Result<()> {
    if context.is_json() {
        Object::default().with("line", line).with("error", cause).print(fields, out)?;
    } else {
        question.print_failure("invalid", out)?;
    }
    Ok(out.complain(format_args!("{place}: {cause}"))?)
}

/// Where boards come from, for messages.
pub enum Name {
    Arguments,
    File(String),
}

impl Name {
    fn place(&self, line: u64) -> String {
        match self {
            Self::Arguments => format!("argument {line}"),
            Self::File(name) => format!("{name}:{line}"),
        }
    }
}

struct Job<E> {
    case: Case,
    /// For a valid case.
    work: Option<(Puzzle, Option<&'static Loaded>, E)>,
}

/// Boards that need a search wait for each other, up to this many, so that threads can share them.
const MOST_WAITING: usize = 1024;

pub struct Session<'a, Q: Question> {
    pub context: &'a Context,
    pub question: &'a mut Q,
    pub out: &'a mut Output,
    pub name: Name,
    waiting: Vec<Job<Q::Extra>>,
}

impl<'a, Q: Question> Session<'a, Q> {
    pub fn new(context: &'a Context, question: &'a mut Q, out: &'a mut Output) -> Self {
        Self { context, question, out, name: Name::Arguments, waiting: Vec::new() }
    }

    pub fn take(&mut self, item: Item) -> Result<()> {
        let job = match item {
            Item::Case(case) => self.prepare(case),
            Item::Warning(line, message) => {
                self.answer_waiting()?;
                return Ok(self
                    .out
                    .note(format_args!("{}: warning: {message}", self.name.place(line)))?);
            }
        };
        // The boards before a fatal error are still answered.
        let job = job.or_else(|error| self.answer_waiting().and(Err(error)))?;
        let may_wait = is_search(&job) || !self.waiting.is_empty();
        self.waiting.push(job);
        if may_wait && self.waiting.len() < MOST_WAITING { Ok(()) } else { self.answer_waiting() }
    }

    fn prepare(&mut self, mut case: Case) -> Result<Job<Q::Extra>> {
        let extra = self.question.extra(&case.fields)?;
        let work = match (&case.puzzle, extra) {
            (Ok(puzzle), Ok(extra)) => {
                let loaded =
                    self.question.table_goal(puzzle).map(|goal| self.context.tables.serving(&goal));
                Some((*puzzle, loaded.transpose()?, extra))
            }
            (Ok(_), Err(cause)) => {
                case.puzzle = Err(cause);
                None
            }
            (Err(_), _) => None,
        };
        Ok(Job { case, work })
    }

    pub fn answer_waiting(&mut self) -> Result<()> {
        let Self { context, question, out, name, waiting } = self;
        let searches = waiting.iter().filter(|job| is_search(job)).count();
        let threads = if searches > 1 { context.threads() } else { 1 };
        let ask = |job: &Job<Q::Extra>| {
            let (puzzle, loaded, extra) = job.work.as_ref()?;
            let progress = is_search(job).then(Progress::start);
            let show = |bound| {
                let describe = || {
                    format!(
                        "{}: searching, at least {bound} moves",
                        crate::report::printable(&name.place(job.case.line))
                    )
                };
                progress.iter().for_each(|progress| progress.show(describe));
            };
            let solver = context.solver(*loaded, &puzzle.goal);
            Some(
                solver
                    .and_then(|solver| Q::ask(&solver.with_progress(&show), &puzzle.board, extra)),
            )
        };
        let result = ordered::map(waiting, threads, ask, |job, answer| {
            let Case { line, fields, .. } = &job.case;
            let (Some((Puzzle { board, goal }, loaded, _)), Some(answer)) = (&job.work, answer)
            else {
                let cause = job.case.puzzle.as_ref().err().map_or("", String::as_str);
                return reject(&name.place(*line), *line, cause, fields, context, *question, out);
            };
            let asked = Asked { board, goal, fields, context, name, line: *line };
            match (answer, loaded) {
                (Ok(answer), _) => question.print(&asked, answer, out)?,
                (Err(Error::Timeout { lower_bound, .. }), _) => {
                    asked.time_out(lower_bound, *question, out)?
                }
                (Err(error), Some(loaded)) => return Err(loaded.explain(error)),
                (Err(error), None) => return Err(error.into()),
            }
            // The next search may be long.
            Ok(if searches > 0 {
                out.flush()?
            })
        });
        waiting.clear();
        result
    }
}

fn is_search<E>(job: &Job<E>) -> bool {
    matches!(&job.work, Some((puzzle, Some(_), _)) if !puzzle.board.size().has_full_table())
}
