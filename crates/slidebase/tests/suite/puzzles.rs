//! A puzzle from values, and from one board's text.

use proptest::{prelude::*, sample::select};
use slidebase::{
    Event, Goal, Metric, ParseError, Puzzle, ReadOptions, Reader, Rules,
    raw::{Argument, Blank, Target},
};

use crate::support::*;

fn target(text: &str) -> Target {
    Target::parse(text, None, &Blank::Usual).unwrap()
}

fn puzzle(cells: &[i64], size: &str, goal: &str) -> Result<Puzzle, ParseError> {
    Puzzle::new(cells, size.parse().ok(), &target(goal), &Blank::Usual, None)
}

#[test]
fn the_size_is_the_given_one_or_the_goals_or_a_square() {
    let shown = |cells, size, goal| puzzle(cells, size, goal).unwrap().board.to_string();
    assert_eq!(shown(&[1, 2, 3, 4, -1, 5], "3x2", "snail"), "1 2/3 4/0 5");
    assert_eq!(shown(&[1, 2, 3, 4, 6, 5], "", "1 2 3/4 5 0"), "1 2 3/4 0 5");
    assert_eq!(shown(&[1, 2, 3, 4, 5, 6, 7, 0, 8], "", "snail"), "1 2 3/4 5 6/7 0 8");
}

#[test]
fn alike_tiles_keep_their_numbers() {
    let goal = target("7 7 7/2 2 0");
    let made = Puzzle::new(&[7, 2, 7, 0, 7, 2], None, &goal, &Blank::Usual, Some(Metric::Multi));
    let Puzzle { board, rules, labels, .. } = made.unwrap();
    assert_eq!(labels.write(&board), "7 2 7/0 7 2");
    assert_eq!(rules, Rules::parse("7 7 7/2 2 0", None).unwrap().with_metric(Metric::Multi));
}

#[test]
fn an_error_names_the_argument_at_fault() {
    for (cells, size, goal, argument, cause) in [
        (&[1, 2, 3, 4, 5, 0][..], "", "snail", Argument::Board, "for 2x3 or 3x2, state the size"),
        (&[], "2x2", "snail", Argument::Board, "0 tiles, but 2x2 needs 4"),
        (&[1, 1, 3, 0], "2x2", "snail", Argument::Board, "tile 1 appears twice"),
        (&[1, -2, 3, 0], "2x2", "snail", Argument::Board, "is negative"),
        (&[1, i64::MAX, 3, 0], "2x2", "snail", Argument::Board, "out of range"),
        (&[1, i64::MIN, 3, 0], "", "1 1/3 0", Argument::Board, "is negative"),
        (&[1, 2, 3, 0], "", "1 1/3 0", Argument::Board, "tile 1 appears once"),
        (&[1, 2, 3, 4, 5, 0], "3x2", "1 2 3/4 5 0", Argument::Goal, "the goal is 2x3"),
    ] {
        let error = puzzle(cells, size, goal).unwrap_err();
        assert!(error.argument() == Some(argument) && error.to_string().contains(cause), "{error}");
    }
    let error = Puzzle::parse_with_goal("1 2/3 0", Some("spiral"), None).unwrap_err();
    assert_eq!(error.argument(), Some(Argument::Goal));
}

#[test]
fn a_goal_of_values_is_the_goal_of_their_text() {
    let of = |cells: [Option<i64>; 4]| Target::from_cells(&cells, "2".parse().ok(), &Blank::Usual);
    assert_eq!(of([2, 1, 3, 4].map(Some)), Ok(Goal::Board(board("2 1/3 0")).into()));
    assert_eq!(of([5, 5, 3, -1].map(Some)), Ok(target("5 5/3 0")));
    assert_eq!(of([Some(1), None, None, Some(0)]), Ok(target("1 ?/? 0")));
    assert_eq!(of([1, 2, 9, 0].map(Some)), Ok(target("1 2/9 0")));
    for bad in [[1, 2, 9, 7].map(Some), [1, 1, 2, 2].map(Some), [Some(0), Some(0), None, None]] {
        assert_eq!(of(bad).unwrap_err().argument(), Some(Argument::Goal));
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn values_one_text_and_a_stream_agree(
        mut cells in select(vec![vec![0, 1, 2, 3, 4, 5], vec![1, 2, 3, 4, 5, 6], vec![1, 1, 2, 2, 3, 0]]).prop_shuffle(),
        slip in prop::option::of((0..6usize, -1..8i64)),
        goal in select(vec!["snail", "5 4 3/2 1 0", "1 1 2/2 3 0", "1 ? ?/? ? 0"]),
        blank in select(vec!["0", "3", "5", "-1"]),
    ) {
        if let Some((cell, number)) = slip {
            cells[cell] = number;
        }
        let mut options = ReadOptions::default();
        options.size = "2x3".parse().ok();
        options.goal = target(goal);
        options.blank = blank.parse().unwrap();
        options.strict = true;
        let made = Puzzle::new(&cells, options.size, &options.goal, &options.blank, None);
        let text = format!("{cells:?}");
        prop_assert_eq!(&Puzzle::parse(&text, &options), &made);
        match Reader::read_all(text.as_bytes(), &options).remove(0) {
            Event::Puzzle { puzzle, .. } => prop_assert_eq!(Ok(puzzle), made),
            Event::Invalid(invalid) => prop_assert_eq!(Err(invalid.error), made),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn text_and_cells_make_the_same_puzzle_in_any_mix() {
    use slidebase::raw::Given;

    let size = "2x3".parse().ok();
    let forms = |text: &str, cells: [i64; 6]| {
        let cells = cells.map(Some).to_vec();
        [Given::Text(text.into()), Given::Cells(cells.clone(), size), Given::Cells(cells, None)]
    };
    let expected = Puzzle::parse_with_goal("1 2 3/0 4 5", Some("0 1 2/3 4 5"), None).unwrap();
    let boards = forms("1 2 3/0 4 5", [1, 2, 3, 0, 4, 5]);
    let goals = forms("0 1 2/3 4 5", [0, 1, 2, 3, 4, 5]);
    for board in &boards {
        for goal in &goals {
            // Two flat lists show no shape.
            let has_shape = (board, goal) != (&boards[2], &goals[2]);
            assert_eq!(board.puzzle(Some(goal), None).ok(), has_shape.then(|| expected.clone()));
        }
    }
    let error = boards[1].puzzle(None, "3x2".parse().ok()).unwrap_err();
    assert_eq!(error.to_string(), "its rows make 2x3, but the size is 3x2");
}
