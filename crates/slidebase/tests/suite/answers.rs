use slidebase::{Board, Error, Goal, Move, Size, Table, raw::Rank};

use crate::{reference, support::*};

fn assert_all_answers(table: &Table, goal: &Board, order: &str) {
    let solver = table.solver_for(goal).unwrap().with_order(order.parse().unwrap());
    let expected = reference::answers(goal.tiles(), goal.size().cols(), order);
    for board in all_boards(goal.size()) {
        let found = solver.solve(&board).unwrap().map(|moves| moves.to_string());
        assert_eq!(found.as_ref(), expected.get(board.tiles()), "{board} to {goal} in {order}");
        assert_eq!(board.can_reach(goal), found.is_some());
        assert_eq!(solver.distance(&board).unwrap(), found.map(|moves| moves.len() as u32));
    }
}

#[test]
fn every_board_has_the_plain_searchs_answer() {
    assert_all_answers(&EIGHT, &blank_last("3x3"), "udlr");
    assert_all_answers(&EIGHT, &blank_last("3x3"), "dlru");
}

#[test]
fn three_tables_serve_a_blank_in_any_of_the_nine_cells() {
    let tables =
        ["123456780", "123456708", "123804765"].map(|goal| Table::build(&board(goal)).unwrap());
    for cell in 0..9 {
        let goal = goal_with_blank(Size::EIGHT_PUZZLE, cell);
        let serving: Vec<_> =
            tables.iter().filter(|table| table.solver_for(&goal).is_ok()).collect();
        assert_eq!(serving.len(), 1);
        assert_all_answers(serving[0], &goal, "udlr");
    }
}

#[test]
fn rectangles_are_served_by_flipped_and_transposed_tables() {
    for size in ["2x2", "2x3", "3x2", "2x4", "4x2"].map(|size| size.parse::<Size>().unwrap()) {
        for (cell, order) in (0..size.cells()).zip(["udlr", "rldu", "ldur"].into_iter().cycle()) {
            let goal = goal_with_blank(size, cell);
            let transposed = Size::new(size.cols(), size.rows()).unwrap();
            let other_cell = cell % size.cols() * size.rows() + cell / size.cols();
            for own in [
                goal,
                goal_with_blank(size, size.cells() - 1 - cell),
                goal_with_blank(transposed, other_cell),
            ] {
                assert_all_answers(&Table::build(&own).unwrap(), &goal, order);
            }
        }
    }
}

#[test]
fn ranks_count_permutations_in_order() {
    let boards: Vec<Board> = all_boards(Size::EIGHT_PUZZLE).collect();
    assert_eq!(boards.len(), 362_880);
    assert!(boards.is_sorted_by(|a, b| a.tiles() < b.tiles() && a < b));
    assert!((0..).zip(&boards).all(|(rank, board)| Rank::of(board) == Some(Rank::new(rank))));
    assert_eq!(Rank::of(&board("234150768")).unwrap().get(), 92_306);
    assert_eq!(EIGHT.entries().unwrap()[92_306], 0x4C);
    for rank in [0, 1, 1_307_674_367_999, 1_307_674_368_000, 20_922_789_887_999].map(Rank::new) {
        assert_eq!(Rank::of(&rank.board(Size::FIFTEEN_PUZZLE).unwrap()), Some(rank));
    }
}

#[test]
fn named_goals() {
    let named = |goal: &str, size: &str| {
        goal.parse::<Goal>().unwrap().board(size.parse().unwrap()).unwrap().to_string()
    };
    assert_eq!(named("snail", "3x3"), "1 2 3/8 0 4/7 6 5");
    assert_eq!(named("snail", "4x4"), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
    assert_eq!(named("Snail", "2x3"), "1 2 3/0 5 4");
    assert_eq!(named("blank_first", "3x2"), "0 1/2 3/4 5");
}

#[test]
fn counts_of_shortest_solutions_are_the_known_ones() {
    let solver = EIGHT.solver();
    let count = |text| solver.count_solutions(&board(text)).unwrap();
    assert_eq!(
        ["234150768", "867254301", "087632541", "123456780", "213456780"].map(count),
        [4, 40, 64, 1, 0]
    );
    let counts: Vec<u64> = all_boards(Size::EIGHT_PUZZLE)
        .map(|board| solver.count_solutions(&board).unwrap())
        .collect();
    assert_eq!(counts.iter().sum::<u64>(), 500_881);
    assert_eq!(counts.iter().filter(|&&count| count == 1).count(), 78_033);
    assert_eq!(counts.iter().max(), Some(&64));
}

#[test]
fn solutions_are_sorted_and_hints_are_their_first_moves() {
    let goal = board("012345678");
    let solver = EIGHT.solver_for(&goal).unwrap().with_order("dlru".parse().unwrap());
    for board in all_boards(goal.size()).step_by(97) {
        let solutions: Vec<_> = solver.solutions(&board).unwrap().map(Result::unwrap).collect();
        assert_eq!(solutions.len() as u64, solver.count_solutions(&board).unwrap());
        assert_eq!(solutions.first(), solver.solve(&board).unwrap().as_ref());
        assert!(solutions.is_sorted_by(|a, b| a.len() == b.len() && a.to_string() < b.to_string()));
        assert!(solutions.iter().all(|moves| board.play(moves) == Some(goal)));
        let mut firsts: Vec<Move> =
            solutions.iter().filter_map(|moves| moves.first().copied()).collect();
        firsts.dedup();
        let hint = solver.hint(&board).unwrap().map(|hint| (hint.distance as usize, hint.next));
        assert_eq!(hint, solutions.first().map(|moves| (moves.len(), firsts)));
    }
}

#[test]
fn questions_that_a_solver_cannot_answer_are_errors() {
    assert!(matches!(EIGHT.solver().solve(&blank_last("2x2")), Err(Error::Invalid(_))));
    assert!(matches!(EIGHT.solver_for(&board("123804765")), Err(Error::Invalid(_))));
    assert!(matches!(FIFTEEN.solver().histogram(), Err(Error::Unsupported { .. })));
}
