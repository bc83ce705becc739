//! How a board is searched where no table has its distance.
//!
//! Where the goal has few numberings, each is a plain puzzle, and the shortest of their solutions is
//! the answer. Otherwise the rules are searched as they are.

use super::setup::{Solver, TableAndMap};
use crate::{
    puzzle::{Board, GoalMap, Metric, Move, Order, Rules, Size},
    search::{Collected, Conflicts, Descent, Guided, Heuristic, Search, Start},
    support::Cancel,
    table::{Kind, Result},
};

/// Eight alike tiles have so many, as has the upper half of 4x4.
const MOST_NUMBERINGS: u64 = 40_320;

pub(super) struct Routes<'t> {
    solver: Solver<'t>,
    /// Whether boards are to be numbered in every way.
    is_numbered: bool,
    routes: Vec<Route<'t>>,
    pub search: Search<'t>,
}

/// A goal, and a heuristic for the goal that the map carries it to.
struct Route<'t> {
    goal: Board,
    map: GoalMap,
    heuristic: Box<dyn Heuristic + 't>,
}

impl<'t> Solver<'t> {
    /// `table` is this solver's own, which is not exact. The question's clock has started.
    pub(super) fn routes(
        &self,
        table: Option<TableAndMap<'t>>,
        search: Search<'t>,
    ) -> Result<Routes<'t>> {
        let rules = &self.rules;
        let has_plain_tables =
            rules.metric() == Metric::Single || rules.size() == Size::FIFTEEN_PUZZLE;
        if rules.has_plain_goal() || !has_plain_tables || rules.numbering_count() > MOST_NUMBERINGS
        {
            return Ok(Routes {
                solver: self.clone(),
                is_numbered: false,
                routes: vec![self.route(table)],
                search,
            });
        }
        let mut routes = Vec::new();
        for goal in rules.goals() {
            let solver = self.for_rules(Rules::new(&goal).with_metric(rules.metric()));
            routes.push(solver.route(solver.find_table(&search.cancel)?));
        }
        Ok(Routes { solver: self.clone(), is_numbered: true, routes, search })
    }

    fn route(&self, table: Option<TableAndMap<'t>>) -> Route<'t> {
        let rules = &self.rules;
        let mut map = GoalMap::IDENTITY;
        let heuristic: Box<dyn Heuristic> = match table {
            Some((Kind::Patterns(tables), to_their_goal)) => {
                map = to_their_goal;
                match tables.collection {
                    Some(collection) => Box::new(Collected::new(tables, collection)),
                    None => Box::new(tables),
                }
            }
            Some((table, map)) if table.is_exact() => {
                Box::new(LookedUp { rules: rules.clone(), table, map })
            }
            None if rules.is_plain() => Box::new(Conflicts::new(&rules.goal)),
            _ => {
                let tablebase = self.tablebase;
                let own = rules.clone();
                let build = move |cancel: &Cancel| match tablebase {
                    Some(tablebase) => tablebase.guides(&own, cancel),
                    None => Ok(Vec::new()),
                };
                let guides = table.map(|(table, _)| table.guides(rules));
                Box::new(Guided::new(rules, guides, Box::new(build)))
            }
        };
        Route { goal: rules.goal, map, heuristic }
    }
}

impl Routes<'_> {
    pub fn solve(&self, board: &Board, order: Order) -> Result<Vec<Move>> {
        let beam = |effort| self.solver.beam(board, effort, &self.search.cancel);
        self.search.solve(&self.starts(board)?, order, &beam)
    }

    pub fn distance(&self, board: &Board) -> Result<u32> {
        let beam = |effort| self.solver.beam(board, effort, &self.search.cancel);
        self.search.distance(&self.starts(board)?, &beam)
    }

    /// Whether the board has a solution of this length, given that it has none shorter.
    pub fn is_within(&self, board: &Board, length: u32) -> Result<bool> {
        self.search.is_within(&self.starts(board)?, length)
    }

    fn starts(&self, board: &Board) -> Result<Vec<Start<'_>>> {
        let mut starts = Vec::new();
        for Route { goal, map, heuristic } in &self.routes {
            if !self.is_numbered {
                starts.push(Start::new(&**heuristic, map, board)?);
                continue;
            }
            for board in self.solver.rules.numberings(board).filter(|board| board.can_reach(goal)) {
                starts.push(Start::new(&**heuristic, map, &board)?);
            }
        }
        Ok(starts)
    }
}

/// A table that has every distance leaves nothing to search.
struct LookedUp<'t> {
    rules: Rules,
    table: Kind<'t>,
    map: GoalMap,
}

impl Heuristic for LookedUp<'_> {
    fn metric(&self) -> Metric {
        self.rules.metric()
    }

    fn estimate(&self, board: &Board) -> Result<u32> {
        self.table.distance(board, &self.rules, &self.map)
    }

    fn descend(
        &self,
        board: &Board,
        _: u16,
        bound: u32,
        descent: &Descent,
    ) -> Result<Option<Vec<Move>>> {
        let mut moves = Vec::new();
        let length = self.table.walk(
            board,
            &self.rules,
            &self.map,
            self.map.order(descent.order),
            |way| moves.push(self.map.way_back(way)),
        )?;
        Ok((length == bound).then_some(moves))
    }
}
