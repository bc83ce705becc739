//! Breadth-first search from both ends: two searches of half the depth.

use std::collections::{HashMap, hash_map::Entry};

use slidebase::Move;

use crate::node::Node;
use crate::search::{Effort, trace};

struct Side {
    reached_by: HashMap<Node, Option<Move>>,
    level: Vec<Node>,
}

impl Side {
    fn new(root: Node) -> Self {
        Self { reached_by: HashMap::from([(root, None)]), level: vec![root] }
    }

    /// Expands a level, up to the first board that the other side has reached.
    ///
    /// The sides grow by whole levels, so the first meeting is on a shortest path.
    fn advance(&mut self, other: &Self, effort: &mut Effort) -> Option<Node> {
        for board in std::mem::take(&mut self.level) {
            for (way, next) in effort.expand(board) {
                if let Entry::Vacant(entry) = self.reached_by.entry(next) {
                    entry.insert(Some(way));
                    self.level.push(next);
                    if other.reached_by.contains_key(&next) {
                        return Some(next);
                    }
                }
            }
        }
        None
    }

    fn path_to(&self, end: Node) -> Vec<Move> {
        trace(end, |board| self.reached_by[board])
    }
}

pub fn search(start: Node, goal: Node, effort: &mut Effort) -> Option<Vec<Move>> {
    let mut forward = Side::new(start);
    let mut backward = Side::new(goal);
    let mut meeting = (start == goal).then_some(goal);
    while meeting.is_none() && !forward.level.is_empty() && !backward.level.is_empty() {
        meeting = match forward.level.len() <= backward.level.len() {
            true => forward.advance(&backward, effort),
            false => backward.advance(&forward, effort),
        };
    }
    effort.holding(forward.reached_by.len() + backward.reached_by.len());
    let mut moves = forward.path_to(meeting?);
    moves.extend(backward.path_to(meeting?).iter().rev().map(|way| way.opposite()));
    Some(moves)
}
