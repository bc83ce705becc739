use std::collections::{HashMap, HashSet};

use slidebase::{Board, Population, Population::*, Sampler, Solver, Table};

use crate::support::*;

fn distinct(solver: &Solver, population: Population, count: u64) -> Result<Vec<Board>, String> {
    let sampler = Sampler::new(solver, &sample_options(population, count, true))
        .map_err(|error| error.to_string())?;
    Ok(sampler.map(Result::unwrap).collect())
}

/// These streams are a promise. If this fails, the code is wrong, not the test.
#[test]
fn a_seed_gives_the_same_boards_in_every_release() {
    let eight = EIGHT.solver();
    let fifteen = FIFTEEN.solver();
    assert_eq!(sample(&eight, Solvable, 2), ["386742510", "245631708"].map(board));
    assert_eq!(sample(&eight, Unsolvable, 2), ["836742510", "425631708"].map(board));
    assert_eq!(sample(&eight, AtDistance(20..=20), 2), ["028146573", "074532186"].map(board));
    assert_eq!(
        distinct(&eight, AtDistance(5..=25), 2).unwrap(),
        ["048716325", "153840762"].map(board)
    );
    assert_eq!(sample(&eight, AtEachDistance(3..=4), 1), ["102453786", "013426758"].map(board));
    let pinned = ["1 3 4 8/13 6 15 9/14 7 12 11/5 10 2 0", "13 3 12 8/6 0 5 11/10 4 7 9/15 14 2 1"];
    assert_eq!(sample(&fifteen, Solvable, 2), pinned.map(board));
    let pinned = ["1 10 2 8/6 0 12 3/5 7 4 15/9 13 14 11", "5 1 0 11/2 4 3 6/9 14 8 7/10 13 15 12"];
    assert_eq!(sample(&fifteen, AtDistance(24..=26), 2), pinned.map(board));
}

#[test]
fn boards_do_not_depend_on_the_table_that_served() {
    let goal = board("210345678");
    let own = Table::build(&goal).unwrap();
    for population in [Solvable, AtDistance(10..=14), AtEachDistance(0..=31)] {
        assert_eq!(
            sample(&own.solver(), population.clone(), 20),
            sample(&EIGHT.solver_for(&goal).unwrap(), population, 20)
        );
    }
}

#[test]
fn one_scan_draws_what_a_list_for_each_depth_does() {
    // Past this count, each depth is listed in its turn. The first draws are the same either way.
    let solver = EIGHT.solver_for(&board("210345678")).unwrap();
    let many = (1 << 17) + 1;
    assert_eq!(
        sample(&solver, AtEachDistance(20..=21), 50)[..50],
        sample(&solver, AtEachDistance(20..=21), many)[..50]
    );
    assert_eq!(
        distinct(&solver, AtEachDistance(8..=9), 116).unwrap()[..116],
        distinct(&solver, AtDistance(8..=8), 116).unwrap()
    );
}

#[test]
fn boards_are_uniform_among_those_asked_for() {
    let table = build("2x3");
    for (population, boards) in [(Solvable, 359), (Unsolvable, 360), (AtDistance(2..=9), 71)] {
        let mut counts = HashMap::<Board, f64>::new();
        for board in sample(&table.solver(), population, 200 * boards).into_iter() {
            *counts.entry(board).or_default() += 1.0;
        }
        assert_eq!(counts.len() as u64, boards);
        assert!(!counts.contains_key(&table.goal()));
        let chi_square: f64 = counts.values().map(|count| (count - 200.0).powi(2) / 200.0).sum();
        assert!(
            (chi_square - boards as f64).abs() < 4.0 * (2.0 * boards as f64).sqrt(),
            "{chi_square}"
        );
    }
}

#[test]
fn distinct_boards_run_out_with_the_real_number() {
    let eight = EIGHT.solver();
    let fifteen = FIFTEEN.solver();
    let small = build("2x3");
    for (solver, population, existing) in [
        (&eight, AtDistance(30..=31), 223),
        (&eight, AtDistance(0..=0), 1),
        (&small.solver(), Solvable, 359),
        (&small.solver(), Unsolvable, 360),
        (&fifteen, AtDistance(5..=5), 54),
        (&fifteen, AtDistance(1..=3), 16),
    ] {
        let boards = distinct(solver, population.clone(), existing).unwrap();
        assert_eq!(boards.iter().collect::<HashSet<_>>().len() as u64, existing);
        assert!(
            distinct(solver, population, existing + 1)
                .unwrap_err()
                .ends_with(&format!(" is {existing}"))
        );
    }
    assert!(
        distinct(&eight, AtEachDistance(8..=12), 200).unwrap_err().ends_with("at depth 8 is 116")
    );
    assert!(distinct(&eight, AtDistance(32..=32), 1).unwrap_err().ends_with("0 to 31"));
    assert!(distinct(&fifteen, AtDistance(81..=81), 1).unwrap_err().contains("0 to 66"));
}
