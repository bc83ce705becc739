//! The rows for `--fast`: how long its solutions are, and how long it takes.

use anyhow::{Result, ensure};
use slidebase::{Board, Size};

use super::{
    Bench, Y,
    inputs::BoardSet,
    race::{Goal::*, Runner, race, target},
};

/// Lengths are of all of a set's boards, and times of its first few.
const TIMED: usize = 3;

/// For efforts 2 and 4, the greatest ratio of lengths and the most time in Y.
pub type Targets = [(Option<f64>, Option<f64>); 2];

pub const NO_TARGETS: Targets = [(None, None); 2];

pub fn run(bench: &Bench) -> Result<()> {
    let mut runners = Vec::from_iter(bench.y());
    for (side, usual, longest) in
        [(5, (Some(1.07), Some(0.1)), 1.03), (6, (None, None), 1.03), (7, (None, None), 1.07)]
    {
        let set = bench.board_set(Size::new(side, side)?, 10)?;
        let targets = set.known_moves.map_or(NO_TARGETS, |_| [usual, (Some(longest), Some(10.0))]);
        runners.extend(efforts(bench, &set, targets, "none")?);
    }
    for (side, longest, slowest) in [(7, 1.7, 0.3), (10, 2.2, 1.0), (16, 3.0, 3.0)] {
        let (set, targets) = (
            bench.random_set(Size::new(side, side)?, 10)?,
            [(Some(longest), Some(slowest)), (None, None)],
        );
        runners.extend(efforts(bench, &set, targets, "none")?);
    }
    race("`--fast` with no table: the time for each board, on one thread", 3, runners)
}

/// A runner for each effort, with tables from this folder.
pub fn efforts(
    bench: &Bench,
    set: &BoardSet,
    targets: Targets,
    tables: &str,
) -> Result<Vec<Runner>> {
    let (size, count) = (set.goal.size(), set.boards.len());
    let write = |count: usize| {
        bench.write_rows(
            &format!("{size}-{count}-of-{}.txt", set.name),
            size,
            set.boards.iter().copied().take(count),
        )
    };
    let (all, first) = (write(count)?, write(TIMED)?);
    let (reference, name) = match set.known_moves {
        Some(moves) => (moves, "the known"),
        None => {
            (set.boards.iter().map(|board| manhattan(board, &set.goal)).sum(), "Manhattan distance")
        }
    };
    let row = |effort| {
        let query = |options| {
            let words = format!("{} --effort {effort} {options}", set.query());
            bench
                .ours(&format!("{size}, {}, effort {effort}", set.name), &words)
                .tables(&bench.scratch.join(tables))
        };
        let lengths = query("--format length").stdin(&all).output()?;
        ensure!(lengths.lines().count() == count, "--fast left boards unsolved");
        let moves = f64::from(lengths.lines().map(str::parse::<u32>).sum::<Result<u32, _>>()?);
        let ratio = moves / f64::from(reference);
        let (longest, slowest) = match effort {
            2 => targets[0],
            4 => targets[1],
            _ => (None, None),
        };

        let length = Found(
            format!("{:.1} moves, {ratio:.3}x {name}", moves / count as f64),
            longest.map(|most| target(format!("at most {most}x"), ratio <= most)),
        );
        let runner = query("--threads 1").stdin(&first).per_board(TIMED.min(count)).goal(length);
        let runner = runner.runs(if effort == 4 { 1 } else { 3 });
        Ok(slowest.into_iter().fold(runner, |runner, most| runner.goal(AtMost(most, Y))))
    };
    (1..=4).map(row).collect()
}

fn manhattan(board: &Board, goal: &Board) -> u32 {
    let cols = goal.size().cols();
    let away = |(cell, tile): (usize, &u8)| {
        let home = goal.tiles().iter().position(|other| other == tile).filter(|_| *tile != 0)?;
        Some(((cell / cols).abs_diff(home / cols) + (cell % cols).abs_diff(home % cols)) as u32)
    };
    board.tiles().iter().enumerate().filter_map(away).sum()
}
