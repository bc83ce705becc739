//! The openings from which a round came nearest to the goal.
//!
//! Near the goal an estimate is seldom far out. So a solution of the next length mostly starts with one
//! of these *leads*, and trying them first spares a question nearly all of its last round.

use std::sync::{Mutex, PoisonError};

use crate::puzzle::Move;

/// So many leads are kept, which is few enough to cost a small part of a round.
const MOST: usize = 64;
/// The number of moves in a lead.
const LENGTH: usize = 18;
/// So many are left to a later search. A solution that starts with any lead mostly starts with one of these.
const HANDED_ON: usize = 12;

struct Lead {
    moves: Vec<Move>,
    /// The fewest moves that the bound had left on a path that starts with these.
    left: u32,
}

/// The leads of one start, the most promising first.
#[derive(Default)]
pub(super) struct Leads(Mutex<Vec<Lead>>);

impl Leads {
    /// Notes a path that ended `left` moves short of the bound.
    pub fn note(&self, path: impl Iterator<Item = Move>, left: u32) {
        let moves = Vec::from_iter(path.take(LENGTH));
        if moves.len() == LENGTH {
            self.keep(moves, left);
        }
    }

    /// It is not generic, so that its sort is compiled once and not for each search.
    fn keep(&self, moves: Vec<Move>, left: u32) {
        let mut leads = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match leads.iter_mut().find(|lead| lead.moves == moves) {
            Some(lead) => lead.left = lead.left.min(left),
            None => leads.push(Lead { moves, left }),
        }
        leads.sort_by_key(|lead| lead.left);
        leads.truncate(MOST);
    }

    /// The leads to follow in a new round. They keep their order, behind any that this round notes.
    pub fn renew(&self) -> Vec<Vec<Move>> {
        let mut leads = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for lead in leads.iter_mut() {
            lead.left = u32::MAX;
        }
        leads.iter().map(|lead| lead.moves.clone()).collect()
    }

    /// The moves of the best few, one lead after another.
    pub fn hand_on(&self) -> Vec<Move> {
        let leads = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        leads.iter().take(HANDED_ON).flat_map(|lead| &lead.moves).copied().collect()
    }

    /// Takes the leads that an earlier search has handed on.
    pub fn take_over(&self, moves: &[Move]) {
        for lead in moves.chunks_exact(LENGTH) {
            self.keep(lead.to_vec(), u32::MAX);
        }
    }
}
