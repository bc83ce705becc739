use proptest::prelude::*;
use slidebase::{Notation, Notation::*, Population, Verdict, Verdict::*};

use crate::support::*;

/// Four moves from the goal, by `ldrd` alone.
const NEAR: &str = "130425786";
const UNSOLVABLE: &str = "213456780";

/// The verdict, extra moves, first mistake and distance left.
fn grade(
    start: &str,
    answer: &str,
    notation: Notation,
) -> (Verdict, Option<u64>, Option<u64>, Option<u32>) {
    let grade = EIGHT.solver().grade(&board(start), answer, notation).unwrap();
    (grade.verdict, grade.extra, grade.first_mistake, grade.remaining)
}

#[test]
fn each_verdict_has_its_evidence() {
    assert_eq!(grade(NEAR, "ldrd", Blank), (Optimal, Some(0), None, Some(0)));
    assert_eq!(grade(NEAR, "llrdrd", Blank), (Longer, Some(2), Some(2), Some(0)));
    assert_eq!(grade(NEAR, "ldrdud", Blank), (Longer, Some(2), Some(5), Some(0)));
    assert_eq!(grade(NEAR, "ld", Blank), (Unfinished, None, None, Some(2)));
    assert_eq!(grade(NEAR, "", Blank), (Unfinished, None, None, Some(4)));
    assert_eq!(grade(NEAR, "d", Blank), (Unfinished, None, Some(1), Some(5)));
    assert_eq!(grade(NEAR, "lu", Blank), (Illegal, None, Some(2), Some(3)));
    assert_eq!(grade(NEAR, "ldrdd", Blank), (Illegal, None, Some(5), Some(0)));
    assert_eq!(grade(NEAR, "L999999999999999999999999", Blank), (Illegal, None, Some(2), Some(4)));
    assert_eq!(grade(NEAR, "3 7", Numbers), (Illegal, None, Some(2), Some(3)));
    assert_eq!(grade(NEAR, "unsolvable", Blank), (Wrong, None, None, None));
    assert_eq!(grade("123456780", "[]", Blank), (Optimal, Some(0), None, Some(0)));
    assert_eq!(grade(UNSOLVABLE, "", Blank), (Unfinished, None, None, None));
    assert_eq!(grade(UNSOLVABLE, "ur", Blank), (Illegal, None, Some(2), None));
}

#[test]
fn answers_are_read_as_programs_and_models_write_them() {
    let spellings = [
        "LDRD",
        "l d r d",
        "L,D,R,D",
        "L -> D -> R -> D",
        "L → D → R → D",
        "←↓→↓",
        "l1d1r1d1",
        "1l1d1r1d",
        "`ldrd`",
        "['Left', 'Down', 'Right', 'Down']",
        "LeftDownRightDown",
        "1. left\n2. down\n3. right\n4. down",
        "**Answer:** left, down, right, and then down.",
        "Step 1: L, step 2: D, step 3: R, step 4: D",
        "ｌｄｒｄ",
    ];
    for answer in spellings {
        assert_eq!(grade(NEAR, answer, Blank).0, Optimal, "{answer}");
    }
    assert_eq!(grade(NEAR, "right up left up", Tile).0, Optimal);
    assert_eq!(grade(NEAR, "[3, 2, 5, 6]", Numbers).0, Optimal);
    for claim in [
        "unsolvable",
        "Unsolvable.",
        "null",
        "-1",
        "No solution",
        "This puzzle is not solvable.",
        "The puzzle is unsolvable",
    ] {
        assert_eq!(grade(UNSOLVABLE, claim, Blank).0, Optimal, "{claim}");
    }
    for noise in [
        "I give up",
        "???",
        "l 2",
        "2l2",
        "l0",
        "3 2 5 6",
        "invalid",
        "timeout",
        "dup",
        "Answer:",
        "l\u{fffd}d",
    ] {
        assert_eq!(grade(NEAR, noise, Blank).0, Unreadable, "{noise}");
    }
}

#[test]
fn lengths_are_right_or_wrong() {
    let verdict =
        |start, answer| EIGHT.solver().grade_length(&board(start), answer).unwrap().verdict;
    assert_eq!(
        ["4", " 4.0 ", "4 moves", "6", "-1", "four", "4 or 6", "4.5", ""]
            .map(|answer| verdict(NEAR, answer)),
        [Optimal, Optimal, Optimal, Wrong, Wrong, Unreadable, Unreadable, Unreadable, Unreadable]
    );
    assert_eq!(
        ["-1", "unsolvable", "0"].map(|answer| verdict(UNSOLVABLE, answer)),
        [Optimal, Optimal, Wrong]
    );
}

#[test]
fn each_notation_reads_what_it_writes() {
    let start = board("234150768");
    let moves = Blank.read(&start, "ulldd").unwrap();
    assert_eq!(
        [Blank, Tile, Numbers].map(|notation| notation.write(&start, &moves).unwrap()),
        ["ulldd", "DR2U2", "4 3 2 1 7"]
    );
    for start in sample(&EIGHT.solver(), Population::AtEachDistance(0..=31), 5) {
        let moves = EIGHT.solver().solve(&start).unwrap().unwrap();
        for notation in [Blank, Tile, Numbers] {
            assert_eq!(
                notation.read(&start, &notation.write(&start, &moves).unwrap()).unwrap(),
                moves
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_answer_gets_a_verdict_that_fits_it(answer in "([udlrUDLR0-9 ,.:'\\[\\]←↑-]|up|left|step|\\PC){0,12}", notation in prop::sample::select(vec![Blank, Tile, Numbers])) {
        let (start, solver) = (board(NEAR), EIGHT.solver());
        let grade = solver.grade(&start, &answer, notation).unwrap();
        let solves = notation.read(&start, &answer).is_ok_and(|moves| start.play(&moves) == Some(solver.goal()));
        prop_assert_eq!(solves, matches!(grade.verdict, Optimal | Longer));
        prop_assert!(solver.grade_length(&start, &answer).is_ok());
    }
}
