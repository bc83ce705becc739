//! JSON output, and the fields that pass through it.

use serde_json::json;

use crate::support::*;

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
    assert!(ran.stdout.contains(r#""length":4,"moves":"ldrd","id":123456789012345678901234567890,"length.1":7,"a\"b":["\u009b\u001b"]}"#), "{ran:?}");
    assert_eq!((&ran.json()[1]["id"], &ran.json()[1]["line"]), (&json!(2), &json!(2)));
    let ran = pipe("query --format json", "name,board\n\"a \"\"b\"\",\nc\",130425786\n");
    assert_eq!(ran.json()[0]["name"], "a \"b\",\nc");
}

#[test]
fn a_field_whose_name_is_taken_is_numbered_unless_it_says_the_same() {
    for (words, fields, ending) in [
        ("", r#""length":4.0,"moves":"ldrd","solvable":"true""#, r#""moves":"ldrd""#),
        ("", r#""length":7,"length.1":8"#, r#""length.2":7,"length.1":8"#),
        ("", r#""Size":"3x3","Goal":"blank-last","Length":7"#, r#""moves":"ldrd","Length":7"#),
        (
            "--goal-field to",
            r#""to":"123456780","Goal":"win""#,
            r#""to":"123456780","Goal.1":"win""#,
        ),
        ("", r#""error":"timeout","lower_bound":2"#, r#""error.1":"timeout","lower_bound":2"#),
        (
            "",
            r#""moves":"l","written":"R","shortest":false"#,
            r#""moves.1":"l","written.1":"R","shortest.1":false"#,
        ),
        ("hint", r#""moves":"l","tiles":[3]"#, r#""next":["l"],"tiles":[3],"moves":"l""#),
        (
            "check",
            r#""moves":"L D R D","verdict":"good""#,
            r#""moves":"L D R D","verdict.1":"good""#,
        ),
    ] {
        let record = format!("{{\"board\":\"130425786\",{fields}}}\n");
        let lines = pipe(&format!("query {words} --format json"), record.repeat(2)).ok();
        assert_eq!(lines.matches(&format!("{ending}}}\n")).count(), 2, "{lines}");
    }
}

#[test]
fn an_invalid_record_keeps_its_fields_and_stays_invalid() {
    let ran = pipe("query --format json", r#"{"line":9,"board":"1","board":"2","moves":"u"}"#);
    assert!(
        ran.stdout.ends_with(concat!(r#""line.1":9,"board":"1","board.1":"2","moves":"u"}"#, "\n")),
        "{ran:?}"
    );
    let refused = pipe("query --format json --size 2x3", r#"{"board":"130425786"}"#).stdout;
    let ran = pipe("query", refused.repeat(2));
    ran.is("invalid\ninvalid\n", 2);
    assert!(ran.stderr.contains("an earlier run"), "{ran:?}");
}

#[test]
fn a_record_has_no_key_twice() {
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
fn the_bulk_path_writes_what_serde_json_writes_for_one_board() {
    for (options, board) in [
        ("", "867254301"),
        ("--metric multi", "867254301"),
        ("--goal 1,1,12/12,?,?/?,?,0", "12,1,0/1,12,5/6,7,8"),
    ] {
        let words = format!("query --format json {options} {board}");
        run(&format!("{words} {board}")).is(&run(&words).ok().repeat(2), 0);
    }
}
