//! The openings from which a round came nearest to the goal.
//!
//! Near the goal an estimate is seldom far out. So a solution of the next length mostly starts with one
//! of these *leads*, and trying them first spares a question nearly all of its last round.

use std::sync::{Mutex, PoisonError};

use crate::puzzle::Move;

// On random 5x5 boards, so many of this length find nine in ten solutions, for a hundredth of a round.
const MOST: usize = 64;
const LENGTH: usize = 18;

struct Lead {
    moves: Vec<Move>,
    /// The fewest moves that the bound had left on a path that starts with these.
    left: u32,
}

/// The most promising first.
#[derive(Default)]
pub(super) struct Leads(Mutex<Vec<Lead>>);

impl Leads {
    /// Notes a path that got so near to the bound.
    pub fn note(&self, path: impl Iterator<Item = Move>, left: u32) {
        let moves = Vec::from_iter(path.take(LENGTH));
        if moves.len() < LENGTH {
            return;
        }
        let mut leads = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match leads.iter_mut().find(|lead| lead.moves == moves) {
            Some(lead) => lead.left = lead.left.min(left),
            None => leads.push(Lead { moves, left }),
        }
        leads.sort_by_key(|lead| lead.left);
        leads.truncate(MOST);
    }

    pub fn take(&self) -> Vec<Vec<Move>> {
        let mut leads = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        leads.drain(..).map(|lead| lead.moves).collect()
    }
}
