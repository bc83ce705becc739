//! Gathers lines into boards, and skips what stands around them.

use std::mem;

use super::{
    brackets::{Brackets, Lexed},
    grid::{Grid, is_row, is_row_of_some_size},
    heading::{Form, Heading},
    piece::Place,
};
use crate::{
    puzzle::{Blank, Size, square},
    support::{ParseError, Setting},
    text::{
        event::Warning,
        options::Expected,
        parse::{
            cells::{Cells, Row},
            label::{Prefix, Role, is_title, split_label, split_size},
            words::{ANY, Cell, clean, tokenize},
            written::{Body, Shape, Written},
        },
    },
};

pub enum Gathered {
    Board {
        line: u64,
        written: Written,
        role: Option<Role>,
    },
    /// A start and its goal on one line.
    Pair(Place, Place),
    Warning(Warning),
}

/// What the lines so far have begun.
#[derive(Default)]
enum Open {
    #[default]
    Nothing,
    Heading(Heading),
    Grid(Grid),
    Brackets(Brackets),
}

/// A number that was skipped as a count of the cases.
struct Count {
    line: u64,
    cases: u64,
    /// A 3 before one board of nine tiles is its side.
    may_be_side: bool,
}

#[derive(Default)]
pub struct Gatherer {
    given: Option<Size>,
    blank: Blank,
    pairs: bool,
    open: Open,
    /// What a heading, on this line, has said of the next board.
    stated: Option<(u64, Shape)>,
    /// What a label has said of it.
    role: Option<Role>,
    after_empty_line: bool,
    boards: u64,
    first_title: Option<u64>,
    count: Option<Count>,
    /// The line of a first board that is also the header which pandas writes.
    pandas_header: Option<u64>,
    has_warned_of_prefix: bool,
    pub gathered: Vec<Gathered>,
}

impl Gatherer {
    pub fn new(expected: Expected, pairs: bool) -> Self {
        Self { given: expected.size, blank: expected.blank.clone(), pairs, ..Self::default() }
    }

    pub fn boards(&self) -> u64 {
        self.boards
    }

    pub fn is_before_first_board(&self) -> bool {
        self.boards == 0 && matches!(self.open, Open::Nothing | Open::Heading(_))
    }

    /// Whether nothing that came before bears on the next board.
    pub fn is_idle(&self) -> bool {
        matches!(self.open, Open::Nothing)
            && self.stated.is_none()
            && self.role.is_none()
            && self.pandas_header.is_none()
    }

    pub fn count_boards(&mut self, boards: u64) {
        self.boards += boards;
        self.role = None;
        // A start's heading holds for its goal too.
        self.stated = self.stated.filter(|_| self.pairs && self.boards % 2 == 1);
        if let Some(line) = self.pandas_header.take() {
            let message = "read as a board, but this is also the header that pandas writes; if so, save with header=False";
            self.warn(line, message.into());
        }
    }

    pub fn skip_title(&mut self, number: u64) {
        self.first_title.get_or_insert(number);
    }

    fn warn(&mut self, line: u64, message: String) {
        self.gathered.push(Gathered::Warning(Warning { line, message }));
    }

    fn size(&self) -> Option<Size> {
        self.given.or(self.stated.and_then(|(_, (rows, cols))| Size::checked(rows, cols)))
    }

    fn expected(&self) -> Expected<'_> {
        Expected { size: self.size(), blank: &self.blank }
    }

    fn given_shape(&self) -> Option<Shape> {
        self.given.map(|size| (size.rows(), size.cols()))
    }

    fn lex<'t>(&self, text: &'t str) -> Lexed<'t> {
        match tokenize(text) {
            Ok(tokens) => {
                Lexed { text, cells: Cells::from_tokens(&tokens, self.expected()), tokens }
            }
            Err(fault) => Lexed { text, cells: Cells::unreadable(fault), tokens: Vec::new() },
        }
    }

    /// A pair's goal may have `?` for any tile, where it is on one line and is not as large a board without.
    fn clean(&self, text: &str) -> String {
        let text = clean(text, &self.blank);
        if !self.pairs || self.boards.is_multiple_of(2) || !text.contains('?') {
            return text;
        }
        let marked = text.replace('?', &ANY.to_string());
        let written = |text| Written {
            body: Body::Line(Cells::read(text, self.expected())),
            size: self.size(),
        };
        let plain_size = written(&text).board(&self.blank).map(|board| board.size()).ok();
        let is_loose = written(&marked).cells().is_ok_and(|(size, _)| Some(size) != plain_size);
        if is_loose { marked } else { text }
    }

    /// Takes a line that must be one board, or under `pairs` perhaps two.
    pub fn strict_line(&mut self, number: u64, text: &str) {
        let text = self.clean(text);
        let (name, mut text) = split_label(&text).unwrap_or(("", &text));
        self.role = Role::named_in(name);
        self.stated = None;
        if let Some((prefix, rest)) = split_size(text) {
            self.stated = Some((number, self.shape_of(number, prefix)));
            text = rest;
        }
        let mut line = self.lex(text);
        if line.cells.is_empty() {
            line.cells.fault = Some(ParseError::new("there are no tiles"));
        } else if line.leaves_bracket_open() {
            line.cells.fault.get_or_insert(ParseError::new("a bracket is never closed"));
        }
        self.whole_line(number, line.cells);
    }

    /// Takes any line.
    pub fn line(&mut self, number: u64, text: &str) {
        let text = self.clean(text);
        let Some(mut line) = self.without_label(number, &text) else { return };
        if let Some((prefix, rest)) = split_size(line.text) {
            self.close();
            let shape = self.shape_of(number, prefix);
            let cells = Cells::unreadable(ParseError::new("a size, but no board after it"));
            self.open = Open::Heading(Heading { line: number, form: Form::Crossed, shape, cells });
            line = self.lex(rest);
        }
        self.unlabelled_line(number, line);
    }

    /// The rows and columns that a size before the tiles means.
    fn shape_of(&mut self, number: u64, prefix: Prefix) -> Shape {
        let (rows, cols) = prefix.shape;
        if prefix.may_be_turned && self.given_shape() == Some((cols, rows)) {
            return (cols, rows);
        }
        if prefix.may_be_turned && self.given.is_none() && !self.has_warned_of_prefix {
            self.has_warned_of_prefix = true;
            let message = format!(
                "({rows}x{cols}) is read as {rows} rows of {cols}, but some programs put the width first; --size {rows}x{cols} or --size {cols}x{rows} settles it"
            );
            self.warn(number, message);
        }
        prefix.shape
    }

    /// What a line holds beside its label. `None` for a title, or a label alone.
    fn without_label<'t>(&mut self, number: u64, text: &'t str) -> Option<Lexed<'t>> {
        if let Some(role) = Role::of_line(text).filter(|_| self.pairs) {
            self.label(number, Some(role));
            return None;
        }
        let line = self.lex(text);
        let is_title = self.is_before_first_board()
            && is_title(text, &line.cells)
            && Heading::read(number, text, &line.cells, self.given).is_none()
            && split_size(text).is_none();
        if let Some((name, rest)) = split_label(text) {
            let role = Role::named_in(name);
            let rest = self.lex(rest);
            let opens_board = rest.leaves_bracket_open() && rest.cells.fault.is_none();
            if rest.cells.is_empty() && !opens_board {
                self.label(number, role);
                return None;
            }
            if opens_board || (rest.cells.all.width() >= 2 && !is_title) {
                if role.is_some() {
                    self.label(number, role);
                }
                return Some(rest);
            }
        }
        if is_title {
            self.skip_title(number);
            return None;
        }
        Some(line)
    }

    fn label(&mut self, number: u64, role: Option<Role>) {
        if !matches!(self.open, Open::Heading(_)) {
            self.close();
        }
        self.skip_title(number);
        self.role = role.filter(|_| self.pairs).or(self.role);
    }

    fn unlabelled_line(&mut self, number: u64, mut line: Lexed) {
        let after_empty_line = mem::replace(&mut self.after_empty_line, line.cells.is_empty());
        if matches!(&self.open, Open::Brackets(open) if open.takes(&line, after_empty_line)) {
            return self.bracketed_line(number, &line);
        }
        let opens_bracket = line.leaves_bracket_open();
        if line.cells.is_empty() && !opens_bracket {
            return;
        }
        if let Some(heading) = self.take_heading() {
            self.settle(heading, (!opens_bracket).then_some(&line.cells));
            // A size changes how the line's digits are read.
            line.cells = Cells::read(line.text, self.expected());
        }
        if opens_bracket {
            self.close();
            self.open = Open::Brackets(Brackets::new(number));
            self.bracketed_line(number, &line);
        } else if matches!(&self.open, Open::Grid(grid) if grid.takes(&line.cells, after_empty_line))
        {
            self.row_or_board(number, line.cells);
        } else {
            self.close();
            self.first_line(number, line);
        }
    }

    fn take_heading(&mut self) -> Option<Heading> {
        match mem::take(&mut self.open) {
            Open::Heading(heading) => return Some(heading),
            other => self.open = other,
        }
        None
    }

    fn bracketed_line(&mut self, number: u64, line: &Lexed) {
        let size = self.size();
        if let Open::Brackets(brackets) = &mut self.open {
            brackets.push(number, line, size);
            if brackets.is_complete {
                self.close();
            }
        }
    }

    /// A line that continues nothing, and leaves no bracket open.
    fn first_line(&mut self, number: u64, line: Lexed) {
        let size = self.size();
        if let Some(heading) = Heading::read(number, line.text, &line.cells, size)
            && (self.may_take_count() || heading.may_be_size(size))
        {
            self.open = Open::Heading(heading);
        } else if self.boards == 0
            && is_pandas_header(line.text)
            && size.is_none_or(|size| line.cells.all.certain() == size.cells())
        {
            self.whole_line(number, line.cells);
            self.pandas_header = Some(number);
        } else {
            self.row_or_board(number, line.cells);
        }
    }

    fn may_take_count(&self) -> bool {
        self.boards == 0 && self.count.is_none() && self.stated.is_none()
    }

    /// Decides what a heading was, now that the next line is known. `None` is an open bracket.
    fn settle(&mut self, heading: Heading, next: Option<&Cells>) {
        let given = self.given_shape();
        let is_crossed = heading.form == Form::Crossed;
        let is_packed_row = next
            .is_some_and(|next| heading.is_row_before(next) && is_row(next, given))
            && self.stated.is_none_or(|(_, (_, cols))| cols <= 5);
        let fits_row = next.is_some_and(|next| heading.fits_row(next, &self.blank))
            && given.is_none_or(|given| given == heading.shape);
        let fits_board = next.is_none_or(|next| heading.fits_board(next));
        let is_before_tiles = next.is_some_and(|next| {
            let width = next.all.width();
            is_row_of_some_size(next)
                || (width >= 2 && is_row(next, given))
                || (is_crossed && width >= 8)
        });
        if is_packed_row {
            self.row_or_board(heading.line, heading.cells);
        } else if heading.is_number() && !fits_row && self.may_take_count() {
            let cases = heading.shape.0 as u64;
            self.count = Some(Count { line: heading.line, cases, may_be_side: fits_board });
        } else if fits_row || fits_board || is_before_tiles {
            self.stated = Some((heading.line, heading.shape));
        } else if is_crossed && self.boards == 0 {
            self.skip_title(heading.line);
        } else {
            self.whole_line(heading.line, heading.cells);
        }
    }

    fn row_or_board(&mut self, number: u64, line: Cells) {
        if let Open::Nothing = self.open {
            let stated = self.stated.map(|(_, shape)| shape);
            let grid = Grid::new(stated.or(self.given_shape()), stated.is_some());
            if !grid.may_start_with(&line) {
                return self.whole_line(number, line);
            }
            self.open = Open::Grid(grid);
        }
        if let Open::Grid(grid) = &mut self.open {
            grid.push(number, line);
            if grid.is_complete() {
                self.close();
            }
        }
    }

    fn whole_line(&mut self, number: u64, line: Cells) {
        if !(self.pairs && is_two_boards(&line, self.size())) {
            return self.emit(number, Body::Line(line));
        }
        let mut start = line.all.0;
        start.retain(|&cell| cell != Cell::MaybeBlank);
        let goal = start.split_off(start.len() / 2);
        let [start, goal] = [start, goal].map(|cells| {
            let half = Cells { all: Row(cells), ..Cells::default() };
            Place::written(number, Body::Line(half), self.size())
        });
        self.count_boards(2);
        self.gathered.push(Gathered::Pair(start, goal));
    }

    fn emit(&mut self, number: u64, body: Body) {
        let (line, body) = match self.fault_of_heading() {
            Some((line, fault)) => (line, Body::Broken(fault)),
            None => (number, body),
        };
        let written = Written { body, size: self.size() };
        let role = self.role;
        self.count_boards(1);
        self.gathered.push(Gathered::Board { line, written, role });
    }

    /// Why no board can have the stated size, and the line that states it.
    fn fault_of_heading(&self) -> Option<(u64, ParseError)> {
        let (line, (rows, cols)) = self.stated?;
        let fault = match (Size::new(rows, cols), self.given) {
            (Err(fault), _) => fault,
            (Ok(stated), Some(given)) if stated != given => {
                let cause = format!("the size is stated as {stated}, but the size is {given}");
                ParseError::new(cause).settled_by(Setting::Size)
            }
            _ => return None,
        };
        Some((line, fault))
    }

    /// Ends whatever is open, complete or not.
    pub fn close(&mut self) {
        let board = match mem::take(&mut self.open) {
            Open::Nothing => None,
            Open::Grid(grid) => Some(grid.finish()),
            Open::Brackets(brackets) => brackets.finish(self.expected()),
            Open::Heading(heading) if heading.is_number() && self.may_take_count() => {
                let cases = heading.shape.0 as u64;
                self.count = Some(Count { line: heading.line, cases, may_be_side: cases <= 4 });
                None
            }
            Open::Heading(heading) if heading.form == Form::Crossed && self.boards == 0 => None,
            Open::Heading(heading) => Some((heading.line, Body::Line(heading.cells))),
        };
        if let Some((number, body)) = board {
            self.emit(number, body);
        }
    }

    /// Ends the input.
    pub fn finish(&mut self) {
        // Only a count of no cases can be the last line.
        if matches!(&self.open, Open::Heading(heading) if heading.shape.0 > 0)
            && let Some(heading) = self.take_heading()
        {
            self.whole_line(heading.line, heading.cells);
        }
        self.close();
        if let Some(line) = self.first_title.filter(|_| self.boards == 0) {
            let cause = "there are words here, but no board; tiles are numbers, not letters, as in 2 3 4 1 5 x 7 6 8, and a CSV file needs a `board` column and a row";
            self.emit(line, Body::Broken(ParseError::new(cause)));
        }
        let found = if self.pairs { self.boards.div_ceil(2) } else { self.boards };
        if let Some(Count { line, cases, may_be_side }) = self.count.take()
            && ![found, self.boards].contains(&cases)
            && !(may_be_side && found == 1)
        {
            self.warn(
                line,
                format!("skipped as a count of {cases} cases, but the input has {found}"),
            );
        }
    }
}

/// Gathers text that must be exactly one board, on one line or on several.
pub fn one_board(text: &str, expected: Expected) -> Written {
    // With a board counted, nothing is skipped as a title.
    let mut gatherer =
        Gatherer { boards: 1, has_warned_of_prefix: true, ..Gatherer::new(expected, false) };
    if text.trim().contains(['\n', '\r']) {
        for line in text.split(['\n', '\r']).filter(|line| !line.is_empty()) {
            if gatherer.gathered.len() < 2 {
                gatherer.line(0, line);
            }
        }
        gatherer.finish();
    } else {
        gatherer.strict_line(0, text);
    }
    let broken = |cause| Written { body: Body::Broken(ParseError::new(cause)), size: None };
    let has_more = gatherer.gathered.len() > 1;
    match gatherer.gathered.into_iter().next() {
        Some(Gathered::Board { written, .. })
            if has_more && written.board(expected.blank).is_ok() =>
        {
            broken("there is more than one board")
        }
        Some(Gathered::Board { written, .. }) => written,
        _ => broken("there are no tiles"),
    }
}

fn is_two_boards(line: &Cells, size: Option<Size>) -> bool {
    let count = line.all.certain();
    let half = count / 2;
    count.is_multiple_of(2)
        && size.map_or(square(half).is_some(), |size| half == size.cells())
        && !line.all.is_whole()
        && line.fault.is_none()
        && line.rows.iter().all(|row| row.certain() == half)
}

fn is_pandas_header(text: &str) -> bool {
    let fields = text.trim().split([',', ';', '\t']);
    [9, 16].contains(&fields.clone().count())
        && fields.enumerate().all(|(column, field)| field.parse() == Ok(column))
}
