//! The notations: writing moves, and playing the moves of a reply.

use std::{hint::select_unpredictable, str::FromStr};

use super::{
    find::find,
    steps::{self, Step, says_unsolvable},
};
use crate::{
    puzzle::{Board, Move, Moves},
    support::{ParseError, quote},
};

const NO_MOVE: u8 = 4;
/// The code of the move that each byte stands for, in either case.
static CODES: [u8; 256] = {
    let (mut codes, mut code) = ([NO_MOVE; 256], 0);
    while code < NO_MOVE {
        codes[b"udlr"[code as usize] as usize] = code;
        codes[b"UDLR"[code as usize] as usize] = code;
        code += 1;
    }
    codes
};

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

/// What a reply comes to, once it has been played as far as it is legal.
pub(crate) enum Said {
    Moves,
    IllegalMove,
    Unsolvable,
}

/// Reads `blank`, `tile` or `numbers`.
impl FromStr for Notation {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text {
            "blank" => Ok(Self::Blank),
            "tile" => Ok(Self::Tile),
            "numbers" => Ok(Self::Numbers),
            _ => Err(ParseError::new(format!(
                "{} is not a notation; use blank, tile or numbers",
                quote(text)
            ))),
        }
    }
}

impl Notation {
    /// Writes moves that start from `board`. `None` where one of them leaves the board.
    pub fn write(self, board: &Board, moves: &[Move]) -> Option<String> {
        let mut text = Vec::new();
        board.play(moves).map(|_| self.append(board, moves.iter().copied(), &mut text))?;
        String::from_utf8(text).ok()
    }

    /// Appends legal moves that start from `board`, as ASCII. Nothing is allocated where `text` has room.
    #[inline]
    pub fn append(
        self,
        board: &Board,
        moves: impl ExactSizeIterator<Item = Move>,
        text: &mut Vec<u8>,
    ) {
        let start = text.len();
        if self == Self::Blank {
            return text.extend(moves.map(|way| way.letter() as u8));
        }
        // Neither loop branches on a move, which no processor could predict.
        text.resize(start + 4 * moves.len() + 4, 0);
        let (room, mut end) = (&mut text[start..], 0);
        if self == Self::Tile {
            let (mut last, mut run, mut letter) = (None, 0, 0);
            for way in moves {
                let goes_on = last.replace(way) == Some(way);
                (run, letter) = select_unpredictable(goes_on, (run + 1, letter), (1u8, end));
                room[letter] = b"DURL"[way.code()];
                end = select_unpredictable(
                    goes_on,
                    letter + 1 + put_number(run, &mut room[letter + 1..]),
                    letter + 1,
                );
                run = run.min(u8::MAX - 1);
            }
        } else {
            let mut tiles = [0; 256];
            tiles[..board.tiles().len()].copy_from_slice(board.tiles());
            let (mut blank, cols) = (board.blank() as u8, board.size().cols() as u8);
            let steps = [cols.wrapping_neg(), cols, u8::MAX, 1];
            for way in moves {
                let cell = blank.wrapping_add(steps[way.code()]);
                tiles[usize::from(blank)] = tiles[usize::from(cell)];
                end += put_number(
                    tiles[usize::from(std::mem::replace(&mut blank, cell))],
                    &mut room[end..],
                ) + 1;
            }
            end = end.saturating_sub(1);
        }
        text.truncate(start + end);
    }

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
        let mut moves = Vec::new();
        match self.replay(text, &mut board.clone(), &mut moves)? {
            Said::Moves => Ok(moves.into()),
            Said::IllegalMove => {
                Err(ParseError::new(format!("move {} {}", moves.len() + 1, self.illegality())))
            }
            Said::Unsolvable => {
                Err(ParseError::new("it says that there is no solution, and has no moves"))
            }
        }
    }

    /// What an illegal move does in this notation, for messages.
    pub fn illegality(self) -> &'static str {
        if self == Self::Numbers {
            "pushes a tile that cannot go there"
        } else {
            "leaves the board"
        }
    }

    /// Plays a reply on the board, and lists the legal moves.
    pub(crate) fn replay(
        self,
        reply: &str,
        board: &mut Board,
        moves: &mut Vec<Move>,
    ) -> Result<Said, ParseError> {
        moves.clear();
        let cells = board.size().cells();
        if let Some(said) = self.replay_plain(reply, board, moves) {
            return Ok(said);
        }
        let readings = |text: &str, fragment| match self {
            Self::Numbers => steps::tiles(text, cells, fragment),
            _ => Ok(vec![steps::directions(text, fragment)?]),
        };
        let reads = |text: &str| {
            if says_unsolvable(text) { Some(0) } else { Some(readings(text, true).ok()?[0].len()) }
        };
        let answer = find(reply, &reads, false)?;
        if says_unsolvable(&answer) {
            return Ok(Said::Unsolvable);
        }
        let readings = readings(&answer, false)?;
        let is_legal = |steps: &&Vec<Step>| {
            matches!(
                self.play(steps.iter().copied(), &mut board.clone(), &mut Vec::new()),
                Said::Moves
            )
        };
        Ok(self.play(
            readings.iter().find(is_legal).unwrap_or(&readings[0]).iter().copied(),
            board,
            moves,
        ))
    }

    /// Takes only what [`append`](Self::append) writes, and allocates nothing.
    #[inline]
    fn replay_plain(self, reply: &str, board: &mut Board, moves: &mut Vec<Move>) -> Option<Said> {
        let bytes = reply.as_bytes();
        if reply == "unsolvable" {
            return Some(Said::Unsolvable);
        }
        if self == Self::Numbers {
            let is_tile = |word: &[u8]| {
                matches!(word, [b'1'..=b'9'])
                    || (board.size().cells() > 10 && matches!(word, [b'1'..=b'9', b'0'..=b'9']))
            };
            let words = bytes.split(|&byte| byte == b' ');
            let tile = |word: &[u8]| {
                Step::Tile(
                    word.iter().fold(0, |tile, digit| 10 * tile + u64::from(digit - b'0')),
                    None,
                )
            };
            return words.clone().all(is_tile).then(|| self.play(words.map(tile), board, moves));
        }
        let mut seen = 0;
        moves.extend(bytes.iter().map(|&byte| {
            seen |= CODES[usize::from(byte)];
            Move::of_code(usize::from(CODES[usize::from(byte)]) ^ usize::from(self == Self::Tile))
        }));
        if seen < NO_MOVE {
            let legal = board.slide_all(moves);
            moves.truncate(legal);
            return Some(if legal == bytes.len() { Said::Moves } else { Said::IllegalMove });
        }
        moves.clear();
        let runs = bytes.chunk_by(|_, next| next.is_ascii_digit());
        let step = |run: &[u8]| {
            Step::Direction(Move::of_letter(run[0]), run.get(1).map_or(1, |count| count - b'0'))
        };
        runs.clone()
            .all(|run| {
                CODES[usize::from(run[0])] < NO_MOVE && matches!(run, [_] | [_, b'1'..=b'9'])
            })
            .then(|| self.play(runs.map(step), board, moves))
    }

    /// A count is never expanded beyond the edge of the board.
    #[inline]
    fn play(
        self,
        steps: impl Iterator<Item = Step>,
        board: &mut Board,
        moves: &mut Vec<Move>,
    ) -> Said {
        for step in steps {
            let (way, count) = match step {
                Step::Direction(way, count) => {
                    (Some(if self == Self::Tile { way.opposite() } else { way }), count)
                }
                Step::Tile(tile, goes) => {
                    let way = Move::ALL
                        .into_iter()
                        .find(|&way| board.pushed_tile(way).map(u64::from) == Some(tile));
                    (way.filter(|way| goes.is_none_or(|goes| goes == way.opposite())), 1)
                }
            };
            for _ in 0..count {
                let Some(way) = way.filter(|&way| board.slide(way).is_some()) else {
                    return Said::IllegalMove;
                };
                moves.push(way);
            }
        }
        Said::Moves
    }
}

/// Writes the number and then spaces into four bytes, and counts its digits.
#[inline]
fn put_number(number: u8, room: &mut [u8]) -> usize {
    static SPELLINGS: [[u8; 4]; 256] = {
        let mut spellings = [[b' '; 4]; 256];
        let mut number = 0;
        while number < 256 {
            let (mut rest, mut place) =
                (number, (number >= 10) as usize + (number >= 100) as usize + 1);
            while place > 0 {
                place -= 1;
                (spellings[number][place], rest) = (b'0' + (rest % 10) as u8, rest / 10);
            }
            number += 1;
        }
        spellings
    };
    room[..4].copy_from_slice(&SPELLINGS[usize::from(number)]);
    1 + usize::from(number >= 10) + usize::from(number >= 100)
}

/// The length that a reply claims; `None` claims that there is no solution.
pub(crate) fn read_length(reply: &str) -> Result<Option<u64>, ParseError> {
    match reply.parse() {
        Ok(length) => Ok(Some(length)),
        Err(_) => steps::length(&find(reply, &|text| steps::length(text).ok().map(|_| 2), true)?),
    }
}
