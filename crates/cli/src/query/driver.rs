//! The one way from bytes to bytes: a block of cases, the table for their goal, a command's answers.

use std::{
    io::{self, IsTerminal},
    sync::{
        Once,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use anyhow::Result;
use slidebase::{Board, Error, Field, Part, Puzzles, Size, Solver, in_order};

use super::{
    advice::{gen_command, with_option},
    context::Context,
    feed::{Batch, Feed},
    json::{Object, describe_goal},
    output::{Output, Printed, is_abandoned},
};
use crate::{
    progress::Progress,
    report::{note, printable},
};

/// More would only wait for the reader, and would pass the bound on memory.
const MOST_THREADS_ON_TABLES: usize = 8;
/// So many easy searches may be finished while a hard one before them goes on.
const SEARCHES_AHEAD: usize = 256;

/// Puzzles that share a goal, and a solver for it. Where the solver searches, there is one puzzle.
pub struct Cases<'a> {
    pub puzzles: Puzzles<'a>,
    pub solver: &'a Solver<'a>,
    pub context: &'a Context,
    place: Place<'a>,
    goal_json: &'a [u8],
}

/// Where cases stand in the input, and how one that has no answer is printed.
#[derive(Clone, Copy)]
struct Place<'a> {
    batch: &'a Batch,
    /// The number of the batch's cases that come before.
    offset: usize,
    pipeline: &'a Pipeline<'a>,
}

impl Place<'_> {
    fn name(&self, line: u64) -> String {
        self.batch
            .file
            .as_ref()
            .map_or_else(|| format!("argument {line}"), |file| format!("{file}:{line}"))
    }

    /// Fills an answer's place with a word or an object, and says why on stderr.
    fn fail(
        &self,
        index: usize,
        word: &str,
        object: impl FnOnce(&mut Vec<u8>),
        complaint: String,
        out: &mut Printed,
    ) {
        match self.pipeline.failure {
            Some(print) => print(self.batch.first + (self.offset + index) as u64, word, out),
            None if self.pipeline.context.is_json() => object(&mut out.text),
            None => out.line(word),
        }
        out.complain(complaint);
    }

    fn invalid(&self, index: usize, line: u64, cause: &str, fields: &[Field], out: &mut Printed) {
        let object = |text: &mut Vec<u8>| {
            Object::new(text).with("line", line).with_text("error", cause).end(fields)
        };
        self.fail(index, "invalid", object, format!("{}: {cause}", self.name(line)), out);
    }
}

impl Cases<'_> {
    /// The number of cases in all of the input before this one.
    pub fn number(&self, index: usize) -> u64 {
        self.place.batch.first + (self.place.offset + index) as u64
    }

    /// The case's line of `--answers`, or why it has none.
    pub fn answer(&self, index: usize) -> Option<Result<&str, &str>> {
        self.place.batch.answers.get(self.place.offset + index)
    }

    #[inline(always)]
    pub fn object<'t>(&self, tiles: &[u8], text: &'t mut Vec<u8>) -> Object<'t> {
        Object::about(text, tiles, self.goal_json)
    }

    pub fn invalid(&self, index: usize, cause: &str, out: &mut Printed) {
        self.place.invalid(index, self.puzzles.line(index), cause, self.puzzles.fields(index), out);
    }

    pub fn timeout(&self, index: usize, board: &Board, lower_bound: u32, out: &mut Printed) {
        let object = |text: &mut Vec<u8>| {
            self.object(board.tiles(), text)
                .with_timeout(lower_bound)
                .end(self.puzzles.fields(index))
        };
        let cause = self.context.timed_out(&self.solver.goal(), lower_bound);
        self.place.fail(
            index,
            "timeout",
            object,
            format!("{}: {cause}", self.place.name(self.puzzles.line(index))),
            out,
        );
    }
}

/// A batch on its way, with buffers that the next one uses again. `S` is the command's own.
#[derive(Default)]
struct Job<S> {
    batch: Batch,
    state: S,
    goal_json: Vec<u8>,
    printed: Printed,
    /// What comes before it is still printed.
    error: Option<anyhow::Error>,
}

/// Prints `invalid` or `timeout` for the case that has so many before it.
pub type Failure<'a> = &'a (dyn Fn(u64, &str, &mut Printed) + Sync);

pub struct Pipeline<'a> {
    pub context: &'a Context,
    /// In place of the word on a line, or a JSON object.
    pub failure: Option<Failure<'a>>,
    /// For a command that is timed.
    pub is_serial: bool,
}

impl<'a> Pipeline<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { context, failure: None, is_serial: false }
    }

    /// Gives the command every case of the feed, on any thread, and prints in order before any wait for
    /// input. Returns the states that the command was given.
    pub fn run<S: Default + Send>(
        &self,
        feed: &mut Feed,
        out: &mut Output,
        command: impl Fn(&Cases, &mut S, &mut Printed) -> Result<()> + Sync,
    ) -> Result<Vec<S>> {
        let (mut jobs, has_failed) = (vec![Job::<S>::default()], AtomicBool::new(false));
        let stop = || has_failed.load(Relaxed) || is_abandoned();
        let answer = |job: &mut Job<S>| {
            job.error = job.error.take().or_else(|| self.answer(job, &stop, &command).err())
        };
        let mut print = |job: &mut Job<S>| {
            out.print(&mut job.printed)
                .and_then(|()| job.error.take().map_or(Ok(()), Err))
                .inspect_err(|_| has_failed.store(true, Relaxed))
        };
        while feed.next(&mut jobs[0].batch, true)? {
            let (threads, ahead) = match jobs[0].batch.block.needs_search() {
                _ if self.is_serial => (1, 0),
                true => (self.context.threads(), SEARCHES_AHEAD),
                false if feed.is_long() => (self.context.threads().min(MOST_THREADS_ON_TABLES), 1),
                false => (1, 0),
            };
            if threads == 1 {
                answer(&mut jobs[0]);
                print(&mut jobs[0])?;
                continue;
            }
            // The threads share that batch, and all that can be read after it without waiting.
            let (mut first, mut has_ended) = (Some(std::mem::take(&mut jobs[0].batch)), false);
            jobs.resize_with(jobs.len().max(threads + ahead), Job::default);
            let take = |job: &mut Job<S>| match first.take() {
                Some(batch) => {
                    job.batch = batch;
                    true
                }
                None => {
                    !has_ended
                        && feed.next(&mut job.batch, false).unwrap_or_else(|error| {
                            (job.error, has_ended) = (Some(error), true);
                            true
                        })
                }
            };
            in_order(threads, &mut jobs[..threads + ahead], take, answer, &mut print)?;
        }
        Ok(jobs.into_iter().map(|job| job.state).collect())
    }

    fn answer<S>(
        &self,
        job: &mut Job<S>,
        stop: &(dyn Fn() -> bool + Sync),
        command: impl Fn(&Cases, &mut S, &mut Printed) -> Result<()>,
    ) -> Result<()> {
        let (Job { batch, state, goal_json, printed, .. }, context) = (job, self.context);
        let mut place = Place { batch, offset: 0, pipeline: self };
        for part in batch.block.parts() {
            let puzzles = match part {
                Part::Puzzles(puzzles) => puzzles,
                Part::Invalid(invalid) => {
                    place.invalid(
                        0,
                        invalid.line,
                        &with_option(&invalid.error),
                        &invalid.fields,
                        printed,
                    );
                    place.offset += 1;
                    continue;
                }
                Part::Warning(warning) => {
                    printed.note(format!(
                        "{}: warning: {}",
                        place.name(warning.line),
                        warning.message
                    ));
                    continue;
                }
            };
            let goal = puzzles.goal();
            if context.is_json() {
                describe_goal(&goal, goal_json);
            }
            let progress = (!goal.size().has_full_table()).then(Progress::start);
            let show = |bound| {
                advise_tables(context, &goal);
                progress.iter().for_each(|progress| {
                    progress.show(|| {
                        format!(
                            "{}: searching, at least {bound} moves",
                            printable(&place.name(puzzles.line(0)))
                        )
                    })
                });
            };
            let solver = context.solver(&goal).with_stop(stop).with_progress(&show);
            let cases = Cases { puzzles, solver: &solver, context, place, goal_json };
            match command(&cases, state, printed).map_err(anyhow::Error::downcast) {
                Ok(()) => {}
                Err(Ok(Error::Timeout { lower_bound, .. })) => puzzles
                    .boards()
                    .iter()
                    .for_each(|board| cases.timeout(0, &board, lower_bound, printed)),
                Err(Ok(Error::Stopped { .. })) => {
                    return Err(io::Error::from(io::ErrorKind::BrokenPipe).into());
                }
                Err(Ok(error)) => return Err(context.explain(error, &goal)),
                Err(Err(other)) => return Err(other),
            }
            place.offset += puzzles.boards().len();
        }
        Ok(())
    }
}

/// Tells a person, once, that 4x4 need not build its tables on every run.
fn advise_tables(context: &Context, goal: &Board) {
    static ADVISED: Once = Once::new();
    if goal.size() == Size::FIFTEEN_PUZZLE && context.effort().is_none() {
        ADVISED.call_once(|| {
            if io::stderr().is_terminal() && matches!(context.tables.table_at_hand(goal), Ok(None))
            {
                note(format_args!(
                    "built small tables in memory; for answers at once, run: {}",
                    gen_command(goal)
                ));
            }
        });
    }
}
