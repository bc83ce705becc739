//! Grades someone else's answer by replaying it, since most boards have several right ones.

use std::fmt;

use super::setup::Solver;
use crate::{
    plan::Probe,
    puzzle::{Board, Move, Moves, Order, Slide},
    support::ParseError,
    table::{Error, Exact, Kind, Result},
};

/// The most search that is spent on the evidence for a verdict that needs no proof.
const NODES_FOR_EVIDENCE: u64 = 1_000_000;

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
    /// The moves reach the goal, and the shortest length was not established. Only [`GradeOptions`](crate::raw::GradeOptions) allow it.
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

/// A verdict with its evidence, counted in the solver's metric. What is not known is `None`: after a
/// timeout, under `fast`, or where the verdict needs no proof and a short search gave none.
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
    /// Where those were asked for, each of those moves that did not lead nearer.
    pub mistakes: Vec<Mistake>,
}

/// A legal move that lost ground.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its number, from 1.
    pub number: u64,
    /// The board before it.
    pub board: Board,
    /// The move.
    pub played: Slide,
    /// The moves that would have led nearer. There are none at the goal.
    pub best: Vec<Slide>,
}

/// The grade of nothing, for [`Solver::grade_reply`] to fill.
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
            mistakes: Vec::new(),
        }
    }
}

/// What a reply comes to, once it has been read and played as far as it is legal.
pub(crate) enum Attempt {
    Moves,
    /// The way that the blank was to go next, where that is known.
    IllegalMove(Option<Move>),
    SaysUnsolvable,
}

/// How far a grader goes. [`GradeOptions`](crate::raw::GradeOptions) says what each means.
#[derive(Clone, Copy)]
pub(crate) struct Rigour {
    pub fast: bool,
    pub allow_longer: bool,
    pub trace: bool,
}

/// `None` after a timeout, which must not hide a verdict that needs no search.
fn unless_late<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Timeout { .. }) => Ok(None),
        other => other.map(Some),
    }
}

impl Solver<'_> {
    /// Fills the grade. `play` makes the reply's legal moves on a board, and lists them.
    pub(crate) fn grade_attempt(
        &self,
        board: &Board,
        play: impl FnOnce(&mut Board, &mut Vec<Move>) -> Result<Attempt, ParseError>,
        rigour: Rigour,
        grade: &mut Grade,
    ) -> Result<()> {
        Error::check_size(self.rules().size(), board.size())?;
        // First, so that its cache miss overlaps the replay.
        let looked_up = self.looked_up(board);
        let mut moves = grade.played.take().unwrap_or_default();
        let mut end = *board;
        let attempt = play(&mut end, &mut moves.0);
        let metric = self.rules().metric();
        let length = u64::from(metric.length(moves.iter().copied()));
        // A push that runs off the board is illegal as a whole.
        let illegal_move = match attempt {
            Ok(Attempt::IllegalMove(Some(way))) => {
                Some(metric.length(moves.iter().copied().chain([way])).into())
            }
            Ok(Attempt::IllegalMove(None)) => Some(length + 1),
            _ => None,
        };
        let has_moves = matches!(attempt, Ok(Attempt::Moves | Attempt::IllegalMove(_)));
        let is_at_goal = has_moves && self.rules().is_met_by(end.tiles());
        let solvable = is_at_goal || self.is_solvable(board);
        let verdict = match attempt {
            Ok(Attempt::Moves) if is_at_goal => Verdict::Solved,
            Ok(Attempt::Moves) => Verdict::Unfinished,
            Ok(Attempt::IllegalMove(_)) => Verdict::Illegal,
            Ok(Attempt::SaysUnsolvable) if solvable => Verdict::Wrong,
            Ok(Attempt::SaysUnsolvable) => Verdict::Optimal,
            Err(_) => Verdict::Unreadable,
        };
        *grade = Grade {
            verdict,
            solvable,
            illegal_move,
            remaining: is_at_goal.then_some(0),
            parse_error: attempt.err(),
            played: has_moves.then_some(moves),
            ..Grade::default()
        };
        if verdict == Verdict::Solved && looked_up.map(u64::from) == Some(length) && !rigour.trace {
            grade.distance = looked_up;
        } else if solvable {
            self.measure(board, &end, rigour, grade)?;
        } else {
            grade.first_mistake = grade.illegal_move;
        }
        if let (Verdict::Solved, Some(distance)) = (verdict, grade.distance) {
            grade.extra = length.checked_sub(distance.into());
            grade.verdict = if grade.extra == Some(0) { Verdict::Optimal } else { Verdict::Longer };
        }
        if rigour.trace {
            grade.distances.resize(length as usize + 1, None);
            grade.distances[length as usize] = grade.remaining;
            grade.distances[0] = grade.distance;
        }
        Ok(())
    }

    /// What a full table says for a board. It spares a right answer the probe, which would
    /// double the time to grade it.
    #[inline]
    fn looked_up(&self, board: &Board) -> Option<u32> {
        let Some(Kind::Exact(Exact::Full(table, map))) = self.plan.known() else { return None };
        if self.limits.counters.is_some() {
            return None;
        }
        let look_up = || Ok(table.distance_in_entry(&table.ranking.cursor(board.tiles(), map)));
        // After an error, the probe meets it again and reports it.
        self.plan.watch(look_up).ok()?
    }

    /// Adds what is known of a solvable board, and of the moves from it to `end`.
    fn measure(&self, board: &Board, end: &Board, rigour: Rigour, grade: &mut Grade) -> Result<()> {
        let is_solved = grade.verdict == Verdict::Solved;
        if rigour.fast && self.plan.exact_at_hand(self.limits.untimed())?.is_none() {
            // A solution is shortest where it meets a lower bound, however that was found.
            let length = grade
                .played
                .as_ref()
                .map(|moves| self.rules().metric().length(moves.iter().copied()));
            grade.distance =
                length.filter(|&length| is_solved && length == self.plan.lower_bound(board));
            if let Some(distance) = grade.distance.filter(|_| rigour.trace) {
                grade.distances.extend((0..=distance).rev().map(Some));
            }
            return Ok(());
        }
        let mut question = |probe: &Probe| {
            if let Some(solution) = grade.played.as_ref().filter(|_| is_solved) {
                probe.offer(solution);
            }
            let distance = probe.distance(board)?;
            grade.distance = Some(distance);
            unless_late(self.follow(probe, board, distance, end, rigour, grade)).map(drop)
        };
        match (is_solved, rigour.allow_longer) {
            (true, false) => self.ask(board, &mut question).map(drop),
            (true, true) => unless_late(self.ask(board, &mut question)).map(drop),
            (false, _) => self.ask_briefly(board, &mut question).map(drop),
        }
    }

    /// Puts a question to the table at hand, or to a short search. It builds no table, and gives
    /// `None` where the search runs out of nodes or time.
    fn ask_briefly<T>(
        &self,
        board: &Board,
        question: impl FnOnce(&Probe) -> Result<T>,
    ) -> Result<Option<T>> {
        if !self.has_solution(board)? {
            return Ok(None);
        }
        let noted = |probe: &Probe| {
            self.note_estimate(probe, board)?;
            question(probe)
        };
        let ask = || unless_late(self.plan.ask_on_budget(self.limits, NODES_FOR_EVIDENCE, noted));
        Ok(self.plan.watch(ask)?.flatten())
    }

    /// Adds what the moves made of a board at this distance.
    fn follow(
        &self,
        probe: &Probe,
        board: &Board,
        distance: u32,
        end: &Board,
        rigour: Rigour,
        grade: &mut Grade,
    ) -> Result<()> {
        let Some(moves) = &grade.played else { return Ok(()) };
        let length = probe.metric().length(moves.iter().copied());
        grade.distances.clear();
        grade.mistakes.clear();
        // The right number of moves that reach the goal needs no look-up on the way.
        if grade.remaining == Some(0) && length == distance {
            grade.first_mistake = grade.illegal_move;
            if rigour.trace {
                grade.distances.extend((0..=distance).rev().map(Some));
            }
            return Ok(());
        }
        let waste = first_waste(probe, board, distance, moves)?;
        grade.first_mistake = waste.or(grade.illegal_move);
        if waste.is_none() {
            grade.remaining = Some(distance - length);
        } else if grade.remaining.is_none() {
            grade.remaining = Some(probe.distance(end)?);
        }
        if rigour.trace {
            trace(
                probe,
                board,
                distance,
                moves,
                self.order,
                &mut grade.distances,
                &mut grade.mistakes,
            )?;
        }
        Ok(())
    }

    /// Grades a length, where `None` claims that the board is unsolvable.
    pub(crate) fn grade_claim(
        &self,
        board: &Board,
        claim: Result<Option<u64>, ParseError>,
    ) -> Result<Grade> {
        let distance = match claim {
            Ok(Some(_)) => self.distance(board)?,
            _ => self.ask_briefly(board, |probe| probe.distance(board))?,
        };
        let solvable = self.is_solvable(board);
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

/// The number, from 1, of the first move that does not lead nearer.
fn first_waste(probe: &Probe, start: &Board, distance: u32, moves: &[Move]) -> Result<Option<u64>> {
    let mut board = *start;
    for (played, slide) in (0..).zip(probe.metric().slides(moves)) {
        board.push(slide);
        if played == distance || !probe.is_nearer(&board, distance - played)? {
            return Ok(Some(u64::from(played) + 1));
        }
    }
    Ok(None)
}

/// Appends the distance at the start and after each move, and the moves that do not lessen it.
fn trace(
    probe: &Probe,
    start: &Board,
    mut distance: u32,
    moves: &[Move],
    order: Order,
    distances: &mut Vec<Option<u32>>,
    mistakes: &mut Vec<Mistake>,
) -> Result<()> {
    let mut board = *start;
    distances.push(Some(distance));
    for (number, played) in (1..).zip(probe.metric().slides(moves)) {
        let mut next = board;
        next.push(played);
        let next_distance = probe.distance_beside(&next, distance)?;
        distances.push(Some(next_distance));
        if next_distance >= distance {
            let best = probe.nearer(&board, distance, order)?.into_iter().map(|(slide, _)| slide);
            mistakes.push(Mistake { number, board, played, best: best.collect() });
        }
        board = next;
        distance = next_distance;
    }
    Ok(())
}
