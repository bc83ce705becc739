//! What the JavaScript wrapper calls besides the C interface. It exists only in WebAssembly.
//!
//! The wrapper gives its arguments as values, and the solver holds the puzzle that they make. A question
//! with a NULL puzzle is about that one. So nothing is checked twice, and tiles may have any numbers.

use std::{
    ffi::c_char,
    sync::{Mutex, MutexGuard, PoisonError},
};

use slidebase::{
    Grade, Population, Size,
    raw::{Given, GradeOptions, Target},
};

use crate::{
    pointers,
    puzzle::{SB_MAX_CELLS, about, at_depth, give, random},
    questions::{graded, sb_grading},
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

/// Makes the solver hold the puzzle that `sb_random` would give, or with a `walk` from 0 up `sb_random_walk`.
#[unsafe(no_mangle)]
unsafe extern "C" fn sb_hold_random(
    solver: *mut sb_solver,
    goal: Option<&Argument>,
    size: Option<&Argument>,
    depth: i32,
    walk: i32,
    seed: u64,
) -> sb_status {
    // SAFETY: the solver is from `sb_new`.
    unsafe {
        guarded(solver, |solver| {
            let size = size.map(Argument::as_size).transpose()?;
            let goal = goal.map(Argument::as_goal).transpose()?;
            let goal = goal.map_or(Ok(Target::default()), |goal| goal.target(size))?;
            let population = match u32::try_from(walk) {
                Ok(moves) => Population::Walk(moves),
                Err(_) => at_depth(depth)?,
            };
            random(solver, goal.rules_or_default(size)?, population, seed, std::ptr::null_mut())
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

/// What `sb_grade` gives, and more as text from `sb_room`, which is null where there is none.
#[repr(C)]
struct Graded {
    grading: sb_grading,
    reason: *mut u8,
    played: *mut u8,
    /// JSON: the distances, and the numbers of the mistakes.
    trace: *mut u8,
}

/// `sb_grade` of the puzzle that the solver holds, with all of the command's options.
#[unsafe(no_mangle)]
unsafe extern "C" fn sb_grade_held(
    solver: *mut sb_solver,
    answer: *const c_char,
    pattern: *const c_char,
    fast: bool,
    lengths: bool,
    trace: bool,
    result: *mut Graded,
) -> sb_status {
    // SAFETY: the solver is from `sb_new`, the texts from `sb_text`, and the result from `sb_room`.
    unsafe {
        about(solver, std::ptr::null(), |solver, puzzle| {
            let mut options = GradeOptions::default();
            options.notation = solver.notation;
            (options.fast, options.lengths, options.trace) = (fast, lengths, trace);
            let pattern = pointers::parsed(pattern).map_err(|failure| failure.about("pattern"))?;
            let answer = pointers::text(answer)?;
            let (grade, reason) = graded(solver, puzzle, &answer, pattern.as_ref(), &options)?;
            let text = |text: Option<String>| text.map_or(std::ptr::null_mut(), |it| placed(&it));
            let graded = Graded {
                grading: sb_grading::new(&grade),
                reason: text(reason),
                played: text(grade.played.as_ref().map(ToString::to_string)),
                trace: text(trace.then(|| trace_json(&grade))),
            };
            pointers::write(result, graded);
            Ok(sb_status::SB_OK)
        })
    }
}

fn trace_json(grade: &Grade) -> String {
    let distances = grade.distances.iter().map(|it| it.map_or("null".into(), |it| it.to_string()));
    let mistakes = Vec::from_iter(grade.mistakes.iter().map(|mistake| mistake.number));
    format!("[[{}],{mistakes:?}]", Vec::from_iter(distances).join(","))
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
    placed(&String::from_utf16_lossy(unsafe { std::slice::from_raw_parts(units, count) }))
}

fn placed(text: &str) -> *mut u8 {
    let room = sb_room(text.len() + 1);
    // SAFETY: it is null, which is not written to, or has room for the text and its NUL.
    let _ = unsafe { pointers::write_text(room.cast(), text.len() + 1, text) };
    room
}
