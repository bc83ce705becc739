//! Sees that a case gives exactly one result, whatever happens to it.

use std::{
    cell::OnceCell,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use anyhow::Result;
use slidebase::{
    Error, Rules,
    raw::{Counters, Field, Labels},
};

use super::{
    advice::with_option,
    case::{Case, Command, Known, Meter, NoAnswer, Place, Shared},
    context::{Context, DEFAULT_TIMEOUT},
    json,
    output::Printed,
    recorded,
    resume::{Earlier, token_in, way_to_resume},
};
use crate::{
    progress::Progress,
    report::{is_abandoned, printable},
    signals,
};

/// A command, and the options that it runs under.
pub struct Answerer<'a, C> {
    pub command: &'a C,
    pub context: &'a Context,
    has_given_up: AtomicBool,
}

impl<'a, C: Command> Answerer<'a, C> {
    pub fn new(command: &'a C, context: &'a Context) -> Self {
        Self { command, context, has_given_up: AtomicBool::new(false) }
    }

    /// Whether the solver will search for these boards, which is long work that Ctrl-C can stop.
    pub fn needs_search(&self, rules: &Rules) -> bool {
        !self.command.is_timed() && self.context.needs_search(rules)
    }

    /// Stops every search, for when nothing more will be printed.
    pub fn give_up(&self) {
        self.has_given_up.store(true, Relaxed);
    }

    /// Lends `work` a solver for these rules. Its searches show their progress as that of `place`.
    pub fn with_solver<T>(
        &self,
        rules: &Rules,
        labels: &Labels,
        place: Place,
        work: impl FnOnce(&Shared) -> T,
    ) -> T {
        let context = self.context;
        let progress = self.needs_search(rules).then(Progress::start);
        let show_progress = |bound| {
            context.advise_tables(rules);
            if let Some(progress) = &progress {
                progress.show(|| printable(&format!("{place}: searching, at least {bound} moves")));
            }
        };
        let stop =
            || self.has_given_up.load(Relaxed) || signals::is_interrupted() || is_abandoned();
        let mut solver = context.solver(rules).with_stop(&stop).with_progress(&show_progress);
        let counters = Counters::default();
        let is_metered = context.options.counters && !self.command.is_timed();
        let meter = is_metered.then(|| Meter::new(&counters));
        if meter.is_some() {
            solver = solver.with_counters(&counters);
        }
        work(&Shared { context, solver: &solver, labels, meter, rules_json: OnceCell::new() })
    }

    /// Says why a record cannot be answered, though its board can be read.
    pub fn check_record(&self, fields: &[Field]) -> Result<(), String> {
        let is_resumed = self.context.options.resume && token_in(fields).is_some();
        if let Some(cause) = recorded::earlier_refusal(fields).filter(|_| !is_resumed) {
            return Err(format!(
                "an earlier run found this record invalid ({cause:.200}); remove its `line` and `error` to have it read again"
            ));
        }
        if self.context.is_json() && self.command.passes_fields_on() {
            fields.iter().try_for_each(Field::check_text).map_err(|error| with_option(&error))?;
        }
        Ok(())
    }

    /// Prints the case's answer, or what stands in its place. After an error, no case can be answered.
    pub fn answer(&self, case: &Case, state: &mut C::State, out: &mut Printed) -> Result<()> {
        if let Err(cause) = self.check_record(case.fields) {
            self.print_invalid(case.number, case.place, &cause, case.fields, out);
            return Ok(());
        }
        if self.context.options.resume {
            self.resume(case, state, out)
        } else {
            self.ask(case, case.fields, state, out)
        }
    }

    /// Passes a finished record through, and goes on with any other.
    fn resume(&self, case: &Case, state: &mut C::State, out: &mut Printed) -> Result<()> {
        match Earlier::of(case) {
            Earlier::Finished(_) if self.context.is_json() => {
                json::same_line(&mut out.text, case.fields)
            }
            Earlier::Finished(moves) => {
                case.print_line(moves.as_ref().map(|moves| moves.iter().copied()), out)
            }
            // A search that gets no turn in this run keeps its token.
            Earlier::Stopped { .. } if signals::is_interrupted() && self.context.is_json() => {
                json::same_line(&mut out.text, case.fields);
            }
            Earlier::Stopped { token, fields } => {
                let stopped = Case { fields: &fields, resume: token.as_deref(), ..*case };
                self.ask(&stopped, case.fields, state, out)?;
            }
            Earlier::Untried => self.ask(case, case.fields, state, out)?,
        }
        Ok(())
    }

    /// `record` is all that was read of the case, which an invalid one keeps.
    fn ask(
        &self,
        case: &Case,
        record: &[Field],
        state: &mut C::State,
        out: &mut Printed,
    ) -> Result<()> {
        if let Some(meter) = &case.shared.meter {
            meter.restart();
        }
        if signals::is_interrupted() && self.needs_search(case.rules()) {
            let known = Known { resume: case.resume, ..Known::default() };
            self.print_unfinished(case, "interrupted", known, out);
            return Ok(());
        }
        let before = out.text.len();
        let Err(reason) = self.command.answer(case, state, out) else { return Ok(()) };
        out.text.truncate(before);
        match reason {
            NoAnswer::Invalid(cause) => {
                self.print_invalid(case.number, case.place, &cause, record, out);
                Ok(())
            }
            NoAnswer::Solver(error) => self.report(case, *error, out),
            NoAnswer::Fatal(error) => Err(error),
        }
    }

    /// Fills the place of an answer whose search ended early. Any other error is passed on.
    fn report(&self, case: &Case, error: Error, out: &mut Printed) -> Result<()> {
        let (word, lower_bound, best, resume) = match &error {
            Error::Timeout { lower_bound, best, resume, .. } => {
                ("timeout", lower_bound, best, resume)
            }
            Error::Stopped { lower_bound, best, resume, .. } if signals::is_interrupted() => {
                ("interrupted", lower_bound, best, resume)
            }
            _ => return Err(self.context.explain(error, case.rules())),
        };
        let resume = resume.as_deref().filter(|_| self.command.is_resumable());
        let known = Known { lower_bound: Some(*lower_bound), best: best.as_ref(), resume };
        self.print_unfinished(case, word, known, out);
        let is_long =
            word == "interrupted" || self.context.timeout(case.rules()) > Some(DEFAULT_TIMEOUT);
        if resume.is_some() && is_long && !self.context.is_json() {
            out.note(way_to_resume(case, word, known));
        }
        let cause = match error {
            Error::Timeout { .. } => self.context.timed_out(case.rules(), &error),
            _ => format!("interrupted; {}", error.bounds().unwrap_or_default()),
        };
        out.complain(format!("{}: {cause}", case.place));
        Ok(())
    }

    /// Fills the place of an invalid case that has `number` before it, and says why.
    pub fn print_invalid(
        &self,
        number: u64,
        place: Place,
        cause: &str,
        fields: &[Field],
        out: &mut Printed,
    ) {
        // Under `--resume` the same record comes round again and again, and keeps its first cause.
        let earlier = recorded::earlier_refusal(fields).filter(|_| self.context.options.resume);
        let cause = earlier.as_deref().filter(|_| token_in(fields).is_none()).unwrap_or(cause);
        match self.command.placeholder(number, "invalid") {
            Some(text) => out.put(text),
            None if self.context.is_json() && earlier.is_some() => {
                json::same_line(&mut out.text, fields)
            }
            None if self.context.is_json() => {
                json::invalid_line(&mut out.text, fields, place.line, cause)
            }
            None => out.line("invalid"),
        }
        out.complain(format!("{place}: {cause}"));
    }

    fn print_unfinished(&self, case: &Case, word: &str, known: Known, out: &mut Printed) {
        match self.command.placeholder(case.number, word) {
            Some(text) => out.put(text),
            None if self.context.is_json() => case.print_unfinished(word, known, out),
            None => out.line(word),
        }
    }
}
