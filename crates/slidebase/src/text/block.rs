//! Many cases at once, in a few flat buffers.

use std::ops::Range;

use super::{
    event::{Invalid, Warning},
    field::{Field, Fields},
};
use crate::puzzle::{Boards, Labels, Puzzle, Rules};

/// The cases that [`Pieces::parse`](crate::raw::Pieces::parse) makes. Keep one for many blocks, and
/// clean boards allocate nothing.
#[derive(Debug, Default)]
pub struct Block {
    items: Vec<Item>,
    cases: usize,
    tiles: Vec<u8>,
    lines: Vec<u64>,
    /// For each puzzle that is a record, where its fields are.
    records: Vec<Range<usize>>,
    /// A parser adds a record's fields here before it pushes the record's board.
    pub(super) fields: Fields,
}

#[derive(Debug)]
enum Item {
    Run(Run),
    Invalid(Invalid),
    Warning(Warning),
}

/// Where puzzles that share their rules are in the block's buffers.
#[derive(Debug)]
struct Run {
    rules: Rules,
    /// `None` where each tile is called by its own number.
    labels: Option<Box<Labels>>,
    tiles: Range<usize>,
    lines: Range<usize>,
    records: Range<usize>,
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

/// Puzzles that follow each other and share their rules. Methods that take an index panic beyond the last.
#[derive(Clone, Copy, Debug)]
pub struct Puzzles<'a> {
    boards: Boards<'a>,
    rules: &'a Rules,
    labels: &'a Labels,
    lines: &'a [u64],
    records: &'a [Range<usize>],
    fields: &'a [Field],
}

impl<'a> Puzzles<'a> {
    /// The starts.
    pub fn boards(&self) -> Boards<'a> {
        self.boards
    }

    /// Their goal, with any alike tiles and open cells.
    pub fn rules(&self) -> Rules {
        self.rules.clone()
    }

    /// What their tiles were called in the input.
    pub fn labels(&self) -> &'a Labels {
        self.labels
    }

    /// One of them.
    pub fn puzzle(&self, index: usize) -> Puzzle {
        Puzzle { board: self.boards.board(index), rules: self.rules(), labels: self.labels.clone() }
    }

    /// The line where one of them starts, from 1.
    pub fn line(&self, index: usize) -> u64 {
        self.lines[index]
    }

    /// All of the fields of one that is a record.
    pub fn fields(&self, index: usize) -> &'a [Field] {
        if self.records.is_empty() {
            return &[];
        }
        &self.fields[self.records[index].clone()]
    }
}

impl Block {
    /// The puzzles and invalid cases in it: one for each answer.
    pub fn cases(&self) -> usize {
        self.cases
    }

    /// Its parts, in the order of the input.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        (0..self.items.len()).filter_map(|index| self.part(index))
    }

    pub(super) fn part(&self, index: usize) -> Option<Part<'_>> {
        Some(match self.items.get(index)? {
            Item::Run(run) => Part::Puzzles(Puzzles {
                boards: Boards::from_permutations(run.rules.size(), &self.tiles[run.tiles.clone()]),
                rules: &run.rules,
                labels: run.labels.as_deref().unwrap_or(Labels::PLAIN),
                lines: &self.lines[run.lines.clone()],
                records: &self.records[run.records.clone()],
                fields: &self.fields,
            }),
            Item::Invalid(invalid) => Part::Invalid(invalid),
            Item::Warning(warning) => Part::Warning(warning),
        })
    }

    pub(super) fn clear(&mut self) {
        self.cases = 0;
        self.items.clear();
        self.tiles.clear();
        self.lines.clear();
        self.records.clear();
        self.fields.clear();
    }

    /// The number of fields that belong to puzzles which have been pushed.
    fn claimed_fields(&self) -> usize {
        self.records.last().map_or(0, |record| record.end)
    }

    /// The fields that were added since the last case.
    pub(super) fn new_fields(&self) -> &[Field] {
        &self.fields[self.claimed_fields()..]
    }

    /// Removes the new fields, for a record that has turned out to be no puzzle.
    pub(super) fn take_new_fields(&mut self) -> Vec<Field> {
        let mut fields = self.new_fields().to_vec();
        for field in &mut fields {
            field.read_as = None;
        }
        self.fields.truncate(self.claimed_fields());
        fields
    }

    /// Adds boards that start on these lines. Where there are new fields, it is one record's board.
    pub(super) fn push(
        &mut self,
        lines: impl IntoIterator<Item = u64>,
        boards: Boards,
        rules: &Rules,
        labels: Option<&Labels>,
    ) {
        let labels = labels.filter(|&labels| labels != Labels::PLAIN);
        let fields = self.claimed_fields()..self.fields.len();
        let goes_on = matches!(self.items.last(), Some(Item::Run(run))
            if run.records.is_empty() == fields.is_empty()
                && run.labels.as_deref() == labels
                && run.rules == *rules);
        if !goes_on {
            self.start_run(rules, labels);
        }
        self.cases += boards.len();
        self.tiles.extend_from_slice(boards.all_tiles());
        self.lines.extend(lines);
        if !fields.is_empty() {
            self.records.push(fields);
        }
        if let Some(Item::Run(run)) = self.items.last_mut() {
            run.tiles.end = self.tiles.len();
            run.lines.end = self.lines.len();
            run.records.end = self.records.len();
        }
    }

    fn start_run(&mut self, rules: &Rules, labels: Option<&Labels>) {
        let empty_at = |start: usize| start..start;
        self.items.push(Item::Run(Run {
            rules: rules.clone(),
            labels: labels.cloned().map(Box::new),
            tiles: empty_at(self.tiles.len()),
            lines: empty_at(self.lines.len()),
            records: empty_at(self.records.len()),
        }));
    }

    pub(super) fn push_invalid(&mut self, invalid: Invalid) {
        self.cases += 1;
        self.items.push(Item::Invalid(invalid));
    }

    pub(super) fn push_warning(&mut self, warning: Warning) {
        self.items.push(Item::Warning(warning));
    }
}
