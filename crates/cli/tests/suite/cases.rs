//! The known answers in tests/data.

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
        include_str!("../data/certain.jsonl"),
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
            // The cases keep to the letters whose byte is their code point.
            "cp1252" => text("stdin").chars().map(|c| u8::try_from(c).unwrap()).collect(),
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
