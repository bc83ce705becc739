//! `query check`.

use serde_json::json;

use crate::support::*;

#[test]
fn check_passes_whatever_query_prints() {
    let sandbox = Sandbox::new();
    let boards = sandbox.run("query random --count 50").ok() + "123456780\n213456780\n";
    sandbox.write("boards.txt", &boards);
    let all_optimal = "optimal\n".repeat(52);
    for moves in ["blank", "tile", "numbers"] {
        let query = |format| {
            sandbox
                .pipe(&format!("query --order rdlu --moves {moves} --format {format}"), &boards)
                .ok()
        };
        sandbox.pipe("query check", query("json")).is(&all_optimal, 0);
        sandbox.pipe(&format!("query check --moves {moves}"), query("json")).is(&all_optimal, 0);
        sandbox
            .pipe(
                &format!("query check --moves {moves} --input boards.txt --answers -"),
                query("moves"),
            )
            .is(&all_optimal, 0);
        sandbox
            .pipe("query check --lengths --input boards.txt --answers -", query("length"))
            .is(&all_optimal, 0);
    }
}

#[test]
fn check_has_three_statuses() {
    assert_eq!(run("query check 130425786 --answer ldrdud").status, 1);
    assert_eq!(run("query check 130425786 --answer ldrdud --allow-longer").status, 0);
    assert_eq!(run("query check 130425786 --answer ld --allow-longer").status, 1);
    assert_eq!(run("query check 130425786 12345 --answer ld").status, 2);
    run("query check 213456780 --lengths --answer -1").is("optimal\n", 0);

    let ran = pipe(
        "query check --answer-field Reply --format json",
        "id,board,reply\n7,130425786,\"L, L, R, D, R, D\"\n",
    );
    assert_eq!(
        picked(&ran.json()[0], "verdict length extra first_mistake remaining id"),
        json!(["longer", 4, 2, 2, 0, "7"])
    );
    assert!(ran.stderr.contains("longer"));
}

#[test]
fn check_keeps_boards_and_answers_in_step() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", "12345678\n123456780\n130425786\n");
    let check = |answers| sandbox.pipe("query check --input boards.txt --answers -", answers);
    check("u\r\n\r\nldrd").is("invalid\noptimal\noptimal\n", 2);
    assert!(check("u\n\n").stderr.contains("has 2 answers, but there are more boards"));
    assert!(check("u\n\nldrd\n\nu\n").stderr.contains("more answers than the 3 boards"));
    let spare = sandbox.pipe("query check 130425786 --answers -", "ldrd\n\n \n");
    assert!(spare.stderr.contains("warning"));
    spare.is("optimal\n", 0);
    sandbox.run("query check --answers -").fails(&["stdin"]);
}

#[test]
fn check_shows_what_it_played_and_a_timeout_hides_no_verdict() {
    let graded =
        &run("query check 130425786 --moves tile --answer R2LD --trace --format json").json()[0];
    assert_eq!(picked(graded, "verdict played distances"), json!(["illegal", "llr", [4, 3, 4, 3]]));
    for (answer, verdict) in
        [("uu", "illegal"), ("d", "unfinished"), ("oops", "unreadable"), ("unsolvable", "wrong")]
    {
        let ran = run(&format!(
            "query check 0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1 --timeout 0.01 --format json --answer {answer}"
        ));
        assert_eq!(
            (picked(&ran.json()[0], "verdict length remaining"), ran.status),
            (json!([verdict, null, null]), 1)
        );
    }
    pipe("query check --moves tile", run("query --moves numbers --format json 130425786").ok())
        .is("optimal\n", 0);
    pipe(
        "query check --moves tile",
        r#"{"board":"130425786","size":"3x3","length":4,"moves":"rulu"}"#,
    )
    .is("optimal\n", 0);
}

#[cfg(unix)]
#[test]
fn check_replies_before_it_waits_for_the_next_answer() {
    let script = "yes 130425786 | head -3 > boards.txt; coproc query check --input boards.txt --answers - 2>/dev/null
        for answer in ldrd ldrdud ldrd; do echo $answer >&${COPROC[1]}; read -t 30 word rest <&${COPROC[0]}; echo $word; done";
    Sandbox::new().shell(script).is("optimal\nlonger\noptimal\n", 0);
}

#[test]
fn nothing_to_grade_is_no_pass() {
    for input in ["", "\n# none\n", "[]"] {
        for words in ["check", "audit", "audit --format json"] {
            pipe(&format!("query {words}"), input).is("", 2);
        }
    }
    pipe("query audit", "board,estimate\n213456780,1\n").fails(&["nothing was audited"]);
    let sandbox = Sandbox::new();
    sandbox.write("empty", "");
    sandbox.run("query judge hdu1043 --answers empty").fails(&["nothing was graded"]);
    sandbox.run("query verify --input empty").fails(&["verify FILE"]);
    sandbox.run("query verify empty --table other").fails(&["not both"]);
    sandbox.run("query stats --input empty").fails(&["--table"]);
}
