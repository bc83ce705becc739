//! Whether a population has as many boards as are wanted. Without that, drawing might never end.

use std::{collections::HashSet, ops::RangeInclusive};

use super::{
    frontier::{Frontier, Key, check_sometimes, key_of},
    split::Part,
    walk,
};
use crate::{
    puzzle::{Board, Rules, Slide},
    solver::{Solver, census::Census},
    support::{Cancel, ParseError},
    table::Result,
};

/// A search from the goal holds no more tiles than this for one depth.
const MOST_TILES_IN_LEVEL: usize = 1 << 25;

/// Counts the boards of one part, or of all three. It may stop at any number that is enough.
pub(super) struct Counter<'c> {
    pub solver: &'c Solver<'c>,
    pub part: Option<&'c Part>,
    pub wanted: u64,
}

impl Counter<'_> {
    fn takes(&self, board: &Board) -> bool {
        self.part.is_none_or(|part| part.has(board))
    }

    fn surely_among(&self, boards: u64) -> u64 {
        self.part.map_or(boards, |part| part.split.surely_among(boards))
    }

    /// The boards that can reach the goal, but for the goal itself, or those that cannot.
    pub fn shuffled(&self, solvable: bool) -> Result<u64> {
        const MOST_TO_VISIT: u64 = 1 << 29;
        let rules = self.solver.rules();
        let all = match solvable {
            true => rules.solvable_arrangements() - rules.goals().len() as u64,
            false => rules.unsolvable_arrangements(),
        };
        let sure = self.surely_among(all);
        if sure == all || sure >= self.wanted {
            return Ok(sure);
        }
        if rules.arrangements() > MOST_TO_VISIT {
            let cause = format!("the split is too large to count; ask for at most {sure} boards");
            return Err(ParseError::new(cause).into());
        }
        let cancel = Cancel::start(self.solver.limits.untimed());
        let mut found = 0;
        for (index, board) in arrangements(rules).enumerate() {
            check_sometimes(&cancel, index)?;
            let is_wanted = rules.is_solvable(&board) == solvable && !rules.is_met(&board);
            found += u64::from(is_wanted && self.takes(&board));
        }
        Ok(found)
    }

    /// The boards at these depths, of which a table has `all`.
    pub fn in_table(&self, census: &Census, depths: &RangeInclusive<u32>, all: u64) -> Result<u64> {
        let sure = self.surely_among(all);
        if sure == all || sure >= self.wanted {
            return Ok(sure);
        }
        let ranks = census.ranks_at(depths.clone())?.into_iter();
        Ok(ranks.filter(|&rank| self.takes(&self.solver.board_at(census, rank))).count() as u64)
    }

    /// The boards at these depths, with no table. `None` where they are plenty, or cannot soon be counted.
    ///
    /// Levels grow until far beyond what memory could list, so one level with enough boards settles it.
    pub fn at_depths(&self, depths: &RangeInclusive<u32>) -> Option<u64> {
        let rules = self.solver.rules();
        let cancel = Cancel::start(self.solver.limits);
        let mut frontier = Frontier::new(rules);
        let mut found = 0;
        for depth in 0..=*depths.end() {
            if depth > 0 {
                frontier.advance(&cancel).ok()?;
            }
            let boards = frontier.boards().len();
            if self.surely_among(boards as u64) >= self.wanted || is_too_many(boards, rules) {
                return None;
            }
            if depths.contains(&depth) {
                found += frontier.boards().filter(|board| self.takes(board)).count() as u64;
            }
        }
        Some(found)
    }

    /// The boards where walks of so many moves end. `None` where they are plenty, or too many to count.
    pub fn after_walks(&self, moves: u32) -> Result<Option<u64>> {
        let rules = self.solver.rules();
        let cancel = Cancel::start(self.solver.limits.untimed());
        let goals = rules.goals();
        let mut ends: HashSet<(Key, Option<Slide>)> =
            goals.iter().map(|goal| (key_of(goal, rules), None)).collect();
        // On a small board the ends repeat, and whole laps are skipped. Brent's method finds the lap.
        let mut marked = (0, HashSet::new());
        let mut made = 0;
        while made < moves {
            // A board is there once for each way in, and a later level may be somewhat smaller.
            let is_plenty = self.surely_among(ends.len() as u64 / 8) > self.wanted;
            if is_plenty || is_too_many(ends.len(), rules) {
                return Ok(None);
            }
            let mut next = HashSet::new();
            for (index, (tiles, last)) in ends.iter().enumerate() {
                check_sometimes(&cancel, index)?;
                let board = Board::from_permutation(rules.size(), tiles);
                for (slide, board) in walk::onward(rules, &board, *last) {
                    next.insert((key_of(&board, rules), Some(Slide { tiles: 1, ..slide })));
                }
            }
            ends = next;
            made += 1;
            if ends == marked.1 {
                made = moves - (moves - made) % (made - marked.0);
            } else if made.is_power_of_two() {
                marked = (made, ends.clone());
            }
        }
        let keys = HashSet::<Key>::from_iter(ends.into_iter().map(|(key, _)| key));
        let boards = keys.iter().map(|tiles| Board::from_permutation(rules.size(), tiles));
        let unsolved = boards.filter(|board| moves == 0 || !rules.is_met(board));
        Ok(Some(unsolved.filter(|board| self.takes(board)).count() as u64))
    }
}

fn is_too_many(boards: usize, rules: &Rules) -> bool {
    boards >= MOST_TILES_IN_LEVEL / rules.size().cells()
}

/// Every board once, where those that differ only in alike or unnamed tiles count as one.
fn arrangements(rules: &Rules) -> impl Iterator<Item = Board> {
    let size = rules.size();
    let class_of = |tile: u8| (tile != 0, rules.class_by_tile()[usize::from(tile)]);
    let mut first = rules.goal.tiles().to_vec();
    first.sort_by_key(|&tile| class_of(tile));
    let next_in_order = move |tiles: &Vec<u8>| {
        let mut tiles = tiles.clone();
        let pivot = tiles.windows(2).rposition(|pair| class_of(pair[0]) < class_of(pair[1]))?;
        let greater = tiles.iter().rposition(|&tile| class_of(tile) > class_of(tiles[pivot]))?;
        tiles.swap(pivot, greater);
        tiles[pivot + 1..].reverse();
        Some(tiles)
    };
    std::iter::successors(Some(first), next_in_order)
        .map(move |tiles| Board::from_permutation(size, &tiles))
}
