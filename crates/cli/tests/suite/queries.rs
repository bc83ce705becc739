use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
    sync::mpsc,
    time::Duration,
};

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn the_known_cases() {
    let sandbox = Sandbox::new();
    for case in [
        include_str!("../data/boards.jsonl"),
        include_str!("../data/more-boards.jsonl"),
        include_str!("../data/answers.jsonl"),
        include_str!("../data/records.jsonl"),
        include_str!("../data/rules.jsonl"),
        include_str!("../data/replies.jsonl"),
    ]
    .into_iter()
    .flat_map(str::lines)
    .map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        let text = |key: &str| case[key].as_str().unwrap_or_default();
        let stdin: Vec<u8> = match text("encoding") {
            "utf-16" => format!("\u{feff}{}", text("stdin"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
            _ => text("stdin").into(),
        };
        let mut command = sandbox.command("query");
        command.args(
            case["args"].as_array().unwrap().iter().map(|argument| argument.as_str().unwrap()),
        );
        let ran = finish(command, &stdin);
        let stdout = case["stdout"].as_str().unwrap_or(&ran.stdout);
        assert_eq!(
            (ran.stdout.as_str(), json!(ran.status)),
            (stdout, case["status"].clone()),
            "{}",
            text("name")
        );
        assert!(ran.stdout.contains(text("stdout_has")), "{ran:?}");
        assert!(
            ran.stderr.contains(text("stderr_has"))
                && (ran.stderr.is_empty() == (ran.status == 0 && text("stderr_has").is_empty())
                    || case["args"][0] == "check"),
            "{ran:?}"
        );
    }
    assert!(sandbox.names("").is_empty(), "query wrote a file");
}

#[test]
fn boards_come_from_arguments_and_files() {
    run("query 2 3 4 1 5 -1 7 6 8").is(A_MOVES, 0);
    run("query --format length -1,1,2,3,4,5,6,7,8 234150768 12345").is("22\n19\ninvalid\n", 2);
    run("query --pairs 264137058 815736402 --format length").is("31\n", 0);
    run("query --size 2x3 1 2 3 0 4 5 --moves numbers").is("4 5\n", 0);
    run("query --scramble ulul").is("rdrd\n", 0);
    run("query --scramble D2 --moves tile --size 3x2").is("U2\n", 0);
    run("query --scramble uuu").fails(&["move 3 leaves the board"]);

    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "Title\n2 3 4\n1 5 0\n");
    sandbox.write("b.txt", "Title\n130425786");
    let ran = sandbox.pipe("query --input a.txt --input - --input b.txt", A);
    ran.is(&format!("invalid\n{A_MOVES}ldrd\n"), 2);
    ran.fails(&["a.txt:2: "]);
    let ran = sandbox.run("query --input b.txt --input missing.txt");
    ran.fails(&["missing.txt"]);
    assert_eq!(ran.stdout, "");
}

#[test]
fn json_has_the_designs_keys_in_order() {
    let start = r#""size":"3x3","goal":[1,2,3,4,5,6,7,8,0]"#;
    pipe("query --format json", "130425786\n123456780\n213456780\n\n1 2 3 4 5 5 7 8 0\n").is(
        &[
            format!(r#"{{"board":[1,3,0,4,2,5,7,8,6],{start},"solvable":true,"length":4,"moves":"ldrd"}}"#),
            format!(r#"{{"board":[1,2,3,4,5,6,7,8,0],{start},"solvable":true,"length":0,"moves":""}}"#),
            format!(r#"{{"board":[2,1,3,4,5,6,7,8,0],{start},"solvable":false,"length":null,"moves":null}}"#),
            "{\"line\":5,\"error\":\"tile 5 appears twice and 6 is missing\"}\n".into(),
        ]
        .join("\n"),
        2,
    );
    let object = &run("query --format json --moves tile 130425786").json()[0];
    assert_eq!((&object["moves"], &object["written"]), (&json!("ldrd"), &json!("RULU")));
}

#[test]
fn other_fields_pass_through_as_text() {
    let input = "{\"id\":123456789012345678901234567890,\"length\":7,\"a\\\"b\":[\"\u{9b}\\u001b\"],\"board\":\"130425786\"}\n{\"id\":2,\"board\":\"12\"}\n";
    let ran = pipe("query --format json", input);
    assert!(ran.stdout.contains(r#""length":4,"moves":"ldrd","id":123456789012345678901234567890,"a\"b":["\u009b\u001b"]}"#), "{ran:?}");
    assert_eq!((&ran.json()[1]["id"], &ran.json()[1]["line"]), (&json!(2), &json!(2)));
    let ran = pipe("query --format json", "name,board\n\"a \"\"b\"\",\nc\",130425786\n");
    assert_eq!(ran.json()[0]["name"], "a \"b\",\nc");
}

#[test]
fn complaints_are_limited_and_harmless() {
    let ran = pipe("query --strict", "1 2 \x1b[2J\x07\u{9b} 3\n".repeat(30));
    ran.is(&"invalid\n".repeat(30), 2);
    assert_eq!(ran.stderr.lines().count(), 21);
    assert!(ran.stderr.ends_with("and 10 more; 30 boards in all had no answer\n"), "{ran:?}");
    for ran in
        [ran, run("query --input \x1b[2J"), run("query --order \x1b[2J"), run("gen --\x1b[2J")]
    {
        assert!(
            ran.status == 2 && !ran.stderr.contains(|c: char| c.is_control() && c != '\n'),
            "{ran:?}"
        );
    }
}

#[test]
fn an_open_pipe_gets_each_answer_before_the_next_board() {
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command("query")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    let (sender, replies) = mpsc::channel();
    std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
    let kinds = [
        ("1 3 0\n4 2 5\n7 8 6\n", "ldrd"),
        ("130425786\r", "ldrd"),
        ("1 2 3 4 5 6 7 8\n", "invalid"),
    ];
    // Enough plain lines to start the vector scanner and the memo.
    for (board, reply) in kinds.into_iter().chain([("1 3 x 4 2 5 7 8 6\n", "ldrd"); 4000]) {
        stdin.write_all(board.as_bytes()).unwrap();
        assert_eq!(replies.recv_timeout(Duration::from_secs(60)).unwrap(), reply);
    }
    drop(stdin);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

/// Runs with stdout on a pipe, and gives the output and the most threads that were seen while it was read.
#[cfg(target_os = "linux")]
fn watch_threads(sandbox: &Sandbox, words: &str) -> (Vec<u8>, usize) {
    let mut child =
        sandbox.command(words).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut stdout = child.stdout.take().unwrap();
    let mut output = Vec::new();
    let mut threads = 0;
    while std::io::copy(&mut std::io::Read::take(&mut stdout, 20_000), &mut output).unwrap() > 0 {
        threads =
            threads.max(std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count());
    }
    output.push(child.wait().unwrap().code().unwrap() as u8);
    (output, threads)
}

#[cfg(target_os = "linux")]
#[test]
fn threads_change_no_byte_of_a_long_file() {
    let sandbox = Sandbox::new();
    let boards = sandbox.run("query random --count 150000 --seed 1 --spelling judge").ok();
    let mut input = String::new();
    for (index, line) in boards.lines().enumerate() {
        let extra = match index {
            _ if index % 9973 == 5 => "1 2 3\n",
            70_000 => "{\"note\": \"never closed\",\n",
            _ => "",
        };
        input.extend([
            line,
            if (100_000..110_000).contains(&index) { "\r\n" } else { "\n" },
            extra,
        ]);
    }
    sandbox.write("boards.txt", &input);
    for words in [
        "",
        "--format length",
        "--format json",
        "--moves tile",
        "hint",
        "all --count",
        "judge hdu1043",
    ] {
        let [one, several] = [1, 3].map(|threads| {
            watch_threads(
                &sandbox,
                &format!("query {words} --input boards.txt --threads {threads}"),
            )
        });
        assert!(
            one.0.iter().filter(|&&byte| byte == b'\n').count() > 149_000 && one.0 == several.0,
            "{words}"
        );
        assert_eq!((one.1, several.1), (1, 3), "{words}");
    }
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_it_quietly() {
    for producer in
        ["yes 234150768 | query", "query random --count 999999999", "gen --format csv -o -"]
    {
        let ran = Sandbox::new()
            .shell(&format!("{producer} | head -1 >/dev/null; echo ${{PIPESTATUS[-2]}}"));
        assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("0\n", ""), "{producer}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn huge_input_needs_little_memory_and_a_full_disk_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.shell("head -c 1G /dev/zero | (ulimit -d 16000; query)").fails(&["stdin:1: ", "1 MiB"]);
    sandbox.shell("yes 234150768 | head -9000000 | (ulimit -d 16000; query) | uniq").is(A_MOVES, 0);
    sandbox.shell("query 234150768 >/dev/full").fails(&["cannot write to stdout"]);
}

#[test]
fn the_fifteen_puzzle_needs_no_file_and_can_time_out() {
    let easy = "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12\n";
    let input = format!(
        "{easy}0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1\n{A}\n2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0\n{easy}"
    );
    for threads in [1, 4] {
        let ran = pipe(&format!("query --timeout 0.05 --threads {threads}"), &input);
        ran.is(&format!("rd\ntimeout\n{A_MOVES}unsolvable\nrd\n"), 2);
        ran.fails(&["stdin:2: timed out", "at least"]);
    }
}

#[test]
fn a_record_keeps_no_stale_key_and_has_no_key_twice() {
    let timed_out =
        r#"{"board":[1,3,0,4,2,5,7,8,6],"length":null,"error":"timeout","lower_bound":2,"id":1}"#;
    assert!(
        pipe("query --format json", timed_out).ok().ends_with("\"moves\":\"ldrd\",\"id\":1}\n")
    );
    assert!(
        pipe("query --format json", r#"{"board":"130425786","error":"mine"}"#)
            .ok()
            .ends_with("\"error\":\"mine\"}\n")
    );
    for input in [
        "id,board,id,id.1\n1,130425786,2,3",
        r#"{"id":"1","board":"130425786","id":"2","id.1":"3"}"#,
    ] {
        assert!(
            pipe("query --format json", input)
                .ok()
                .ends_with("\"id\":\"1\",\"id.2\":\"2\",\"id.1\":\"3\"}\n"),
            "{input}"
        );
    }
}

#[test]
fn an_option_means_the_same_on_either_side_and_is_never_ignored_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "130425786");
    sandbox.write("-1.txt", A);
    sandbox.run("query --input a.txt hint --input -1.txt --format length").is("4\n19\n", 0);
    sandbox
        .run("query --format json --goal snail hint --format length -1,2,3,1,8,4,7,6,5")
        .is("2\n", 0);
    assert_eq!(sandbox.run("query --pairs hint --scramble ul").status, 2);
    sandbox.run("query show 130425786 --svg -2.svg").ok();
    assert_eq!(sandbox.names(""), ["-1.txt", "-2.svg", "a.txt"]);
    for (words, option) in [
        ("random --input a.txt", "--input"),
        ("--pairs random", "--pairs"),
        ("stats --moves tile", "--moves"),
        ("judge hdu3567 --order udlr", "--order"),
        ("all --format length 130425786", "--format"),
    ] {
        let ran = sandbox.run(&format!("query {words}"));
        assert!(ran.status == 0 && ran.stderr.contains(&format!("warning: {option}")), "{ran:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_stops_when_nobody_can_read_its_answer() {
    let sandbox = Sandbox::new();
    let boards = "'1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12' '1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0'";
    sandbox
        .shell(&format!("timeout 30 query --threads 2 {boards} >/dev/full"))
        .fails(&["cannot write to stdout"]);
    sandbox
        .shell(&format!("timeout 30 query {boards} | head -1; echo ${{PIPESTATUS[0]}}"))
        .is("rd\n0\n", 0);
}

#[test]
fn larger_boards_are_solved_shortest_or_fast() {
    let shuffled = run("query random --size 10x10 --depth 16 --seed 1 --spelling grid").ok();
    pipe("query --format length", format!("10\n{shuffled}")).is("16\n", 0);
    assert!(pipe("query --size 10x10 hint", &shuffled).ok().starts_with("16 moves left"));
    run("query --size 16x16 --scramble 240,239 --moves numbers").is("239 240\n", 0);

    let hard = run("query random --size 5x5 --seed 1").ok();
    pipe("query --timeout 0.05", &hard).fails(&["timed out", "--fast", "gen --size 5x5"]);
    let fast = pipe("query --effort 1 --format json", &hard);
    let record = &fast.json()[0];
    assert!(
        record["shortest"] == false && record["lower_bound"].as_u64() < record["length"].as_u64()
    );
    pipe("query check --fast", &fast.stdout).is("solved\n", 0);
    pipe("query check --timeout 0.05 --allow-longer", &fast.stdout).is("solved\n", 0);
    pipe("query check --timeout 0.05", &fast.stdout).is("timeout\n", 2);
    assert_eq!(run("query --fast --format json 234150768").json()[0]["shortest"], true);
    pipe("query hint --fast", &hard).fails(&["refuses --fast"]);
    run("query stats --size 5x5").fails(&["needs a full table"]);
    assert!(run("query random --size 17x17").stderr.contains("at most 256 cells"));
}
