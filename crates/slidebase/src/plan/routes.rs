//! How a board is searched where no table has its distance.
//!
//! Where the goal has few numberings, each is a plain puzzle, and the shortest of their solutions is
//! the answer. Otherwise the rules are searched as they are.

use crate::{
    puzzle::{Board, GoalMap, Metric, Move, Order, Rules},
    search::{Descent, Effort, Heuristic, Place, Search, Start},
    support::Cancel,
    table::{Exact, Result},
};

/// Gives some solution of a board, as an upper bound.
type Beam<'t> = Box<dyn Fn(&Board, Effort, &Cancel) -> Result<Vec<Move>> + Send + Sync + 't>;

pub(crate) struct Routes<'t> {
    pub(super) routes: Vec<Route<'t>>,
    /// The rules, where a board's alike tiles are to be numbered in every way.
    pub(super) numbered: Option<Rules>,
    pub(super) beam: Beam<'t>,
    pub search: Search<'t>,
}

/// A goal, and a heuristic for the goal that the map carries it to.
pub(super) struct Route<'t> {
    pub goal: Board,
    pub map: GoalMap,
    pub heuristic: Box<dyn Heuristic + 't>,
}

impl Routes<'_> {
    pub fn solve(&self, board: &Board, order: Order, place: &mut Place) -> Result<Vec<Move>> {
        let beam = |effort| (self.beam)(board, effort, &self.search.cancel);
        self.search.solve(&self.starts(board)?, order, &beam, place)
    }

    /// Whether the board has a solution of this length, given that it has none shorter.
    pub fn is_within(&self, board: &Board, length: u32) -> Result<bool> {
        self.search.is_within(&self.starts(board)?, length)
    }

    fn starts(&self, board: &Board) -> Result<Vec<Start<'_>>> {
        let mut starts = Vec::new();
        for Route { goal, map, heuristic } in &self.routes {
            let Some(rules) = &self.numbered else {
                starts.push(Start::new(&**heuristic, map, board)?);
                continue;
            };
            // A place counts the starts, so their order must not depend on how the board came numbered.
            let numberings = rules.numberings(&rules.canonical(board));
            for board in numberings.filter(|board| board.can_reach(goal)) {
                starts.push(Start::new(&**heuristic, map, &board)?);
            }
        }
        Ok(starts)
    }
}

/// A table that has every distance leaves nothing to search.
pub(super) struct LookedUp<'t> {
    pub rules: Rules,
    pub table: Exact<'t>,
}

impl Heuristic for LookedUp<'_> {
    fn metric(&self) -> Metric {
        self.rules.metric()
    }

    fn estimate(&self, board: &Board) -> Result<u32> {
        self.table.distance(board, &self.rules)
    }

    fn descend(
        &self,
        board: &Board,
        _: u16,
        bound: u32,
        descent: &Descent,
    ) -> Result<Option<Vec<Move>>> {
        let mut moves = Vec::new();
        let length = self.table.walk(board, &self.rules, descent.order, |way| moves.push(way))?;
        Ok((length == bound).then_some(moves))
    }
}
