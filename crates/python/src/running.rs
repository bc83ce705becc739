//! Runs the library beside Python: without the GIL, until Ctrl-C, and with its errors as Python's.

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use pyo3::{exceptions::*, prelude::*};
use slidebase::{Board, Error, ParseError, Solver, Tablebase};

use crate::directory::table_directory;

pyo3::import_exception!(slidebase._reader, TableError);

/// With the directory that they are for, which the program may change.
static TABLES: Mutex<Option<(Option<PathBuf>, Arc<Tablebase>)>> = Mutex::new(None);

/// Makes the next question look for its table again.
pub fn forget_tables() {
    TABLES.lock().unwrap_or_else(PoisonError::into_inner).take();
}

fn tables() -> Arc<Tablebase> {
    let directory = table_directory();
    let mut kept = TABLES.lock().unwrap_or_else(PoisonError::into_inner);
    kept.take_if(|(old, _)| *old != directory);
    let fresh = || {
        (
            directory.clone(),
            Arc::new(directory.iter().fold(Tablebase::new(), Tablebase::with_directory)),
        )
    };
    kept.get_or_insert_with(fresh).1.clone()
}

pub fn invalid(error: ParseError) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn raised(error: Error) -> PyErr {
    match error {
        Error::Io(error) => error.into(),
        Error::Timeout { .. } => {
            PyTimeoutError::new_err(format!("{error}; fast=True solves it with no proof"))
        }
        Error::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        Error::MissingTable { goal, .. } => TableError::new_err(format!(
            "{error}; to build it, call generate(\"{}\", goal=\"{}\")",
            goal.size(),
            slidebase::Goal::of(&goal)
        )),
        Error::InFile { .. } | Error::Damaged { .. } => TableError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// Runs `work` on a thread of its own, while this one watches for signals.
pub fn interruptibly<T: Send>(
    py: Python,
    work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> Result<T, Error> + Send,
) -> PyResult<T> {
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
        let result = py
            .detach(|| worker.join())
            .map_err(|_| PyRuntimeError::new_err("a fault in Slidebase itself"));
        signal.and(result)?.map_err(raised)
    })
}

/// Asks a solver for the goal. `boards` is how many the question is about.
pub fn ask<T: Send>(
    py: Python,
    goal: &Board,
    boards: usize,
    timeout: Option<f64>,
    question: impl FnOnce(Solver) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let seconds =
        |timeout| Duration::try_from_secs_f64(timeout).ok().filter(|timeout| !timeout.is_zero());
    let timeout = timeout
        .map(|timeout| {
            seconds(timeout)
                .ok_or_else(|| PyValueError::new_err("a timeout is a number of seconds above 0"))
        })
        .transpose()?;
    let tables = tables();
    let solver = timeout.into_iter().fold(tables.solver(goal), Solver::with_timeout);
    // One small board is answered sooner than a thread could start.
    if boards == 1 && goal.size().cells() <= 10 {
        return question(solver).map_err(raised);
    }
    interruptibly(py, |stop| question(solver.with_stop(stop)))
}
