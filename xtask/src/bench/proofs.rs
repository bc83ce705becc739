//! Shortest solutions of 5x5 boards. They take so long that each program proves each board once.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{board_set::BoardSet, row::Row, setup::Bench};

/// Each way to ask, and the least speed that it should have beside the baseline's default order.
const ORDERS: [(&str, f64); 2] = [("udlr", 1.4), ("any", 2.0)];

/// What `--counters` says of one proof.
#[derive(Clone, Copy)]
struct Cost {
    length: f64,
    seconds: f64,
    nodes: f64,
}

/// `numbers` count the set's boards from 1.
pub fn run(bench: &Bench, set: &BoardSet, numbers: &[usize]) -> Result<()> {
    let title = "Proving 5x5 boards";
    if numbers.is_empty() || !bench.wants(title, "") {
        return Ok(());
    }
    bench.has_raced.set(true);
    println!(
        "### {title}\n\n| Board | Moves | Default order | `--order any` | Baseline |\n|--:|--:|--:|--:|--:|"
    );
    let mut by_board = Vec::new();
    for &number in numbers {
        let board = set.boards.get(number.wrapping_sub(1)).context("--prove names no board")?;
        let file = bench.write_rows("proved.txt", board.size(), [*board])?;
        let row = |order: &str| {
            let words =
                format!("{} --timeout none --format json --counters --order {order}", set.query());
            bench.ours(&words).after(bench.generate("--size 5x5")).stdin(&file)
        };
        let rows = ORDERS.map(|(order, _)| row(order)).into_iter().chain(row("udlr").of_baseline());
        let costs = rows.map(cost).collect::<Result<Vec<_>>>()?;
        ensure!(costs.iter().all(|cost| cost.length == costs[0].length), "the lengths differ");
        println!("| {number} | {} | {} |", costs[0].length, cells(&costs));
        by_board.push(costs);
    }
    let total = |program: usize| Cost {
        length: by_board.iter().map(|costs| costs[program].length).sum(),
        seconds: by_board.iter().map(|costs| costs[program].seconds).sum(),
        nodes: by_board.iter().map(|costs| costs[program].nodes).sum(),
    };
    let totals = Vec::from_iter((0..by_board[0].len()).map(total));
    println!("| All | {} | {} |\n", totals[0].length, cells(&totals));
    if totals.len() > ORDERS.len() {
        for (program, (order, least)) in ORDERS.into_iter().enumerate() {
            let speed = |costs: &Vec<Cost>| costs[ORDERS.len()].seconds / costs[program].seconds;
            let worst = by_board.iter().map(speed).fold(f64::MAX, f64::min);
            let verdict = if speed(&totals) >= least { "" } else { ": **missed**" };
            println!(
                "`--order {order}` is {:.2}x as fast as the baseline (at least {least}{verdict}), and {worst:.2}x on its worst board.\n",
                speed(&totals)
            );
        }
    }
    Ok(())
}

fn cost(row: Row) -> Result<Cost> {
    let record: Value = serde_json::from_str(&row.output()?)?;
    let number = |key: &str| record[key].as_f64().with_context(|| format!("no {key} in {record}"));
    Ok(Cost { length: number("length")?, seconds: number("seconds")?, nodes: number("nodes")? })
}

fn cells(costs: &[Cost]) -> String {
    let cell =
        |cost: &Cost| format!("{:.1} s, {:.0} million nodes", cost.seconds, cost.nodes / 1e6);
    Vec::from_iter(costs.iter().map(cell)).join(" | ")
}
