//! The library says what is wrong. This adds the command or the option that puts it right.

use std::{fmt, fs, path::Path};

use anyhow::anyhow;
use slidebase::{Board, Error, Goal, HeldTable, Origin, ParseError, Patterns, Setting, Table};

/// The cause, and the option that might settle it.
pub fn with_option(error: &ParseError) -> String {
    match error.setting() {
        Some(Setting::Size) => format!("{error} (--size)"),
        Some(Setting::Notation) => format!("{error} (see --moves)"),
        Some(Setting::BoardField) => format!("{error}; --board-field names another field"),
        _ => error.to_string(),
    }
}

fn shell_word(text: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(text).unwrap_or_default().into_owned()
}

pub fn gen_command(goal: &Board) -> String {
    match Goal::of(goal) {
        Goal::BlankLast => format!("gen --size {}", goal.size()),
        other => format!("gen --size {} --goal {}", goal.size(), shell_word(&other.to_string())),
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

fn damage(error: &Error, path: &Path, table: &Table<impl AsRef<[u8]>>) -> anyhow::Error {
    let kind = match table.patterns() {
        Some(Patterns::SixSixThree) => " --patterns 6-6-3",
        _ if table.is_compact() => " --compact",
        _ => "",
    };
    Damage(with_rebuild(error, path, &table.goal(), kind)).into()
}

fn with_rebuild(error: &Error, path: &Path, goal: &Board, kind: &str) -> String {
    let file = shell_word(&path.to_string_lossy());
    format!("{}: {error}; to build it, run: {}{kind} -o {file}", path.display(), gen_command(goal))
}

/// Explains an error that was met on the way to `goal`, where `held` is the table that serves it.
pub fn explain<'t>(
    error: Error,
    goal: &Board,
    held: impl FnOnce() -> Option<&'t HeldTable>,
) -> anyhow::Error {
    match &error {
        Error::MissingTable { .. } => anyhow!("{error}; to build it, run: {}", gen_command(goal)),
        Error::InFile { path, error: cause, .. } => unusable(cause, path, goal),
        Error::Damaged { .. } => match held() {
            Some(HeldTable { table, origin: Origin::File(path), .. }) => {
                damage(&error, path, table)
            }
            _ => error.into(),
        },
        _ => error.into(),
    }
}

/// A rebuild replaces the file, so it is advised only for one that was a table.
fn unusable(error: &Error, path: &Path, likely_goal: &Board) -> anyhow::Error {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let kind = if name.ends_with("-compact.sbt") { " --compact" } else { "" };
    let rebuild = || anyhow!(with_rebuild(error, path, likely_goal, kind));
    match error {
        // Only a small file is checksummed on opening, and its trailer tells what it was.
        Error::Damaged { .. } => match fs::read(path).map(Table::from_trusted_bytes) {
            Ok(Ok(table)) => damage(error, path, &table),
            _ => rebuild(),
        },
        Error::NewerVersion { .. } => rebuild(),
        Error::NotATable { .. } if path.is_file() && name.ends_with(".sbt") => rebuild(),
        Error::NotATable { .. } if path.is_file() => {
            anyhow!("{}: {error}; for a file of boards, use --input", path.display())
        }
        _ => anyhow!("{}: {error}", path.display()),
    }
}
