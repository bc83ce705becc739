//! The rows for a step of `slidebase.gym`, beside the environment of the package `sliding-puzzles`.

use std::{path::Path, process::Command};

use anyhow::Result;

use super::{
    race::race,
    row::{Measure, Row},
    setup::Bench,
};
use crate::{
    packages,
    shell::{self, command, root},
};

const TITLE: &str = "One step of a 3x3 environment";
const PEER: &str = "sliding-puzzles";
/// Each row's label, its word for the script, and the least speed as a multiple of the peer's. Its steps are
/// so many that the imports are a small part of the time.
const ROWS: [(&str, &str, Option<f64>, usize); 3] = [
    (PEER, "peer", None, 400_000),
    ("`slidebase.gym`, alone", "one", Some(3.0), 2_000_000),
    ("`slidebase.gym`, for each board of 1,024", "batch", Some(100.0), 80_000 * 1024),
];

/// `prebuilt` is the folder of the binaries to time, where they are not the checkout's.
pub fn run(bench: &Bench, prebuilt: Option<&Path>) -> Result<()> {
    if !ROWS.iter().any(|(label, ..)| bench.wants(TITLE, label)) {
        return Ok(());
    }
    let beside = |binaries: &Path| packages::only_file(&binaries.join("../packages"), "whl").ok();
    let build = || packages::python().map(|[wheel, _]| wheel);
    let wheel = prebuilt.and_then(beside).map_or_else(build, Ok)?;
    let folder = bench.scratch.join("steps");
    shell::run(command("python3 -m venv").arg(&folder))?;
    let python = folder.join("bin/python");
    let words = "-m pip install --quiet --disable-pip-version-check sliding-puzzles==0.9.3";
    let with_extra = format!("{}[gym]", wheel.display());
    shell::run(Command::new(&python).args(words.split(' ')).arg(with_extra))?;
    let rows = ROWS.map(|(label, kind, least, steps)| {
        let mut stepping = Command::new(&python);
        stepping.arg(root().join("crates/python/tests/steps.py")).arg(kind).arg(steps.to_string());
        let row = Row::new(label, stepping, None).without_tables().per_board(steps);
        match least {
            Some(least) => row.measure(Measure::SpeedPerBoardOf(PEER, least)),
            None => row,
        }
    });
    race(bench, TITLE, 3, rows)
}
