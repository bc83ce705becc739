//! Beam search: a level at a time, keeping the boards that score lowest.

use crate::{
    puzzle::Move,
    support::{Cancel, reserved, set_bits},
    table::Result,
};

/// Scores are ranked so far above their baselines; the rest tie.
const RANKED: usize = 1 << 11;

/// A move from a board of the last level.
#[derive(Clone, Copy, Default)]
pub(super) struct Child {
    /// The board's index, and in two more bits the move.
    origin: u32,
    pub score: u32,
    /// The blank's cell after the move.
    pub blank: u8,
}

impl Child {
    #[inline]
    pub fn parent(self) -> usize {
        self.origin as usize / 4
    }

    #[inline]
    pub fn way(self) -> Move {
        Move::of_code(self.origin as usize)
    }
}

pub(super) trait Scorer {
    type State: Copy;

    /// A bit for each move that is worth making, by its code.
    fn moves(&self, state: &Self::State) -> u8;
    /// Gives each child its blank and its score. Lower is better. `spare` has room for them all.
    fn score(&self, level: &[Self::State], children: &mut [Child], spare: &mut [u32]);
    /// A hash of the board after the move.
    fn hash(&self, state: &Self::State, way: Move) -> u64;
    /// Makes the move, whose score is known, and tells whether that ends the search.
    fn advance(&self, state: &mut Self::State, way: Move, score: u32) -> bool;
}

/// The moves to a board that ends the search; or, once `patience` levels have brought no lower score, to
/// the board that had the lowest.
pub(super) fn search<S: Scorer>(
    scorer: &S,
    start: S::State,
    width: usize,
    patience: usize,
    cancel: &Cancel,
) -> Result<Vec<Move>> {
    let mut level = reserved(width)?;
    let mut next = reserved(width)?;
    level.push(start);
    let mut children = Vec::new();
    let mut spare = Vec::new();
    let mut counts = vec![0u32; RANKED];
    // The boards of recent levels, by a part of their hash. A newer one may push one out.
    let mut seen = Vec::new();
    // For each level, a bit for each move of each board that made a board of the next.
    let mut history: Vec<Vec<u8>> = Vec::new();
    let mut best_score = u32::MAX;
    // The level after which the best board stands, and its place there.
    let mut best_level = 0;
    let mut best_place = 0;
    while !level.is_empty() && history.len() < best_level + patience {
        cancel.check()?;
        // No loop here branches on a board, which no processor could predict.
        children.resize(children.len().max(4 * level.len()), Child::default());
        spare.resize(children.len(), 0);
        let mut count = 0;
        for (first, state) in (0..).step_by(4).zip(&level) {
            let moves = scorer.moves(state);
            for code in 0..4 {
                children[count].origin = first + code;
                count += usize::from(moves >> code & 1);
            }
        }
        scorer.score(&level, &mut children[..count], &mut spare);
        if count > width {
            count = keep_lowest(&mut children[..count], width, &mut counts);
        }
        if seen.len() < 4 * count {
            seen = vec![0u32; (4 * count).max(1 << 12).next_power_of_two()];
        }
        for place in 0..std::mem::take(&mut count) {
            let child = children[place];
            let hash = scorer.hash(&level[child.parent()], child.way());
            let slot = (hash >> (64 - seen.len().ilog2())) as usize;
            let mark = hash as u32 | 1;
            children[count] = child;
            count += usize::from(std::mem::replace(&mut seen[slot], mark) != mark);
        }
        let depth = history.len() + 1;
        let made = history.push_mut(vec![0; level.len()]);
        let mut is_over = false;
        next.clear();
        for child in &children[..count] {
            made[child.parent()] |= 1 << child.way().code();
            is_over =
                scorer.advance(next.push_mut(level[child.parent()]), child.way(), child.score);
            if is_over || child.score < best_score {
                best_score = child.score;
                best_level = depth;
                best_place = next.len() - 1;
            }
            if is_over {
                break;
            }
        }

        if is_over {
            break;
        }
        std::mem::swap(&mut level, &mut next);
    }
    Ok(path_to(&history[..best_level], best_place))
}

/// By the blank's cell, the score from which boards are ranked: halfway between that cell's lowest and the
/// level's. Ranked as one, the boards would crowd where moves gain most just now, and be trapped there.
fn baselines(children: &[Child]) -> [u32; 256] {
    let mut by_cell = [u32::MAX; 256];
    for child in children {
        let lowest = &mut by_cell[usize::from(child.blank)];
        *lowest = child.score.min(*lowest);
    }
    let lowest = by_cell.into_iter().fold(u32::MAX, u32::min);
    by_cell.map(|score| score.midpoint(lowest))
}

/// Moves the `width` that are least above their baselines to the front, in their order, and counts them.
fn keep_lowest(children: &mut [Child], width: usize, counts: &mut [u32]) -> usize {
    let baselines = baselines(children);
    let excess = |child: &Child| child.score - baselines[usize::from(child.blank)];
    let bucket = |child: &Child| (excess(child) as usize).min(RANKED - 1);
    counts.fill(0);
    for child in children.iter() {
        counts[bucket(child)] += 1;
    }
    let mut cut = 0;
    let mut ties = width as u32;
    let mut kept = 0;
    while counts[cut] < ties {
        ties -= counts[cut];
        cut += 1;
    }
    for place in 0..children.len() {
        let child = children[place];
        let is_kept_tie = (bucket(&child) == cut) & (ties > 0);
        ties -= u32::from(is_kept_tie);
        children[kept] = child;
        kept += usize::from((bucket(&child) < cut) | is_kept_tie);
    }
    kept
}

/// A level's boards are in the order of their parents, so counting finds each one's parent and move.
fn path_to(history: &[Vec<u8>], mut index: usize) -> Vec<Move> {
    let mut moves = Vec::with_capacity(history.len());
    for made in history.iter().rev() {
        for (parent, &ways) in made.iter().enumerate() {
            if let Some(later) = index.checked_sub(ways.count_ones() as usize) {
                index = later;
                continue;
            }
            moves.extend(set_bits(ways.into()).nth(index).map(Move::of_code));
            index = parent;
            break;
        }
    }
    moves.reverse();
    moves
}
