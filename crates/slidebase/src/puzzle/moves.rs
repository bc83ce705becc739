//! Moves, and the order that breaks ties between shortest solutions.

use std::{fmt, str::FromStr};

use crate::support::{ParseError, quote};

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
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::of_code(self.code() ^ 1)
    }

    /// `u`, `d`, `l` or `r`.
    #[inline]
    pub const fn letter(self) -> char {
        b"udlr"[self.code()] as char
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.letter() == letter.to_ascii_lowercase())
    }

    /// For a byte that is known to be one of the four letters, in either case.
    #[inline]
    pub(crate) fn of_letter(letter: u8) -> Self {
        // Two bits for each of the alphabet's first 32 places.
        const CODES: u64 = 1 << (2 * (b'd' & 31)) | 2 << (2 * (b'l' & 31)) | 3 << (2 * (b'r' & 31));
        Self::of_code((CODES >> (2 * (letter & 31))) as usize)
    }

    /// The move that the lowest two bits stand for.
    #[inline]
    pub(crate) const fn of_code(code: usize) -> Self {
        match code & 3 {
            0 => Self::Up,
            1 => Self::Down,
            2 => Self::Left,
            _ => Self::Right,
        }
    }

    /// The two bits that stand for the move in a table.
    pub(crate) const fn code(self) -> usize {
        self as usize
    }

    /// The rows down and the columns right that the blank goes.
    pub(crate) const fn offset(self) -> (isize, isize) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self.code()]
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
pub struct Moves(pub(crate) Vec<Move>);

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
/// Written as four letters; the default is `udlr`. `any` is [`Order::ANY`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    moves: [Move; 4],
    is_any: bool,
}

impl Order {
    /// Takes any shortest solution. A search finds one sooner than it finds the first in an order, but
    /// not the same one in every run. Where several moves are listed, they sort as by default.
    pub const ANY: Self = Self { moves: Move::ALL, is_any: true };

    const fn of(moves: [Move; 4]) -> Self {
        Self { moves, is_any: false }
    }

    /// The four moves, the preferred one first.
    pub const fn moves(self) -> [Move; 4] {
        self.moves
    }

    /// The order in which moves are tried. For [`ANY`](Self::ANY) it is the default one.
    pub(crate) const fn fixed(self) -> Self {
        Self::of(self.moves)
    }

    /// The moves whose bits, by their codes, are set.
    pub(crate) fn among(self, moves: u8) -> impl DoubleEndedIterator<Item = Move> + Clone {
        self.moves.into_iter().filter(move |way| moves >> way.code() & 1 != 0)
    }

    /// The first of those, with no branch; the last of the four where there is none.
    #[inline]
    pub(crate) fn first_among(self, moves: u8) -> Move {
        let mut first = self.moves[3];
        for &way in self.moves[..3].iter().rev() {
            first = std::hint::select_unpredictable(moves >> way.code() & 1 != 0, way, first);
        }
        first
    }

    /// A number below 64 that no other order has.
    pub(crate) fn index(self) -> usize {
        self.moves[..3].iter().fold(0, |index, way| index << 2 | way.code())
    }

    /// `carry` must be one-to-one.
    pub(crate) fn map(self, carry: impl FnMut(Move) -> Move) -> Self {
        Self::of(self.moves.map(carry))
    }
}

impl Default for Order {
    fn default() -> Self {
        Self::of(Move::ALL)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_any { f.pad("any") } else { Moves::from_iter(self.moves).fmt(f) }
    }
}

impl FromStr for Order {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.eq_ignore_ascii_case("any") {
            return Ok(Self::ANY);
        }
        let moves: Option<Vec<Move>> = text.chars().map(Move::from_letter).collect();
        moves
            .and_then(|moves| <[Move; 4]>::try_from(moves).ok())
            .filter(|moves| Move::ALL.iter().all(|way| moves.contains(way)))
            .map(Self::of)
            .ok_or_else(|| {
                ParseError::new(format!(
                    "{} is not an order; give u, d, l and r once each, as in dlru, or any",
                    quote(text)
                ))
            })
    }
}
