//! Whatever `query` writes as JSON, it reads back with the same meaning and no options.

use fastrand::Rng;

use crate::support::*;

/// A size, a goal and a metric. The goal's tiles are distinct, alike, or partly left open.
fn random_rules(rng: &mut Rng) -> String {
    let (rows, cols) = rng.choice([(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)]).unwrap();
    let kind = rng.u8(0..4);
    let cell = |tile: usize| match kind {
        _ if tile == 0 => "0".into(),
        0 => tile.to_string(),
        1 => (7 * tile + 10).to_string(),
        2 => (5 + 6 * (tile % 3)).to_string(),
        _ if tile > 2 => "?".into(),
        _ => (3 * tile).to_string(),
    };
    let mut cells = Vec::from_iter((0..rows * cols).map(cell));
    rng.shuffle(&mut cells);
    let goal = Vec::from_iter(cells.chunks(cols).map(|row| row.join(","))).join("/");
    let metric = rng.choice(["", "--metric single", "--metric multi"]).unwrap();
    format!("--goal {goal} {metric}")
}

#[test]
fn json_is_read_back_with_the_same_meaning() {
    let sandbox = Sandbox::new();
    let mut rng = Rng::with_seed(1);
    for seed in 0..24 {
        let rules = random_rules(&mut rng);
        let draw = format!("query random {rules} --count 3 --seed {seed}");
        let boards = sandbox.run(&draw).ok();
        let lengths = sandbox.pipe(&format!("query {rules} --format length"), &boards).ok();
        let moves = sandbox.pipe(&format!("query {rules}"), &boards).ok();
        let drawn = sandbox.run(&format!("{draw} --format json")).ok();
        assert_eq!(sandbox.pipe("query --format length", drawn).ok(), lengths, "{draw}");

        let notation = rng.choice(["blank", "tile", "numbers"]).unwrap();
        let solve = format!("query {rules} --moves {notation} --format json");
        let solved = sandbox.pipe(&solve, &boards).ok();
        let check = format!("query check --moves {notation}");
        let graded = sandbox.pipe(&format!("{check} --format json"), &solved).ok();
        assert_eq!(sandbox.pipe(&check, &graded).ok(), "optimal\n".repeat(3), "{solve}");

        let name = ["hint", "all", "all --count", "show", "--fast", "--counters"][seed % 6];
        let other = sandbox.pipe(&format!("query {name} {rules} --format json"), &boards).ok();
        let all = solved + &graded + &other;
        assert_eq!(sandbox.pipe("query", &all).ok(), moves.repeat(3), "{name} {solve}");
        let found = sandbox.pipe("query --format length", &all).ok();
        assert_eq!(found, lengths.repeat(3), "{name} {solve}");
    }
}

#[test]
fn a_records_metric_counts_in_every_subcommand() {
    let record = |metric| format!(r#"{{"board":"123456078","moves":"rr","estimate":2{metric}}}"#);
    for name in ["", "hint", "all", "check", "show", "audit"] {
        for (own, other) in [("multi", "single"), ("single", "multi")] {
            let words = format!("query {name} --format json --metric");
            let expected = pipe(&format!("{words} {own}"), record(String::new()));
            let found = pipe(&format!("{words} {other}"), record(format!(r#","metric":"{own}""#)));
            found.is(&expected.stdout, expected.status);
            assert_eq!(found.json()[0]["metric"], own);
        }
    }
    pipe("query compare", record(r#","metric":"multi""#.into())).is("invalid\n", 2);
}
