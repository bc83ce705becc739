//! The library says what is wrong. This adds the command or the option that puts it right.

use std::{fmt, fs, path::Path};

use anyhow::anyhow;
use slidebase::{
    Board, Error, Goal, Metric, ParseError, Patterns, Rules, Table,
    raw::{HeldTable, Origin, Setting},
};

use crate::{command_line::call, report::goal_text};

/// The cause, and the option that might settle it.
pub fn with_option(error: &ParseError) -> String {
    match error.setting() {
        Some(Setting::Size) => format!("{error} (--size)"),
        Some(Setting::Notation) => format!("{error} (see --moves)"),
        Some(Setting::BoardField) => format!("{error}; --board-field names another field"),
        Some(Setting::GoalField) => format!("{error}; --goal-field names another field"),
        Some(Setting::Blank) => format!("{error} (--blank)"),
        Some(Setting::Header) => {
            format!("{error} (--header if it is a header, --strict if a board)")
        }
        Some(Setting::Encoding) => format!("{error} (--encoding)"),
        _ => error.to_string(),
    }
}

/// What to type instead, where `solve` or a file's name stands among the boards.
pub fn command_meant(boards: &[String]) -> Option<String> {
    let is_file = |word: &String| {
        let ending = Path::new(word).extension().unwrap_or_default();
        let has_ending = ["txt", "csv", "tsv", "json", "jsonl", "in"]
            .iter()
            .any(|known| ending.eq_ignore_ascii_case(known));
        Board::parse(word, None).is_err() && (has_ending || Path::new(word).is_file())
    };
    let has_verb = boards.first()? == "solve";
    let files = Vec::from_iter(
        boards.iter().filter(|word| word.contains(char::is_alphabetic) && is_file(word)),
    );
    if !has_verb && files.is_empty() {
        return None;
    }
    let mut command = format!("{}query", call().prefix);
    for word in call().words.iter().skip(1).map(|word| word.to_string_lossy().into_owned()) {
        if files.contains(&&word) {
            command += " --input";
        }
        if word != "solve" {
            command.extend([" ", &shell_word(&word)]);
        }
    }
    let reason =
        if has_verb { "solving needs no subcommand" } else { "a file of boards needs --input" };
    Some(format!("query: {reason}; run: {command}"))
}

fn shell_word(text: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(text).unwrap_or_default().into_owned()
}

pub fn gen_command(rules: &Rules) -> String {
    let mut command = format!("{}gen --size {}", call().prefix, rules.size());
    if goal_text(rules) != Goal::BlankLast.to_string() {
        command += &format!(" --goal {}", shell_word(&goal_text(rules)));
    }
    if rules.metric() != Metric::Single {
        command += &format!(" --metric {}", rules.metric());
    }
    command
}

/// The goal's cells, and any metric but the usual one.
pub fn described(rules: &Rules) -> String {
    match rules.metric() {
        Metric::Single => rules.to_string(),
        metric => format!("{rules} in {metric}-tile moves"),
    }
}

/// Entries that are wrong under a sound trailer.
#[derive(Debug)]
pub struct Damage(String);

impl std::error::Error for Damage {}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn damage(error: Error, path: &Path, table: &Table<impl AsRef<[u8]>>) -> anyhow::Error {
    let kind = match table.patterns() {
        Some(Patterns::SixSixThree) => " --patterns 6-6-3",
        Some(Patterns::SixSixSixSix) => " --patterns 6-6-6-6",
        Some(Patterns::Collection) => " --patterns collection",
        _ if table.is_compact() => " --compact",
        _ => "",
    };
    let command = rebuild(path, &table.rules(), kind);
    Damage(format!("{}; to build it, run: {command}", error.in_file(path))).into()
}

fn rebuild(path: &Path, rules: &Rules, kind: &str) -> String {
    let name = path.to_string_lossy();
    let folder = if name.starts_with('-') { "./" } else { "" };
    format!("{}{kind} -o {folder}{}", gen_command(rules), shell_word(&name))
}

/// Explains an error that was met under these rules, where `held` is the table that serves them.
pub fn explain(error: Error, rules: &Rules, held: Option<&HeldTable>) -> anyhow::Error {
    match (&error, held) {
        (Error::MissingTable { .. }, _) => {
            anyhow!("{error}; to build it, run: {}", gen_command(rules))
        }
        (
            Error::Damaged { file, .. },
            Some(HeldTable { table, origin: Origin::File(path), .. }),
        ) if file.as_ref().is_none_or(|file| file == path) => damage(error, path, table),
        (
            Error::NotATable { file: Some(path), .. }
            | Error::NewerVersion { file: Some(path), .. }
            | Error::Damaged { file: Some(path), .. },
            _,
        ) => {
            let path = path.clone();
            unusable(error, &path, rules)
        }
        _ => error.into(),
    }
}

/// A rebuild replaces the file, so it is advised only for one that was a table of this release's.
fn unusable(error: Error, path: &Path, likely: &Rules) -> anyhow::Error {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_compact = name.ends_with("-compact.sbt") && likely.size().has_full_table();
    let (kind, option) = match likely.size().cells() {
        _ if is_compact => ("compact", " --compact"),
        16 if name.ends_with("-6-6-3.sbt") => ("6-6-3", " --patterns 6-6-3"),
        25 if name.ends_with("-6-6-6-6.sbt") => ("6-6-6-6", " --patterns 6-6-6-6"),
        25 if name.ends_with("-collection.sbt") => ("collection", " --patterns collection"),
        _ => ("usual", ""),
    };
    let advice = match error {
        // The trailer is sound, and tells what the table was.
        Error::Damaged { .. }
            if let Ok(Ok(table)) = fs::read(path).map(Table::from_trusted_bytes) =>
        {
            return damage(error, path, &table);
        }
        Error::NewerVersion { supported, .. } => {
            let other = path.with_extension(format!("v{supported}.sbt"));
            let command = rebuild(&other, likely, option);
            format!("; upgrade, or to build another for --table, run: {command}")
        }
        Error::NotATable { .. } if path.is_file() && name.ends_with(".sbt") => format!(
            "; its goal and kind cannot be read, but if it was the {kind} {} table for {}, run: {}",
            likely.size(),
            goal_text(likely),
            rebuild(path, likely, option)
        ),
        Error::NotATable { .. } if path.is_file() => "; for a file of boards, use --input".into(),
        _ => String::new(),
    };
    anyhow!("{error}{advice}")
}

#[test]
fn the_advice_rebuilds_the_damaged_table_and_not_the_one_in_use() {
    let folder = tempfile::tempdir().unwrap();
    let [sound, damaged] = ["sound.sbt", "damaged.sbt"].map(|name| folder.path().join(name));
    let rules = Rules::parse("1 2 3/4 5 0", None).unwrap();
    let mut file = Vec::new();
    Table::build(rules.clone()).unwrap().export(Default::default(), &mut file).unwrap();
    fs::write(&sound, &file).unwrap();
    file[0] ^= 1;
    fs::write(&damaged, &file).unwrap();

    let tables = slidebase::Tablebase::new();
    let error = tables.open(&damaged).unwrap_err();
    let advice = explain(error, &rules, tables.open(&sound).ok()).to_string();
    assert!(advice.ends_with(&rebuild(&damaged, &rules, "")), "{advice}");
}
