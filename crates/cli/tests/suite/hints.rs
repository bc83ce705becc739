//! `query hint` and `query all`.

use serde_json::{Value, json};

use crate::support::*;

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
