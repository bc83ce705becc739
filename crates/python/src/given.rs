//! Makes the library's [`Given`] of a board or a goal.

use std::fmt::Display;

use pyo3::{
    prelude::*,
    types::{PyList, PyString, PyTuple},
};
use slidebase::{Size, raw::Given};

use crate::values::{Value, integer, invalid, items, refused, wrong_type};

const MOST_CELLS: usize = 256;
/// To the library, this number is always the blank.
const BLANK: i64 = -1;
/// What a cell that is a string may hold for the blank, as when a line has been split.
const BLANK_WORDS: [&str; 7] = ["", "x", "X", "_", ".", "-", "*"];

/// What a list holds for one cell.
#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Number(i64),
    QuestionMark,
    None,
}

impl Cell {
    fn of(value: &Value) -> Option<Self> {
        if value.is_none() {
            return Some(Self::None);
        }
        if let Ok(word) = value.cast::<PyString>() {
            return match word.to_string_lossy().trim() {
                "?" => Some(Self::QuestionMark),
                word if BLANK_WORDS.contains(&word) => Some(Self::Number(BLANK)),
                word => word.parse().ok().map(Self::Number),
            };
        }
        integer(value).or_else(|| whole_float(value)).map(Self::Number)
    }
}

/// Tables and tensors often hold their whole numbers as floats.
fn whole_float(value: &Value) -> Option<i64> {
    let is_whole = value.call_method0("is_integer").ok()?.is_truthy().ok()?;
    let is_flag = value.extract::<bool>().is_ok();
    let number: f64 = value.extract().ok()?;
    (is_whole && !is_flag).then_some(number as i64)
}

/// Here `None` is the blank.
pub fn board(name: impl Display + Copy, value: &Value) -> PyResult<Given> {
    given(name, value, |_| true)
}

/// Here `None` is any tile, as in `query`'s JSON. Beside a `"?"` it is the blank.
pub fn goal(value: &Value) -> PyResult<Given> {
    given("goal", value, |cells| cells.contains(&Cell::QuestionMark))
}

fn given(
    name: impl Display + Copy,
    value: &Value,
    none_is_blank: fn(&[Cell]) -> bool,
) -> PyResult<Given> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(Given::Text(text.to_string_lossy().into_owned()));
    }
    let (cells, size) = cells_of(name, value)?;
    let none = none_is_blank(&cells).then_some(BLANK);
    let number = |cell| match cell {
        Cell::Number(number) => Some(number),
        Cell::QuestionMark => None,
        Cell::None => none,
    };
    Ok(Given::Cells(cells.into_iter().map(number).collect(), size))
}

/// The cells of a flat or a nested list, and the size that the rows of a nested one show.
fn cells_of(name: impl Display + Copy, value: &Value) -> PyResult<(Vec<Cell>, Option<Size>)> {
    let not_a_tile = |item: &Value| match item.extract::<f64>() {
        Ok(_) => invalid(name, format!("{item:?} is not a tile")),
        Err(_) => wrong_type(name, "a tile's number", item),
    };
    let Some(outer) = items(value, MOST_CELLS)? else {
        return Err(wrong_type(name, "text, or a list of tiles or rows", value));
    };
    let mut cells = Vec::with_capacity(outer.len());
    let mut widths = Vec::new();
    for item in &outer {
        // To find that a list is no number would cost an exception.
        let is_row = item.is_instance_of::<PyList>() || item.is_instance_of::<PyTuple>();
        let cell = if is_row { None } else { Cell::of(item) };
        if let Some(cell) = cell {
            cells.push(cell);
        } else {
            let row = items(item, MOST_CELLS)?.ok_or_else(|| not_a_tile(item))?;
            for item in &row {
                cells.push(Cell::of(item).ok_or_else(|| not_a_tile(item))?);
            }
            widths.push(row.len());
        }
        if cells.len() > MOST_CELLS {
            return Err(invalid(name, format!("a board has at most {MOST_CELLS} cells")));
        }
    }
    let Some(&cols) = widths.first() else { return Ok((cells, None)) };
    if widths.len() != outer.len() || widths.iter().any(|&width| width != cols) {
        return Err(invalid(name, "its rows differ in length"));
    }
    let size = Size::new(widths.len(), cols).map_err(|error| refused(name, &error))?;
    Ok((cells, Some(size)))
}
