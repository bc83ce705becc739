//! Stage 6: gathers lines into boards, and skips what stands around them.

use super::{
    assemble,
    brackets::Bracketed,
    cells::{Cells, Row},
    grid::{Grid, Shape, is_row},
    preamble::{LoneNumber, is_title},
    tokens::{clean, tokenize},
};
use crate::{Board, ParseError, Size};

pub(super) enum Gathered {
    Board(u64, Result<Board, ParseError>),
    /// A start and its goal on one line.
    Pair(u64, Result<(Board, Board), ParseError>),
    Warning(u64, String),
}

#[derive(Clone, Debug, Default)]
enum Open {
    #[default]
    Nothing,
    Number(LoneNumber),
    Grid(Grid),
    Brackets(Bracketed),
}

#[derive(Clone, Copy, Debug)]
struct Count {
    line: u64,
    cases: u64,
    /// A 3 before one board of nine tiles is its side.
    may_be_side: bool,
}

#[derive(Default)]
pub(super) struct Gatherer {
    size: Option<Size>,
    pairs: bool,
    open: Open,
    after_empty_line: bool,
    boards: u64,
    first_title: Option<u64>,
    count: Option<Count>,
    /// The line of a first board that is also the header which pandas writes.
    pandas_header: Option<u64>,
    pub gathered: Vec<Gathered>,
}

impl Gatherer {
    pub fn new(size: Option<Size>, pairs: bool) -> Self {
        Self { size, pairs, ..Self::default() }
    }

    pub fn is_before_first_board(&self) -> bool {
        self.boards == 0 && matches!(self.open, Open::Nothing | Open::Number(_))
    }

    pub fn is_between_boards(&self) -> bool {
        self.boards > 0 && matches!(self.open, Open::Nothing) && self.pandas_header.is_none()
    }

    pub fn count_boards(&mut self, boards: u64) {
        self.boards += boards;
        if let Some(line) = self.pandas_header.take() {
            let message = "read as a board, but this is also the header that pandas writes; if so, save with header=False";
            self.gathered.push(Gathered::Warning(line, message.into()));
        }
    }

    pub fn skip_title(&mut self, number: u64) {
        self.first_title.get_or_insert(number);
    }

    /// Takes a line that must be one board, or under `pairs` perhaps two.
    pub fn strict_line(&mut self, number: u64, text: &str) {
        self.whole_line(number, &read_alone(text, self.size));
    }

    pub fn line(&mut self, number: u64, text: &str) {
        let text = clean(text);
        let (tokens, line) = match tokenize(&text) {
            Ok(tokens) => {
                let line = Cells::from_tokens(&tokens, self.size);
                (tokens, line)
            }
            Err(fault) => (Vec::new(), Cells::unreadable(fault)),
        };
        if self.is_before_first_board() && is_title(&text, &line) {
            return self.skip_title(number);
        }
        let after_empty_line = std::mem::replace(&mut self.after_empty_line, line.is_empty());
        if !matches!(&self.open, Open::Brackets(open) if open.takes(&tokens, &line, after_empty_line))
        {
            let Some(brackets) = Bracketed::start(number, &tokens) else {
                if !line.is_empty() {
                    self.plain_line(number, &text, line, after_empty_line);
                }
                return;
            };
            self.interrupt();
            self.open = Open::Brackets(brackets);
        }
        if let Open::Brackets(brackets) = &mut self.open {
            brackets.push(number, &text, &tokens, &line);
            if brackets.is_complete() {
                self.interrupt();
            }
        }
    }

    /// A line with content that leaves no bracket open.
    fn plain_line(&mut self, number: u64, text: &str, line: Cells, after_empty_line: bool) {
        let mut shape = self.given_shape();
        if let Open::Number(lone) = &self.open {
            let lone = lone.clone();
            self.open = Open::Nothing;
            shape = shape.or(self.settle(lone, &line));
        }
        if !matches!(&self.open, Open::Grid(grid) if grid.takes(&line, after_empty_line)) {
            self.interrupt();
            let lone = LoneNumber::read(number, text, &line, self.size);
            if let Some(lone) =
                lone.filter(|lone| self.may_take_count() || lone.may_be_side(self.size))
            {
                return self.open = Open::Number(lone);
            }
            if self.boards == 0 && is_pandas_header(text) {
                self.whole_line(number, &line);
                return self.pandas_header = Some(number);
            }
        }
        self.row_or_board(number, line, shape);
    }

    fn given_shape(&self) -> Option<Shape> {
        self.size.map(|size| (size.rows(), size.cols()))
    }

    fn may_take_count(&self) -> bool {
        self.boards == 0 && self.count.is_none()
    }

    /// Decides what a lone number was, now that the next line is known. Gives a side's shape.
    fn settle(&mut self, lone: LoneNumber, next: &Cells) -> Option<Shape> {
        let (side, is_before_row) = (lone.value as usize, is_row(next, self.given_shape()));
        if lone.is_row_before(next) && is_before_row {
            self.row_or_board(lone.line, lone.cells, self.given_shape());
        } else if lone.is_side_of_row(next) && (is_before_row || self.size.is_none()) {
            return Some((side, side));
        } else if self.may_take_count() {
            self.count = Some(Count {
                line: lone.line,
                cases: lone.value,
                may_be_side: lone.is_side_of_board(next),
            });
        } else if !(lone.is_side_of_board(next)
            || (is_before_row && next.all.width().abs_diff(side) <= 1))
        {
            self.whole_line(lone.line, &lone.cells);
        }
        None
    }

    fn row_or_board(&mut self, number: u64, line: Cells, shape: Option<Shape>) {
        if let Open::Nothing = self.open {
            match Grid::start(number, &line, shape) {
                Some(grid) => self.open = Open::Grid(grid),
                None => return self.whole_line(number, &line),
            }
        }
        if let Open::Grid(grid) = &mut self.open {
            grid.push(number, line);
            if grid.is_complete() {
                self.interrupt();
            }
        }
    }

    fn whole_line(&mut self, number: u64, line: &Cells) {
        let count = line.all.certain();
        let is_two_boards =
            self.size.map_or([18, 32].contains(&count), |size| count == 2 * size.cells());
        if !(self.pairs
            && is_two_boards
            && line.fault.is_none()
            && line.rows.iter().all(|row| 2 * row.certain() == count))
        {
            return self.emit(number, assemble::from_line(line, self.size));
        }
        let half = |skipped| {
            let tiles =
                line.all.tiles().skip(skipped).take(count / 2).map(super::words::Cell::Tile);
            assemble::from_line(&Cells { all: Row(tiles.collect()), ..Cells::default() }, self.size)
        };
        let pair = half(0).and_then(|start| Ok((start, half(count / 2)?)));
        self.count_boards(2);
        self.gathered.push(Gathered::Pair(number, pair));
    }

    pub fn emit(&mut self, number: u64, board: Result<Board, ParseError>) {
        self.count_boards(1);
        self.gathered.push(Gathered::Board(number, board));
    }

    /// Ends whatever is open, complete or not.
    pub fn interrupt(&mut self) {
        let ended = match std::mem::take(&mut self.open) {
            Open::Nothing => None,
            Open::Grid(grid) => Some(grid.finish(self.size)),
            Open::Brackets(brackets) => brackets.finish(self.size),
            Open::Number(lone) => {
                if self.may_take_count() {
                    self.count = Some(Count {
                        line: lone.line,
                        cases: lone.value,
                        may_be_side: lone.value <= 4,
                    });
                }
                None
            }
        };
        if let Some((number, board)) = ended {
            self.emit(number, board);
        }
    }

    pub fn finish(&mut self) {
        if let Open::Number(lone) = &self.open
            && lone.value > 0
        {
            let lone = lone.clone();
            self.open = Open::Nothing;
            self.whole_line(lone.line, &lone.cells);
        }
        self.interrupt();
        if let Some(line) = self.first_title.filter(|_| self.boards == 0) {
            self.emit(
                line,
                Err(ParseError::new(
                    "there are words here, but no board; write one as in 2 3 4 1 5 x 7 6 8",
                )),
            );
        }
        let found = if self.pairs { self.boards.div_ceil(2) } else { self.boards };
        if let Some(Count { line, cases, may_be_side }) = self.count.take()
            && ![found, self.boards].contains(&cases)
            && !(may_be_side && found == 1)
        {
            let message = format!("skipped as a count of {cases} cases, but the input has {found}");
            self.gathered.push(Gathered::Warning(line, message));
        }
    }
}

/// The cells of a line that has no neighbours to close its brackets.
pub(super) fn read_alone(text: &str, size: Option<Size>) -> Cells {
    let text = clean(text);
    let mut line = Cells::read(&text, size);
    if line.is_empty() {
        line.fault = Some(ParseError::new("there are no tiles"));
    } else if tokenize(&text).is_ok_and(|tokens| Bracketed::start(0, &tokens).is_some()) {
        line.fault.get_or_insert(ParseError::new("a bracket is never closed"));
    }
    line
}

fn is_pandas_header(text: &str) -> bool {
    let mut fields = text.trim().split([',', ';', '\t']);
    [9, 16].contains(&fields.clone().count())
        && (0..).zip(&mut fields).all(|(column, field)| field.parse() == Ok(column))
}
