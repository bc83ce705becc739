//! Sees that every case gives exactly one result, in order, whatever happens to it.
//!
//! Threads share out whole batches, and parse and answer them. A batch that needs searching waits
//! for its turn, and then the threads share out its boards one by one.

use std::{
    cell::OnceCell,
    io,
    ops::Range,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use anyhow::Result;
use slidebase::{
    Error,
    raw::{Best, Block, Counters, Field, Part, Puzzles, in_order},
};

use super::{
    advice::with_option,
    case::{Case, Command, Meter, NoAnswer, Run},
    context::Context,
    feed::{Batch, Feed},
    json,
    output::{Output, Printed, is_abandoned},
};
use crate::{progress::Progress, report::printable, signals};

/// More would only wait for the cutter, and would pass the bound on memory.
const MOST_THREADS_ON_BATCHES: usize = 8;

/// Gives the command every case of the feed, and prints before any wait for input. Returns the states
/// that the command was given.
pub fn drive<C: Command>(
    command: &C,
    feed: &mut Feed,
    context: &Context,
    out: &mut Output,
) -> Result<Vec<C::State>> {
    let driver = Driver { command, context, has_failed: AtomicBool::new(false) };
    let is_shared = feed.is_long() && !command.is_timed();
    let threads = if is_shared { context.threads().min(MOST_THREADS_ON_BATCHES) } else { 1 };
    let mut jobs = Vec::new();
    // A spare job lets a thread go on while its last batch waits for its turn.
    jobs.resize_with(2 * threads - 1, Job::default);
    let mut searches = Vec::new();
    in_order(
        threads,
        &mut jobs,
        |job| feed.next(&mut job.batch),
        |job| driver.parse_and_look_up(job),
        |job| {
            if job.needs_search {
                driver.search(&job.batch, &job.block, &mut searches, out)?;
            }
            job.worker.print(out)?;
            job.batch.error.take().map_or(Ok(()), Err)
        },
    )?;
    let workers = jobs.into_iter().map(|job| job.worker).chain(searches);
    Ok(workers.map(|worker| worker.state).collect())
}

/// A batch on its way, with buffers that the next one uses again.
#[derive(Default)]
struct Job<S> {
    batch: Batch,
    block: Block,
    needs_search: bool,
    worker: Worker<S>,
}

/// What it takes to answer, and the answers that wait for their turn.
#[derive(Default)]
struct Worker<S> {
    state: S,
    printed: Printed,
    /// What came before it is still printed.
    error: Option<anyhow::Error>,
}

impl<S> Worker<S> {
    fn print(&mut self, out: &mut Output) -> Result<()> {
        out.print(&mut self.printed)?;
        self.error.take().map_or(Ok(()), Err)
    }
}

/// A part of a block, or some of its cases.
#[derive(Clone)]
struct Task<'b> {
    part: Part<'b>,
    range: Range<usize>,
    /// The number of the batch's cases that come before the part.
    offset: usize,
}

/// Each part of a block, as far as the batch is to be answered.
fn tasks<'b>(batch: &Batch, block: &'b Block) -> impl Iterator<Item = Task<'b>> {
    let mut next_offset = 0;
    block.parts().filter_map(move |part| {
        let cases = match part {
            Part::Puzzles(puzzles) => puzzles.boards().len(),
            Part::Invalid(_) => 1,
            Part::Warning(_) => 0,
        };
        let offset = next_offset;
        next_offset += cases;
        let range = 0..cases.min(batch.cases.checked_sub(offset)?);
        (cases == 0 || !range.is_empty()).then_some(Task { part, range, offset })
    })
}

struct Driver<'a, C> {
    command: &'a C,
    context: &'a Context,
    /// Once it is set, nothing more will be printed, so searches may as well stop.
    has_failed: AtomicBool,
}

impl<C: Command> Driver<'_, C> {
    fn parse_and_look_up(&self, job: &mut Job<C::State>) {
        job.batch.pieces.parse(&mut job.block);
        job.needs_search =
            !self.command.is_timed() && job.block.parts().any(|part| self.needs_search(part));
        if !job.needs_search {
            for task in tasks(&job.batch, &job.block) {
                self.work(&job.batch, &task, &mut job.worker);
            }
        }
    }

    fn needs_search(&self, part: Part) -> bool {
        matches!(part, Part::Puzzles(puzzles) if self.context.needs_search(&puzzles))
    }

    /// Each board that needs a search is a task of its own, so that it holds up no answer before it.
    fn search(
        &self,
        batch: &Batch,
        block: &Block,
        workers: &mut Vec<Worker<C::State>>,
        out: &mut Output,
    ) -> Result<()> {
        let mut single = Vec::new();
        for task in tasks(batch, block) {
            if self.needs_search(task.part) {
                single.extend(
                    task.range.clone().map(|index| Task { range: index..index + 1, ..task }),
                );
            } else {
                single.push(task);
            }
        }
        workers.resize_with(workers.len().max(single.len()), Worker::default);
        let mut jobs = Vec::from_iter(workers.iter_mut().map(|worker| (worker, 0)));
        let mut numbers = 0..single.len();
        signals::deferring(signals::CTRL_C, || {
            in_order(
                self.context.threads().min(single.len()),
                &mut jobs,
                |(_, number)| numbers.next().map(|next| *number = next).is_some(),
                |(worker, number)| self.work(batch, &single[*number], worker),
                |(worker, _)| {
                    worker.print(out).inspect_err(|_| self.has_failed.store(true, Relaxed))
                },
            )
        })
    }

    fn work(&self, batch: &Batch, task: &Task, worker: &mut Worker<C::State>) {
        if worker.error.is_some() {
            return;
        }
        let out = &mut worker.printed;
        match task.part {
            Part::Puzzles(puzzles) => {
                worker.error = self.puzzles(batch, puzzles, task, worker).err()
            }
            Part::Invalid(invalid) => {
                let number = batch.first + task.offset as u64;
                let cause = with_option(&invalid.error);
                self.invalid(number, invalid.line, &cause, &invalid.fields, out);
                out.complain(format!("{}: {cause}", batch.place(invalid.line)));
            }
            Part::Warning(warning) => {
                out.note(format!("{}: warning: {}", batch.place(warning.line), warning.message));
            }
        }
    }

    fn puzzles(
        &self,
        batch: &Batch,
        puzzles: Puzzles,
        task: &Task,
        worker: &mut Worker<C::State>,
    ) -> Result<()> {
        let context = self.context;
        let rules = context.rules_of(&puzzles);
        let needs_search = context.needs_search(&puzzles);
        let progress = needs_search.then(Progress::start);
        let show_progress = |bound| {
            context.advise_tables(&rules);
            let place = || printable(&batch.place(puzzles.line(task.range.start)));
            if let Some(progress) = &progress {
                progress.show(|| format!("{}: searching, at least {bound} moves", place()));
            }
        };
        let stop = || self.has_failed.load(Relaxed) || signals::is_interrupted() || is_abandoned();
        let mut solver = context.solver(&rules).with_stop(&stop).with_progress(&show_progress);
        let counters = Counters::default();
        let meter = context.options.counters.then(|| Meter::new(&counters));
        if meter.is_some() {
            solver = solver.with_counters(&counters);
        }
        let Worker { state, printed: out, .. } = worker;
        let range = task.range.clone();
        let run = Run {
            context,
            solver: &solver,
            batch,
            puzzles,
            range,
            offset: task.offset,
            rules_json: &OnceCell::new(),
            meter: meter.as_ref(),
        };
        if context.is_json() {
            warn_of_lost_bytes(&run, out);
        }
        let is_block = run.range.len() > 1 && !needs_search && meter.is_none();
        let answered = if is_block { self.command.answer_block(&run, state, out) } else { 0 };
        let rest = Run { range: run.range.start + answered..run.range.end, ..run };
        for case in rest.cases() {
            if let Some(meter) = &meter {
                meter.restart();
            }
            if needs_search && signals::is_interrupted() {
                self.unfinished(case, "interrupted", None, None, out);
                continue;
            }
            let before = out.text.len();
            if let Err(reason) = self.command.answer(case, state, out) {
                out.text.truncate(before);
                self.no_answer(case, reason, out)?;
            }
        }
        Ok(())
    }

    /// Fills the answer's place and says why, unless nothing more can be answered.
    fn no_answer(&self, case: Case, reason: NoAnswer, out: &mut Printed) -> Result<()> {
        let rules = case.rules();
        let cause = match reason {
            NoAnswer::Invalid(cause) => {
                self.invalid(case.number(), case.line(), &cause, case.fields(), out);
                cause
            }
            NoAnswer::Solver(error) => match &*error {
                Error::Timeout { lower_bound, best, .. } => {
                    self.unfinished(case, "timeout", Some(*lower_bound), best.as_ref(), out);
                    self.context.timed_out(rules, &error)
                }
                Error::Stopped { lower_bound, best, .. } if signals::is_interrupted() => {
                    self.unfinished(case, "interrupted", Some(*lower_bound), best.as_ref(), out);
                    format!("interrupted; {}", error.bounds().unwrap_or_default())
                }
                Error::Stopped { .. } => {
                    return Err(io::Error::from(io::ErrorKind::BrokenPipe).into());
                }
                _ => return Err(self.context.explain(*error, rules)),
            },
            NoAnswer::Fatal(error) => return Err(error),
        };
        out.complain(format!("{}: {cause}", case.place()));
        Ok(())
    }

    fn invalid(&self, number: u64, line: u64, cause: &str, fields: &[Field], out: &mut Printed) {
        match self.command.placeholder(number, "invalid") {
            Some(text) => out.put(text),
            None if self.context.is_json() => {
                json::line(&mut out.text, fields, |object| {
                    object.with("line", line).with("error", cause);
                });
            }
            None => out.line("invalid"),
        }
    }

    fn unfinished(
        &self,
        case: Case,
        word: &str,
        lower_bound: Option<u32>,
        best: Option<&Best>,
        out: &mut Printed,
    ) {
        match self.command.placeholder(case.number(), word) {
            Some(text) => out.put(text),
            None if self.context.is_json() => case.print_unfinished(word, lower_bound, best, out),
            None => out.line(word),
        }
    }
}

/// Fields pass through to JSON, which cannot hold bytes that are not text.
fn warn_of_lost_bytes(run: &Run, out: &mut Printed) {
    let has_lost = |text: &str| !text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER);
    let is_lossy = |field: &Field| has_lost(field.json()) || has_lost(field.name());
    if let Some(case) = run.cases().find(|case| case.fields().iter().any(is_lossy)) {
        out.note_once(format!(
            "{}: warning: bytes that are not text pass through as U+FFFD; save the file as UTF-8",
            case.place()
        ));
    }
}
