//! Replies as programs and models write them, and the verdicts that they get.

use proptest::prelude::*;
use slidebase::{
    Grade, Notation,
    Notation::*,
    Population, Verdict,
    Verdict::*,
    raw::{AnswerPattern, GradeOptions, Reply},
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
    assert_eq!(grade(NEAR, "[]", Blank), (Unfinished, None, None, Some(4)));
    assert_eq!(grade(NEAR, "d", Blank), (Unfinished, None, Some(1), Some(5)));
    assert_eq!(grade(NEAR, "llrr", Blank), (Unfinished, None, Some(2), Some(4)));
    assert_eq!(grade(NEAR, "lu", Blank), (Illegal, None, Some(2), Some(3)));
    assert_eq!(grade(NEAR, "ldrdd", Blank), (Illegal, None, Some(5), Some(0)));
    assert_eq!(grade(NEAR, "L999999999999999999999999", Blank), (Illegal, None, Some(2), Some(4)));
    assert_eq!(grade(NEAR, "3 7", Numbers), (Illegal, None, Some(2), Some(3)));
    assert_eq!(grade(NEAR, "unsolvable", Blank), (Wrong, None, None, None));
    assert_eq!(grade("123456780", "[]", Blank), (Optimal, Some(0), None, Some(0)));
    assert_eq!(grade(UNSOLVABLE, "[]", Blank), (Unfinished, None, None, None));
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
        ("Answer: ld\nand after that go right and down", Blank),
        ("1. left 2. down\n4. right 5. down", Blank),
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
        "Moves: 3 2 5 6\n\n1 2 3\n4 5 6\n7 8 0",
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
                .map(|(number, step)| format!("{} {step}", mark.replace('@', &number.to_string()))),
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

const STRONG_MARKS: [&str; 7] = [
    "<answer>@</answer>",
    "<action>\n@\n</action> Done.",
    "$\\boxed{@}$",
    "Final answer: @",
    "**Answer:**\n```\n@\n```",
    "## Final Answer\n\n@",
    "<answer>The solution is: @</answer>",
];
const WEAK_MARKS: [&str; 4] =
    ["@", "```json\n@\n```\nThat is all.", "[Moves]:\n@", "path_to_goal: @"];
/// Paragraphs of prose, drawings and reasoning, none of which takes an answer back.
const AROUND: &str = "((Go up, then left\\.|The legal moves are left and down\\.|Moves: uu\\.|\
    <think>so <answer>d</answer></think>|```\n1 2 3\n4 5 6\n7 8 _\n```|No shorter one exists\\.|\
    Wait, let me check that\\.|Tile 5 is 2 moves from home\\.|Checked [a-c]{3,9} [0-9]{1,3}\\.)\n\n){0,4}";

fn any_notation() -> impl Strategy<Value = Notation> {
    prop::sample::select(vec![Blank, Tile, Numbers])
}

/// A board, and a shortest solution of more than four moves.
fn any_solution() -> impl Strategy<Value = (slidebase::Board, Vec<slidebase::Move>)> {
    (0..362_880u64).prop_filter_map("unsolvable or near", |rank| {
        let start = slidebase::raw::Rank::new(rank).board(EIGHT.goal().size()).unwrap();
        let moves = EIGHT.solver().solve(&start).unwrap().filter(|moves| moves.len() > 4)?;
        Some((start, moves.to_vec()))
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn an_answer_under_a_strong_mark_keeps_its_grade_whatever_surrounds_it(
        (start, mut moves) in any_solution(),
        wasteful: bool,
        notation in any_notation(),
        way in 0..24usize,
        mark in prop::sample::select(STRONG_MARKS.to_vec()),
        before in AROUND,
        after in AROUND,
    ) {
        if wasteful {
            moves.splice(2..2, [moves[1].opposite(), moves[1]]);
        }
        let solver = EIGHT.solver();
        let reply = format!("{before}{}\n\n{after}", mark.replace('@', &spelled(&start, &moves, notation, way)));
        let expected = solver.grade(&start, &Blank.write(&start, &moves).unwrap(), Blank).unwrap();
        prop_assert_eq!(expected.verdict, if wasteful { Longer } else { Optimal });
        prop_assert_eq!(solver.grade(&start, &reply, notation).unwrap(), expected, "{}", reply);
    }

    /// The moves hold a whole solution, so that grading only a part of them would give credit.
    #[test]
    fn moves_that_end_away_from_the_goal_get_no_credit(
        (start, mut moves) in any_solution(),
        notation in any_notation(),
        way in 0..24usize,
        mark in prop::sample::select([&STRONG_MARKS[..], &WEAK_MARKS].concat()),
        before in AROUND,
        after in AROUND,
    ) {
        moves.push(moves[moves.len() - 1].opposite());
        let reply = format!("{before}{}\n\n{after}", mark.replace('@', &spelled(&start, &moves, notation, way)));
        let verdict = EIGHT.solver().grade(&start, &reply, notation).unwrap().verdict;
        prop_assert!(!matches!(verdict, Optimal | Longer), "{}", reply);
    }
}

/// These replies are model-written and model-labelled.
#[test]
fn replies_get_the_verdict_of_a_careful_reader() {
    let mut misses = Vec::new();
    for line in include_str!("../data/replies.jsonl").lines() {
        let (start, notation, verdict, reply): (String, String, String, String) =
            serde_json::from_str(line).unwrap();
        let grade =
            EIGHT.solver().grade(&board(&start), &reply, notation.parse().unwrap()).unwrap();
        if grade.verdict.name() != verdict {
            misses.push(format!("{line} is {} {:?}", grade.verdict, grade.parse_error));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn unreadable_says_why() {
    for (reply, why) in [
        ("null", "no answer found"),
        ("null", "no answer found"),
        ("I give up", "no answer found"),
        ("<answer>LDRD or DLDR</answer>", "two answers"),
        ("Answer: L, D, jump, D", "`jump` is not a move"),
        ("Answer: [L, D, R", "cut off"),
        ("<answer>L D R", "only a part"),
    ] {
        let grade = EIGHT.solver().grade(&board(NEAR), reply, Blank).unwrap();
        let cause = grade.parse_error.unwrap().to_string();
        assert!(cause.contains(why), "{reply}: {cause}");
    }
}

#[test]
fn a_pattern_gives_the_first_group_of_its_last_match() {
    let played = |pattern: &str, text: &str| {
        let pattern: AnswerPattern = pattern.parse().unwrap();
        let mut reply = Reply::new(text);
        reply.pattern = Some(&pattern);
        let mut grade = Grade::default();
        let options = GradeOptions::default();
        EIGHT.solver().grade_reply(&board(NEAR), &reply, &options, &mut grade).unwrap();
        grade.played.map(|moves| moves.to_string())
    };
    assert_eq!(played("([UDLR]+)", "first DD, then LDRD.").unwrap(), "ldrd");
    assert_eq!(played("(?m)^= (.*)$", "= DD\n= LD\nso = D").unwrap(), "ld");
    assert_eq!(played("(?x) <(.*?)> # a comment", "<D> <LD>").unwrap(), "ld");
    assert_eq!(played("=([A-Z]+)|none", "=LDRD none"), None);
    // A search for each match in turn would read to the end 20,000 times.
    assert_eq!(played(".*[^A-Z]|([A-Z])", &"L".repeat(20_000)).unwrap(), "l");
}
