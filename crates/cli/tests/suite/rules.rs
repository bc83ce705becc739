//! Alike tiles, `?` and multi-tile moves, through each subcommand.

#![cfg(unix)]

use serde_json::json;

use crate::support::*;

const RULES: &str = "--goal 7,7,2/?,?,?/?,?,? --metric multi";

#[test]
fn what_one_command_prints_the_next_reads() {
    let boards = run(&format!("query random {RULES} --depth 9 --count 20 --seed 1")).ok();
    pipe(&format!("query {RULES} --format length"), &boards).is(&"9\n".repeat(20), 0);
    for moves in ["blank", "tile", "numbers"] {
        let records = pipe(&format!("query {RULES} --moves {moves} --format json"), &boards);
        assert_eq!(records.json()[0]["goal"], json!([7, 7, 2, null, null, null, null, null, null]));
        assert_eq!(records.json()[0]["metric"], "multi");
        let ran = pipe(&format!("query check --metric multi --moves {moves}"), &records.stdout);
        ran.is(&"optimal\n".repeat(20), 0);
    }
}

#[test]
fn each_subcommand_takes_the_rules_or_says_why_not() {
    let rules = "--goal 7,7,?/?,?,? --metric multi";
    let board = "0,7,7/5,9,4";
    run(&format!("query hint {rules} {board}")).is("1 move left: rr (push 7)\n", 0);
    run(&format!("query all {rules} {board}")).is("rr\n", 0);
    let shown = run(&format!("query show {rules} {board} --format json"));
    assert_eq!(shown.json()[0]["steps"], json!([[0, 7, 7, 5, 9, 4], [7, 7, 0, 5, 9, 4]]));
    assert_eq!(run(&format!("query stats {rules} --format json")).json()[0]["solvable"], 60);
    assert!(run(&format!("query verify {rules}")).ok().starts_with("ok"));
    let audit =
        pipe(&format!("query audit {rules} --format json"), format!("board;estimate\n{board};2\n"));
    // An audit is of arrangements, so it gives the tiles that the goal does not name numbers of its own.
    assert_eq!((&audit.json()[0]["counterexample"], audit.status), (&json!([0, 7, 7, 3, 1, 2]), 1));
    run(&format!("query compare {rules}")).fails(&["`compare` takes no"]);
    run("query judge hdu1043 --metric multi").fails(&["`judge` takes no"]);
    run("query stats --size 4x4 --metric multi").fails(&["2^29"]);
}

#[test]
fn goals_and_boards_keep_their_spellings() {
    for (goal, board) in [("111222330", "111222303"), ("12???????", "102345678")] {
        run(&format!("query --goal {goal} {board}")).is("r\n", 0);
    }
    pipe("query --goal 111222330", "1 1 1\n2 2 2\n3 x 3\n\n1 1 1\n2 2 2\n3 3 9\n").is("r\n\n", 0);
    pipe("query --pairs", "1 0 2/3 4 5\n1 2 ?/? ? ?\n1 1/0 1\n1 1/1 0\n").is("r\nr\n", 0);
    run("query --goal 1,2,3/4,5,6/7,8,0? 123456708").is("r\n", 0);
    run("query --goal 111222330 112222330")
        .fails(&["tile 1 appears twice, but the goal has it 3 times"]);
    run("query --goal 1,2,3/4,5,6/7,9,0 123456708").fails(&["tile 8 is not in the goal"]);
}

#[test]
fn open_cells_around_a_whole_board_are_part_of_the_goal() {
    for (board, goal) in [
        ("1,2,3/4,5,6/7,0,9/10,8,11", "1,2,3/4,5,6/7,8,9/?,?,?"),
        ("1,2,5/3,0,6/7,4,8", "1,2,?/3,4,?/?,?,?"),
    ] {
        run(&format!("query --goal {goal} {board}")).is("d\n", 0);
        pipe("query --pairs", format!("{board}\n{goal}\n")).is("d\n", 0);
        pipe("query", json!({"board": board, "goal": goal}).to_string()).is("d\n", 0);
    }
}

#[test]
fn a_push_of_one_of_two_alike_tiles_names_its_way() {
    let words = "--goal 1,1,0/2,2,2 --moves numbers 1,0,1/2,2,2";
    run(&format!("query {words}")).is("1l\n", 0);
    assert!(run(&format!("query check {words} --answer 1")).stdout.starts_with("unreadable"));
}

#[test]
fn the_advised_table_is_found_and_gives_the_searchs_answers() {
    let sandbox = Sandbox::new();
    let words = "--goal 1,2,3,4/5,?,?,?/?,?,?,?/?,?,?,?";
    let boards = run(&format!("query random {words} --count 3 --seed 2")).ok();
    let searched = sandbox.pipe(&format!("query {words}"), &boards).ok();
    let advice = sandbox.run(&format!("query stats {words}")).stderr;
    sandbox.shell(advice.split_once("run: ").unwrap().1).ok();
    let looked_up =
        sandbox.pipe(&format!("query {words} --counters --format json"), &boards).json();
    assert!(looked_up.iter().all(|answer| answer["nodes"] == 0));
    assert!(looked_up.iter().map(|answer| answer["moves"].as_str().unwrap()).eq(searched.lines()));
    let file = format!("tables/{}", sandbox.names("tables")[0].display());
    sandbox.pipe(&format!("query --table {file}"), &boards).is(&searched, 0);
    sandbox.run("gen --size 5x5 --metric multi").fails(&["has no table", "2^29"]);
}
