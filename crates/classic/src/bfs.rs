//! Breadth-first search from the start: boards leave the queue nearest first.

use std::collections::{BTreeMap, VecDeque};

use slidebase::Move;

use crate::node::Node;
use crate::search::{Effort, trace};

/// The first thing that one writes: every board as a string, with its whole path.
pub fn with_map(start: Node, goal: Node, effort: &mut Effort) -> Option<Vec<Move>> {
    let key = |board: &Node| {
        board.tiles().iter().map(|&tile| char::from(b'0' + tile)).collect::<String>()
    };
    let mut paths = BTreeMap::from([(key(&start), Vec::new())]);
    let mut queue = VecDeque::from([start]);
    while let Some(board) = queue.pop_front() {
        effort.holding(paths.len());
        let path = paths[&key(&board)].clone();
        if board == goal {
            return Some(path);
        }
        for (way, next) in effort.expand(board) {
            paths.entry(key(&next)).or_insert_with(|| {
                queue.push_back(next);
                [&path[..], &[way]].concat()
            });
        }
    }
    None
}

/// The Cantor rank numbers the boards, so arrays replace the map and one move replaces the path.
pub fn with_ranks(start: Node, goal: Node, effort: &mut Effort) -> Option<Vec<Move>> {
    let boards = (1..=start.tiles().len()).product();
    let mut visited = vec![false; boards];
    let mut reached_by = vec![None; boards];
    visited[start.rank()] = true;
    let mut queue = VecDeque::from([start]);
    while let Some(board) = queue.pop_front() {
        effort.holding(effort.expanded as usize + 1 + queue.len());
        if board == goal {
            return Some(trace(goal, |board| reached_by[board.rank()]));
        }
        for (way, next) in effort.expand(board) {
            let index = next.rank();
            if !visited[index] {
                visited[index] = true;
                reached_by[index] = Some(way);
                queue.push_back(next);
            }
        }
    }
    None
}
