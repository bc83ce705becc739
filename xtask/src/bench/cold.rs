//! The row for the README's first command, which compiles `query` and then solves one board.

use std::{fs, path::Path, process::Command};

use anyhow::Result;

use super::{
    race::race,
    row::{Row, target},
    setup::Bench,
};
use crate::shell::{self, command, root};

/// The commit that the baseline's binaries are built from.
const LAST_RELEASE: &str = "94be460";
const WORDS: &str = "cargo run --release --bin query";

pub fn run(bench: &Bench) -> Result<()> {
    let board = bench.scratch.join("readme.txt");
    fs::write(&board, "2 3 4 1 5 x 7 6 8\n")?;
    let built = bench.scratch.join("cold");
    let first_command = |source: &Path| -> Result<Command> {
        // Downloads are no part of the time.
        shell::run(command("cargo fetch --quiet --locked").current_dir(source))?;
        let mut cargo = command(WORDS);
        cargo.current_dir(source).env("CARGO_TARGET_DIR", &built);
        cargo.env("SLIDEBASE_DIR", bench.scratch.join("no-tables"));
        Ok(cargo)
    };
    let mut baseline = None;
    if bench.baseline.is_some() {
        let source = bench.scratch.join("source");
        export_last_release(&source)?;
        baseline = Some(first_command(&source)?);
    }
    let row = Row::new(&format!("`{WORDS}`"), first_command(root())?, baseline);
    let row = row.stdin(&board).clearing(&built).at_most(target::FROM_COLD);
    race(bench, "The README's first command, from cold", 1, [row])
}

fn export_last_release(folder: &Path) -> Result<()> {
    let archive = folder.with_extension("tar");
    shell::run(command(&format!("git archive {LAST_RELEASE} --output")).arg(&archive))?;
    fs::create_dir_all(folder)?;
    shell::run(command("tar -xf").arg(&archive).current_dir(folder))
}
