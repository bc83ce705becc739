//! Playing the moves of a reply.

use super::{
    answer::answer,
    blocks::Block,
    kinds::{Labelled, Notation},
    pattern::AnswerPattern,
    steps::{Spelling, Step, two_answers},
    unwrap::content,
};
use crate::{
    puzzle::{Board, Labels, Move, Moves, Rules, Size},
    solver::Attempt,
    support::{ParseError, Setting},
};

/// What [`Solver::grade_reply`](crate::Solver::grade_reply) grades.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Reply<'a> {
    /// What was said. A chat message, or a list of them, stands for the last assistant's content.
    pub text: &'a str,
    /// What the board's tiles are called.
    pub labels: &'a Labels,
    /// Finds the answer, in place of all the usual marks.
    pub pattern: Option<&'a AnswerPattern>,
}

impl<'a> Reply<'a> {
    /// A reply with the usual marks, which calls the tiles by their own numbers.
    pub fn new(text: &'a str) -> Self {
        Self { text, labels: Labels::PLAIN, pattern: None }
    }

    fn answer(&self, spelling: Spelling) -> Result<Block, ParseError> {
        let text = content(self.text)?;
        let Some(pattern) = self.pattern else { return answer(&text, spelling) };
        let unmatched = || ParseError::new("no answer found: nothing matches the pattern");
        answer(pattern.find(&text).ok_or_else(unmatched)?, spelling)
    }
}

fn doubt() -> ParseError {
    ParseError::new("no answer found: what reads as one may be only a part, or one of two answers")
}

impl Notation {
    /// Reads the moves of a reply, which start from `board`.
    ///
    /// The answer is under the last strong mark: a tag such as `<answer>`, `\boxed{}`, or a label
    /// such as `Final answer:`. With no such mark it is the last block that is only moves.
    /// Directions are letters of either case, words or arrows, with any separators: `ull`, `U L2`,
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
        let rules = Rules::new(board);
        let cause = match self.replay(&Reply::new(text), &rules, &mut board.clone(), &mut moves)? {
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
        let answer = Reply::new(text).answer(self.spelling(goal.size()))?;
        if answer.says_unsolvable || answer.is_doubtful {
            return Err(ParseError::new("it has no moves that can be read with certainty"));
        }
        let steps = answer.uncounted().unwrap_or(&answer.steps);
        let undone = steps.iter().rev().map(|&step| match step {
            Step::Direction(way, count) => Step::Direction(way.opposite(), count),
            Step::Tile(label, goes) => Step::Tile(label, goes.map(Move::opposite)),
        });
        let mut board = *goal;
        match self.play(undone, &Rules::new(goal), &mut board, &mut Vec::new())? {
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
        rules: &Rules,
        board: &mut Board,
        moves: &mut Vec<Move>,
    ) -> Result<Attempt, ParseError> {
        moves.clear();
        if reply.pattern.is_none()
            && let Some(attempt) = self.replay_plain(reply.text, rules, board, moves)
        {
            return attempt;
        }
        let answer = reply.answer(self.spelling(board.size()))?;
        if answer.says_unsolvable {
            return if answer.is_doubtful { Err(doubt()) } else { Ok(Attempt::SaysUnsolvable) };
        }
        let is_legal = |steps: &[Step]| {
            let attempt =
                self.play(steps.iter().copied(), rules, &mut board.clone(), &mut Vec::new());
            matches!(attempt, Ok(Attempt::Moves))
        };
        let steps = answer
            .uncounted()
            .filter(|rest| is_legal(rest) || !is_legal(&answer.steps))
            .unwrap_or(&answer.steps);
        if !answer.is_doubtful {
            return self.play(steps.iter().copied(), rules, board, moves);
        }
        // Moves that lead all the way to the goal are no mere part of an answer.
        let start = *board;
        for earlier in [&[][..], &answer.earlier] {
            *board = start;
            moves.clear();
            let attempt = self.play(earlier.iter().chain(steps).copied(), rules, board, moves)?;
            // Parts that pass the goal on their way are an answer and something else.
            let is_whole = earlier.is_empty() || rules.up_to_goal(&start, moves) == Some(moves);
            if matches!(attempt, Attempt::Moves) && rules.is_met(board) && is_whole {
                return Ok(attempt);
            }
        }
        Err(doubt())
    }

    fn spelling(self, size: Size) -> Spelling {
        let mut labels = (1..size.cells()).map(|tile| self.labels.of(tile as u8));
        let has_tens = labels.clone().any(|label| label >= 10);
        let has_tile_zero = labels.any(|label| label == 0);
        Spelling { notation: Some(self.notation), size, has_tens, has_tile_zero }
    }

    /// Takes only what [`append`](Self::append) writes. Finding and reading an answer would cost many
    /// times what grading it does.
    fn replay_plain(
        self,
        reply: &str,
        rules: &Rules,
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
            return is_plain.then(|| self.play(steps.flatten(), rules, board, moves));
        }
        if bytes.iter().all(|&byte| is_letter(byte)) {
            moves.extend(bytes.iter().map(|&letter| self.blank_way(Move::of_letter(letter))));
            let legal = rules.slide_all(board, moves);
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
        is_plain.then(|| self.play(steps.flatten(), rules, board, moves))
    }

    /// The way that the blank goes, for a direction in this notation.
    fn blank_way(self, way: Move) -> Move {
        if self.notation == Notation::Tile { way.opposite() } else { way }
    }

    /// A count is never expanded beyond the edge of the board.
    fn play(
        self,
        steps: impl Iterator<Item = Step>,
        rules: &Rules,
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
                    Some(way) if rules.slide(board, way).is_some() => moves.push(way),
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
pub(crate) fn read_length(reply: &Reply, size: Size) -> Result<Option<u64>, ParseError> {
    if let (Ok(length), None) = (reply.text.parse(), reply.pattern) {
        return Ok(Some(length));
    }
    let answer =
        reply.answer(Spelling { notation: None, size, has_tens: true, has_tile_zero: true })?;
    match answer.steps[..] {
        _ if answer.is_doubtful => Err(doubt()),
        [] if answer.says_unsolvable => Ok(None),
        [] => Err(ParseError::new("no answer found")),
        [Step::Tile(length, _)] => Ok(Some(length)),
        _ => Err(two_answers()),
    }
}
