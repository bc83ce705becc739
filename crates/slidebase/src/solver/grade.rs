//! Grades someone else's answer by replaying it, since most boards have several right ones.

use std::fmt;

use super::{ask::Solver, oracle::Oracle};
use crate::{
    puzzle::{Board, Move, Moves},
    search::Conflicts,
    support::ParseError,
    table::{Error, Result},
    text::{Labels, Notation, Said, read_length},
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
    /// The moves reach the goal, and the shortest length was not established. Only [`GradeOptions`] allow it.
    Solved,
}

impl Verdict {
    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Longer => "longer",
            Self::Illegal => "illegal",
            Self::Unfinished => "unfinished",
            Self::Unreadable => "unreadable",
            Self::Wrong => "wrong",
            Self::Solved => "solved",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How [`Solver::grade_into`] grades.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GradeOptions {
    /// What the moves mean.
    pub notation: Notation,
    /// Do not search. Without a full table, moves that reach the goal are then [`Verdict::Solved`].
    pub fast: bool,
    /// After a timeout, moves that reach the goal are [`Verdict::Solved`], in place of an error.
    pub allow_longer: bool,
    /// Fill [`Grade::distances`].
    pub trace: bool,
}

/// A verdict with its evidence. What a timeout or `fast` left unknown is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// What the answer amounts to.
    pub verdict: Verdict,
    /// Whether the board can reach the goal.
    pub solvable: bool,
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
    /// The legal moves, as they were read. `None` where the answer is not moves.
    pub played: Option<Moves>,
    /// Where it was asked for, the distance at the start and after each of those moves.
    pub distances: Vec<Option<u32>>,
}

/// The grade of nothing, for [`Solver::grade_into`] to fill.
impl Default for Grade {
    fn default() -> Self {
        Self {
            verdict: Verdict::Unreadable,
            solvable: false,
            distance: None,
            extra: None,
            first_mistake: None,
            illegal_move: None,
            remaining: None,
            parse_error: None,
            played: None,
            distances: Vec::new(),
        }
    }
}

/// `None` after a timeout, which must not hide a verdict that needs no search.
fn unless_late<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Timeout { .. }) => Ok(None),
        other => other.map(Some),
    }
}

impl Solver<'_> {
    /// Grades a reply: moves in any spelling that [`Notation::read`] takes, or the claim `unsolvable`.
    ///
    /// # Errors
    /// See [`Solver`]. A bad answer is a verdict, not an error.
    pub fn grade(&self, board: &Board, answer: &str, notation: Notation) -> Result<Grade> {
        let mut grade = Grade::default();
        self.grade_into(
            board,
            answer,
            &GradeOptions { notation, ..GradeOptions::default() },
            &mut grade,
        )?;
        Ok(grade)
    }

    /// [`grade`](Self::grade), with options, into a grade whose memory is used again.
    ///
    /// # Errors
    /// See [`Solver`]. A timeout is one only for moves that reach the goal.
    pub fn grade_into(
        &self,
        board: &Board,
        answer: &str,
        options: &GradeOptions,
        grade: &mut Grade,
    ) -> Result<()> {
        self.grade_labelled(board, Labels::PLAIN, answer, options, grade)
    }

    /// [`grade_into`](Self::grade_into), for a board whose tiles were read under other numbers.
    ///
    /// # Errors
    /// As for `grade_into`.
    pub fn grade_labelled(
        &self,
        board: &Board,
        labels: &Labels,
        answer: &str,
        options: &GradeOptions,
        grade: &mut Grade,
    ) -> Result<()> {
        self.check_size(board.size())?;
        // First, so that its cache miss overlaps the replay.
        let looked_up = self.looked_up(board).map(u64::from);
        let (mut moves, mut end) = (grade.played.take().unwrap_or_default(), *board);
        let said = options.notation.with_labels(labels).replay(answer, &mut end, &mut moves.0);
        let (played, is_at_goal) = (moves.len() as u64, end.tiles() == self.goal.tiles());
        *grade = Grade { solvable: is_at_goal || board.can_reach(&self.goal), ..Grade::default() };
        let has_moves = matches!(said, Ok(Said::Moves | Said::IllegalMove));
        grade.verdict = match said {
            Ok(Said::Moves) if is_at_goal => Verdict::Solved,
            Ok(Said::Moves) => Verdict::Unfinished,
            Ok(Said::IllegalMove) => Verdict::Illegal,
            Ok(Said::Unsolvable) if grade.solvable => Verdict::Wrong,
            Ok(Said::Unsolvable) => Verdict::Optimal,
            Err(error) => {
                grade.parse_error = Some(error);
                Verdict::Unreadable
            }
        };
        grade.illegal_move = (grade.verdict == Verdict::Illegal).then_some(played + 1);
        grade.remaining = (has_moves && is_at_goal).then_some(0);

        if !grade.solvable {
            grade.first_mistake = grade.illegal_move;
        } else if is_at_goal && looked_up == Some(played) {
            grade.distance = Some(played as u32);
        } else if options.fast
            && !(self.goal.size().has_full_table() && self.served_at_hand()?.is_some())
        {
            let lower_bound = Conflicts::new(&self.goal).lower_bound(board);
            grade.distance = (grade.verdict == Verdict::Solved && played == u64::from(lower_bound))
                .then_some(lower_bound);
        } else {
            let oracle = self.oracle()?;
            grade.distance = match oracle.distance(board) {
                Err(Error::Timeout { lower_bound })
                    if grade.verdict == Verdict::Solved && played == u64::from(lower_bound) =>
                {
                    Some(lower_bound)
                }
                result if grade.verdict == Verdict::Solved && !options.allow_longer => {
                    Some(result?)
                }
                result => unless_late(result)?,
            };
            // The right number of moves that reach the goal needs no look-up on the way.
            if let Some(distance) = grade
                .distance
                .filter(|&distance| has_moves && !(is_at_goal && played == u64::from(distance)))
            {
                let waste = unless_late(first_waste(&oracle, board, distance, &moves))?;
                grade.first_mistake = waste.and_then(|waste| waste.or(grade.illegal_move));
                grade.remaining = match waste {
                    Some(None) => Some(distance - played as u32),
                    _ if is_at_goal => Some(0),
                    _ => unless_late(oracle.distance(&end))?,
                };
                if options.trace {
                    unless_late(trace(&oracle, board, distance, &moves, &mut grade.distances))?;
                }
            }
        }
        if let Some(distance) = grade
            .distance
            .filter(|&distance| has_moves && is_at_goal && played == u64::from(distance))
        {
            grade.first_mistake = grade.illegal_move;
            grade.distances.extend((0..=distance).rev().map(Some).filter(|_| options.trace));
        }
        if let (Verdict::Solved, Some(distance)) = (grade.verdict, grade.distance) {
            grade.extra = played.checked_sub(distance.into());
            grade.verdict = if grade.extra == Some(0) { Verdict::Optimal } else { Verdict::Longer };
        }
        if options.trace {
            grade.distances.resize(moves.len() + 1, None);
            grade.distances[moves.len()] = grade.remaining;
            grade.distances[0] = grade.distance;
        }
        grade.played = has_moves.then_some(moves);
        Ok(())
    }

    /// Grades an answer that is only a length; `-1` claims that the board is unsolvable.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn grade_length(&self, board: &Board, answer: &str) -> Result<Grade> {
        let (claim, distance) = (read_length(answer), self.distance(board));
        let distance =
            if matches!(claim, Ok(Some(_))) { distance? } else { unless_late(distance)?.flatten() };
        let solvable = board.can_reach(&self.goal);
        let verdict = match claim {
            Ok(length) if length.is_some() == solvable && length == distance.map(u64::from) => {
                Verdict::Optimal
            }
            Ok(_) => Verdict::Wrong,
            Err(_) => Verdict::Unreadable,
        };
        Ok(Grade { verdict, solvable, distance, parse_error: claim.err(), ..Grade::default() })
    }
}

fn first_waste(
    oracle: &Oracle,
    start: &Board,
    distance: u32,
    moves: &[Move],
) -> Result<Option<u64>> {
    let mut board = *start;
    for (played, &way) in (0..).zip(moves) {
        board.slide(way);
        if played == distance || !oracle.is_nearer(&board, distance - played)? {
            return Ok(Some(u64::from(played) + 1));
        }
    }
    Ok(None)
}

fn trace(
    oracle: &Oracle,
    start: &Board,
    mut distance: u32,
    moves: &[Move],
    distances: &mut Vec<Option<u32>>,
) -> Result<()> {
    let mut board = *start;
    distances.push(Some(distance));
    for &way in moves {
        board.slide(way);
        distance = if oracle.is_nearer(&board, distance)? { distance - 1 } else { distance + 1 };
        distances.push(Some(distance));
    }
    Ok(())
}
