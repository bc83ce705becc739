//! A search's upper bound: the best solution so far. The beam gets a small share of the work to better it.

use std::sync::{Mutex, PoisonError};

use super::beam::Effort;
use crate::{
    puzzle::{Metric, Move},
    table::{Best, Result},
};

/// Finds some solution of the board that the question is about.
pub(crate) type Beam<'b> = &'b (dyn Fn(Effort) -> Result<Vec<Move>> + Sync);

pub(super) struct UpperBound {
    metric: Metric,
    best: Mutex<Option<Best>>,
    /// The number of efforts that have had their turn. One thread holds it while it runs the beam.
    turns: Mutex<usize>,
}

impl UpperBound {
    pub fn new(metric: Metric) -> Self {
        Self { metric, best: Mutex::new(None), turns: Mutex::new(0) }
    }

    pub fn best(&self) -> Option<Best> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Counts as taken the turns that an earlier search had earned with its nodes.
    pub fn skip_turns(&self, nodes: u64, due: &[u64; 4]) {
        *self.turns.lock().unwrap_or_else(PoisonError::into_inner) =
            due.partition_point(|&due| due <= nodes);
    }

    pub fn length(&self) -> Option<u32> {
        Some(self.best.lock().unwrap_or_else(PoisonError::into_inner).as_ref()?.upper_bound)
    }

    /// Keeps a solution, if it is the shortest yet.
    pub fn offer(&self, moves: &[Move]) {
        let upper_bound = self.metric.length(moves.iter().copied());
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if best.as_ref().is_none_or(|best| upper_bound < best.upper_bound) {
            *best = Some(Best { moves: moves.to_vec().into(), upper_bound });
        }
    }

    /// Runs the beam at its next effort, if `nodes` has reached that effort's entry in `due`. The
    /// other threads search on meanwhile.
    pub fn improve(&self, nodes: u64, due: &[u64; 4], beam: Beam) -> Result<()> {
        if let Ok(mut turns) = self.turns.try_lock()
            && due.get(*turns).is_some_and(|&due| nodes >= due)
        {
            self.offer(&beam(Effort::ALL[*turns])?);
            *turns += 1;
        }
        Ok(())
    }
}
