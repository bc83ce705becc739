//! Runs the library beside Python: without the GIL, until Ctrl-C, and with its errors as Python's.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use pyo3::{exceptions::*, prelude::*};
use slidebase::{Error, Metric, Rules, Solver, Tablebase, raw::Counters};

use crate::{
    setting::{Setting, parsed},
    table_file::TableError,
};

pub fn raised(py: Python, error: Error, rules: &Rules) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Io(error) => error.into(),
        Error::Timeout { lower_bound, best, .. } => {
            let error =
                PyTimeoutError::new_err(format!("{message}; fast=True solves it with no proof"));
            let value = error.value(py);
            let upper_bound = best.as_ref().map(|best| best.upper_bound);
            let set = value
                .setattr("lower_bound", lower_bound)
                .and(value.setattr("upper_bound", upper_bound));
            set.and(value.setattr("best", best.map(|best| best.moves.to_string())))
                .err()
                .unwrap_or(error)
        }
        Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
        Error::MissingTable { .. } => {
            let metric = if rules.metric() == Metric::Single { "" } else { ", metric=\"multi\"" };
            TableError::new_err(format!(
                "{message}; to build it, call generate(goal=\"{rules}\"{metric})"
            ))
        }
        Error::NotATable { .. } | Error::NewerVersion { .. } | Error::Damaged { .. } => {
            TableError::new_err(message)
        }
        _ => PyValueError::new_err(message),
    }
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
        signal?;
        result.map_err(|_| PyRuntimeError::new_err("a fault in Slidebase itself"))
    })
}

/// Puts a question about so many boards.
pub fn ask<T: Send>(
    py: Python,
    tables: &Tablebase,
    setting: &Setting,
    rules: &Rules,
    boards: usize,
    question: impl FnOnce(Solver) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let started = Instant::now();
    let counters = Counters::default();
    let solver = match &setting.table {
        Some(file) => file.get().table.solver(),
        None => tables.solver(rules.clone()),
    };
    let mut solver = solver.with_order(parsed("order", &setting.order)?);
    if let Some(seconds) = setting.timeout {
        solver = solver.with_timeout(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    }
    if let Some(threads) = setting.threads {
        solver = solver.with_threads(threads);
    }
    if setting.counters.is_some() {
        solver = solver.with_counters(&counters);
    }
    // One small board is answered sooner than a thread could start.
    let answer = if boards == 1 && rules.size().cells() <= 9 {
        question(solver)
    } else {
        interruptibly(py, |stop| question(solver.with_stop(stop)))?
    };
    if let Some(filled) = &setting.counters {
        filled.setattr(py, "estimate", counters.estimate())?;
        filled.setattr(py, "nodes", counters.nodes())?;
        filled.setattr(py, "seconds", started.elapsed().as_secs_f64())?;
    }
    answer.map_err(|error| raised(py, error, rules))
}
