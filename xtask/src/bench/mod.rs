//! The benchmark. Its report is Markdown, from which docs/performance.md takes its figures.

mod fast;
mod inputs;
mod large;
mod questions;
mod race;
mod row;
mod rules;
mod small;
mod twenty_four;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};
use clap::ValueEnum;
use inputs::BoardSet;
use row::Row;
use slidebase::Goal;

use crate::shell::{self, command, executable};

const EMPTY: &str = "an empty Rust program";
/// The folders of the programs.
const OURS: &str = "ours";
const BASELINE: &str = "baseline";

#[derive(clap::Args)]
pub struct Args {
    /// The parts to run [default: all]
    parts: Vec<Part>,

    /// Boards for the goal blank-first, in place of random ones of their size. Each is the last
    /// tab-separated field of a line
    #[arg(long, value_name = "FILE")]
    blank_first: Vec<PathBuf>,

    /// The same, for the goal blank-last
    #[arg(long, value_name = "FILE")]
    blank_last: Vec<PathBuf>,

    /// Also prove these boards of the 5x5 file, counted from 1
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    prove: Vec<usize>,

    /// Run each row beside an earlier release, whose binaries are in this folder
    #[arg(long, value_name = "DIR")]
    baseline: Option<PathBuf>,

    /// The seed of all random boards
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// Time the binaries in this folder, such as those of `cargo xtask dist`
    #[arg(long, value_name = "DIR")]
    binaries: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// One 3x3 board, and building its table
    Start,
    /// Long streams of 3x3 boards
    Streams,
    /// Other questions, spellings and sizes
    Questions,
    /// Making puzzles
    Random,
    /// The eight classic methods
    Ladder,
    /// 3x4
    Twelve,
    /// 4x4
    Fifteen,
    /// Alike tiles, partial goals and multi-tile moves
    Rules,
    /// 5x5, with its tables
    TwentyFour,
    /// `--fast`, with no tables
    Fast,
}

struct Bench {
    binaries: PathBuf,
    scratch: PathBuf,
    slidy: Option<PathBuf>,
    baseline: Option<PathBuf>,
    files: Vec<BoardSet>,
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let mut files = Vec::new();
    for path in &args.blank_first {
        files.push(BoardSet::read(path, &Goal::BlankFirst)?);
    }
    for path in &args.blank_last {
        files.push(BoardSet::read(path, &Goal::BlankLast)?);
    }
    let bench = Bench {
        binaries: args.binaries.clone().map_or_else(shell::build_release, Ok)?,
        scratch: shell::scratch("bench")?,
        slidy: shell::find_on_path("slidy"),
        baseline: args.baseline.as_deref().map(fs::canonicalize).transpose()?,
        files,
        seed: args.seed,
    };
    bench.install()?;
    if bench.slidy.is_none() {
        println!("slidy is not on PATH, so the rows that compare with it are left out.\n");
    }
    for part in if args.parts.is_empty() { Part::value_variants() } else { &args.parts } {
        match part {
            Part::Start => small::start(&bench)?,
            Part::Streams => {
                small::all_boards(&bench)?;
                small::streams(&bench)?;
            }
            Part::Questions => questions::run(&bench)?,
            Part::Random => small::random(&bench)?,
            Part::Ladder => shell::run(
                command("cargo run --quiet --release --package slidebase-classic --example ladder")
                    .arg(args.seed.to_string()),
            )?,
            Part::Twelve => large::twelve(&bench)?,
            Part::Fifteen => large::fifteen(&bench)?,

            Part::Rules => rules::run(&bench)?,
            Part::TwentyFour => twenty_four::run(&bench, &args.prove)?,
            Part::Fast => fast::run(&bench)?,
        }
    }
    Ok(fs::remove_dir_all(&bench.scratch)?)
}

impl Bench {
    /// Compiles the empty program with the release profile's settings. All programs are then copied, so
    /// that the page cache holds them alike.
    fn install(&self) -> Result<()> {
        let source = self.scratch.join("empty.rs");
        fs::write(&source, "fn main() {}")?;
        let mut rustc = command(
            "rustc -Copt-level=3 -Clto -Ccodegen-units=1 -Cpanic=abort -Cstrip=symbols --out-dir",
        );
        shell::run(rustc.arg(&self.scratch).arg(source))?;
        self.copy_in(&self.scratch, "empty", OURS)?;
        for name in ["query", "gen"] {
            self.copy_in(&self.binaries, name, OURS)?;
            if let Some(baseline) = &self.baseline {
                self.copy_in(baseline, name, BASELINE)?;
            }
        }
        Ok(())
    }

    fn copy_in(&self, from: &Path, name: &str, folder: &str) -> Result<()> {
        shell::copy(&executable(from, name), &executable(&self.scratch.join(folder), name))
    }

    /// `words` starts with `query` or `gen`.
    fn ours(&self, words: &str) -> Row {
        self.labelled(&format!("`{words}`"), words)
    }

    fn labelled(&self, label: &str, words: &str) -> Row {
        let baseline = self.baseline.as_ref().map(|_| self.installed(BASELINE, words));
        Row::new(label, self.installed(OURS, words), baseline)
    }

    fn empty(&self) -> Row {
        Row::new(EMPTY, self.installed(OURS, "empty"), None)
    }

    /// `words` starts with a program on PATH.
    fn tool(&self, label: &str, words: &str) -> Result<Row> {
        let (name, arguments) = words.split_once(' ').unwrap_or((words, ""));
        let path = shell::find_on_path(name).with_context(|| format!("{name} is not on PATH"))?;
        Ok(Row::new(label, self.command(&path, arguments), None))
    }

    fn slidy(&self, options: &str, boards: &Path) -> Option<Row> {
        let command = self.command(self.slidy.as_ref()?, &format!("solve {options}"));
        Some(Row::new("slidy", command, None).stdin(boards))
    }

    /// Lets slidy build the tables that these boards need.
    fn prepare_slidy(&self, options: &str, boards: &Path) -> Result<()> {
        self.slidy(options, boards).map_or(Ok(()), Row::prepare)
    }

    /// Each release keeps its own tables.
    fn installed(&self, folder: &str, words: &str) -> Command {
        let (name, arguments) = words.split_once(' ').unwrap_or((words, ""));
        let folder = self.scratch.join(folder);
        let mut command = self.command(&executable(&folder, name), arguments);
        command.env("SLIDEBASE_DIR", folder.join("tables"));
        command
    }

    /// Every program runs in the scratch folder.
    fn command(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.scratch);
        // Cargo's library path would slow every program's start, and so flatter the ratios.
        command.env_remove("LD_LIBRARY_PATH");
        command.env("HOME", &self.scratch).env("XDG_CACHE_HOME", self.slidy_cache());
        command
    }

    fn slidy_cache(&self) -> PathBuf {
        self.scratch.join("cache")
    }
}
