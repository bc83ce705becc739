//! The 8-puzzle's rows.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use slidebase::{Board, Population, Size};

use super::{
    Bench,
    inputs::blank_last,
    race::{Goal::*, race},
};
use crate::shell::find_on_path;

const SIZE: Size = Size::EIGHT_PUZZLE;
const JUDGE: &str = "# # # # # # # # #\n";
const MEMORY: f64 = 16.0;

pub fn start(bench: &Bench) -> Result<()> {
    bench.ours("", "gen -o 3x3.sbt").run()?;
    let board = bench.write_boards("one.txt", JUDGE, 'x', ["867254301".parse::<Board>()?])?;
    let runners = [
        bench.empty(),
        bench
            .ours("`query`, one 31-move board on stdin", "query")
            .stdin(&board)
            .goal(AtMost(1.15, "an empty")),
        bench.ours("`query BOARD`", "query 867254301").goal(AtMost(1.15, "an empty")),
        bench
            .ours("`query --format length BOARD`", "query --format length 867254301")
            .goal(AtMost(1.15, "an empty")),
        bench
            .ours("`query --table 3x3.sbt BOARD`", "query --table 3x3.sbt 867254301")
            .goal(AtMost(1.25, "an empty")),
        bench
            .ours("`gen --format raw -o -`", "gen --format raw -o -")
            .goal(AtMost(4.0, "an empty")),
    ];
    let do_nothing =
        find_on_path("true").map(|path| bench.runner("`true`", &path, "").goal(Times("an empty")));
    race("One board, and one table", 2000, runners.into_iter().chain(do_nothing))
}

pub fn streams(bench: &Bench) -> Result<()> {
    let goal = blank_last(SIZE)?;
    let query = |label: &str, options: &str, boards: &Path| {
        bench.ours(label, &format!("query {options}")).stdin(boards)
    };
    let random = |population, count| bench.random_boards(&goal, population, count, false);

    let all = bench.random_boards(&goal, Population::Solvable, 181_439, true)?.chain([goal]);
    let all = bench.write_rows("all.txt", SIZE, all)?;
    bench.slidy("", &all).map(|mut builds_its_table| builds_its_table.run()).transpose()?;
    let runners = [("`query`", ""), ("`query --threads 1`", "--threads 1")]
        .map(|(label, options)| query(label, options, &all).goal(FasterBy(40.0, "slidy")));
    race(
        "All 181,440 solvable boards once, shuffled",
        30,
        bench.slidy("slidy", &all).into_iter().chain(runners),
    )?;

    const COUNT: u64 = 5_000_000;
    let write = |name, template, blank| {
        bench.write_boards(name, template, blank, random(Population::Solvable, COUNT)?)
    };
    let (judge, rows) =
        (write("judge.txt", JUDGE, 'x')?, write("rows.txt", "# # #/# # #/# # #\n", '0')?);
    let either = random(Population::Solvable, COUNT)?.zip(random(Population::Unsolvable, COUNT)?);
    let either =
        either.map(
            |(solvable, unsolvable)| {
                if solvable.tiles()[4] < solvable.tiles()[5] { solvable } else { unsolvable }
            },
        );
    let wc = find_on_path("wc").context("wc is not on PATH")?;
    let mut runners = vec![bench.runner("`wc -l`", &wc, "-l").stdin(&judge)];
    runners.extend(bench.slidy("slidy", &rows).map(|slidy| slidy.runs(3)));
    for (label, options) in [("judge format", ""), ("the same, `--threads 1`", "--threads 1")] {
        let runner = query(label, options, &judge)
            .goal(AtMost(5.0, "`wc -l`"))
            .goal(FasterBy(100.0, "slidy"));
        runners.push(runner.goal(MebibytesAtMost(MEMORY)));
    }
    let variants = [
        ("half of them unsolvable", "", bench.write_boards("either.txt", JUDGE, 'x', either)?),
        ("packed, blank 0", "", write("packed.txt", "#########\n", '0')?),
        ("packed, blank x, CRLF", "", write("packed-crlf.txt", "#########\r\n", 'x')?),
        ("commas, blank 0, CRLF", "", write("commas.txt", "#,#,#,#,#,#,#,#,#\r\n", '0')?),
        ("slashes, blank 0", "", rows),
        ("`--goal blank-first`", "--goal blank-first", judge.clone()),
        ("`--goal 123804756`", "--goal 123804756", judge.clone()),
        ("`--format length`", "--format length", judge.clone()),
    ];
    runners.extend(
        variants.iter().map(|(label, options, boards)| {
            query(label, options, boards).goal(AtMost(2.0, "judge"))
        }),
    );
    runners.push(
        query("`--format json`", "--format json", &judge)
            .goal(AtMost(10.0, "judge"))
            .goal(MebibytesAtMost(MEMORY)),
    );
    race("5,000,000 random solvable boards, file to /dev/null", 21, runners)?;
    Ok(variants
        .iter()
        .filter(|(_, options, _)| options.is_empty())
        .try_for_each(|(.., path)| fs::remove_file(path))?)
}
