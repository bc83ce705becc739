//! The benchmark. Its report is Markdown, as docs/performance.md holds it.

mod fast;
mod inputs;
mod large;
mod questions;
mod race;
mod small;
mod twenty_four;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::ValueEnum;
use inputs::BoardSet;
use race::{BASELINE, Runner};
use slidebase::Goal;

use crate::shell::{self, command, executable};

const EMPTY: &str = "an empty Rust program";
/// The unit of some targets: the baseline's time to build 4x4's small tables on one thread.
const Y: &str = "Y";

#[derive(clap::Args)]
pub struct Args {
    /// The parts to run [default: all]
    parts: Vec<Part>,

    /// Boards for the goal blank-first, in place of random ones of their size. Each is the last
    /// tab-separated field of a line, after its best known length
    #[arg(long, value_name = "FILE")]
    blank_first: Vec<PathBuf>,

    /// The same, for the goal blank-last
    #[arg(long, value_name = "FILE")]
    blank_last: Vec<PathBuf>,

    /// Also prove these boards of the 5x5 file, counted from 1
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    prove: Vec<usize>,

    /// Add the targets that are stated against the first release, whose binaries are in this folder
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
    /// Hard 4x4 boards
    Hard,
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
    let files = [(&args.blank_first, Goal::BlankFirst), (&args.blank_last, Goal::BlankLast)];
    let files = files
        .iter()
        .flat_map(|(paths, goal)| paths.iter().map(move |path| BoardSet::read(path, goal)));
    let bench = Bench {
        binaries: args.binaries.clone().map_or_else(shell::build_release, Ok)?,
        scratch: shell::scratch("bench")?,
        slidy: shell::find_on_path("slidy"),
        baseline: args.baseline.as_deref().map(fs::canonicalize).transpose()?,
        files: files.collect::<Result<_>>()?,
        seed: args.seed,
    };
    bench.install()?;
    if bench.slidy.is_none() {
        println!("slidy is not on PATH, so the rows that compare with it are left out.\n");
    }
    for part in if args.parts.is_empty() { Part::value_variants() } else { &args.parts } {
        match part {
            Part::Start => small::start(&bench)?,
            Part::Streams => small::streams(&bench)?,
            Part::Questions => questions::run(&bench)?,
            Part::Random => small::random(&bench)?,
            Part::Ladder => shell::run(
                command("cargo run --quiet --release --package slidebase-search --example ladder")
                    .arg(args.seed.to_string()),
            )?,
            Part::Twelve => large::twelve(&bench)?,
            Part::Fifteen => large::fifteen(&bench)?,
            Part::Hard => large::hard(&bench)?,
            Part::TwentyFour => twenty_four::run(&bench, &args.prove)?,
            Part::Fast => fast::run(&bench)?,
        }
    }
    Ok(fs::remove_dir_all(&bench.scratch)?)
}

impl Bench {
    /// Compiles the empty program with the release profile's settings. All three are then copied, so
    /// that the page cache holds them alike.
    fn install(&self) -> Result<()> {
        let source = self.scratch.join("empty.rs");
        fs::write(&source, "fn main() {}")?;
        let mut rustc = command(
            "rustc -Copt-level=3 -Clto -Ccodegen-units=1 -Cpanic=abort -Cstrip=symbols --out-dir",
        );
        shell::run(rustc.arg(&self.scratch).arg(source))?;
        let installed = self.scratch.join("bin");
        fs::create_dir(&installed)?;
        for (directory, name) in
            [(&self.scratch, "empty"), (&self.binaries, "query"), (&self.binaries, "gen")]
        {
            fs::copy(executable(directory, name), executable(&installed, name))?;
        }
        Ok(())
    }

    /// `words` starts with `query`, `gen` or `empty`.
    fn ours(&self, label: &str, words: &str) -> Runner {
        let (name, arguments) = words.split_once(' ').unwrap_or((words, ""));
        self.runner(label, &executable(&self.scratch.join("bin"), name), arguments)
    }

    /// The same words, given to the baseline.
    fn baseline(&self, label: &str, words: &str) -> Option<Runner> {
        let (name, arguments) = words.split_once(' ').unwrap_or((words, ""));
        let program = executable(self.baseline.as_ref()?, name);
        Some(self.runner(&format!("{BASELINE}: {label}"), &program, arguments))
    }

    fn y(&self) -> Option<Runner> {
        let program = executable(self.baseline.as_ref()?, "gen");
        Some(self.runner(Y, &program, "--size 4x4 --patterns 6-6-3 --threads 1 -o y.sbt"))
    }

    /// `words` starts with a program on PATH.
    fn tool(&self, label: &str, words: &str) -> Result<Runner> {
        let (name, arguments) = words.split_once(' ').unwrap_or((words, ""));
        let path = shell::find_on_path(name).with_context(|| format!("{name} is not on PATH"))?;
        Ok(self.runner(label, &path, arguments))
    }

    fn empty(&self) -> Runner {
        self.ours(EMPTY, "empty")
    }

    fn slidy(&self, boards: &Path) -> Option<Runner> {
        Some(self.runner("slidy", self.slidy.as_ref()?, "solve").stdin(boards))
    }

    /// Every program runs in the scratch folder, and keeps its tables there.
    fn runner(&self, label: &str, program: &Path, arguments: &str) -> Runner {
        let mut command = std::process::Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.scratch);
        // Cargo's library path would slow every program's start, and so flatter the ratios.
        command.env_remove("LD_LIBRARY_PATH").env("SLIDEBASE_DIR", self.scratch.join("tables"));
        command.env("HOME", &self.scratch).env("XDG_CACHE_HOME", self.slidy_cache());
        Runner::new(label, command)
    }

    fn slidy_cache(&self) -> PathBuf {
        self.scratch.join("cache")
    }
}
