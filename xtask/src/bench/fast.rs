//! The rows for `--fast`: how long its solutions are, and how long it takes.

use anyhow::{Result, ensure};
use slidebase::Size;

use super::{
    board_set::BoardSet,
    race::race,
    row::{Measure::Found, Row},
    setup::Bench,
};

/// Lengths are of so many of a set's boards, and times of the first.
const MEASURED: usize = 20;
/// Where no gain is asked for, so many will do.
const MEASURED_SMALL: usize = 4;
/// From so many cells up, each effort should be `LEAST_GAIN` percent shorter than the one below.
/// Smaller boards' solutions are too near the shortest for that.
const GAINING_CELLS: usize = 49;
const LEAST_GAIN: f64 = 3.0;
/// Of the quick efforts. The others run once.
pub const RUNS: usize = 7;

pub fn run(bench: &Bench) -> Result<()> {
    let title = "`--fast` with no table: the time for each board, on one thread";
    let mut rows = Vec::new();
    for side in [5, 7, 10, 16] {
        let set = bench.board_set(Size::new(side, side)?, MEASURED as u64)?;
        rows.extend(efforts(bench, title, &set, Row::without_tables)?);
    }
    race(bench, title, RUNS, rows)
}

/// A row for each effort that is chosen under this title. `set_up` chooses its tables.
pub fn efforts(
    bench: &Bench,
    title: &str,
    set: &BoardSet,
    set_up: impl Fn(Row) -> Row,
) -> Result<Vec<Row>> {
    let size = set.goal.size();
    let count = if size.cells() >= GAINING_CELLS { MEASURED } else { MEASURED_SMALL };
    let boards = &set.boards[..count.min(set.boards.len())];
    let measured = bench.write_rows(&format!("{size}-some.txt"), size, boards.iter().copied())?;
    let first = bench.write_rows(&format!("{size}-first.txt"), size, [boards[0]])?;
    let manhattan: u32 = boards.iter().map(|board| board.manhattan(&set.goal)).sum();
    let mut rows = Vec::new();
    let mut mean_below = None;
    for effort in 1..=4 {
        let label = format!("{size}, effort {effort}");
        if !bench.wants(title, &label) {
            mean_below = None;
            continue;
        }
        let query = format!("{} --effort {effort} --format length", set.query());
        let lengths = set_up(bench.ours(&query)).stdin(&measured).output()?;
        ensure!(lengths.lines().count() == boards.len(), "--fast left boards unsolved");
        let moves: u32 = lengths.lines().map(str::parse::<u32>).sum::<Result<_, _>>()?;
        let mean = f64::from(moves) / boards.len() as f64;
        let ratio = f64::from(moves) / f64::from(manhattan);
        let row = set_up(bench.labelled(&label, &format!("{query} --threads 1"))).stdin(&first);
        let row = row.runs(if effort <= 2 { RUNS } else { 1 });
        let gain = mean_below.map(|below| gain(size, below, mean)).unwrap_or_default();
        let found = format!("{mean:.1} moves, {ratio:.2}x Manhattan distance{gain}");
        rows.push(row.measure(Found(found)));
        mean_below = Some(mean);
    }
    Ok(rows)
}

/// A clause on how much shorter the mean is than that of the effort below.
fn gain(size: Size, mean_below: f64, mean: f64) -> String {
    let percent = 100.0 * (1.0 - mean / mean_below);
    let is_missed = size.cells() >= GAINING_CELLS && percent < LEAST_GAIN;
    let verdict = if is_missed { ": **missed**" } else { "" };
    format!(", {percent:.1}% shorter than the effort below{verdict}")
}
