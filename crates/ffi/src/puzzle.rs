//! Puzzles: how they are made, and played.

use std::{ffi::c_char, rc::Rc};

use slidebase::{
    Board, Metric, Move, Moves, Population, Puzzle, Rules, SampleOptions, Sampler, Size, Solver,
    raw::{Blank, Target},
};

use crate::{
    pointers,
    solver::{guarded, sb_solver},
    status::{Failure, Outcome, sb_status},
};

/// The most cells that a board may have.
pub const SB_MAX_CELLS: usize = 256;

/// In a goal, any tile that the goal does not name. Only in an ordinary 16x16 goal is it a tile's number.
pub const SB_ANY: u8 = 255;

/// A board and its goal: `rows * cols` tiles each, in reading order, with 0 for the blank. The goal may
/// repeat a number, and may have SB_ANY.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sb_puzzle {
    pub rows: u32,
    pub cols: u32,
    pub board: [u8; SB_MAX_CELLS],
    pub goal: [u8; SB_MAX_CELLS],
}

/// Whether SB_ANY is a tile's number in this goal, as it is only in an ordinary one of 256 cells.
fn names_last_tile(size: Size, goal: &[u8]) -> bool {
    size.cells() == SB_MAX_CELLS && Board::new(size, goal).is_ok()
}

fn target_of(size: Size, goal: &[u8]) -> Result<Target, Failure> {
    let is_a_number = names_last_tile(size, goal);
    let cells = goal.iter().map(|&cell| (cell != SB_ANY || is_a_number).then_some(cell.into()));
    Ok(Target::from_cells(&Vec::from_iter(cells), Some(size), &Blank::Usual)?)
}

fn puzzle_of(size: Size, board: &[u8], goal: &Target) -> Result<Puzzle, Failure> {
    let cells = Vec::from_iter(board.iter().map(|&cell| i64::from(cell)));
    Ok(Puzzle::new(&cells, Some(size), goal, &Blank::Usual, None)?)
}

impl sb_puzzle {
    fn new(Puzzle { board, rules, labels, .. }: &Puzzle) -> Result<Self, Failure> {
        let too_high =
            || Failure::input("a tile's number is too high; an sb_puzzle holds up to 254");
        let shown = |tile: u8| u8::try_from(labels.of(tile)).map_err(|_| too_high());
        let size = board.size();
        let rows = size.rows() as u32;
        let mut puzzle = Self { rows, cols: size.cols() as u32, board: [0; _], goal: [SB_ANY; _] };
        let mut wants_last_tile = false;
        for (cell, wanted) in rules.cells().enumerate() {
            puzzle.board[cell] = shown(board.tiles()[cell])?;
            if wanted.is_some() {
                puzzle.goal[cell] = shown(rules.goal().tiles()[cell])?;
                wants_last_tile |= puzzle.goal[cell] == SB_ANY;
            }
        }
        puzzle.goal[size.cells()..].fill(0);
        if wants_last_tile && !names_last_tile(size, &puzzle.goal[..size.cells()]) {
            return Err(too_high());
        }
        Ok(puzzle)
    }

    /// The caller may have filled it in any way.
    fn checked(&self) -> Result<Puzzle, Failure> {
        let size = Size::new(self.rows as usize, self.cols as usize)?;
        let cells = size.cells();
        puzzle_of(size, &self.board[..cells], &target_of(size, &self.goal[..cells])?)
    }
}

/// Gives the caller a puzzle. `place` is null or valid.
pub(crate) unsafe fn give(
    solver: &mut sb_solver,
    puzzle: Puzzle,
    place: *mut sb_puzzle,
) -> Outcome {
    if cfg!(target_family = "wasm") && place.is_null() {
        solver.held = Some(Rc::new(puzzle));
    } else {
        // SAFETY: the same promise.
        unsafe { pointers::write(place, sb_puzzle::new(&puzzle)?) };
    }
    Ok(sb_status::SB_OK)
}

/// Puts a question about a puzzle. Both pointers are null or valid.
pub(crate) unsafe fn about(
    solver: *mut sb_solver,
    puzzle: *const sb_puzzle,
    question: impl FnOnce(&mut sb_solver, &Puzzle) -> Outcome,
) -> sb_status {
    // SAFETY: the same promise.
    unsafe {
        guarded(solver, |solver| {
            let puzzle = match &solver.held {
                Some(held) if puzzle.is_null() => held.clone(),
                _ => Rc::new(pointers::read(puzzle)?.checked()?),
            };
            question(solver, &puzzle)
        })
    }
}

/// The puzzle after these moves.
pub(crate) fn played(start: &Puzzle, moves: &[Move]) -> Result<Puzzle, Failure> {
    let outcome = start.rules.play(&start.board, moves);
    let mut played = start.clone();
    played.board = outcome.map_err(|error| Failure::input(&error.to_string()))?;
    Ok(played)
}

/// The boards at a depth, or with -1 all solvable ones.
pub(crate) fn at_depth(depth: i32) -> Result<Population, Failure> {
    match u32::try_from(depth) {
        Ok(depth) => Ok(Population::AtDistance(depth..=depth)),
        Err(_) if depth == -1 => Ok(Population::Solvable),
        Err(_) => Err(Failure::input("a depth is a number of moves, or -1 for any")),
    }
}

/// Both pointers are null or valid.
unsafe fn rules_named(goal: *const c_char, size: *const c_char) -> Result<Rules, Failure> {
    // SAFETY: the same promise.
    let (goal, size) = unsafe { (pointers::optional_text(goal), pointers::parsed(size)?) };
    Ok(Rules::parse(goal.as_deref().unwrap_or("blank-last"), size)?)
}

/// Gives the caller a random puzzle. `place` is null or valid.
pub(crate) unsafe fn random(
    solver: &mut sb_solver,
    rules: Rules,
    population: Population,
    seed: u64,
    place: *mut sb_puzzle,
) -> Outcome {
    let mut options = SampleOptions::default();
    options.seed = seed;
    options.population = population;
    options.split = solver.split;
    let draw = |solver: &Solver| Sampler::new(solver, &options)?.next().transpose();
    let drawn = solver.ask_under(rules.clone().with_metric(solver.metric), None, draw)?;
    let Some(board) = drawn else { return Ok(sb_status::SB_UNSOLVABLE) };
    let cells = Vec::from_iter(board.tiles().iter().map(|&tile| rules.number_of(tile).into()));
    let puzzle = Puzzle::new(&cells, None, &rules.into(), &Blank::Usual, None)?;
    // SAFETY: the same promise.
    unsafe { give(solver, puzzle, place) }
}

/// Reads a board in any spelling that `query` takes. `goal` is "blank-last", "blank-first", "snail" or a
/// board, which may repeat a number and have ? for any tile. `size` is as in "3x4".
/// May be NULL: `goal`, for blank-last; `size`, where the board is square or shows its rows; `puzzle`.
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
        guarded(solver, |solver| {
            let size = pointers::parsed(size)?;
            let goal = pointers::optional_text(goal);
            let read = Puzzle::parse_with_goal(&pointers::text(board)?, goal.as_deref(), size)?;
            give(solver, read, puzzle)
        })
    }
}

/// Makes a puzzle of arrays of `rows * cols` tiles. May be NULL: `goal`, for blank-last; `puzzle`.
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
        guarded(solver, |solver| {
            let size = Size::new(rows as usize, cols as usize)?;
            let goal = match pointers::bytes(goal, size.cells()) {
                Ok(goal) => target_of(size, goal)?,
                Err(_) => Target::default(),
            };
            give(solver, puzzle_of(size, pointers::bytes(board, size.cells())?, &goal)?, puzzle)
        })
    }
}

/// Makes the puzzle that `query random` gives for this seed: `depth` moves from the goal, or with -1 any
/// solvable one. May be NULL: `goal` and `size`, as for sb_read, and with neither it is 3x3; `puzzle`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_random(
    solver: *mut sb_solver,
    goal: *const c_char,
    size: *const c_char,
    depth: i32,
    seed: u64,
    puzzle: *mut sb_puzzle,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        guarded(solver, |solver| {
            random(solver, rules_named(goal, size)?, at_depth(depth)?, seed, puzzle)
        })
    }
}

/// As sb_random, but as `query random --walk` does: it makes so many moves from the goal, none of which
/// undoes the last. It needs no table and makes no search. May be NULL: `goal`, `size`, `puzzle`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_random_walk(
    solver: *mut sb_solver,
    goal: *const c_char,
    size: *const c_char,
    moves: u32,
    seed: u64,
    puzzle: *mut sb_puzzle,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        guarded(solver, |solver| {
            random(solver, rules_named(goal, size)?, Population::Walk(moves), seed, puzzle)
        })
    }
}

/// Makes the moves, in any spelling of the solver's notation. After an illegal one the puzzle is as it
/// was, and the message gives that move's number. No pointer may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_play(
    solver: *mut sb_solver,
    puzzle: *mut sb_puzzle,
    moves: *const c_char,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        about(solver, puzzle, |solver, start| {
            let moves = solver.read_moves(start, &pointers::text(moves)?)?;
            give(solver, played(start, &moves)?, puzzle)
        })
    }
}

/// Writes each move of one tile that keeps the blank on the board into `moves`, in the solver's order. In
/// the blank's notation, five bytes are always room enough. May be NULL: `moves`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_legal_moves(
    solver: *mut sb_solver,
    puzzle: *const sb_puzzle,
    moves: *mut c_char,
    room: usize,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        about(solver, puzzle, |solver, puzzle| {
            let is_legal =
                |way: &Move| puzzle.rules.legal_moves(&puzzle.board).any(|it| it == *way);
            let legal = solver.order.moves().into_iter().filter(is_legal);
            let choices = legal.map(|way| Moves::from(vec![way]));
            pointers::write_text(
                moves,
                room,
                &solver.written_choices(puzzle, Metric::Single, choices),
            )
        })
    }
}

/// Gives SB_OK where the board can reach its goal, and else SB_UNSOLVABLE. It needs no table. No pointer
/// may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_solvable(
    solver: *mut sb_solver,
    puzzle: *const sb_puzzle,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        about(solver, puzzle, |_, Puzzle { board, rules, .. }| {
            Ok(if rules.is_solvable(board) { sb_status::SB_OK } else { sb_status::SB_UNSOLVABLE })
        })
    }
}
