//! `gen`'s command line.

use std::{num::NonZeroUsize, path::PathBuf};

use clap::{Parser, ValueEnum};
use clap_complete::Shell;
use slidebase::{ExportFormat, Metric, Patterns, Size};

const EXAMPLES: &str = "\
Examples:
  gen                      the 3x3 table, into the table directory
  gen --size 4x4           the 15-puzzle's pattern tables (577 MB)
  gen --size 4x4 --metric multi
                           the 15-puzzle's tables for multi-tile moves
  gen -o 3x3.npy           the 3x3 table as a NumPy array

The table directory is $SLIDEBASE_DIR, else `slidebase` in the platform's data directory.";

/// Searches a sliding-tile puzzle once, backwards from its goal, and writes the table for `query`
#[derive(Parser)]
#[command(name = "gen", version, after_help = EXAMPLES)]
pub struct Args {
    /// Rows by columns; up to 25 cells for an ordinary goal [default: the goal's size, or else 3x3]
    #[arg(long, value_name = "RxC")]
    pub size: Option<Size>,

    /// blank-last, blank-first, snail, or a board, which may repeat a number and have ? for any tile
    #[arg(long, default_value = "blank-last", allow_hyphen_values = true)]
    pub goal: String,

    /// single, or multi, which counts a push of several tiles as one move
    #[arg(long, default_value = "single")]
    pub metric: Metric,

    /// Where to write; `-` is stdout [default: the table directory]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// What to write [default: npy, csv or c if FILE ends in .npy, .csv or .h, and otherwise table]
    #[arg(long)]
    pub format: Option<Format>,

    /// Which pattern tables to build. 4x4: 7-8 (577 MB, the default) or 6-6-3 (11.5 MB). 5x5: large (1,960 MB,
    /// the default), collection (872 MB) or 6-6-6-6 (510 MB)
    #[arg(long, value_name = "NAME")]
    pub patterns: Option<Patterns>,

    /// Keep one bit for each solvable board: a sixteenth of a full table, with the same answers
    #[arg(long, conflicts_with = "patterns")]
    pub compact: bool,

    /// The most threads to use [default: one a core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,

    /// Print only errors on stderr
    #[arg(short, long)]
    pub quiet: bool,

    /// Print completions for a shell, and write no table
    #[arg(long, value_name = "SHELL")]
    pub completions: Option<Shell>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The .sbt file that `query` reads
    Table,
    /// The entries alone
    Raw,
    /// The entries as a NumPy array of uint8
    Npy,
    /// A row for each solvable board
    Csv,
    /// A C header with the entries as an array
    C,
}

impl Args {
    pub fn export_format(&self) -> ExportFormat {
        let ending = self
            .output
            .as_ref()
            .and_then(|path| Some(path.extension()?.to_str()?.to_ascii_lowercase()));
        match (self.format, ending.as_deref()) {
            (Some(Format::Raw), _) => ExportFormat::Raw,
            (Some(Format::Npy), _) | (None, Some("npy")) => ExportFormat::Npy,
            (Some(Format::Csv), _) | (None, Some("csv")) => ExportFormat::Csv,
            (Some(Format::C), _) | (None, Some("h" | "c")) => ExportFormat::C,
            _ => ExportFormat::Table,
        }
    }
}
