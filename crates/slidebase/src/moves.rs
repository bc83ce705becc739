//! Moves, and the order that breaks ties between shortest solutions.

use std::{fmt, str::FromStr};

use crate::{ParseError, error::quote};

/// The way the blank goes. The tile that it changes places with goes the opposite way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// `u`: the tile above the blank slides down.
    Up,
    /// `d`: the tile below the blank slides up.
    Down,
    /// `l`: the tile left of the blank slides right.
    Left,
    /// `r`: the tile right of the blank slides left.
    Right,
}

impl Move {
    /// The four moves, in the default order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that undoes this one.
    pub const fn opposite(self) -> Self {
        Self::ALL[self.code() ^ 1]
    }

    /// `u`, `d`, `l` or `r`.
    pub const fn letter(self) -> char {
        b"udlr"[self.code()] as char
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.letter() == letter.to_ascii_lowercase())
    }

    /// The two bits that stand for the move in a table.
    pub(crate) const fn code(self) -> usize {
        self as usize
    }

    pub(crate) const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A sequence of moves. It prints as letters and dereferences to a slice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves(Vec<Move>);

impl std::ops::Deref for Moves {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl From<Vec<Move>> for Moves {
    fn from(moves: Vec<Move>) -> Self {
        Self(moves)
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl<'a> IntoIterator for &'a Moves {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(|way| way.letter()).collect::<String>())
    }
}

/// How moves sort. Of the shortest solutions, the answer is the one that sorts first.
///
/// Written as four letters; the default is `udlr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order([Move; 4]);

impl Order {
    /// The four moves, the preferred one first.
    pub const fn moves(self) -> [Move; 4] {
        self.0
    }

    /// `carry` must be one-to-one.
    pub(crate) fn map(self, carry: impl FnMut(Move) -> Move) -> Self {
        Self(self.0.map(carry))
    }
}

impl Default for Order {
    fn default() -> Self {
        Self(Move::ALL)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Moves::from_iter(self.0).fmt(f)
    }
}

impl FromStr for Order {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let moves: Option<Vec<Move>> = text.chars().map(Move::from_letter).collect();
        moves
            .and_then(|moves| <[Move; 4]>::try_from(moves).ok())
            .filter(|moves| Move::ALL.iter().all(|way| moves.contains(way)))
            .map(Self)
            .ok_or_else(|| {
                ParseError::new(format!(
                    "{} is not an order; give u, d, l and r once each, as in dlru",
                    quote(text)
                ))
            })
    }
}
