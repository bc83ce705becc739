//! What the JavaScript wrapper calls besides the C interface. It exists only in WebAssembly.
//!
//! The wrapper gives its arguments as values, and the solver holds the puzzle that they make. A question
//! with a NULL puzzle is about that one. So nothing is checked twice, and tiles may have any numbers.

use std::{
    ffi::c_char,
    sync::{Mutex, MutexGuard, PoisonError},
};

use slidebase::{
    Size,
    raw::{Given, Target},
};

use crate::{
    pointers,
    puzzle::{SB_MAX_CELLS, give, random},
    solver::{guarded, sb_solver},
    status::{Failure, sb_status},
};

/// Among a goal's cells, any tile.
const ANY: i32 = -2;

/// A board, a goal or a size: text, or else numbers.
#[repr(C)]
struct Argument {
    text: *const c_char,
    /// 0 for a flat list.
    rows: u32,
    count: u32,
    cells: [i32; SB_MAX_CELLS],
}

impl Argument {
    fn text(&self) -> Option<std::borrow::Cow<'_, str>> {
        // SAFETY: the wrapper leaves it null, or has it from `sb_text`.
        unsafe { pointers::optional_text(self.text) }
    }

    fn as_size(&self) -> Result<Size, Failure> {
        let size = match self.text() {
            Some(text) => text.parse(),
            None => Size::new(self.cells[0] as usize, self.cells[1] as usize),
        };
        size.map_err(|error| Failure::from(error).about("size"))
    }

    fn as_given(&self) -> Result<Given, Failure> {
        if let Some(text) = self.text() {
            return Ok(Given::Text(text.into_owned()));
        }
        let cells = &self.cells[..self.count as usize];
        let cells = cells.iter().map(|&cell| (cell != ANY).then_some(cell.into()));
        let cols = self.count.checked_div(self.rows);
        let size = cols.map(|cols| Size::new(self.rows as usize, cols as usize)).transpose()?;
        Ok(Given::Cells(cells.collect(), size))
    }

    fn as_goal(&self) -> Result<Given, Failure> {
        self.as_given().map_err(|failure| failure.about("goal"))
    }
}

/// Makes the solver hold this puzzle.
#[unsafe(no_mangle)]
unsafe extern "C" fn sb_hold(
    solver: *mut sb_solver,
    board: &Argument,
    goal: Option<&Argument>,
    size: Option<&Argument>,
) -> sb_status {
    // SAFETY: the solver is from `sb_new`.
    unsafe {
        guarded(solver, |solver| {
            let size = size.map(Argument::as_size).transpose()?;
            let goal = goal.map(Argument::as_goal).transpose()?;
            give(solver, board.as_given()?.puzzle(goal.as_ref(), size)?, std::ptr::null_mut())
        })
    }
}

/// Makes the solver hold the puzzle that `sb_random` would give.
#[unsafe(no_mangle)]
unsafe extern "C" fn sb_hold_random(
    solver: *mut sb_solver,
    goal: Option<&Argument>,
    size: Option<&Argument>,
    depth: i32,
    seed: u64,
) -> sb_status {
    // SAFETY: the solver is from `sb_new`.
    unsafe {
        guarded(solver, |solver| {
            let size = size.map(Argument::as_size).transpose()?;
            let goal = goal.map(Argument::as_goal).transpose()?;
            let goal = goal.map_or(Ok(Target::default()), |goal| goal.target(size))?;
            random(solver, goal.rules_or_default(size)?, depth, seed, std::ptr::null_mut())
        })
    }
}

/// A timeout and the counters work only while this is on.
#[unsafe(no_mangle)]
extern "C" fn sb_set_measured(solver: &mut sb_solver, is_measured: bool) -> sb_status {
    solver.is_measured = is_measured;
    sb_status::SB_OK
}

/// Writes the board that the solver holds, in the caller's own numbers.
#[unsafe(no_mangle)]
extern "C" fn sb_held_board(solver: &sb_solver, shown: &mut Argument) {
    let Some(puzzle) = &solver.held else { return };
    shown.rows = puzzle.board.size().rows() as u32;
    shown.count = puzzle.board.size().cells() as u32;
    for (cell, &tile) in shown.cells.iter_mut().zip(puzzle.board.tiles()) {
        *cell = puzzle.labels.of(tile).into();
    }
}

/// The blocks that `sb_room` has given out.
fn blocks() -> MutexGuard<'static, Vec<Vec<u64>>> {
    static BLOCKS: Mutex<Vec<Vec<u64>>> = Mutex::new(Vec::new());
    BLOCKS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Memory for an argument or a result, which lasts until `sb_clear`. It is null where there is no more.
#[unsafe(no_mangle)]
extern "C" fn sb_room(bytes: usize) -> *mut u8 {
    let mut block = Vec::new();
    if block.try_reserve_exact(bytes / 8 + 1).is_err() {
        return std::ptr::null_mut();
    }
    let room: *mut u64 = block.as_mut_ptr();
    blocks().push(block);
    room.cast()
}

#[unsafe(no_mangle)]
extern "C" fn sb_clear() {
    blocks().clear();
}

/// A JavaScript string's code units as C's text, in memory from `sb_room`.
#[unsafe(no_mangle)]
unsafe extern "C" fn sb_text(units: *const u16, count: usize) -> *mut u8 {
    // SAFETY: the wrapper has written so many units there.
    let text = String::from_utf16_lossy(unsafe { std::slice::from_raw_parts(units, count) });
    let room = sb_room(text.len() + 1);
    // SAFETY: it is null, which is not written to, or has room for the text and its NUL.
    let _ = unsafe { pointers::write_text(room.cast(), text.len() + 1, &text) };
    room
}
