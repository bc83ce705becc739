//! `query stats`.

use std::io::Write;

use anyhow::{Result, ensure};
use slidebase::{Board, Goal};

use crate::{
    query::{context::Context, json::Object, output::Output, tables::Loaded},
    report::{printable, with_commas},
};

const LONGEST_BAR: u64 = 50;
const MOST_LISTED: usize = 20;

pub fn run(context: &Context, out: &mut Output) -> Result<()> {
    let goal = context.default_goal()?;
    let size = goal.size();
    ensure!(
        size.has_full_table(),
        "stats needs a full table, and {size} has only pattern tables; `query verify` describes those"
    );
    let loaded = context.tables.serving(&goal)?;
    let solver = context.solver(Some(loaded), &goal)?;
    let histogram = solver.histogram().map_err(|error| Loaded::explain(Some(loaded), error))?;
    let farthest = solver.farthest().map_err(|error| Loaded::explain(Some(loaded), error))?;
    let solvable: u64 = histogram.iter().sum();
    let mean = (0..).zip(&histogram).map(|(distance, boards)| distance * boards).sum::<u64>()
        as f64
        / solvable as f64;

    if context.is_json() {
        let object = Object::default().with_goal(&goal).with("source", loaded.origin.to_string());
        let object =
            object.with("histogram", &histogram).with("solvable", solvable).with("mean", mean);
        return Ok(object
            .with("farthest", farthest.iter().map(Board::tiles).collect::<Vec<_>>())
            .print(&[], out)?);
    }
    writeln!(out, "table     {}, {}", loaded.kind(), printable(&loaded.origin.to_string()))?;
    match Goal::of(&goal) {
        Goal::Board(_) => writeln!(out, "goal      {goal}")?,
        named => writeln!(out, "goal      {goal} ({named})")?,
    }
    writeln!(out, "solvable  {} of {} boards", with_commas(solvable), with_commas(2 * solvable))?;
    writeln!(out, "moves     {mean:.2} on average, {} at most\n", histogram.len() - 1)?;
    let most = histogram.iter().copied().max().unwrap_or(1);
    let width = with_commas(most).len();
    for (distance, &boards) in histogram.iter().enumerate() {
        let bar = "#".repeat((boards * LONGEST_BAR).div_ceil(most) as usize);
        writeln!(out, "{distance:>3}  {:>width$}  {bar}", with_commas(boards))?;
    }
    writeln!(out, "\nfarthest")?;
    farthest.iter().take(MOST_LISTED).try_for_each(|board| writeln!(out, "  {board}"))?;
    if farthest.len() > MOST_LISTED {
        writeln!(out, "  and {} more, which --format json lists", farthest.len() - MOST_LISTED)?;
    }
    Ok(())
}
