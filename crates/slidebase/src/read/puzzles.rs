//! Stage 7: sends each line to the records or the gatherer, and gives each board its goal.

use std::collections::VecDeque;

use super::{
    Event, Field, Invalid, Puzzle, ReadOptions, Warning,
    csv::Csv,
    gather::{Gathered, Gatherer},
    json::{self, Json},
    record::{Record, interpret},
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
    json: Json,
    csv: Option<Box<Csv>>,
    /// Under `pairs`, the start that waits for its goal.
    start: Option<Place>,
    pub events: VecDeque<Event>,
}

impl Puzzles {
    pub fn new(options: ReadOptions) -> Self {
        let gatherer = Gatherer::new(options.board_size(), options.pairs);
        Self {
            options,
            gatherer,
            json: Json::default(),
            csv: None,
            start: None,
            events: VecDeque::new(),
        }
    }

    pub fn is_between_boards(&self) -> bool {
        self.gatherer.is_between_boards()
            && self.json.is_idle()
            && self.csv.is_none()
            && !self.options.pairs
    }

    pub fn skip_boards(&mut self, count: u64) {
        self.gatherer.count_boards(count);
    }

    pub fn line(&mut self, number: u64, text: Result<&str, ParseError>) {
        let mut records = Vec::new();
        match (text, &mut self.csv) {
            (Err(error), _) => {
                self.end_records();
                records.push((number, Err(error)));
            }
            (Ok(text), Some(csv)) => csv.line(number, text, &mut records),
            (Ok(text), None) if self.options.strict => {
                let mut objects = json::objects(text);
                match (objects.next(), objects.next()) {
                    (None, _) => self.gatherer.strict_line(number, text),
                    (Some(fields), None) => records.push((number, fields)),
                    _ => records
                        .push((number, Err(ParseError::new("the line has more than one record")))),
                }
            }
            (Ok(text), None) if self.json.line(number, text, &mut records) => {}
            (Ok(text), None) => {
                let may_be_header = self.gatherer.is_before_first_board();
                self.csv = may_be_header
                    .then(|| Csv::from_header(text, self.options.board_size()))
                    .flatten()
                    .map(Box::new);
                if self.csv.is_some() {
                    self.gatherer.skip_title(number)
                } else {
                    self.gatherer.line(number, text)
                }
            }
        }
        records.into_iter().for_each(|record| self.record(record));
        self.take_gathered();
    }

    pub fn finish(&mut self) {
        self.end_records();
        self.gatherer.finish();
        self.take_gathered();
        self.end_pair();
    }

    fn end_records(&mut self) {
        let mut records = Vec::new();
        self.json.finish(&mut records);
        self.csv.iter_mut().for_each(|csv| csv.finish(&mut records));
        records.into_iter().for_each(|record| self.record(record));
    }

    fn record(&mut self, (line, fields): Record) {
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
