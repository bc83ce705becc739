//! Tries the whole board, and where that stalls places a line and tries what is left.
//! Higher efforts do so several times, and keep the shortest.

use std::{fmt, str::FromStr};

use self::Direction::{Backwards, Forwards};
use super::{
    fallback, layers,
    region::Region,
    score::{Focus, LINE, LinePotential, PatternPotential, Potential},
};
use crate::{
    puzzle::{Board, Move, Size},
    support::{Cancel, ParseError, quote},
    table::{Result, patterns::PatternTables},
};

/// On a larger region that has stalled once, another beam for all of it only wanders.
const MOST_CELLS_RETRIED: usize = 64;

/// Each attempt's direction, and its [`Beam::slope`]. Higher efforts make more of them.
///
/// Much of a solution's length depends on which tiles happen to be left for last, and no score foresees
/// that. So past some width a beam gains little from more, and the best of a few unlike beams is shorter.
const ATTEMPTS: [(Direction, f64); 6] = [
    (Forwards, 0.7),
    (Backwards, 0.7),
    (Forwards, 1.0),
    (Backwards, 1.0),
    (Forwards, 0.5),
    (Backwards, 0.5),
];

#[derive(Clone, Copy)]
enum Direction {
    Forwards,
    /// From the goal to the board.
    Backwards,
}

/// What the beams of one attempt share.
#[derive(Clone, Copy)]
struct Beam {
    /// The boards that are kept at each level.
    width: usize,
    /// How much more a corner's tile weighs than the middle's.
    slope: f64,
}

/// How much work [`Solver::solve_fast`](crate::Solver::solve_fast) does, from 1 to 4. The default is 2.
///
/// It counts work, not time, so it gives the same answer on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Effort(u8);

impl Effort {
    pub(crate) const ALL: [Self; 4] = [Self(1), Self(2), Self(3), Self(4)];
    /// For when time has run out already.
    pub(crate) const LEAST: Self = Self(0);

    /// The effort of this level.
    ///
    /// # Errors
    /// Where it is not 1 to 4.
    pub fn new(level: u32) -> Result<Self, ParseError> {
        level.to_string().parse()
    }

    fn attempts(self) -> &'static [(Direction, f64)] {
        match self.0 {
            ..=2 => &ATTEMPTS[..1],
            3 => &ATTEMPTS[..2],
            _ => &ATTEMPTS,
        }
    }

    /// The boards that are kept at each level, by all its attempts together.
    fn width(self, size: Size) -> usize {
        // About the length of a solution, which is the number of levels.
        let levels = (size.cells() * (size.rows() + size.cols()) / 2).max(100);
        let usual = (240_000 / (size.cells() + 40)).min(3_000_000 / levels);
        match self.0 {
            0 => usual / 240,
            1 => usual / 24,
            2 => usual,
            3 => (3 * usual).max(4_000_000 / levels),
            _ => (36 * usual).max(80_000_000 / levels),
        }
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self(2)
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Effort {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let level = text.parse().ok().filter(|level| (1..=4).contains(level));
        level
            .map(Self)
            .ok_or_else(|| ParseError::new(format!("{} is not an effort; use 1 to 4", quote(text))))
    }
}

/// `board` can reach `goal`, for which `tables` are.
pub(crate) fn solve(
    board: &Board,
    goal: &Board,
    tables: Option<PatternTables>,
    effort: Effort,
    cancel: &Cancel,
) -> Result<Vec<Move>> {
    let width = effort.width(goal.size());
    if let Some(tables) = tables {
        return solve_by_tables(board, goal, tables, width, cancel);
    }
    let attempts = effort.attempts();
    let mut solutions = Vec::new();
    for &(direction, slope) in attempts {
        let beam = Beam { width: width / attempts.len(), slope };
        solutions.push(match direction {
            Forwards => finish(Region::new(board, goal), Vec::new(), beam, cancel)?,
            Backwards => {
                let undoing = finish(Region::new(goal, board), Vec::new(), beam, cancel)?;
                undoing.into_iter().rev().map(Move::opposite).collect()
            }
        });
    }
    Ok(solutions.into_iter().min_by_key(Vec::len).unwrap_or_default())
}

/// The tables lead only to their goal, and well enough to repay one beam of the whole width.
fn solve_by_tables(
    board: &Board,
    goal: &Board,
    tables: PatternTables,
    width: usize,
    cancel: &Cancel,
) -> Result<Vec<Move>> {
    let mut region = Region::new(board, goal);
    let mut path = Vec::new();
    let beam = Beam { width, slope: 0.0 };
    if !region.is_solved() {
        let (potential, tiles) = Potential::new(&region, None, beam.slope);
        let moves = layers::search(
            &PatternPotential { tables, potential },
            (tiles, tables.place(board)?),
            width,
            patience(goal.size()),
            cancel,
        )?;
        tables.entries.fault().map_or(Ok(()), Err)?;
        region.play(&moves, &mut path);
    }
    finish(region, path, beam, cancel)
}

/// `path`, which led to the region, and then moves that solve it.
fn finish(
    mut region: Region,
    mut path: Vec<Move>,
    beam: Beam,
    cancel: &Cancel,
) -> Result<Vec<Move>> {
    let whole = region.size;
    while !region.is_solved() {
        if region.size == whole || region.size.cells() <= MOST_CELLS_RETRIED {
            region.play(&search(&region, None, beam, cancel)?, &mut path);
        }
        let Some(line) = region.outer_line() else {
            fallback::finish(&mut region, &mut path);
            break;
        };
        if line.cells().any(|cell| usize::from(region.tiles[cell]) != cell) {
            let focus = Focus { cells: &Vec::from_iter(line.cells()), weight_of_others: 1 };
            region.play(&search(&region, Some(focus), beam, cancel)?, &mut path);
            fallback::place(&mut region, line, &mut path);
        }
        let Some(rest) = region.without(line) else { break };
        region = rest;
    }
    Ok(path)
}

/// Moves that bring home the tiles of these cells of the goal, or nearly, whatever becomes of the rest.
/// There are none where the cells are more than a line's.
pub(crate) fn gather(
    board: &Board,
    goal: &Board,
    cells: &[usize],
    effort: Effort,
    cancel: &Cancel,
) -> Result<Vec<Move>> {
    if cells.len() > LINE || cells.iter().all(|&cell| board.tiles()[cell] == goal.tiles()[cell]) {
        return Ok(Vec::new());
    }
    let focus = Focus { cells, weight_of_others: 0 };
    let beam = Beam { width: effort.width(goal.size()), slope: 0.0 };
    search(&Region::new(board, goal), Some(focus), beam, cancel)
}

fn patience(size: Size) -> usize {
    3 * (size.rows() + size.cols())
}

/// A beam for some cells, or for the whole region, on states no larger than they must be.
fn search(region: &Region, focus: Option<Focus>, beam: Beam, cancel: &Cancel) -> Result<Vec<Move>> {
    fn sized<const N: usize>(
        region: &Region,
        focus: Option<Focus>,
        Beam { width, slope }: Beam,
        cancel: &Cancel,
    ) -> Result<Vec<Move>> {
        match focus {
            Some(focus) => {
                let (scorer, start) = LinePotential::<N>::new(region, focus, slope);
                layers::search(&scorer, start, width, 2 * patience(region.size), cancel)
            }
            None => {
                let (scorer, start) = Potential::<N>::new(region, None, slope);
                layers::search(&scorer, start, width, patience(region.size), cancel)
            }
        }
    }
    // Each size is a copy of the code, which a browser would have to download.
    const IS_NATIVE: bool = cfg!(not(target_family = "wasm"));
    match region.size.cells() {
        ..=32 if IS_NATIVE => sized::<32>(region, focus, beam, cancel),
        ..=64 => sized::<64>(region, focus, beam, cancel),
        ..=128 if IS_NATIVE => sized::<128>(region, focus, beam, cancel),
        _ => sized::<256>(region, focus, beam, cancel),
    }
}
