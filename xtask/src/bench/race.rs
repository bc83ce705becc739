//! Runs programs in turn, round after round, so that a noisy moment slows them all alike.

use anyhow::Result;

use super::{
    row::{Measure, Row},
    setup::Bench,
};

/// Times the rows that were chosen, and prints them as a table.
pub fn race(
    bench: &Bench,
    title: &str,
    rounds: usize,
    rows: impl IntoIterator<Item = Row>,
) -> Result<()> {
    let mut rows = Vec::from_iter(rows.into_iter().filter(|row| bench.wants(title, &row.label)));
    if rows.is_empty() {
        return Ok(());
    }
    bench.has_raced.set(true);
    rows.iter_mut().try_for_each(Row::prepare)?;
    let mut order = Vec::from_iter(0..rows.len());
    let mut dice = fastrand::Rng::with_seed(1);
    for round in 0..rounds {
        // A program's time depends on which one ran before it.
        dice.shuffle(&mut order);
        for &index in &order {
            let row = &mut rows[index];
            if round.is_multiple_of(rounds.div_ceil(row.most_runs.min(rounds))) {
                row.time_once(dice.bool())?;
            }
        }
    }
    println!("### {title}\n\n| Program | Runs | Median | Measured |\n|---|--:|--:|---|");
    for row in &rows {
        let figures = row.measures.iter().filter_map(|measure| figure(row, measure, &rows));
        let figures = Vec::from_iter(figures.chain(beside_baseline(row))).join("; ");
        let time = in_units(row.program.median() / f64::from(row.boards));
        println!("| {} | {} | {time} | {figures} |", row.label, row.program.runs());
    }
    println!();
    Ok(())
}

/// `None` where the row that it compares with is absent.
fn figure(row: &Row, measure: &Measure, rows: &[Row]) -> Option<String> {
    let share_of = |label: &str| {
        let other = rows.iter().find(|other| other.label == label)?;
        Some(row.program.median() / other.program.median())
    };
    Some(match measure {
        Measure::TimeOf(other) => format!("{} the time of {other}", times(share_of(other)?)),
        Measure::SpeedOf(other) => format!("{} as fast as {other}", times(1.0 / share_of(other)?)),
        &Measure::SpeedPerBoardOf(other, least) => {
            let their_boards = rows.iter().find(|row| row.label == other)?.boards;
            let speed = f64::from(row.boards) / f64::from(their_boards) / share_of(other)?;
            let verdict = if speed >= least { "" } else { ": **missed**" };
            format!("{} as fast as {other} (at least {least}{verdict})", times(speed))
        }
        Measure::Mebibytes => {
            format!("{:.0} MiB", row.program.peak_bytes as f64 / f64::from(1 << 20))
        }
        Measure::Found(figure) => figure.clone(),
    })
}

fn beside_baseline(row: &Row) -> Option<String> {
    let ratio = row.program.median() / row.baseline.as_ref()?.median();
    let verdict = if ratio <= row.target { "" } else { ": **missed**" };
    Some(format!("{} the time of the baseline (at most {}{verdict})", times(ratio), row.target))
}

fn times(ratio: f64) -> String {
    format!("{ratio:.*}x", usize::from(ratio < 5.0) + usize::from(ratio < 20.0))
}

fn in_units(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{seconds:.1} s"),
        0.01.. => format!("{:.1} ms", seconds * 1e3),
        1e-4.. => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{:.0} ns", seconds * 1e9),
    }
}
