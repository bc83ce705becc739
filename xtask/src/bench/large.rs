//! The rows for 3x4 and the 15-puzzle.

use anyhow::Result;
use slidebase::{Board, Size};

use super::{Bench, EMPTY, inputs::from_blank_first, race::race, row::Measure::*};

pub fn twelve(bench: &Bench) -> Result<()> {
    let farthest: Board = "0 8 6 9/11 7 10 1/4 3 2 5".parse()?;
    let board = bench.write_rows("farthest.txt", farthest.size(), [farthest])?;
    bench.ours("gen --size 3x4").prepare()?;
    let rows = [
        bench.ours("gen --size 3x4").measure(Mebibytes(None)),
        bench.ours("gen --size 3x4 --compact -o compact.sbt"),
        bench.ours("query verify --size 3x4"),
        bench.ours("query random --size 3x4 --per-depth"),
    ];
    race("Building, proving and scanning 3x4", 1, rows)?;

    let mut rows = vec![bench.empty()];
    for words in ["query", "query --table compact.sbt"] {
        rows.push(bench.ours(words).stdin(&board).measure(TimeOf(EMPTY, None)));
    }
    race("One 53-move 3x4 board, warm page cache", 300, rows)
}

pub fn fifteen(bench: &Bench) -> Result<()> {
    const HARDEST: &str = "0,12,9,13/15,11,10,14/3,7,2,5/4,8,6,1";
    const EASY: &str = "2,4,8,12/5,3,7,11/0,1,14,6/9,10,15,13";
    let size = Size::FIFTEEN_PUZZLE;
    let set = bench.board_set(size, 100)?;
    let turned: Vec<Board> = set.boards.iter().map(from_blank_first).collect::<Result<_>>()?;
    let ours = bench.write_rows("first.txt", size, set.boards)?;
    let theirs = bench.write_rows("last.txt", size, turned)?;

    let small = "gen --size 4x4 --patterns 6-6-3 -o small.sbt";
    let builds = ["gen --size 4x4", small].map(|words| bench.ours(words).measure(Mebibytes(None)));
    race("Building 4x4's tables", 1, builds)?;

    bench.prepare_slidy("", &theirs)?;
    let mut rows = Vec::from_iter(bench.slidy("", &theirs).map(|slidy| slidy.runs(1)));
    for options in ["", " --threads 1", " --table small.sbt"] {
        let row = bench.ours(&format!("query --goal blank-first{options}")).stdin(&ours);
        rows.push(row.measure(SpeedOf("slidy", None)));
    }
    rows.push(bench.labelled("one 80-move board", &format!("query {HARDEST}")));
    rows.push(bench.labelled("one easy board", &format!("query {EASY}")));
    race(&format!("4x4 boards: {}, warm page cache", set.name), 7, rows)
}
