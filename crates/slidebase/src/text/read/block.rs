//! What a reader finds: one event at a time, or a block of them.

use std::ops::Range;

use super::record::{Field, Fields};
use crate::{
    puzzle::{Board, Boards, Size},
    support::ParseError,
};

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

/// What a [`Reader`](crate::Reader) finds.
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

/// What [`Reader::read_block`](crate::Reader::read_block) fills. Keep one for many blocks, and clean
/// boards allocate nothing.
#[derive(Debug, Default)]
pub struct Block {
    items: Vec<Item>,
    cases: usize,
    tiles: Vec<u8>,
    goals: Vec<u8>,
    lines: Vec<u64>,
    /// For each puzzle that is a record, its fields.
    records: Vec<Range<usize>>,
    fields: Fields,
}

#[derive(Debug)]
enum Item {
    Run { size: Size, goal: usize, tiles: Range<usize>, lines: Range<usize>, records: Range<usize> },
    Invalid(Invalid),
    Warning(Warning),
}

/// A stretch of a [`Block`].
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    /// Boards to answer.
    Puzzles(Puzzles<'a>),
    /// One board's worth of bad input.
    Invalid(&'a Invalid),
    /// Something to tell the user.
    Warning(&'a Warning),
}

/// Puzzles that follow each other and share a goal. Methods that take an index panic beyond the last.
#[derive(Clone, Copy, Debug)]
pub struct Puzzles<'a> {
    boards: Boards<'a>,
    goal: &'a [u8],
    lines: &'a [u64],
    records: &'a [Range<usize>],
    fields: &'a [Field],
}

impl<'a> Puzzles<'a> {
    /// The starts.
    pub fn boards(&self) -> Boards<'a> {
        self.boards
    }

    /// What they are to become.
    pub fn goal(&self) -> Board {
        Board::from_permutation(self.boards.size(), self.goal)
    }

    /// The line where one of them starts, from 1.
    pub fn line(&self, index: usize) -> u64 {
        self.lines[index]
    }

    /// All of the fields of one that is a record.
    #[inline]
    pub fn fields(&self, index: usize) -> &'a [Field] {
        if self.records.is_empty() { &[] } else { &self.fields[self.records[index].clone()] }
    }
}

impl Block {
    /// The puzzles and invalid cases in it: one for each answer.
    pub fn cases(&self) -> usize {
        self.cases
    }

    /// Whether it ends in a board whose size has no full table. Such a board always ends its block, so
    /// that no answer waits for a search that comes after it.
    pub fn needs_search(&self) -> bool {
        matches!(self.items.last(), Some(Item::Run { size, .. }) if !size.has_full_table())
    }

    /// Its parts, in the order of the input.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        self.items.iter().map(|item| match item {
            Item::Run { size, goal, tiles, lines, records } => Part::Puzzles(Puzzles {
                boards: Boards::from_permutations(*size, &self.tiles[tiles.clone()]),
                goal: &self.goals[*goal..][..size.cells()],
                lines: &self.lines[lines.clone()],
                records: &self.records[records.clone()],
                fields: &self.fields,
            }),
            Item::Invalid(invalid) => Part::Invalid(invalid),
            Item::Warning(warning) => Part::Warning(warning),
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.cases = 0;
        self.items.clear();
        self.tiles.clear();
        self.goals.clear();
        self.lines.clear();
        self.records.clear();
        self.fields.clear();
    }

    /// Adds boards from consecutive lines, or one record, whose fields it takes.
    #[inline]
    pub(super) fn push(&mut self, line: u64, boards: Boards, goal: &[u8], fields: &mut [Field]) {
        let (size, count, starts) =
            (boards.size(), boards.len(), (self.tiles.len(), self.lines.len(), self.records.len()));
        self.cases += count;
        self.tiles.extend_from_slice(boards.all_tiles());
        self.lines.extend(line..line + count as u64);
        if !fields.is_empty() {
            self.records.push(self.fields.len()..self.fields.len() + fields.len());
            fields.iter_mut().for_each(|field| std::mem::swap(self.fields.add(), field));
        }
        let ends = (self.tiles.len(), self.lines.len(), self.records.len());
        match self.items.last_mut() {
            Some(Item::Run { size: last, goal: at, tiles, lines, records })
                if *last == size
                    && Range::is_empty(records) == fields.is_empty()
                    && self.goals[*at..] == *goal =>
            {
                (tiles.end, lines.end, records.end) = ends;
            }
            _ => {
                self.items.push(Item::Run {
                    size,
                    goal: self.goals.len(),
                    tiles: starts.0..ends.0,
                    lines: starts.1..ends.1,
                    records: starts.2..ends.2,
                });
                self.goals.extend_from_slice(goal);
            }
        }
    }

    pub(super) fn push_event(&mut self, event: Event) {
        match event {
            Event::Puzzle(mut puzzle) => self.push(
                puzzle.line,
                (&puzzle.board).into(),
                puzzle.goal.tiles(),
                &mut puzzle.fields,
            ),
            Event::Invalid(invalid) => {
                self.cases += 1;
                self.items.push(Item::Invalid(invalid));
            }
            Event::Warning(warning) => self.items.push(Item::Warning(warning)),
        }
    }

    /// Each of its events on its own.
    pub(super) fn events(&self) -> Vec<Event> {
        let mut events = Vec::new();
        for part in self.parts() {
            match part {
                Part::Puzzles(run) => {
                    events.extend(run.boards.iter().enumerate().map(|(index, board)| {
                        Event::Puzzle(Puzzle {
                            line: run.line(index),
                            board,
                            goal: run.goal(),
                            fields: run.fields(index).into(),
                        })
                    }))
                }
                Part::Invalid(invalid) => events.push(Event::Invalid(invalid.clone())),
                Part::Warning(warning) => events.push(Event::Warning(warning.clone())),
            }
        }
        events
    }
}
