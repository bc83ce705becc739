//! Puzzles: how they are made, and played.

use std::ffi::c_char;

use slidebase::{
    Board, Goal, Moves, Notation, Population, Rules, SampleOptions, Sampler, Size, raw::Labels,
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

/// A puzzle as the library takes it.
pub(crate) struct Puzzle {
    pub board: Board,
    pub labels: Labels,
    pub rules: Rules,
}

impl Puzzle {
    fn from_tiles(size: Size, board: &[u8], goal: &[u8]) -> Result<Self, Failure> {
        let not_plain = match Board::new(size, goal) {
            Ok(goal) => {
                let board = Board::new(size, board)?;
                return Ok(Self { board, labels: Labels::PLAIN.clone(), rules: Rules::new(&goal) });
            }
            Err(error) => error,
        };
        let is_loose = |cell: usize| goal[cell] == SB_ANY || goal[..cell].contains(&goal[cell]);
        if !(0..goal.len()).any(is_loose) {
            return Err(not_plain.into());
        }
        let cells =
            Vec::from_iter(goal.iter().map(|&cell| (cell != SB_ANY).then_some(cell.into())));
        let rules = Rules::from_cells(size, &cells)?;
        let numbers = Vec::from_iter(board.iter().map(|&number| u16::from(number)));
        let board = rules.board(&numbers)?;
        Ok(Self { labels: Labels::shown(&board, &numbers), board, rules })
    }

    fn to_c(&self) -> Result<sb_puzzle, Failure> {
        let size = self.board.size();
        let mut puzzle = sb_puzzle {
            rows: size.rows() as u32,
            cols: size.cols() as u32,
            board: [0; _],
            goal: [0; _],
        };
        let is_plain = self.rules.has_plain_goal();
        for (cell, (&tile, wanted)) in self.board.tiles().iter().zip(self.rules.cells()).enumerate()
        {
            let fits = |number: u16| {
                u8::try_from(number).ok().filter(|&number| is_plain || number != SB_ANY)
            };
            let (Ok(shown), Some(wanted)) =
                (u8::try_from(self.labels.of(tile)), wanted.map_or(Some(SB_ANY), fits))
            else {
                return Err(Failure::input("a tile's number is too high: here they end at 254"));
            };
            puzzle.board[cell] = shown;
            puzzle.goal[cell] = wanted;
        }
        Ok(puzzle)
    }

    /// `place` is null or valid.
    unsafe fn write(&self, place: *mut sb_puzzle) -> Outcome {
        // SAFETY: the same promise.
        unsafe { pointers::write(place, self.to_c()?) };
        Ok(sb_status::SB_OK)
    }
}

/// Puts a question about a puzzle, which the caller may have filled in any way. Both are null or valid.
pub(crate) unsafe fn about(
    solver: *mut sb_solver,
    puzzle: *const sb_puzzle,
    question: impl FnOnce(&mut sb_solver, &Puzzle) -> Outcome,
) -> sb_status {
    // SAFETY: the same promise.
    unsafe {
        guarded(solver, |solver| {
            let puzzle = pointers::read(puzzle)?;
            let size = Size::new(puzzle.rows as usize, puzzle.cols as usize)?;
            let cells = size.cells();
            question(
                solver,
                &Puzzle::from_tiles(size, &puzzle.board[..cells], &puzzle.goal[..cells])?,
            )
        })
    }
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
        guarded(solver, |_| {
            let size = pointers::parsed(size)?;
            let goal = pointers::optional_text(goal);
            let slidebase::Puzzle { board, labels, rules, .. } =
                slidebase::Puzzle::parse_with_goal(&pointers::text(board)?, goal.as_deref(), size)?;
            Puzzle { board, labels, rules }.write(puzzle)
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
        guarded(solver, |_| {
            let size = Size::new(rows as usize, cols as usize)?;
            let usual = Goal::BlankLast.board(size)?;
            let goal = pointers::bytes(goal, size.cells()).unwrap_or(usual.tiles());
            Puzzle::from_tiles(size, pointers::bytes(board, size.cells())?, goal)?.write(puzzle)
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
    let mut options = SampleOptions::default();
    options.seed = seed;
    if let Ok(depth) = u32::try_from(depth) {
        options.population = Population::AtDistance(depth..=depth);
    }
    // SAFETY: the header's rule for pointers.
    unsafe {
        guarded(solver, |solver| {
            let goal = pointers::optional_text(goal).unwrap_or("blank-last".into());
            let rules = Rules::parse(&goal, pointers::parsed(size)?)?;
            match solver.ask(&rules, |solver| Sampler::new(solver, &options)?.next().transpose())? {
                Some(board) => Puzzle { board, labels: rules.labels(), rules }.write(puzzle),
                None => Ok(sb_status::SB_UNSOLVABLE),
            }
        })
    }
}

/// Makes the moves, which are the blank's, in any spelling. After an illegal one the puzzle is as it was,
/// and the message gives that move's number. No pointer may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_play(
    solver: *mut sb_solver,
    puzzle: *mut sb_puzzle,
    moves: *const c_char,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        about(solver, puzzle, |_, Puzzle { board, labels, rules }| {
            let moves = Notation::Blank.read(board, &pointers::text(moves)?)?;
            let board =
                rules.play(board, &moves).map_err(|error| Failure::input(&error.to_string()))?;
            Puzzle { board, labels: labels.clone(), rules: rules.clone() }.write(puzzle)
        })
    }
}

/// Writes the letter of each move that keeps the blank on the board into `moves`. Five bytes are always
/// room enough. May be NULL: `moves`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_legal_moves(
    solver: *mut sb_solver,
    puzzle: *const sb_puzzle,
    moves: *mut c_char,
    room: usize,
) -> sb_status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        about(solver, puzzle, |_, puzzle| {
            pointers::write_text(
                moves,
                room,
                &Moves::from_iter(puzzle.rules.legal_moves(&puzzle.board)).to_string(),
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
