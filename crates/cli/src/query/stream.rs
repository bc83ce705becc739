//! Answers many cases, in order.
//!
//! Threads share out whole batches, and parse and answer them. A batch that needs searching waits
//! for its turn, and then the threads share out its boards one by one.

use std::ops::Range;

use anyhow::Result;
use slidebase::raw::{Block, Part, Puzzles, in_order};

use super::{
    advice::with_option,
    answerer::Answerer,
    case::{Case, Command},
    feed::{Batch, Feed},
    output::{Output, Printed},
    source::Source,
};
use crate::signals;

/// More would only wait for the cutter, and would pass the bound on memory.
const MOST_THREADS_ON_BATCHES: usize = 8;

/// What is left when every case has had its turn.
pub struct Answered<S> {
    pub cases: u64,
    /// The states that the command was given.
    pub states: Vec<S>,
}

/// Answers every case of the source, and prints before any wait for input.
pub fn answer_all<C: Command>(
    answerer: &Answerer<C>,
    source: Source,
    out: &mut Output,
) -> Result<Answered<C::State>> {
    let Answerer { command, context, .. } = answerer;
    let mut feed = Feed::new(source, &context.reading);
    let stream = Stream { answerer };
    let is_shared = feed.is_long() && !command.is_timed();
    let threads = if is_shared { context.threads().min(MOST_THREADS_ON_BATCHES) } else { 1 };
    let mut jobs = Vec::new();
    // A spare job lets a thread go on while its last batch waits for its turn.
    jobs.resize_with(2 * threads - 1, Job::default);
    let mut searches = Vec::new();
    // The output of `--resume` is the next run's input, so a signal must not cut a file's records off.
    let keeps_all = context.options.resume && feed.length().is_some();
    signals::deferring(if keeps_all { signals::STOPPING } else { &[] }, || {
        in_order(
            threads,
            &mut jobs,
            |job| feed.next(&mut job.batch),
            |job| stream.parse_and_look_up(job),
            |job| {
                if job.needs_search {
                    stream.search(&job.batch, &job.block, &mut searches, out)?;
                }
                job.worker.print(out)?;
                job.batch.error.take().map_or(Ok(()), Err)
            },
        )
    })?;
    let workers = jobs.into_iter().map(|job| job.worker).chain(searches);
    Ok(Answered { cases: feed.cases, states: workers.map(|worker| worker.state).collect() })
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

struct Stream<'a, C> {
    answerer: &'a Answerer<'a, C>,
}

impl<C: Command> Stream<'_, C> {
    fn parse_and_look_up(&self, job: &mut Job<C::State>) {
        job.batch.pieces.parse(&mut job.block);
        job.needs_search = job.block.parts().any(|part| self.needs_search(part));
        if !job.needs_search {
            for task in tasks(&job.batch, &job.block) {
                self.work(&job.batch, &task, &mut job.worker);
            }
        }
    }

    fn needs_search(&self, part: Part) -> bool {
        let Part::Puzzles(puzzles) = part else { return false };
        self.answerer.needs_search(&puzzles.rules())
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
        signals::deferring(signals::STOPPING, || {
            in_order(
                self.answerer.context.threads().min(single.len()),
                &mut jobs,
                |(_, number)| numbers.next().map(|next| *number = next).is_some(),
                |(worker, number)| self.work(batch, &single[*number], worker),
                |(worker, _)| {
                    let printed = worker.print(out).and_then(|()| out.check_reader());
                    printed.inspect_err(|_| self.answerer.give_up())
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
                self.answerer.print_invalid(
                    number,
                    batch.place(invalid.line),
                    &cause,
                    &invalid.fields,
                    out,
                );
            }
            Part::Warning(warning) => {
                out.note(format!("{}: warning: {}", batch.place(warning.line), warning.message));
            }
        }
    }

    fn refuses_any(&self, puzzles: Puzzles) -> bool {
        let records = (0..puzzles.boards().len()).map(|index| puzzles.fields(index));
        // Either all of the puzzles are records, or none is.
        let mut records = records.take_while(|fields| !fields.is_empty());
        records.any(|fields| self.answerer.check_record(fields).is_err())
    }

    fn puzzles(
        &self,
        batch: &Batch,
        puzzles: Puzzles,
        task: &Task,
        worker: &mut Worker<C::State>,
    ) -> Result<()> {
        let Worker { state, printed: out, .. } = worker;
        let command = self.answerer.command;
        let rules = puzzles.rules();
        let first = batch.place(puzzles.line(task.range.start));
        self.answerer.with_solver(&rules, puzzles.labels(), first, |shared| {
            let mut cases = task.range.clone().map(|index| Case {
                one: puzzles.boards().slice(index..index + 1),
                fields: puzzles.fields(index),
                answer_line: batch.answers.get(task.offset + index),
                resume: None,
                place: batch.place(puzzles.line(index)),
                number: batch.first + (task.offset + index) as u64,
                shared,
            });
            let boards = puzzles.boards().slice(task.range.clone());
            // A stream's only board may get a remark, and a search that fails must not be made twice.
            let is_one_of_many = boards.len() > 1 || batch.first + task.offset as u64 > 0;
            let suits_bulk = is_one_of_many
                && shared.meter.is_none()
                && !shared.context.options.resume
                && !self.answerer.needs_search(&rules)
                && !self.refuses_any(puzzles);
            if suits_bulk && command.answer_in_bulk(shared, boards, cases.clone(), state, out) {
                return Ok(());
            }
            cases.try_for_each(|case| self.answerer.answer(&case, state, out))
        })
    }
}
