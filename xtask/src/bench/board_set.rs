//! A set of boards, which may come from the user's file.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use slidebase::{Board, Goal};

/// Boards of one size and goal.
#[derive(Clone)]
pub struct BoardSet {
    pub name: String,
    pub goal: Board,
    pub boards: Vec<Board>,
}

impl BoardSet {
    pub fn read(path: &Path, goal: &Goal) -> Result<Self> {
        let text =
            fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut boards = Vec::<Board>::new();
        for row in text.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit())) {
            boards.push(row.rsplit('\t').next().unwrap_or(row).parse()?);
        }
        let size =
            boards.first().with_context(|| format!("no boards in {}", path.display()))?.size();
        let name =
            format!("{} from {}", boards.len(), path.file_name().unwrap_or_default().display());
        Ok(Self { name, goal: goal.board(size)?, boards })
    }

    /// `query`, for these boards' goal.
    pub fn query(&self) -> String {
        format!("query --goal {}", Goal::of(&self.goal))
    }
}
