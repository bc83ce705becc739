//! The `query` command.

mod args;
mod commands;
mod context;
mod dispatch;
mod input;
mod json;
mod ordered;
mod output;
mod question;
mod quick_args;
mod source;
mod tables;
mod tuned;

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use args::{Cli, Command};
use clap::CommandFactory;
use commands::{all, check, compare, hint, judge, random, show, solve, stats, verify};
use context::Context;
use output::Output;

use crate::{options, report::conclude};

/// The command line's definition.
pub fn command() -> clap::Command {
    Cli::command()
}

/// Runs `query`.
pub fn main() -> ExitCode {
    let mut out = Output::stdout();
    let result = run(quick_args::parse(std::env::args_os()), &mut out);
    // Answers that came before an error are still printed.
    let flushed = out.finish();
    conclude("query", out.status, result.and(flushed))
}

fn run(cli: Cli, out: &mut Output) -> Result<()> {
    let Some(command) = cli.command else {
        return solve::run(&cli.boards, &Context::new(cli.options)?, out);
    };
    anyhow::ensure!(cli.boards.arguments.is_empty(), "put the subcommand before the board");
    match command {
        Command::Hint(boards) => hint::run(&boards, &Context::new(cli.options)?, out),
        Command::All(args) => all::run(&args, &Context::new(cli.options)?, out),
        Command::Check(args) => check::run(&args, &Context::new(cli.options)?, out),
        Command::Random(args) => random::run(&args, &Context::new(cli.options)?, out),
        Command::Show(args) => show::run(&args, &Context::new(cli.options)?, out),
        Command::Stats => stats::run(&Context::new(cli.options)?, out),
        Command::Verify { file } => verify::run(file, cli.options, out),
        Command::Compare(args) => compare::run(&args, &Context::new(cli.options)?, out),
        Command::Judge { name } => judge::run(name, cli.options, out),
        Command::Completions { shell } => {
            options::write_completions(shell, self::command(), out)?;
            Ok(out.flush()?)
        }
    }
}
