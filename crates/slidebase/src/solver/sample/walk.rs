//! Random walks from the goal, and boards at an exact distance where no table has them all. They are
//! not uniform.

use super::random::Random;
use crate::{
    puzzle::{Board, Metric, Order, Rules, Slide},
    solver::Solver,
    table::Result,
};

/// No board needs more to be well mixed.
pub(super) const LONGEST: u32 = 1_000_000;

/// Makes so many random moves from a board.
type Walk = fn(&Rules, &Board, u32, &mut Random) -> Board;

/// Deeper boards are so rare, and so slow to confirm, that a walk would seem to hang.
pub(super) fn deepest(metric: Metric) -> u32 {
    if metric == Metric::Single { 66 } else { 34 }
}

/// The end of a walk from the goal.
pub(super) fn from_goal(rules: &Rules, moves: u32, random: &mut Random) -> Board {
    by_slides(rules, &any_goal(rules, random), moves, random)
}

/// Finds boards at a depth.
///
/// Seeds are pinned to narrow walks, which start at one goal and push one tile at a time. Those miss some
/// boards where there are several goals or multi-tile moves. So once they give nothing new, wide walks
/// take over, which can end on every board.
pub(super) struct Climber {
    is_wide: bool,
    /// The boards found since the last one that was of use.
    tries: u32,
}

impl Climber {
    pub fn new(is_wide: bool) -> Self {
        Self { is_wide, tries: 0 }
    }

    pub fn board_at(&mut self, solver: &Solver, depth: u32, random: &mut Random) -> Result<Board> {
        /// They take a few seconds, which is within the usual timeout. This number is pinned too.
        const MOST_NARROW_TRIES: u32 = 20_000;
        let rules = solver.rules();
        if self.tries == MOST_NARROW_TRIES {
            self.is_wide |= rules.metric() == Metric::Multi || rules.goals().len() > 1;
        }
        self.tries = self.tries.saturating_add(1);
        if self.is_wide {
            climb(solver, any_goal(rules, random), by_slides, depth, random)
        } else {
            climb(solver, solver.goal(), by_steps, depth, random)
        }
    }

    /// The last board was of use.
    pub fn note_success(&mut self) {
        self.tries = 0;
    }
}

fn any_goal(rules: &Rules, random: &mut Random) -> Board {
    let goals = rules.goals();
    goals[random.below(goals.len())]
}

/// Walks on by as many moves as are missing, so never beyond `depth`, until a search confirms it.
fn climb(
    solver: &Solver,
    goal: Board,
    walk: Walk,
    depth: u32,
    random: &mut Random,
) -> Result<Board> {
    /// A board can be farther than all that are near it; after so many failures, leave it.
    const PATIENCE: u32 = 12;
    let method = solver.method()?;
    let probe = solver.plan.probe(&method);
    let mut board = goal;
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

/// Random moves as the metric counts them.
fn by_slides(rules: &Rules, start: &Board, length: u32, random: &mut Random) -> Board {
    let mut board = *start;
    let mut last = None;
    for _ in 0..length {
        let choices = onward(rules, &board, last);
        let (slide, next) = choices[random.below(choices.len())];
        board = next;
        last = Some(slide);
    }
    board
}

/// The moves that neither undo the last one nor count as a part of it.
pub(super) fn onward(rules: &Rules, board: &Board, last: Option<Slide>) -> Vec<(Slide, Board)> {
    let mut successors = rules.successors(board, Order::default());
    if let Some(Slide { way: last, .. }) = last {
        let is_new = |way| way != last.opposite() && rules.metric().length([last, way]) == 2;
        successors.retain(|(slide, _)| is_new(slide.way));
    }
    successors
}

/// Random pushes of one tile, none of which undoes the one before.
fn by_steps(rules: &Rules, start: &Board, length: u32, random: &mut Random) -> Board {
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
