//! Checks the readers in data/readers. It needs cc and c++, Python 3 with venv, Node and Chromium.

mod conformance;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use conformance::Driver;

use crate::shell::{self, command, executable, root, run as must};

const WARNINGS: &str = "-O2 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror";
const SANITIZERS: &str = "-g -fsanitize=address,undefined -fno-sanitize-recover=all";

pub fn run() -> Result<()> {
    let (binaries, scratch) = (shell::build_release()?, shell::scratch("readers")?);
    for options in ["-o 3x3.h", "-o 3x3.npy", "-o 2x6.sbt --size 2x6"] {
        must(
            Command::new(executable(&binaries, "gen"))
                .arg("--quiet")
                .args(options.split(' '))
                .current_dir(&scratch),
        )?;
    }
    let drivers = [c(&scratch)?, python(&scratch)?, javascript(&scratch)?];
    conformance::run(&drivers, &executable(&binaries, "query"), &scratch)?;
    Ok(fs::remove_file(scratch.join("2x6.sbt"))?)
}

fn readers() -> PathBuf {
    root().join("data/readers")
}

/// Writes the manual's example in this language to a file, and gives what its comment says it prints.
fn manual_example(language: &str, path: &Path) -> Result<String> {
    let manual = fs::read_to_string(root().join("docs/readers.md"))?;
    let example = || {
        let code = manual.split_once(&format!("```{language}\n"))?.1.split_once("```")?.0;
        Some((code, code.split_once("; // ")?.1.lines().next()?))
    };
    let (code, printed) =
        example().with_context(|| format!("the manual has no {language} example"))?;
    fs::write(path, code)?;
    Ok(format!("{printed}\n"))
}

fn c(scratch: &Path) -> Result<Driver> {
    let compile = |compiler: &str, source: &Path| {
        let program = scratch.join(source.file_stem().unwrap_or_default());
        let mut compiler = command(&format!("{compiler} {WARNINGS} {SANITIZERS} -I c -I"));
        must(compiler.arg(scratch).arg(source).arg("-o").arg(&program).current_dir(readers()))
            .map(|()| program)
    };
    let example = scratch.join("example.c");
    let expected = manual_example("c", &example)?;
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
    for words in [
        "npm ci --no-audit --no-fund",
        "npx eslint .",
        "npx tsc",
        "node --test tests/page.test.mjs",
    ] {
        must(command(words).current_dir(readers()).env("SCREENSHOTS", scratch))?;
    }
    let example = scratch.join("example.mjs");
    let expected = manual_example("js", &example)?;
    let printed =
        shell::output(command("node --input-type=module").stdin(fs::File::open(example)?))?;
    ensure!(printed == expected, "the manual's JavaScript is wrong");
    Ok(Driver {
        language: "JavaScript",
        words: vec!["node".into(), readers().join("tests/driver.mjs")],
    })
}
