//! The plan: it gets the tables that were chosen, and sets up the walk or the search.

use std::fmt;

use super::{
    beam,
    choice::{Bound, Choice, Wait, choose},
    probe::{Method, Probe},
    routes::{LookedUp, Route, Routes},
};
use crate::{
    puzzle::{Board, Gaps, GoalMap, Move, Rules},
    search::{Collected, Conflicts, Effort, Guided, Heuristic, Search},
    support::{Cancel, Limits},
    table::{Error, Exact, Guide, HeldTable, Kind, Recipe, Result, Table, Tablebase, Watched},
};

/// An easy board is solved within so many nodes, long before a table could be built for it.
const NODES_BEFORE_WAITING: u64 = 100_000;

/// How the boards of one set of rules are answered. Every question of a [`Solver`](crate::Solver) asks it.
#[derive(Clone)]
pub struct Plan<'t> {
    pub(crate) rules: Rules,
    choice: Choice,
    /// The table, where it was known when the plan was made.
    known: Option<Kind<'t>>,
    /// Where tables are looked for and built, when a question needs them.
    tablebase: Option<&'t Tablebase>,
    /// Without a tablebase, the file of the one table.
    file: Option<&'t Watched>,
    /// False where the caller looks at the files itself.
    watches_files: bool,
}

impl<'t> Plan<'t> {
    pub(crate) fn new(
        rules: Rules,
        known: Option<Kind<'t>>,
        tablebase: Option<&'t Tablebase>,
    ) -> Self {
        let mut plan = Self {
            choice: choose(&rules),
            rules,
            known,
            tablebase,
            file: None,
            watches_files: true,
        };
        plan.known = known.or_else(|| plan.held(Wait::Moment).map(|(_, kind)| kind));
        plan
    }

    /// The plan that uses this table alone, where it serves the rules.
    pub(crate) fn of_table(rules: Rules, table: &'t Table<impl AsRef<[u8]>>) -> Self {
        let known = table.kind_for(&rules);
        Self { file: table.file.as_deref(), ..Self::new(rules, known, None) }
    }

    /// Does work that reads tables. It fails where one's file has changed, and a fault names the file.
    #[inline]
    pub(crate) fn watch<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        // Looking first too keeps it from reading a file that has been cut short.
        self.check_files()?;
        let result = work();
        self.check_files()?;
        result.map_err(|error| self.name_file(error))
    }

    /// The same plan, for a caller that calls [`check_files`](Self::check_files) on this one around its work.
    pub(crate) fn unwatched(&self) -> Self {
        Self { watches_files: false, ..self.clone() }
    }

    pub(crate) fn check_files(&self) -> Result<()> {
        if !self.watches_files {
            return Ok(());
        }
        self.file.map_or(Ok(()), Watched::check)?;
        self.tablebase.map_or(Ok(()), |tablebase| tablebase.check_files(self.rules.size()))
    }

    #[cold]
    fn name_file(&self, error: Error) -> Error {
        match self.file.or_else(|| self.table_in_use()?.table.file.as_deref()) {
            Some(file) => error.of_table(&file.path),
            None => error,
        }
    }

    /// Puts a question to the table, or to a search.
    #[inline]
    pub(crate) fn ask<T>(
        &self,
        limits: Limits<'t>,
        mut question: impl FnMut(&Probe) -> Result<T>,
    ) -> Result<T> {
        let cancel = Cancel::start(limits);
        if self.would_wait(&cancel)? {
            let trial = self.search_on_budget(limits, NODES_BEFORE_WAITING)?;
            let answer = question(&self.probe(&trial));
            if !trial.ran_out(&answer) {
                return answer;
            }
        }
        question(&self.probe(&self.method(cancel)?))
    }

    /// Puts a question to the table at hand, or to a search. `None` where that runs out of nodes.
    pub(crate) fn ask_on_budget<T>(
        &self,
        limits: Limits<'t>,
        nodes: u64,
        question: impl FnOnce(&Probe) -> Result<T>,
    ) -> Result<Option<T>> {
        let method = match self.at_hand(&Cancel::start(limits))? {
            Some(Kind::Exact(table)) => Method::Table(table),
            // Without a tablebase, the search builds no tables of its own.
            bounds => {
                Self::new(self.rules.clone(), bounds, None).search_on_budget(limits, nodes)?
            }
        };
        let answer = question(&self.probe(&method));
        if method.ran_out(&answer) { Ok(None) } else { answer.map(Some) }
    }

    /// The table's walk, or else a search with the best bounds that can be had.
    #[inline]
    pub(crate) fn method(&self, cancel: Cancel<'t>) -> Result<Method<'t>> {
        match self.table_after(Wait::ForProof, &cancel)? {
            Some(Kind::Exact(table)) => Ok(Method::Table(table)),
            bounds => self.search(bounds, Search::new(cancel, self.rules.metric())),
        }
    }

    pub(crate) fn probe<'p>(&'p self, method: &'p Method) -> Probe<'p> {
        Probe { rules: &self.rules, method }
    }

    /// Whether a proof would have to wait for a table to be built.
    #[inline]
    fn would_wait(&self, cancel: &Cancel) -> Result<bool> {
        if self.known.is_some() || !matches!(self.choice.in_memory, Some((_, Wait::ForProof))) {
            return Ok(false);
        }
        Ok(self.held(Wait::ForProof).is_none() && self.at_hand(cancel)?.is_none())
    }

    /// A search with the table at hand, which gives up after so many nodes.
    fn search_on_budget(&self, limits: Limits<'t>, nodes: u64) -> Result<Method<'t>> {
        let cancel = Cancel::start(limits);
        let bounds = self.at_hand(&cancel)?;
        self.search(bounds, Search::new(cancel, self.rules.metric()).with_budget(nodes))
    }

    /// For a question in a hurry: a search of so many nodes, where that has a fair chance of a proof.
    pub(crate) fn quick_proof(&self, limits: Limits<'t>, nodes: u64) -> Result<Option<Method<'t>>> {
        let is_likely =
            self.choice.has_quick_proofs && self.at_hand(&Cancel::start(limits))?.is_some();
        is_likely.then(|| self.search_on_budget(limits, nodes)).transpose()
    }

    fn search(&self, bounds: Option<Kind<'t>>, search: Search<'t>) -> Result<Method<'t>> {
        let mut routes = Vec::new();
        if self.choice.is_numbered {
            for goal in self.rules.goals() {
                let plan = self.for_rules(self.rules.with_goal(&goal));
                routes.push(plan.route(plan.table_after(Wait::ForProof, &search.cancel)?));
            }
        } else {
            routes.push(self.route(bounds));
        }
        let numbered = self.choice.is_numbered.then(|| self.rules.clone());
        let plan = self.clone();
        let beam = Box::new(move |board: &Board, effort, cancel: &Cancel| {
            plan.some_solution(board, effort, cancel)
        });
        Ok(Method::Search(Box::new(Routes { routes, numbered, beam, search })))
    }

    /// The heuristic that makes the most of this table.
    fn route(&self, table: Option<Kind<'t>>) -> Route<'t> {
        let rules = &self.rules;
        let mut map = GoalMap::IDENTITY;
        let heuristic: Box<dyn Heuristic> = match (table, self.choice.bound) {
            (Some(Kind::Exact(table)), _) => Box::new(LookedUp { rules: rules.clone(), table }),
            (Some(Kind::Patterns(tables, to_their_goal)), _) => {
                map = to_their_goal;
                match tables.collection {
                    Some(collection) => Box::new(Collected::new(tables, collection)),
                    None => Box::new(tables),
                }
            }
            (Some(Kind::Guides(tables)), _) => self.guided(Some(tables.guides(rules))),
            (None, Bound::Gaps) => self.guided(None),
            (None, Bound::Conflicts) => Box::new(Conflicts::new(&rules.goal)),
        };
        Route { goal: rules.goal, map, heuristic }
    }

    /// Without `guides`, the search asks for some once it has run long.
    fn guided(&self, guides: Option<Vec<Guide<'t>>>) -> Box<dyn Heuristic + 't> {
        let plan = Self::new(self.rules.clone(), None, self.tablebase);
        let build = move |cancel: &Cancel| match plan.table_after(Wait::ForLongSearch, cancel)? {
            Some(Kind::Guides(tables) | Kind::Exact(Exact::Arrangements(tables))) => {
                Ok(tables.guides(&plan.rules))
            }
            _ => Ok(Vec::new()),
        };
        Box::new(Guided::new(&self.rules, guides, Box::new(build)))
    }

    /// What is known of a board's distance without a table.
    pub(crate) fn lower_bound(&self, board: &Board) -> u32 {
        match self.choice.bound {
            Bound::Conflicts => Conflicts::new(&self.rules.goal).lower_bound(board),
            Bound::Gaps => Gaps::new(&self.rules).lower_bound(board),
        }
    }

    /// A short solution with no proof. Tables that are at hand make it shorter.
    pub(crate) fn some_solution(
        &self,
        board: &Board,
        effort: Effort,
        cancel: &Cancel,
    ) -> Result<Vec<Move>> {
        let table_for = |rules| self.for_rules(rules).at_hand(cancel);
        beam::solve(&self.rules, board, table_for, effort, cancel)
    }

    /// The plan for other rules, with the same tables.
    fn for_rules(&self, rules: Rules) -> Self {
        let known = self.known.filter(|_| rules == self.rules);
        Self::new(rules, known, self.tablebase)
    }

    /// The table, if the plan has it without asking the tablebase.
    #[inline]
    pub(crate) fn known(&self) -> Option<&Kind<'t>> {
        self.known.as_ref()
    }

    /// The table for questions that can do without one. It does not depend on what was asked before.
    pub(crate) fn at_hand(&self, cancel: &Cancel) -> Result<Option<Kind<'t>>> {
        self.table_after(Wait::Moment, cancel)
    }

    /// The table with every distance, where it is at hand.
    pub(crate) fn exact_at_hand(&self, limits: Limits) -> Result<Option<Exact<'t>>> {
        if !self.may_look_up() {
            return Ok(None);
        }
        match self.at_hand(&Cancel::start(limits))? {
            Some(Kind::Exact(table)) => Ok(Some(table)),
            _ => Ok(None),
        }
    }

    /// The table with every distance, for questions about all boards at once.
    pub(crate) fn exact(&self, limits: Limits) -> Result<Exact<'t>> {
        if !self.may_look_up() {
            return Err(Error::unsupported(format!(
                "this needs a full table, and this {} goal has none; a full table holds at most 12 \
                 cells, or 2^29 different boards with alike tiles, `?` or multi-tile moves",
                self.rules.size()
            )));
        }
        self.exact_at_hand(limits)?.ok_or_else(|| self.missing_table())
    }

    /// As [`exact`](Self::exact), but the table of a missing file is built in memory, however large.
    pub(crate) fn build_exact(&self, limits: Limits) -> Result<Exact<'t>> {
        let (Some(tablebase), Some(&recipe)) = (self.tablebase, self.choice.files.first()) else {
            return Err(self.missing_table());
        };
        let built = tablebase.build(&self.rules, recipe, &Cancel::start(limits))?;
        match built.and_then(|held| held.table.kind_for(&self.rules)) {
            Some(Kind::Exact(table)) => Ok(table),
            _ => Err(self.missing_table()),
        }
    }

    /// The table, if there is a file or one can be built within this wait.
    #[inline]
    fn table_after(&self, wait: Wait, cancel: &Cancel) -> Result<Option<Kind<'t>>> {
        if self.known.is_some() {
            return Ok(self.known);
        }
        Ok(self.find(wait, cancel)?.and_then(|held| held.table.kind_for(&self.rules)))
    }

    /// What this question would be willing to wait for, if there is no file.
    fn worth_building(&self, wait: Wait) -> Option<Recipe> {
        self.choice.in_memory.filter(|&(_, needed)| needed <= wait).map(|(recipe, _)| recipe)
    }

    /// A table that the tablebase holds already, and that this question would have waited for.
    fn held(&self, wait: Wait) -> Option<(&'t HeldTable, Kind<'t>)> {
        let takes_built = wait > Wait::Moment || self.worth_building(wait).is_some();
        self.tablebase?.serving(&self.rules, takes_built)
    }

    /// A table that is held, else a file or the built-in table, else one that is built now.
    fn find(&self, wait: Wait, cancel: &Cancel) -> Result<Option<&'t HeldTable>> {
        let Some(tablebase) = self.tablebase else { return Ok(None) };
        if let Some((held, _)) = self.held(wait) {
            return Ok(Some(held));
        }
        if let found @ Some(_) = tablebase.find(&self.rules, self.choice.files)? {
            return Ok(found);
        }
        match self.worth_building(wait) {
            // It is done within a deadline's tolerance, and then no board needs a search.
            Some(Recipe::Full) => {
                tablebase.build(&self.rules, Recipe::Full, &Cancel::start(cancel.limits.untimed()))
            }
            Some(recipe) => tablebase.build(&self.rules, recipe, cancel),
            None => Ok(None),
        }
    }

    fn missing_table(&self) -> Error {
        let bytes = self.choice.files.first().map_or(0, |recipe| recipe.file_length(&self.rules));
        Error::MissingTable { goal: self.rules.goal, bytes }
    }

    fn limits(&self) -> Limits<'t> {
        Limits {
            threads: self.tablebase.and_then(|tablebase| tablebase.threads),
            ..Limits::default()
        }
    }

    /// Whether these rules can have a table with every distance. Otherwise their boards are searched.
    pub fn may_look_up(&self) -> bool {
        self.choice.files.first().is_some_and(|recipe| recipe.is_exact())
    }

    /// Whether boards under these rules are always answered at once, whatever tables there are.
    /// It is quicker to ask than a plan is to make.
    pub fn never_searches(rules: &Rules) -> bool {
        matches!(choose(rules).in_memory, Some((_, Wait::Moment)))
    }

    /// Whether boards are searched, and not answered at once from a file or a table that is built in a moment.
    pub fn needs_search(&self) -> bool {
        !self.may_look_up() || self.lacks_file()
    }

    /// Whether a search with no file builds small tables in memory while the caller waits.
    pub fn builds_while_waiting(&self) -> bool {
        self.choice.has_quick_proofs && !self.may_look_up()
    }

    /// The rules whose file serves these boards: their own, or else those of their tiles' numbering.
    pub fn file_rules(&self) -> Rules {
        if self.choice.files.is_empty() {
            self.rules.with_goal(&self.rules.goal)
        } else {
            self.rules.clone()
        }
    }

    /// Whether a file would make answers quicker, and there is none.
    pub fn lacks_file(&self) -> bool {
        !self.choice.files.is_empty()
            && self.worth_building(Wait::Moment).is_none()
            && matches!(self.at_hand(&Cancel::start(self.limits())), Ok(None))
    }

    /// The tablebase's table for these rules, which is built now if a proof would wait for it.
    ///
    /// # Errors
    /// [`Error::MissingTable`], and those of opening or building a table.
    pub fn table(&self) -> Result<&'t HeldTable> {
        self.find(Wait::ForProof, &Cancel::start(self.limits()))?
            .ok_or_else(|| self.missing_table())
    }

    /// The table that questions under these rules have used so far.
    pub fn table_in_use(&self) -> Option<&'t HeldTable> {
        let of_numberings =
            || self.for_rules(self.rules.with_goal(&self.rules.goal)).held(Wait::ForLongSearch);
        self.held(Wait::ForLongSearch).or_else(of_numberings).map(|(held, _)| held)
    }
}

impl fmt::Debug for Plan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("rules", &self.rules).finish_non_exhaustive()
    }
}
