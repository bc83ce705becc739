//! Stage 7: sends each line to the records or the gatherer, and gives each board its goal.

use std::collections::VecDeque;

use super::{
    Event, Field, Invalid, Puzzle, ReadOptions, Warning,
    csv::Csv,
    gather::{Gathered, Gatherer},
    record::{interpret, json_fields},
};
use crate::{Board, Goal, ParseError};

/// A board, or the fault that fills its place.
struct Place {
    line: u64,
    board: Result<Board, ParseError>,
    fields: Vec<Field>,
}

pub(super) struct Puzzles {
    options: ReadOptions,
    gatherer: Gatherer,
    csv: Option<Box<Csv>>,
    /// Under `pairs`, the start that waits for its goal.
    start: Option<Place>,
    pub events: VecDeque<Event>,
}

impl Puzzles {
    pub fn new(options: ReadOptions) -> Self {
        let gatherer = Gatherer::new(options.board_size(), options.pairs);
        Self { options, gatherer, csv: None, start: None, events: VecDeque::new() }
    }

    pub fn is_between_boards(&self) -> bool {
        self.gatherer.is_between_boards() && self.csv.is_none() && !self.options.pairs
    }

    pub fn skip_boards(&mut self, count: u64) {
        self.gatherer.count_boards(count);
    }

    pub fn line(&mut self, number: u64, text: Result<&str, ParseError>) {
        let text = match text {
            Ok(text) => text,
            Err(error) => {
                self.with_csv(Csv::finish);
                return self.record(number, Err(error));
            }
        };
        if self.csv.is_some() {
            self.with_csv(|csv, rows| csv.line(number, text, rows));
        } else if let Some(fields) = json_fields(text) {
            self.record(number, fields);
        } else if self.options.strict {
            self.gatherer.strict_line(number, text);
        } else {
            if self.gatherer.is_before_first_board() {
                self.csv = Csv::from_header(text).map(Box::new);
            }
            if self.csv.is_none() {
                self.gatherer.line(number, text);
            }
        }
        self.take_gathered();
    }

    pub fn finish(&mut self) {
        self.with_csv(Csv::finish);
        self.gatherer.finish();
        self.take_gathered();
        self.end_pair();
    }

    fn with_csv(
        &mut self,
        read: impl FnOnce(&mut Csv, &mut Vec<(u64, Result<Vec<Field>, ParseError>)>),
    ) {
        let mut rows = Vec::new();
        if let Some(csv) = &mut self.csv {
            read(csv, &mut rows);
        }
        for (number, fields) in rows {
            self.record(number, fields);
        }
    }

    fn record(&mut self, line: u64, fields: Result<Vec<Field>, ParseError>) {
        self.gatherer.interrupt();
        self.gatherer.count_boards(1);
        self.take_gathered();
        let (read, fields) = match fields {
            Ok(fields) => (interpret(&fields, &self.options), fields),
            Err(error) => (Err(error), Vec::new()),
        };
        match read {
            Ok((board, Some(goal))) => {
                self.whole_pair(Place { line, board: Ok(board), fields }, goal)
            }
            // A bad record with a goal of its own is a whole pair too.
            Err(error) if fields.iter().any(|field| field.is_named("goal")) => {
                self.whole_pair(Place { line, board: Err(error), fields }, Goal::default());
            }
            read => self.place(Place { line, board: read.map(|(board, _)| board), fields }),
        }
    }

    fn take_gathered(&mut self) {
        let mut gathered = std::mem::take(&mut self.gatherer.gathered);
        for item in gathered.drain(..) {
            match item {
                Gathered::Board(line, board) => {
                    self.place(Place { line, board, fields: Vec::new() })
                }
                Gathered::Pair(line, pair) => {
                    let goal =
                        pair.as_ref().map_or(Goal::default(), |&(_, goal)| Goal::Board(goal));
                    self.whole_pair(
                        Place { line, board: pair.map(|(start, _)| start), fields: Vec::new() },
                        goal,
                    );
                }
                Gathered::Warning(line, message) => {
                    self.events.push_back(Event::Warning(Warning { line, message }))
                }
            }
        }
        self.gatherer.gathered = gathered;
    }

    fn place(&mut self, place: Place) {
        match self.start.take() {
            None if self.options.pairs => self.start = Some(place),
            None => self.emit(place, self.options.goal),
            Some(start) => match place.board {
                Ok(goal) => self.emit(start, Goal::Board(goal)),
                Err(_) if start.board.is_err() => self.emit(start, Goal::default()),
                Err(_) => self.emit(Place { fields: start.fields, ..place }, Goal::default()),
            },
        }
    }

    fn whole_pair(&mut self, start: Place, goal: Goal) {
        self.end_pair();
        self.emit(start, goal);
    }

    fn end_pair(&mut self) {
        if let Some(start) = self.start.take() {
            let board = start
                .board
                .and(Err(ParseError::new("this start has no goal after it, which --pairs needs")));
            self.emit(Place { board, ..start }, Goal::default());
        }
    }

    fn emit(&mut self, Place { line, board, fields }: Place, goal: Goal) {
        self.events.push_back(
            match board.and_then(|board| Ok((board, goal.board(board.size())?))) {
                Ok((board, goal)) => Event::Puzzle(Puzzle { line, board, goal, fields }),
                Err(error) => Event::Invalid(Invalid { line, error, fields }),
            },
        );
    }
}
