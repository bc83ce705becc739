//! The rows for one call of the Python and JavaScript packages.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;
use slidebase::{Population, Size};

use super::{
    inputs::blank_last,
    race::race,
    row::{Row, target},
    setup::Bench,
};
use crate::{
    packages,
    shell::{self, command, root},
};

const TITLE: &str = "One call on a 3x3 list";
/// So many that the interpreter's start is a small part of the time.
const CALLS: usize = 500_000;
const FUNCTIONS: [&str; 3] = ["distance", "solve", "play"];

/// A language's package: the ending of its file, how to build it, and how to install it in a folder.
struct Package {
    language: &'static str,
    ending: &'static str,
    build: fn() -> Result<PathBuf>,
    /// Gives the words that run the calls.
    install: fn(&Path, &Path) -> Result<[PathBuf; 2]>,
    target: f64,
}

const PACKAGES: [Package; 2] = [
    Package {
        language: "Python",
        ending: "whl",
        build: || packages::python().map(|[wheel, _]| wheel),
        install: install_wheel,
        target: target::PYTHON_CALL,
    },
    Package {
        language: "JavaScript",
        ending: "tgz",
        build: packages::npm,
        install: install_tarball,
        target: target::JAVASCRIPT_CALL,
    },
];

/// `prebuilt` is the folder of the binaries to time, where they are not the checkout's.
pub fn run(bench: &Bench, prebuilt: Option<&Path>) -> Result<()> {
    let goal = blank_last(Size::EIGHT_PUZZLE)?;
    let boards = bench.random_boards(&goal, Population::Solvable, 1000, false)?;
    let boards = bench.write_boards("calls.txt", "# # # # # # # # #\n", '0', boards)?;
    let mut rows = Vec::new();
    for Package { language, ending, build, install, target } in PACKAGES {
        let label = |function| format!("{language}'s `{function}`");
        if !FUNCTIONS.iter().any(|function| bench.wants(TITLE, &label(function))) {
            continue;
        }
        // The release archive has its packages beside its binaries.
        let beside =
            |binaries: &Path| packages::only_file(&binaries.join("../packages"), ending).ok();
        let installed = |file: PathBuf, release: &str| {
            install(&file, &bench.scratch.join(release).join(language))
        };
        let ours = installed(prebuilt.and_then(beside).map_or_else(build, Ok)?, "ours")?;
        let baseline = bench.baseline.as_deref().and_then(beside);
        let baseline = baseline.map(|file| installed(file, "baseline")).transpose()?;
        for function in &FUNCTIONS {
            let calls = |[interpreter, script]: &[PathBuf; 2]| {
                let mut calls = Command::new(interpreter);
                calls.arg(script).arg(function).arg(CALLS.to_string()).arg(&boards);
                calls
            };
            let row = Row::new(&label(function), calls(&ours), baseline.as_ref().map(calls));
            rows.push(row.without_tables().per_board(CALLS).at_most(target));
        }
    }
    race(bench, TITLE, 3, rows)
}

fn install_wheel(wheel: &Path, folder: &Path) -> Result<[PathBuf; 2]> {
    shell::run(command("python3 -m venv").arg(folder))?;
    let python = folder.join("bin/python");
    let words = "-m pip install --quiet --disable-pip-version-check".split(' ');
    shell::run(Command::new(&python).args(words).arg(wheel))?;
    Ok([python, root().join("crates/python/tests/calls.py")])
}

fn install_tarball(tarball: &Path, folder: &Path) -> Result<[PathBuf; 2]> {
    let script = folder.join("calls.mjs");
    shell::copy(&root().join("data/readers/tests/package_calls.mjs"), &script)?;
    fs::write(folder.join("package.json"), "{}")?;
    shell::run(
        command("npm install --silent --no-audit --no-fund").arg(tarball).current_dir(folder),
    )?;
    Ok(["node".into(), script])
}
