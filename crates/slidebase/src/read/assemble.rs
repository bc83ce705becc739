//! Stage 5: from cells to a board. This decides the size and the blank.

use super::{
    cells::{Cells, Row},
    words::Cell,
};
use crate::{Board, ParseError, Size, board::out_of_range};

/// The board that one line holds.
pub(super) fn from_line(line: &Cells, size: Option<Size>) -> Result<Board, ParseError> {
    if let Some(fault) = &line.fault {
        return Err(fault.clone());
    }
    if !line.rows.is_empty() {
        let found = size_of_rows(&line.rows, size)?;
        return fill(found, &line.all, size.is_some() || is_usual(found));
    }
    let row = &line.all;
    let count = row.certain() + usize::from(takes_maybe_blank(row));
    let candidates = size.map_or(vec![Size::EIGHT_PUZZLE, Size::FIFTEEN_PUZZLE], |size| vec![size]);
    match candidates.into_iter().find(|size| size.cells() == count || size.cells() == row.certain())
    {
        Some(size) => fill(size, row, true),
        None => Err(wrong_count(line, size)),
    }
}

/// The board that has these rows, each from a line of its own.
pub(super) fn from_rows(
    rows: &[Row],
    size: Option<Size>,
    size_is_given: bool,
) -> Result<Board, ParseError> {
    fill(size_of_rows(rows, size)?, &joined(rows), size_is_given)
}

fn is_usual(size: Size) -> bool {
    size == Size::EIGHT_PUZZLE || size == Size::FIFTEEN_PUZZLE
}

fn joined(rows: &[Row]) -> Row {
    Row(rows.iter().flat_map(|row| &row.0).copied().collect())
}

fn has_blank(row: &Row) -> bool {
    row.0.contains(&Cell::Tile(0))
}

fn takes_maybe_blank(row: &Row) -> bool {
    !has_blank(row) && row.maybe_blanks() == 1
}

fn size_of_rows(rows: &[Row], given: Option<Size>) -> Result<Size, ParseError> {
    let all = joined(rows);
    let is_even = |width: fn(&Row) -> usize| rows.iter().all(|row| width(row) == width(&rows[0]));
    let width =
        if takes_maybe_blank(&all) && !is_even(Row::certain) { Row::width } else { Row::certain };
    if !is_even(width) {
        if !has_blank(&all) && all.maybe_blanks() > 1 {
            return Err(no_blank(&all, false));
        }
        let widths: Vec<_> = rows.iter().take(8).map(|row| width(row).to_string()).collect();
        let blank = if has_blank(&all) { "" } else { ", and there is no blank" };
        return Err(ParseError::new(format!(
            "the rows differ in length: {} tiles{blank}",
            widths.join(", ")
        )));
    }
    if [9, 16].contains(&width(&rows[0])) && rows.iter().all(has_blank) {
        return Err(ParseError::new("several boards stand together; give each a line of its own"));
    }
    let found = Size::new(rows.len(), width(&rows[0]))?;
    match given {
        Some(given) if given != found => Err(ParseError::new(format!(
            "the rows make a {found} board, but the size is set to {given}; see --size"
        ))),
        _ => Ok(found),
    }
}

/// `row` has the size's number of cells, or one fewer and a single candidate for the blank.
fn fill(size: Size, row: &Row, highest_may_be_blank: bool) -> Result<Board, ParseError> {
    let cells = size.cells() as u64;
    let mut numbers: Vec<u64> = match row.certain() < size.cells() {
        true => {
            row.0.iter().map(|cell| if let Cell::Tile(tile) = cell { *tile } else { 0 }).collect()
        }
        false => row.tiles().collect(),
    };
    if !numbers.contains(&0) && numbers.contains(&cells) {
        if !highest_may_be_blank {
            return Err(ParseError::new(format!(
                "no blank: is the board cut short? If {cells} stands for the blank, give --size {size}"
            )));
        }
        numbers.iter_mut().filter(|number| **number == cells).for_each(|number| *number = 0);
    }
    let tiles: Result<Vec<u8>, _> = numbers
        .iter()
        .map(
            |&number| {
                if number < cells { Ok(number as u8) } else { Err(out_of_range(number, size)) }
            },
        )
        .collect();
    Board::new(size, &tiles?)
}

fn no_blank(row: &Row, is_packed: bool) -> ParseError {
    let count = if row.certain() == 8 { "eight".into() } else { row.certain().to_string() };
    let advice = match row.maybe_blanks() {
        0 if is_packed => "did a spreadsheet drop a leading 0?",
        0 | 1 => "write it as 0 or x",
        _ => "it could be in several places, so write it as 0 or x",
    };
    ParseError::new(format!("{count} tiles and no blank: {advice}"))
}

fn wrong_count(line: &Cells, size: Option<Size>) -> ParseError {
    let row = &line.all;
    let count = row.certain() + usize::from(takes_maybe_blank(row));
    let one_short =
        size.map_or([8, 15].contains(&row.certain()), |size| row.certain() + 1 == size.cells());
    if one_short && !has_blank(row) {
        return no_blank(row, line.is_packed);
    }
    let tiles = if count == 1 { "1 tile".into() } else { format!("{count} tiles") };
    if let Some(size) = size {
        return ParseError::new(format!("{tiles}, but {size} needs {}", size.cells()));
    }
    if count > 16
        && count.isqrt().pow(2) == count
        && let Err(unsupported) = Size::new(count.isqrt(), count.isqrt())
    {
        return unsupported;
    }
    let shapes = (2..count.min(7))
        .filter(|&rows| count.is_multiple_of(rows))
        .filter_map(|rows| Size::new(rows, count / rows).ok());
    let shapes: Vec<_> = shapes.map(|size| size.to_string()).collect();
    let advice = if shapes.is_empty() {
        String::new()
    } else {
        format!("; for {}, give --size", shapes.join(" or "))
    };
    ParseError::new(format!("{tiles}, but 3x3 needs 9 and 4x4 needs 16{advice}"))
}
