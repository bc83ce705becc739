//! What a long stream keeps of a small table: for each arrangement, its first move and where that
//! leads. It makes such a stream three times as fast.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::walk::{ArrangementTable, one_less};
use crate::{
    puzzle::{Answers, Boards, Move, Order, Rules, Slide},
    table::Result,
};

/// A link has the next index in its high 22 bits, then the number of tiles, then the way.
const UNKNOWN: u32 = 0;
const AT_GOAL: u32 = 1;

impl ArrangementTable<'_> {
    /// Appends the answers of the leading boards, in the default order. It stops before a board where
    /// anything is amiss, which is left to the walk.
    pub(super) fn answer_leading(
        &self,
        links: &[AtomicU32],
        boards: Boards,
        rules: &Rules,
        answers: &mut Answers,
    ) {
        let mut moves = Vec::new();
        for board in boards.iter() {
            moves.clear();
            if !rules.is_solvable(&board) {
                answers.push(None);
            } else if self.follow(links, self.index_of(&board, rules), rules, &mut moves) {
                answers.push(Some(&moves));
            } else {
                return;
            }
        }
    }

    fn follow(
        &self,
        links: &[AtomicU32],
        mut index: usize,
        rules: &Rules,
        moves: &mut Vec<Move>,
    ) -> bool {
        for _ in 0..=self.greatest_distance() {
            let mut link = links[index].load(Relaxed);
            if link == UNKNOWN {
                let Ok(Some(found)) = self.link(index, rules) else { return false };
                link = found;
                links[index].store(link, Relaxed);
            }
            if link == AT_GOAL {
                return true;
            }
            // Most pushes are short, and a loop's length could not be predicted.
            let length = moves.len() + (link >> 2 & 0xFF) as usize;
            let way = Move::of_code(link as usize);
            moves.extend([way; 4]);
            moves.resize(length, way);
            index = (link >> 10) as usize;
        }
        false
    }

    fn link(&self, index: usize, rules: &Rules) -> Result<Option<u32>> {
        let (cursor, blank) = self.cursor_at(index as u32, rules);
        let entry = self.entry(index)?;
        if entry == 0 && self.is_goal(&cursor, blank) {
            return Ok(Some(AT_GOAL));
        }
        let slide =
            self.first_slide_to(one_less(entry), &cursor, blank, Order::default(), |_| true)?;
        let Some(Slide { way, tiles }) = slide else { return Ok(None) };
        let next = self.ranking.pushes(&cursor, blank, way).nth(tiles - 1);
        Ok(next.map(|next| (next << 10 | tiles << 2 | way.code()) as u32))
    }
}
