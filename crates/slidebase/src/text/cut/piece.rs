//! What the cutter hands to the parsers.

use std::{ops::Range, sync::Arc};

use crate::{
    puzzle::Size,
    support::ParseError,
    text::{
        event::Warning,
        field::Field,
        options::ReadOptions,
        parse::{
            csv::Header,
            written::{Body, Written},
        },
    },
};

/// Whole pieces of input, with all that it takes to [`parse`](Self::parse) them on any thread.
#[derive(Debug, Default)]
pub struct Pieces {
    pub(in crate::text) options: Arc<ReadOptions>,
    pub(in crate::text) header: Option<Arc<Header>>,
    pub(in crate::text) list: Vec<Piece>,
    /// The text of the records.
    pub(in crate::text) text: String,
    /// The tiles of the plain pieces.
    pub(in crate::text) tiles: Vec<u8>,
    cases: usize,
}

#[derive(Debug)]
pub enum Piece {
    Plain(PlainRun),
    One(Place),
    /// A start and its goal.
    Pair(Place, Place),
    /// A row under the header, where there is one, or else a JSON value.
    Record {
        line: u64,
        text: Range<usize>,
    },
    Warning(Warning),
}

/// Cases as programs write them, evenly spaced. To see that such a case is whole is to have its tiles.
#[derive(Debug)]
pub struct PlainRun {
    pub size: Size,
    pub cases: usize,
    pub tiles: Range<usize>,
    pub first_line: u64,
    pub lines_apart: u64,
}

/// What stands in one board's place.
#[derive(Debug)]
pub struct Place {
    pub line: u64,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    Written(Written),
    /// Only its fields tell whether a record is a whole pair, so under `pairs` the cutter reads them.
    Record(Vec<Field>),
    /// The same, where its fields make no record.
    BadRecord(Vec<Field>, ParseError),
}

impl Place {
    pub fn broken(line: u64, fault: ParseError) -> Self {
        let written = Written { body: Body::Broken(fault), size: None };
        Self { line, content: Content::Written(written) }
    }
}

impl PlainRun {
    pub fn line(&self, case: usize) -> u64 {
        self.first_line + case as u64 * self.lines_apart
    }
}

impl Pieces {
    /// The number of cases that they will make: one for each answer.
    pub fn cases(&self) -> usize {
        self.cases
    }

    /// Whether they hold nothing, not even a warning.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Leaves them empty.
    pub fn clear(&mut self) {
        self.list.clear();
        self.text.clear();
        self.tiles.clear();
        self.cases = 0;
    }

    pub(super) fn push(&mut self, piece: Piece) {
        self.cases += usize::from(!matches!(piece, Piece::Warning(_)));
        self.list.push(piece);
    }

    /// Keeps a record's text, and says where.
    pub(super) fn keep(&mut self, text: &str) -> Range<usize> {
        let start = self.text.len();
        self.text.push_str(text);
        start..self.text.len()
    }

    /// Adds a run whose tiles have just been appended, as a part of the last run if it continues that.
    pub(super) fn push_plain(&mut self, run: PlainRun) {
        self.cases += run.cases;
        if let Some(Piece::Plain(last)) = self.list.last_mut()
            && last.size == run.size
            && last.lines_apart == run.lines_apart
            && last.line(last.cases) == run.first_line
        {
            last.cases += run.cases;
            last.tiles.end = run.tiles.end;
        } else {
            self.list.push(Piece::Plain(run));
        }
    }
}
