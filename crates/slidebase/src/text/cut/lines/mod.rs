//! Gathers lines into boards, and skips what stands around them.

mod header;
mod tiles;

use std::mem;

use super::{
    brackets::{Brackets, Lexed},
    column::Column,
    grid::{Grid, is_row, is_row_of_some_size},
    heading::{Form, Heading, Stated},
    piece::{Content, Place},
};
use crate::{
    puzzle::{Blank, Size, square},
    support::{ParseError, Setting},
    text::{
        event::Warning,
        options::{Expected, ReadOptions},
        parse::{
            cells::{Cells, Row, depth_after},
            label::{Prefix, Role, is_title, split_label, split_size},
            words::{ANY, Cell, Token, clean, tokenize},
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
    /// A first line that counts up. Alone it is a board, but with more below it may be a header.
    CountingLine(u64, Cells),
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
    pub highest_name: Option<u16>,
    pairs: bool,
    /// Whether the options say that there is a header.
    expects_header: bool,
    /// Whether a header has been skipped, so that no later line can be one.
    has_header: bool,
    /// The number of fields in the last title.
    named_columns: usize,
    open: Open,
    column: Column,
    stated: Option<Stated>,
    /// Whether the last board had a stated size, so that the next one's is due.
    was_stated: bool,
    /// What a label has said of the next board.
    role: Option<Role>,
    after_empty_line: bool,
    boards: u64,
    first_title: Option<u64>,
    count: Option<Count>,
    /// The brackets that are open around boards or records, and the line of the outermost.
    depth: usize,
    list_line: u64,
    /// Whether the rest of the input is not to be read.
    pub has_ended: bool,
    /// What is yet to be said of that rest.
    pub if_more_follows: Option<&'static str>,
    pub gathered: Vec<Gathered>,
}

impl Gatherer {
    pub fn new(options: &ReadOptions) -> Self {
        let expected = options.expected();
        Self { pairs: options.pairs, expects_header: options.header, ..Self::expecting(expected) }
    }

    fn expecting(expected: Expected) -> Self {
        let Expected { size, blank, highest_name } = expected;
        Self { given: size, blank: blank.clone(), highest_name, ..Self::default() }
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
            && self.column.0.is_empty()
    }

    pub fn count_boards(&mut self, boards: u64) {
        self.boards += boards;
        self.role = None;
        self.was_stated = self.stated.is_some();
        // A start's heading holds for its goal too.
        self.stated = self.stated.filter(|_| self.pairs && self.boards % 2 == 1);
    }

    /// Follows the brackets of a line, or those between records.
    pub fn follow_brackets(&mut self, number: u64, tokens: &[Token]) {
        if self.depth == 0 {
            self.list_line = number;
        }
        self.depth = depth_after(tokens, self.depth).unwrap_or(0);
    }

    /// After an error in the brackets, nothing tells which of them are still open.
    pub fn forget_brackets(&mut self) {
        self.depth = 0;
    }

    pub fn skip_title(&mut self, number: u64) {
        self.first_title.get_or_insert(number);
    }

    fn size(&self) -> Option<Size> {
        self.given.or(self.stated.and_then(|Stated { shape, .. }| Size::checked(shape.0, shape.1)))
    }

    fn expected(&self) -> Expected<'_> {
        Expected { size: self.size(), blank: &self.blank, highest_name: self.highest_name }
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
            self.stated = Some(self.heading_of(number, prefix).stated());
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
        if !self.takes_as_tile(number, &text) {
            self.cleaned_line(number, &text);
        }
    }

    fn cleaned_line(&mut self, number: u64, text: &str) {
        if self.skips_as_header(text) {
            return self.skip_title(number);
        }
        let Some(mut line) = self.without_label(number, text) else { return };
        if let Some((prefix, rest)) = split_size(line.text) {
            self.close();
            self.open = Open::Heading(self.heading_of(number, prefix));
            line = self.lex(rest);
        }
        let tokens = line.tokens.clone();
        self.unlabelled_line(number, line);
        self.follow_brackets(number, &tokens);
    }

    /// A size before the tiles, turned round where only that agrees with the options.
    fn heading_of(&self, line: u64, Prefix { shape, may_be_turned }: Prefix) -> Heading {
        let turned = (shape.1, shape.0);
        let shape =
            if may_be_turned && self.given_shape() == Some(turned) { turned } else { shape };
        let cells = Cells::unreadable(ParseError::new("this size has no board after it"));
        Heading { line, form: Form::Crossed { may_be_turned }, shape, cells }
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
        let is_first = self.may_take_count();
        let has_two_columns = size.is_some_and(|size| size.cols() == 2);
        let is_size_due =
            self.stated.is_none() && (self.was_stated || (is_first && !has_two_columns));
        if is_size_due
            && line.text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).eq(["0", "0"])
        {
            self.has_ended = true;
            self.if_more_follows = Some("`0 0` has ended the input, so the rest is not read");
        } else if let Some(heading) = Heading::read(number, line.text, &line.cells, size)
            && (is_first || heading.may_be_size(size))
        {
            self.open = Open::Heading(heading);
        } else if is_first && !self.has_header && self.role.is_none() && self.counts_up(line.text) {
            self.open = Open::CountingLine(number, line.cells);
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
        let is_crossed = heading.is_crossed();
        let is_packed_row = next
            .is_some_and(|next| heading.is_row_before(next) && is_row(next, given))
            && self.stated.is_none_or(|stated| stated.shape.1 <= 5);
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
            self.stated = Some(heading.stated());
        } else if is_crossed && self.boards == 0 {
            self.skip_title(heading.line);
        } else {
            self.whole_line(heading.line, heading.cells);
        }
    }

    fn row_or_board(&mut self, number: u64, line: Cells) {
        if let Open::Nothing = self.open {
            let stated = self.stated.map(|stated| stated.shape);
            // Tiles with names of their own cannot show that a heading is wrong.
            let may_be_wrong = stated.is_some() && self.highest_name.is_none();
            let grid = Grid::new(stated.or(self.given_shape()), may_be_wrong);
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
            let (line, written) = self.written(number, Body::Line(half));
            Place { line, content: Content::Written(written) }
        });
        self.count_boards(2);
        self.gathered.push(Gathered::Pair(start, goal));
    }

    fn emit(&mut self, number: u64, body: Body) {
        // Broken lines may have held any number of boards, so a count can no longer be checked.
        if matches!(body, Body::Broken(_)) {
            self.count = None;
        }
        let (line, written) = self.written(number, body);
        let role = self.role;
        self.count_boards(1);
        self.gathered.push(Gathered::Board { line, written, role });
    }

    /// A board and its line, or else the fault and the line of the size that was stated for it.
    fn written(&self, number: u64, body: Body) -> (u64, Written) {
        let fault =
            self.stated.and_then(|stated| Some((stated.line, stated.size(self.given).err()?)));
        let (line, body) =
            fault.map_or((number, body), |(line, fault)| (line, Body::Broken(fault)));
        (line, Written { body, size: self.size() })
    }

    fn refuse(&mut self, line: u64, cause: impl Into<String>) {
        self.emit(line, Body::Broken(ParseError::new(cause)));
    }

    /// Ends whatever is open, complete or not.
    pub fn close(&mut self) {
        self.close_column();
        let board = match mem::take(&mut self.open) {
            Open::Nothing => None,
            Open::Grid(grid) => Some(grid.finish()),
            Open::Brackets(brackets) => {
                let is_complete = brackets.is_complete;
                let board = brackets.finish(self.expected());
                if board.is_some() && !is_complete {
                    self.forget_brackets();
                }
                board
            }
            Open::CountingLine(line, cells) => {
                let mut cause =
                    "this line counts up, so it could be a header or a board".to_string();
                if self.pairs && is_two_boards(&cells, self.size()) {
                    self.count_boards(1);
                } else if self.pairs {
                    // Whether each later board is a start or a goal depends on which it is.
                    self.has_ended = true;
                    cause += ", and no pair can be read";
                }
                Some((line, Body::Broken(ParseError::new(cause).settled_by(Setting::Header))))
            }
            Open::Heading(heading) if heading.is_number() && self.may_take_count() => {
                let cases = heading.shape.0 as u64;
                self.count = Some(Count { line: heading.line, cases, may_be_side: cases <= 4 });
                None
            }
            Open::Heading(heading) if heading.is_crossed() && self.boards == 0 => None,
            Open::Heading(heading) => Some((heading.line, Body::Line(heading.cells))),
        };
        if let Some((number, body)) = board {
            self.emit(number, body);
        }
    }

    /// Ends the input.
    pub fn finish(&mut self) {
        self.close_column();
        match mem::take(&mut self.open) {
            // Only a count of no cases can be the last line.
            Open::Heading(Heading { line, cells, shape: (1.., _), .. })
            | Open::CountingLine(line, cells) => self.whole_line(line, cells),
            open => self.open = open,
        }
        self.close();
        if self.depth > 0 {
            self.refuse(self.list_line, "this list is never closed; is the input cut off?");
        }
        if let Some(line) = self.first_title.filter(|_| self.boards == 0) {
            let cause = "there are words here, but no board; tiles are numbers, not letters, as in 2 3 4 1 5 x 7 6 8, and a CSV file needs a `board` column and a row";
            self.refuse(line, cause);
        }
        let found = if self.pairs { self.boards.div_ceil(2) } else { self.boards };
        if let Some(Count { line, cases, may_be_side }) = self.count.take()
            && ![found, self.boards].contains(&cases)
            && !(may_be_side && found == 1)
        {
            let message =
                format!("this is read as a count of {cases} boards, but the input has {found}");
            if found < cases {
                self.refuse(line, format!("{message}; is it cut off?"));
            } else {
                self.gathered.push(Gathered::Warning(Warning { line, message }));
            }
        }
    }
}

/// Gathers text that must be exactly one board, on one line or on several.
pub fn one_board(text: &str, expected: Expected) -> Written {
    // With a board counted, nothing is skipped as a title.
    let mut gatherer = Gatherer { boards: 1, ..Gatherer::expecting(expected) };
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
