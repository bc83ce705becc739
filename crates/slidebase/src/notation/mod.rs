//! Moves as text.

mod steps;

use std::fmt::Write;

use steps::Step;
pub(crate) use steps::{read_length, says_unsolvable};

use crate::{Board, Move, Moves, ParseError};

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

/// An answer, played as far as it is legal.
pub(crate) struct Replay {
    pub moves: Vec<Move>,
    pub end: Board,
    /// Whether an illegal move follows.
    pub is_cut_short: bool,
}

impl Notation {
    /// Writes moves that start from `board`. `None` where one of them leaves the board.
    pub fn write(self, board: &Board, moves: &[Move]) -> Option<String> {
        let (mut text, mut board) = (String::with_capacity(moves.len()), *board);
        for run in moves.chunk_by(|a, b| self == Self::Tile && a == b) {
            let way = run[0];
            match self {
                Self::Blank => text.push(way.letter()),
                Self::Tile => text.push(way.opposite().letter().to_ascii_uppercase()),
                Self::Numbers if text.is_empty() => {
                    write!(text, "{}", board.pushed_tile(way)?).ok()?
                }
                Self::Numbers => write!(text, " {}", board.pushed_tile(way)?).ok()?,
            }
            if run.len() > 1 {
                write!(text, "{}", run.len()).ok()?;
            }
            board = board.play(run)?;
        }
        Some(text)
    }

    /// Reads moves that start from `board`.
    ///
    /// Directions are letters of either case, words or arrows, with any separators: `ull`, `U L2`,
    /// `u2l`, `['Up', 'Left']`, `1. up 2. left`. A count touches its letter: it follows it, or, where
    /// a word starts with a digit, precedes it. The notation alone decides what directions mean.
    ///
    /// # Errors
    /// Where the text is not moves, or one of them is illegal.
    pub fn read(self, board: &Board, text: &str) -> Result<Moves, ParseError> {
        let replay = self.replay(text, board)?;
        if replay.is_cut_short {
            let fault = if self == Self::Numbers {
                "pushes no tile beside the blank"
            } else {
                "leaves the board"
            };
            return Err(ParseError::new(format!("move {} {fault}", replay.moves.len() + 1)));
        }
        Ok(replay.moves.into())
    }

    /// A count is never expanded beyond the edge of the board.
    pub(crate) fn replay(self, text: &str, board: &Board) -> Result<Replay, ParseError> {
        let steps =
            if self == Self::Numbers { steps::tiles(text)? } else { steps::directions(text)? };
        let mut replay = Replay { moves: Vec::new(), end: *board, is_cut_short: false };
        for step in steps {
            let (way, count) = match step {
                Step::Direction(way, count) if self == Self::Tile => (Some(way.opposite()), count),
                Step::Direction(way, count) => (Some(way), count),
                Step::Tile(tile) => (
                    Move::ALL.into_iter().find(|&way| replay.end.pushed_tile(way) == Some(tile)),
                    1,
                ),
            };
            for _ in 0..count {
                let Some((way, next)) = way.and_then(|way| Some((way, replay.end.step(way)?)))
                else {
                    return Ok(Replay { is_cut_short: true, ..replay });
                };
                replay.moves.push(way);
                replay.end = next;
            }
        }
        Ok(replay)
    }
}
