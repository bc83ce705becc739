//! The rows for 3x4 and the 15-puzzle.

use anyhow::Result;
use slidebase::{Board, Size};

use super::{
    inputs::from_blank_first,
    race::race,
    row::{Measure::*, target},
    setup::{Bench, EMPTY},
};

pub fn twelve(bench: &Bench) -> Result<()> {
    let farthest: Board = "0 8 6 9/11 7 10 1/4 3 2 5".parse()?;
    let board = bench.write_rows("farthest.txt", farthest.size(), [farthest])?;
    let full = || bench.generate("--size 3x4");
    let compact = || bench.generate("--size 3x4 --compact -o compact.sbt");
    let rows = [
        full().measure(Mebibytes),
        compact(),
        bench.ours("query verify --size 3x4").after(full()),
        bench.ours("query random --size 3x4 --per-depth").after(full()),
    ];
    race(bench, "Building, proving and scanning 3x4", 1, rows)?;

    let set = bench.board_set(farthest.size(), 100_000)?;
    let stream = bench.ours(&set.query()).after(full()).at_most(target::LARGE_TABLE_STREAM);
    let boards = bench.write_rows("twelve.txt", farthest.size(), set.boards)?;
    let title = format!("3x4 boards: {}, warm page cache", set.name);
    race(bench, &title, 7, [stream.stdin(&boards)])?;

    let mut rows = vec![bench.empty()];
    for (words, table) in [("query", full()), ("query --table compact.sbt", compact())] {
        let row = bench.ours(words).after(table).stdin(&board);
        rows.push(row.at_most(target::ONE_BOARD).measure(TimeOf(EMPTY)));
    }
    race(bench, "One 53-move 3x4 board, warm page cache", 300, rows)
}

pub fn fifteen(bench: &Bench) -> Result<()> {
    const HARDEST: &str = "0,12,9,13/15,11,10,14/3,7,2,5/4,8,6,1";
    const EASY: &str = "2,4,8,12/5,3,7,11/0,1,14,6/9,10,13,15";
    let size = Size::FIFTEEN_PUZZLE;
    let set = bench.board_set(size, 100)?;
    let turned: Vec<Board> = set.boards.iter().map(from_blank_first).collect::<Result<_>>()?;
    let ours = bench.write_rows("first.txt", size, set.boards)?;
    let theirs = bench.write_rows("last.txt", size, turned)?;

    let usual = || bench.generate("--size 4x4");
    let small = || bench.generate("--size 4x4 --patterns 6-6-3 -o small.sbt");
    let builds = [usual(), small()].map(|row| row.measure(Mebibytes));
    race(bench, "Building 4x4's tables", 1, builds)?;

    let mut rows = Vec::from_iter(bench.warm_slidy("", &theirs).map(|slidy| slidy.runs(1)));
    for (options, table) in
        [("", usual()), (" --threads 1", usual()), (" --table small.sbt", small())]
    {
        let row = bench.ours(&format!("query --goal blank-first{options}")).stdin(&ours);
        rows.push(row.after(table).at_most(target::LARGE_TABLE_STREAM).measure(SpeedOf("slidy")));
    }
    rows.push(bench.labelled("one 80-move board", &format!("query {HARDEST}")).after(usual()));
    let easy = bench.labelled("one easy board", &format!("query {EASY}"));
    rows.push(easy.after(usual()).at_most(target::ONE_BOARD));
    race(bench, &format!("4x4 boards: {}, warm page cache", set.name), 7, rows)
}
