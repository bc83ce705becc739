//! The handle, and its settings.

use std::{
    ffi::{CString, c_char, c_int, c_void},
    num::NonZeroUsize,
    panic::{AssertUnwindSafe, catch_unwind},
    rc::Rc,
};

use slidebase::{
    Error, Metric, Notation, Order, Puzzle, Rules, Solver, Table, Tablebase,
    raw::{Counters, Split},
};

use crate::{
    host, pointers,
    status::{Failure, Outcome, sb_status},
};

/// Tables and settings. It builds the tables of 3x3, 4x4 and sizes up to 10 cells when it first needs
/// them, and keeps them.
pub struct sb_solver {
    tables: Tablebase,
    pub(crate) order: Order,
    pub(crate) metric: Metric,
    pub(crate) notation: Notation,
    pub(crate) split: Option<Split>,
    timeout: Option<f64>,
    threads: Option<NonZeroUsize>,
    stop: Stop,
    message: CString,
    search: sb_search,
    best: Option<CString>,
    /// Whether questions read the clock and count their cost. JavaScript turns it off where it can.
    pub(crate) is_measured: bool,
    /// In WebAssembly, the puzzle that a NULL one stands for.
    pub(crate) held: Option<Rc<Puzzle>>,
}

struct Stop(Option<unsafe extern "C" fn(*mut c_void) -> c_int>, *mut c_void);

// SAFETY: `sb_set_stop` tells the caller that its function is called from any thread.
unsafe impl Sync for Stop {}

impl Stop {
    fn is_wanted(&self) -> bool {
        // SAFETY: the caller gave the function together with its data.
        self.0.is_some_and(|stop| unsafe { stop(self.1) } != 0)
    }
}

/// What the last question found out, and what it cost. A number is -1 where it is not known.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sb_search {
    /// After SB_TIMEOUT or SB_STOPPED: no solution is shorter than this, and sb_best has one of that length.
    pub lower_bound: i32,
    pub upper_bound: i32,
    /// The first lower bound.
    pub estimate: i32,
    /// The nodes that were generated.
    pub nodes: u64,
    pub seconds: f64,
}

const NO_SEARCH: sb_search =
    sb_search { lower_bound: -1, upper_bound: -1, estimate: -1, nodes: 0, seconds: 0.0 };

impl sb_solver {
    /// Puts a question about a puzzle, in the solver's metric.
    pub(crate) fn ask<T>(
        &mut self,
        puzzle: &Puzzle,
        question: impl FnOnce(&Solver) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        self.ask_under(puzzle.rules.clone().with_metric(self.metric), Some(puzzle), question)
    }

    /// A search that ends early leaves its best solution of `puzzle` for `sb_best`.
    /// The timeout goes through the library's `stop`, since its own clock traps in WebAssembly.
    pub(crate) fn ask_under<T>(
        &mut self,
        rules: Rules,
        puzzle: Option<&Puzzle>,
        question: impl FnOnce(&Solver) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        let is_measured = self.is_measured;
        let now = || if is_measured { host::seconds() } else { 0.0 };
        let started = now();
        let timeout = self.timeout;
        let caller = &self.stop;
        let is_late = || timeout.is_some_and(|timeout| now() >= started + timeout);
        let stop = || is_late() || caller.is_wanted();
        let counters = Counters::default();
        let mut solver = self.tables.solver(rules);
        solver = solver.with_order(self.order).with_stop(&stop);
        if is_measured {
            solver = solver.with_counters(&counters);
        }
        if let Some(threads) = self.threads {
            solver = solver.with_threads(threads);
        }
        let answer = question(&solver);

        let estimate = counters.estimate().map_or(-1, |estimate| estimate as i32);
        let seconds = now() - started;
        self.search = sb_search { estimate, nodes: counters.nodes(), seconds, ..NO_SEARCH };
        self.best = None;
        if let Err(Error::Stopped { lower_bound, best, .. }) = &answer {
            self.search.lower_bound = *lower_bound as i32;
            if let (Some(best), Some(puzzle)) = (best, puzzle) {
                self.search.upper_bound = best.upper_bound as i32;
                self.best = CString::new(self.written(puzzle, &best.moves)).ok();
            }
        }
        answer.map_err(|error| match error.bounds() {
            Some(bounds) if is_late() => {
                Failure(sb_status::SB_TIMEOUT, format!("timed out; {bounds}"))
            }
            _ => error.into(),
        })
    }
}

/// Runs a call's body, keeps its message, and lets no panic out. `solver` is null or from `sb_new`.
pub(crate) unsafe fn guarded(
    solver: *mut sb_solver,
    body: impl FnOnce(&mut sb_solver) -> Outcome,
) -> sb_status {
    // SAFETY: it is null or valid, and one thread uses it at a time.
    let Some(solver) = (unsafe { solver.as_mut() }) else { return sb_status::SB_BAD_INPUT };
    let outcome = catch_unwind(AssertUnwindSafe(|| body(solver)));
    let Failure(status, message) = match outcome {
        Ok(outcome) => {
            outcome.map_or_else(|failure| failure, |status| Failure(status, String::new()))
        }
        Err(_) => {
            Failure(sb_status::SB_INTERNAL, "an internal error, which is a bug in Slidebase".into())
        }
    };
    if solver.message.as_bytes() != message.as_bytes() {
        solver.message = CString::new(message).unwrap_or_default();
    }
    status
}

/// A new solver. `directory` is a folder of tables that `gen` wrote. May be NULL: `directory`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_new(directory: *const c_char) -> *mut sb_solver {
    // SAFETY: the header's rule for pointers.
    let directory = unsafe { pointers::optional_text(directory) };
    Box::into_raw(Box::new(sb_solver {
        tables: host::tables(directory.as_deref()),
        order: Order::default(),
        metric: Metric::default(),
        notation: Notation::default(),
        split: None,
        timeout: None,
        threads: None,
        stop: Stop(None, std::ptr::null_mut()),
        message: CString::default(),
        search: NO_SEARCH,
        best: None,
        is_measured: true,
        held: None,
    }))
}

/// Frees a solver and its tables. May be NULL: `solver`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_free(solver: *mut sb_solver) {
    if !solver.is_null() {
        // SAFETY: it came from `sb_new`, and is not used again.
        drop(unsafe { Box::from_raw(solver) });
    }
}

/// Why the last call failed, or an empty string. It lasts until the next call with this solver.
/// May be NULL: `solver`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_message(solver: *const sb_solver) -> *const c_char {
    // SAFETY: the header's rule for pointers.
    unsafe { pointers::read(solver) }
        .map_or(c"the solver is NULL", |solver| &solver.message)
        .as_ptr()
}

/// Gives the last question's bounds and counters. May be NULL: `search`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_last_search(
    solver: *const sb_solver,
    search: *mut sb_search,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        let Ok(solver) = pointers::read(solver) else { return sb_status::SB_BAD_INPUT };
        pointers::write(search, solver.search);
    }
    sb_status::SB_OK
}

/// The moves of the best solution that the last question had when it ended early, or an empty string.
/// They last until the next question. May be NULL: `solver`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_best(solver: *const sb_solver) -> *const c_char {
    // SAFETY: the header's rule for pointers.
    unsafe { pointers::read(solver) }
        .ok()
        .and_then(|solver| solver.best.as_deref())
        .unwrap_or(c"")
        .as_ptr()
}

/// Copies the bytes of a .sbt file, for the goals that it serves and that have no table yet. A table that
/// the solver has already is not copied again. No pointer may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_add_table(
    solver: *mut sb_solver,
    file: *const u8,
    length: usize,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        guarded(solver, |solver| {
            let file = pointers::bytes(file, length)?;
            if solver.tables.holds(&Table::from_bytes(file)?) {
                return Ok(sb_status::SB_OK);
            }
            let mut copy = Vec::new();
            copy.try_reserve_exact(length)
                .map_err(|_| Failure(sb_status::SB_NO_MEMORY, "out of memory".into()))?;
            copy.extend_from_slice(file);
            solver.tables.add(Table::from_bytes(copy)?);
            Ok(sb_status::SB_OK)
        })
    }
}

/// Of the shortest solutions, gives the first in this order of the letters. It starts as "udlr". "any" gives
/// whichever a search finds soonest.
/// No pointer may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_set_order(solver: *mut sb_solver, order: *const c_char) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        guarded(solver, |solver| {
            solver.order = pointers::text(order)?.parse()?;
            Ok(sb_status::SB_OK)
        })
    }
}

/// Counts each later question's moves by this metric: "single", as at the start, or "multi", where a push of
/// several tiles is one move. No pointer may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_set_metric(solver: *mut sb_solver, metric: *const c_char) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        guarded(solver, |solver| {
            solver.metric = pointers::text(metric)?.parse()?;
            Ok(sb_status::SB_OK)
        })
    }
}

/// Has each later call write and read moves as `query --moves` does: "blank", as at the start; "tile", the way
/// that the tile goes; or "numbers", the tiles to push. Under the last two, a choice of moves has commas
/// between them, as in "3,5". No pointer may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_set_notation(
    solver: *mut sb_solver,
    notation: *const c_char,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        guarded(solver, |solver| {
            solver.notation = pointers::text(notation)?.parse()?;
            Ok(sb_status::SB_OK)
        })
    }
}

/// Draws each later random puzzle from one fixed part of the boards: "train", "validation" or "test".
/// May be NULL: `split`, for all boards, as at the start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_set_split(solver: *mut sb_solver, split: *const c_char) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        guarded(solver, |solver| {
            solver.split = pointers::parsed(split)?;
            Ok(sb_status::SB_OK)
        })
    }
}

/// Ends each later search in SB_TIMEOUT after so many seconds. It starts as 0, which is never.
/// No pointer may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_set_timeout(solver: *mut sb_solver, seconds: f64) -> sb_status {
    let set = |solver: &mut sb_solver| {
        if seconds < 0.0 || seconds.is_nan() {
            return Err(Failure::input("a timeout is a number of seconds above 0"));
        }
        solver.timeout = Some(seconds).filter(|&seconds| seconds > 0.0);
        Ok(sb_status::SB_OK)
    };
    // SAFETY: the header's rule for pointers.
    unsafe { guarded(solver, set) }
}

/// The most threads for a long search. It starts as 0, which is one a core. No pointer may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_set_threads(solver: *mut sb_solver, threads: usize) -> sb_status {
    let set = |solver: &mut sb_solver| {
        solver.threads = NonZeroUsize::new(threads);
        Ok(sb_status::SB_OK)
    };
    // SAFETY: the header's rule for pointers.
    unsafe { guarded(solver, set) }
}

/// Has later searches call `stop(data)` every millisecond or so, from any of their threads, and end in
/// SB_STOPPED once it is not 0. May be NULL: `stop`, `data`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_set_stop(
    solver: *mut sb_solver,
    stop: Option<unsafe extern "C" fn(data: *mut c_void) -> c_int>,
    data: *mut c_void,
) -> sb_status {
    let set = |solver: &mut sb_solver| {
        solver.stop = Stop(stop, data);
        Ok(sb_status::SB_OK)
    };
    // SAFETY: the header's rule for pointers.
    unsafe { guarded(solver, set) }
}
