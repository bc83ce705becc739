//! The rows for 5x5 with its tables.

use anyhow::Result;
use slidebase::Size;

use super::{
    fast::{RUNS, efforts},
    proofs,
    race::race,
    row::{Measure::Mebibytes, target},
    setup::Bench,
};

const EASY: &str = "2,3,8,13,4/1,7,9,5,10/6,12,18,20,0/11,17,23,15,14/16,21,22,19,24";

pub fn run(bench: &Bench, proved: &[usize]) -> Result<()> {
    let set =
        bench.board_set(Size::new(5, 5)?, proved.iter().copied().fold(10, usize::max) as u64)?;
    let build = || bench.generate("--size 5x5");
    race(bench, "Building 5x5's tables", 1, [build().measure(Mebibytes)])?;
    let easy = bench.labelled("`query`", &format!("query {EASY}")).after(build());
    race(bench, "One easy 5x5 board", 21, [easy.at_most(target::ONE_BOARD)])?;
    proofs::run(bench, &set, proved)?;
    let title = "`--fast` with 5x5's tables: the time for each board, on one thread";
    let rows = efforts(bench, title, &set, |row| row.after(build()))?;
    race(bench, title, RUNS, rows)
}
