//! The ladder's figures for `cargo xtask bench`, with the `pathfinding` crate's A* as a baseline.

use std::{
    error::Error,
    time::{Duration, Instant},
};

use slidebase::{Board, Goal, Move, Population, SampleOptions, Sampler, Size, Table};
use slidebase_classic::{Heuristic, Ladder, Method};

const DEPTHS: [u32; 3] = [12, 20, 28];
const BOARDS: u32 = 100;

/// The length, the nodes expanded, and the time.
fn outside_astar(board: &Board, goal: &Board) -> (Option<usize>, u64, Duration) {
    let started = Instant::now();
    let heuristic = Heuristic::manhattan(goal);
    let mut expanded = 0;
    let neighbours = |&board: &Board| {
        expanded += 1;
        Move::ALL.into_iter().filter_map(move |way| Some((board.step(way)?, 1)))
    };
    let found = pathfinding::prelude::astar(
        board,
        neighbours,
        |board| heuristic.estimate(board),
        |board| board == goal,
    );
    (found.map(|(_, length)| length as usize), expanded, started.elapsed())
}

fn main() -> Result<(), Box<dyn Error>> {
    let goal = Goal::BlankLast.board(Size::EIGHT_PUZZLE)?;
    let table = Table::build(&goal)?;
    let mut ladder = Ladder::new();
    let building =
        ladder.solve(Method::Table, &goal, &goal)?.building.ok_or("the table was not built")?;
    let mut options = SampleOptions::default();
    options.count = BOARDS.into();
    options.seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?;

    let mut totals = vec![[(0, Duration::ZERO); DEPTHS.len()]; Method::ALL.len() + 1];
    for (column, depth) in DEPTHS.into_iter().enumerate() {
        options.population = Population::AtDistance(depth..=depth);
        for board in Sampler::new(&table.solver(), &options)? {
            let board = board?;
            let mut runs = Vec::new();
            for &method in Method::ALL {
                let outcome = ladder.solve(method, &board, &goal)?;
                runs.push((outcome.moves.map(|moves| moves.len()), outcome.expanded, outcome.time));
            }
            runs.push(outside_astar(&board, &goal));
            for (row, (length, expanded, time)) in totals.iter_mut().zip(runs) {
                assert_eq!(length, Some(depth as usize));
                row[column] = (row[column].0 + expanded, row[column].1 + time);
            }
        }
    }

    println!("### The ladder: means over {BOARDS} boards at each distance\n");
    println!(
        "| Method |{}",
        DEPTHS.map(|depth| format!(" Expanded at {depth} | Time at {depth} |")).concat()
    );
    println!("|---|{}", "--:|--:|".repeat(DEPTHS.len()));
    let names = Method::ALL
        .iter()
        .map(|method| format!("`{method}`"))
        .chain(["the `pathfinding` crate's A*".into()]);
    for (name, row) in names.zip(totals) {
        let cell = |(expanded, time): (u64, Duration)| {
            format!(
                " {:.0} | {:.3} ms |",
                expanded as f64 / f64::from(BOARDS),
                (time / BOARDS).as_secs_f64() * 1e3
            )
        };
        println!("| {name} |{}", row.map(cell).concat());
    }
    println!(
        "\nBuilding the table, once, expanded {} nodes in {:.1} ms.\n",
        building.expanded,
        building.time.as_secs_f64() * 1e3
    );
    Ok(())
}
