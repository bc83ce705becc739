//! From the command line to the subcommand.

use std::{
    ffi::{OsStr, OsString},
    path::PathBuf,
};

use anyhow::{Result, bail, ensure};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use super::{
    commands::{all, audit, check, compare, hint, judge, random, show, solve, stats, verify},
    context::Context,
    idle,
    options::{BoardArguments, Options},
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

The exit status is 0 on success, and 1 if a check found a fault. It is 2 for bad
usage, an invalid board, a timeout, or a file that cannot be used.";

/// Prints a shortest solution for each sliding-tile board
#[derive(Parser)]
#[command(name = "query", version, after_help = EXAMPLES, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    boards: BoardArguments,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print the number of moves left, and every move that starts a shortest solution
    #[command(after_help = "Example:\n  query hint 234150768")]
    Hint(BoardArguments),

    /// Print every shortest solution, or count them
    #[command(after_help = "Examples:\n  query all 234150768\n  query all --count 087632541")]
    All(all::Args),

    /// Grade answers by replaying them
    #[command(after_help = check::HELP)]
    Check(check::Args),

    /// Find where a heuristic overestimates
    #[command(after_help = audit::HELP)]
    Audit(audit::Args),

    /// Make random boards, at exact distances from the goal if you like
    #[command(
        after_help = "Example:\n  query random --depth 10-20 --per-depth --count 200 --distinct --seed 1"
    )]
    Random(random::Args),

    /// Draw a solution, in the terminal or as an animated picture
    #[command(
        after_help = "Examples:\n  query show 130425786\n  query show 234150768 --svg solution.svg"
    )]
    Show(show::Args),

    /// Describe the table, and count its boards at each distance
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

/// The command line's whole definition, for completions and the man page.
pub fn command() -> clap::Command {
    let mut command = idle::share_options(Cli::command());
    command.build();
    command
}

/// Runs `query`, and gives its exit status.
pub fn main() -> u8 {
    let mut out = Output::default();
    let result = parse().map_err(exit_on_usage).and_then(|cli| run(cli, &mut out));
    out.finish();
    conclude("query", out.status, result)
}

/// Exits with help, or with a usage error that has a way of its own to be reported. Others are passed on.
fn exit_on_usage(error: anyhow::Error) -> anyhow::Error {
    let is_help = error.downcast_ref().is_some_and(|error: &clap::Error| !error.use_stderr());
    if !is_help && command_line::call().words.iter().any(|word| word == "--testlib") {
        judge::fail_testlib(&error);
    }
    error.downcast().map_or_else(|other| other, |error: clap::Error| error.exit())
}

fn parse() -> Result<Cli> {
    let arguments = shield_boards(command_line::call().words.iter().cloned());
    let matches = command_line::matches(idle::share_options(Cli::command()), &arguments)?;
    idle::warn(&matches);
    let mut cli = Cli::from_arg_matches(&matches)?;
    // clap looks at each side of a subcommand by itself.
    if let Some((name, later)) = matches.subcommand() {
        ensure!(cli.boards.arguments.is_empty(), "give the boards after `{name}`");
        cli.options.input.extend(later.get_many("input").into_iter().flatten().cloned());
    }
    // Straight after a board, clap takes a subcommand's name for another board.
    if let Some(name) = cli.boards.arguments.iter().find(|word| Command::has_subcommand(word)) {
        bail!("give the boards after `{name}`");
    }
    ensure!(
        !(cli.options.header && cli.options.strict),
        "--header skips the first line, and --strict skips none; give only one"
    );
    let Options { pairs, scramble, from_solution, resume, fast, effort, .. } = &cli.options;
    ensure!(
        !(*resume && (cli.command.is_some() || *fast || effort.is_some() || *pairs)),
        "--resume goes on with the search for a shortest solution, so it takes no subcommand, --fast or --pairs"
    );
    ensure!(
        u8::from(*pairs) + u8::from(scramble.is_some()) + u8::from(from_solution.is_some()) <= 1,
        "give only one of --pairs, --scramble and --from-solution"
    );
    Ok(cli)
}

/// Keeps clap from taking a board such as `-1,1,2,3` for an option. An option's value is joined to
/// it by `=`, since a file's name or a pattern must not change. Any other gets a space before it.
fn shield_boards(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut shielded: Vec<OsString> = Vec::new();
    for word in words {
        let text = word.to_str().unwrap_or_default();
        let starts_board = |rest: &str| rest.starts_with(|c: char| !c.is_alphabetic() && c != '-');
        if !text.strip_prefix('-').is_some_and(starts_board) {
            shielded.push(word);
        } else if let Some(option) = shielded.last_mut().filter(|last| takes_one_value(last)) {
            option.push(format!("={text}"));
        } else {
            shielded.push(format!(" {text}").into());
        }
    }
    shielded
}

fn takes_one_value(word: &OsStr) -> bool {
    let Some(name) = word.to_str().and_then(|word| word.strip_prefix("--")) else { return false };
    let command = command();
    let mut options = command.get_subcommands().flat_map(clap::Command::get_arguments);
    options.any(|option| option.get_long() == Some(name) && option.get_num_args() == Some(1.into()))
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
