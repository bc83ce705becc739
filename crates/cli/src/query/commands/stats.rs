//! `query stats`.

use anyhow::{Result, ensure};

use crate::{
    query::{
        context::Context,
        json,
        output::{Output, Printed},
    },
    report::{goal_text, is_abandoned, printable, with_commas},
};

const LONGEST_BAR: u64 = 50;
const MOST_LISTED: usize = 20;

pub fn run(context: &Context, out: &mut Output) -> Result<()> {
    ensure!(context.options.input.is_empty(), "`stats` reads no boards; name a table with --table");
    let rules = &context.rules;
    let solver = context.solver(rules).with_stop(&is_abandoned);
    let histogram = solver.histogram().map_err(|error| context.explain(error, rules))?;
    let farthest = solver.farthest().map_err(|error| context.explain(error, rules))?;
    let held = context.table()?;
    let origin = held.origin.to_string();
    let solvable: u64 = histogram.iter().sum();
    let moves: u64 = (0..).zip(&histogram).map(|(distance, boards)| distance * boards).sum();
    let mean = moves as f64 / solvable as f64;
    let labels = rules.labels();

    let mut printed = Printed::default();
    if context.is_json() {
        let described = context.rules_json(rules, &labels);
        json::line(&mut printed.text, &[], |object| {
            object.with_rules(&described).with("source", &origin);
            object.with("histogram", &histogram).with("solvable", solvable).with("mean", mean);
            object.with_list(
                "farthest",
                farthest.iter().map(|board| described.numbers(board.tiles())),
            );
        });
        return out.print(&mut printed);
    }
    printed.line(format_args!("table     {}, {}", held.table, printable(&origin)));
    match goal_text(rules) {
        name if name == rules.to_string() => printed.line(format_args!("goal      {rules}")),
        name => printed.line(format_args!("goal      {rules} ({name})")),
    }
    let all = with_commas(rules.arrangements());
    printed.line(format_args!("solvable  {} of {all} boards", with_commas(solvable)));
    printed.line(format_args!("moves     {mean:.2} on average, {} at most\n", histogram.len() - 1));
    print_bars(&histogram, &mut printed);
    printed.line("\nfarthest");
    for board in farthest.iter().take(MOST_LISTED) {
        printed.line(format_args!("  {}", labels.write(board)));
    }
    if let more @ 1.. = farthest.len().saturating_sub(MOST_LISTED) {
        printed.line(format_args!("  and {more} more, which --format json lists"));
    }
    out.print(&mut printed)
}

fn print_bars(histogram: &[u64], out: &mut Printed) {
    let most = histogram.iter().copied().max().unwrap_or(1);
    let width = with_commas(most).len();
    for (distance, &boards) in histogram.iter().enumerate() {
        let bar = "#".repeat((boards * LONGEST_BAR).div_ceil(most) as usize);
        out.line(format_args!("{distance:>3}  {:>width$}  {bar}", with_commas(boards)));
    }
}
