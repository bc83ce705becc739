//! Runs programs in turn, round after round, so that a noisy moment slows them all alike.

use anyhow::Result;

use super::row::{Measure, Row};

/// Times the rows, and prints them as a table.
pub fn race(title: &str, rounds: usize, rows: impl IntoIterator<Item = Row>) -> Result<()> {
    let mut rows = Vec::from_iter(rows);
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
        Measure::TimeOf(other, most) => {
            let ratio = share_of(other)?;
            format!("{} the time of {other}{}", times(ratio), at_most(*most, ratio))
        }
        Measure::SpeedOf(other, least) => {
            let ratio = 1.0 / share_of(other)?;
            format!("{} as fast as {other}{}", times(ratio), at_least(*least, ratio))
        }
        Measure::Mebibytes(most) => {
            let peak = row.program.peak_bytes as f64 / f64::from(1 << 20);
            format!("{peak:.0} MiB{}", at_most(*most, peak))
        }
        Measure::Found(figure) => figure.clone(),
    })
}

fn beside_baseline(row: &Row) -> Option<String> {
    let ratio = row.baseline.as_ref()?.median() / row.program.median();
    let target = at_least(Some(row.least_speed_up), ratio);
    Some(format!("{} as fast as the baseline{target}", times(ratio)))
}

fn at_most(most: Option<f64>, found: f64) -> String {
    most.map_or(String::new(), |most| target("at most", most, found <= most))
}

fn at_least(least: Option<f64>, found: f64) -> String {
    least.map_or(String::new(), |least| target("at least", least, found >= least))
}

fn target(relation: &str, limit: f64, is_met: bool) -> String {
    let verdict = if is_met { "" } else { ": **missed**" };
    format!(" ({relation} {}{verdict})", (limit * 100.0).round() / 100.0)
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
