//! The board that some cells make, or why they make none.

use super::{
    cells::{Cells, Row},
    words::Cell,
};
use crate::{
    puzzle::{BLANK, Blank, Board, Puzzle, Size, Target, out_of_range, size_of_cells, square},
    support::{ParseError, Setting},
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

impl Written {
    /// The puzzle that it makes with this goal.
    pub fn puzzle(&self, goal: &Target, blank: &Blank) -> Result<Puzzle, ParseError> {
        let given = Given { size: self.size, goal, blank };
        match &self.body {
            Body::Line(line) => from_line(line, given),
            Body::Rows(rows) => {
                let size = size_of_rows(rows, self.size)?;
                fill(size, &joined(rows), self.size.is_some(), given)
            }
            Body::Broken(fault) => Err(fault.clone()),
        }
    }

    /// The board of distinct tiles that it is.
    pub fn board(&self, blank: &Blank) -> Result<Board, ParseError> {
        Ok(self.puzzle(&Target::default(), blank)?.board)
    }

    /// Its size and that many cells, whatever their numbers. `None` is a `?`.
    pub fn cells(&self) -> Result<(Size, Vec<Option<i64>>), ParseError> {
        let (size, row) = match &self.body {
            Body::Line(line) => (size_of_line(line, self.size)?, line.all.clone()),
            Body::Rows(rows) => (size_of_rows(rows, self.size)?, joined(rows)),
            Body::Broken(fault) => return Err(fault.clone()),
        };
        Ok((size, numbers(&row, size)?))
    }
}

/// What is known of a puzzle beside its cells.
#[derive(Clone, Copy)]
struct Given<'a> {
    size: Option<Size>,
    goal: &'a Target,
    blank: &'a Blank,
}

/// The puzzle that one line holds, perhaps after an index or before a length.
fn from_line(line: &Cells, given: Given) -> Result<Puzzle, ParseError> {
    let error = match from_all_cells(line, given) {
        Ok(puzzle) => return Ok(puzzle),
        Err(error) => error,
    };
    let count = line.all.certain();
    let is_rectangle = line.all.is_whole() && (2..count).any(|rows| count.is_multiple_of(rows));
    let has_one_too_many = square(count.saturating_sub(1)).is_some();
    if line.is_packed || is_rectangle || !has_one_too_many || !given.goal.has_distinct_tiles() {
        return Err(error);
    }
    let after_index = from_all_cells(&without_number(line, End::First), given);
    let before_length = from_all_cells(&without_number(line, End::Last), given);
    let is_square = |size: Size| size.rows() == size.cols();
    match (after_index, before_length) {
        (Ok(_), Ok(_)) => Err(ParseError::new(
            "there is one number too many, which could be an index or a length; leave it out",
        )),
        (Ok(puzzle), _) | (_, Ok(puzzle)) if is_square(puzzle.board.size()) => Ok(puzzle),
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

fn from_all_cells(line: &Cells, given: Given) -> Result<Puzzle, ParseError> {
    let size = size_of_line(line, given.size)?;
    let is_size_sure = given.size.is_some() || square(size.cells()) == Some(Ok(size));
    fill(size, &line.all, is_size_sure, given)
}

fn size_of_line(line: &Cells, given: Option<Size>) -> Result<Size, ParseError> {
    if let Some(fault) = &line.fault {
        return Err(fault.clone());
    }
    if !line.rows.is_empty() {
        return size_of_rows(&line.rows, given);
    }
    let counts = [count_with_blank(&line.all), line.all.certain()];
    let fits = |count: usize| given.map_or(square(count).is_some(), |size| size.cells() == count);
    match counts.into_iter().find(|&count| fits(count)) {
        Some(count) => size_of_cells(count, given),
        None => {
            check_slips(line, given)?;
            size_of_cells(counts[0], given)
        }
    }
}

/// The cells as numbers, with `None` for `?`.
fn numbers(row: &Row, size: Size) -> Result<Vec<Option<i64>>, ParseError> {
    // A mark that could be the blank is none where the cells are enough without it.
    let is_enough = row.certain() == size.cells();
    let cells = row.0.iter().filter(|&&cell| !(is_enough && cell == Cell::MaybeBlank));
    let number = |cell: &Cell| match *cell {
        Cell::Tile(number) => number.try_into().map(Some).map_err(|_| out_of_range(number, size)),
        Cell::Any => Ok(None),
        _ => Ok(Some(BLANK)),
    };
    cells.map(number).collect()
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
        return Err(ParseError::new("there are several boards here; give each a line of its own"));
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
fn fill(size: Size, row: &Row, is_size_sure: bool, given: Given) -> Result<Puzzle, ParseError> {
    let Some(cells) = numbers(row, size)?.into_iter().collect::<Option<Vec<_>>>() else {
        return Err(ParseError::new("`?` belongs in a goal; a board shows every tile"));
    };
    let is_size_sure = is_size_sure || given.goal.size() == Some(size);
    if !is_size_sure && given.blank.is_highest_of(&cells) {
        let highest = size.cells();
        let cause = format!(
            "no blank: is the board cut short? If {highest} stands for the blank, state the size {size}"
        );
        return Err(ParseError::new(cause).settled_by(Setting::Size));
    }
    Puzzle::new(&cells, Some(size), given.goal, given.blank, None)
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

/// Names the usual slips that leave a line with the wrong number of tiles.
fn check_slips(line: &Cells, size: Option<Size>) -> Result<(), ParseError> {
    let row = &line.all;
    let is_one_short = match size {
        Some(size) => row.certain() + 1 == size.cells(),
        None => square(row.certain() + 1).is_some(),
    };
    if is_one_short && !row.has_blank() {
        return Err(no_blank(row, line.is_packed));
    }
    if count_with_blank(row) == 1 && size.is_none() {
        let cause = "1 tile is not a board; if each tile has its own line, state the size";
        return Err(ParseError::new(cause).settled_by(Setting::Size));
    }
    Ok(())
}
