//! Replies as models write them, and what `check` says of them.

use serde_json::{Value, json};

use crate::support::*;

fn graded(options: &str, reply: impl Into<Value>) -> Value {
    let record = json!({"board": "130425786", "moves": reply.into()});
    pipe(&format!("query check --format json {options}"), record.to_string()).json().remove(0)
}

#[test]
fn right_replies_are_found() {
    for reply in [
        "<answer>LDRD</answer>\nI hope that this answer is right.",
        "<answer>LDRD</answer> Why this is the answer: it is short.",
        "<final_answer>\nleft, down, right, down\n</final_answer>\n```python\nprint(1)\n```",
        "<answer format=\"letters\">LDRD</answer>",
        "\\boxed{LDRD}\n\nMoves: 4",
        "Answer: LDRD\nThis solution is 4 moves long.",
        "So the answer is **L, D, R, D**.",
        "The moves are L D R D, which takes four steps.",
        "Final answer - LDRD",
        "Final answer — left down right down",
        "Answer: slide the empty space to the left, then down, then right, then down",
    ] {
        assert_eq!(graded("", reply)["verdict"], "optimal", "{reply}");
    }
    let parts = json!({"role": "assistant", "content": [{"type": "thinking", "thinking": "U"}, {"type": "text", "text": "LDRD"}]});
    assert_eq!(graded("", parts)["verdict"], "optimal");
    let after_board = "<answer>3 2 5 6</answer>\n```\n1 2 3\n4 5 6\n7 8 0\n```";
    assert_eq!(graded("--moves numbers", after_board)["verdict"], "optimal");
}

#[test]
fn wrong_replies_are_never_optimal() {
    for reply in [
        json!("```\nLDRD\n```\nNo, that fails, so the answer is L D"),
        json!("```\nLDRD\n```\nNo, the answer is L D and we are done"),
        json!("<answer>LDRD</answer> Wait. Final answer: unsolvable"),
        json!([{"role": "user", "content": "Answer: LDRD"}]),
        json!([{"role": "assistant", "content": "LDRD"}, {"role": "assistant", "content": null}]),
    ] {
        assert_ne!(graded("", reply.clone())["verdict"], "optimal", "{reply}");
    }
    assert_eq!(graded("--answer-pattern ##(.*)", "Answer: LDRD")["verdict"], "unreadable");
    assert_eq!(graded("--moves numbers", "3.5 2 5 6")["verdict"], "unreadable");
    for pattern in ["(", "nogroup"] {
        let ran = run(&format!("query check --answer-pattern {pattern}"));
        assert!(ran.status == 2 && ran.stderr.contains("--answer-pattern"), "{ran:?}");
    }
}

#[test]
fn the_reason_names_mistakes_and_other_notations() {
    let reason = |options, reply| graded(options, reply)["verdict_reason"].to_string();
    assert!(reason("", "RULU").contains("--moves tile"));
    assert!(reason("--moves tile", "LDRD").contains("--moves blank"));
    assert!(!reason("", "RULD").contains("--moves"));
    assert!(reason("--trace", "llrdrd").contains("move 2 is l, where d was best"));
    assert_eq!(graded("--trace", "duldrdud")["mistakes"], json!([1, 7]));
    assert_eq!(graded("--trace --metric multi", "llrdrd")["mistakes"], json!([1]));
}

#[test]
fn the_tally_has_shares_for_each_size() {
    let records = "board,moves\n123456708,r\n123456708,l\n1 2/0 3,r\n";
    let tally = pipe("query check", records).stderr;
    let last = tally.lines().last().unwrap();
    assert!(tally.contains("2x2") && tally.contains("50.0%") && last.contains("66.7%"), "{tally}");
}

#[test]
fn up_to_takes_all_that_a_depth_has() {
    let words = "query random --depth 0-3 --per-depth --distinct --count 5 --seed 1";
    for size in ["3x3", "5x5"] {
        let ran = run(&format!("{words} --up-to --size {size}"));
        assert!(ran.stderr.contains("depth 2 has only 4 boards"), "{ran:?}");
        assert_eq!(ran.ok().lines().count(), 1 + 2 + 4 + 5);
    }
    run(words).fails(&["--up-to"]);
}

/// These replies are model-written and model-labelled.
#[test]
fn each_known_reply_gets_an_allowed_verdict() {
    for line in include_str!("../data/verdicts.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let args = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let words = format!("query check --format json {}", Vec::from_iter(args).join(" "));
        let record = json!({"board": case["board"], "moves": case["reply"]});
        let verdict = &pipe(words.trim(), record.to_string()).json()[0]["verdict"];
        assert!(case["verdicts"].as_array().unwrap().contains(verdict), "{verdict}: {line}");
    }
}

#[test]
fn null_claims_unsolvable_only_as_query_writes_it() {
    let record = r#"{"board":"213456780","solvable":false,"moves":null,"reply":null}"#;
    pipe("query check", record).is("optimal\n", 0);
    assert!(pipe("query check --answer-field reply", record).stdout.starts_with("unreadable"));
}

#[test]
fn a_reply_that_passed_through_hint_is_not_taken_for_a_solution() {
    let hinted = |moves: &str| {
        let record = json!({"board": "130425786", "moves": moves});
        pipe("query hint --format json", record.to_string()).stdout
    };
    pipe("query check --moves tile", hinted("rulu")).is("optimal\n", 0);
    let unsure = pipe("query check --moves tile --format json", hinted("ldrd")).json();
    assert!(unsure[0]["error"].as_str().unwrap().contains("--answer-field moves"));
    let named = pipe("query check --moves tile --answer-field moves", hinted("ldrd"));
    assert!(named.stdout.starts_with("illegal"));
}
