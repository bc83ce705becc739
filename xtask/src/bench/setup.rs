//! The programs that the benchmark runs, and the folders that they run in.

use std::{
    cell::Cell,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use super::{
    board_set::BoardSet,
    row::{Row, target},
};
use crate::shell::{self, command, executable};

pub const EMPTY: &str = "an empty Rust program";
/// Each release has a folder for its programs, and one for its tables.
const OURS: &str = "ours";
const BASELINE: &str = "baseline";

pub struct Bench {
    pub binaries: PathBuf,
    pub baseline: Option<PathBuf>,
    pub slidy: Option<PathBuf>,
    /// It holds the programs and their input, and is removed at the end.
    pub scratch: PathBuf,
    /// It holds the tables. Unless they are to be kept, it is the scratch folder.
    pub kept: PathBuf,
    pub only: Vec<String>,
    pub skip: Vec<String>,
    pub has_raced: Cell<bool>,
    pub files: Vec<BoardSet>,
    pub seed: u64,
}

impl Bench {
    /// Compiles the empty program with the release profile's settings. All programs are then copied, so
    /// that the page cache holds them alike.
    pub fn install(&self) -> Result<()> {
        let source = self.scratch.join("empty.rs");
        fs::write(&source, "fn main() {}")?;
        let mut rustc = command(
            "rustc -Copt-level=3 -Clto -Ccodegen-units=1 -Cpanic=abort -Cstrip=symbols --out-dir",
        );
        shell::run(rustc.arg(&self.scratch).arg(source))?;
        self.copy_in(&self.scratch, "empty", OURS)?;
        for release in [OURS, BASELINE] {
            fs::create_dir_all(self.kept.join(release))?;
        }
        for name in ["query", "gen"] {
            self.copy_in(&self.binaries, name, OURS)?;
            if let Some(baseline) = &self.baseline {
                self.copy_in(baseline, name, BASELINE)?;
            }
        }
        Ok(())
    }

    fn copy_in(&self, from: &Path, name: &str, folder: &str) -> Result<()> {
        shell::copy(&executable(from, name), &executable(&self.scratch.join(folder), name))
    }

    /// Whether the command line has chosen this row of this table.
    pub fn wants(&self, title: &str, label: &str) -> bool {
        let is_named = |text: &String| title.contains(text) || label.contains(text);
        (self.only.is_empty() || self.only.iter().any(is_named)) && !self.skip.iter().any(is_named)
    }

    /// A run of `gen`. It leaves a stamp, so that the rows that need its table do not build it again.
    pub fn generate(&self, options: &str) -> Row {
        let name = options.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let stamp = |release| self.kept.join(release).join(format!("gen{name}.done"));
        let row = self.ours(&format!("gen {options}")).at_most(target::LONG_WORK);
        row.stamping(stamp(OURS), stamp(BASELINE))
    }

    /// `words` starts with `query` or `gen`.
    pub fn ours(&self, words: &str) -> Row {
        self.labelled(&format!("`{words}`"), words)
    }

    pub fn labelled(&self, label: &str, words: &str) -> Row {
        let baseline = self.baseline.as_ref().map(|_| self.installed(BASELINE, words));
        Row::new(label, self.installed(OURS, words), baseline)
    }

    pub fn empty(&self) -> Row {
        Row::new(EMPTY, self.installed(OURS, "empty"), None)
    }

    /// `words` starts with a program on PATH.
    pub fn tool(&self, label: &str, words: &str) -> Result<Row> {
        let (name, arguments) = words.split_once(' ').unwrap_or((words, ""));
        let path = shell::find_on_path(name).with_context(|| format!("{name} is not on PATH"))?;
        Ok(Row::new(label, self.command(&path, arguments), None))
    }

    pub fn slidy(&self, options: &str, boards: &Path) -> Option<Row> {
        let command = self.command(self.slidy.as_ref()?, &format!("solve {options}"));
        Some(Row::new("slidy", command, None).stdin(boards))
    }

    /// slidy, after an untimed run in which it builds the tables that these boards need.
    pub fn warm_slidy(&self, options: &str, boards: &Path) -> Option<Row> {
        Some(self.slidy(options, boards)?.after(self.slidy(options, boards)?))
    }

    /// A release runs in the folder of its own tables.
    fn installed(&self, release: &str, words: &str) -> Command {
        let (name, arguments) = words.split_once(' ').unwrap_or((words, ""));
        let folder = self.kept.join(release);
        let mut command = self.command(&executable(&self.scratch.join(release), name), arguments);
        command.env("SLIDEBASE_DIR", folder.join("tables")).current_dir(folder);
        command
    }

    fn command(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.scratch);
        // Cargo's library path would slow every program's start, and so flatter the ratios.
        command.env_remove("LD_LIBRARY_PATH");
        command.env("HOME", &self.scratch).env("XDG_CACHE_HOME", self.slidy_cache());
        command
    }

    pub fn slidy_cache(&self) -> PathBuf {
        self.kept.join("cache")
    }
}
