//! The options that every subcommand shares.

use std::{num::NonZeroUsize, path::PathBuf, time::Duration};

use clap::{Args, ValueEnum};
use slidebase::{
    Effort, Metric, Notation, Order, Size,
    raw::{Blank, Encoding},
};

#[derive(Args)]
pub struct BoardArguments {
    /// The tiles of one board, or a whole board in each argument [default: read stdin]
    #[arg(value_name = "BOARD")]
    pub arguments: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Shared options")]
pub struct Options {
    /// Read boards from a file; `-` is stdin; may be repeated
    // Of a global option, clap keeps the values on only one side of a subcommand.
    #[arg(long, value_name = "FILE")]
    pub input: Vec<PathBuf>,

    /// Make the board by playing these moves from the goal
    #[arg(long, global = true, value_name = "MOVES")]
    pub scramble: Option<String>,

    /// Use the board that these moves solve; `check` also takes them as the answer
    #[arg(long, global = true, value_name = "MOVES")]
    pub from_solution: Option<String>,

    /// Rows by columns [default: taken from the board's rows, or else a square]
    #[arg(long, global = true, value_name = "RxC")]
    pub size: Option<Size>,

    /// blank-last (the default), blank-first, snail, or a board, which may repeat a number and have ?
    /// for any tile
    #[arg(long, global = true)]
    pub goal: Option<String>,

    /// single (the default), or multi, which counts a push of several tiles as one move
    #[arg(long, global = true)]
    pub metric: Option<Metric>,

    /// Use this table, and its size, goal and metric as defaults
    #[arg(long, global = true, value_name = "FILE")]
    pub table: Option<PathBuf>,

    /// Each board in the input is followed by its own goal
    #[arg(long, global = true)]
    pub pairs: bool,

    /// Read every line as one board, and skip nothing; use this when a program talks to query
    #[arg(long, global = true)]
    pub strict: bool,

    /// The first line of each input is a header, even where it could be a board
    #[arg(long, global = true)]
    pub header: bool,

    /// The encoding of input and --answers files that have no byte order mark, such as windows-1252
    /// [default: utf-8]
    #[arg(long, global = true, value_name = "LABEL")]
    pub encoding: Option<Encoding>,

    /// The field of each JSON record or CSV row that holds its board, or a path such as a.b.0 [default: board]
    #[arg(long, global = true, value_name = "NAME")]
    pub board_field: Option<String>,

    /// The field or path that holds each record's goal [default: goal, where there is one]
    #[arg(long, global = true, value_name = "NAME")]
    pub goal_field: Option<String>,

    /// The number or mark that stands for the blank; a 0 on the board is then a tile
    #[arg(long, global = true, value_name = "MARK", allow_hyphen_values = true)]
    pub blank: Option<Blank>,

    /// What to print for each board
    #[arg(
        long,
        global = true,
        value_enum,
        default_value_t,
        default_value_if("resume", "true", "json")
    )]
    pub format: Format,

    /// How moves are written and read: the way the blank goes (ull), the way the tile goes (DR2), or
    /// the tiles to push (4 3 2)
    #[arg(long, global = true, value_enum, default_value_t)]
    pub moves: MoveStyle,

    /// Of the shortest solutions, give the first in this order of the letters; `any` gives whichever a
    /// search finds soonest [default: udlr]
    #[arg(long, global = true)]
    pub order: Option<Order>,

    /// Read the JSON of an earlier run, and continue each search that was stopped. Finished boards
    /// are copied. Prints JSON unless --format is given
    #[arg(long, global = true)]
    pub resume: bool,

    /// Give a short solution at once, on any size, with no proof that it is the shortest
    #[arg(long, global = true)]
    pub fast: bool,

    /// How much work --fast does, from 1 to 4; implies --fast [default: 2]
    #[arg(long, global = true, value_name = "N")]
    pub effort: Option<Effort>,

    /// In JSON, add each board's first lower bound, the nodes generated, and the seconds taken
    #[arg(long, global = true)]
    pub counters: bool,

    /// The most threads to use, up to 64 [default: one a core]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,

    /// Stop a search after this long, print `timeout`, and go on to the next board; `none` means
    /// no limit [default: 10 on more than 12 cells, but none on 4x4 or with --fast]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Timeout>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timeout(pub Option<Duration>);

fn seconds(text: &str) -> Result<Timeout, &'static str> {
    if text == "none" {
        return Ok(Timeout(None));
    }
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .map(|duration| Timeout(Some(duration)))
        .ok_or("expected a number of seconds above 0, or none")
}
