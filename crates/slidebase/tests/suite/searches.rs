use std::{
    num::NonZeroUsize,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use proptest::prelude::*;
use slidebase::{
    Board, BuildOptions, Effort, Error, Goal, Notation, Patterns, Population, Rules, Sampler, Size,
    Solver, Table, Tablebase,
    raw::{Rank, Recipe},
};

use crate::support::*;

fn random_board(goal: &Board, seed: u64) -> Board {
    let mut options = sample_options(Population::Solvable, 1, false);
    options.seed = seed;
    Sampler::new(&Tablebase::new().solver(goal), &options).unwrap().next().unwrap().unwrap()
}

/// Every solution of exactly so many moves, in order, pruned by Manhattan distance alone.
fn plain_search(board: &Board, goal: &Board, left: usize, path: String, found: &mut Vec<String>) {
    let cols = board.size().cols();
    let home = |tile: &u8| goal.tiles().iter().position(|other| other == tile).unwrap();
    let away = |(cell, tile): (usize, &u8)| {
        if *tile == 0 {
            0
        } else {
            (cell / cols).abs_diff(home(tile) / cols) + (cell % cols).abs_diff(home(tile) % cols)
        }
    };
    if left == 0 && board == goal {
        found.push(path);
    } else if left > 0 && board.tiles().iter().enumerate().map(away).sum::<usize>() <= left {
        for (way, next) in
            slidebase::Move::ALL.into_iter().filter_map(|way| Some((way, board.step(way)?)))
        {
            if !path.ends_with(way.opposite().letter()) {
                plain_search(&next, goal, left - 1, format!("{path}{way}"), found);
            }
        }
    }
}

#[test]
fn searches_without_a_table_are_shortest_and_first() {
    let tables = Tablebase::new();
    for (size, goal) in [
        ("5x5", Goal::BlankLast),
        ("2x9", Goal::Snail),
        ("7x3", Goal::BlankFirst),
        ("10x10", Goal::Snail),
    ] {
        let goal = goal.board(size.parse().unwrap()).unwrap();
        let solver = tables.solver(&goal);
        for board in sample(&solver, Population::AtEachDistance(0..=20), 1) {
            let mut expected = Vec::new();
            (0..).find(|&length| {
                plain_search(&board, &goal, length, String::new(), &mut expected);
                !expected.is_empty()
            });
            assert_eq!(solver.solve(&board).unwrap().unwrap().to_string(), expected[0]);
            assert_eq!(
                Vec::from_iter(
                    solver.solutions(&board).unwrap().map(|moves| moves.unwrap().to_string())
                ),
                expected
            );
        }
    }
}

#[test]
fn pattern_tables_of_another_size_answer_as_a_search_without() {
    let table = Table::from_bytes(file_of(&build("2x7"))).unwrap();
    assert_eq!(
        (table.to_string(), file_of(&table).len() as u64),
        (
            "2x7 6-7 pattern tables".into(),
            Recipe::Patterns(Patterns::default()).file_length(&table.rules()) + TRAILER as u64 + 2
        )
    );
    let goal = goal_with_blank("7x2".parse().unwrap(), 1);
    let tables = Tablebase::new();
    let solver = table.solver_for(&goal).unwrap();
    for board in sample(&solver, Population::AtDistance(30..=42), 12) {
        assert_eq!(solver.solve(&board).unwrap(), tables.solver(&goal).solve(&board).unwrap());
    }
}

#[test]
fn threads_change_no_answer_of_a_hard_board() {
    let board = board("0 8 13 14/9 7 6 10/2 5 11 15/4 3 12 1");
    let [one, several] = [1, 5].map(|threads| {
        FIFTEEN
            .solver()
            .with_threads(NonZeroUsize::new(threads).unwrap())
            .solve(&board)
            .unwrap()
            .unwrap()
    });
    assert!(one.len() == 66 && one == several);
}

#[test]
fn the_caller_can_stop_searches_and_builds() {
    let goal = blank_last("6x6");
    let tables = Tablebase::new();
    let calls = AtomicU32::new(0);
    let stop = || calls.fetch_add(1, Relaxed) >= 20;
    let solver = tables.solver(&goal).with_stop(&stop);
    let board = random_board(&goal, 1);
    assert!(matches!(solver.solve(&board), Err(Error::Stopped { lower_bound: 100.., .. })));
    assert!(matches!(solver.solve_fast(&board, Effort::default()), Err(Error::Stopped { .. })));
    let mut options = BuildOptions::default();
    options.limits.stop = Some(&stop);
    assert!(matches!(Table::build_with(&blank_last("2x5"), &options), Err(Error::Stopped { .. })));
}

#[test]
fn nothing_panics_on_the_largest_boards() {
    for size in ["3x7", "5x5", "16x16", "2x128", "128x2"] {
        let goal = Goal::Snail.board(size.parse().unwrap()).unwrap();
        let size = goal.size();
        let board = random_board(&goal, 1);
        assert_eq!(
            (Rank::of(&board), Rank::new(0).board(size), board.to_string().parse()),
            (None, None, Ok(board))
        );
        assert_eq!(BuildOptions::default().recipe(&Rules::new(&goal)).is_ok(), size.has_table());
        assert!(size.has_table() || matches!(Table::build(&goal), Err(Error::Unsupported { .. })));
        assert!(EIGHT.solver_for(&goal).is_err());
        let moves = Tablebase::new()
            .solver(&goal)
            .solve_fast(&board, Effort::new(1).unwrap())
            .unwrap()
            .unwrap()
            .moves;
        for notation in [Notation::Blank, Notation::Tile, Notation::Numbers] {
            assert_eq!(
                notation.read(&board, &notation.write(&board, &moves).unwrap()).as_ref(),
                Ok(&moves)
            );
        }
    }
    let last = Rank::new(2_432_902_008_176_639_999);
    assert_eq!(Rank::of(&last.board("4x5".parse().unwrap()).unwrap()), Some(last));
}

#[test]
fn more_effort_and_tables_give_shorter_solutions() {
    let goal = blank_last("4x4");
    let boards = Vec::from_iter((0..12).map(|seed| random_board(&goal, seed)));
    let total = |solver: &Solver, effort| -> usize {
        boards
            .iter()
            .map(|board| {
                solver.solve_fast(board, Effort::new(effort).unwrap()).unwrap().unwrap().moves.len()
            })
            .sum()
    };
    let shortest: usize =
        boards.iter().map(|board| FIFTEEN.solver().solve(board).unwrap().unwrap().len()).sum();
    let [low, usual, informed] = [
        total(&Tablebase::new().solver(&goal), 1),
        total(&Tablebase::new().solver(&goal), 2),
        total(&FIFTEEN.solver(), 1),
    ];
    assert!(
        low > usual
            && low > informed
            && usual.min(informed) >= shortest
            && usual * 100 < shortest * 104,
        "{low} {usual} {informed} {shortest}"
    );
}

#[test]
fn each_effort_is_shorter_on_a_large_board() {
    let goal = blank_last("7x7");
    let tables = Tablebase::new();
    let solver = tables.solver(&goal);
    let totals = [1, 2, 3].map(|level| {
        let effort = Effort::new(level).unwrap();
        let solve = |seed| solver.solve_fast(&random_board(&goal, seed), effort).unwrap().unwrap();
        (0..3).map(|seed| solve(seed).length).sum::<u32>()
    });
    assert!(totals.is_sorted_by(|below, above| above < below), "{totals:?}");
}

/// A beam whose blank is trapped in a corner takes more, as it leaves the board to be placed line by line.
#[test]
fn fast_is_about_twice_the_lower_bound_on_the_largest_square() {
    let goal = blank_last("16x16");
    let board = random_board(&goal, 0);
    let found = Tablebase::new().solver(&goal).solve_fast(&board, Effort::default());
    let found = found.unwrap().unwrap();
    assert!(found.length * 10 < found.lower_bound * 21, "{} moves", found.length);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn fast_solves_any_shape_for_any_goal(short in 2..=16usize, long in 0..40usize, is_wide: bool, seed: u64) {
        let long = (short + long % (40 / short + 1)).min(256 / short);
        let size = if is_wide { Size::new(short, long) } else { Size::new(long, short) }.unwrap();
        let goal = random_board(&Goal::Snail.board(size).unwrap(), seed);
        let board = random_board(&goal, !seed);
        let found = Tablebase::new().solver(&goal).solve_fast(&board, Effort::new(1).unwrap()).unwrap().unwrap();
        prop_assert!(board.play(&found.moves) == Some(goal) && found.lower_bound as usize <= found.moves.len());
    }
}
