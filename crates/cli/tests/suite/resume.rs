//! `--resume`, `--order any`, and the recipe for many machines.

use serde_json::Value;

use crate::support::*;

/// With no table, its search takes some millions of nodes.
const HARD: &str = "0 8 6 9/11 7 10 1/4 3 2 5";

fn stopped(options: &str, input: &str) -> Ran {
    let ran = pipe(&format!("query --timeout 0.01 --format json {options}"), input);
    assert!(ran.status == 2 && ran.stdout.contains(r#""resume":""#), "{ran:?}");
    ran
}

#[test]
fn a_stopped_record_ends_as_an_unbroken_one_would() {
    let alike = r#""goal":"7 7 3 4/5 6 20 8/9 10 11 12/13 14 15 0""#;
    let input = format!(
        "{{\"id\":1,\"board\":\"{HARD}\",\"length\":\"mine\"}}\n{{\"board\":\"{A}\"}}\n{{\"board\":\"213456780\"}}\n\
         {{\"board\":\"13 14 15 20/11 12 9 5/6 0 7 7/4 8 10 3\",{alike}}}\n"
    );
    let unbroken = pipe("query --format json --moves tile", &input).ok();
    let mut records = stopped("--moves tile", &input).stdout;
    for threads in [1, 3] {
        let words = format!("query --resume --moves tile --timeout 0.01 --threads {threads}");
        records = pipe(&words, &records).stdout;
    }
    pipe("query --resume --moves tile", &records).is(&unbroken, 0);
    pipe("query --resume --format length", &records)
        .is(&pipe("query --format length", &input).ok(), 0);
    pipe("query --resume --moves tile", &input).is(&unbroken, 0);
}

#[test]
fn only_proved_answers_are_passed_through() {
    let counted = run(&format!("query --format json --counters --order rldu {A} 213456780")).ok();
    pipe("query --resume", &counted).is(&counted, 0);
    pipe("query --resume --format moves", &counted)
        .is(&run(&format!("query --order rldu {A} 213456780")).ok(), 0);

    let shortest = run(&format!("query --format length {}", HARD.replace(' ', ","))).ok();
    let fast = pipe("query --effort 1 --format json", HARD).ok();
    assert!(fast.contains(r#""shortest":false"#));
    pipe("query --resume --format length", &fast).is(&shortest, 0);
    pipe("query --resume", fast).is(&pipe("query --format json", HARD).ok(), 0);
    let longer = r#"{"board":"123456708","size":"3x3","goal":"blank-last","solvable":true,"moves":"lrr","length":3}"#;
    pipe("query --resume --format length", longer).is("1\n", 0);
    let wrong = format!(r#"{{"board":"{A}","solvable":true,"length":1,"moves":"u"}}"#);
    pipe("query --resume --format moves", wrong).is(A_MOVES, 0);
}

#[test]
fn a_token_of_another_search_is_invalid_and_is_kept() {
    let record = stopped("--order any", HARD).json().remove(0);
    let changed = |key: &str, value: Value| {
        let mut record = record.clone();
        record[key] = value;
        record.to_string()
    };
    let ran = pipe("query --resume", record.to_string());
    ran.fails(&["stdin:1: ", "another order"]);
    assert_eq!(ran.json()[0]["resume"], record["resume"]);
    pipe("query --resume", &ran.stdout).is(&ran.stdout, 2);
    let mended = pipe("query --resume --order any", &ran.stdout).ok();
    assert!(!mended.contains("error") && !mended.contains("line"), "{mended}");
    let mistyped = pipe("query --resume", "1 2 3/4 5 5/7 0 8").stdout;
    pipe("query --resume", &mistyped).is(&mistyped, 2);
    for (record, cause) in [
        (changed("board", "1 2 3 4/5 6 7 8/9 10 0 11".into()), "another board"),
        (changed("metric", "multi".into()), "metric"),
        (changed("resume", record["resume"].as_str().unwrap()[1..].into()), "damaged"),
        (changed("resume", 7.into()), "damaged"),
    ] {
        pipe("query --resume --order any", record).fails(&[cause]);
    }
    let solved = pipe("query --resume --order any", record.to_string()).ok();
    pipe("query check", solved).is("optimal\n", 0);
    for words in ["query hint --resume", "query --resume --fast"] {
        run(words).fails(&["--resume"]);
    }
}

#[test]
fn a_timeout_is_no_worse_than_fast() {
    let boards = run("query random --size 5x5 --seed 1 --count 2").ok();
    let fast = pipe("query --fast --format json", &boards).json();
    let timed_out = pipe("query --timeout 2 --format json", &boards).json();
    for (fast, timed_out) in fast.iter().zip(&timed_out) {
        assert!(timed_out["upper_bound"].as_u64().unwrap() <= fast["length"].as_u64().unwrap());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_leaves_every_record_with_its_token() {
    use std::{
        io::{BufRead, BufReader},
        os::unix::process::ExitStatusExt,
        process::Stdio,
    };

    let sandbox = Sandbox::new();
    let endless = stopped("", &run("query random --size 7x7 --seed 1").ok()).stdout;
    // More records than one batch holds.
    sandbox.write("in.jsonl", format!("{{\"board\":\"{A}\"}}\n{}", endless.repeat(5000)));
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let mut command = sandbox.command(
            "env --default-signal query --resume --timeout none --threads 1 --input in.jsonl",
        );
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.next().unwrap().contains(A_MOVES.trim()));
        sandbox.shell(&format!("kill -{name} {}", child.id())).ok();
        assert_eq!(lines.filter(|line| line.contains(r#""resume":""#)).count(), 5000);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn without_json_a_signal_leaves_the_record_on_stderr() {
    let sandbox = Sandbox::new();
    sandbox.write("in", run("query random --size 7x7 --seed 1").ok());
    let words = "timeout --foreground 2 query --input in --timeout none --format length";
    let said = sandbox.run(words).stderr;
    let (_, record) = said.lines().next().unwrap().split_once("--order any` this line: ").unwrap();
    stopped("--resume --order any", record);
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel"]
fn the_recipe_for_gnu_parallel_goes_on_until_all_are_solved() {
    let page = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/recipes/cluster.md"));
    let recipe = page.split("```sh\n").nth(1).unwrap().split("```").next().unwrap();
    let sandbox = Sandbox::new();
    let boards = format!("{HARD}\n{A}\n2 1 3/4 5 6/7 8 0\n{HARD}\n");
    sandbox.write("boards.txt", &boards);
    assert!(recipe.contains("--timeout 3600"));
    sandbox.shell(&format!("export HOME=$PWD\n{}", recipe.replace("3600", "0.1"))).ok();
    assert_eq!(sandbox.read("results.jsonl"), pipe("query --format json", boards).ok().as_bytes());
}
