//! From the command line to the subcommand.

use std::{ffi::OsString, path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use super::{
    arguments::{arranged, plain_query},
    commands::{all, audit, check, compare, hint, judge, random, show, solve, stats, verify},
    context::Context,
    idle,
    options::{Boards, Options},
    output::Output,
};
use crate::{command_line, report::conclude};

const EXAMPLES: &str = "\
Examples:
  query 2 3 4 1 5 x 7 6 8                  prints ullddrurdllurdruldr
  query --format length --input boards.txt
  query --goal snail \"2 8 3/1 0 4/7 6 5\"

Letters name the way the blank goes. A solved board prints an empty line, and an
unreachable one `unsolvable`.

Exit status: 0 done; 1 a check found a fault; 2 bad usage, an invalid board,
a timeout, or a file that cannot be used.";

/// Prints a shortest solution for each sliding-tile board
#[derive(Parser)]
#[command(name = "query", version, after_help = EXAMPLES, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// The moves left, and every move that keeps to a shortest solution
    #[command(after_help = "Example:\n  query hint 234150768")]
    Hint(Boards),

    /// Every shortest solution, or their number
    #[command(after_help = "Examples:\n  query all 234150768\n  query all --count 087632541")]
    All(all::Args),

    /// Grade answers by replaying them
    #[command(after_help = check::HELP)]
    Check(check::Args),

    /// Find where a heuristic overestimates
    #[command(after_help = audit::HELP)]
    Audit(audit::Args),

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

    /// Read an online judge's input, and print its exact output, or grade a contestant's
    #[command(after_help = judge::HELP)]
    Judge(judge::Args),

    /// Print completions for a shell
    #[command(after_help = "Example:\n  source <(query completions bash)")]
    Completions {
        /// The shell
        shell: Shell,
    },
}

/// The command line's definition.
pub fn command() -> clap::Command {
    let mut command = idle::hide(Cli::command());
    command.build();
    command
}

/// Runs `query`.
pub fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args_os());
    let cli = plain_query(&arguments).map_or_else(
        || parse(arguments),
        |(boards, options)| Cli { command: None, boards, options },
    );
    let mut out = Output::default();
    let result = run(cli, &mut out);
    out.finish();
    conclude("query", out.status, result)
}

fn parse(arguments: Vec<OsString>) -> Cli {
    let wants_help =
        arguments.iter().any(|word| ["-h", "--help", "help"].iter().any(|help| word == help));
    let definition = if wants_help { command() } else { Cli::command() };
    let mut matches = command_line::matches(definition, &arranged(arguments, command));
    idle::warn(&matches);
    Cli::from_arg_matches_mut(&mut matches).unwrap_or_else(|error| error.exit())
}

fn run(Cli { command, boards, options }: Cli, out: &mut Output) -> Result<()> {
    match command {
        None => solve::run(&boards, &Context::new(options)?, out),
        Some(Command::Hint(boards)) => hint::run(&boards, &Context::new(options)?, out),
        Some(Command::All(args)) => all::run(&args, &Context::new(options)?, out),
        Some(Command::Check(args)) => check::run(&args, &Context::new(options)?, out),
        Some(Command::Audit(args)) => audit::run(&args, &Context::new(options)?, out),
        Some(Command::Random(args)) => random::run(&args, &Context::new(options)?, out),
        Some(Command::Show(args)) => show::run(&args, &Context::new(options)?, out),
        Some(Command::Stats) => stats::run(&Context::new(options)?, out),
        Some(Command::Verify { file }) => verify::run(file, options, out),
        Some(Command::Compare(args)) => compare::run(&args, &Context::new(options)?, out),
        Some(Command::Judge(args)) => judge::run(&args, options, out),
        Some(Command::Completions { shell }) => {
            out.write(&command_line::completions(shell, self::command()))
        }
    }
}

#[test]
fn whatever_is_read_quickly_is_read_as_clap_reads_it() {
    let words = [
        "--table", "--goal", "--size", "--input", "--format", "--strict", "json", "3", "x", "hint",
        "-", "",
    ];
    let mut accepted = 0;
    for length in 0..=5 {
        for number in 0..words.len().pow(length) {
            let picked =
                (0..length).map(|place| words[number / words.len().pow(place) % words.len()]);
            let arguments = Vec::from_iter(["query"].into_iter().chain(picked).map(OsString::from));
            if let Some(quick) = plain_query(&arguments) {
                let full = Cli::try_parse_from(&arguments)
                    .unwrap_or_else(|error| panic!("{arguments:?}: {error}"));
                assert!(
                    full.command.is_none() && quick == (full.boards, full.options),
                    "{arguments:?}"
                );
                accepted += 1;
            }
        }
    }
    assert!(accepted > 1000);
}
