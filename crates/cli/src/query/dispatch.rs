//! Finds each board's table, puts the question to it, and prints the answers in order.

use std::io::Write;

use anyhow::Result;
use slidebase::{Error, Field};

use super::{
    context::Context,
    ordered,
    output::Output,
    question::{Asked, Failure, Place, Question},
    source::{Case, Item, Puzzle},
    tables::Loaded,
};
use crate::{progress::Progress, report::printable};

/// Boards that need a search wait for each other, up to this many, so that threads can share them.
const MOST_WAITING: usize = 1024;

struct Job<Q: Question> {
    line: u64,
    fields: Vec<Field>,
    /// Or why the case is invalid.
    work: Result<Work<Q>, String>,
}

struct Work<Q: Question> {
    puzzle: Puzzle,
    loaded: Option<&'static Loaded>,
    extra: Q::Extra,
}

impl<Q: Question> Work<Q> {
    fn is_search(&self) -> bool {
        self.loaded.is_some() && !self.puzzle.board.size().has_full_table()
    }

    fn ask(&self, context: &Context, place: Place) -> Result<Q::Answer, Error> {
        let solver = context.solver(self.loaded, &self.puzzle.goal)?;
        if !self.is_search() {
            return Q::ask(&solver, &self.puzzle.board, &self.extra);
        }
        let (progress, place) = (Progress::start(), printable(&place.to_string()));
        let show = |bound| progress.show(|| format!("{place}: searching, at least {bound} moves"));
        Q::ask(&solver.with_progress(&show), &self.puzzle.board, &self.extra)
    }
}

pub struct Dispatcher<'a, Q: Question> {
    pub context: &'a Context,
    pub question: &'a mut Q,
    pub out: &'a mut Output,
    /// The file that is being read; `None` for the arguments.
    pub file: Option<String>,
    waiting: Vec<Job<Q>>,
    searches_waiting: usize,
}

impl<'a, Q: Question> Dispatcher<'a, Q> {
    pub fn new(context: &'a Context, question: &'a mut Q, out: &'a mut Output) -> Self {
        Self { context, question, out, file: None, waiting: Vec::new(), searches_waiting: 0 }
    }

    pub fn take(&mut self, item: Item) -> Result<()> {
        let job = match item {
            Item::Case(case) => self.prepare(case),
            Item::Warning(line, message) => {
                self.answer_waiting()?;
                let place = Place { file: self.file.as_deref(), line };
                return Ok(self.out.note(format_args!("{place}: warning: {message}"))?);
            }
        };
        // The boards before a fatal error are still answered.
        let job = job.or_else(|error| self.answer_waiting().and(Err(error)))?;
        self.searches_waiting += usize::from(job.work.as_ref().is_ok_and(Work::is_search));
        self.waiting.push(job);
        if self.searches_waiting == 0 || self.waiting.len() == MOST_WAITING {
            self.answer_waiting()?;
        }
        Ok(())
    }

    fn prepare(&mut self, Case { line, puzzle, fields }: Case) -> Result<Job<Q>> {
        let work = match (puzzle, self.question.extra(&fields)?) {
            (Ok(puzzle), Ok(extra)) => {
                let goal = self.question.table_goal(&puzzle);
                let loaded = goal.map(|goal| self.context.tables.serving(&goal)).transpose()?;
                Ok(Work { puzzle, loaded, extra })
            }
            (Err(cause), _) | (_, Err(cause)) => Err(cause),
        };
        Ok(Job { line, fields, work })
    }

    pub fn answer_waiting(&mut self) -> Result<()> {
        let Self { context, question, out, file, waiting, searches_waiting } = self;
        let searches = std::mem::take(searches_waiting);
        let threads = if searches > 1 { context.threads() } else { 1 };
        let place = |job: &Job<Q>| Place { file: file.as_deref(), line: job.line };
        let result = ordered::map(
            waiting,
            threads,
            |job| job.work.as_ref().map(|work| (work, work.ask(context, place(job)))),
            |job, answered| {
                let (place, fields) = (place(job), &job.fields);
                let (Work { puzzle: Puzzle { board, goal }, loaded, .. }, answer) = match answered {
                    Ok(answered) => answered,
                    Err(cause) => {
                        return Failure::invalid(place, cause, fields)
                            .report(context, *question, out);
                    }
                };
                let asked = Asked { board, goal, fields, context, place };
                match answer {
                    Ok(answer) => question.print(&asked, answer, out)?,
                    Err(Error::Timeout { lower_bound, .. }) => {
                        asked.timeout(lower_bound).report(context, *question, out)?
                    }
                    Err(error) => return Err(Loaded::explain(*loaded, error)),
                }
                if searches > 0 {
                    // The next answer may be long in coming.
                    out.flush()?;
                }
                Ok(())
            },
        );
        waiting.clear();
        result
    }
}
