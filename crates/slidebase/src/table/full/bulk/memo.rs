//! What a long stream keeps of a table, so that each board takes one look-up.
//!
//! A memo has a value for each rank, and is filled from the table's bytes with the walk's own checks.
//! A board whose walk would fail has the value 0.

use super::kernels::{self, NO_SOLUTION, TILES, WINDOW};
use crate::{
    puzzle::{Answers, Boards, GoalMap, Move, Order, Size, unrank},
    support::set_bits,
    table::full::{Cursor, FullTable, words::Words},
};

const BATCH: usize = 256;

impl<'t> FullTable<'t> {
    /// The memo of answers, where they fit a word and enough boards have been asked.
    pub(super) fn answer_memo(&self, boards: Boards, order: Order) -> Option<&'t [u64]> {
        if boards.size() != Size::EIGHT_PUZZLE || self.greatest_distance > 31 {
            return None;
        }
        let link = |board: &Cursor, distance| {
            let (way, parent) = self.parent(board, distance, order)?;
            Some(u64::from(parent.rank) << 2 | way.code() as u64)
        };
        let resolve = |_, link: u64, words: &[u64]| match words[link as usize >> 2] {
            0 => 0,
            rest => rest << 2 | link & 3,
        };
        let fill = || self.fill(NO_SOLUTION, link, resolve);
        Some(self.memos?.answers.of(order).get(boards.len(), self.entries.len(), fill)?)
    }

    /// The memo of the numbers of shortest solutions, where it is small and enough boards have been asked.
    pub(super) fn count_memo(&self, boards: Boards) -> Option<&'t [u64]> {
        let size = self.ranking.goal.size();
        if size.cells() > 10 {
            return None;
        }
        let link =
            |board: &Cursor, distance| self.nearer_moves(board, distance).ok().map(u64::from);
        let resolve = |rank: u32, nearer, counts: &[u64]| {
            let board = self.ranking.cursor(unrank(size, rank.into()).tiles(), &GoalMap::IDENTITY);
            let mut total = 0;
            for way in set_bits(nearer).map(Move::of_code) {
                match counts[self.ranking.slide(&board, way).rank as usize] {
                    0 => return 0,
                    count => total += count,
                }
            }
            total
        };
        let fill = || self.fill(0, link, resolve);
        Some(self.memos?.counts.get_or_wait(boards.len(), self.entries.len(), fill)?)
    }

    /// `link` notes what a board needs of its neighbours, in one pass by rank. Then `resolve` makes that
    /// its value, nearest the goal first. The goal's is 1.
    fn fill(
        &self,
        unsolvable: u64,
        link: impl Fn(&Cursor, u32) -> Option<u64>,
        resolve: impl Fn(u32, u64, &[u64]) -> u64,
    ) -> Option<Words> {
        let mut words = Words::zeroed(self.entries.len())?;
        let values = &mut *words;
        let mut levels = vec![Vec::new(); self.greatest_distance as usize + 1];
        self.ranking.for_each_board(0..values.len() as u32, |board| {
            let value = &mut values[board.rank as usize];
            if !board.is_solvable {
                *value = unsolvable;
            } else if let Some(distance) = self.distance_in_entry(board) {
                if distance == 0 {
                    *value = 1;
                } else if let Some(link) = link(board, distance) {
                    *value = link;
                    levels[distance as usize].push(board.rank);
                }
            }
        });
        for &rank in levels.iter().flatten() {
            values[rank as usize] = resolve(rank, values[rank as usize], values);
        }
        Some(words)
    }
}

/// Visits the words of each batch of boards, up to a batch in which one is missing.
fn recall(memo: &[u64], boards: Boards, map: &GoalMap, mut visit: impl FnMut(&mut [u64])) {
    let mut ranks = [0; BATCH];
    let mut words = [0; BATCH];
    for (number, batch) in boards.chunks(BATCH).enumerate() {
        let ranks = &mut ranks[..batch.len()];
        let words = &mut words[..batch.len()];
        kernels::ranks(&boards.all_tiles()[number * BATCH * TILES..], map, memo, ranks);
        for (word, &rank) in words.iter_mut().zip(&*ranks) {
            *word = memo[rank as usize];
        }
        if words.contains(&0) {
            return;
        }
        visit(words);
    }
}

pub(super) fn recall_answers(memo: &[u64], boards: Boards, map: &GoalMap, answers: &mut Answers) {
    recall(memo, boards, map, |words| print(words, map, answers));
}

/// For a board that has a goal of its own, as in pairs, a batch would cost more than its walk.
pub(super) fn recall_one(word: u64, map: &GoalMap, answers: &mut Answers) {
    if word != 0 {
        print(&mut [word], map, answers);
    }
}

fn print(words: &mut [u64], map: &GoalMap, answers: &mut Answers) {
    carry_back(words, map);
    push_words(words, answers);
}

/// Appends the answer that each word is.
pub(crate) fn push_words(words: &[u64], answers: &mut Answers) {
    answers.push_lines(words.len(), words.len() * WINDOW, |text, start, ends| {
        kernels::print(words, text, start, ends);
    });
}

pub(super) fn recall_distances(
    memo: &[u64],
    boards: Boards,
    map: &GoalMap,
    distances: &mut Vec<Option<u32>>,
) {
    let length = |&word: &u64| (word != NO_SOLUTION).then_some((word | 1).ilog2() / 2);
    recall(memo, boards, map, |words| distances.extend(words.iter().map(length)));
}

/// Turns the table's moves into those for the goal that was asked for. A symmetry flips the same bits
/// of every vertical move's code, and the same bits of every horizontal one's.
fn carry_back(words: &mut [u64], map: &GoalMap) {
    const LOW_BITS: u64 = 0x5555_5555_5555_5555;
    if map.ways_back == Move::ALL {
        return;
    }
    let flips = |way: Move| (way.code() ^ map.way_back(way).code()) as u64 * LOW_BITS;
    let vertical = flips(Move::Up);
    let horizontal = flips(Move::Left);
    for word in words {
        let is_horizontal = (*word >> 1 & LOW_BITS) * 3;
        let moves = (1 << ((*word | 1).ilog2() & !1)) - 1;
        *word ^= (vertical & !is_horizontal | horizontal & is_horizontal) & moves;
    }
}
