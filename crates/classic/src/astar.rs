//! A*: always expand the board with the least moves made plus moves estimated.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use slidebase::Move;

use crate::node::Node;
use crate::{
    Heuristic,
    search::{Effort, trace},
};

/// The greatest is the best: the least total, and of those the deepest.
pub type Waiting = (Reverse<u32>, u32, Node);

pub trait OpenList: Default + Extend<Waiting> {
    fn take_best(&mut self) -> Option<Waiting>;
}

/// A plain list is scanned whole for each node.
impl OpenList for Vec<Waiting> {
    fn take_best(&mut self) -> Option<Waiting> {
        let (best, _) = self.iter().enumerate().max_by_key(|&(_, node)| node)?;
        Some(self.swap_remove(best))
    }
}

impl OpenList for BinaryHeap<Waiting> {
    fn take_best(&mut self) -> Option<Waiting> {
        self.pop()
    }
}

pub fn search<Open: OpenList>(
    start: Node,
    goal: Node,
    heuristic: &Heuristic,
    effort: &mut Effort,
) -> Option<Vec<Move>> {
    // For each board, the fewest moves to it so far, and the last of them.
    let mut best = HashMap::from([(start, (0, None))]);
    let mut open = Open::default();
    open.extend([(Reverse(heuristic.of_tiles(start.tiles())), 0, start)]);
    while let Some((_, made, board)) = open.take_best() {
        effort.holding(best.len());
        if board == goal {
            return Some(trace(goal, |board| best[board].1));
        }
        if made > best[&board].0 {
            continue; // A shorter way here was found while this node waited.
        }
        for (way, next) in effort.expand(board) {
            if best.get(&next).is_none_or(|&(known, _)| made + 1 < known) {
                best.insert(next, (made + 1, Some(way)));
                open.extend([(
                    Reverse(made + 1 + heuristic.of_tiles(next.tiles())),
                    made + 1,
                    next,
                )]);
            }
        }
    }
    None
}
