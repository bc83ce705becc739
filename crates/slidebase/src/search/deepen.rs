//! Raises the lower bound until a solution fits, or until it meets the upper bound.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::{
    heuristic::{Descent, Heuristic},
    leads::Leads,
    pruner::Pruner,
    round::{Scope, first_solution},
    thresholds::Thresholds,
    upper::{Beam, UpperBound},
};
use crate::{
    puzzle::{Board, GoalMap, Metric, Move, Order, Size},
    support::{Cancel, thread_count},
    table::{Error, Result},
};

/// The searches that one question needs. It is asked only about boards that can reach the goal.
pub(crate) struct Search<'t> {
    pub cancel: Cancel<'t>,
    thresholds: Thresholds,
    nodes: AtomicU64,
    /// With a budget it gives up after so many nodes, and counts them alike in every run.
    budget: Option<u64>,
    /// The best solution of the board that the question is about. `cancel` has its lower bound.
    upper: UpperBound,
    /// Whether that board's distance is known. Later searches are of other boards, such as its
    /// neighbours, and leave both bounds alone.
    is_settled: AtomicBool,
}

/// A board to search from. Where tiles are alike, each way to number them is a start, and the one with
/// the shortest solution counts.
pub(crate) struct Start<'s> {
    heuristic: &'s dyn Heuristic,
    /// The map from the question's goal to the heuristic's. `board` has been through it.
    map: &'s GoalMap,
    board: Board,
    estimate: u32,
    leads: Leads,
}

impl<'s> Start<'s> {
    pub fn new(heuristic: &'s dyn Heuristic, map: &'s GoalMap, board: &Board) -> Result<Self> {
        let board = map.board(board);
        let estimate = heuristic.estimate(&board)?;
        Ok(Self { heuristic, map, board, estimate, leads: Leads::default() })
    }

    fn may_take(&self, length: u32) -> bool {
        length >= self.estimate && (length - self.estimate).is_multiple_of(self.heuristic.stride())
    }
}

/// No board is farther from any goal. On 4x4, it is 80 to a goal with its blank in a corner, and two
/// moves from there; elsewhere, placing the tiles one by one takes fewer.
fn farthest(size: Size) -> u32 {
    if size == Size::FIFTEEN_PUZZLE {
        82
    } else {
        (8 * size.cells() * (size.rows() + size.cols())) as u32
    }
}

/// What a round has shown about one length, given that no solution is shorter.
enum Finding {
    /// The round found a solution of this length.
    Solved,
    /// The best solution so far has this length, so the round was left out or cut short.
    BoundsMet,
    /// The whole round was searched, and no solution has this length.
    RuledOut,
}

/// Says whether the current round is still of use.
type Tend<'a> = &'a (dyn Fn() -> Result<bool> + Sync);

impl<'t> Search<'t> {
    pub fn new(cancel: Cancel<'t>, metric: Metric) -> Self {
        Self::with_thresholds(cancel, metric, Thresholds::default())
    }

    pub(super) fn with_thresholds(
        cancel: Cancel<'t>,
        metric: Metric,
        thresholds: Thresholds,
    ) -> Self {
        let upper = UpperBound::new(metric);
        Self {
            cancel,
            thresholds,
            nodes: AtomicU64::new(0),
            budget: None,
            upper,
            is_settled: AtomicBool::new(false),
        }
    }

    /// A search with a budget ends in [`Error::Stopped`] once it [is spent](Self::is_spent), and never
    /// runs the beam.
    pub fn with_budget(self, nodes: u64) -> Self {
        Self { budget: Some(nodes), ..self }
    }

    pub fn is_spent(&self) -> bool {
        self.budget.is_some_and(|budget| self.nodes.load(Relaxed) > budget)
    }

    /// Takes a solution of the question's own board as an upper bound.
    pub fn offer(&self, moves: &[Move]) {
        if !self.is_settled.load(Relaxed) {
            self.upper.offer(moves);
        }
    }

    /// The shortest solution that sorts first.
    pub fn solve(&self, starts: &[Start], order: Order, beam: Beam) -> Result<Vec<Move>> {
        // The beam's solution is of use only if this search ends early, so without a timeout the
        // beam gets less of the work.
        let share = if self.cancel.limits.timeout.is_some() { 1 } else { 8 };
        let tend = || self.tend(beam, share).map(|()| true);
        self.deepen(starts, |bound| {
            let mut solutions = Vec::new();
            for start in starts.iter().filter(|start| start.may_take(bound)) {
                solutions.extend(self.within(start, bound, Scope::Whole, order, &tend)?);
            }
            let metric = starts[0].heuristic.metric();
            Ok(solutions.into_iter().min_by_key(|moves| metric.sort_key(moves, order)))
        })
    }

    /// The length of a shortest solution. Where the bounds meet, it spares the last and longest round.
    pub fn distance(&self, starts: &[Start], beam: Beam) -> Result<u32> {
        self.deepen(starts, |length| match self.try_length(starts, length, beam)? {
            Finding::Solved | Finding::BoundsMet => Ok(Some(length)),
            Finding::RuledOut => Ok(None),
        })
    }

    fn try_length(&self, starts: &[Start], length: u32, beam: Beam) -> Result<Finding> {
        if self.bounds_meet(length)? {
            return Ok(Finding::BoundsMet);
        }
        let tend = || {
            self.tend(beam, 1)?;
            Ok(!self.bounds_meet(length)?)
        };
        let is_solved = self.any_within(starts, length, &tend)?;
        // The beam may have lowered the upper bound during the round.
        Ok(match (is_solved, self.bounds_meet(length)?) {
            (true, _) => Finding::Solved,
            (false, true) => Finding::BoundsMet,
            (false, false) => Finding::RuledOut,
        })
    }

    /// Whether the best solution so far is as short as the lower bound. A shorter one shows damage.
    fn bounds_meet(&self, lower_bound: u32) -> Result<bool> {
        if self.is_settled.load(Relaxed) {
            return Ok(false);
        }
        let Some(upper_bound) = self.upper.length() else { return Ok(false) };
        if upper_bound < lower_bound {
            return Err(Error::damaged("its estimates disagree with a solution that was replayed"));
        }
        Ok(upper_bound == lower_bound)
    }

    /// Whether there is a solution of this length, given that there is none shorter.
    pub fn is_within(&self, starts: &[Start], length: u32) -> Result<bool> {
        let found = self.any_within(starts, length, &|| self.check_budget().map(|()| true));
        found.map_err(|error| error.or_best(|| self.upper.best()))
    }

    fn any_within(&self, starts: &[Start], length: u32, tend: Tend) -> Result<bool> {
        for start in starts.iter().filter(|start| start.may_take(length)) {
            for scope in [Scope::Leads, Scope::Whole] {
                if self.within(start, length, scope, Order::default(), tend)?.is_some() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Gives the beam its turns, with its usual share divided by `share`.
    fn tend(&self, beam: Beam, share: u64) -> Result<()> {
        if self.budget.is_some() || self.is_settled.load(Relaxed) {
            return self.check_budget();
        }
        self.upper.improve(self.nodes.load(Relaxed) / share, &self.thresholds.beams, beam)
    }

    fn check_budget(&self) -> Result<()> {
        if self.is_spent() { Err(Error::stopped()) } else { Ok(()) }
    }

    /// Tries each length that a start may take, from the least, until `attempt` gives a result.
    fn deepen<T>(&self, starts: &[Start], attempt: impl Fn(u32) -> Result<Option<T>>) -> Result<T> {
        let least = starts.iter().map(|start| start.estimate).min().unwrap_or(u32::MAX);
        let most = starts.first().map_or(0, |start| farthest(start.board.size()));
        for bound in
            (least..=most).filter(|&bound| starts.iter().any(|start| start.may_take(bound)))
        {
            self.cancel.limits.note_estimate(bound);
            if !self.is_settled.load(Relaxed) {
                self.cancel.lower_bound.store(bound, Relaxed);
            }
            if let Some(found) =
                attempt(bound).map_err(|error| error.or_best(|| self.upper.best()))?
            {
                self.is_settled.store(true, Relaxed);
                return Ok(found);
            }
        }
        Err(Error::damaged("its estimates rule out every solution"))
    }

    /// The first solution of `bound` moves, given that there is none shorter. Pruning keeps that one.
    fn within(
        &self,
        start: &Start,
        bound: u32,
        scope: Scope,
        order: Order,
        tend: Tend,
    ) -> Result<Option<Vec<Move>>> {
        self.cancel.check()?;
        self.check_budget()?;
        let order = start.map.order(order);
        let nodes = self.nodes.load(Relaxed);
        // Following the leads is too little work to pay for a stronger pruner.
        let work = if scope == Scope::Whole { nodes } else { 0 };
        let metric = start.heuristic.metric();
        let pruner = match metric {
            Metric::Single => {
                let due = &self.thresholds.pruners;
                Pruner::worth_having(order, work, due, self.budget.is_some(), &self.cancel)?
            }
            Metric::Multi => Pruner::alternating(),
        };
        let descent = Descent {
            metric,
            order,
            pruner,
            thresholds: &self.thresholds,
            cancel: &self.cancel,
            nodes: &self.nodes,
            tend,
            leads: &start.leads,
            subtree: 0,
            path: &[],
            earliest_end: &AtomicUsize::new(usize::MAX),
        };
        let is_shared = nodes >= self.thresholds.threads && self.budget.is_none();
        let threads = if is_shared { thread_count(self.cancel.limits.threads) } else { 1 };
        let found = first_solution(start.heuristic, &start.board, bound, scope, descent, threads);
        if let Some(counters) = self.cancel.limits.counters {
            counters.add_nodes(self.nodes.load(Relaxed) - nodes);
        }
        let Some(moves) = found? else { return Ok(None) };
        let moves = Vec::from_iter(moves.into_iter().map(|way| start.map.way_back(way)));
        self.offer(&moves);
        Ok(Some(moves))
    }
}
