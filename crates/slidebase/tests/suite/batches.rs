use std::{num::NonZeroUsize, time::Duration};

use slidebase::{Board, Boards, Error, Population::*, Solver, Tablebase, raw::Cost};

use crate::support::*;

fn tiles_of(boards: &[Board]) -> Vec<u8> {
    boards.iter().flat_map(Board::tiles).copied().collect()
}

fn each_distance(solver: &Solver, boards: &[Board]) -> (Vec<Option<u32>>, Result<(), Error>) {
    let mut answers = vec![None; boards.len()];
    let result = solver.ask_each(&mut answers, Cost::Search, |places, found| {
        for place in places {
            found.push(solver.distance(&boards[place])?.unwrap());
        }
        Ok(())
    });
    (answers, result)
}

#[test]
fn a_batch_answers_in_order_on_any_number_of_threads() {
    let boards = sample(&EIGHT.solver(), Solvable, 1000);
    let right = Vec::from_iter(boards.iter().map(|board| EIGHT.solver().distance(board).unwrap()));
    for (threads, count) in [(1, 1000), (3, 1000), (3, 1), (3, 0)] {
        let solver = EIGHT.solver().with_threads(NonZeroUsize::new(threads).unwrap());
        let (answers, result) = each_distance(&solver, &boards[..count]);
        result.unwrap();
        assert_eq!(answers, right[..count]);
    }
}

#[test]
fn a_batch_goes_on_after_a_board_that_times_out() {
    let tablebase = Tablebase::new();
    let solver = tablebase.solver(&blank_last("7x7")).with_timeout(Duration::from_millis(500));
    let boards = [Walk(1), Solvable, Walk(2)].map(|population| sample(&solver, population, 1)[0]);
    let (answers, result) = each_distance(&solver.with_threads(NonZeroUsize::MIN), &boards);
    assert_eq!(answers, [Some(1), None, Some(2)]);
    assert!(matches!(result, Err(Error::Timeout { .. })), "{result:?}");
}

#[test]
fn another_error_ends_a_batch_and_keeps_what_was_finished() {
    let solver = EIGHT.solver().with_threads(NonZeroUsize::MIN);
    let mut boards = vec![solver.goal(); 20_000];
    boards[5] = blank_last("2x2");
    let (answers, result) = each_distance(&solver, &boards);
    assert!(result.is_err());
    assert_eq!(answers[..5], [Some(0); 5]);
    assert!(answers[5..].iter().all(Option::is_none));
}

#[test]
fn a_lower_bound_is_never_above_the_distance_and_a_full_table_gives_that() {
    for (solver, is_exact) in [(EIGHT.solver(), true), (FIFTEEN.solver(), false)] {
        let boards = [sample(&solver, Walk(24), 20), sample(&solver, Unsolvable, 1)].concat();
        let tiles = tiles_of(&boards);
        let mut bounds = Vec::new();
        solver
            .lower_bounds(Boards::new(solver.rules().size(), &tiles).unwrap(), &mut bounds)
            .unwrap();
        assert_eq!(bounds.len(), boards.len());
        assert_eq!(bounds[20], None);
        for (board, &bound) in boards.iter().zip(&bounds).take(20) {
            let distance = solver.distance(board).unwrap();
            assert!(Some(0) < bound && bound <= distance, "{board}");
            assert!(!is_exact || bound == distance, "{board}");
        }
    }
}
