//! The options, settled, and the tables that serve them.

use std::{
    io::{self, IsTerminal},
    path::Path,
    sync::Once,
    time::Duration,
};

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use slidebase::{
    Board, Effort, Error, Goal, HeldTable, Notation, Order, Puzzles, ReadOptions, Size, Solver,
    Tablebase,
};

use super::{
    advice::{self, gen_command, with_option},
    options::{Format, Options, Timeout},
};
use crate::{directory::table_directory, report::note};

/// `cargo xtask table` writes it. To search it in a build script would compile the library twice.
static BUILT_IN: &[u8] = include_bytes!("../../data/3x3.sbt");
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
        let reading = read_options(&options, given.map(|held| held.table.goal()))?;
        let goal = reading.goal.board_or_default(reading.size)?;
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

    pub fn order(&self) -> Order {
        self.options.order.unwrap_or_default()
    }

    pub fn threads(&self) -> usize {
        self.tables.threads()
    }

    /// Whether these boards are searched, and not looked up.
    pub fn needs_search(&self, puzzles: &Puzzles) -> bool {
        match puzzles.boards().size().cells() {
            ..=10 => false,
            12 => self.lacks_file(&puzzles.goal()),
            _ => true,
        }
    }

    fn lacks_file(&self, goal: &Board) -> bool {
        goal.size().has_table() && matches!(self.tables.table_at_hand(goal), Ok(None))
    }

    /// Tells a person, once, that a file would spare the wait.
    pub fn advise_tables(&self, goal: &Board) {
        static ADVISED: Once = Once::new();
        let waited_for = match goal.size() {
            _ if self.effort().is_some() => return,
            Size::FIFTEEN_PUZZLE => "built small tables in memory",
            size if size.has_full_table() => "searching without a table",
            _ => return,
        };
        ADVISED.call_once(|| {
            if io::stderr().is_terminal() && self.lacks_file(goal) {
                note(format_args!("{waited_for}; for answers at once, run: {}", gen_command(goal)));
            }
        });
    }

    pub fn timeout(&self, size: Size) -> Option<Duration> {
        let has_default =
            !size.has_full_table() && size != Size::FIFTEEN_PUZZLE && self.effort().is_none();
        self.options.timeout.map_or(has_default.then_some(DEFAULT_TIMEOUT), |Timeout(given)| given)
    }

    /// A solver with the options' order and timeout.
    pub fn solver(&self, goal: &Board) -> Solver<'_> {
        let solver = self.tables.solver(goal).with_order(self.order());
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
        let held =
            self.tables.table(&self.goal).map_err(|error| self.explain(error, &self.goal))?;
        let size = self.goal.size();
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
        let tables = if self.lacks_file(goal) {
            format!(", and `{}` makes proofs quicker", gen_command(goal))
        } else {
            String::new()
        };
        format!(
            "timed out; the board needs at least {lower_bound} moves. --fast solves it with no proof, --timeout none waits{tables}"
        )
    }
}

/// A `--table`'s size and goal stand in for those that are not given.
fn read_options(options: &Options, table_goal: Option<Board>) -> Result<ReadOptions> {
    let mut reading = ReadOptions::default();
    reading.size = options.size;
    reading.blank = options.blank.clone().unwrap_or_default();
    reading.pairs = options.pairs;
    reading.strict = options.strict;
    reading.board_field.clone_from(&options.board_field);
    reading.goal_field.clone_from(&options.goal_field);
    let table_size = table_goal.map(|goal| goal.size());
    if let Some(text) = &options.goal {
        let as_written = reading.parse_goal(text);
        reading.size = options.size.or(table_size);
        let goal = as_written.or_else(|error| reading.parse_goal(text).or(Err(error)));
        reading.goal = goal.map_err(|error| anyhow!(with_option(&error))).context("--goal")?;
    } else if let Some(goal) =
        table_goal.filter(|_| options.size.is_none() || options.size == table_size)
    {
        reading.goal = Goal::of(&goal);
    }
    reading.size = options.size.or(reading.goal.size()).or(table_size);
    Ok(reading)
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
