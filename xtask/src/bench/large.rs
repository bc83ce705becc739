//! The rows for 3x4 and the 15-puzzle.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use slidebase::{Board, Goal, Patterns, Population, Size, Table};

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
    race("Building 3x4", 3, slidy.into_iter().chain(builds))?;
    race("Proving 3x4", 1, [bench.ours("`query verify`", "query verify --size 3x4")])?;

    let table = Table::open(bench.scratch.join("tables/3x4.sbt"))?;
    ensure!(
        table.solver().distance(&farthest)? == Some(53),
        "the benchmark's board is not one of the farthest"
    );
    let query = bench.ours("`query`", "query").stdin(&board).goal(AtMost(2.0, EMPTY));
    let slidy = bench.slidy(&board).map(|slidy| slidy.runs(5));
    race(
        "One 53-move 3x4 board, warm page cache",
        1000,
        [bench.empty(), query].into_iter().chain(slidy),
    )
}

pub fn fifteen(bench: &Bench, file: Option<&Path>) -> Result<()> {
    let size = Size::FIFTEEN_PUZZLE;
    let (boards, source): (Vec<Board>, _) = match file {
        Some(path) => {
            let text = fs::read_to_string(path)
                .with_context(|| format!("cannot read {}", path.display()))?;
            let rows = text.lines().filter(|line| {
                !line.starts_with('#') && line.contains(|c: char| c.is_ascii_digit())
            });
            let boards =
                rows.map(|row| Board::parse(row.rsplit('\t').next().unwrap_or(row), Some(size)));
            (
                boards.collect::<Result<_, _>>()?,
                path.file_name().unwrap_or_default().display().to_string(),
            )
        }
        None => {
            let boards = bench.random_boards(
                &Goal::BlankFirst.board(size)?,
                Population::Solvable,
                100,
                false,
            )?;
            (boards.collect(), format!("seed {}", bench.seed))
        }
    };
    let turned: Vec<Board> = boards.iter().map(from_blank_first).collect::<Result<_>>()?;
    let title = format!("4x4: {} boards from {source}, warm page cache", boards.len());
    let (ours, theirs) =
        (bench.write_rows("first.txt", size, boards)?, bench.write_rows("last.txt", size, turned)?);

    bench.ours("", "gen --size 4x4").run()?;
    bench.ours("", "gen --size 4x4 --patterns 6-6-3 -o small.sbt").run()?;
    bench.slidy(&theirs).map(|mut builds_its_tables| builds_its_tables.run()).transpose()?;
    let mut runners = Vec::from_iter(bench.slidy(&theirs).map(|slidy| slidy.runs(3)));
    for threads in THREADS {
        let query =
            bench.ours(&format!("`query{threads}`"), &format!("query --goal blank-first{threads}"));
        runners.push(query.stdin(&ours).goal(FasterBy(25.0, "slidy")));
    }
    let small = bench.ours("`query`, with 6-6-3", "query --goal blank-first --table small.sbt");
    runners.push(small.stdin(&ours).runs(3).goal(Times("slidy")));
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
