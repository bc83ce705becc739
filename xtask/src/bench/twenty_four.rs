//! The rows for 5x5 with its tables.

use anyhow::{Context, Result};
use slidebase::{Board, Size};

use super::{
    Bench,
    fast::{RUNS, efforts},
    race::race,
    row::Measure::Mebibytes,
};

const EASY: &str = "1,2,3,4,5/11,6,8,9,10/16,7,18,13,14/21,17,12,0,15/22,23,24,19,20";

pub fn run(bench: &Bench, proved: &[usize]) -> Result<()> {
    let set = bench.board_set(Size::new(5, 5)?, 10)?;
    let build = bench.ours("gen --size 5x5").speed_up(0.1).measure(Mebibytes(Some(4096.0)));
    race("Building 5x5's tables", 1, [build])?;
    race("One easy 5x5 board", 21, [bench.labelled("`query`", &format!("query {EASY}"))])?;
    if !proved.is_empty() {
        let boards = proved.iter().map(|number| set.boards.get(number.wrapping_sub(1)).copied());
        let boards = boards.collect::<Option<Vec<Board>>>().context("--prove names no board")?;
        let boards = bench.write_rows("proved.txt", set.goal.size(), boards)?;
        let query = format!("{} --timeout none", set.query());
        let rows = [
            bench.labelled("moves", &query).speed_up(2.0),
            bench.labelled("lengths", &format!("{query} --format length")).speed_up(5.0),
        ];
        race(&format!("Proving 5x5 boards {proved:?}"), 1, rows.map(|row| row.stdin(&boards)))?;
    }
    let rows = efforts(bench, &set, |row| row)?;
    race("`--fast` with 5x5's tables: the time for each board, on one thread", RUNS, rows)
}
