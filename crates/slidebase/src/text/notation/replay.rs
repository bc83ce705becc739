//! Playing the moves of a reply.

use super::{
    find::find,
    kinds::{Labelled, Notation},
    steps::{self, Step, says_unsolvable},
};
use crate::{
    puzzle::{Board, Move, Moves},
    solver::Attempt,
    support::ParseError,
};

impl Notation {
    /// Reads the moves of a reply, which start from `board`.
    ///
    /// The answer is the part that is marked last: by `<answer>`, `<action>` or `<solution>`, by
    /// `\boxed{}`, by a code fence, or by a label such as `Final answer:`. With no mark it is all of the
    /// text. Directions are letters of either case, words or arrows, with any separators: `ull`, `U L2`,
    /// `u2l`, `['Up', 'Left']`, `1. up 2. left`. A count touches its letter: it follows it, or, where
    /// a word starts with a digit, precedes it. The notation alone decides what directions mean.
    ///
    /// # Errors
    /// Where the text is not moves, or one of them is illegal.
    pub fn read(self, board: &Board, text: &str) -> Result<Moves, ParseError> {
        Labelled::from(self).read(board, text)
    }
}

impl Labelled<'_> {
    /// As [`Notation::read`].
    ///
    /// # Errors
    /// Where the text is not moves, or one of them is illegal.
    pub fn read(self, board: &Board, text: &str) -> Result<Moves, ParseError> {
        let mut moves = Vec::new();
        let cause = match self.replay(text, &mut board.clone(), &mut moves)? {
            Attempt::Moves => return Ok(moves.into()),
            Attempt::IllegalMove(_) => {
                format!("move {} {}", moves.len() + 1, self.notation.illegality())
            }
            Attempt::SaysUnsolvable => "it says that there is no solution, and has no moves".into(),
        };
        Err(ParseError::new(cause))
    }

    /// Plays a reply on the board, and lists the legal moves.
    pub(crate) fn replay(
        self,
        reply: &str,
        board: &mut Board,
        moves: &mut Vec<Move>,
    ) -> Result<Attempt, ParseError> {
        moves.clear();
        if let Some(attempt) = self.replay_plain(reply, board, moves) {
            return attempt;
        }
        let labels = (1..board.size().cells()).map(|tile| self.labels.of(tile as u8));
        let has_tile_zero = labels.clone().any(|label| label == 0);
        let has_tens = labels.clone().any(|label| label >= 10);
        let readings = |text: &str, is_fragment| match self.notation {
            Notation::Numbers => steps::tiles(text, has_tens, is_fragment, has_tile_zero),
            _ => Ok(vec![steps::directions(text, is_fragment)?]),
        };
        let count_moves = |text: &str| match says_unsolvable(text) {
            true => Some(0),
            false => Some(readings(text, true).ok()?[0].len()),
        };
        let answer = find(reply, &count_moves, false)?;
        if says_unsolvable(&answer) {
            return Ok(Attempt::SaysUnsolvable);
        }
        let readings = readings(&answer, false)?;
        let is_legal = |steps: &&Vec<Step>| {
            let attempt = self.play(steps.iter().copied(), &mut board.clone(), &mut Vec::new());
            matches!(attempt, Ok(Attempt::Moves))
        };
        let steps = readings.iter().find(is_legal).unwrap_or(&readings[0]);
        self.play(steps.iter().copied(), board, moves)
    }

    /// Takes only what [`append`](Self::append) writes. Finding and reading an answer would cost many
    /// times what grading it does.
    fn replay_plain(
        self,
        reply: &str,
        board: &mut Board,
        moves: &mut Vec<Move>,
    ) -> Option<Result<Attempt, ParseError>> {
        if reply == "unsolvable" {
            return Some(Ok(Attempt::SaysUnsolvable));
        }
        let bytes = reply.as_bytes();
        if self.notation == Notation::Numbers {
            let has_tens = board.size().cells() > 10;
            let steps = bytes.split(|&byte| byte == b' ').map(|word| plain_tile(word, has_tens));
            let is_plain = steps.clone().all(|step| step.is_some());
            return is_plain.then(|| self.play(steps.flatten(), board, moves));
        }
        if bytes.iter().all(|&byte| is_letter(byte)) {
            moves.extend(bytes.iter().map(|&letter| self.blank_way(Move::of_letter(letter))));
            let legal = board.slide_all(moves);
            let illegal = moves.get(legal).copied();
            moves.truncate(legal);
            return Some(Ok(if illegal.is_none() {
                Attempt::Moves
            } else {
                Attempt::IllegalMove(illegal)
            }));
        }
        let steps = bytes.chunk_by(|_, next| next.is_ascii_digit()).map(plain_run);
        let is_plain = steps.clone().all(|step| step.is_some());
        is_plain.then(|| self.play(steps.flatten(), board, moves))
    }

    /// The way that the blank goes, for a direction in this notation.
    fn blank_way(self, way: Move) -> Move {
        if self.notation == Notation::Tile { way.opposite() } else { way }
    }

    /// A count is never expanded beyond the edge of the board.
    fn play(
        self,
        steps: impl Iterator<Item = Step>,
        board: &mut Board,
        moves: &mut Vec<Move>,
    ) -> Result<Attempt, ParseError> {
        for step in steps {
            let (way, count) = match step {
                Step::Direction(way, count) => (Some(self.blank_way(way)), count),
                Step::Tile(label, goes) => (self.way_to_push(board, label, goes)?, 1),
            };
            for _ in 0..count {
                match way {
                    Some(way) if board.slide(way).is_some() => moves.push(way),
                    _ => return Ok(Attempt::IllegalMove(way)),
                }
            }
        }
        Ok(Attempt::Moves)
    }

    /// The move that pushes the tile with this number, in the way that it `goes` if that is stated.
    fn way_to_push(
        self,
        board: &Board,
        label: u64,
        goes: Option<Move>,
    ) -> Result<Option<Move>, ParseError> {
        let pushes = |way: Move| {
            board.pushed_tile(way).is_some_and(|tile| u64::from(self.labels.of(tile)) == label)
        };
        let fits = |&way: &Move| pushes(way) && goes.is_none_or(|goes| goes == way.opposite());
        let mut ways = Move::ALL.into_iter().filter(fits);
        let first = ways.next();
        if self.labels.has_repeats
            && let Some(other) = ways.next()
        {
            let goes = other.opposite();
            let cause = format!(
                "two tiles {label} are beside the blank; add the way that one goes, as in {label}{goes}"
            );
            return Err(ParseError::new(cause));
        }
        Ok(first)
    }
}

fn is_letter(byte: u8) -> bool {
    Move::of_letter(byte).letter() as u8 == byte | b' '
}

fn plain_tile(word: &[u8], has_tens: bool) -> Option<Step> {
    let tile = match *word {
        [units @ b'1'..=b'9'] => units - b'0',
        [tens @ b'1'..=b'9', units @ b'0'..=b'9'] if has_tens => {
            10 * (tens - b'0') + (units - b'0')
        }
        _ => return None,
    };
    Some(Step::Tile(tile.into(), None))
}

fn plain_run(run: &[u8]) -> Option<Step> {
    let count = match run {
        [_] => 1,
        [_, count @ b'1'..=b'9'] => count - b'0',
        _ => return None,
    };
    is_letter(run[0]).then(|| Step::Direction(Move::of_letter(run[0]), count))
}

/// The length that a reply claims; `None` claims that there is no solution.
pub(crate) fn read_length(reply: &str) -> Result<Option<u64>, ParseError> {
    match reply.parse() {
        Ok(length) => Ok(Some(length)),
        Err(_) => steps::length(&find(reply, &|text| steps::length(text).ok().map(|_| 2), true)?),
    }
}
