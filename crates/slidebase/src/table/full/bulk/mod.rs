//! Many boards at once: a `memo` of every answer on 3x3, and elsewhere walks in `lockstep`.
//!
//! Each gives what the walk would for the leading boards, and stops before one where anything is
//! amiss. That board is left to the walk, so damage is met just as it would be without them.

mod kernels;
mod lockstep;
mod memo;

pub(crate) use kernels::{NO_SOLUTION, WINDOW};
pub(crate) use memo::push_words;

use super::FullTable;
use crate::puzzle::{Answers, Boards, GoalMap, Order, Pushes};

/// Fewer boards have too few cache misses to overlap.
const FEWEST_BOARDS: usize = 8;

impl FullTable<'_> {
    /// Appends the answers of the leading boards.
    pub fn answer_leading(
        &self,
        boards: Boards,
        map: &GoalMap,
        order: Order,
        answers: &mut Answers,
    ) {
        match self.answer_memo(boards, order) {
            Some(memo) if boards.len() == 1 => {
                let rank = self.ranking.cursor(boards.all_tiles(), map).rank;
                memo::recall_one(memo[rank as usize], map, answers);
            }
            Some(memo) => memo::recall_answers(memo, boards, map, answers),
            None if boards.len() < FEWEST_BOARDS => {}
            None => self.walk_in_lockstep(boards, map, order, answers),
        }
    }

    /// Appends the distances of the leading boards.
    pub fn measure_leading(&self, boards: Boards, map: &GoalMap, distances: &mut Vec<Option<u32>>) {
        if let Some(memo) = self.answer_memo(boards, Order::default()) {
            return memo::recall_distances(memo, boards, map, distances);
        }
        for tiles in boards.tiles() {
            let board = self.ranking.cursor(tiles, map);
            match board.is_solvable.then(|| self.distance_in_entry(&board)) {
                Some(None) => return,
                distance => distances.push(distance.flatten()),
            }
        }
    }

    /// Visits the distance and the nearer moves of the leading boards. It more than doubles the speed of hints.
    pub fn hint_leading(
        &self,
        boards: Boards,
        map: &GoalMap,
        mut visit: impl FnMut(Option<(u32, Pushes)>),
    ) {
        for tiles in boards.tiles() {
            let board = self.ranking.cursor(tiles, map);
            if !board.is_solvable {
                visit(None);
                continue;
            }
            let Ok(distance) = self.distance(&board) else { return };
            let Ok(nearer) = self.nearer_moves(&board, distance) else { return };
            visit(Some((distance, Pushes::single(map.moves_back(nearer)))));
        }
    }

    /// Appends the numbers of shortest solutions of the leading boards.
    pub fn count_leading(&self, boards: Boards, map: &GoalMap, counts: &mut Vec<u64>) {
        let Some(memo) = self.count_memo(boards) else { return };
        // Ranked in a loop of their own, so that the memo's cache misses overlap.
        let cursors = boards.tiles().map(|tiles| self.ranking.cursor(tiles, map));
        let ranked = Vec::from_iter(cursors.map(|board| (board.rank, board.is_solvable)));
        for (rank, is_solvable) in ranked {
            let count = memo[rank as usize];
            if is_solvable & (count == 0) {
                return;
            }
            counts.push(count);
        }
    }
}
