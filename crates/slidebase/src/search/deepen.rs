//! Raises the lower bound until a solution fits, or until it meets the upper bound.

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use super::{
    heuristic::{Descent, Heuristic},
    leads::Leads,
    place::Place,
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

    /// The shortest solution that sorts first, or any for [`Order::ANY`]. The search goes on from
    /// `place`, and leaves it where it has come to.
    pub fn solve(
        &self,
        starts: &[Start],
        order: Order,
        beam: Beam,
        place: &mut Place,
    ) -> Result<Vec<Move>> {
        // Where the first solution is wanted, the beam's is of use only if this search ends early. So
        // without a timeout the beam gets less of the work.
        let share = if order == Order::ANY || self.cancel.limits.timeout.is_some() { 1 } else { 8 };
        self.take_over(starts, place, share);
        let tend = || self.tend(beam, share);
        let solved = self.deepen(starts, place.bound, |length| match order {
            Order::ANY => self.any_of_length(starts, length, &tend, place),
            _ => self.first_of_length(starts, length, order, &|| tend().map(|()| true), place),
        });
        place.nodes = self.nodes.load(Relaxed);
        if let Some(start) = starts.get(place.start as usize).filter(|_| order == Order::ANY) {
            place.leads =
                start.leads.hand_on().into_iter().map(|way| start.map.way_back(way)).collect();
        }
        solved
    }

    /// Takes over what an earlier search had earned and found.
    fn take_over(&self, starts: &[Start], place: &Place, share: u64) {
        if let Some(start) = starts.get(place.start as usize) {
            let leads = Vec::from_iter(place.leads.iter().map(|&way| start.map.symmetry.way(way)));
            start.leads.take_over(&leads);
        }
        if place.nodes > 0 {
            self.nodes.store(place.nodes, Relaxed);
            self.upper.skip_turns(place.nodes / share, &self.thresholds.beams);
        }
        if let Some(best) = &place.best {
            self.offer(best);
        }
    }

    /// The first solution of this length, given that there is none shorter.
    fn first_of_length(
        &self,
        starts: &[Start],
        length: u32,
        order: Order,
        tend: Tend,
        place: &mut Place,
    ) -> Result<Option<Vec<Move>>> {
        let metric = starts[0].heuristic.metric();
        let has_length = |moves: &Vec<Move>| metric.length(moves.iter().copied()) == length;
        for (number, start) in (0..).zip(starts) {
            if place.enter(length, number)
                && start.may_take(length)
                && let Some(found) =
                    self.within(start, length, Scope::From(&mut place.path), order, tend)?
            {
                let both = place.best.take().filter(has_length).into_iter().chain([found]);
                place.best = both.min_by_key(|moves| metric.sort_key(moves, order));
            }
        }
        Ok(place.best.clone().filter(has_length))
    }

    /// Some solution of this length, given that there is none shorter. Where the best solution so far
    /// has that length, it spares the last and longest round.
    fn any_of_length(
        &self,
        starts: &[Start],
        length: u32,
        tend: &(dyn Fn() -> Result<()> + Sync),
        place: &mut Place,
    ) -> Result<Option<Vec<Move>>> {
        let is_open = || Ok(self.best_of_length(length)?.is_none());
        if is_open()? {
            let found =
                self.any_within(starts, length, &|| tend().and_then(|()| is_open()), place)?;
            if found.is_some() {
                return Ok(found);
            }
        }
        // The beam may have lowered the upper bound during the round.
        self.best_of_length(length)
    }

    /// The best solution so far, if it is as short as the lower bound. A shorter one shows damage.
    fn best_of_length(&self, lower_bound: u32) -> Result<Option<Vec<Move>>> {
        if self.is_settled.load(Relaxed) {
            return Ok(None);
        }
        match self.upper.length() {
            Some(upper_bound) if upper_bound < lower_bound => {
                Err(Error::damaged("its estimates disagree with a solution that was replayed"))
            }
            Some(upper_bound) if upper_bound == lower_bound => {
                Ok(self.upper.best().map(|best| best.moves.0))
            }
            _ => Ok(None),
        }
    }

    /// Whether there is a solution of this length, given that there is none shorter.
    pub fn is_within(&self, starts: &[Start], length: u32) -> Result<bool> {
        let tend = || self.check_budget().map(|()| true);
        let found = self.any_within(starts, length, &tend, &mut Place::default());
        Ok(found.map_err(|error| error.or_best(|| self.upper.best()))?.is_some())
    }

    fn any_within(
        &self,
        starts: &[Start],
        length: u32,
        tend: Tend,
        place: &mut Place,
    ) -> Result<Option<Vec<Move>>> {
        for (number, start) in (0..).zip(starts) {
            if !place.enter(length, number) || !start.may_take(length) {
                continue;
            }
            for scope in [Scope::Leads, Scope::From(&mut place.path)] {
                if let found @ Some(_) =
                    self.within(start, length, scope, Order::default(), tend)?
                {
                    return Ok(found);
                }
            }
        }
        Ok(None)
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

    /// Tries each length from `from` up that a start may take, until `attempt` gives a solution.
    fn deepen(
        &self,
        starts: &[Start],
        from: u32,
        mut attempt: impl FnMut(u32) -> Result<Option<Vec<Move>>>,
    ) -> Result<Vec<Move>> {
        let least = starts.iter().map(|start| start.estimate).min().unwrap_or(u32::MAX);
        let most = starts.first().map_or(0, |start| farthest(start.board.size()));
        self.cancel.limits.note_estimate(least);
        for bound in (least.max(from)..=most)
            .filter(|&bound| starts.iter().any(|start| start.may_take(bound)))
        {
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
        let work = if matches!(scope, Scope::Leads) { 0 } else { nodes };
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
            root: (&start.board, bound),
            leads: &start.leads,
            subtree: 0,
            path: &[],
            reached: &OnceLock::new(),
            earliest_end: &AtomicUsize::new(usize::MAX),
        };
        let is_shared = nodes >= self.thresholds.threads && self.budget.is_none();
        let threads = if is_shared { thread_count(self.cancel.limits.threads) } else { 1 };
        let found = first_solution(start.heuristic, start.map, scope, descent, threads);
        if let Some(counters) = self.cancel.limits.counters {
            counters.add_nodes(self.nodes.load(Relaxed) - nodes);
        }
        let Some(moves) = found? else { return Ok(None) };
        self.offer(&moves);
        Ok(Some(moves))
    }
}
