//! What can be asked of a puzzle.

use std::ffi::{c_char, c_int};

use slidebase::{
    Effort, Grade, Moves, Puzzle, Verdict,
    raw::{AnswerPattern, GradeOptions, Reply},
};

use crate::{
    pointers,
    puzzle::{about, sb_puzzle},
    solver::sb_solver,
    status::{Failure, sb_status},
};

/// A verdict with its evidence. A number is -1 where it does not apply or is not known.
#[repr(C)]
pub struct sb_grading {
    /// optimal, longer, solved, illegal, unfinished, unreadable or wrong.
    pub verdict: [c_char; 16],
    /// The length of a shortest solution.
    pub distance: i32,
    /// The moves beyond that.
    pub extra: i32,
    /// The first move, from 1, that wasted distance or was illegal.
    pub first_mistake: i32,
    /// The distance left after the legal moves.
    pub remaining: i32,
}

impl sb_grading {
    pub(crate) fn new(grade: &Grade) -> Self {
        let number =
            |number: Option<u64>| number.map_or(-1, |number| number.try_into().unwrap_or(i32::MAX));
        let name = grade.verdict.name().as_bytes();
        Self {
            verdict: std::array::from_fn(|index| name.get(index).map_or(0, |&byte| byte as c_char)),
            distance: number(grade.distance.map(u64::from)),
            extra: number(grade.extra),
            first_mistake: number(grade.first_mistake),
            remaining: number(grade.remaining.map(u64::from)),
        }
    }
}

/// Writes a shortest solution and a NUL into `moves`, which has `room` bytes. May be NULL: `moves`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_solve(
    solver: *mut sb_solver,
    puzzle: *const sb_puzzle,
    moves: *mut c_char,
    room: usize,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        about(solver, puzzle, |solver, puzzle| {
            let found = solver.ask(puzzle, |solver| solver.solve(&puzzle.board))?;
            let Some(found) = found else { return Ok(sb_status::SB_UNSOLVABLE) };
            pointers::write_text(moves, room, &solver.written(puzzle, &found))
        })
    }
}

/// As sb_solve, but a short solution at once, on any size. `effort` is 1 to 4, and usually 2. No solution
/// is shorter than `*lower_bound`. May be NULL: `moves`, `lower_bound`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_solve_fast(
    solver: *mut sb_solver,
    puzzle: *const sb_puzzle,
    effort: u32,
    moves: *mut c_char,
    room: usize,
    lower_bound: *mut u32,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        about(solver, puzzle, |solver, puzzle| {
            let effort = Effort::new(effort)?;
            let found = solver.ask(puzzle, |solver| solver.solve_fast(&puzzle.board, effort))?;
            let Some(found) = found else { return Ok(sb_status::SB_UNSOLVABLE) };
            pointers::write(lower_bound, found.lower_bound);
            pointers::write_text(moves, room, &solver.written(puzzle, &found.moves))
        })
    }
}

/// Gives the length of a shortest solution. May be NULL: `distance`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_distance(
    solver: *mut sb_solver,
    puzzle: *const sb_puzzle,
    distance: *mut u32,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        about(solver, puzzle, |solver, puzzle| {
            let found = solver.ask(puzzle, |solver| solver.distance(&puzzle.board))?;
            let Some(found) = found else { return Ok(sb_status::SB_UNSOLVABLE) };
            pointers::write(distance, found);
            Ok(sb_status::SB_OK)
        })
    }
}

/// Gives the distance, and writes the letter of every move that keeps to a shortest solution into `next`.
/// In the blank's notation, five bytes are always room enough for single moves; multi-tile moves have a
/// letter for each tile, and spaces between them, as in "uu l". May be NULL: `distance`, `next`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_hint(
    solver: *mut sb_solver,
    puzzle: *const sb_puzzle,
    distance: *mut u32,
    next: *mut c_char,
    room: usize,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        about(solver, puzzle, |solver, puzzle| {
            let hint = solver.ask(puzzle, |solver| solver.hint(&puzzle.board))?;
            let Some(hint) = hint else { return Ok(sb_status::SB_UNSOLVABLE) };
            pointers::write(distance, hint.distance);
            let choices = hint.slides.iter().map(|slide| Moves::from_iter(slide.moves()));
            pointers::write_text(
                next,
                room,
                &solver.written_choices(puzzle, solver.metric, choices),
            )
        })
    }
}

/// Grades a reply as `query check` does. `notation` is "blank", "tile" or "numbers". Where `fast` is not 0
/// it does not search. A timeout fails only for moves that reach the goal.
/// May be NULL: `notation`, for the solver's; `grading`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_grade(
    solver: *mut sb_solver,
    puzzle: *const sb_puzzle,
    answer: *const c_char,
    notation: *const c_char,
    fast: c_int,
    grading: *mut sb_grading,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        about(solver, puzzle, |solver, puzzle| {
            let mut options = GradeOptions::default();
            options.notation = pointers::parsed(notation)?.unwrap_or(solver.notation);
            options.fast = fast != 0;
            let (grade, _) = graded(solver, puzzle, &pointers::text(answer)?, None, &options)?;
            pointers::write(grading, sb_grading::new(&grade));
            Ok(sb_status::SB_OK)
        })
    }
}

/// A reply's grade, and its reason in words.
pub(crate) fn graded(
    solver: &mut sb_solver,
    puzzle: &Puzzle,
    answer: &str,
    pattern: Option<&AnswerPattern>,
    options: &GradeOptions,
) -> Result<(Grade, Option<String>), Failure> {
    let Puzzle { board, labels, .. } = puzzle;
    let mut reply = Reply::new(answer);
    reply.labels = labels;
    reply.pattern = pattern;
    let (mut grade, mut reason) = (Grade::default(), None);
    let outcome = solver.ask(puzzle, |solver| {
        let outcome = solver.grade_reply(board, &reply, options, &mut grade);
        reason = solver.reason(board, &reply, options, &grade, "notation");
        outcome
    });
    // A verdict on moves stands before any search, and only its evidence is missing.
    let stands = !options.lengths && grade.verdict != Verdict::Solved;
    match outcome {
        Err(Failure(sb_status::SB_TIMEOUT, _)) if stands => Ok((grade, reason)),
        other => other.map(|()| (grade, reason)),
    }
}
