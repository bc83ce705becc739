//! Plain searches that share no code with the library.

use std::collections::{HashMap, VecDeque};

pub type Tiles = Vec<u8>;

pub fn slide(tiles: &[u8], cols: usize, letter: char) -> Option<Tiles> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let target = match letter {
        'u' if blank >= cols => blank - cols,
        'd' if blank + cols < tiles.len() => blank + cols,
        'l' if blank % cols > 0 => blank - 1,
        'r' if blank % cols + 1 < cols => blank + 1,
        _ => return None,
    };
    let mut next = tiles.to_vec();
    next.swap(blank, target);
    Some(next)
}

/// For every board that can reach the goal, the shortest solution that is first in `order`.
pub fn answers(goal: &[u8], cols: usize, order: &str) -> HashMap<Tiles, String> {
    let mut answers = HashMap::from([(goal.to_vec(), String::new())]);
    let mut queue = VecDeque::from([goal.to_vec()]);
    let key = |moves: &str| (moves.len(), order.find(&moves[..moves.len().min(1)]));
    while let Some(tiles) = queue.pop_front() {
        for (away, back) in [('u', 'd'), ('d', 'u'), ('l', 'r'), ('r', 'l')] {
            let Some(next) = slide(&tiles, cols, away) else { continue };
            let moves = format!("{back}{}", answers[&tiles]);
            match answers.get(&next) {
                Some(known) if key(known) <= key(&moves) => continue,
                Some(_) => {}
                None => queue.push_back(next.clone()),
            }
            answers.insert(next, moves);
        }
    }
    answers
}

/// Every shortest solution of a solvable 4x4 board, in `order`, by IDA* with Manhattan distance.
pub fn solutions_by_idastar(start: &[u8], goal: &[u8], order: &str) -> Vec<String> {
    fn descend(
        tiles: &[u8],
        homes: &[usize],
        left: usize,
        order: &str,
        path: &mut String,
        found: &mut Vec<String>,
    ) {
        let apart = |(cell, &tile): (usize, &u8)| {
            let home = if tile == 0 { cell } else { homes[tile as usize] };
            (cell / 4).abs_diff(home / 4) + (cell % 4).abs_diff(home % 4)
        };
        match tiles.iter().enumerate().map(apart).sum() {
            0 => return found.push(path.clone()),
            estimate if estimate > left => return,
            _ => {}
        }
        for letter in order.chars() {
            path.push(letter);
            if let Some(next) = slide(tiles, 4, letter)
                && !["ud", "du", "lr", "rl"].iter().any(|undoing| path.ends_with(undoing))
            {
                descend(&next, homes, left - 1, order, path, found);
            }
            path.pop();
        }
    }
    let homes: Vec<usize> =
        (0..16).map(|tile| goal.iter().position(|&found| found == tile).unwrap()).collect();
    let mut found = Vec::new();
    for bound in 0.. {
        descend(start, &homes, bound, order, &mut String::new(), &mut found);
        if !found.is_empty() {
            break;
        }
    }
    found
}
