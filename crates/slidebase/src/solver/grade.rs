//! Grades someone else's answer by replaying it, since most boards have several right ones.

use std::fmt;

use super::{Oracle, Solver};
use crate::{
    Board, Notation, ParseError,
    error::Result,
    notation::{self, Replay},
};

/// What an answer amounts to. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// A shortest solution, the right length, or `unsolvable` where that is true.
    Optimal,
    /// It solves the board with extra moves.
    Longer,
    /// A move leaves the board, or pushes a tile that is not beside the blank.
    Illegal,
    /// The moves are legal, but end elsewhere than at the goal.
    Unfinished,
    /// The text is no answer.
    Unreadable,
    /// `unsolvable` where that is not true, or the wrong length.
    Wrong,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Optimal => "optimal",
            Self::Longer => "longer",
            Self::Illegal => "illegal",
            Self::Unfinished => "unfinished",
            Self::Unreadable => "unreadable",
            Self::Wrong => "wrong",
        })
    }
}

/// A verdict with its evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// What the answer amounts to.
    pub verdict: Verdict,
    /// The length of a shortest solution, where the board has one.
    pub distance: Option<u32>,
    /// For moves that solve the board, how many more they are than needed.
    pub extra: Option<u64>,
    /// The first move, from 1, that wasted distance or was illegal.
    pub first_mistake: Option<u64>,
    /// The illegal move, from 1.
    pub illegal_move: Option<u64>,
    /// The distance left after the legal moves.
    pub remaining: Option<u32>,
    /// Why the answer is unreadable.
    pub parse_error: Option<ParseError>,
}

impl Grade {
    fn new(verdict: Verdict, distance: Option<u32>) -> Self {
        Self {
            verdict,
            distance,
            extra: None,
            first_mistake: None,
            illegal_move: None,
            remaining: None,
            parse_error: None,
        }
    }

    fn of_claim(claim: Result<Option<u64>, ParseError>, distance: Option<u32>) -> Self {
        match claim {
            Ok(length) if length == distance.map(u64::from) => {
                Self::new(Verdict::Optimal, distance)
            }
            Ok(_) => Self::new(Verdict::Wrong, distance),
            Err(error) => {
                Self { parse_error: Some(error), ..Self::new(Verdict::Unreadable, distance) }
            }
        }
    }
}

impl Solver<'_> {
    /// Grades moves, in any spelling that [`Notation::read`] takes, or the claim `unsolvable`.
    ///
    /// # Errors
    /// See [`Solver`]. A bad answer is a verdict, not an error.
    pub fn grade(&self, board: &Board, answer: &str, notation: Notation) -> Result<Grade> {
        let oracle = self.oracle_for(board)?;
        let distance = oracle.as_ref().map(|oracle| oracle.distance(board)).transpose()?;
        if notation::says_unsolvable(answer) {
            return Ok(Grade::of_claim(Ok(None), distance));
        }
        let replay = match notation.replay(answer, board) {
            Ok(replay) => replay,
            Err(error) => return Ok(Grade::of_claim(Err(error), distance)),
        };
        let played = replay.moves.len() as u64;
        let extra = distance.and_then(|distance| played.checked_sub(distance.into()));
        let verdict = match extra {
            _ if replay.is_cut_short => Verdict::Illegal,
            _ if replay.end != self.goal => Verdict::Unfinished,
            Some(0) => Verdict::Optimal,
            _ => Verdict::Longer,
        };
        let mut grade = Grade::new(verdict, distance);
        grade.extra = extra.filter(|_| matches!(verdict, Verdict::Optimal | Verdict::Longer));
        grade.illegal_move = replay.is_cut_short.then_some(played + 1);
        if let (Some(oracle), Some(distance)) = (&oracle, distance) {
            let waste = if verdict == Verdict::Optimal {
                None
            } else {
                first_waste(oracle, board, distance, &replay)?
            };
            grade.first_mistake = waste;
            grade.remaining = Some(match waste {
                Some(_) => oracle.distance(&replay.end)?,
                None => distance - played as u32,
            });
        }
        grade.first_mistake = grade.first_mistake.or(grade.illegal_move);
        Ok(grade)
    }

    /// Grades an answer that is only a length; `-1` claims that the board is unsolvable.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn grade_length(&self, board: &Board, answer: &str) -> Result<Grade> {
        Ok(Grade::of_claim(notation::read_length(answer), self.distance(board)?))
    }
}

fn first_waste(
    oracle: &Oracle,
    start: &Board,
    distance: u32,
    replay: &Replay,
) -> Result<Option<u64>> {
    let mut board = *start;
    for (played, &way) in (0..).zip(&replay.moves) {
        match board.step(way) {
            Some(next) if played < distance && oracle.is_nearer(&next, distance - played)? => {
                board = next
            }
            _ => return Ok(Some(u64::from(played) + 1)),
        }
    }
    Ok(None)
}
