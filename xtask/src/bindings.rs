//! Installs each binding as its user would, lints it, and holds it to `query`.
//!
//! A driver speaks the protocol of crates/ffi/examples/solve.c.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};
use slidebase::{Rank, Size};

use crate::{
    manual, packages,
    shell::{self, C_FLAGS, command, executable, root, run as must},
};

pub fn run() -> Result<()> {
    let query = executable(&shell::build_release()?, "query");
    let scratch = shell::scratch("bindings")?;
    let drivers = [
        ("C", c(&scratch)?),
        ("Python", python(&query, &scratch)?),
        ("JavaScript", javascript(&scratch)?),
    ];
    let run = |mut command: Command, input: &str| -> Result<String> {
        fs::write(scratch.join("input.txt"), input)?;
        command
            .env("SLIDEBASE_DIR", scratch.join("empty"))
            .stdin(File::open(scratch.join("input.txt"))?);
        Ok(String::from_utf8(command.output()?.stdout)?)
    };
    let ask =
        |words: &str, input: &str| run(command(&format!("{} {words}", query.display())), input);

    let all: String = (0..)
        .map_while(|rank| Rank::new(rank).board(Size::EIGHT_PUZZLE))
        .map(|board| format!("{board}\n"))
        .collect();
    let mut mixed = String::from("1 2 2\n\n2 1/3 0\n");
    for words in [
        "--size 2x4",
        "--size 3x3",
        "--size 4x4 --depth 25-40",
        "--size 5x5 --depth 15-25",
        "--size 5x5 --unsolvable",
    ] {
        mixed += &ask(&format!("random --seed 1 --count 8 --goal snail {words}"), "")?;
    }
    let large =
        ask("random --seed 1 --count 2 --size 5x5", "")? + &ask("random --seed 1 --size 4x9", "")?;
    let endings =
        ["#", "Let me see. <answer>#</answer>", "#ud", "u#", "I give up #", "No solution"];
    let solutions = ask("--strict --goal snail", &mixed)?;
    let replies: Vec<String> = solutions
        .lines()
        .zip(endings.iter().cycle())
        .map(|(moves, reply)| reply.replace('#', moves))
        .collect();
    fs::write(scratch.join("replies.txt"), replies.join("\n") + "\n")?;
    let graded: String =
        mixed.lines().zip(&replies).map(|(board, reply)| format!("{board}\t{reply}\n")).collect();
    let check = format!("check --answers {}", scratch.join("replies.txt").display());

    for (question, words, goal, order, boards, input) in [
        ("solve", "", "blank-last", "udlr", &all, &all),
        ("solve", "", "snail", "rldu", &mixed, &mixed),
        ("distance", "--format length", "snail", "udlr", &mixed, &mixed),
        ("hint", "hint", "snail", "dlru", &mixed, &mixed),
        ("grade", &check, "snail", "udlr", &mixed, &graded),
        ("fast", "--effort 1", "blank-last", "udlr", &large, &large),
        ("timeout", "--timeout 0.05", "blank-last", "udlr", &large, &large),
    ] {
        let expected = ask(&format!("{words} --strict --goal {goal} --order {order}"), boards)?;
        let expected: Vec<String> = expected.lines().map(|line| as_reply(question, line)).collect();
        ensure!(
            expected.len() == boards.lines().count(),
            "query did not answer every line of `{question}`"
        );
        for (language, driver) in &drivers {
            let mut command = Command::new(&driver[0]);
            command.args(&driver[1..]).args([question, goal, order]);
            let found = run(command, input)?;
            let difference = input
                .lines()
                .zip(found.lines().zip(&expected))
                .find(|(_, (found, expected))| found != expected);
            ensure!(
                found.lines().eq(&expected),
                "{language} differs on `{question}`: {difference:?}"
            );
        }
    }
    println!("Every binding agrees with query.");
    Ok(())
}

/// A line of `query`'s as a driver would print it.
fn as_reply(question: &str, line: &str) -> String {
    let first = line.split(' ').next().unwrap_or_default();
    match question {
        "distance" if line == "-1" => "unsolvable".into(),
        "hint" if line.contains(':') => format!(
            "{first} {}",
            line.split(' ')
                .skip(1)
                .filter(|word| ["u", "d", "l", "r"].contains(word))
                .collect::<String>()
        ),
        _ => first.into(),
    }
}

fn c(scratch: &Path) -> Result<Vec<PathBuf>> {
    packages::header(true)?;
    let library = packages::c_library()?;
    let compile = |compiler: &str, source: &Path, linked: &str| {
        let program = scratch.join(source.file_stem().unwrap_or_default());
        // Both headers at once show that their names do not clash.
        let mut compiler = command(&format!("{compiler} {C_FLAGS} -I include -include"));
        compiler
            .arg(root().join("data/readers/c/slidebase.h"))
            .arg(source)
            .args(["-x", "none"])
            .arg(library.join("lib").join(linked));
        must(compiler.args(["-lm", "-o"]).arg(&program).current_dir(&library)).map(|()| program)
    };
    let example = scratch.join("example.c");
    let shared = format!("libslidebase_ffi{}", std::env::consts::DLL_SUFFIX);
    let expected = manual::example("c.md", "c", &example)?;
    for compiler in ["cc -std=c99", "c++ -x c++ -std=c++11"] {
        ensure!(
            shell::output(&mut Command::new(compile(compiler, &example, &shared)?))? == expected,
            "the manual's C is wrong"
        );
    }
    Ok(vec![compile(
        "cc -std=c99",
        &root().join("crates/ffi/examples/solve.c"),
        "libslidebase_ffi.a",
    )?])
}

fn python(query: &Path, scratch: &Path) -> Result<Vec<PathBuf>> {
    let wheel = packages::wheel()?;
    let python = scratch.join("venv/bin/python");
    must(command("python3 -m venv").arg(scratch.join("venv")))?;
    let run = |words: &str| {
        let mut command = Command::new(&python);
        command
            .args(words.split(' '))
            .env("QUERY", query)
            .env("SLIDEBASE_DIR", scratch.join("tables"));
        must(command.env("TABLES", shell::target_directory().join("readers")))
    };
    run(&format!(
        "-m pip install --quiet --disable-pip-version-check -r data/readers/tests/requirements.txt {}",
        wheel.display()
    ))?;
    run("-m ruff check --no-cache crates/python")?;
    run("-m ruff format --no-cache --check crates/python")?;
    // As installed, where the one-file reader is a part of it.
    run("-m mypy --strict --cache-dir=/dev/null --package slidebase")?;
    run("-m mypy.stubtest slidebase._engine")?;
    run("crates/python/tests/test_package.py")?;
    crate::readers::write_tables()?;
    run("data/readers/tests/test_python.py")?;
    Ok(vec![python, root().join("crates/python/tests/driver.py")])
}

fn javascript(scratch: &Path) -> Result<Vec<PathBuf>> {
    let tarball = packages::npm()?;
    let folder = scratch.join("node");
    shell::copy(&root().join("data/readers/tests/package_driver.mjs"), &folder.join("driver.mjs"))?;
    fs::write(folder.join("package.json"), "{}")?;
    must(command("npm install --silent --no-audit --no-fund").arg(tarball).current_dir(&folder))?;
    let expected = manual::example("javascript.md", "js", &folder.join("example.mjs"))?;
    ensure!(
        shell::output(command("node example.mjs").current_dir(&folder))? == expected,
        "the manual's JavaScript is wrong"
    );
    let mut types =
        command("npx tsc --allowJs --checkJs --noEmit --strict --target es2022 --module nodenext");
    must(types.arg(folder.join("example.mjs")).current_dir(root().join("data/readers")))?;
    Ok(vec!["node".into(), folder.join("driver.mjs")])
}
