//! What a long stream keeps of a table, so that each board takes one look-up.
//!
//! A memo is filled from the table's bytes, with the walk's own checks. A board whose walk would fail
//! gets no value, and is left to the walk, so damage is met just as it would be without.

use std::sync::{
    OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{
    kernels::{self, NO_SOLUTION, TILES, WINDOW},
    pages::Pages,
};
use crate::{
    puzzle::{Answers, Boards, GoalMap, Move, Order, Size, unrank},
    table::{
        Result,
        full::{Cursor, FullTable},
        set_bits,
    },
};

/// A memo is filled once one board in so many of the table's has been asked for.
const WORTHY_SHARE: usize = 128;
const BATCH: usize = 256;

/// By rank.
#[derive(Default)]
struct Memo {
    boards_asked: AtomicUsize,
    values: OnceLock<Option<Pages>>,
}

#[derive(Default)]
pub(crate) struct Memos {
    /// For each order, each 3x3 board's answer as one of the kernels' words.
    answers: OnceLock<Box<[Memo; 64]>>,
    /// Each board's number of shortest solutions.
    counts: Memo,
    pub histogram: OnceLock<Vec<u64>>,
}

impl Clone for Memos {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl FullTable<'_> {
    /// `link` notes what a board needs of its neighbours, in one pass by rank. Then `resolve` makes that
    /// its value, nearest the goal first. The goal's is 1, and 0 is none.
    #[inline]
    fn filled<'m>(
        &self,
        memo: &'m Memo,
        boards: Boards,
        unsolvable: u64,
        link: impl Fn(&Cursor, u32) -> Option<u64>,
        resolve: impl Fn(u32, u64, &[u64]) -> u64,
    ) -> Option<&'m [u64]> {
        let count = self.entries.len();
        if let Some(values) = memo.values.get() {
            return values.as_ref().map(Pages::get);
        }
        // The thread that passes the mark fills it. Others walk meanwhile, or fill another goal's.
        let asked = memo.boards_asked.fetch_add(boards.len(), Relaxed);
        if !(asked..asked + boards.len()).contains(&(count / WORTHY_SHARE).saturating_sub(1)) {
            return None;
        }
        let fill = || {
            let (mut pages, mut levels) =
                (Pages::zeroed(count)?, vec![Vec::new(); self.greatest_distance as usize + 1]);
            let values = pages.get_mut();
            self.ranking.for_each_board(
                0..count as u32,
                #[inline(always)]
                |cursor| {
                    values[cursor.rank as usize] = match cursor
                        .is_solvable
                        .then(|| self.distance_in(self.entry(cursor), cursor))
                    {
                        None => unsolvable,
                        Some(Some(0)) => 1,
                        Some(Some(distance)) => link(cursor, distance)
                            .inspect(|_| levels[distance as usize].push(cursor.rank))
                            .unwrap_or(0),
                        Some(None) => 0,
                    };
                },
            );
            for &rank in levels.iter().flatten() {
                values[rank as usize] = resolve(rank, values[rank as usize], values);
            }
            Some(pages)
        };
        memo.values.get_or_init(fill).as_ref().map(Pages::get)
    }

    /// The memo of answers, where they fit a word and enough boards have been asked.
    #[inline]
    pub fn answer_memo<'m>(
        &self,
        memos: &'m Memos,
        boards: Boards,
        order: Order,
    ) -> Option<&'m [u64]> {
        if boards.size() != Size::EIGHT_PUZZLE || self.greatest_distance > 31 {
            return None;
        }
        let memo = &memos
            .answers
            .get_or_init(|| Box::new(std::array::from_fn(|_| Memo::default())))[order.index()];
        let link = |cursor: &Cursor, distance| {
            self.parent(cursor, distance, order)
                .map(|(way, next)| u64::from(next.rank) << 2 | way.code() as u64)
        };
        self.filled(memo, boards, NO_SOLUTION, link, |_, link, words| {
            match words[link as usize >> 2] {
                0 => 0,
                rest => rest << 2 | link & 3,
            }
        })
    }

    /// Ranks, then looks up, then prints `N` boards at a time, so that cache misses overlap.
    fn recall_batches<const N: usize>(
        &self,
        memo: &[u64],
        boards: Boards,
        map: &GoalMap,
        order: Order,
        answers: &mut Answers,
    ) -> Result<()> {
        let (mut ranks, mut words, all) = ([0; N], [0; N], boards.all_tiles());
        for (start, batch) in (0..).step_by(N * TILES).zip(boards.chunks(N)) {
            let (ranks, words) = (&mut ranks[..batch.len()], &mut words[..batch.len()]);
            kernels::ranks(&all[start..], map, memo, ranks);
            words.iter_mut().zip(&*ranks).for_each(|(word, &rank)| *word = memo[rank as usize]);
            if words.contains(&0) {
                batch.tiles().try_for_each(|tiles| {
                    self.push_answer(self.ranking.cursor(tiles, map), map, order, answers)
                })?;
                continue;
            }
            carry_back(words, map);
            answers.push_lines(words.len(), words.len() * WINDOW, |text, start, ends| {
                kernels::print(words, text, start, ends)
            });
        }
        Ok(())
    }

    pub fn recall_answers(
        &self,
        memo: &[u64],
        boards: Boards,
        map: &GoalMap,
        order: Order,
        answers: &mut Answers,
    ) -> Result<()> {
        match boards.len() {
            1 => self.recall_batches::<1>(memo, boards, map, order, answers),
            _ => self.recall_batches::<BATCH>(memo, boards, map, order, answers),
        }
    }

    /// The memo of the numbers of shortest solutions, where it is small and enough boards have been asked.
    pub fn count_memo<'m>(&self, memos: &'m Memos, boards: Boards) -> Option<&'m [u64]> {
        let (size, identity) = (self.ranking.goal.size(), GoalMap::identity());
        let link =
            |cursor: &Cursor, distance| self.nearer_moves(cursor, distance).ok().map(u64::from);
        let resolve = |rank: u32, nearer, counts: &[u64]| {
            let cursor = self.ranking.cursor(unrank(size, rank.into()).tiles(), &identity);
            let parts = set_bits(nearer)
                .map(|code| counts[self.ranking.slide(&cursor, Move::of_code(code)).rank as usize]);
            parts.map(|part| Some(part).filter(|&part| part > 0)).sum::<Option<u64>>().unwrap_or(0)
        };
        (size.cells() <= 10).then(|| self.filled(&memos.counts, boards, 0, link, resolve))?
    }
}

/// Appends the lengths of the answers, up to a batch in which one is missing, and counts them.
pub(crate) fn recall_distances(
    memo: &[u64],
    boards: Boards,
    map: &GoalMap,
    distances: &mut Vec<Option<u32>>,
) -> usize {
    let (mut ranks, first) = ([0; BATCH], distances.len());
    for (start, batch) in (0..).step_by(BATCH * TILES).zip(boards.chunks(BATCH)) {
        kernels::ranks(&boards.all_tiles()[start..], map, memo, &mut ranks[..batch.len()]);
        let words = ranks[..batch.len()].iter().map(|&rank| memo[rank as usize]);
        if words.clone().any(|word| word == 0) {
            break;
        }
        distances.extend(words.map(|word| (word != NO_SOLUTION).then_some((word | 1).ilog2() / 2)));
    }
    distances.len() - first
}

/// Turns the table's moves into those for the goal that was asked for. A symmetry flips the same bits
/// of every vertical move's code, and the same bits of every horizontal one's.
fn carry_back(words: &mut [u64], map: &GoalMap) {
    const LOW_BITS: u64 = 0x5555_5555_5555_5555;
    if map.ways_back == Move::ALL {
        return;
    }
    let [vertical, horizontal] =
        [Move::Up, Move::Left].map(|way| (way.code() ^ map.way_back(way).code()) as u64 * LOW_BITS);
    for word in words {
        let is_horizontal = (*word >> 1 & LOW_BITS) * 3;
        let moves = (1 << ((*word | 1).ilog2() & !1)) - 1;
        *word ^= (vertical & !is_horizontal | horizontal & is_horizontal) & moves;
    }
}
