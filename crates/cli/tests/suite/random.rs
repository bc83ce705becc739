//! `query random`.

use crate::support::*;

#[test]
fn random_boards_read_back_at_their_depth() {
    let spelled = |spelling| {
        run(&format!("query random --seed 7 --depth 3-4 --per-depth --spelling {spelling}")).ok()
    };
    assert_eq!(spelled("rows"), "1 0 2/4 5 3/7 8 6\n0 1 3/4 2 6/7 5 8\n");
    assert_eq!(spelled("judge"), "1 x 2 4 5 3 7 8 6\nx 1 3 4 2 6 7 5 8\n");
    assert_eq!(spelled("packed"), "102453786\n013426758\n");
    assert_eq!(spelled("grid"), "1 0 2\n4 5 3\n7 8 6\n\n0 1 3\n4 2 6\n7 5 8\n\n");
    assert_eq!(
        run("query random --per-depth --size 2x2 --format json")
            .json()
            .iter()
            .map(|board| &board["length"])
            .collect::<Vec<_>>(),
        [1, 2, 3, 4, 5, 6]
    );
    pipe("query", run("query random --unsolvable --size 3x4 --count 3").ok())
        .is(&"unsolvable\n".repeat(3), 0);
    assert_ne!(run("query random --count 9").ok(), run("query random --count 9").ok());

    let ran = run("query random --size 4x4 --goal snail --depth 25 --count 2");
    assert!(ran.stderr.contains("not uniform"));
    pipe("query --goal snail --format length", ran.ok()).is("25\n25\n", 0);
    run("query random --depth 32").fails(&["0 to 31"]);
    run("query random --depth 31 --count 3 --distinct").fails(&["is 2"]);
}

#[test]
fn random_goes_on_after_a_timeout() {
    let ran = run("query random --size 4x4 --timeout 0.00001 --format json --count 3 --seed 1");
    assert!(
        ran.status == 2
            && ran.json().iter().filter(|board| board["error"] == "timeout").count() == 3,
        "{ran:?}"
    );
}

#[test]
fn splits_share_no_board_whatever_the_seeds() {
    let drawn = |words| run(&format!("query random --depth 8-12 --count 400 {words}")).ok();
    let train = drawn("--split train --seed 1");
    assert!(drawn("--seed 2").lines().any(|board| train.contains(board)));
    assert!(!drawn("--split test --seed 2").lines().any(|board| train.contains(board)));
    run("query random --depth 1 --split test").fails(&["no board is in the test split"]);
    let ran = run("query random --depth 1-9 --per-depth --distinct --up-to --split test");
    assert!(ran.status == 0 && ran.stderr.contains("depth 1 has no board in the test"), "{ran:?}");
}

#[test]
fn a_walk_needs_no_table() {
    let boards = run("query random --size 9x9 --walk 5 --count 3").ok();
    pipe("query --format length", boards).is("5\n5\n5\n", 0);
}

#[test]
fn a_right_answer_in_the_prompts_form_is_optimal() {
    let sandbox = Sandbox::new();
    let goals = ["1,2,3/4,5,0", "1,1,2/2,3,0", "11,12,13/?,?,?", "1,2,?/?,5,0"];
    for (goal, metric) in goals.into_iter().flat_map(|goal| [(goal, "single"), (goal, "multi")]) {
        for notation in ["blank", "tile", "numbers"] {
            let random = format!("query random --goal {goal} --metric {metric} --moves {notation}");
            let drawn = |words| sandbox.run(&format!("{random} --prompt --format json {words}"));
            let ran = drawn("--depth 0-5 --per-depth --count 2 --seed 1");
            assert_eq!(ran.stderr, "");
            let records = ran.ok() + &drawn("--unsolvable --distinct --up-to").ok();
            let solved = sandbox.pipe(&format!("query --format json --moves {notation}"), records);
            let replies = solved.json().into_iter().map(|record| {
                let prompt = record["prompt"].as_str().unwrap();
                let answer = match record["moves"].as_str() {
                    None => "unsolvable".into(),
                    Some("") => "[]".into(),
                    Some(_) if notation == "numbers" => record["written"].as_str().unwrap().into(),
                    Some(moves) => {
                        Vec::from_iter(moves.chars().map(|way| letter(way, notation))).join(" ")
                    }
                };
                let reply = format!("{prompt}\nI have it. <answer>{answer}</answer>");
                let mut graded = serde_json::json!({ "reply": reply });
                for key in ["board", "size", "goal", "metric"] {
                    graded[key] = record[key].clone();
                }
                format!("{graded}\n")
            });
            let check = format!("query check --answer-field reply --moves {notation}");
            let verdicts = sandbox.pipe(&check, String::from_iter(replies)).ok();
            assert!(
                verdicts.lines().count() >= 12 && verdicts.lines().all(|line| line == "optimal")
            );
        }
    }
}

/// A move of the blank, as a prompt asks to have it written.
fn letter(way: char, notation: &str) -> &'static str {
    let letters = if notation == "tile" { ["D", "U", "R", "L"] } else { ["U", "D", "L", "R"] };
    letters["udlr".find(way).unwrap()]
}

#[test]
fn a_prompt_states_the_rules_that_apply() {
    let phrases = ["are alike", "A ? in the goal", "counts as one", "the tile goes", "1l"];
    let plain = run("query random --prompt").ok();
    assert!(!phrases.iter().any(|phrase| plain.contains(phrase)), "{plain}");
    let other =
        run("query random --prompt --goal 1,1,20/?,?,0 --metric multi --moves numbers").ok();
    assert!(phrases.iter().all(|phrase| other.contains(phrase)), "{other}");
    assert!(other.contains("Goal:\n 1  1 20\n ?  ?  _\n"), "{other}");
}
