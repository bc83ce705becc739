//! The 8-puzzle's rows.

use std::{fs, path::Path};

use anyhow::Result;
use slidebase::{Board, Population, Size};

use super::{
    Bench, EMPTY,
    inputs::blank_last,
    race::{Goal::*, race},
};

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
            .goal(AtMost(1.15, EMPTY)),
        bench
            .ours("`query --strict`, the same", "query --strict")
            .stdin(&board)
            .goal(AtMost(1.15, EMPTY)),
        bench.ours("`query BOARD`", "query 867254301").goal(AtMost(1.15, EMPTY)),
        bench
            .ours("`query --format length BOARD`", "query --format length 867254301")
            .goal(AtMost(1.15, EMPTY)),
        bench
            .ours("`query --table 3x3.sbt BOARD`", "query --table 3x3.sbt 867254301")
            .goal(AtMost(1.25, EMPTY)),
        bench.ours("`gen --format raw -o -`", "gen --format raw -o -").goal(AtMost(4.0, EMPTY)),
        bench.tool("`true`", "true")?.goal(Times(EMPTY)),
    ];
    race("One board, and one table", 2000, runners)
}

pub fn random(bench: &Bench) -> Result<()> {
    let boards = bench.random_boards(&blank_last(SIZE)?, Population::Solvable, 1_000_000, false)?;
    let boards = bench.write_rows("million.txt", SIZE, boards)?;
    let runners = [
        bench.tool("`sed -n p`", "sed -n p")?.stdin(&boards),
        bench.tool("`seq`", "seq 10000000000000001 10000000001000000")?,
        bench
            .ours("`query random --depth 20`", "query random --depth 20 --count 1000000")
            .goal(Times("`sed -n p`"))
            .goal(Times("`seq`")),
    ];
    race("A million boards at one depth", 30, runners)
}

pub fn streams(bench: &Bench) -> Result<()> {
    let goal = blank_last(SIZE)?;
    let query = |label: &str, options: &str, boards: &Path| {
        bench.ours(label, &format!("query {options}")).stdin(boards)
    };
    let random = |population, count| bench.random_boards(&goal, population, count, false);

    let all = bench.random_boards(&goal, Population::Solvable, 181_439, true)?.chain([goal]);
    let all = bench.write_rows("all.txt", SIZE, all)?;
    bench.slidy(&all).map(|mut builds_its_table| builds_its_table.run()).transpose()?;
    let runners = [("`query`", ""), ("`query --threads 1`", "--threads 1")]
        .map(|(label, options)| query(label, options, &all).goal(FasterBy(40.0, "slidy")));
    let tile = query("`query --moves tile`", "--moves tile", &all);
    race(
        "All 181,440 solvable boards once, shuffled",
        30,
        bench.slidy(&all).into_iter().chain(runners).chain([tile.goal(Faster("slidy"))]),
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
    let mut runners = vec![bench.tool("`wc -l`", "wc -l")?.stdin(&judge)];
    runners.extend(bench.slidy(&rows).map(|slidy| slidy.runs(3)));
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
    runners.extend(variants.iter().map(|(label, options, boards)| {
        query(label, options, boards).goal(AtMost(2.0, "judge format"))
    }));
    runners.push(
        query("`--format json`", "--format json", &judge)
            .goal(AtMost(10.0, "judge format"))
            .goal(MebibytesAtMost(MEMORY)),
    );
    race("5,000,000 random solvable boards, file to /dev/null", 21, runners)?;
    Ok(variants
        .iter()
        .filter(|(_, options, _)| options.is_empty())
        .try_for_each(|(.., path)| fs::remove_file(path))?)
}
