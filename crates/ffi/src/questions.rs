//! Puzzles, and what can be asked of them.

use std::ffi::{c_char, c_int};

use slidebase::{
    Board, Effort, Goal, Grade, GradeOptions, Moves, Population, SampleOptions, Sampler, Size,
    Verdict,
};

use crate::{
    pointers,
    solver::{guarded, sb_solver},
    status::{Failure, Outcome, sb_status},
};

/// The most cells that a board may have.
pub const SB_MAX_CELLS: usize = 256;

/// A board and its goal: `rows * cols` tiles each, in reading order, with 0 for the blank.
#[repr(C)]
pub struct sb_puzzle {
    pub rows: u32,
    pub cols: u32,
    pub board: [u8; SB_MAX_CELLS],
    pub goal: [u8; SB_MAX_CELLS],
}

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

impl sb_puzzle {
    fn new(board: &Board, goal: &Board) -> Self {
        let tiles = |board: &Board| {
            std::array::from_fn(|cell| board.tiles().get(cell).copied().unwrap_or(0))
        };
        Self {
            rows: board.size().rows() as u32,
            cols: board.size().cols() as u32,
            board: tiles(board),
            goal: tiles(goal),
        }
    }
}

/// Puts a question about a puzzle, which the caller may have filled in any way. Both are null or valid.
unsafe fn about(
    solver: *mut sb_solver,
    puzzle: *const sb_puzzle,
    question: impl FnOnce(&sb_solver, &Board, &Board) -> Outcome,
) -> sb_status {
    // SAFETY: the same promise.
    unsafe {
        guarded(solver, |solver| {
            let puzzle = pointers::read(puzzle)?;
            let size = Size::new(puzzle.rows as usize, puzzle.cols as usize)?;
            question(
                solver,
                &Board::new(size, &puzzle.board[..size.cells()])?,
                &Board::new(size, &puzzle.goal[..size.cells()])?,
            )
        })
    }
}

/// Hands over an answer, where the board has one.
fn if_solvable<T>(answer: Option<T>, hand_over: impl FnOnce(T) -> Result<(), Failure>) -> Outcome {
    answer
        .map_or(Ok(sb_status::SB_UNSOLVABLE), |answer| hand_over(answer).map(|()| sb_status::SB_OK))
}

/// Reads a board in any spelling that `query` takes. `goal` is "blank-last" (or NULL), "blank-first",
/// "snail" or a board. `size` is as in "3x4", or NULL where the board is square or shows its rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_read(
    solver: *mut sb_solver,
    board: *const c_char,
    goal: *const c_char,
    size: *const c_char,
    puzzle: *mut sb_puzzle,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        guarded(solver, |_| {
            let size = pointers::optional_text(size).map(|size| size.parse()).transpose()?;
            let (board, goal) = Board::parse_with_goal(
                &pointers::text(board)?,
                pointers::optional_text(goal).as_deref(),
                size,
            )?;
            pointers::write(puzzle, sb_puzzle::new(&board, &goal));
            Ok(sb_status::SB_OK)
        })
    }
}

/// Makes a puzzle of arrays of `rows * cols` tiles. A NULL `goal` is blank-last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_from_tiles(
    solver: *mut sb_solver,
    board: *const u8,
    goal: *const u8,
    rows: u32,
    cols: u32,
    puzzle: *mut sb_puzzle,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        guarded(solver, |_| {
            let size = Size::new(rows as usize, cols as usize)?;
            let goal = pointers::bytes(goal, size.cells())
                .map_or(Goal::BlankLast.board(size), |tiles| Board::new(size, tiles))?;
            pointers::write(
                puzzle,
                sb_puzzle::new(&Board::new(size, pointers::bytes(board, size.cells())?)?, &goal),
            );
            Ok(sb_status::SB_OK)
        })
    }
}

/// Makes the puzzle that `query random` gives for this seed: `depth` moves from the goal, or with -1 any
/// solvable one. `goal` and `size` are as for sb_read, and with neither it is 3x3.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_random(
    solver: *mut sb_solver,
    goal: *const c_char,
    size: *const c_char,
    depth: i32,
    seed: u64,
    puzzle: *mut sb_puzzle,
) -> sb_status {
    let mut options = SampleOptions::default();
    options.seed = seed;
    options.population = u32::try_from(depth)
        .map_or(Population::Solvable, |depth| Population::AtDistance(depth..=depth));
    // SAFETY: the header's rule for pointers.
    unsafe {
        guarded(solver, |solver| {
            let size = pointers::optional_text(size).map(|size| size.parse()).transpose()?;
            let goal = pointers::optional_text(goal)
                .map(|goal| Goal::parse(&goal, size))
                .transpose()?
                .unwrap_or_default()
                .board_or_default(size)?;
            let board =
                solver.ask(&goal, |solver| Sampler::new(solver, &options)?.next().transpose())?;
            if_solvable(board, |board| {
                pointers::write(puzzle, sb_puzzle::new(&board, &goal));
                Ok(())
            })
        })
    }
}

/// Writes a shortest solution's letters and a NUL into `moves`, which has `room` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_solve(
    solver: *mut sb_solver,
    puzzle: *const sb_puzzle,
    moves: *mut c_char,
    room: usize,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        about(solver, puzzle, |solver, board, goal| {
            if_solvable(solver.ask(goal, |solver| solver.solve(board))?, |found| {
                pointers::write_text(moves, room, &found.to_string())
            })
        })
    }
}

/// As sb_solve, but a short solution at once, on any size. `effort` is 1 to 4, and usually 2. No solution
/// is shorter than `*lower_bound`, which may be NULL.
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
        about(solver, puzzle, |solver, board, goal| {
            let effort = Effort::new(effort)?;
            if_solvable(solver.ask(goal, |solver| solver.solve_fast(board, effort))?, |found| {
                pointers::write(lower_bound, found.lower_bound);
                pointers::write_text(moves, room, &found.moves.to_string())
            })
        })
    }
}

/// Gives the length of a shortest solution.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_distance(
    solver: *mut sb_solver,
    puzzle: *const sb_puzzle,
    distance: *mut u32,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        about(solver, puzzle, |solver, board, goal| {
            if_solvable(solver.ask(goal, |solver| solver.distance(board))?, |found| {
                pointers::write(distance, found);
                Ok(())
            })
        })
    }
}

/// Gives the distance, which may be NULL, and writes the letter of every move that keeps to a shortest
/// solution into `next`. Five bytes are always room enough.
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
        about(solver, puzzle, |solver, board, goal| {
            if_solvable(solver.ask(goal, |solver| solver.hint(board))?, |hint| {
                pointers::write(distance, hint.distance);
                pointers::write_text(next, room, &Moves::from(hint.next).to_string())
            })
        })
    }
}

/// Grades a reply as `query check` does. `notation` is "blank" (or NULL), "tile" or "numbers". Where
/// `fast` is not 0 it does not search. A timeout fails only for moves that reach the goal.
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
        about(solver, puzzle, |solver, board, goal| {
            let answer = pointers::text(answer)?;
            let mut options = GradeOptions::default();
            let mut grade = Grade::default();
            options.notation = pointers::optional_text(notation)
                .map(|name| name.parse())
                .transpose()?
                .unwrap_or_default();
            let mut attempt = |fast| {
                options.fast = fast;
                solver
                    .ask(goal, |solver| solver.grade_into(board, &answer, &options, &mut grade))
                    .map(|()| grade.verdict)
            };
            match attempt(fast != 0) {
                Err(Failure(sb_status::SB_TIMEOUT, _)) if attempt(true)? != Verdict::Solved => {}
                first => _ = first?,
            }
            let number = |number: Option<u64>| {
                number.map_or(-1, |number| number.try_into().unwrap_or(i32::MAX))
            };
            let verdict = std::array::from_fn(|index| {
                grade.verdict.name().as_bytes().get(index).map_or(0, |&byte| byte as c_char)
            });
            let [distance, remaining] =
                [grade.distance, grade.remaining].map(|moves| number(moves.map(u64::from)));
            pointers::write(
                grading,
                sb_grading {
                    verdict,
                    distance,
                    extra: number(grade.extra),
                    first_mistake: number(grade.first_mistake),
                    remaining,
                },
            );
            Ok(sb_status::SB_OK)
        })
    }
}
