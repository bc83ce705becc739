//! The benchmark. Its report is Markdown, from which docs/performance.md takes its figures.

mod board_set;
mod calls;
mod cold;
mod fast;
mod inputs;
mod large;
mod proofs;
mod questions;
mod race;
mod row;
mod rules;
mod setup;
mod small;
mod steps;
mod twenty_four;

use std::{
    fs,
    path::{self, PathBuf},
};

use anyhow::{Result, ensure};
use board_set::BoardSet;
use clap::ValueEnum;
use setup::Bench;
use slidebase::Goal;

use crate::shell::{self, command};

#[derive(clap::Args)]
pub struct Args {
    /// The parts to run [default: all]
    parts: Vec<Part>,

    /// Run only the rows that have this text in their label or their table's title. It may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    only: Vec<String>,

    /// Leave out the rows that have this text. It may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    skip: Vec<String>,

    /// Keep the tables in this folder, and use those that an earlier run left there
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,

    /// Boards for the goal blank-first, in place of random ones of their size. Each is the last
    /// tab-separated field of a line
    #[arg(long, value_name = "FILE")]
    blank_first: Vec<PathBuf>,

    /// The same, for the goal blank-last
    #[arg(long, value_name = "FILE")]
    blank_last: Vec<PathBuf>,

    /// Also prove these of the 5x5 boards, counted from 1
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    prove: Vec<usize>,

    /// Run each row beside the last release, whose binaries are in this folder. Its packages are
    /// looked for in `../packages`, as in the release archive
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
    /// One call of the Python and JavaScript packages
    Calls,
    /// One step of Python's Gymnasium environments
    Steps,
    /// The README's first command, with nothing compiled yet
    Cold,
}

pub fn run(args: &Args) -> Result<()> {
    let mut files = Vec::new();
    for path in &args.blank_first {
        files.push(BoardSet::read(path, &Goal::BlankFirst)?);
    }
    for path in &args.blank_last {
        files.push(BoardSet::read(path, &Goal::BlankLast)?);
    }
    let scratch = shell::scratch("bench")?;
    let bench = Bench {
        binaries: args.binaries.clone().map_or_else(shell::build_release, Ok)?,
        kept: path::absolute(args.keep.as_ref().unwrap_or(&scratch))?,
        scratch,
        only: args.only.clone(),
        skip: args.skip.clone(),
        has_raced: false.into(),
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
            Part::Ladder => ladder(&bench)?,
            Part::Twelve => large::twelve(&bench)?,
            Part::Fifteen => large::fifteen(&bench)?,
            Part::Rules => rules::run(&bench)?,
            Part::TwentyFour => twenty_four::run(&bench, &args.prove)?,
            Part::Fast => fast::run(&bench)?,
            Part::Calls => calls::run(&bench, args.binaries.as_deref())?,
            Part::Steps => steps::run(&bench, args.binaries.as_deref())?,
            Part::Cold => cold::run(&bench)?,
        }
    }
    fs::remove_dir_all(&bench.scratch)?;
    ensure!(bench.has_raced.get(), "--only and --skip leave no row to run");
    Ok(())
}

/// The classic methods time themselves, and have no baseline.
fn ladder(bench: &Bench) -> Result<()> {
    if !bench.wants("The classic methods", "") {
        return Ok(());
    }
    bench.has_raced.set(true);
    let mut example =
        command("cargo run --quiet --release --package slidebase-classic --example ladder");
    shell::run(example.arg(bench.seed.to_string()))
}
