use std::time::Duration;

use slidebase::{Board, Error, Goal, Notation, Population, Size, Table, Verdict};

use crate::{reference, support::*};

fn assert_as_plain_idastar(table: &Table, goal: &Board, order: &str) {
    let solver = table.solver_for(goal).unwrap().with_order(order.parse().unwrap());
    for (depth, board) in (0..).zip(sample(&solver, Population::AtEachDistance(0..=32), 1)) {
        let expected = reference::solutions_by_idastar(board.tiles(), goal.tiles(), order);
        assert_eq!(expected[0].len(), depth);
        assert_eq!(
            solver.solve(&board).unwrap().unwrap().to_string(),
            expected[0],
            "{board} to {goal}"
        );
        let found: Vec<_> =
            solver.solutions(&board).unwrap().map(|moves| moves.unwrap().to_string()).collect();
        assert_eq!(found, expected);
        assert_eq!(solver.count_solutions(&board).unwrap(), expected.len() as u64);
    }
}

#[test]
fn one_table_serves_the_four_corners() {
    assert_as_plain_idastar(&FIFTEEN, &blank_last("4x4"), "udlr");
    for (cell, order) in [(0, "udlr"), (3, "dlru"), (12, "rldu")] {
        assert_as_plain_idastar(&FIFTEEN, &goal_with_blank(Size::FIFTEEN_PUZZLE, cell), order);
    }
}

#[test]
fn a_blank_inside_or_on_an_edge_has_its_own_table() {
    let snail = Goal::Snail.board(Size::FIFTEEN_PUZZLE).unwrap();
    for (own, other_cell) in [(snail, 5), (goal_with_blank(snail.size(), 7), 13)] {
        assert!(FIFTEEN.solver_for(&own).is_err());
        let table = Table::from_bytes(file_of(&small_patterns(&own))).unwrap();
        assert_as_plain_idastar(&table, &own, "udlr");
        assert_as_plain_idastar(&table, &goal_with_blank(own.size(), other_cell), "ldru");
    }
}

#[test]
fn deep_boards_get_legal_answers_of_their_distance() {
    let solver = FIFTEEN.solver();
    for board in sample(&solver, Population::Solvable, 6) {
        let moves = solver.solve(&board).unwrap().unwrap();
        assert_eq!(board.play(&moves), Some(solver.goal()));
        // Solving the other way round searches other entries, and must find the same length.
        if let Ok(reverse) = FIFTEEN.solver_for(&board) {
            assert_eq!(reverse.distance(&solver.goal()).unwrap(), Some(moves.len() as u32));
        }
        let wasteful = format!("{}{}{moves}", moves[0], moves[0].opposite());
        let grade = solver.grade(&board, &wasteful, Notation::Blank).unwrap();
        assert_eq!(
            (grade.verdict, grade.extra, grade.first_mistake),
            (Verdict::Longer, Some(2), Some(2))
        );
    }
}

#[test]
fn a_timeout_gives_a_true_lower_bound() {
    let eighty_moves = board("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1");
    let result = FIFTEEN.solver().with_timeout(Duration::from_millis(1)).solve(&eighty_moves);
    assert!(matches!(result, Err(Error::Timeout { lower_bound: 56..=80, .. })), "{result:?}");
}

#[test]
fn a_length_alone_takes_fewer_nodes_than_its_moves() {
    let for_lengths = slidebase::raw::Counters::default();
    let for_moves = slidebase::raw::Counters::default();
    let solver = FIFTEEN.solver().with_threads(1.try_into().unwrap());
    for board in sample(&solver, Population::Solvable, 40) {
        let length = solver.clone().with_counters(&for_lengths).distance(&board).unwrap();
        let moves = solver.clone().with_counters(&for_moves).solve(&board).unwrap();
        assert_eq!(length, moves.map(|moves| moves.len() as u32), "{board}");
    }
    assert!(4 * for_lengths.nodes() < 3 * for_moves.nodes());
}
