//! Boards at an exact distance where no table has them all. They are not uniform.

use std::{collections::HashSet, ops::RangeInclusive};

use super::random::Random;
use crate::{
    puzzle::{Board, Metric, Order, Rules},
    solver::Solver,
    support::Cancel,
    table::Result,
};

/// Deeper boards are so rare, and so slow to confirm, that a walk would seem to hang.
pub(super) fn deepest(metric: Metric) -> u32 {
    if metric == Metric::Single { 66 } else { 34 }
}

/// Walks on by as many moves as are missing, so never beyond `depth`, until a search confirms it.
pub(super) fn board_at(solver: &Solver, depth: u32, random: &mut Random) -> Result<Board> {
    /// A board can be farther than all that are near it; after so many failures, leave it.
    const PATIENCE: u32 = 12;
    let method = solver.method()?;
    let probe = solver.plan.probe(&method);
    let mut board = solver.goal();
    let mut distance = 0;
    let mut failures = 0;
    while distance < depth {
        let candidate = walk(solver.rules(), &board, depth - distance, random);
        let reached = probe.distance(&candidate)?;
        failures = if reached > distance { 0 } else { failures + 1 };
        if reached >= distance || failures > PATIENCE {
            board = candidate;
            distance = reached;
        }
    }
    Ok(board)
}

/// Random moves, none of which undoes the one before.
fn walk(rules: &Rules, start: &Board, length: u32, random: &mut Random) -> Board {
    let mut board = *start;
    let mut undoing = None;
    for _ in 0..length {
        let choices = Vec::from_iter(rules.legal_moves(&board).filter(|&way| Some(way) != undoing));
        let way = choices[random.below(choices.len())];
        board.slide(way);
        undoing = Some(way.opposite());
    }
    board
}

/// The number of boards in the range of depths, where it is below `wanted` and can soon be counted.
///
/// Levels grow until far beyond what memory could list, so one level of `wanted` boards settles it.
pub(super) fn shortfall(solver: &Solver, depths: &RangeInclusive<u32>, wanted: u64) -> Option<u64> {
    const MOST_TILES_IN_LEVEL: usize = 1 << 25;
    let rules = solver.rules();
    let size = rules.size();
    let largest_level = wanted.min((MOST_TILES_IN_LEVEL / size.cells()) as u64);
    let cancel = Cancel::start(solver.limits);
    // Held as tiles alone, since a `Board` has room for the largest size.
    let mut before = HashSet::<Box<[u8]>>::new();
    let key = |board: &Board| Box::<[u8]>::from(rules.canonical(board).tiles());
    let mut level = HashSet::<_>::from_iter(rules.goals().iter().map(key));
    let mut found = 0;
    for depth in 0..=*depths.end() {
        if level.len() as u64 >= largest_level {
            return None;
        }
        if depths.contains(&depth) {
            found += level.len() as u64;
        }
        let mut next = HashSet::new();
        for (index, tiles) in level.iter().enumerate() {
            if index % 4096 == 4095 {
                cancel.check().ok()?;
            }
            let board = Board::from_permutation(size, tiles);
            let neighbours = rules.successors(&board, Order::default());
            let keys = neighbours.iter().map(|(_, board)| key(board));
            next.extend(keys.filter(|key| !before.contains(key) && !level.contains(key)));
        }
        before = std::mem::replace(&mut level, next);
    }
    (found < wanted).then_some(found)
}
