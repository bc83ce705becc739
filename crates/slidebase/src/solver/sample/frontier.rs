//! The boards near the goal, found with no table.

use std::collections::HashSet;

use crate::{
    puzzle::{Board, Order, Rules, rank_of},
    solver::census::Census,
    support::Cancel,
    table::Result,
};

/// A board's tiles in their canonical numbering. A `Board` has room for the largest size.
pub(super) type Key = Box<[u8]>;

/// A breadth-first search from the goal, which holds the boards of one depth at a time.
pub(super) struct Frontier<'r> {
    rules: &'r Rules,
    before: HashSet<Key>,
    current: HashSet<Key>,
}

impl<'r> Frontier<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        let current = rules.goals().iter().map(|goal| key_of(goal, rules)).collect();
        Self { rules, before: HashSet::new(), current }
    }

    /// In no fixed order.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = Board> {
        self.current.iter().map(|tiles| Board::from_permutation(self.rules.size(), tiles))
    }

    pub fn advance(&mut self, cancel: &Cancel) -> Result<()> {
        let mut next = HashSet::new();
        for (index, board) in self.boards().enumerate() {
            check_sometimes(cancel, index)?;
            let neighbours = self.rules.successors(&board, Order::default());
            let keys = neighbours.iter().map(|(_, board)| key_of(board, self.rules));
            next.extend(
                keys.filter(|key| !self.before.contains(key) && !self.current.contains(key)),
            );
        }
        self.before = std::mem::replace(&mut self.current, next);
        Ok(())
    }
}

/// What a full table would list up to this depth. `None` where building the table is the better way.
pub(super) fn census_to(
    depth: u32,
    rules: &Rules,
    cancel: &Cancel,
) -> Result<Option<Census<'static>>> {
    const LARGEST_LEVEL: usize = 1 << 18;
    let mut frontier = Frontier::new(rules);
    let mut levels = Vec::new();
    loop {
        let mut ranks =
            Vec::from_iter(frontier.boards().map(|board| rank_of(board.tiles()) as u32));
        ranks.sort_unstable();
        levels.push(ranks);
        if levels.len() > depth as usize {
            return Ok(Some(Census::Near(levels)));
        }
        if frontier.boards().len() > LARGEST_LEVEL {
            return Ok(None);
        }
        frontier.advance(cancel)?;
    }
}

pub(super) fn key_of(board: &Board, rules: &Rules) -> Key {
    rules.canonical(board).tiles().into()
}

pub(super) fn check_sometimes(cancel: &Cancel, index: usize) -> Result<()> {
    if index % 4096 == 4095 {
        cancel.check()?;
    }
    Ok(())
}
