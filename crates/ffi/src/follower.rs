//! Hints that always reach the goal.

use std::ffi::c_char;

use slidebase::{Effort, Error, Puzzle, Solver, raw::Follower};

use crate::{
    pointers,
    puzzle::{about, give, played, sb_puzzle},
    solver::{guarded, sb_solver},
    status::{Outcome, sb_status},
};

/// A puzzle in play, with one solution that is kept up to date. Its hint shortens the solution by one
/// move, and any other move lengthens it by one at most. It keeps the metric that it began with.
pub struct sb_follower {
    follower: Follower,
    /// The follower's board and rules, with the caller's names for the tiles.
    puzzle: Puzzle,
}

/// Puts a question about a follower. Both pointers are null or valid.
unsafe fn about_follower(
    solver: *mut sb_solver,
    follower: *const sb_follower,
    question: impl FnOnce(&mut sb_solver, &sb_follower) -> Outcome,
) -> sb_status {
    // SAFETY: the same promise.
    unsafe { guarded(solver, |solver| question(solver, pointers::read(follower)?)) }
}

/// Has a follower search for a better solution. Both pointers are null or valid.
unsafe fn search(
    solver: *mut sb_solver,
    follower: *mut sb_follower,
    method: fn(&mut Follower, &Solver) -> Result<(), Error>,
) -> sb_status {
    // SAFETY: the same promise.
    unsafe {
        guarded(solver, |solver| {
            let sb_follower { follower, puzzle } = pointers::borrow(follower)?;
            solver.ask_under(puzzle.rules.clone(), Some(puzzle), |it| method(follower, it))?;
            Ok(sb_status::SB_OK)
        })
    }
}

/// Makes a follower, to be freed with sb_follower_free. It starts from `solution`, or else from what
/// sb_solve_fast gives. `effort` is that of its searches: 1 to 4, and usually 2. Unless the status is SB_OK,
/// `*follower` is NULL. May be NULL: `solution`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_follow(
    solver: *mut sb_solver,
    puzzle: *const sb_puzzle,
    solution: *const c_char,
    effort: u32,
    follower: *mut *mut sb_follower,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        pointers::write(follower, std::ptr::null_mut());
        about(solver, puzzle, |solver, puzzle| {
            let place = pointers::borrow(follower)?;
            let effort = Effort::new(effort)?;
            let solution = pointers::optional_text(solution);
            let solution = solution.map(|text| solver.read_moves(puzzle, &text)).transpose()?;
            let made = solver.ask(puzzle, |solver| match &solution {
                Some(moves) => Follower::along(solver, &puzzle.board, moves, effort).map(Some),
                None => Follower::new(solver, &puzzle.board, effort),
            })?;
            let Some(follower) = made else { return Ok(sb_status::SB_UNSOLVABLE) };
            let mut puzzle = puzzle.clone();
            puzzle.rules = follower.rules().clone();
            *place = Box::into_raw(Box::new(sb_follower { follower, puzzle }));
            Ok(sb_status::SB_OK)
        })
    }
}

/// Frees a follower. May be NULL: `follower`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_follower_free(follower: *mut sb_follower) {
    if !follower.is_null() {
        // SAFETY: it came from `sb_follow`, and is not used again.
        drop(unsafe { Box::from_raw(follower) });
    }
}

/// Makes the player's moves, as sb_play does. If they leave the solution, it is mended: by the way back to
/// it, or by a short search if that finds a shorter one. After a failure, no move has been made.
/// No pointer may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_follower_play(
    solver: *mut sb_solver,
    follower: *mut sb_follower,
    moves: *const c_char,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        guarded(solver, |solver| {
            let sb_follower { follower, puzzle } = pointers::borrow(follower)?;
            let moves = solver.read_moves(puzzle, &pointers::text(moves)?)?;
            let next = played(puzzle, &moves)?;
            solver.ask_under(next.rules.clone(), Some(&next), |it| follower.play(it, &moves))?;
            *puzzle = next;
            Ok(sb_status::SB_OK)
        })
    }
}

/// Makes a short search, and takes its solution if that is shorter. No pointer may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_follower_improve(
    solver: *mut sb_solver,
    follower: *mut sb_follower,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe { search(solver, follower, Follower::improve) }
}

/// Makes sure that the solution is a shortest one. From 5x5 up that can take hours, so set a timeout. After
/// a failure, the follower is as it was. No pointer may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_follower_prove(
    solver: *mut sb_solver,
    follower: *mut sb_follower,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe { search(solver, follower, Follower::prove) }
}

/// Writes the next move into `next`. At the goal it is an empty string. May be NULL: `next`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_follower_hint(
    solver: *mut sb_solver,
    follower: *const sb_follower,
    next: *mut c_char,
    room: usize,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        about_follower(solver, follower, |solver, sb_follower { follower, puzzle }| {
            let moves = Vec::from_iter(follower.hint().into_iter().flat_map(|slide| slide.moves()));
            pointers::write_text(next, room, &solver.written(puzzle, &moves))
        })
    }
}

/// Writes all the moves that are left into `moves`. May be NULL: `moves`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_follower_moves(
    solver: *mut sb_solver,
    follower: *const sb_follower,
    moves: *mut c_char,
    room: usize,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        about_follower(solver, follower, |solver, sb_follower { follower, puzzle }| {
            pointers::write_text(moves, room, &solver.written(puzzle, follower.moves()))
        })
    }
}

/// Gives the number of moves that are left, and a length that no solution is below. Where the two are
/// equal, the moves are proved to be a shortest solution. May be NULL: `length`, `lower_bound`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_follower_length(
    solver: *mut sb_solver,
    follower: *const sb_follower,
    length: *mut u32,
    lower_bound: *mut u32,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        about_follower(solver, follower, |_, sb_follower { follower, .. }| {
            pointers::write(length, follower.length());
            pointers::write(lower_bound, follower.lower_bound());
            Ok(sb_status::SB_OK)
        })
    }
}

/// Gives the puzzle as it stands now. May be NULL: `puzzle`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_follower_puzzle(
    solver: *mut sb_solver,
    follower: *const sb_follower,
    puzzle: *mut sb_puzzle,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        about_follower(solver, follower, |solver, follower| {
            give(solver, follower.puzzle.clone(), puzzle)
        })
    }
}
