//! The arguments that all questions share.

use std::{borrow::Cow, fmt::Display, num::NonZeroUsize, str::FromStr};

use pyo3::{exceptions::PyValueError, prelude::*};
use slidebase::{Board, Puzzle, Rules, Size, raw::Labels};

use crate::table_file::TableFile;

/// `_text.Setting`.
#[derive(FromPyObject)]
pub struct Setting {
    goal: String,
    size: Option<String>,
    metric: String,
    pub order: String,
    pub timeout: Option<f64>,
    pub threads: Option<NonZeroUsize>,
    pub counters: Option<Py<PyAny>>,
    pub table: Option<Py<TableFile>>,
}

/// A board's text and, where it was a list of numbers, how many they were.
pub type Written = (String, Option<usize>);

/// Makes the error for a bad value of this argument.
pub fn invalid<E: Display>(argument: &str) -> impl Fn(E) -> PyErr {
    move |error| match error.to_string() {
        named if named.starts_with("goal:") || named.starts_with("board ") => {
            PyValueError::new_err(named)
        }
        cause => PyValueError::new_err(format!("{argument}: {cause}")),
    }
}

pub fn parsed<T: FromStr<Err: Display>>(argument: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(invalid(argument))
}

impl Setting {
    fn size(&self) -> PyResult<Option<Size>> {
        self.size.as_deref().map(|size| parsed("size", size)).transpose()
    }

    pub fn rules(&self) -> PyResult<Rules> {
        let rules = Rules::parse(&self.goal, self.size()?).map_err(invalid("goal"))?;
        Ok(rules.with_metric(parsed("metric", &self.metric)?))
    }

    pub fn puzzle(&self, (text, count): &Written) -> PyResult<(Board, Labels, Rules)> {
        let read = Puzzle::parse_with_goal(text, Some(&self.goal), self.size()?);
        let Puzzle { board, labels, rules, .. } = read.map_err(invalid("board"))?;
        // In text, a spare number may be an index, and a long one packed tiles. In a list, each is a tile.
        if let Some(count) = count.filter(|&count| count != board.tiles().len()) {
            return Err(invalid("board")(format!("{count} tiles make no board")));
        }
        Ok((board, labels, rules.with_metric(parsed("metric", &self.metric)?)))
    }
}

/// The tiles of boards that show these numbers.
pub fn numbered<'n>(numbers: &'n [u8], rules: &Rules) -> PyResult<Cow<'n, [u8]>> {
    if rules.has_plain_goal() {
        return Ok(numbers.into());
    }
    let mut tiles = Vec::with_capacity(numbers.len());
    for (index, numbers) in numbers.chunks(rules.size().cells()).enumerate() {
        let board = rules.board(&Vec::from_iter(numbers.iter().map(|&number| number.into())));
        tiles.extend(board.map_err(invalid(&format!("board {index}")))?.tiles());
    }
    Ok(tiles.into())
}
