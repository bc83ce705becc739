//! Gathers lines into boards, and skips what stands around them.

use super::{
    grid::{Bracketed, Grid, Shape, is_row, is_row_of_some_size},
    heading::{Form, Heading, Role, is_title, split_label, split_size},
    line::{Cells, Row, from_line, square},
    words::{Cell, Token, clean, tokenize},
};
use crate::{
    puzzle::{Board, Size},
    support::ParseError,
};

pub(crate) enum Gathered {
    Board(u64, Result<Board, ParseError>, Option<Role>),
    /// A start and its goal on one line.
    Pair(u64, Result<(Board, Board), ParseError>),
    Warning(u64, String),
}

#[derive(Clone, Debug, Default)]
enum Open {
    #[default]
    Nothing,
    Heading(Heading),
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
pub(crate) struct Gatherer {
    given: Option<Size>,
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
    pub gathered: Vec<Gathered>,
}

impl Gatherer {
    pub fn new(given: Option<Size>, pairs: bool) -> Self {
        Self { given, pairs, ..Self::default() }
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
            self.gathered.push(Gathered::Warning(line, message.into()));
        }
    }

    pub fn skip_title(&mut self, number: u64) {
        self.first_title.get_or_insert(number);
    }

    fn size(&self) -> Option<Size> {
        self.given.or_else(|| self.stated.and_then(|(_, (rows, cols))| Size::new(rows, cols).ok()))
    }

    fn given_shape(&self) -> Option<Shape> {
        self.given.map(|size| (size.rows(), size.cols()))
    }

    /// Takes a line that must be one board, or under `pairs` perhaps two.
    pub fn strict_line(&mut self, number: u64, text: &str) {
        let text = clean(text);
        let (name, text) = split_label(&text).unwrap_or(("", &text));
        let (stated, text) =
            split_size(text).map_or((None, text), |(shape, rest)| (Some((number, shape)), rest));
        (self.role, self.stated) = (Role::named_in(name), stated);
        let (tokens, mut line) = self.lex(text);
        if line.is_empty() {
            line.fault = Some(ParseError::new("there are no tiles"));
        } else if Bracketed::start(0, &tokens).is_some() {
            line.fault.get_or_insert(ParseError::new("a bracket is never closed"));
        }
        self.whole_line(number, &line);
    }

    fn lex<'t>(&self, text: &'t str) -> (Vec<Token<'t>>, Cells) {
        match tokenize(text) {
            Ok(tokens) => {
                let line = Cells::from_tokens(&tokens, self.size());
                (tokens, line)
            }
            Err(fault) => (Vec::new(), Cells::unreadable(fault)),
        }
    }

    pub fn line(&mut self, number: u64, text: &str) {
        let cleaned = clean(text);
        let (mut text, mut lexed) = (&*cleaned, self.lex(&cleaned));
        let is_title = self.is_before_first_board()
            && is_title(text, &lexed.1)
            && Heading::read(number, text, &lexed.1, self.given).is_none()
            && split_size(text).is_none();
        if let Some(role) = Role::of_line(text).filter(|_| self.pairs) {
            return self.label(number, Some(role));
        }
        if let Some((name, rest)) = split_label(text) {
            let (tokens, line) = self.lex(rest);
            let opens = Bracketed::start(number, &tokens).is_some() && line.fault.is_none();
            if line.is_empty() && !opens {
                return self.label(number, Role::named_in(name));
            }
            if opens || (line.all.width() >= 2 && !is_title) {
                if let role @ Some(_) = Role::named_in(name) {
                    self.label(number, role);
                }
                (text, lexed) = (rest, (tokens, line));
            }
        }
        if is_title && text.len() == cleaned.len() {
            return self.skip_title(number);
        }
        if let Some((shape, rest)) = split_size(text) {
            self.interrupt();
            self.open = Open::Heading(Heading {
                line: number,
                form: Form::Crossed,
                shape,
                cells: Cells::unreadable(ParseError::new("a size, but no board after it")),
            });
            (text, lexed) = (rest, self.lex(rest));
        }
        self.unlabelled_line(number, text, &lexed.0, lexed.1);
    }

    fn label(&mut self, number: u64, role: Option<Role>) {
        if !matches!(self.open, Open::Heading(_)) {
            self.interrupt();
        }
        self.skip_title(number);
        self.role = role.filter(|_| self.pairs).or(self.role);
    }

    fn unlabelled_line(&mut self, number: u64, text: &str, tokens: &[Token], mut line: Cells) {
        let after_empty_line = std::mem::replace(&mut self.after_empty_line, line.is_empty());
        if !matches!(&self.open, Open::Brackets(open) if open.takes(tokens, &line, after_empty_line))
        {
            let brackets = Bracketed::start(number, tokens);
            if line.is_empty() && brackets.is_none() {
                return;
            }
            match std::mem::take(&mut self.open) {
                Open::Heading(heading) => {
                    self.settle(heading, brackets.is_none().then_some(&line));
                    line = Cells::read(text, self.size());
                }
                other => self.open = other,
            }
            let Some(brackets) = brackets else {
                return self.plain_line(number, text, line, after_empty_line);
            };
            self.interrupt();
            self.open = Open::Brackets(brackets);
        }
        let size = self.size();
        if let Open::Brackets(brackets) = &mut self.open {
            brackets.push(number, text, tokens, &line, size);
            if brackets.is_complete() {
                self.interrupt();
            }
        }
    }

    /// A line with content that leaves no bracket open.
    fn plain_line(&mut self, number: u64, text: &str, line: Cells, after_empty_line: bool) {
        if !matches!(&self.open, Open::Grid(grid) if grid.takes(&line, after_empty_line)) {
            self.interrupt();
            let heading = Heading::read(number, text, &line, self.size());
            if let Some(heading) =
                heading.filter(|heading| self.may_take_count() || heading.may_be_size(self.size()))
            {
                return self.open = Open::Heading(heading);
            }
            if self.boards == 0
                && is_pandas_header(text)
                && self.size().is_none_or(|size| line.all.certain() == size.cells())
            {
                self.whole_line(number, &line);
                return self.pandas_header = Some(number);
            }
        }
        self.row_or_board(number, line);
    }

    fn may_take_count(&self) -> bool {
        self.boards == 0 && self.count.is_none() && self.stated.is_none()
    }

    /// Decides what a heading was, now that the next line is known. `None` is an open bracket.
    fn settle(&mut self, heading: Heading, next: Option<&Cells>) {
        let (given, shape) = (self.given_shape(), heading.shape);
        let has_next = |fits: &dyn Fn(&Cells) -> bool| next.is_some_and(fits);
        let is_side =
            has_next(&|next| heading.fits_row(next)) && given.is_none_or(|given| given == shape);
        let is_before_grid = next.is_none_or(|next| {
            is_row_of_some_size(next) || (next.all.width() >= 2 && is_row(next, given))
        });
        let (is_number, fits_board) = (
            matches!(heading.form, Form::Number { .. }),
            has_next(&|next| heading.fits_board(next)),
        );
        if has_next(&|next| heading.is_row_before(next) && is_row(next, given))
            && self.stated.is_none_or(|(_, (_, cols))| cols <= 5)
        {
            self.row_or_board(heading.line, heading.cells);
        } else if is_number && !is_side && self.may_take_count() {
            self.count = Some(Count {
                line: heading.line,
                cases: shape.0 as u64,
                may_be_side: fits_board || next.is_none(),
            });
        } else if is_side
            || is_before_grid
            || fits_board
            || (heading.form == Form::Crossed && has_next(&|next| next.all.width() >= 8))
        {
            self.stated = Some((heading.line, shape));
        } else if heading.form == Form::Crossed && self.boards == 0 {
            self.skip_title(heading.line);
        } else {
            self.whole_line(heading.line, &heading.cells);
        }
    }

    fn row_or_board(&mut self, number: u64, line: Cells) {
        if let Open::Nothing = self.open {
            let stated = self.stated.map(|(_, shape)| shape);
            match Grid::start(number, &line, stated.or(self.given_shape()), stated.is_some()) {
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
        let (count, size) = (line.all.certain(), self.size());
        let is_two_boards = count.is_multiple_of(2)
            && size.map_or(square(count / 2).is_some(), |size| count == 2 * size.cells());
        if !(self.pairs
            && is_two_boards
            && !line.all.is_whole()
            && line.fault.is_none()
            && line.rows.iter().all(|row| 2 * row.certain() == count))
        {
            return self.emit(number, from_line(line, size));
        }
        let half = |skipped| {
            let tiles = line.all.tiles().skip(skipped).take(count / 2).map(Cell::Tile);
            from_line(&Cells { all: Row(tiles.collect()), ..Cells::default() }, size)
        };
        let pair = half(0).and_then(|start| Ok((start, half(count / 2)?)));
        self.count_boards(2);
        self.gathered.push(Gathered::Pair(number, pair));
    }

    fn emit(&mut self, mut number: u64, mut board: Result<Board, ParseError>) {
        if let Some((line, (rows, cols))) = self.stated {
            match (Size::new(rows, cols), board.as_ref().map(Board::size)) {
                (Err(error), _) => (number, board) = (line, Err(error)),
                (Ok(stated), Ok(found)) if stated != found => {
                    (number, board) = (
                        line,
                        Err(ParseError::new(format!(
                            "the size is stated as {stated}, but the board is {found}"
                        ))),
                    );
                }
                _ => {}
            }
        }
        let role = self.role;
        self.count_boards(1);
        self.gathered.push(Gathered::Board(number, board, role));
    }

    /// Ends whatever is open, complete or not.
    pub fn interrupt(&mut self) {
        if matches!(self.open, Open::Nothing) {
            return;
        }
        let ended = match std::mem::take(&mut self.open) {
            Open::Nothing => None,
            Open::Grid(grid) => {
                let may_have_gap =
                    grid.lacks_blank() && self.stated.is_some_and(|(_, (rows, cols))| rows != cols);
                let (line, board) = grid.finish(self.size());
                let with_advice = |error| {
                    ParseError::new(format!(
                        "{error}; if the blank is drawn as a gap, write it as 0 or x"
                    ))
                };
                Some((line, if may_have_gap { board.map_err(with_advice) } else { board }))
            }
            Open::Brackets(brackets) => brackets.finish(self.size()),
            Open::Heading(Heading {
                line, form: Form::Number { .. }, shape: (cases, _), ..
            }) if self.may_take_count() => {
                self.count = Some(Count { line, cases: cases as u64, may_be_side: cases <= 4 });
                None
            }
            Open::Heading(Heading { form: Form::Crossed, .. }) if self.boards == 0 => None,
            Open::Heading(heading) => Some((heading.line, from_line(&heading.cells, self.given))),
        };
        if let Some((number, board)) = ended {
            self.emit(number, board);
        }
    }

    pub fn finish(&mut self) {
        match std::mem::take(&mut self.open) {
            Open::Heading(heading) if heading.shape.0 > 0 => {
                self.whole_line(heading.line, &heading.cells)
            }
            other => self.open = other,
        }
        self.interrupt();
        if let Some(line) = self.first_title.filter(|_| self.boards == 0) {
            let cause = "there are words here, but no board; tiles are numbers, not letters, as in 2 3 4 1 5 x 7 6 8";
            self.emit(line, Err(ParseError::new(cause)));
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

/// Reads text that must be exactly one board, on one line or on several.
pub(crate) fn one_board(text: &str, size: Option<Size>) -> Result<Board, ParseError> {
    // With a board counted, nothing is skipped as a title.
    let mut gatherer = Gatherer { boards: 1, ..Gatherer::new(size, false) };
    if text.trim().contains(['\n', '\r']) {
        let mut lines = text.split(['\n', '\r']).filter(|line| !line.is_empty());
        while let (0 | 1, Some(line)) = (gatherer.gathered.len(), lines.next()) {
            gatherer.line(0, line);
        }
        gatherer.finish();
    } else {
        gatherer.strict_line(0, text);
    }
    match &gatherer.gathered[..] {
        [Gathered::Board(_, board, _)] | [Gathered::Board(_, board @ Err(_), _), ..] => {
            board.clone()
        }
        [] => Err(ParseError::new("there are no tiles")),
        _ => Err(ParseError::new("there is more than one board")),
    }
}

/// The likeliest number of tiles in a text.
pub(crate) fn width_of(text: &str, size: Option<Size>) -> usize {
    Cells::read(&clean(text), size).all.width()
}

fn is_pandas_header(text: &str) -> bool {
    let mut fields = text.trim().split([',', ';', '\t']);
    [9, 16].contains(&fields.clone().count())
        && (0..).zip(&mut fields).all(|(column, field)| field.parse() == Ok(column))
}
