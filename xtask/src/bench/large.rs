//! The rows for 3x4 and the 15-puzzle.

use anyhow::{Result, ensure};
use slidebase::{Board, Goal, Patterns, Size, Table};

use super::{
    Bench, EMPTY,
    inputs::from_blank_first,
    race::{Goal::*, race},
};

const THREADS: [&str; 2] = ["", " --threads 1"];

pub fn twelve(bench: &Bench) -> Result<()> {
    let farthest: Board = "0 8 6 9/11 7 10 1/4 3 2 5".parse()?;
    let size = farthest.size();
    let board = bench.write_rows("farthest.txt", size, [farthest])?;
    let memory = 1.3 * Table::file_length(size, Patterns::default()) as f64 / f64::from(1 << 20);
    let builds = THREADS.map(|threads| {
        let words = format!("gen --size 3x4{threads}");
        bench
            .ours(&format!("`{words}`"), &words)
            .goal(FasterBy(8.0, "slidy"))
            .goal(MebibytesAtMost(memory))
    });
    let slidy = bench.slidy(&board).map(|slidy| slidy.clearing(bench.slidy_cache()).runs(1));
    bench.ours("", "gen --size 3x4").run()?;
    let others = [
        bench
            .ours("`query verify --size 3x4`", "query verify --size 3x4")
            .goal(AtMost(2.0, "`gen --size 3x4`")),
        bench.ours("`query random --size 3x4 --per-depth`", "query random --size 3x4 --per-depth"),
        bench.ours("`gen --size 3x4 --compact`", "gen --size 3x4 --compact -o compact.sbt"),
    ];
    race("Building, proving and scanning 3x4", 3, slidy.into_iter().chain(builds).chain(others))?;

    let table = Table::open(bench.scratch.join("tables/3x4.sbt"))?;
    ensure!(
        table.solver().distance(&farthest)? == Some(53),
        "the benchmark's board is not one of the farthest"
    );
    let query = bench.ours("`query`", "query").stdin(&board).goal(AtMost(2.0, EMPTY));
    let compact = bench.ours("`query`, with the compact table", "query --table compact.sbt");
    let compact = compact.stdin(&board).goal(AtMost(2.0, EMPTY));
    let slidy = bench.slidy(&board).map(|slidy| slidy.runs(5));
    race(
        "One 53-move 3x4 board, warm page cache",
        1000,
        [bench.empty(), query, compact].into_iter().chain(slidy),
    )
}

pub fn fifteen(bench: &Bench) -> Result<()> {
    let size = Size::FIFTEEN_PUZZLE;
    let set = bench.board_set(size, 100)?;
    ensure!(Goal::of(&set.goal) == Goal::BlankFirst, "give 4x4 boards with --blank-first");
    let turned: Vec<Board> = set.boards.iter().map(from_blank_first).collect::<Result<_>>()?;
    let title = format!("4x4 boards: {}, warm page cache", set.name);
    let (ours, theirs) = (
        bench.write_rows("first.txt", size, set.boards)?,
        bench.write_rows("last.txt", size, turned)?,
    );

    bench.ours("", "gen --size 4x4").run()?;
    bench.ours("", "gen --size 4x4 --patterns 6-6-3 -o small.sbt").run()?;
    bench.slidy(&theirs).map(|mut builds_its_tables| builds_its_tables.run()).transpose()?;
    let mut runners = Vec::from_iter(bench.slidy(&theirs).map(|slidy| slidy.runs(3)));
    for threads in THREADS {
        let query =
            bench.ours(&format!("`query{threads}`"), &format!("query --goal blank-first{threads}"));
        runners
            .push(query.stdin(&ours).goal(FasterBy(25.0, "slidy")).goal(FasterThanBaselineBy(1.0)));
        let baseline = bench
            .baseline(&format!("`query{threads}`"), &format!("query --goal blank-first{threads}"));
        runners.extend(baseline.map(|baseline| baseline.stdin(&ours)));
    }
    let small = bench.ours("`query`, with 6-6-3", "query --goal blank-first --table small.sbt");
    runners.push(small.stdin(&ours).runs(3).goal(Faster("slidy")));
    for threads in THREADS {
        let build = bench.ours(
            &format!("`gen --size 4x4{threads}`"),
            &format!("gen --size 4x4 -o large.sbt{threads}"),
        );
        runners.push(build.runs(3).goal(AtMost(3.0, "slidy")).goal(MebibytesAtMost(2048.0)));
    }
    runners.push(
        bench
            .ours(
                "`gen --size 4x4 --patterns 6-6-3`",
                "gen --size 4x4 --patterns 6-6-3 -o small.sbt",
            )
            .goal(MebibytesAtMost(2048.0)),
    );
    race(&title, 9, runners)
}

pub fn hard(bench: &Bench) -> Result<()> {
    const BOARDS: [&str; 3] = [
        "0,12,9,13/15,11,10,14/3,7,2,5/4,8,6,1",
        "1,5,9,13/2,6,10,14/3,7,11,15/4,8,12,0",
        "0,15,8,3/12,11,7,4/14,10,6,5/9,13,2,1",
    ];
    bench.ours("", "gen --size 4x4").run()?;
    bench.ours("", "gen --size 4x4 --patterns 6-6-3 -o small.sbt").run()?;
    let alone = |board: &str| {
        bench.ours(&format!("`{}`", board.replace(',', " ")), &format!("query {board}"))
    };
    let mut runners = Vec::from(BOARDS.map(alone));
    let all = format!("query {}", BOARDS.join(" "));
    // The baseline searches a board on one thread, so this is one after another.
    runners.extend(bench.baseline("all three", &format!("{all} --threads 1")));
    runners.push(bench.ours("all three", &all).goal(FasterThanBaselineBy(2.5)));
    let small = format!("query --table small.sbt {}", BOARDS[0]);
    runners.push(bench.ours("the first, with 6-6-3", &small));
    race("Hard 4x4 boards", 1, runners)
}
