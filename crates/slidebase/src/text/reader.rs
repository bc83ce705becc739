//! Cutting and parsing in one, for a caller that has one thread.

use super::{
    block::{Block, Part},
    cut::{Cutter, Pieces},
    event::Event,
    options::ReadOptions,
};

/// So many cases are parsed before any is handed out.
const CASES_AHEAD: usize = 1024;

/// Reads a stream of boards in constant memory: one a line, grids, nested lists, JSON or CSV.
///
/// It does no I/O. [`feed`](Self::feed) it bytes, cut anywhere, and take what they complete an
/// [event](Self::next_event) at a time. To parse on several threads, use a [`Cutter`].
///
/// ```
/// use slidebase::{Event, ReadOptions, Reader};
///
/// let events = Reader::read_all(b"Week 3\n234150768\n1 3 0\n4 2 5\n7 8 6\n1 2 2\n", &ReadOptions::default());
/// assert!(matches!(&events[..], [Event::Puzzle { .. }, Event::Puzzle { line: 3, .. }, Event::Invalid(_)]));
/// ```
#[derive(Debug)]
pub struct Reader {
    cutter: Cutter,
    pieces: Pieces,
    parsed: Block,
    /// The next part of `parsed` to hand out, and the next puzzle in that part.
    part: usize,
    puzzle: usize,
}

impl Reader {
    /// A reader at the start of its input.
    pub fn new(options: &ReadOptions) -> Self {
        let cutter = Cutter::new(options);
        Self { cutter, pieces: Pieces::default(), parsed: Block::default(), part: 0, puzzle: 0 }
    }

    /// All the events of an input that is in memory.
    pub fn read_all(bytes: &[u8], options: &ReadOptions) -> Vec<Event> {
        let mut reader = Self::new(options);
        reader.feed(bytes);
        reader.finish();
        std::iter::from_fn(|| reader.next_event()).collect()
    }

    /// Takes the next bytes of the input.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.cutter.feed(bytes);
    }

    /// Ends the input, which may complete some events.
    pub fn finish(&mut self) {
        self.cutter.finish();
    }

    /// The next event, or `None` until more is fed.
    pub fn next_event(&mut self) -> Option<Event> {
        let (part, index) = self.next_part()?;
        Some(match part {
            Part::Puzzles(puzzles) => Event::Puzzle {
                line: puzzles.line(index),
                puzzle: puzzles.puzzle(index),
                fields: puzzles.fields(index).into(),
            },
            Part::Invalid(invalid) => Event::Invalid(invalid.clone()),
            Part::Warning(warning) => Event::Warning(warning.clone()),
        })
    }

    /// The part that holds the next event, and the event's place in it.
    fn next_part(&mut self) -> Option<(Part<'_>, usize)> {
        if self.parsed.part(self.part).is_none() {
            self.cutter.cut(&mut self.pieces, CASES_AHEAD);
            self.pieces.parse(&mut self.parsed);
            self.part = 0;
        }
        let part = self.parsed.part(self.part)?;
        let index = self.puzzle;
        self.puzzle += 1;
        if !matches!(part, Part::Puzzles(puzzles) if self.puzzle < puzzles.boards().len()) {
            self.part += 1;
            self.puzzle = 0;
        }
        Some((part, index))
    }
}
