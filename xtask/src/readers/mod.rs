//! Checks the readers in data/readers and the page in data/page. It needs cc and c++, Python 3 with
//! venv, Node, Chromium, Firefox and the WebAssembly target.

mod checksums;
mod conformance;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};
use conformance::Driver;

use crate::{
    manual, packages,
    shell::{self, C_FLAGS, command, executable, root, run as must},
};

pub fn run() -> Result<()> {
    let query = executable(&shell::build_release()?, "query");
    let scratch = write_tables()?;
    lint_javascript()?;
    play_page(&scratch)?;
    let drivers = [c(&scratch)?, python(&scratch)?, javascript(&scratch)?];
    conformance::run(&drivers, &query, &scratch)?;
    checksums::run(&drivers, &query, &scratch)?;
    println!("Every reader agrees with query.");
    Ok(fs::remove_file(scratch.join("2x6.sbt"))?)
}

/// A fresh folder with the tables that the readers' tests open.
pub fn write_tables() -> Result<PathBuf> {
    let generate = executable(&shell::build_release()?, "gen");
    let scratch = shell::scratch("readers")?;
    for options in ["-o 3x3.h --compact", "-o 3x3.npy", "-o 2x6.sbt --size 2x6"] {
        must(
            Command::new(&generate).arg("--quiet").args(options.split(' ')).current_dir(&scratch),
        )?;
    }
    let eight = fs::read(root().join("data/3x3.sbt"))?;
    fs::write(scratch.join("3x3-blocks.sbt"), checksums::in_blocks(&eight, 6))?;
    Ok(scratch)
}

/// The reader, the page and the npm package share one set of tools, which this installs.
fn lint_javascript() -> Result<()> {
    must(command("npm ci --no-audit --no-fund").current_dir("data"))?;
    must(&mut command(
        "data/node_modules/.bin/eslint --config data/eslint.config.js data crates/ffi/js",
    ))?;
    must(command("npx tsc").current_dir("data"))
}

fn play_page(screenshots: &Path) -> Result<()> {
    packages::engine()?;
    let mut tests = command(
        "node --test state.test.mjs page.test.mjs picture.test.mjs random.test.mjs firefox.test.mjs",
    );
    must(tests.current_dir("data/page/tests").env("SCREENSHOTS", screenshots))
}

fn readers() -> PathBuf {
    root().join("data/readers")
}

fn c(scratch: &Path) -> Result<Driver> {
    let compile = |compiler: &str, source: &Path| {
        let program = scratch.join(source.file_stem().unwrap_or_default());
        let mut compiler = command(&format!("{compiler} {C_FLAGS} -I c -I"));
        must(compiler.arg(scratch).arg(source).arg("-o").arg(&program).current_dir(readers()))
            .map(|()| program)
    };
    let example = scratch.join("example.c");
    let expected = manual::example("readers.md", "c", &example)?;
    for compiler in ["cc -std=c99", "c++ -x c++ -std=c++11"] {
        ensure!(
            shell::output(&mut Command::new(compile(compiler, &example)?))? == expected,
            "the manual's C is wrong"
        );
    }
    Ok(Driver { language: "C", words: vec![compile("cc -std=c99", Path::new("tests/driver.c"))?] })
}

fn python(scratch: &Path) -> Result<Driver> {
    must(command("python3 -m venv").arg(scratch.join("venv")))?;
    let python = scratch.join("venv/bin/python");
    let run = |words: &str| {
        let mut command = Command::new(&python);
        must(command.args(words.split(' ')).current_dir(readers()).env("TABLES", scratch))
    };
    run("-m pip install --quiet --disable-pip-version-check -r tests/requirements.txt ./python")?;
    // pip builds in place.
    for leftover in ["python/build", "python/slidebase.egg-info"].map(|name| readers().join(name)) {
        leftover.exists().then(|| fs::remove_dir_all(leftover)).transpose()?;
    }
    run("-m ruff check --no-cache python tests")?;
    run("-m ruff format --no-cache --check python tests")?;
    run("-m mypy --strict --cache-dir=/dev/null python/slidebase.py")?;
    run("tests/test_python.py")?;
    Ok(Driver { language: "Python", words: vec![python, readers().join("tests/driver.py")] })
}

fn javascript(scratch: &Path) -> Result<Driver> {
    let example = scratch.join("example.mjs");
    let expected = manual::example("readers.md", "js", &example)?;
    let printed =
        shell::output(command("node --input-type=module").stdin(fs::File::open(example)?))?;
    ensure!(printed == expected, "the manual's JavaScript is wrong");
    Ok(Driver {
        language: "JavaScript",
        words: vec!["node".into(), readers().join("tests/driver.mjs")],
    })
}
