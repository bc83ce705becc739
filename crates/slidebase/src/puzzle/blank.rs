//! What stands for the blank, and how a user's numbers run past it.

use std::str::FromStr;

use super::{
    board::{Board, out_of_range},
    labels::Labels,
    marks::Mark,
    size::{MAX_CELLS, Size},
};
use crate::support::{ParseError, Setting, quote};

/// Among a user's numbers, this one is always the blank.
pub(crate) const BLANK: i64 = -1;

/// What stands for the blank. Unless that is 0, the tiles of a board that has a 0 count from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blank {
    /// 0, `x`, or any other of the usual spellings.
    #[default]
    Usual,
    /// This number, which the tiles' numbers pass over.
    Number(u16),
    /// This mark or word, such as `#`, which then starts no comment.
    Mark(String),
}

impl Blank {
    /// The number that stands for it.
    fn number(&self) -> i64 {
        match self {
            Self::Usual => 0,
            Self::Number(number) => (*number).into(),
            Self::Mark(_) => BLANK,
        }
    }

    /// Whether the highest number stands for the blank, because the cells have no other.
    pub(crate) fn is_highest_of(&self, cells: &[i64]) -> bool {
        *self == Self::Usual
            && cells.iter().all(|&cell| cell > 0)
            && cells.contains(&(cells.len() as i64))
    }

    /// What a cell shows, where its number is only a name.
    pub(super) fn mark_of(&self, cell: i64) -> Result<Mark, ParseError> {
        match u16::try_from(cell) {
            _ if cell == BLANK || cell == self.number() => Ok(Mark::Blank),
            Ok(number) if number < u16::MAX => Ok(Mark::Tile(number)),
            _ if cell < 0 => Err(negative(cell)),
            _ => Err(ParseError::new(format!(
                "tile {cell} is out of range: the highest number allowed is 65534"
            ))),
        }
    }

    /// The board whose tiles have these numbers, which run from 0 or 1 and pass over the blank's.
    /// There is one for each cell of the size.
    pub(crate) fn numbered(
        &self,
        size: Size,
        cells: &[i64],
    ) -> Result<(Board, Labels), ParseError> {
        let numbering = Numbering::of(cells, self);
        let mut tiles = [0; MAX_CELLS];
        let tiles = &mut tiles[..size.cells()];
        for (tile, &cell) in tiles.iter_mut().zip(cells) {
            *tile = numbering.tile(cell, size)?;
        }
        let board = Board::new(size, tiles).map_err(|error| numbering.explain(error, tiles))?;
        Ok((board, Labels::from_fn(size, |tile| numbering.label(tile as u64) as u16)))
    }
}

impl FromStr for Blank {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_separator = |c: char| c.is_whitespace() || ",;/|()[]{}\"".contains(c);
        let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
        match text.parse() {
            Ok(0) => Ok(Self::Usual),
            Ok(number) => Ok(Self::Number(number)),
            Err(_) if is_digits || text.contains(is_separator) => Err(ParseError::new(format!(
                "{} cannot be the blank; give a tile's number, or a mark such as #",
                quote(text)
            ))),
            Err(_) => Ok(Self::Mark(text.into())),
        }
    }
}

fn negative(cell: i64) -> ParseError {
    ParseError::new(format!("`{cell}` is negative; only -1 stands for the blank"))
}

/// How a user's numbers run: from 0 or from 1, and past the one that stands for the blank.
#[derive(Clone, Copy)]
struct Numbering {
    first: u64,
    blank: u64,
}

impl Numbering {
    fn of(cells: &[i64], blank: &Blank) -> Self {
        let first = u64::from(!cells.contains(&0));
        match blank {
            Blank::Number(number) => Self { first, blank: (*number).into() },
            // No cell has this number, so none is passed over.
            Blank::Mark(_) => Self { first, blank: u64::MAX },
            Blank::Usual if blank.is_highest_of(cells) => Self { first, blank: cells.len() as u64 },
            Blank::Usual => Self { first: 0, blank: 0 },
        }
    }

    fn tile(self, cell: i64, size: Size) -> Result<u8, ParseError> {
        let number = match u64::try_from(cell) {
            Ok(number) if number != self.blank => number,
            _ if cell < BLANK => return Err(negative(cell)),
            _ => return Ok(0),
        };
        let tile = number - self.first + u64::from(number < self.blank);
        if tile >= size.cells() as u64 {
            return Err(out_of_range(number, size));
        }
        Ok(tile as u8)
    }

    fn label(self, tile: u64) -> u64 {
        let number = (tile + self.first).saturating_sub(1);
        number + u64::from(number >= self.blank)
    }

    /// Adds what the numbering has to do with tiles that make no board.
    fn explain(self, error: ParseError, tiles: &[u8]) -> ParseError {
        let blanks = tiles.iter().filter(|&&tile| tile == 0).count();
        let lacks_highest = !tiles.contains(&((tiles.len() - 1) as u8));
        if self.blank == 0 && blanks == 2 && lacks_highest {
            let cause = format!(
                "{error}; walls are not supported, and if the tiles count from 0, name the blank"
            );
            return ParseError::new(cause).settled_by(Setting::Blank);
        }
        if self.label(1) != 1 || (1..tiles.len() as u64).contains(&self.blank) {
            return error.within("with the tiles numbered from 1");
        }
        error
    }
}
