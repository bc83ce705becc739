//! The options, settled, and the tables that serve them.

use std::{
    fmt::Display,
    io::{self, IsTerminal},
    path::Path,
    sync::Once,
    time::Duration,
};

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use slidebase::{
    Board, BuildOptions, Effort, Error, Goal, Metric, Notation, Order, ReadOptions, Rules, Size,
    Solver, Table, Tablebase,
    raw::{HeldTable, Labelled, Labels, Target},
};

use super::{
    advice::{self, described, gen_command, with_option},
    json::RulesJson,
    options::{Format, Options, Timeout},
    overwrite,
};
use crate::{report::note, signals};

/// `cargo xtask table` writes it. To search it in a build script would compile the library twice.
static BUILT_IN: &[u8] = include_bytes!("../../data/3x3.sbt");
/// Beyond 4x4, a proof can take longer than anyone would wait.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Context {
    pub options: Options,
    pub reading: ReadOptions,
    pub notation: Notation,
    /// The rules for commands that read no board.
    pub rules: Rules,
    /// It lasts as long as the program, because a signal's handler looks at it.
    pub tables: &'static Tablebase,
}

impl Context {
    pub fn new(options: Options) -> Result<Self> {
        let mut tables = Tablebase::new().with_built_in(BUILT_IN);
        if let Some(directory) = Tablebase::usual_directory() {
            tables = tables.with_directory(directory);
        }
        if let Some(threads) = options.threads {
            tables = tables.with_threads(threads);
        }
        let tables = &*Box::leak(Box::new(tables));
        signals::report_lost_tables(tables)?;
        let given =
            options.table.as_deref().map(|path| open(tables, path, &options)).transpose()?;
        let of_table = given.map(|held| held.table.rules());
        let mut reading = read_options(&options, of_table.as_ref())?;
        if let (None, Some(solution)) = (reading.size, &options.from_solution) {
            reading.size = smallest_square(solution, &reading.goal, options.moves.into());
        }
        let rules = rules_of(&reading)?;
        // Pairs and records may still need other tables.
        if let Some(held) = given
            && !may_serve(&held.table, &rules)
        {
            bail!(
                "{}: a table for {} does not fit the goal {}; leave out --table, or run: {} -o FILE",
                held.origin,
                described(&held.table.rules()),
                described(&rules),
                gen_command(&rules)
            );
        }
        Ok(Self { notation: options.moves.into(), options, reading, rules, tables })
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
            "`{name}` needs shortest solutions, so it refuses --fast; follow one solution from `query --fast` instead"
        );
        Ok(())
    }

    pub fn order(&self) -> Order {
        self.options.order.unwrap_or_default()
    }

    pub fn threads(&self) -> usize {
        self.tables.threads()
    }

    /// For the subcommands that know only distinct tiles and single moves.
    pub fn refuse_rules(&self, name: &str, reason: &str) -> Result<()> {
        ensure!(
            self.rules.is_plain(),
            "`{name}` takes no alike tiles, `?` or multi-tile moves: {reason}"
        );
        Ok(())
    }

    /// The rules as JSON gives them. Programs that have never heard of a metric see none.
    pub fn rules_json(&self, rules: &Rules, labels: &Labels) -> RulesJson {
        let is_multi = |rules: &Rules| rules.metric() != Metric::Single;
        let shows_metric =
            self.options.metric.is_some() || is_multi(&self.rules) || is_multi(rules);
        RulesJson::new(rules, labels, shows_metric)
    }

    /// Whether these boards are searched, and not looked up.
    pub fn needs_search(&self, rules: &Rules) -> bool {
        !slidebase::raw::Plan::never_searches(rules) && self.solver(rules).plan().needs_search()
    }

    /// Tells a person, once, that a file would spare the wait.
    pub fn advise_tables(&self, rules: &Rules) {
        static ADVISED: Once = Once::new();
        if ADVISED.is_completed() || self.effort().is_some() {
            return;
        }
        let solver = self.solver(rules);
        let waited_for = if solver.plan().may_look_up() {
            "searching without a table"
        } else if solver.plan().builds_while_waiting() {
            "building small tables in memory"
        } else {
            return;
        };
        ADVISED.call_once(|| {
            if io::stderr().is_terminal()
                && let Some(command) = self.command_for_lacking_file(rules)
            {
                note(format_args!("{waited_for}; for answers at once, run: {command}"));
            }
        });
    }

    /// A goal that is too large for a table of its own may be searched with the plain one.
    fn command_for_lacking_file(&self, rules: &Rules) -> Option<String> {
        let wanted = self.solver(rules).plan().file_rules();
        self.solver(&wanted).plan().lacks_file().then(|| gen_command(&wanted))
    }

    pub fn timeout(&self, rules: &Rules) -> Option<Duration> {
        let size = rules.size();
        let is_soon_done =
            size.has_full_table() || size == Size::FIFTEEN_PUZZLE || self.effort().is_some();
        self.options
            .timeout
            .map_or((!is_soon_done).then_some(DEFAULT_TIMEOUT), |Timeout(given)| given)
    }

    /// A solver with the options' order and timeout.
    pub fn solver(&self, rules: &Rules) -> Solver<'_> {
        let solver = self.tables.solver(rules.clone()).with_order(self.order());
        match self.timeout(rules) {
            Some(timeout) => solver.with_timeout(timeout),
            None => solver,
        }
    }

    /// Adds the table's name and the remedy to an error that was met under these rules.
    pub fn explain(&self, error: Error, rules: &Rules) -> anyhow::Error {
        // A rebuild would replace whatever has been put in the table's place.
        if matches!(error, Error::Damaged { .. }) && self.tables.changed_file().is_some() {
            return anyhow!("{error}; run the command again, and replace a table only by renaming");
        }
        advice::explain(error, rules, self.solver(rules).plan().table_in_use())
    }

    /// The table for the options' own rules.
    pub fn table(&self) -> Result<&HeldTable> {
        let rules = &self.rules;
        BuildOptions::default().recipe(rules)?;
        self.solver(rules).plan().table().map_err(|error| self.explain(error, rules))
    }

    /// What to say of a search that ran out of time.
    pub fn timed_out(&self, rules: &Rules, timeout: &impl Display) -> String {
        let command = self.command_for_lacking_file(rules);
        let tables = command
            .map_or(String::new(), |command| format!(", and `{command}` makes proofs quicker"));
        format!("{timeout}. --fast solves it with no proof, --timeout none waits{tables}")
    }
}

/// A picture may be solved from the plain table, even where it could have a file of its own.
fn may_serve(table: &Table<impl AsRef<[u8]>>, rules: &Rules) -> bool {
    table.serves(rules) || table.serves(&Rules::new(&rules.goal()).with_metric(rules.metric()))
}

/// The smallest square, from 3x3, on which these moves can end at the goal.
fn smallest_square(solution: &str, goal: &Target, notation: Notation) -> Option<Size> {
    let fits = |goal: Board| Labelled::from(notation).board_solved_by(&goal, solution).is_ok();
    let mut squares = (3..).map_while(|side| Size::new(side, side).ok());
    squares.find(|&size| goal.rules(size).is_ok_and(|rules| fits(rules.goal())))
}

fn rules_of(reading: &ReadOptions) -> Result<Rules> {
    Ok(reading.goal.rules_or_default(reading.size)?.with_metric(reading.metric.unwrap_or_default()))
}

/// A `--table`'s size and goal stand in for those that are not given.
fn read_options(options: &Options, of_table: Option<&Rules>) -> Result<ReadOptions> {
    let mut reading = ReadOptions::default();
    reading.size = options.size;
    reading.blank = options.blank.clone().unwrap_or_default();
    reading.pairs = options.pairs;
    reading.strict = options.strict;
    reading.header = options.header;
    reading.encoding = options.encoding.unwrap_or_default();
    reading.metric = options.metric.or(of_table.map(Rules::metric));
    reading.board_field.clone_from(&options.board_field);
    reading.goal_field.clone_from(&options.goal_field);
    let table_size = of_table.map(Rules::size);
    if let Some(text) = &options.goal {
        if let Err(error) = reading.set_goal(text) {
            reading.size = options.size.or(table_size);
            reading.set_goal(text).map_err(|_| anyhow!(with_option(&error))).context("--goal")?;
        }
    } else if let Some(rules) =
        of_table.filter(|_| options.size.is_none() || options.size == table_size)
    {
        reading.goal = if rules.has_plain_goal() {
            Goal::of(&rules.goal()).into()
        } else {
            rules.clone().with_metric(Metric::Single).into()
        };
    }
    reading.size = options.size.or(reading.goal.size()).or(table_size);
    Ok(reading)
}

/// Opens `--table`. The options only help to name the command that rebuilds it.
fn open<'t>(tables: &'t Tablebase, path: &Path, options: &Options) -> Result<&'t HeldTable> {
    overwrite::refuse_stdout(path)?;
    tables.open(path).or_else(|error| {
        let mut reading = read_options(options, None).unwrap_or_default();
        let named_size = || path.file_stem()?.to_str()?.split('-').next()?.parse().ok();
        reading.size = reading.size.or_else(named_size);
        let rules = rules_of(&reading)?.with_metric(options.metric.unwrap_or_default());
        Err(advice::explain(error, &rules, None))
    })
}
