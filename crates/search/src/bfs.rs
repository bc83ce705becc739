//! Breadth-first search from the start: boards leave the queue nearest first.

use std::collections::{BTreeMap, VecDeque};

use slidebase::{Board, Move, Rank};

use crate::search::{Effort, trace};

/// The first thing that one writes: every board as a string, with its whole path.
pub fn with_map(start: Board, goal: Board, effort: &mut Effort) -> Option<Vec<Move>> {
    let key = |board: &Board| {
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
pub fn with_ranks(start: Board, goal: Board, effort: &mut Effort) -> Option<Vec<Move>> {
    let index = |board: &Board| Some(Rank::of(board)?.get() as usize);
    let boards = (1..=start.size().cells()).product();
    let (mut visited, mut reached_by) = (vec![false; boards], vec![None; boards]);
    visited[index(&start)?] = true;
    let mut queue = VecDeque::from([start]);
    while let Some(board) = queue.pop_front() {
        effort.holding(effort.expanded as usize + 1 + queue.len());
        if board == goal {
            return Some(trace(goal, |board| reached_by[index(board)?]));
        }
        for (way, next) in effort.expand(board) {
            let index = index(&next)?;
            if !visited[index] {
                (visited[index], reached_by[index]) = (true, Some(way));
                queue.push_back(next);
            }
        }
    }
    None
}
