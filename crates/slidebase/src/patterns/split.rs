//! Which tile is in which pattern.

use std::{fmt, ops::Range, str::FromStr};

use super::{CELLS, SIZE};
use crate::{Board, ParseError, error::quote, rank::FACTORIAL, symmetry::Symmetry};

/// How 4x4's tiles are split into patterns. Both ways give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Patterns {
    /// `7-8`: 577 MB, and the faster search.
    #[default]
    SevenEight,
    /// `6-6-3`: 11 MB, and built in a moment.
    SixSixThree,
}

impl Patterns {
    const ALL: [Self; 2] = [Self::SevenEight, Self::SixSixThree];

    fn tile_counts(self) -> &'static [usize] {
        match self {
            Self::SevenEight => &[7, 8],
            Self::SixSixThree => &[6, 6, 3],
        }
    }

    /// Each cell's pattern, for a goal whose blank is in the top left quarter.
    fn by_cell(self) -> [u8; CELLS] {
        match self {
            Self::SevenEight => [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2],
            Self::SixSixThree => [1, 1, 2, 2, 1, 1, 2, 2, 1, 1, 2, 2, 1, 3, 3, 3],
        }
    }

    pub(crate) fn entry_count(self) -> usize {
        self.tile_counts().iter().map(|&tiles| placings(tiles)).sum()
    }
}

fn placings(tiles: usize) -> usize {
    (FACTORIAL[CELLS] / FACTORIAL[CELLS - tiles]) as usize
}

impl fmt::Display for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts: Vec<_> = self.tile_counts().iter().map(usize::to_string).collect();
        f.write_str(&counts.join("-"))
    }
}

impl FromStr for Patterns {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let named = Self::ALL.into_iter().find(|patterns| patterns.to_string() == text);
        named.ok_or_else(|| {
            ParseError::new(format!("{} is not a split; use 7-8 or 6-6-3", quote(text)))
        })
    }
}

/// The patterns of one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Split {
    pub patterns: Patterns,
    /// Each tile's pattern, from 1; 0 for the blank.
    pub by_tile: [u8; CELLS],
}

/// One pattern of a split.
pub(super) struct Pattern {
    /// In rising order.
    pub tiles: Vec<u8>,
    /// Its part of the table.
    pub entries: Range<usize>,
}

impl Split {
    pub fn for_goal(goal: &Board, patterns: Patterns) -> Self {
        let to_top_left = Symmetry::all()
            .min_by_key(|symmetry| symmetry.cell(SIZE, goal.blank()))
            .unwrap_or_default();
        let mut by_tile = goal
            .cells_by_tile()
            .map(|cell| patterns.by_cell()[to_top_left.cell(SIZE, cell.into())]);
        by_tile[0] = 0;
        Self { patterns, by_tile }
    }

    /// `None` where the patterns are not of a known shape.
    pub fn recorded(by_tile: [u8; CELLS]) -> Option<Self> {
        let count = |pattern| by_tile.iter().filter(|&&found| found == pattern).count();
        let fits = |patterns: &Patterns| {
            (1..).zip(patterns.tile_counts()).all(|(n, &tiles)| count(n) == tiles)
        };
        let patterns = Patterns::ALL.into_iter().find(fits)?;
        (by_tile[0] == 0).then_some(Self { patterns, by_tile })
    }

    pub(super) fn each(&self) -> Vec<Pattern> {
        let mut end = 0;
        (1..=self.patterns.tile_counts().len() as u8)
            .map(|pattern| {
                let tiles: Vec<u8> = (0..CELLS as u8)
                    .filter(|&tile| self.by_tile[usize::from(tile)] == pattern)
                    .collect();
                let start = end;
                end += placings(tiles.len());
                Pattern { tiles, entries: start..end }
            })
            .collect()
    }
}
