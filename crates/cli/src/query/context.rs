//! The options, settled, and the tables that serve them.

use std::num::NonZeroUsize;

use anyhow::{Context as _, Result};
use slidebase::{Board, Goal, Notation, ReadOptions, Size, Solver};

use super::{
    args::{Format, Options},
    tables::{Loaded, Tables},
};

pub struct Context {
    pub options: Options,
    pub reading: ReadOptions,
    pub notation: Notation,
    pub tables: Tables,
}

impl Context {
    pub fn new(options: Options) -> Result<Self> {
        let given =
            options.table.as_deref().map(|path| Loaded::open(path, &options)).transpose()?;
        let table_goal = given.as_ref().map(|loaded| loaded.table.goal());
        let table_size = table_goal.map(|goal| goal.size());
        let goal = match &options.goal {
            Some(text) => {
                let goal = Goal::parse(text, options.size);
                goal.or_else(|error| Goal::parse(text, options.size.or(table_size)).or(Err(error)))
                    .context("--goal")?
            }
            None => (table_goal.filter(|goal| options.size.is_none_or(|size| size == goal.size())))
                .map_or(Goal::default(), |goal| Goal::of(&goal)),
        };
        let mut reading = ReadOptions::default();
        reading.size = options.size.or(goal.size()).or(table_size);
        (reading.goal, reading.pairs, reading.strict) = (goal, options.pairs, options.strict);

        let default_goal = goal.board(reading.size.unwrap_or(Size::EIGHT_PUZZLE))?;
        let tables = Tables::new(given, &default_goal, options.threads)?;
        Ok(Self { notation: options.moves.into(), options, reading, tables })
    }

    /// The goal for commands that read no board.
    pub fn default_goal(&self) -> Result<Board> {
        Ok(self.reading.goal.board(self.reading.size.unwrap_or(Size::EIGHT_PUZZLE))?)
    }

    pub fn is_json(&self) -> bool {
        self.options.format == Format::Json
    }

    pub fn threads(&self) -> usize {
        self.options
            .threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
    }

    /// A solver with the options' order and timeout. With no table, it knows only parity.
    pub fn solver(
        &self,
        loaded: Option<&'static Loaded>,
        goal: &Board,
    ) -> Result<Solver<'static>, slidebase::Error> {
        let solver = loaded.map_or_else(
            || Ok(Solver::without_table(goal)),
            |loaded| loaded.table.solver_for(goal),
        )?;
        let solver = solver.with_order(self.options.order);
        Ok(match self.options.timeout {
            Some(timeout) => solver.with_timeout(timeout),
            None => solver,
        })
    }
}
