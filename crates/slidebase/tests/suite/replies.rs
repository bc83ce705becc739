//! Replies as programs and models write them, and the verdicts that they get.

use proptest::prelude::*;
use slidebase::{
    Grade, Notation,
    Notation::*,
    Population, Verdict,
    Verdict::*,
    raw::{GradeOptions, Reply},
};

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

/// The verdict on a reply that is only a length.
fn length_verdict(start: &str, answer: &str) -> Verdict {
    let mut options = GradeOptions::default();
    options.lengths = true;
    let mut grade = Grade::default();
    EIGHT.solver().grade_reply(&board(start), &Reply::new(answer), &options, &mut grade).unwrap();
    grade.verdict
}

#[test]
fn each_verdict_has_its_evidence() {
    assert_eq!(grade(NEAR, "ldrd", Blank), (Optimal, Some(0), None, Some(0)));
    assert_eq!(grade(NEAR, "llrdrd", Blank), (Longer, Some(2), Some(2), Some(0)));
    assert_eq!(grade(NEAR, "ldrdud", Blank), (Longer, Some(2), Some(5), Some(0)));
    assert_eq!(grade(NEAR, "ld", Blank), (Unfinished, None, None, Some(2)));
    assert_eq!(grade(NEAR, "", Blank), (Unfinished, None, None, Some(4)));
    assert_eq!(grade(NEAR, "d", Blank), (Unfinished, None, Some(1), Some(5)));
    assert_eq!(grade(NEAR, "llrr", Blank), (Unfinished, None, Some(2), Some(4)));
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
        "That path: up is blocked.\n\n### Solution\n\n1. **Left**\n2. **Down**\n3. **Right**\n4. **Down**",
        "Let me see.\r\n**Final Answer**\r\nL D R D",
        "<answer>ldrd</answer>\n## Why this is the shortest path\nEach tile goes straight home.",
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
    assert_eq!(
        ["4", " 4.0 ", "4 moves", "6", "-1", "four", "4 or 6", "4.5", ""]
            .map(|answer| length_verdict(NEAR, answer)),
        [Optimal, Optimal, Optimal, Wrong, Wrong, Unreadable, Unreadable, Unreadable, Unreadable]
    );
    assert_eq!(
        ["-1", "unsolvable", "0"].map(|answer| length_verdict(UNSOLVABLE, answer)),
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
        let start = board(NEAR);
        let solver = EIGHT.solver();
        let grade = solver.grade(&start, &answer, notation).unwrap();
        let solves = notation.read(&start, &answer).is_ok_and(|moves| start.play(&moves) == Some(solver.goal()));
        prop_assert_eq!(solves, matches!(grade.verdict, Optimal | Longer));
        prop_assert!(matches!(length_verdict(NEAR, &answer), Optimal | Wrong | Unreadable));
    }
}

#[test]
fn what_cannot_be_read_with_certainty_is_unreadable() {
    for (reply, notation) in [
        ("First go left, then down.", Blank),
        ("[\"\\u2190\", \"\\u2193\"", Blank),
        ("<think>ldrd</think>", Blank),
        ("<think>Answer: ldrd", Blank),
        ("5\nldrd", Blank),
        ("No shorter solution exists", Blank),
        ("Moves:\n1. left\nNow the gap is in the top row.\n2. down\n3. right\n4. down", Blank),
        ("Answer: ld\nand after that go right and down", Blank),
        ("1. left 2. down\n1. left 2. down 3. right 4. down", Blank),
        ("Moves: 3 2 5 6\n\n1 2 3\n4 5 6\n7 8 0", Numbers),
        ("```\n1 2 3\n4 5 6\n7 8 0\n```", Numbers),
    ] {
        assert_eq!(grade(NEAR, reply, notation).0, Unreadable, "{reply}");
    }
    for reply in [
        "3\n2\n5\n6",
        "4\n3 2 5 6",
        "4\n3\n2\n5\n6",
        "3. 2. 5. 6.",
        "Moves: 3 2 5 6\nNumber of moves: 4",
        "3 → 2 → 5 → 6 (4 moves)",
    ] {
        assert_eq!(grade(NEAR, reply, Numbers).0, Optimal, "{reply}");
    }
    assert_eq!(grade(NEAR, "Move tile 3 left", Numbers), (Illegal, None, Some(1), Some(4)));
    assert_eq!(length_verdict(NEAR, "It takes some thought.\nNumber of moves: 4"), Optimal);
}

/// Each way to write the moves, as a step at a time and what joins the steps.
fn spelled(
    start: &slidebase::Board,
    moves: &[slidebase::Move],
    notation: Notation,
    way: usize,
) -> String {
    let step = |index: usize| {
        let name = |way: slidebase::Move| {
            [["Up", "↑"], ["Down", "↓"], ["Left", "←"], ["Right", "→"]][way as usize]
        };
        let tile = start.play(&moves[..index]).unwrap().pushed_tile(moves[index]).unwrap();
        let [word, arrow] =
            name(if notation == Blank { moves[index] } else { moves[index].opposite() });
        match (notation, way % 3) {
            (Numbers, 0) => format!("Move tile {tile} {word}"),
            (Numbers, _) => tile.to_string(),
            (_, 0) => word.into(),
            (_, 1) => word[..1].into(),
            _ => arrow.into(),
        }
    };
    let steps = Vec::from_iter((0..moves.len()).map(step));
    let numbered = |mark: &str, joint| {
        Vec::from_iter(
            (1..)
                .zip(&steps)
                .map(|(number, step)| format!("{} {step}", mark.replace('#', &number.to_string()))),
        )
        .join(joint)
    };
    match way / 3 {
        0 => notation.write(start, moves).unwrap(),
        1 => steps.join(", "),
        2 => steps.join("\n"),
        3 => numbered("#.", "\n"),
        4 => numbered("#)", " "),
        5 => numbered("Move #:", ", "),
        6 => format!("{}\n{}", moves.len(), steps.join(" ")),
        _ => format!("{steps:?}").replace('←', "\\u2190").replace('↑', "\\u2191"),
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_solution_in_any_mark_after_any_prose_gets_the_same_grade(
        rank in 0..362_880u64,
        wasteful: bool,
        notation in prop::sample::select(vec![Blank, Tile, Numbers]),
        way in 0..24usize,
        mark in prop::sample::select(vec![
            "<answer>#</answer>", "<action>\n#\n</action> Done.", "<SOLUTION>#", "$\\boxed{#}$", "```\n#\n```", "```json\n#\n```\nThat is all.",
            "Final answer: #", "**Moves:**\n#\n\nThis reaches the goal.", "[Moves]:\n#", "path_to_goal: #", "<answer>The solution is: #</answer>",
        ]),
        prose in "((Go up, then left\\.|Answer: uu|<think>so <answer>d</answer></think>|<answer>rr</answer>|```\nl\n```|\\\\boxed\\{3\\}|1\\. down|[a-z 0-9,.:]{0,20})\n){0,4}",
    ) {
        let start = slidebase::raw::Rank::new(rank).board(EIGHT.goal().size()).unwrap();
        let solver = EIGHT.solver();
        let Some(mut moves) = solver.solve(&start).unwrap().filter(|moves| moves.len() > 2).map(|moves| moves.to_vec()) else { return Ok(()) };
        if wasteful {
            moves.splice(2..2, [moves[1].opposite(), moves[1]]);
        }
        let reply = format!("{prose}{}", mark.replace('#', &spelled(&start, &moves, notation, way)));
        let expected = solver.grade(&start, &Blank.write(&start, &moves).unwrap(), Blank).unwrap();
        prop_assert_eq!(expected.verdict, if wasteful { Longer } else { Optimal });
        prop_assert_eq!(solver.grade(&start, &reply, notation).unwrap(), expected, "{}", reply);
    }
}
