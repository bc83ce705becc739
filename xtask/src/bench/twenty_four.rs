//! The rows for 5x5 with its tables.

use std::time::Instant;

use anyhow::{Context, Result};
use slidebase::{Board, Move, Size};

use super::{
    Bench, Y,
    fast::{NO_TARGETS, efforts},
    inputs::BoardSet,
    race::{Goal::*, in_units, race},
};

const BOARDS_A_ROW: usize = 5;
const PATIENCE_SECONDS: f64 = 20.0;

pub fn run(bench: &Bench, proved: &[usize]) -> Result<()> {
    let set = bench.board_set(Size::new(5, 5)?, 10)?;
    bench.ours("", "gen --size 5x5").run()?;
    let build = bench.ours("`gen --size 5x5`", "gen --size 5x5 -o again.sbt");
    let mut runners = Vec::from_iter(bench.y());
    runners.push(build.runs(1).goal(AtMost(90.0, Y)).goal(MebibytesAtMost(3072.0)));
    if !proved.is_empty() {
        let boards = proved.iter().map(|number| set.boards.get(number.wrapping_sub(1)).copied());
        let boards = boards.collect::<Option<Vec<Board>>>().context("--prove names no board")?;
        let query = bench.ours(
            &format!("proving boards {proved:?}"),
            &format!("{} --timeout none", set.query()),
        );
        runners.push(
            query
                .stdin(&bench.write_rows("proved.txt", set.goal.size(), boards)?)
                .goal(AtMost(70.0, Y)),
        );
    }
    race("5x5", 3, runners)?;

    let targets = set.known_moves.map_or(NO_TARGETS, |_| [(Some(1.04), None), (Some(1.01), None)]);
    race(
        "`--fast` with 5x5's tables: the time for each board, on one thread",
        3,
        efforts(bench, &set, targets, "tables")?,
    )?;
    by_length(bench, &set)
}

/// Boards from ever longer random walks, put in rows by the length that `--fast` finds.
fn by_length(bench: &Bench, set: &BoardSet) -> Result<()> {
    let ask = |options: &str, board: &Board| {
        let words = format!(
            "{} --format length {options} {}",
            set.query(),
            board.to_string().replace(' ', ",")
        );
        bench.ours("", &words).output()
    };
    println!(
        "### Proving 5x5, by length\n\n| Moves | Boards | Fastest | Median | Slowest |\n|---|--:|--:|--:|--:|"
    );
    let mut dice = fastrand::Rng::with_seed(bench.seed);
    for least in (50..=100).step_by(10) {
        let (mut times, mut steps) = (Vec::new(), 2 * least);
        while times.len() < BOARDS_A_ROW {
            let step = |board: Board, _| board.play(&[Move::ALL[dice.usize(..4)]]).unwrap_or(board);
            let board = (0..steps).fold(set.goal, step);
            let length: usize = ask("--effort 3", &board)?.trim().parse()?;
            if length < least {
                steps += steps / 4;
            } else if length < least + 10 {
                let started = Instant::now();
                ask(&format!("--timeout {PATIENCE_SECONDS}"), &board)?;
                times.push(started.elapsed().as_secs_f64());
            } else {
                steps -= steps / 4;
            }
        }
        times.sort_by(f64::total_cmp);
        let [fastest, median, slowest] =
            [0, BOARDS_A_ROW / 2, BOARDS_A_ROW - 1].map(|index| match times[index] {
                PATIENCE_SECONDS.. => format!("over {PATIENCE_SECONDS} s"),
                seconds => in_units(seconds),
            });
        println!(
            "| {least} to {} | {BOARDS_A_ROW} | {fastest} | {median} | {slowest} |",
            least + 9
        );
    }
    println!();
    Ok(())
}
