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
