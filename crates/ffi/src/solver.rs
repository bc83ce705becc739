//! The handle, and its settings.

use std::{
    ffi::{CString, c_char, c_int, c_void},
    num::NonZeroUsize,
    panic::{AssertUnwindSafe, catch_unwind},
};

use slidebase::{Board, Error, Order, Solver, Table, Tablebase};

use crate::{
    host, pointers,
    status::{Failure, Outcome, sb_status},
};

/// Tables and settings. It builds the tables of 3x3, 4x4 and sizes up to 10 cells when it first needs
/// them, and keeps them.
pub struct sb_solver {
    tables: Tablebase,
    pub(crate) order: Order,
    timeout: Option<f64>,
    threads: Option<NonZeroUsize>,
    stop: Stop,
    message: CString,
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

impl sb_solver {
    /// The timeout goes through the library's `stop`, since its own clock traps in WebAssembly.
    pub(crate) fn ask<T>(
        &self,
        goal: &Board,
        question: impl FnOnce(&Solver) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        let deadline = self.timeout.map(|timeout| host::seconds() + timeout);
        let caller = &self.stop;
        let is_late = || deadline.is_some_and(|deadline| host::seconds() >= deadline);
        let stop = || is_late() || caller.is_wanted();
        let solver = self.tables.solver(goal).with_order(self.order).with_stop(&stop);
        question(&self.threads.into_iter().fold(solver, Solver::with_threads)).map_err(|error| {
            match error {
                Error::Stopped { lower_bound, .. } if is_late() => Failure(
                    sb_status::SB_TIMEOUT,
                    format!("timed out; the board needs at least {lower_bound} moves"),
                ),
                other => other.into(),
            }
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
        Err(_) => Failure(sb_status::SB_INTERNAL, "a fault in Slidebase itself".into()),
    };
    solver.message = CString::new(message).unwrap_or_default();
    status
}

/// A new solver. `directory` may be NULL, or a folder of tables that `gen` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_new(directory: *const c_char) -> *mut sb_solver {
    // SAFETY: the header's rule for pointers.
    let tables = host::tables(unsafe { pointers::optional_text(directory) }.as_deref());
    let (order, timeout, threads, message) = Default::default();
    Box::into_raw(Box::new(sb_solver {
        tables,
        order,
        timeout,
        threads,
        stop: Stop(None, std::ptr::null_mut()),
        message,
    }))
}

/// Frees a solver and its tables. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_free(solver: *mut sb_solver) {
    if !solver.is_null() {
        // SAFETY: it came from `sb_new`, and is not used again.
        drop(unsafe { Box::from_raw(solver) });
    }
}

/// Why the last call failed, or an empty string. It lasts until the next call with this solver.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_message(solver: *const sb_solver) -> *const c_char {
    // SAFETY: the header's rule for pointers.
    unsafe { pointers::read(solver) }
        .map_or(c"the solver is NULL", |solver| &solver.message)
        .as_ptr()
}

/// Copies the bytes of a .sbt file, for the goals that it serves and that have no table yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_add_table(
    solver: *mut sb_solver,
    file: *const u8,
    length: usize,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        guarded(solver, |solver| {
            let mut copy = Vec::new();
            copy.try_reserve_exact(length)
                .map_err(|_| Failure(sb_status::SB_NO_MEMORY, "out of memory".into()))?;
            copy.extend_from_slice(pointers::bytes(file, length)?);
            solver.tables.add(Table::from_bytes(copy)?);
            Ok(sb_status::SB_OK)
        })
    }
}

/// Of the shortest solutions, gives the first in this order of the letters. It starts as "udlr".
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

/// Ends each later search in SB_TIMEOUT after so many seconds. It starts as 0, which is never.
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

/// The most threads for a long search. It starts as 0, which is one a core.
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
/// SB_STOPPED once it is not 0. Both may be NULL.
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
