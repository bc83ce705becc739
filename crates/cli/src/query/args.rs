//! `query`'s command line.

use std::{num::NonZeroUsize, path::PathBuf, time::Duration};

use clap::{Args, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;
use slidebase::{Notation, Order, Size};

use super::commands::{all, check, compare, judge, random, show};

const EXAMPLES: &str = "\
Examples:
  query 2 3 4 1 5 x 7 6 8                  prints ullddrurdllurdruldr
  query --format length --input boards.txt
  query --goal snail \"2 8 3/1 0 4/7 6 5\"

Letters name the way the blank goes. A solved board prints an empty line, and an
unreachable one `unsolvable`.

Exit status: 0 done; 1 `check` or `verify` found a fault; 2 bad usage, an invalid
board, a timeout, or a file that cannot be used.";

/// Prints a shortest solution for each sliding-tile board
#[derive(Default, Parser)]
#[command(name = "query", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub boards: Boards,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct Boards {
    /// One board's tiles, or one board an argument [default: read stdin]
    #[arg(value_name = "BOARD")]
    pub arguments: Vec<String>,
}

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Shared options")]
pub struct Options {
    /// Read boards from a file; `-` is stdin; may be repeated
    #[arg(long, global = true, value_name = "FILE")]
    pub input: Vec<PathBuf>,

    /// Take the board that these moves make of the goal
    #[arg(long, global = true, value_name = "MOVES", conflicts_with = "pairs")]
    pub scramble: Option<String>,

    /// Rows by columns [default: as the board shows; 9 tiles are 3x3, 16 are 4x4]
    #[arg(long, global = true, value_name = "RxC")]
    pub size: Option<Size>,

    /// blank-last (the default), blank-first, snail, or a board
    #[arg(long, global = true)]
    pub goal: Option<String>,

    /// Use this table, and its size and goal as defaults
    #[arg(long, global = true, value_name = "FILE")]
    pub table: Option<PathBuf>,

    /// Read a start and then its goal, for each answer
    #[arg(long, global = true)]
    pub pairs: bool,

    /// Take every line as one board, and skip nothing: the mode for programs
    #[arg(long, global = true)]
    pub strict: bool,

    /// What to print for each board
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,

    /// How moves are written and read: the way the blank goes (ull), the way the tile goes (DR2), or
    /// the tiles to push (4 3 2)
    #[arg(long, global = true, value_enum, default_value_t)]
    pub moves: MoveStyle,

    /// Of the shortest solutions, give the first in this order of the letters
    #[arg(long, global = true, default_value_t)]
    pub order: Order,

    /// The most threads to use [default: one a core]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,

    /// Give up on a 4x4 board after this long, print `timeout`, and go on
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    #[value(alias = "text")]
    Moves,
    Length,
    Json,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum MoveStyle {
    #[default]
    Blank,
    Tile,
    Numbers,
}

impl From<MoveStyle> for Notation {
    fn from(style: MoveStyle) -> Self {
        match style {
            MoveStyle::Blank => Self::Blank,
            MoveStyle::Tile => Self::Tile,
            MoveStyle::Numbers => Self::Numbers,
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

#[derive(Subcommand)]
pub enum Command {
    /// The moves left, and every move that keeps to a shortest solution
    #[command(after_help = "Example:\n  query hint 234150768")]
    Hint(Boards),

    /// Every shortest solution, or their number
    #[command(after_help = "Examples:\n  query all 234150768\n  query all --count 087632541")]
    All(all::Args),

    /// Grade answers by replaying them
    #[command(after_help = check::HELP)]
    Check(check::Args),

    /// Random boards, at exact distances if you like
    #[command(
        after_help = "Example:\n  query random --depth 10-20 --per-depth --count 200 --distinct --seed 1"
    )]
    Random(random::Args),

    /// Draw a solution, in the terminal or as an animated picture
    #[command(
        after_help = "Examples:\n  query show 130425786\n  query show 234150768 --svg solution.svg"
    )]
    Show(show::Args),

    /// What the table is, and its boards by distance
    #[command(after_help = "Example:\n  query stats --size 2x4")]
    Stats,

    /// Check a table's checksums, then prove every entry right
    #[command(after_help = "Example:\n  query verify data/3x3.sbt")]
    Verify {
        /// The table [default: the one that a query would use]
        file: Option<PathBuf>,
    },

    /// Run the eight classic methods side by side
    #[command(after_help = compare::HELP)]
    Compare(compare::Args),

    /// Read an online judge's input, and print its exact output
    #[command(after_help = "Example:\n  echo '2 3 4 1 5 x 7 6 8' | query judge hdu1043")]
    Judge {
        /// The problem
        name: judge::Problem,
    },

    /// Print completions for a shell
    #[command(after_help = "Example:\n  source <(query completions bash)")]
    Completions {
        /// The shell
        shell: Shell,
    },
}
