//! What counts as one move.

use std::{fmt, str::FromStr};

use crate::{
    puzzle::{Move, Order, Size, Slide},
    support::{ParseError, quote},
};

/// How moves are counted. They are written alike in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// `single`: each tile that is pushed is a move.
    #[default]
    Single,
    /// `multi`, or `mtm`: a push of several tiles in line is one move.
    Multi,
}

impl Metric {
    /// The length of these moves.
    pub fn length(self, moves: impl IntoIterator<Item = Move>) -> u32 {
        let mut last = None;
        let starts_slide = |&way: &Move| self == Self::Single || last.replace(way) != Some(way);
        moves.into_iter().filter(starts_slide).count() as u32
    }

    /// The moves, grouped as they are counted.
    pub fn slides(self, moves: &[Move]) -> impl Iterator<Item = Slide> {
        let runs = moves.chunk_by(move |way, next| self == Self::Multi && way == next);
        runs.map(|run| Slide { way: run[0], tiles: run.len() })
    }

    /// The most tiles that one move can push, with the blank in this cell.
    pub(crate) fn reach(self, size: Size, blank: usize, way: Move) -> usize {
        let (row, col) = size.row_and_col(blank);
        let in_line = [row, size.rows() - 1 - row, col, size.cols() - 1 - col][way.code()];
        if self == Self::Single { in_line.min(1) } else { in_line }
    }

    /// Solutions of one length sort as their keys do.
    pub(crate) fn sort_key(self, moves: &[Move], order: Order) -> Vec<(Option<usize>, usize)> {
        let place = |way| order.moves().iter().position(|&other| other == way);
        self.slides(moves).map(|slide| (place(slide.way), slide.tiles)).collect()
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Single => "single",
            Self::Multi => "multi",
        })
    }
}

impl FromStr for Metric {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.to_ascii_lowercase().as_str() {
            "single" => Ok(Self::Single),
            "multi" | "mtm" => Ok(Self::Multi),
            _ => Err(ParseError::new(format!(
                "{} is not a metric; use single or multi",
                quote(text)
            ))),
        }
    }
}
