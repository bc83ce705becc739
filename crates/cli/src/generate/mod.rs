//! The `gen` command.

mod args;
mod memory;

use std::{
    fs,
    io::{self, IsTerminal, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use args::Args;
use clap::{CommandFactory, FromArgMatches};
use slidebase::{
    BuildOptions, ExportFormat, Patterns, Rules, Size, Table, Tablebase,
    raw::{Destination, Recipe},
};

use crate::{
    command_line,
    progress::Progress,
    report::{Status, conclude, goal_text, is_abandoned, note, with_commas},
    signals,
};

/// The command line's definition.
pub fn command() -> clap::Command {
    Args::command()
}

/// Runs `gen`, and gives its exit status.
pub fn main() -> u8 {
    let args = command_line::matches(command(), &command_line::call().words)
        .and_then(|matches| Args::from_arg_matches(&matches))
        .unwrap_or_else(|error| error.exit());
    conclude("gen", Status::Done, run(&args))
}

fn run(args: &Args) -> Result<()> {
    if let Some(shell) = args.completions {
        return Ok(io::stdout().write_all(&command_line::completions(shell, command()))?);
    }
    let size = args.size.or(args.patterns.and_then(size_with));
    let rules = Rules::parse(&args.goal, size).context("--goal")?.with_metric(args.metric);
    let format = args.export_format();
    let mut options = BuildOptions::default();
    options.patterns = args.patterns.unwrap_or_default();
    options.compact = args.compact;
    options.limits.threads = args.threads;
    let recipe = options.recipe(&rules)?;
    check_choices(args, recipe, rules.size(), format)?;

    let path = output_path(args, &recipe.file_names(&rules)[0], format)?;
    let destination = match &path {
        Some(path) => Destination::new(path, recipe.file_length(&rules))?,
        None => Destination::stdout(),
    };
    memory::check(recipe.peak_memory(&rules))?;

    let progress = (!args.quiet).then(Progress::start);
    let show = |share| {
        if let Some(progress) = &progress {
            progress.show_share("searching", share);
        }
    };
    options.limits.build_progress = Some(&show);
    if destination.is_stdout() {
        options.limits.stop = Some(&is_abandoned);
    }
    let table = Table::build_with(rules.clone(), &options)?;

    let show_written = |written: u64| {
        if let Some(progress) = &progress {
            progress.show(|| format!("writing: {} MB", written / 1_000_000));
        }
    };
    let written = signals::saving(&destination, || {
        table.save(&destination, format, &signals::is_interrupted, &show_written)
    })?;
    if !args.quiet {
        let place = path.map_or("stdout".into(), |path| path.display().to_string());
        note(format_args!(
            "wrote the {table} for the goal {} to {place} ({} bytes)",
            goal_text(&rules),
            with_commas(written)
        ));
    }
    Ok(())
}

/// The size that a split is for.
fn size_with(patterns: Patterns) -> Option<Size> {
    match patterns {
        Patterns::SixSixSixSix | Patterns::Collection | Patterns::LargeCollection => {
            Size::new(5, 5).ok()
        }
        _ => Some(Size::FIFTEEN_PUZZLE),
    }
}

fn check_choices(args: &Args, recipe: Recipe, size: Size, format: ExportFormat) -> Result<()> {
    let has_patterns = matches!(recipe, Recipe::Patterns(_));
    ensure!(
        args.patterns.is_none_or(|patterns| has_patterns && size_with(patterns) == Some(size)),
        "--patterns is 7-8 or 6-6-3 for 4x4, and large, collection or 6-6-6-6 for 5x5; this {size} goal has no such table"
    );
    let has_every_board = matches!(recipe, Recipe::Full | Recipe::Compact);
    ensure!(
        has_every_board || matches!(format, ExportFormat::Table | ExportFormat::Raw),
        "this format needs a full table, and this {size} goal has none; give --format table or --format raw"
    );
    Ok(())
}

/// `None` is stdout.
fn output_path(args: &Args, usual_name: &str, format: ExportFormat) -> Result<Option<PathBuf>> {
    let Some(path) = &args.output else {
        ensure!(
            format == ExportFormat::Table,
            "the table directory holds only tables; give -o FILE, or -o - for stdout"
        );
        let directory = Tablebase::usual_directory()
            .context("there is no table directory; set SLIDEBASE_DIR, or give -o FILE")?;
        fs::create_dir_all(&directory)
            .with_context(|| format!("cannot create {}", directory.display()))?;
        return Ok(Some(directory.join(usual_name)));
    };
    let is_stdout = path.as_os_str() == "-";
    let is_text = matches!(format, ExportFormat::Csv | ExportFormat::C);
    let is_terminal = || match is_stdout {
        true => io::stdout().is_terminal(),
        false => {
            is_device(path)
                && fs::OpenOptions::new()
                    .write(true)
                    .open(path)
                    .is_ok_and(|file| file.is_terminal())
        }
    };
    ensure!(
        is_text || !is_terminal(),
        "binary output would garble the terminal; redirect it, or give -o FILE"
    );
    Ok((!is_stdout).then(|| path.clone()))
}

#[cfg(unix)]
fn is_device(path: &std::path::Path) -> bool {
    use std::os::unix::fs::FileTypeExt;
    path.metadata().is_ok_and(|metadata| metadata.file_type().is_char_device())
}

#[cfg(not(unix))]
fn is_device(_: &std::path::Path) -> bool {
    false
}
