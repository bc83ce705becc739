use std::collections::{HashMap, HashSet};

use slidebase::{
    Board, Metric, Population, Population::*, Rules, Sampler, Solver, Table, Tablebase,
};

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

/// The boards are those that the 3x4 table gives.
#[test]
fn a_shallow_depth_on_twelve_cells_needs_no_file() {
    let tablebase = Tablebase::new();
    let solver = tablebase.solver(&board("1 2 3 4/5 6 7 8/9 10 11 0"));
    let pinned = ["1 0 4 7/5 3 6 8/9 2 10 11", "1 2 3 4/11 9 10 7/5 0 6 8"];
    assert_eq!(sample(&solver, AtDistance(12..=12), 2), pinned.map(board));
    let pinned = ["0 1 6 4/5 3 2 8/9 10 7 11", "1 2 3 4/5 10 8 6/9 0 11 7"];
    assert_eq!(distinct(&solver, AtEachDistance(9..=10), 1).unwrap(), pinned.map(board));
    assert!(distinct(&solver, AtDistance(5..=5), 38).unwrap_err().ends_with("is 37"));
}

#[test]
fn a_table_too_large_to_build_unasked_is_built_for_a_depth() {
    let rules = Rules::parse("1 1 1 1/2 2 3 3/4 5 6 0", None).unwrap();
    assert!(Tablebase::new().solver(rules.clone()).plan().lacks_file());
    let table = Table::build(rules.clone()).unwrap();
    assert_eq!(
        sample(&Tablebase::new().solver(rules), AtDistance(20..=20), 3),
        sample(&table.solver(), AtDistance(20..=20), 3)
    );
}

#[test]
fn a_walk_never_undoes_a_move_or_ends_at_the_goal() {
    let tablebase = Tablebase::new();
    for (goal, metric, moves) in [
        ("1 2 3/4 5 6/7 8 0", Metric::Single, 6),
        ("1 2 3/4 5 0", Metric::Multi, 3),
        ("1 2 3 4 5/6 7 8 9 10/11 12 13 14 0", Metric::Single, 5),
    ] {
        // Walks this short have no shortcut.
        let solver = tablebase.solver(Rules::parse(goal, None).unwrap().with_metric(metric));
        for board in sample(&solver, Walk(moves), 30) {
            assert_eq!(solver.distance(&board).unwrap(), Some(moves), "{board}");
        }
    }
    let picture = tablebase.solver(Rules::parse("1 1 1/1 2 0", None).unwrap());
    assert!(sample(&picture, Walk(12), 200).iter().all(|board| !picture.rules().is_met(board)));

    // 2x2's boards make one ring of twelve.
    let ring = tablebase.solver(&board("1 2/3 0"));
    assert_eq!(sample(&ring, Walk(0), 1), [ring.goal()]);
    assert!(distinct(&ring, Walk(999_996), 1).unwrap_err().starts_with("no board"));
    assert!(distinct(&ring, Walk(999_997), 3).unwrap_err().ends_with("is 2"));
    assert!(distinct(&ring, Walk(1_000_001), 1).unwrap_err().contains("at most"));
}

#[test]
fn distinct_boards_include_those_that_single_pushes_from_one_goal_miss() {
    let tablebase = Tablebase::new();
    let plain = Rules::new(&blank_last("3x5"));
    let open = Rules::parse("1 2 3 4 5/6 7 8 9 10/11 12 ? ? ?", None).unwrap();
    for (rules, depth, count) in [(plain.with_metric(Metric::Multi), 1, 2 + 4), (open, 0, 3)] {
        let solver = tablebase.solver(rules);
        let boards = distinct(&solver, AtDistance(depth..=depth), count).unwrap();
        assert_eq!(HashSet::<&Board>::from_iter(&boards).len() as u64, count);
        assert!(boards.iter().all(|board| solver.distance(board).unwrap() == Some(depth)));
    }
}

#[test]
fn every_distance_runs_from_one_to_the_greatest() {
    assert_eq!(Population::at_every_distance(&EIGHT.solver()).unwrap(), AtEachDistance(1..=31));
    assert!(Population::at_every_distance(&FIFTEEN.solver()).is_err());
}
