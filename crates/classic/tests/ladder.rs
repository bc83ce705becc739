//! Holds every method to the table.

use std::time::Duration;

use slidebase::{Board, Goal, Population, SampleOptions, Sampler, Size, Table, raw::Rank};
use slidebase_classic::{Error, Heuristic, Ladder, Method};

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

#[test]
fn every_method_is_shortest_at_every_distance() {
    for (goal, count) in [("123456780", 1), ("1 2 3 4/5 0 6 7", 2)] {
        let goal = board(goal);
        let mut ladder = Ladder::new();
        let table = Table::build(&goal).unwrap();
        let mut options = SampleOptions::default();
        options.population =
            Population::AtEachDistance(0..=table.solver().histogram().unwrap().len() as u32 - 1);
        options.count = count;
        for board in Sampler::new(&table.solver(), &options).unwrap().map(Result::unwrap) {
            for &method in Method::ALL {
                let moves = ladder.solve(method, &board, &goal).unwrap().moves.unwrap();
                assert_eq!(
                    Some(moves.len() as u32),
                    table.solver().distance(&board).unwrap(),
                    "{method} on {board}"
                );
                assert_eq!(board.play(&moves), Some(goal), "{method} on {board}");
            }
        }
    }
}

#[test]
fn both_heuristics_are_admissible_on_all_boards() {
    for goal in ["123456780", "123456708", "123804765"].map(board) {
        let table = Table::build(&goal).unwrap();
        let misplaced = Heuristic::misplaced(&goal);
        let manhattan = Heuristic::manhattan(&goal);
        for board in (0..).map_while(|rank| Rank::new(rank).board(goal.size())) {
            let distance = table.solver().distance(&board).unwrap().unwrap_or(u32::MAX);
            assert!(
                [misplaced.estimate(&board), manhattan.estimate(&board), distance].is_sorted(),
                "{board}"
            );
        }
    }
    let goal = board("012345678");
    let start = board("724506831");
    assert_eq!(
        [Heuristic::misplaced(&goal), Heuristic::manhattan(&goal)]
            .map(|heuristic| heuristic.estimate(&start)),
        [8, 18]
    );
}

#[test]
fn parity_is_tested_first_and_the_table_is_built_once() {
    let goal = board("123456780");
    let mut ladder = Ladder::new();
    for &method in Method::ALL {
        let outcome = ladder.solve(method, &board("213456780"), &goal).unwrap();
        assert_eq!((outcome.moves, outcome.expanded, outcome.building), (None, 0, None));
    }
    let [first, second] =
        [(); 2].map(|()| ladder.solve(Method::Table, &board("234150768"), &goal).unwrap());
    assert_eq!(
        (first.building.map(|building| building.expanded), second.building, second.expanded),
        (Some(181_440), None, 19)
    );
}

#[test]
fn only_idastar_attempts_the_fifteen_puzzle() {
    let goal = Goal::BlankLast.board(Size::FIFTEEN_PUZZLE).unwrap();
    let mut ladder = Ladder::new().with_timeout(Duration::from_millis(10));
    for &method in Method::ALL {
        match ladder
            .solve(method, &board("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"), &goal)
            .unwrap_err()
        {
            Error::Timeout { .. } => assert_eq!(method, Method::Idastar),
            error => assert!(matches!(error, Error::TooLarge { .. }) && method != Method::Idastar),
        }
    }
}
