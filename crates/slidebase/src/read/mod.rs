//! Reads boards as people write them, in stages: bytes, lines, tokens, cells, boards, puzzles.

mod assemble;
mod brackets;
mod cells;
mod csv;
mod decode;
mod gather;
mod grid;
mod json;
mod parse;
mod preamble;
mod puzzles;
mod record;
mod tokens;
mod words;

use std::{collections::VecDeque, fmt};

pub use decode::LineDecoder;
pub(crate) use decode::to_ascii_forms;
use puzzles::Puzzles;
pub use record::Field;

use crate::{Board, Goal, ParseError, Size};

/// How a [`Reader`] reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The size of every board, but for records that give their own.
    pub size: Option<Size>,
    /// The goal of every board, but for pairs and records that give their own.
    pub goal: Goal,
    /// Each start is followed by its goal.
    pub pairs: bool,
    /// Every line is exactly one board, and nothing is skipped.
    pub strict: bool,
}

impl ReadOptions {
    fn board_size(&self) -> Option<Size> {
        self.size.or(self.goal.size())
    }
}

/// A board with its goal, which has the same size.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The line where it starts, from 1.
    pub line: u64,
    /// The start.
    pub board: Board,
    /// What it is to become.
    pub goal: Board,
    /// For a record, all of its fields.
    pub fields: Vec<Field>,
}

/// Text that stands in a puzzle's place, but is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invalid {
    /// The line to blame, from 1.
    pub line: u64,
    /// The cause.
    pub error: ParseError,
    /// For a record, all of its fields.
    pub fields: Vec<Field>,
}

/// A line that was read or skipped, but may have been meant otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The line, from 1.
    pub line: u64,
    /// For people.
    pub message: String,
}

/// What a [`Reader`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A board to answer.
    Puzzle(Puzzle),
    /// One board's worth of bad input. Reading goes on after it.
    Invalid(Invalid),
    /// Something to tell the user.
    Warning(Warning),
}

/// Reads a stream of boards in constant memory: one a line, grids, nested lists, JSON lines or CSV.
///
/// It does no I/O. [`feed`](Self::feed) it bytes, cut anywhere, and take the events that they
/// complete with [`next_event`](Self::next_event).
///
/// ```
/// use slidebase::{Event, ReadOptions, Reader};
///
/// let events = Reader::read_all(b"Week 3\n234150768\n1 3 0\n4 2 5\n7 8 6\n1 2 2\n", &ReadOptions::default());
/// assert!(matches!(&events[..], [Event::Puzzle(_), Event::Puzzle(grid), Event::Invalid(_)] if grid.line == 3));
/// ```
pub struct Reader {
    decoder: LineDecoder,
    puzzles: Puzzles,
}

impl Reader {
    /// A reader at the start of its input.
    pub fn new(options: &ReadOptions) -> Self {
        Self { decoder: LineDecoder::new(), puzzles: Puzzles::new(options.clone()) }
    }

    /// All the events of an input that is in memory.
    pub fn read_all(bytes: &[u8], options: &ReadOptions) -> Vec<Event> {
        let mut reader = Self::new(options);
        reader.feed(bytes);
        reader.finish();
        VecDeque::into(reader.puzzles.events)
    }

    /// Takes the next bytes of the input.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.decoder.feed(bytes, |number, text| self.puzzles.line(number, text));
    }

    /// Ends the input, which may complete some events.
    pub fn finish(&mut self) {
        self.decoder.finish(|number, text| self.puzzles.line(number, text));
        self.puzzles.finish();
    }

    /// The next event, or `None` until more is fed.
    pub fn next_event(&mut self) -> Option<Event> {
        self.puzzles.events.pop_front()
    }

    /// Whether a next line that is a whole board would be read as that puzzle, for the options' goal.
    ///
    /// This and the next serve the `query` command's tuned stream path, and are not public API.
    #[doc(hidden)]
    pub fn is_between_boards(&self) -> bool {
        self.decoder.is_at_line_start() && self.puzzles.is_between_boards()
    }

    /// Counts lines, each a whole board, that were answered without the reader.
    #[doc(hidden)]
    pub fn skip_boards(&mut self, count: u64) {
        self.decoder.skip_lines(count);
        self.puzzles.skip_boards(count);
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
