//! Runs the library beside Python: without the GIL, until Ctrl-C, and with its errors as Python's.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use pyo3::{exceptions::*, prelude::*};
use slidebase::{
    Error, Rules, Solver,
    raw::{Counters, HeldTable},
};

use crate::{setting::Setting, table_file::TableError, tables::tables, values::invalid};

#[derive(Clone, Copy)]
enum Work {
    /// It is known to need no search.
    LookUp,
    OneBoard,
    ManyBoards,
}

/// What running a question needs to know of the function that puts it.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    work: Work,
    /// The argument to name where the library refuses the question.
    blamed: &'a str,
    /// What the caller can do about a timeout, in the function's own options.
    advice: Option<&'a str>,
    /// The token from which a search goes on.
    resume: Option<&'a str>,
}

impl<'a> Call<'a> {
    pub const ABOUT_ONE: Self =
        Self { work: Work::OneBoard, blamed: "board", advice: None, resume: None };
    pub const LOOK_UP: Self = Self { work: Work::LookUp, ..Self::ABOUT_ONE };

    pub fn about_many(blamed: &'a str) -> Self {
        Self { work: Work::ManyBoards, blamed, advice: None, resume: None }
    }

    pub fn blaming(self, blamed: &'a str) -> Self {
        Self { blamed, ..self }
    }

    pub fn advising(self, advice: &'a str) -> Self {
        Self { advice: Some(advice), ..self }
    }

    pub fn resuming(self, resume: Option<&'a str>) -> Self {
        Self { resume, blamed: resume.map_or(self.blamed, |_| "resume"), ..self }
    }

    pub fn raised(self, py: Python, error: Error, rules: &Rules) -> PyErr {
        let message = error.to_string();
        match error {
            Error::Io(error) => error.into(),
            Error::Timeout { .. } => {
                let advice = self.advice.map_or(String::new(), |advice| format!("; {advice}"));
                with_progress(py, PyTimeoutError::new_err(message + &advice), &error)
            }
            Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
            Error::MissingTable { .. } => TableError::new_err(format!(
                "{message}; to build it, call generate(goal=\"{rules}\", metric=\"{}\")",
                rules.metric()
            )),
            Error::NotATable { .. } | Error::NewerVersion { .. } | Error::Damaged { .. } => {
                TableError::new_err(message)
            }
            _ => invalid(self.blamed, message),
        }
    }
}

/// Gives an exception all that a search knew when it ended early.
fn with_progress(py: Python, exception: PyErr, error: &Error) -> PyErr {
    let (Error::Timeout { lower_bound, best, resume, .. }
    | Error::Stopped { lower_bound, best, resume, .. }) = error
    else {
        return exception;
    };
    let set_all = || {
        let value = exception.value(py);
        value.setattr("lower_bound", lower_bound)?;
        value.setattr("upper_bound", best.as_ref().map(|best| best.upper_bound))?;
        value.setattr("best", best.as_ref().map(|best| best.moves.to_string()))?;
        value.setattr("resume", resume)
    };
    set_all().err().unwrap_or(exception)
}

/// Runs `work` on a thread of its own, while this one watches for signals.
pub fn interruptibly<T: Send>(
    py: Python,
    work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> Result<T, Error> + Send,
) -> PyResult<Result<T, Error>> {
    let is_stopped = AtomicBool::new(false);
    let is_done = AtomicBool::new(false);
    let watcher = thread::current();
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, || {
            let result = work(&|| is_stopped.load(Relaxed));
            is_done.store(true, Relaxed);
            watcher.unpark();
            result
        })?;
        let mut signal = Ok(());
        while signal.is_ok() && !is_done.load(Relaxed) && !worker.is_finished() {
            py.detach(|| thread::park_timeout(Duration::from_millis(20)));
            signal = py.check_signals();
        }
        is_stopped.store(true, Relaxed);
        let result = py.detach(|| worker.join());
        match (signal, result) {
            (Err(exception), Ok(Err(error))) => Err(with_progress(py, exception, &error)),
            (Err(exception), _) => Err(exception),
            (Ok(()), result) => result.map_err(|_| {
                PyRuntimeError::new_err("an internal error, which is a bug in Slidebase")
            }),
        }
    })
}

/// Puts a question to the setting's table, or to the directory's.
pub fn ask<T: Send>(
    py: Python,
    setting: &Setting,
    rules: &Rules,
    call: Call,
    question: impl FnOnce(Solver) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let tables = tables(py);
    let counters = Counters::default();
    let counted = setting.counters.as_ref().map(|filled| (filled, Instant::now()));
    let mut solver = match &setting.table {
        Some(file) => file.get().table.solver(),
        None => tables.solver(rules.clone()),
    };
    solver = solver.with_order(setting.order);
    if let Some(timeout) = setting.timeout {
        solver = solver.with_timeout(timeout);
    }
    if let Some(threads) = setting.threads {
        solver = solver.with_threads(threads);
    }
    if let Some(token) = call.resume {
        solver = solver.with_resume(token);
    }
    if counted.is_some() {
        solver = solver.with_counters(&counters);
    }
    // A walk in a table that is there already ends sooner than the GIL could be handed over and back.
    // For alike tiles, the table in use may be only that of their numberings.
    let serves =
        |held: &HeldTable| rules.has_plain_goal() || held.table.solver_for(rules.clone()).is_ok();
    let has_table = || setting.table.is_some() || solver.plan().table_in_use().is_some_and(serves);
    let is_brief = match call.work {
        Work::LookUp => true,
        Work::OneBoard => has_table() && !solver.plan().needs_search(),
        Work::ManyBoards => false,
    };
    let answer = if is_brief {
        question(solver)
    } else {
        interruptibly(py, |stop| question(solver.with_stop(stop)))?
    };
    if let Some((filled, started)) = counted {
        filled.setattr(py, "estimate", counters.estimate())?;
        filled.setattr(py, "nodes", counters.nodes())?;
        filled.setattr(py, "seconds", started.elapsed().as_secs_f64())?;
    }
    answer.map_err(|error| call.raised(py, error, rules))
}
