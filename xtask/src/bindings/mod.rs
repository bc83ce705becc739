//! Installs each binding as its user would, lints it, and holds it to `query`.
//!
//! A driver speaks the protocol of crates/ffi/examples/solve.c.

mod cases;

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};
use slidebase::{Size, raw::Rank};

use crate::{
    manual, packages,
    shell::{self, C_FLAGS, command, executable, root, run as must},
};

/// The file, in the scratch folder, of `query`'s JSON for the seeded cases.
const RECORDS: &str = "records.jsonl";

/// The release whose checker and vector environment the tests compare with.
const GYMNASIUM: &str = "gymnasium==1.4.0";

/// One question, put to `query` and to each driver.
struct Trial<'a> {
    question: &'a str,
    /// What asks it of `query`.
    words: &'a str,
    goal: &'a str,
    order: &'a str,
    metric: &'a str,
    boards: &'a str,
    /// For `grade`, a reply to each board.
    replies: Option<&'a str>,
}

/// Runs programs on some input, with no tables.
struct Runner {
    query: PathBuf,
    scratch: PathBuf,
}

pub fn run() -> Result<()> {
    let runner = Runner {
        query: executable(&shell::build_release()?, "query"),
        scratch: shell::scratch("bindings")?,
    };
    // The packages' tests put each record's values to their functions, and expect its answer.
    let cases = cases::cases(120);
    let records = String::from_iter(cases.iter().map(|case| case.record() + "\n"));
    let answered = runner.ask("--format json", &records)?;
    let answers = answered.lines().filter(|line| line.contains("\"solvable\""));
    ensure!(answers.count() == cases.len(), "query did not answer every record: {answered}");
    fs::write(runner.scratch.join(RECORDS), answered)?;
    let drivers = [
        ("C", c(&runner.scratch)?),
        ("Python", python(&runner.query, &runner.scratch)?),
        ("JavaScript", javascript(&runner.scratch)?),
    ];
    let all = (0..).map_while(|rank| Rank::new(rank).board(Size::EIGHT_PUZZLE));
    let all = String::from_iter(all.map(|board| format!("{board}\n")));
    let mut mixed = String::from("1 2 2\n\n2 1/3 0\n");
    for words in ["2x4", "3x3", "4x4 --depth 25-40", "5x5 --depth 15-25", "5x5 --unsolvable"] {
        mixed +=
            &runner.ask(&format!("random --seed 1 --count 8 --goal snail --size {words}"), "")?;
    }
    let large = runner.ask("random --seed 1 --count 2 --size 5x5", "")?
        + &runner.ask("random --seed 1 --size 4x9", "")?;
    let loose = "7,7,2/?,?,?/?,?,?";
    let pictures =
        runner.ask(&format!("random --seed 1 --count 20 --goal {loose}"), "")? + "123456780\n";

    let endings =
        ["#", "Let me see. <answer>#</answer>", "#ud", "u#", "I give up #", "No solution"];
    let solutions = runner.ask("--strict --goal snail", &mixed)?;
    let replies = solutions.lines().zip(endings.iter().cycle());
    let replies = String::from_iter(replies.map(|(moves, reply)| reply.replace('#', moves) + "\n"));
    fs::write(runner.scratch.join("replies.txt"), &replies)?;
    let check = format!("check --answers {}", runner.scratch.join("replies.txt").display());

    let solve = Trial {
        question: "solve",
        words: "",
        goal: "snail",
        order: "udlr",
        metric: "single",
        boards: &mixed,
        replies: None,
    };
    let usual = Trial { goal: "blank-last", boards: &large, ..solve };
    let picture = Trial { goal: loose, boards: &pictures, ..solve };
    for trial in [
        Trial { boards: &all, ..usual },
        Trial { order: "rldu", ..solve },
        Trial { question: "distance", words: "--format length", ..solve },
        Trial { question: "hint", words: "hint", order: "dlru", ..solve },
        Trial { question: "grade", words: &check, replies: Some(&replies), ..solve },
        Trial { question: "fast", words: "--effort 1", ..usual },
        Trial { question: "timeout", words: "--timeout 0.05", ..usual },
        Trial { order: "rldu", metric: "multi", ..picture },
        Trial { question: "distance", words: "--format length", metric: "multi", ..picture },
        Trial { question: "hint", words: "hint", ..picture },
    ] {
        runner.compare(&trial, &drivers)?;
    }
    // C has no test of its own for those records, so its driver reads them as text.
    for case in &cases {
        let goal = &case.goal_text();
        let boards = &(case.board_text() + "\n");
        runner.compare(&Trial { goal, boards, metric: case.metric, ..solve }, &drivers[..1])?;
    }
    println!("Every binding agrees with query.");
    Ok(())
}

impl Runner {
    fn run(&self, mut command: Command, input: &str) -> Result<String> {
        let path = self.scratch.join("input.txt");
        fs::write(&path, input)?;
        command.env("SLIDEBASE_DIR", self.scratch.join("empty")).stdin(File::open(path)?);
        Ok(String::from_utf8(command.output()?.stdout)?)
    }

    fn ask(&self, words: &str, input: &str) -> Result<String> {
        self.run(command(&format!("{} {words}", self.query.display())), input)
    }

    fn compare(&self, trial: &Trial, drivers: &[(&str, Vec<PathBuf>)]) -> Result<()> {
        let Trial { question, words, goal, order, metric, boards, replies } = *trial;
        let expected = self.ask(
            &format!("{words} --strict --goal {goal} --order {order} --metric {metric}"),
            boards,
        )?;
        let expected = Vec::from_iter(expected.lines().map(|line| as_reply(question, line)));
        ensure!(
            expected.len() == boards.lines().count(),
            "query did not answer every line of `{question}`"
        );
        let input = match replies {
            Some(replies) => boards
                .lines()
                .zip(replies.lines())
                .map(|(board, reply)| format!("{board}\t{reply}\n"))
                .collect(),
            None => boards.to_owned(),
        };
        for (language, driver) in drivers {
            let mut command = Command::new(&driver[0]);
            command.args(&driver[1..]).args([question, goal, order, metric]);
            let found = self.run(command, &input)?;
            let mut lines = input.lines().zip(found.lines().zip(&expected));
            let difference = lines.find(|(_, (found, expected))| found != expected);
            ensure!(
                found.lines().eq(&expected),
                "{language} differs on `{question}`: {difference:?}"
            );
        }
        Ok(())
    }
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
        must(
            compiler
                .arg(format!("-Wl,-rpath,{}", library.join("lib").display()))
                .args(["-lm", "-o"])
                .arg(&program)
                .current_dir(&library),
        )
        .map(|()| program)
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
    let interface = compile("cc -std=c99", &root().join("crates/ffi/tests/interface.c"), &shared)?;
    must(&mut Command::new(interface))?;
    Ok(vec![compile(
        "cc -std=c99",
        &root().join("crates/ffi/examples/solve.c"),
        "libslidebase_ffi.a",
    )?])
}

fn python(query: &Path, scratch: &Path) -> Result<Vec<PathBuf>> {
    let [wheel, _] = packages::python()?;
    let python = scratch.join("venv/bin/python");
    must(command("python3 -m venv").arg(scratch.join("venv")))?;
    let run = |words: &str| {
        let mut command = Command::new(&python);
        command
            .args(words.split(' '))
            .env("QUERY", query)
            .env("RECORDS", scratch.join(RECORDS))
            .env("SLIDEBASE_DIR", scratch.join("tables"));
        must(command.env("TABLES", shell::target_directory().join("readers")))
    };
    run(&format!(
        "-m pip install --quiet --disable-pip-version-check -r data/readers/tests/requirements.txt {GYMNASIUM} {}[gym]",
        wheel.display()
    ))?;
    run("-m ruff check --no-cache crates/python")?;
    run("-m ruff format --no-cache --check crates/python")?;
    run("-m mypy --strict --cache-dir=/dev/null --package slidebase")?;
    run("-m mypy.stubtest slidebase._engine")?;
    run("-m unittest discover --start-directory crates/python/tests")?;
    // A program for the one-file reader must run on the package too.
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
    let mut users = command("node --test data/readers/tests/package.test.mjs");
    must(users.env("PROJECT", &folder).env("RECORDS", scratch.join(RECORDS)))?;
    let mut types =
        command("npx tsc --allowJs --checkJs --noEmit --strict --target es2022 --module nodenext");
    must(types.arg(folder.join("example.mjs")).current_dir(root().join("data")))?;
    Ok(vec!["node".into(), folder.join("driver.mjs")])
}
