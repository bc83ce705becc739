//! The 8-puzzle's rows.

use std::fs;

use anyhow::Result;
use slidebase::{Board, Population, Size};

use super::{
    inputs::blank_last,
    race::race,
    row::{Measure::*, target},
    setup::{Bench, EMPTY},
};

const SIZE: Size = Size::EIGHT_PUZZLE;
const JUDGE: &str = "# # # # # # # # #\n";

pub fn start(bench: &Bench) -> Result<()> {
    let board = bench.write_boards("one.txt", JUDGE, 'x', ["867254301".parse::<Board>()?])?;
    let queries = [
        bench.ours("query").stdin(&board),
        bench.ours("query 867254301"),
        bench.ours("query --format length 867254301"),
        bench.ours("query --table 3x3.sbt 867254301").after(bench.generate("-o 3x3.sbt")),
    ];
    let mut rows = vec![bench.empty()];
    rows.extend(queries.map(|row| row.at_most(target::ONE_BOARD).measure(TimeOf(EMPTY))));
    rows.push(bench.ours("gen --format raw -o -").measure(TimeOf(EMPTY)));
    race(bench, "One 31-move board, and one table", 500, rows)
}

pub fn random(bench: &Bench) -> Result<()> {
    let random = bench.ours("query random --depth 20 --count 1000000");
    let rows = [
        bench.tool("`seq`", "seq 10000000000000001 10000000001000000")?,
        random.measure(TimeOf("`seq`")),
    ];
    race(bench, "A million boards at one depth", 15, rows)
}

/// Writes every solvable board once, shuffled.
pub fn write_all_boards(bench: &Bench) -> Result<std::path::PathBuf> {
    let goal = blank_last(SIZE)?;
    let others = bench.random_boards(&goal, Population::Solvable, 181_439, true)?;
    bench.write_rows("all.txt", SIZE, others.chain([goal]))
}

pub fn all_boards(bench: &Bench) -> Result<()> {
    let all = write_all_boards(bench)?;
    let mut rows = Vec::from_iter(bench.warm_slidy("", &all).map(|slidy| slidy.runs(5)));
    for words in ["query", "query --threads 1", "query --moves tile"] {
        rows.push(bench.ours(words).stdin(&all).measure(SpeedOf("slidy")));
    }
    race(bench, "All 181,440 solvable boards once, shuffled", 21, rows)
}

pub fn streams(bench: &Bench) -> Result<()> {
    const COUNT: u64 = 5_000_000;
    let goal = blank_last(SIZE)?;
    let write = |name, template, blank| {
        let boards = bench.random_boards(&goal, Population::Solvable, COUNT, false)?;
        bench.write_boards(name, template, blank, boards)
    };
    let judge = write("judge.txt", JUDGE, 'x')?;
    let spellings = [
        ("packed, blank x, CRLF", write("packed.txt", "#########\r\n", 'x')?),
        ("commas, blank 0", write("commas.txt", "#,#,#,#,#,#,#,#,#\n", '0')?),
    ];
    let mut rows = vec![bench.tool("`wc -l`", "wc -l")?.stdin(&judge)];
    for row in [
        bench.ours("query"),
        bench.ours("query --threads 1"),
        bench.ours("query --goal 123804756"),
        bench.ours("query --format length"),
        bench.ours("query --format json").at_most(target::JSON_OUTPUT),
    ] {
        rows.push(row.stdin(&judge).measure(TimeOf("`wc -l`")).measure(Mebibytes));
    }
    for (label, boards) in &spellings {
        rows.push(bench.labelled(label, "query").stdin(boards).measure(TimeOf("`wc -l`")));
    }
    race(bench, "5,000,000 random solvable boards, file to /dev/null", 15, rows)?;
    for (_, path) in spellings {
        fs::remove_file(path)?;
    }
    Ok(())
}
