//! The board that some cells make, or why they make none.

use super::{
    cells::{Cells, Row},
    words::Cell,
};
use crate::{
    puzzle::{Board, MAX_CELLS, Size, out_of_range},
    support::{ParseError, Setting},
    text::{
        labels::Labels,
        options::{Blank, Expected},
    },
};

/// Rows and columns, of a size that need not be supported.
pub type Shape = (usize, usize);

/// All the cells of one board, as the cutter has gathered them.
#[derive(Clone, Debug)]
pub struct Written {
    pub body: Body,
    /// From the options, or else from a heading.
    pub size: Option<Size>,
}

#[derive(Clone, Debug)]
pub enum Body {
    /// One line, which may mark rows.
    Line(Cells),
    /// Rows that each had a line of their own.
    Rows(Vec<Row>),
    /// The cutter could tell that they make no board.
    Broken(ParseError),
}

/// A board, and what its tiles were called if that was not their own numbers.
#[derive(Clone, Debug)]
pub struct Parsed {
    pub board: Board,
    pub labels: Option<Box<Labels>>,
}

impl Written {
    pub fn parse(&self, blank: &Blank) -> Result<Parsed, ParseError> {
        let expected = Expected { size: self.size, blank };
        match &self.body {
            Body::Line(line) => from_line(line, expected),
            Body::Rows(rows) => {
                let size = size_of_rows(rows, self.size)?;
                fill(size, &joined(rows), self.size.is_some(), blank)
            }
            Body::Broken(fault) => Err(fault.clone()),
        }
    }

    /// Its size and that many cells, whatever their numbers.
    pub fn cells(&self) -> Result<(Size, Vec<Cell>), ParseError> {
        let (size, row) = match &self.body {
            Body::Line(line) => (size_of_line(line, self.size)?, line.all.clone()),
            Body::Rows(rows) => (size_of_rows(rows, self.size)?, joined(rows)),
            Body::Broken(fault) => return Err(fault.clone()),
        };
        Ok((size, without_spare_marks(&row, size)))
    }
}

/// The size that a bare count of tiles stands for: a square, from 3x3 up.
pub fn square(count: usize) -> Option<Result<Size, ParseError>> {
    let side = count.isqrt();
    (side >= 3 && side * side == count).then(|| Size::new(side, side))
}

/// The board that one line holds, perhaps after an index or before a length.
pub fn from_line(line: &Cells, expected: Expected) -> Result<Parsed, ParseError> {
    let error = match from_all_cells(line, expected) {
        Ok(parsed) => return Ok(parsed),
        Err(error) => error,
    };
    let count = line.all.certain();
    let is_rectangle = line.all.is_whole() && (2..count).any(|rows| count.is_multiple_of(rows));
    if line.is_packed || is_rectangle || square(count.saturating_sub(1)).is_none() {
        return Err(error);
    }
    let after_index = from_all_cells(&without_number(line, End::First), expected);
    let before_length = from_all_cells(&without_number(line, End::Last), expected);
    let is_square = |size: Size| size.rows() == size.cols();
    match (after_index, before_length) {
        (Ok(_), Ok(_)) => Err(ParseError::new(
            "one number too many, which could be an index or a length; leave it out",
        )),
        (Ok(parsed), _) | (_, Ok(parsed)) if is_square(parsed.board.size()) => Ok(parsed),
        _ => Err(error),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    First,
    Last,
}

fn without_number(line: &Cells, end: End) -> Cells {
    let shorten = |row: &mut Row| {
        let mut numbers = (0..row.0.len()).filter(|&index| row.0[index] != Cell::MaybeBlank);
        let index = if end == End::First { numbers.next() } else { numbers.next_back() };
        if let Some(index) = index {
            row.0.remove(index);
        }
    };
    let mut line = line.clone();
    shorten(&mut line.all);
    let row = if end == End::First { line.rows.first_mut() } else { line.rows.last_mut() };
    if let Some(row) = row {
        shorten(row);
    }
    line.rows.retain(|row| row.certain() > 0);
    if line.rows.len() < 2 {
        line.rows.clear();
    }
    line
}

fn from_all_cells(line: &Cells, expected: Expected) -> Result<Parsed, ParseError> {
    let size = size_of_line(line, expected.size)?;
    let is_size_sure = expected.size.is_some() || square(size.cells()) == Some(Ok(size));
    fill(size, &line.all, is_size_sure, expected.blank)
}

fn size_of_line(line: &Cells, given: Option<Size>) -> Result<Size, ParseError> {
    if let Some(fault) = &line.fault {
        return Err(fault.clone());
    }
    if !line.rows.is_empty() {
        return size_of_rows(&line.rows, given);
    }
    let counts = [count_with_blank(&line.all), line.all.certain()];
    let size = match given {
        Some(size) => counts.contains(&size.cells()).then_some(Ok(size)),
        None => counts.into_iter().find_map(square),
    };
    size.unwrap_or_else(|| Err(wrong_count(line, given)))
}

/// A mark that could be the blank is none where the cells are enough without it.
fn without_spare_marks(row: &Row, size: Size) -> Vec<Cell> {
    let mut cells = row.0.clone();
    if row.certain() == size.cells() {
        cells.retain(|&cell| cell != Cell::MaybeBlank);
    }
    cells
}

fn joined(rows: &[Row]) -> Row {
    Row(rows.iter().flat_map(|row| &row.0).copied().collect())
}

fn takes_maybe_blank(row: &Row) -> bool {
    !row.has_blank() && row.maybe_blanks() == 1
}

fn count_with_blank(row: &Row) -> usize {
    row.certain() + usize::from(takes_maybe_blank(row))
}

fn size_of_rows(rows: &[Row], given: Option<Size>) -> Result<Size, ParseError> {
    let all = joined(rows);
    let are_even = |widths: &[usize]| widths.iter().all(|&width| width == widths[0]);
    let mut widths: Vec<usize> = rows.iter().map(Row::certain).collect();
    if !are_even(&widths) && takes_maybe_blank(&all) {
        widths = rows.iter().map(Row::width).collect();
    }
    if !are_even(&widths) {
        return Err(uneven(&all, &widths));
    }
    if [9, 16].contains(&widths[0]) && rows.iter().all(Row::has_blank) {
        return Err(ParseError::new("several boards stand together; give each a line of its own"));
    }
    let found = Size::new(rows.len(), widths[0])?;
    match given {
        Some(given) if given != found => {
            let cause = format!("the rows make a {found} board, but the size is {given}");
            Err(ParseError::new(cause).settled_by(Setting::Size))
        }
        _ => Ok(found),
    }
}

/// `row` has the size's number of cells, or one fewer and a single candidate for the blank.
fn fill(size: Size, row: &Row, is_size_sure: bool, blank: &Blank) -> Result<Parsed, ParseError> {
    let cells = without_spare_marks(row, size);
    if cells.contains(&Cell::Any) {
        return Err(ParseError::new("`?` belongs in a goal; a board shows every tile"));
    }
    let numbering = Numbering::of(&cells, size, blank);
    let is_highest_blank = *blank == Blank::Usual && numbering.blank > 0;
    if is_highest_blank && !is_size_sure {
        let highest = size.cells();
        let cause = format!(
            "no blank: is the board cut short? If {highest} stands for the blank, state the size {size}"
        );
        return Err(ParseError::new(cause).settled_by(Setting::Size));
    }
    let mut tiles = Vec::new();
    for cell in cells {
        let Cell::Tile(number) = cell else {
            tiles.push(0);
            continue;
        };
        let tile = numbering.tile(number);
        if tile >= size.cells() as u64 {
            return Err(out_of_range(number, size));
        }
        tiles.push(tile as u8);
    }
    let board = Board::new(size, &tiles).map_err(|error| numbering.explain(error, &tiles))?;
    Ok(Parsed { board, labels: numbering.labels(size) })
}

/// How a user's numbers run: from 0 or from 1, and past the one that stands for the blank.
#[derive(Clone, Copy)]
struct Numbering {
    first: u64,
    blank: u64,
}

impl Numbering {
    /// No tile has this number.
    const MARK: u64 = u64::MAX;

    fn of(cells: &[Cell], size: Size, blank: &Blank) -> Self {
        let has_zero = cells.contains(&Cell::Tile(0));
        let highest = size.cells() as u64;
        let has_usual_blank = has_zero || cells.contains(&Cell::MaybeBlank);
        let first = u64::from(!has_zero);
        match blank {
            Blank::Number(number) => Self { first, blank: (*number).into() },
            Blank::Mark(_) => Self { first, blank: Self::MARK },
            Blank::Usual if !has_usual_blank && cells.contains(&Cell::Tile(highest)) => {
                Self { first: 1, blank: highest }
            }
            Blank::Usual => Self { first: 0, blank: 0 },
        }
    }

    fn tile(self, number: u64) -> u64 {
        if number == self.blank && number != Self::MARK {
            return 0;
        }
        (number - self.first).saturating_add(u64::from(number < self.blank))
    }

    fn label(self, tile: u64) -> u64 {
        let number = (tile + self.first).saturating_sub(1);
        number + u64::from(number >= self.blank)
    }

    fn is_plain(self, size: Size) -> bool {
        (1..size.cells() as u64).all(|tile| self.label(tile) == tile)
    }

    fn labels(self, size: Size) -> Option<Box<Labels>> {
        let label_of = |tile: usize| self.label(tile as u64) as u16;
        (!self.is_plain(size)).then(|| Box::new(Labels::from_fn(size, label_of)))
    }

    /// Adds what the numbering has to do with tiles that make no board.
    fn explain(self, error: ParseError, tiles: &[u8]) -> ParseError {
        let blanks = tiles.iter().filter(|&&tile| tile == 0).count();
        let lacks_highest = !tiles.contains(&((tiles.len() - 1) as u8));
        if self.blank == 0 && blanks == 2 && lacks_highest {
            let cause = format!(
                "{error}; a board has no walls, and if its tiles count from 0, name the blank"
            );
            return ParseError::new(cause).settled_by(Setting::Blank);
        }
        if self.label(1) != 1 || (1..tiles.len() as u64).contains(&self.blank) {
            return error.within("with the tiles numbered from 1");
        }
        error
    }
}

fn uneven(all: &Row, widths: &[usize]) -> ParseError {
    if !all.has_blank() && all.maybe_blanks() > 1 {
        return no_blank(all, false);
    }
    let widths: Vec<_> = widths.iter().take(8).map(usize::to_string).collect();
    let mut cause = format!("the rows differ in length: {} tiles", widths.join(", "));
    if !all.has_blank() {
        cause += ", and there is no blank; if it is drawn as a gap, write it as 0 or x";
    }
    ParseError::new(cause)
}

fn no_blank(row: &Row, is_packed: bool) -> ParseError {
    let count = if row.certain() == 8 { "eight".into() } else { row.certain().to_string() };
    let advice = match row.maybe_blanks() {
        0 if is_packed => "did a spreadsheet drop a leading 0?",
        0 | 1 => "a gap cannot be read, so write it as 0 or x",
        _ => "it could be in several places, so write it as 0 or x",
    };
    ParseError::new(format!("{count} tiles and no blank: {advice}"))
}

fn wrong_count(line: &Cells, size: Option<Size>) -> ParseError {
    let row = &line.all;
    let count = count_with_blank(row);
    let is_one_short = match size {
        Some(size) => row.certain() + 1 == size.cells(),
        None => square(row.certain() + 1).is_some(),
    };
    if is_one_short && !row.has_blank() {
        return no_blank(row, line.is_packed);
    }
    if count == 1 {
        return ParseError::new(
            "1 tile is no board; where each tile has a line, the lines may list each tile's cell, so they are not read",
        );
    }
    if let Some(size) = size {
        return ParseError::new(format!("{count} tiles, but {size} needs {}", size.cells()));
    }
    if count > MAX_CELLS {
        return ParseError::new(format!(
            "{count} tiles, but a board has at most {MAX_CELLS} cells"
        ));
    }
    let cause = format!("{count} tiles, but 3x3 needs 9, 4x4 needs 16, and so on");
    let divisors = (2..count).filter(|&rows| count.is_multiple_of(rows));
    let sizes: Vec<_> = divisors.map(|rows| format!("{rows}x{}", count / rows)).collect();
    if sizes.is_empty() {
        return ParseError::new(cause);
    }
    let cause = format!("{cause}; for {}, state the size", sizes.join(" or "));
    ParseError::new(cause).settled_by(Setting::Size)
}
