//! The options, settled, and the tables that serve them.

use std::{num::NonZeroUsize, path::Path, time::Duration};

use anyhow::{Context as _, Result, bail, ensure};
use slidebase::{
    Board, Effort, Error, Goal, HeldTable, Notation, ReadOptions, Size, Solver, Tablebase,
};

use super::{
    advice::{self, gen_command, with_option},
    options::{Format, Options, Timeout},
};
use crate::directory::table_directory;

static BUILT_IN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/3x3.sbt"));
/// Beyond 4x4, a proof can take longer than anyone would wait.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Context {
    pub options: Options,
    pub reading: ReadOptions,
    pub notation: Notation,
    /// The goal for commands that read no board.
    pub goal: Board,
    pub tables: Tablebase,
}

impl Context {
    pub fn new(options: Options) -> Result<Self> {
        let mut tables = Tablebase::new().with_built_in(BUILT_IN);
        if let Some(directory) = table_directory() {
            tables = tables.with_directory(directory);
        }
        if let Some(threads) = options.threads {
            tables = tables.with_threads(threads);
        }
        let given =
            options.table.as_deref().map(|path| open(&tables, path, &options)).transpose()?;
        let table_goal = given.map(|held| held.table.goal());
        let table_size = table_goal.map(|goal| goal.size());
        let goal = match &options.goal {
            Some(text) => Goal::parse(text, options.size)
                .or_else(|error| Goal::parse(text, options.size.or(table_size)).or(Err(error)))
                .map_err(|error| anyhow::Error::msg(with_option(&error)))
                .context("--goal")?,
            None => (table_goal.filter(|goal| options.size.is_none_or(|size| size == goal.size())))
                .map_or(Goal::default(), |goal| Goal::of(&goal)),
        };
        let mut reading = ReadOptions::default();
        reading.size = options.size.or(goal.size()).or(table_size);
        (reading.goal, reading.pairs, reading.strict) = (goal, options.pairs, options.strict);
        reading.board_field.clone_from(&options.board_field);

        let goal = goal.board(reading.size.unwrap_or(Size::EIGHT_PUZZLE))?;
        // Pairs and records may still need other tables.
        if let Some(held) = given
            && let Err(error) = held.table.solver_for(&goal)
        {
            bail!(
                "{}: {error}; leave out --table, or run: {} -o FILE",
                held.origin,
                gen_command(&goal)
            );
        }
        Ok(Self { notation: options.moves.into(), options, reading, goal, tables })
    }

    pub fn is_json(&self) -> bool {
        self.options.format == Format::Json
    }

    /// `None` where answers are to be proved shortest.
    pub fn effort(&self) -> Option<Effort> {
        self.options.effort.or(self.options.fast.then(Effort::default))
    }

    /// For the subcommands whose answers would be wrong without a proof.
    pub fn refuse_fast(&self, name: &str) -> Result<()> {
        ensure!(
            self.effort().is_none(),
            "`{name}` is exact, and refuses --fast; follow one solution from `query --fast` instead"
        );
        Ok(())
    }

    pub fn threads(&self) -> usize {
        self.options
            .threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
    }

    pub fn timeout(&self, size: Size) -> Option<Duration> {
        let has_default =
            !size.has_full_table() && size != Size::FIFTEEN_PUZZLE && self.effort().is_none();
        self.options.timeout.map_or(has_default.then_some(DEFAULT_TIMEOUT), |Timeout(given)| given)
    }

    /// A solver with the options' order and timeout.
    pub fn solver(&self, goal: &Board) -> Solver<'_> {
        let solver = self.tables.solver(goal).with_order(self.options.order.unwrap_or_default());
        match self.timeout(goal.size()) {
            Some(timeout) => solver.with_timeout(timeout),
            None => solver,
        }
    }

    /// Adds the table's name and the remedy to an error that was met on the way to `goal`.
    pub fn explain(&self, error: Error, goal: &Board) -> anyhow::Error {
        advice::explain(error, goal, || self.tables.table(goal).ok()?)
    }

    /// The table for the options' own goal.
    pub fn table(&self) -> Result<&HeldTable> {
        let (held, size) = (
            self.tables.table(&self.goal).map_err(|error| self.explain(error, &self.goal))?,
            self.goal.size(),
        );
        held.with_context(|| match size.has_table() {
            true => format!(
                "there is no table for {size}; to build it, run: {}",
                gen_command(&self.goal)
            ),
            false => format!("{size} has no table: tables end at 25 cells"),
        })
    }

    /// What to say of a search that ran out of time.
    pub fn timed_out(&self, goal: &Board, lower_bound: u32) -> String {
        let lacks_file =
            goal.size().has_table() && matches!(self.tables.table_at_hand(goal), Ok(None));
        let tables = if lacks_file {
            format!(", and `{}` makes proofs quicker", gen_command(goal))
        } else {
            String::new()
        };
        format!(
            "timed out; the board needs at least {lower_bound} moves. --fast solves it with no proof, --timeout none waits{tables}"
        )
    }
}

/// Opens `--table`. The options only help to name the command that rebuilds it.
fn open<'t>(tables: &'t Tablebase, path: &Path, options: &Options) -> Result<&'t HeldTable> {
    tables.open(path).or_else(|error| {
        let goal = options
            .goal
            .as_ref()
            .and_then(|text| Goal::parse(text, options.size).ok())
            .unwrap_or_default();
        let named_size = || path.file_stem()?.to_str()?.split('-').next()?.parse().ok();
        let size = options.size.or(goal.size()).or_else(named_size).unwrap_or(Size::EIGHT_PUZZLE);
        Err(advice::explain(error, &goal.board(size)?, || None))
    })
}
