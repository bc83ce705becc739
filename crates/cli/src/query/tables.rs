//! Finds the table for a goal: `--table`, the table directory, the built-in one, or a new one.

use std::{
    fmt, fs,
    io::{self, IsTerminal},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use anyhow::{Result, anyhow, bail};
use slidebase::{Board, BuildOptions, Error, Goal, Patterns, Size, Solver, Table};

use super::args::Options;
use crate::{directory::table_directory, report::note};

static BUILT_IN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/3x3.sbt"));
const MOST_CELLS_BUILT_IN_MEMORY: usize = 10;

/// A table, whatever holds its bytes.
pub trait AnyTable: Send + Sync {
    fn goal(&self) -> Board;
    fn patterns(&self) -> Option<Patterns>;
    fn solver_for(&self, goal: &Board) -> Result<Solver<'_>, Error>;
    fn verify(&self, options: &BuildOptions) -> Result<(), Error>;
}

impl<B: AsRef<[u8]> + Send + Sync> AnyTable for Table<B> {
    fn goal(&self) -> Board {
        self.goal()
    }

    fn patterns(&self) -> Option<Patterns> {
        self.patterns()
    }

    fn solver_for(&self, goal: &Board) -> Result<Solver<'_>, Error> {
        self.solver_for(goal)
    }

    fn verify(&self, options: &BuildOptions) -> Result<(), Error> {
        self.verify(options)
    }
}

pub enum Origin {
    File(PathBuf),
    BuiltIn,
    Memory,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::BuiltIn => f.write_str("built in"),
            Self::Memory => f.write_str("built in memory"),
        }
    }
}

pub struct Loaded {
    pub table: Box<dyn AnyTable>,
    pub origin: Origin,
}

impl Loaded {
    /// Opens `--table`. The options only help to name the command that rebuilds it.
    pub fn open(path: &Path, options: &Options) -> Result<Self> {
        let goal = options
            .goal
            .as_ref()
            .and_then(|text| Goal::parse(text, options.size).ok())
            .unwrap_or_default();
        let named_size = || path.file_stem()?.to_str()?.split('-').next()?.parse().ok();
        let size = options.size.or(goal.size()).or_else(named_size).unwrap_or(Size::EIGHT_PUZZLE);
        Self::open_for(path, &goal.board(size)?)
    }

    fn open_for(path: &Path, likely_goal: &Board) -> Result<Self> {
        match Table::open(path) {
            Ok(table) => Ok(Self { table: Box::new(table), origin: Origin::File(path.into()) }),
            Err(error) => {
                // Where only the entries are damaged the file is small, and its trailer tells its goal.
                let own_goal =
                    || Some(Table::from_trusted_bytes(fs::read(path).ok()?).ok()?.goal());
                let goal = matches!(error, Error::Damaged { .. }).then(own_goal).flatten();
                Err(unusable(error, path, &goal.unwrap_or(*likely_goal), None))
            }
        }
    }

    /// Adds the file's name and the remedy to an error that the table caused.
    pub fn explain(loaded: Option<&Self>, error: Error) -> anyhow::Error {
        match (loaded, &error) {
            (Some(Self { table, origin: Origin::File(path) }), Error::Damaged { .. }) => {
                unusable(error, path, &table.goal(), table.patterns())
            }
            _ => error.into(),
        }
    }

    /// As in "3x3 full table".
    pub fn kind(&self) -> String {
        let kind = self
            .table
            .patterns()
            .map_or("full table".into(), |patterns| format!("{patterns} pattern tables"));
        format!("{} {kind}", self.table.goal().size())
    }

    fn serves(&self, goal: &Board) -> bool {
        self.table.solver_for(goal).is_ok()
    }
}

/// A table file that cannot be used.
#[derive(Debug)]
pub struct Unusable {
    pub error: Error,
    path: PathBuf,
    remedy: String,
}

impl std::error::Error for Unusable {}

impl fmt::Display for Unusable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}; to build it, run: {}", self.path.display(), self.error, self.remedy)
    }
}

fn unusable(error: Error, path: &Path, goal: &Board, patterns: Option<Patterns>) -> anyhow::Error {
    let patterns = patterns.filter(|&patterns| patterns != Patterns::default());
    let patterns = patterns.map(|patterns| format!(" --patterns {patterns}")).unwrap_or_default();
    let remedy =
        format!("{}{patterns} -o {}", gen_command(goal), shell_word(&path.to_string_lossy()));
    Unusable { error, path: path.into(), remedy }.into()
}

fn gen_command(goal: &Board) -> String {
    match Goal::of(goal) {
        Goal::BlankLast => format!("gen --size {}", goal.size()),
        other => format!("gen --size {} --goal {}", goal.size(), shell_word(&other.to_string())),
    }
}

fn shell_word(text: &str) -> String {
    let is_plain =
        !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
    if is_plain { text.into() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// The tables in use. They are few and live until the program ends, so they are never freed.
pub struct Tables {
    loaded: Mutex<Vec<&'static Loaded>>,
    threads: Option<NonZeroUsize>,
}

impl Tables {
    /// A table that is given must serve the options' goal. Pairs and records may still need others.
    pub fn new(given: Option<Loaded>, goal: &Board, threads: Option<NonZeroUsize>) -> Result<Self> {
        if let Some(loaded) = &given
            && let Err(error) = loaded.table.solver_for(goal)
        {
            bail!(
                "{}: {error}; leave out --table, or run: {} -o FILE",
                loaded.origin,
                gen_command(goal)
            );
        }
        let loaded = given.into_iter().map(|loaded| &*Box::leak(Box::new(loaded))).collect();
        Ok(Self { loaded: Mutex::new(loaded), threads })
    }

    pub fn serving(&self, goal: &Board) -> Result<&'static Loaded> {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = loaded.iter().find(|loaded| loaded.serves(goal)) {
            return Ok(found);
        }
        let new = Box::leak(Box::new(self.load(goal)?));
        loaded.push(new);
        Ok(new)
    }

    fn load(&self, goal: &Board) -> Result<Loaded> {
        let directory = table_directory();
        for path in directory.iter().flat_map(|directory| {
            Table::file_names(goal).into_iter().map(|name| directory.join(name))
        }) {
            if path.exists() {
                let loaded = Loaded::open_for(&path, goal)?;
                if loaded.serves(goal) {
                    return Ok(loaded);
                }
            }
        }
        let size = goal.size();
        if size == Size::EIGHT_PUZZLE {
            let loaded = Loaded {
                table: Box::new(Table::from_trusted_bytes(BUILT_IN)?),
                origin: Origin::BuiltIn,
            };
            if loaded.serves(goal) {
                return Ok(loaded);
            }
        }
        if size.has_full_table() && size.cells() > MOST_CELLS_BUILT_IN_MEMORY {
            let megabytes = Table::file_length(size, Patterns::default()) / 1_000_000;
            return Err(anyhow!(
                "{size} needs a table of {megabytes} MB; to build it, run: {}",
                gen_command(goal)
            ));
        }
        if !size.has_full_table() && io::stderr().is_terminal() {
            note(format_args!(
                "building small tables in memory; for answers at once, run: {}",
                gen_command(goal)
            ));
        }
        let mut options = BuildOptions::default();
        (options.patterns, options.threads) = (Patterns::SixSixThree, self.threads);
        Ok(Loaded { table: Box::new(Table::build_with(goal, &options)?), origin: Origin::Memory })
    }
}
