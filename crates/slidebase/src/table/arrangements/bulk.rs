//! Many boards at once, as from a full table, and with the same memos of words.
//!
//! Each gives what the walk would for the leading boards, and stops before one where anything is
//! amiss. A memo here is filled as boards are asked: a walk ends at the first arrangement that is
//! known, and keeps all that it has passed. Threads may fill it together, since their values agree.

use std::hint::select_unpredictable;
use std::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Release},
};

use super::{
    catalog::MOST_IN_MEMORY,
    ranking::Cursor,
    walk::{ArrangementTable, may_follow, one_less, sequence},
};
use crate::{
    puzzle::{Answers, Board, Boards, MAX_CELLS, Move, Order, Pushes, Rules, Slide, blank_of},
    table::{
        full::{NO_SOLUTION, WINDOW, push_words},
        memo::Memo,
    },
};

/// So many look-ups are made together, so that their cache misses overlap.
const BATCH: usize = 256;

const UNKNOWN: u64 = 0;
/// The word of no moves.
const AT_GOAL: u64 = 1;
/// An answer that is too long for a word is a *link*. Under this bit it has the next index, then
/// eight bits for the number of tiles that are pushed to get there, then the way.
const LINK: u64 = 1 << 63;

impl<'t> ArrangementTable<'t> {
    /// Appends the answers of the leading boards.
    pub fn answer_leading(
        &self,
        boards: Boards,
        rules: &Rules,
        order: Order,
        answers: &mut Answers,
    ) {
        let Some(memo) = self.memo(self.memos.answers.of(order), boards) else { return };
        let index_of = self.indexer(rules);
        let mut cursor = self.cursor(&rules.goal, rules);
        let mut indices = Vec::new();
        let mut words = Vec::new();
        let mut path = Vec::new();
        let mut moves = Vec::new();
        for batch in boards.chunks(BATCH) {
            indices.clear();
            indices.extend(batch.tiles().map(&index_of));
            words.clear();
            words.extend(indices.iter().map(|&index| memo[index].load(Acquire)));
            for (place, word) in words.iter_mut().enumerate() {
                if *word != UNKNOWN {
                    continue;
                }
                let board = batch.board(place);
                if !rules.is_solvable(&board) {
                    memo[indices[place]].store(NO_SOLUTION, Release);
                } else if self.learn(memo, &board, rules, order, &mut cursor, &mut path).is_none() {
                    return;
                }
                *word = memo[indices[place]].load(Acquire);
            }
            for run in words.split_inclusive(|&word| word >= LINK) {
                match *run {
                    [ref before @ .., link] if link >= LINK => {
                        push_words(before, answers);
                        follow(memo, link, &mut moves);
                        answers.push(Some(&moves));
                    }
                    _ => push_words(run, answers),
                }
            }
        }
    }

    /// Appends the distances of the leading boards.
    pub fn measure_leading(&self, boards: Boards, rules: &Rules, distances: &mut Vec<Option<u32>>) {
        if self.wraps() {
            return;
        }
        for index in self.indices(boards, rules) {
            let Ok(entry) = index.map(|index| self.checked_entry(index)).transpose() else {
                return;
            };
            distances.push(entry.map(u32::from));
        }
    }

    /// Visits the distance and the nearer pushes of the leading boards.
    pub fn hint_leading(
        &self,
        boards: Boards,
        rules: &Rules,
        mut visit: impl FnMut(Option<(u32, Pushes)>),
    ) {
        if self.wraps() {
            return;
        }
        let mut cursor = self.cursor(&rules.goal, rules);
        for (tiles, is_solvable) in boards.tiles().zip(rules.are_solvable(boards)) {
            if !is_solvable {
                visit(None);
                continue;
            }
            let blank = blank_of(tiles).into();
            self.ranking.reset(&mut cursor, sequence(tiles, blank, rules));
            let mut pushes = Pushes::default();
            let Some(distance) = self.for_each_nearer(&cursor, blank, |slide, _| pushes.add(slide))
            else {
                return;
            };
            visit(Some((distance.into(), pushes)));
        }
    }

    /// Appends the numbers of shortest solutions of the leading boards.
    pub fn count_leading(&self, boards: Boards, rules: &Rules, counts: &mut Vec<u64>) {
        if self.wraps() {
            return;
        }
        let Some(memo) = self.memo(&self.memos.counts, boards) else { return };
        let mut cursor = self.cursor(&rules.goal, rules);
        let mut open = Vec::new();
        for index in self.indices(boards, rules) {
            let count = index.map_or(Some(0), |at| self.count(memo, at, &mut cursor, &mut open));
            let Some(count) = count else { return };
            counts.push(count);
        }
    }

    /// The memo's values, where the table is small and enough boards have been asked.
    fn memo(&self, memo: &'t Memo<Box<[AtomicU64]>>, boards: Boards) -> Option<&'t [AtomicU64]> {
        let count = self.entries.len();
        let unknown = || Some((0..count).map(|_| AtomicU64::new(UNKNOWN)).collect());
        if count as u64 > MOST_IN_MEMORY {
            return None;
        }
        Some(memo.get_or_wait(boards.len(), count, unknown)?)
    }

    /// Each board's index, or `None` where it cannot reach the goal.
    fn indices(&self, boards: Boards, rules: &Rules) -> impl Iterator<Item = Option<usize>> {
        let index_of = self.indexer(rules);
        let boards = boards.tiles().zip(rules.are_solvable(boards));
        boards.map(move |(tiles, is_solvable)| is_solvable.then(|| index_of(tiles)))
    }

    /// Gives the index of a board's tiles, with no branch on where the blank is.
    fn indexer(&self, rules: &Rules) -> impl Fn(&[u8]) -> usize {
        let mut digits = [self.ranking.digit(None); MAX_CELLS];
        for (digit, &class) in digits.iter_mut().zip(rules.class_by_tile()).skip(1) {
            *digit = self.ranking.digit(Some(class));
        }
        move |tiles| {
            let mut blank = 0;
            let digit = |(cell, &tile): (usize, &u8)| {
                blank = select_unpredictable(tile == 0, cell, blank);
                digits[usize::from(tile)]
            };
            let order = self.ranking.order_of(tiles.iter().enumerate().map(digit));
            self.ranking.index(order, blank)
        }
    }

    /// Puts a board's answer in the memo, with those of the arrangements on its way.
    fn learn(
        &self,
        memo: &[AtomicU64],
        board: &Board,
        rules: &Rules,
        order: Order,
        cursor: &mut Cursor,
        path: &mut Vec<(usize, Slide)>,
    ) -> Option<()> {
        let mut blank = board.blank();
        self.ranking.reset(cursor, sequence(board.tiles(), blank, rules));
        let mut index = self.ranking.index(cursor.order, blank);
        path.clear();
        while memo[index].load(Acquire) == UNKNOWN {
            let entry = self.checked_entry(index).ok()?;
            if entry == 0 && self.ranking.is_goal(index) {
                memo[index].store(AT_GOAL, Release);
                break;
            }
            if path.len() >= self.greatest_distance() as usize {
                return None;
            }
            let nearer = self.first_slide_to(one_less(entry), cursor, blank, order, |_| true);
            let slide = nearer.ok()??;
            path.push((index, slide));
            for way in slide.moves() {
                blank = self.ranking.step(cursor, blank, way);
            }
            index = self.ranking.index(cursor.order, blank);
        }
        for &(earlier, slide) in path.iter().rev() {
            let rest = memo[index].load(Acquire);
            // The walk would pass over such a move, which only damage can make the first.
            if rest != AT_GOAL && !may_follow(rules.metric(), slide.way, first_way(rest)) {
                return None;
            }
            memo[earlier].store(prepend(slide, rest, index), Release);
            index = earlier;
        }
        Some(())
    }

    /// An arrangement's number of shortest solutions, which is the sum of its nearer neighbours'.
    fn count(
        &self,
        memo: &[AtomicU64],
        index: usize,
        cursor: &mut Cursor,
        open: &mut Vec<usize>,
    ) -> Option<u64> {
        let cells = self.ranking.size.cells();
        open.clear();
        open.push(index);
        while let Some(&top) = open.last() {
            if memo[top].load(Acquire) != UNKNOWN {
                open.pop();
                continue;
            }
            self.ranking.seek(cursor, (top / cells) as u32);
            let waiting = open.len();
            let mut total = u64::from(self.ranking.is_goal(top));
            self.for_each_nearer(cursor, top % cells, |_, next| match memo[next].load(Acquire) {
                UNKNOWN => open.push(next),
                count => total = total.saturating_add(count),
            })?;
            if open.len() == waiting {
                memo[top].store(total, Release);
            }
        }
        Some(memo[index].load(Acquire))
    }

    /// Visits each slide that leads nearer, with its index, and gives the distance. The table does not wrap.
    fn for_each_nearer(
        &self,
        cursor: &Cursor,
        blank: usize,
        mut visit: impl FnMut(Slide, usize),
    ) -> Option<u8> {
        let distance = self.checked_entry(self.ranking.index(cursor.order, blank)).ok()?;
        let mut leads_on = distance == 0;
        for way in Move::ALL {
            for (tiles, next) in (1..).zip(self.ranking.pushes(cursor, blank, way)) {
                if self.checked_entry(next).ok()? + 1 == distance {
                    leads_on = true;
                    visit(Slide { way, tiles }, next);
                }
            }
        }
        leads_on.then_some(distance)
    }
}

/// The answer that starts with this slide, and goes on with `rest`, which is that of index `next`.
fn prepend(slide: Slide, rest: u64, next: usize) -> u64 {
    if rest.ilog2() as usize / 2 + slide.tiles >= WINDOW {
        return LINK | (next << 10 | slide.tiles << 2 | slide.way.code()) as u64;
    }
    slide.moves().fold(rest, |word, way| word << 2 | way.code() as u64)
}

/// A word and a link both have it in their lowest bits.
fn first_way(answer: u64) -> Move {
    Move::of_code(answer as usize)
}

/// Replaces the moves with those of a link.
fn follow(memo: &[AtomicU64], mut answer: u64, moves: &mut Vec<Move>) {
    moves.clear();
    while answer >= LINK {
        let slide = Slide { way: first_way(answer), tiles: (answer >> 2 & 0xFF) as usize };
        moves.extend(slide.moves());
        answer = memo[((answer - LINK) >> 10) as usize].load(Acquire);
    }
    moves.extend((0..answer.ilog2() / 2).map(|made| first_way(answer >> (2 * made))));
}
