//! The ways to write moves.

use std::str::FromStr;

use crate::{
    puzzle::Labels,
    support::{ParseError, quote},
};

/// A way to write moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// The way the blank goes: `ulldd`.
    #[default]
    Blank,
    /// The way the tile goes, with counts, as speed-solvers write it: `DR2U2`.
    Tile,
    /// The tiles to push: `4 3 2 1 7`.
    Numbers,
}

/// A [`Notation`] that calls the tiles by a user's own numbers.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Labelled<'a> {
    /// What the moves mean.
    pub notation: Notation,
    /// What the tiles are called.
    pub labels: &'a Labels,
}

impl Notation {
    /// This notation, for a board whose tiles were read under other numbers.
    pub fn with_labels(self, labels: &Labels) -> Labelled<'_> {
        Labelled { notation: self, labels }
    }

    /// `blank`, `tile` or `numbers`.
    pub(crate) fn name(self) -> &'static str {
        ["blank", "tile", "numbers"][self as usize]
    }

    /// What an illegal move does in this notation, for messages.
    pub fn illegality(self) -> &'static str {
        match self {
            Self::Numbers => "pushes a tile that cannot go there",
            Self::Blank | Self::Tile => "leaves the board",
        }
    }
}

impl From<Notation> for Labelled<'_> {
    fn from(notation: Notation) -> Self {
        notation.with_labels(Labels::PLAIN)
    }
}

/// Reads `blank`, `tile` or `numbers`.
impl FromStr for Notation {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text {
            "blank" => Ok(Self::Blank),
            "tile" => Ok(Self::Tile),
            "numbers" => Ok(Self::Numbers),
            _ => Err(ParseError::new(format!(
                "{} is not a notation; use blank, tile or numbers",
                quote(text)
            ))),
        }
    }
}
