//! What a method knows of a board's distance before any search.

use super::{
    probe::{Method, Probe},
    routes::Route,
};
use crate::{puzzle::Board, table::Result};

impl Probe<'_> {
    /// A table's distance, or the bound that a search would start from.
    pub fn estimate(&self, board: &Board) -> Result<u32> {
        let Method::Search(routes) = self.method else { return self.distance(board) };
        let numberings = match &routes.numbered {
            Some(rules) => Vec::from_iter(rules.numberings(board)),
            None => vec![*board],
        };
        let mut least = u32::MAX;
        for Route { goal, map, heuristic } in &routes.routes {
            let may_reach = |board: &&Board| routes.numbered.is_none() || board.can_reach(goal);
            for board in numberings.iter().filter(may_reach) {
                least = least.min(heuristic.estimate(&map.board(board))?);
            }
        }
        Ok(least)
    }
}
