//! What the JavaScript wrapper calls besides the C interface. It exists only in WebAssembly.
//!
//! The wrapper gives its arguments as values, and the solver holds the puzzle that they make. A question
//! with a NULL puzzle is about that one. So nothing is checked twice, and tiles may have any numbers.

use std::{
    ffi::c_char,
    sync::{Mutex, MutexGuard, PoisonError},
};

use slidebase::{
    Puzzle, ReadOptions, Size,
    raw::{Blank, Target},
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
struct Given {
    text: *const c_char,
    /// 0 for a flat list.
    rows: u32,
    count: u32,
    cells: [i32; SB_MAX_CELLS],
}

impl Given {
    fn text(&self) -> Option<std::borrow::Cow<'_, str>> {
        // SAFETY: the wrapper leaves it null, or has it from `sb_text`.
        unsafe { pointers::optional_text(self.text) }
    }

    fn cells(&self) -> &[i32] {
        &self.cells[..self.count as usize]
    }

    fn as_size(&self) -> Result<Size, Failure> {
        let size = match self.text() {
            Some(text) => text.parse(),
            None => Size::new(self.cells[0] as usize, self.cells[1] as usize),
        };
        size.map_err(|error| Failure::from(error).about("size"))
    }

    /// The size that its rows show, which must be any that is stated, or else the stated one.
    fn size_beside(&self, stated: Option<Size>) -> Result<Option<Size>, Failure> {
        let Some(cols) = self.count.checked_div(self.rows) else { return Ok(stated) };
        let shown = Size::new(self.rows as usize, cols as usize)?;
        match stated.filter(|&stated| stated != shown) {
            Some(stated) => {
                Err(Failure::input(&format!("its rows make {shown}, but the size is {stated}")))
            }
            None => Ok(Some(shown)),
        }
    }

    fn as_goal(&self, size: Option<Size>) -> Result<Target, Failure> {
        let size = self.size_beside(size).map_err(|failure| failure.about("goal"))?;
        if let Some(text) = self.text() {
            return Ok(Target::parse(&text, size, &Blank::Usual)?);
        }
        let cells = self.cells().iter().map(|&cell| (cell != ANY).then_some(cell.into()));
        Ok(Target::from_cells(&Vec::from_iter(cells), size, &Blank::Usual)?)
    }

    /// Whichever of the board and the goal shows its shape tells the other's.
    fn as_puzzle(&self, goal: Option<&Self>, size: Option<Size>) -> Result<Puzzle, Failure> {
        let size = self.size_beside(size)?;
        let target = |size| goal.map_or(Ok(Target::default()), |goal| goal.as_goal(size));
        let Some(text) = self.text() else {
            let cells = Vec::from_iter(self.cells().iter().map(|&cell| i64::from(cell)));
            return Ok(Puzzle::new(&cells, size, &target(size)?, &Blank::Usual, None)?);
        };
        let Some(goal) = goal.filter(|goal| goal.text.is_null()) else {
            let goal = goal.and_then(Self::text);
            return Ok(Puzzle::parse_with_goal(&text, goal.as_deref(), size)?);
        };
        let shown = || Target::parse(&text, None, &Blank::Usual).ok()?.size();
        let mut options = ReadOptions::default();
        options.size = if goal.rows == 0 { size.or_else(shown) } else { size };
        options.goal = target(options.size)?;
        Ok(Puzzle::parse(&text, &options)?)
    }
}

/// Makes the solver hold this puzzle.
#[unsafe(no_mangle)]
unsafe extern "C" fn sb_hold(
    solver: *mut sb_solver,
    board: &Given,
    goal: Option<&Given>,
    size: Option<&Given>,
) -> sb_status {
    // SAFETY: the solver is from `sb_new`.
    unsafe {
        guarded(solver, |solver| {
            let size = size.map(Given::as_size).transpose()?;
            give(solver, board.as_puzzle(goal, size)?, std::ptr::null_mut())
        })
    }
}

/// Makes the solver hold the puzzle that `sb_random` would give.
#[unsafe(no_mangle)]
unsafe extern "C" fn sb_hold_random(
    solver: *mut sb_solver,
    goal: Option<&Given>,
    size: Option<&Given>,
    depth: i32,
    seed: u64,
) -> sb_status {
    // SAFETY: the solver is from `sb_new`.
    unsafe {
        guarded(solver, |solver| {
            let size = size.map(Given::as_size).transpose()?;
            let goal = goal.map_or(Ok(Target::default()), |goal| goal.as_goal(size))?;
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
extern "C" fn sb_held_board(solver: &sb_solver, shown: &mut Given) {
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
