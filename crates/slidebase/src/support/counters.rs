//! What a question's search has cost.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

/// What a solver counts after [`Solver::with_counters`](crate::Solver::with_counters).
#[derive(Debug, Default)]
pub struct Counters {
    /// One more than the estimate, so that 0 is none.
    estimate: AtomicU32,
    nodes: AtomicU64,
}

impl Counters {
    /// The first lower bound. A table with every distance gives the distance itself, and a board that
    /// cannot reach the goal has none.
    pub fn estimate(&self) -> Option<u32> {
        self.estimate.load(Relaxed).checked_sub(1)
    }

    /// The nodes that IDA* has generated. On several threads it varies from run to run.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Starts again, for another board.
    pub fn reset(&self) {
        self.estimate.store(0, Relaxed);
        self.nodes.store(0, Relaxed);
    }

    pub(crate) fn note_estimate(&self, estimate: u32) {
        if self.estimate().is_none() {
            self.estimate.store(estimate + 1, Relaxed);
        }
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }
}
