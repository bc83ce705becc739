//! Playing the moves of a reply.

use super::{
    find::Finder,
    kinds::{Labelled, Notation},
    reply::Reply,
    steps::{self, Step, says_unsolvable},
};
use crate::{
    puzzle::{Board, Move, Moves},
    solver::Attempt,
    support::{ParseError, Setting},
};

impl Notation {
    /// Reads the moves of a reply, which start from `board`.
    ///
    /// The answer is the part that is marked last: by a tag such as `<answer>`, by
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
        let cause = match self.replay(&Reply::new(text), &mut board.clone(), &mut moves)? {
            Attempt::Moves => return Ok(moves.into()),
            Attempt::IllegalMove(_) => {
                format!("move {} {}", moves.len() + 1, self.notation.illegality())
            }
            Attempt::SaysUnsolvable => "it says that there is no solution, and has no moves".into(),
        };
        Err(ParseError::new(cause))
    }

    /// The board that these moves turn into `goal`.
    ///
    /// # Errors
    /// Where the text is not moves, or no board of the goal's size has room for them.
    pub fn board_solved_by(self, goal: &Board, text: &str) -> Result<Board, ParseError> {
        let readings = self.readings(&Reply::new(text), goal)?;
        let steps = readings.first().ok_or_else(|| ParseError::new("it has no moves"))?;
        let undone = steps.iter().rev().map(|&step| match step {
            Step::Direction(way, count) => Step::Direction(way.opposite(), count),
            Step::Tile(label, goes) => Step::Tile(label, goes.map(Move::opposite)),
        });
        let mut board = *goal;
        match self.play(undone, &mut board, &mut Vec::new())? {
            Attempt::Moves => Ok(board),
            _ => {
                let cause =
                    format!("on {}, one of the moves {}", goal.size(), self.notation.illegality());
                Err(ParseError::new(cause).settled_by(Setting::Notation))
            }
        }
    }

    /// Plays a reply on the board, and lists the legal moves.
    pub(crate) fn replay(
        self,
        reply: &Reply,
        board: &mut Board,
        moves: &mut Vec<Move>,
    ) -> Result<Attempt, ParseError> {
        moves.clear();
        if reply.picker.is_none()
            && let Some(attempt) = self.replay_plain(reply.text, board, moves)
        {
            return attempt;
        }
        let readings = self.readings(reply, board)?;
        let is_legal = |steps: &&Vec<Step>| {
            let attempt = self.play(steps.iter().copied(), &mut board.clone(), &mut Vec::new());
            matches!(attempt, Ok(Attempt::Moves))
        };
        match readings.iter().find(is_legal).or(readings.first()) {
            Some(steps) => self.play(steps.iter().copied(), board, moves),
            None => Ok(Attempt::SaysUnsolvable),
        }
    }

    /// The ways to read a reply's answer, the likeliest first. There are none where it says that there
    /// is no solution.
    fn readings(self, reply: &Reply, board: &Board) -> Result<Vec<Vec<Step>>, ParseError> {
        let labels = (1..board.size().cells()).map(|tile| self.labels.of(tile as u8));
        let has_tile_zero = labels.clone().any(|label| label == 0);
        let has_tens = labels.clone().any(|label| label >= 10);
        let read = |text: &str, is_part| match self.notation {
            _ if says_unsolvable(text) => Ok(Vec::new()),
            Notation::Numbers => steps::tiles(text, has_tens, is_part, has_tile_zero),
            Notation::Blank => Ok(vec![steps::directions(text, is_part, true)?]),
            Notation::Tile => Ok(vec![steps::directions(text, is_part, false)?]),
        };
        let finder = Finder {
            whole: &|text| Some(read(text, false).ok()?.first().map_or(1, Vec::len)),
            part: &|text| Some(read(text, true).ok()?.first().map_or(0, Vec::len)),
            takes_measures: false,
        };
        read(&reply.answer(&finder)?, false)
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
    matches!(byte | b' ', b'u' | b'd' | b'l' | b'r')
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
pub(crate) fn read_length(reply: &Reply) -> Result<Option<u64>, ParseError> {
    if let (Ok(length), None) = (reply.text.parse(), reply.picker) {
        return Ok(Some(length));
    }
    let count = |text: &str| steps::length(text).ok().map(|_| 2);
    steps::length(&reply.answer(&Finder { whole: &count, part: &count, takes_measures: true })?)
}
