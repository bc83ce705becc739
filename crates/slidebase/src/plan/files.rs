//! Builds the table that the plan would choose for a file.

use super::choice::choose;
use crate::{
    puzzle::Rules,
    support::{Cancel, Limits},
    table::{Error, Patterns, Recipe, Result, Table},
};

/// How a table is built.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BuildOptions<'a> {
    /// How 4x4's or 5x5's tiles are split; by default, in the strongest way. Other sizes ignore it.
    pub patterns: Patterns,
    /// Whether to keep one bit for each solvable board, where the size has a full table.
    pub compact: bool,
    /// Threads, progress and stopping. They do not change the table's bytes.
    pub limits: Limits<'a>,
}

impl BuildOptions<'_> {
    /// The kind of table that [`Table::build_with`] makes for these rules.
    ///
    /// # Errors
    /// [`Error::Unsupported`], where the rules have no such table.
    pub fn recipe(&self, rules: &Rules) -> Result<Recipe> {
        match choose(rules).files {
            [] => Err(Error::unsupported(format!(
                "this {} goal has no table, so its boards are searched; a table holds at most 25 \
                 cells, or 2^29 different boards with alike tiles, `?` or multi-tile moves",
                rules.size()
            ))),
            files if self.compact && files.contains(&Recipe::Compact) => Ok(Recipe::Compact),
            _ if self.compact => Err(Error::unsupported(
                "a compact table needs a full table, which takes up to 12 cells, distinct tiles and single moves",
            )),
            [Recipe::Patterns(_), ..] => Ok(Recipe::Patterns(self.patterns)),
            [recipe, ..] => Ok(*recipe),
        }
    }
}

impl Table {
    /// Searches backwards from a goal, which is a `&Board` or [`Rules`], and keeps the table in memory.
    /// The same goal always gives the same bytes.
    ///
    /// 3x3 takes a few milliseconds; 12 cells and more take seconds and hundreds of megabytes.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`], or [`Error::Unsupported`] where the goal is too large for a table.
    pub fn build(goal: impl Into<Rules>) -> Result<Self> {
        Self::build_with(goal, &BuildOptions::default())
    }

    /// [`build`](Self::build), with a choice of kind, threads and progress.
    ///
    /// # Errors
    /// As for `build`, and [`Error::Stopped`].
    pub fn build_with(goal: impl Into<Rules>, options: &BuildOptions) -> Result<Self> {
        let rules = goal.into();
        options.recipe(&rules)?.build(&rules, &mut Vec::new(), &Cancel::start(options.limits))
    }
}
