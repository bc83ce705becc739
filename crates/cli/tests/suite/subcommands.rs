use serde_json::{Value, json};

use crate::support::*;

fn picked(object: &Value, keys: &str) -> Value {
    keys.split(' ')
        .map(|key| object.get(key).unwrap_or_else(|| panic!("no {key} in {object}")).clone())
        .collect()
}

#[test]
fn hint_and_all() {
    let hints = run("query hint 234150768 123456780 213456780 --format json --order dlru").json();
    let expected = json!([[19, ["d", "l", "u"], [8, 5, 4]], [0, [], []], [null, [], []]]);
    assert_eq!(
        hints.iter().map(|hint| picked(hint, "length next tiles")).collect::<Value>(),
        expected
    );
    run("query --moves tile hint 130425786").is("4 moves left: R (push 3)\n", 0);

    let solutions = run("query all 234150768").ok();
    assert!(solutions.starts_with(A_MOVES) && solutions.lines().count() == 4);
    run("query all --count 867254301 123456780 213456780").is("40\n1\n0\n", 0);
    assert_eq!(
        picked(&run("query all 130425786 --format json").json()[0], "count solutions"),
        json!([1, ["ldrd"]])
    );
    run("query all 130425786 234150768").fails(&["--count"]);
}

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
fn show_fits_the_width_and_draws_a_picture() {
    let sandbox = Sandbox::new();
    let mut narrow = sandbox.command("query show 130425786 --answer ld");
    narrow.env("COLUMNS", "20");
    let expected = "2 moves, not to the goal: ld\n\n start      1. l\n 1  3  .    1  . [3]\n 4  2  5    4  2  5\n 7  8  6    7  8  6\n\n 2. d\n 1 [2] 3\n 4  .  5\n 7  8  6\n";
    finish(narrow, b"").is(expected, 0);
    sandbox.run("query show 130425786 --answer u").fails(&["move 1 leaves the board"]);
    sandbox.run("query show 213456780 --svg no.svg").fails(&["unsolvable"]);
    sandbox.run("query show 130425786 --svg yes.svg").is("4 moves: ldrd\n", 0);
    let picture = String::from_utf8(sandbox.read("yes.svg")).unwrap();
    assert_eq!(picture.matches("<animateTransform").count(), 8);
    assert!(picture.contains(r#"values="72 8;72 8;136 8;136 8""#), "tile 3 slides right");
    assert_eq!(sandbox.names(""), ["yes.svg"]);
}

#[test]
fn compare_runs_each_method_that_fits() {
    let runs = run("query compare 130425786 --format json").json();
    assert_eq!(runs.len(), 8);
    assert!(runs.iter().all(|run| run["length"] == 4 && run["expanded"].as_u64() >= Some(4)));
    let means =
        run("query compare --method idastar --method table 130425786 123456708 123450786").ok();
    assert!(
        means.contains("Distance 1: means over 2 boards") && means.contains("Building the table"),
        "{means}"
    );
    run("query compare --size 4x4 --scramble ul")
        .fails(&["too large for bfs-map", "--method idastar"]);
    assert_eq!(
        run("query compare --size 4x4 --scramble ul --method idastar --format json").json()[0]["length"],
        2
    );
}

#[test]
fn every_subcommand_has_an_example_and_completions() {
    let completions = run("query completions bash").ok();
    for subcommand in slidebase_cli::query::command()
        .get_subcommands()
        .map(clap::Command::get_name)
        .filter(|&name| name != "help")
    {
        assert!(
            run(&format!("query {subcommand} --help")).ok().contains("Example"),
            "{subcommand}"
        );
        assert!(completions.contains(subcommand));
    }
    assert!(run("query judge --help").ok().contains("uva10181"));
    assert!(run("gen --completions zsh").ok().contains("--patterns"));
    slidebase_cli::query::command().debug_assert();
    slidebase_cli::generate::command().debug_assert();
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
    assert!(run("query check").stderr.contains("no boards"));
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
fn random_goes_on_after_a_timeout() {
    let ran = run("query random --size 4x4 --timeout 0.00001 --format json --count 3 --seed 1");
    assert!(
        ran.status == 2
            && ran.json().iter().filter(|board| board["error"] == "timeout").count() == 3,
        "{ran:?}"
    );
}

#[test]
fn audit_finds_the_classic_mistakes() {
    let sandbox = Sandbox::new();
    let boards =
        sandbox.run("query random --depth 0-31 --distinct --count 181440 --spelling packed").ok();
    sandbox.write("boards.txt", &boards);
    /// A tile's cell, and its home.
    type Tile = (usize, usize);
    let audit = |estimate: &dyn Fn(&[Tile]) -> usize| {
        let placed = |board: &str| {
            Vec::from_iter(board.bytes().map(|tile| usize::from(tile - b'0' + 8) % 9).enumerate())
        };
        let estimates: String =
            boards.lines().map(|board| format!("{}\n", estimate(&placed(board)))).collect();
        let ran =
            sandbox.pipe("query audit --input boards.txt --answers - --format json", estimates);
        (ran.json().remove(0), ran.status)
    };
    let away = |&(cell, home): &(usize, usize)| {
        (cell / 3).abs_diff(home / 3) + (cell % 3).abs_diff(home % 3)
    };
    let manhattan =
        |tiles: &[(usize, usize)]| tiles.iter().filter(|tile| tile.1 != 8).map(away).sum::<usize>();

    let (report, status) = audit(&manhattan);
    assert_eq!(
        (
            picked(&report, "boards complete admissible consistent counterexample mean_estimate"),
            status
        ),
        (json!([181_440, true, true, true, null, 14.0]), 0)
    );
    let (report, status) = audit(&|tiles| tiles.iter().map(away).sum());
    assert_eq!(
        (picked(&report, "admissible consistent counterexample"), status),
        (json!([false, false, [1, 2, 3, 4, 5, 0, 7, 8, 6]]), 1)
    );
    let (report, status) = audit(&|tiles| {
        let share = |line: fn(usize) -> usize, a: (usize, usize), b: (usize, usize)| {
            [a.1, b.0, b.1].iter().all(|&cell| line(cell) == line(a.0))
        };
        let pairs = tiles
            .iter()
            .flat_map(|&a| tiles.iter().map(move |&b| (a, b)))
            .filter(|(a, b)| a.0 < b.0 && a.1 > b.1 && a.1 != 8);
        manhattan(tiles)
            + 2 * pairs
                .filter(|&(a, b)| share(|cell| cell / 3, a, b) || share(|cell| cell % 3, a, b))
                .count()
    });
    assert!(status == 1 && report["overestimates"].as_u64() > Some(0), "{report}");

    let ran = pipe(
        "query audit --goal snail --answer-field h",
        "board,h\n123084765,0.5\n213804765,inf\n123840765,one\n",
    );
    assert!(
        ran.status == 2
            && ran.stdout.contains("no proof")
            && ran.stderr.contains("stdin:4: the estimate `one`"),
        "{ran:?}"
    );
}
