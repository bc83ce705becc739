//! Holds a heuristic's estimates to the true distances.

use std::collections::{BTreeMap, HashMap};

use crate::{
    puzzle::{Board, FACTORIAL, Gaps, Mark, Order, Rules},
    table::{Error, Result},
};

/// Estimates are often square roots, whose rounding is no fault of the heuristic.
const TOLERANCE: f64 = 1e-9;

/// Collects a heuristic's estimates for one goal, and reports where it overestimates or jumps.
///
/// ```
/// use slidebase::{Board, Table, raw::Audit};
///
/// let (goal, board): (Board, Board) = ("123456780".parse()?, "123456708".parse()?);
/// let distance = Table::build(&goal)?.solver().distance(&board)?.unwrap();
///
/// // Counting the blank among the misplaced tiles is one too many.
/// let mut audit = Audit::new(&goal);
/// audit.add(&board, distance, 2.0)?;
/// assert_eq!(audit.report().counterexample.map(|seen| seen.board), Some(board));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Audit {
    rules: Rules,
    /// By tiles: the distance, and the least and the greatest estimate that the board was given.
    seen: HashMap<Box<[u8]>, (u32, f64, f64)>,
}

/// A board that an [`Audit`] has seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimated {
    /// The board.
    pub board: Board,
    /// The length of its shortest solution.
    pub distance: u32,
    /// What the heuristic made of that.
    pub estimate: f64,
}

/// The boards at one distance, or at all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Means {
    /// How many different boards.
    pub boards: u64,
    /// Their mean distance.
    pub distance: f64,
    /// Their mean estimate.
    pub estimate: f64,
    /// Their mean Manhattan distance, for scale; under other rules, the lower bound that follows from it.
    pub manhattan: f64,
}

/// What an [`Audit`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AuditReport {
    /// Over all boards. The means are NaN where there are none.
    pub all: Means,
    /// For each distance that has boards, rising.
    pub by_distance: Vec<Means>,
    /// Whether it saw every solvable board. Only then is a clean result a proof.
    pub complete: bool,
    /// How many boards' estimates exceed their distance.
    pub overestimates: u64,
    /// Of those, the one nearest the goal.
    pub counterexample: Option<Estimated>,
    /// The neighbours nearest the goal whose estimates differ by more than 1.
    pub inconsistent_pair: Option<[Estimated; 2]>,
}

impl Audit {
    /// An audit that has seen no board, for a goal that is a `&Board` or [`Rules`].
    pub fn new(goal: impl Into<Rules>) -> Self {
        Self { rules: goal.into(), seen: HashMap::new() }
    }

    /// The rules that distances are under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The goal that distances are to.
    pub fn goal(&self) -> Board {
        self.rules.goal
    }

    /// Takes a solvable board, its distance and its estimate. A board that comes twice counts once, with
    /// whichever of its estimates is worse. NaN counts as too high.
    ///
    /// # Errors
    /// [`Error::Invalid`], for a board of another size.
    pub fn add(&mut self, board: &Board, distance: u32, estimate: f64) -> Result<()> {
        Error::check_size(self.rules.size(), board.size())?;
        let estimate = if estimate.is_nan() { f64::INFINITY } else { estimate };
        let (_, least, greatest) = self
            .seen
            .entry(self.rules.as_shown(board).tiles().into())
            .or_insert((distance, estimate, estimate));
        *least = least.min(estimate);
        *greatest = greatest.max(estimate);
        Ok(())
    }

    /// The findings so far. They do not depend on the order in which the boards came.
    pub fn report(&self) -> AuditReport {
        let size = self.rules.size();
        let gaps = Gaps::new(&self.rules);
        let mut sorted = Vec::from_iter(
            self.seen.iter().map(|(tiles, &(distance, _, greatest))| (distance, tiles, greatest)),
        );
        sorted.sort_unstable_by_key(|&(distance, tiles, _)| (distance, tiles));
        let mut sums = BTreeMap::<u32, Means>::new();
        let mut overestimates = 0;
        let mut counterexample = None;
        let mut inconsistent_pair = None;
        for (distance, tiles, estimate) in sorted {
            let seen =
                Estimated { board: Board::from_permutation(size, tiles), distance, estimate };
            if estimate > f64::from(distance) + TOLERANCE {
                overestimates += 1;
                counterexample.get_or_insert(seen);
            }
            inconsistent_pair =
                inconsistent_pair.or_else(|| Some([seen, self.lower_neighbour(&seen)?]));
            let manhattan = gaps.lower_bound(&seen.board).into();
            sums.entry(distance).or_default().add(&Means {
                boards: 1,
                distance: distance.into(),
                estimate,
                manhattan,
            });
        }
        let mut all = Means::default();
        for sum in sums.values() {
            all.add(sum);
        }
        AuditReport {
            complete: self.solvable_boards() == Some(all.boards),
            all: all.divided(),
            by_distance: sums.into_values().map(Means::divided).collect(),
            overestimates,
            counterexample,
            inconsistent_pair,
        }
    }

    /// A heuristic may tell apart the tiles that the goal does not name, so each order of them counts.
    fn solvable_boards(&self) -> Option<u64> {
        let tiles = 1..self.rules.size().cells();
        let unnamed = tiles.filter(|&tile| self.rules.mark_of(tile as u8) == Mark::Any).count();
        self.rules.solvable_arrangements().checked_mul(*FACTORIAL.get(unnamed)?)
    }

    fn lower_neighbour(&self, seen: &Estimated) -> Option<Estimated> {
        let neighbours = self.rules.successors(&seen.board, Order::default());
        neighbours.iter().find_map(|(_, board)| {
            let board = self.rules.as_shown(board);
            let &(distance, estimate, _) = self.seen.get(board.tiles())?;
            (seen.estimate - estimate > 1.0 + TOLERANCE).then_some(Estimated {
                board,
                distance,
                estimate,
            })
        })
    }
}

impl Means {
    fn add(&mut self, sums: &Self) {
        self.boards += sums.boards;
        self.distance += sums.distance;
        self.estimate += sums.estimate;
        self.manhattan += sums.manhattan;
    }

    fn divided(self) -> Self {
        let boards = self.boards as f64;
        Self {
            distance: self.distance / boards,
            estimate: self.estimate / boards,
            manhattan: self.manhattan / boards,
            ..self
        }
    }
}
