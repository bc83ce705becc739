//! `query stats`.

use anyhow::Result;
use slidebase::{Board, Goal};

use crate::{
    query::{
        context::Context,
        json::Object,
        output::{Output, Printed},
    },
    report::{printable, with_commas},
};

const LONGEST_BAR: u64 = 50;
const MOST_LISTED: usize = 20;

pub fn run(context: &Context, out: &mut Output) -> Result<()> {
    let goal = context.goal;
    let solver = context.solver(&context.goal);
    let mut printed = Printed::default();
    let histogram = solver.histogram().map_err(|error| context.explain(error, &goal))?;
    let farthest = solver.farthest().map_err(|error| context.explain(error, &goal))?;
    let held = context.table()?;
    let solvable: u64 = histogram.iter().sum();
    let mean = (0..).zip(&histogram).map(|(distance, boards)| distance * boards).sum::<u64>()
        as f64
        / solvable as f64;

    if context.is_json() {
        let mut object = Object::new(&mut printed.text);
        object.with_goal(&goal).with_text("source", &held.origin.to_string());
        object.with("histogram", &histogram).with("solvable", solvable).with("mean", mean);
        object.with("farthest", farthest.iter().map(Board::tiles).collect::<Vec<_>>()).end(&[]);
        return out.print(&mut printed);
    }
    printed.line(format_args!("table     {}, {}", held.table, printable(&held.origin.to_string())));
    match Goal::of(&goal) {
        Goal::Board(_) => printed.line(format_args!("goal      {goal}")),
        named => printed.line(format_args!("goal      {goal} ({named})")),
    }
    printed.line(format_args!(
        "solvable  {} of {} boards",
        with_commas(solvable),
        with_commas(2 * solvable)
    ));
    printed.line(format_args!("moves     {mean:.2} on average, {} at most\n", histogram.len() - 1));
    let most = histogram.iter().copied().max().unwrap_or(1);
    let width = with_commas(most).len();
    for (distance, &boards) in histogram.iter().enumerate() {
        let bar = "#".repeat((boards * LONGEST_BAR).div_ceil(most) as usize);
        printed.line(format_args!("{distance:>3}  {:>width$}  {bar}", with_commas(boards)));
    }
    printed.line("\nfarthest");
    for board in farthest.iter().take(MOST_LISTED) {
        printed.line(format_args!("  {board}"));
    }
    if farthest.len() > MOST_LISTED {
        printed.line(format_args!(
            "  and {} more, which --format json lists",
            farthest.len() - MOST_LISTED
        ));
    }
    out.print(&mut printed)
}
