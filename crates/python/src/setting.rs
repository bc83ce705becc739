//! The arguments that all questions share.

use std::{fmt::Display, num::NonZeroUsize, time::Duration};

use pyo3::{
    prelude::*,
    types::{PyBool, PyString},
};
use slidebase::{
    Board, Metric, Move, Notation, Order, Puzzle, Rules, Size,
    raw::{Argument, Given, Labels, Target},
};

use crate::{
    given,
    table_file::TableFile,
    values::{Value, invalid, items, parsed, refused, whole, wrong_type},
};

/// What [`setting`] makes of its arguments.
#[pyclass(frozen, module = "slidebase._engine")]
pub struct Setting {
    goal: Option<Given>,
    pub size: Option<Size>,
    metric: Metric,
    pub order: Order,
    pub notation: Notation,
    pub timeout: Option<Duration>,
    pub threads: Option<NonZeroUsize>,
    /// A `Counters`.
    pub counters: Option<Py<PyAny>>,
    /// The table to ask, in place of the directory's.
    pub table: Option<Py<TableFile>>,
}

/// Checks the shared arguments. It is no constructor, since Python calls a function sooner.
#[pyfunction]
#[pyo3(signature = (
    goal, size, metric=Metric::Single,
    order=Order::default(), timeout=None, threads=None, counters=None,
    notation=Notation::Blank, table=None
))]
#[allow(clippy::too_many_arguments)]
pub fn setting(
    goal: Option<&Value>,
    size: Option<&Value>,
    #[pyo3(from_py_with = metric_of)] metric: Metric,
    #[pyo3(from_py_with = order_of)] order: Order,
    timeout: Option<&Value>,
    threads: Option<&Value>,
    counters: Option<&Value>,
    #[pyo3(from_py_with = notation_of)] notation: Notation,
    table: Option<Py<TableFile>>,
) -> PyResult<Setting> {
    let threads = threads.map(|threads| whole("threads", threads, 1, 1 << 31)).transpose()?;
    Ok(Setting {
        goal: goal.map(given::goal).transpose()?,
        size: size.map(size_of).transpose()?,
        metric,
        order,
        notation,
        timeout: timeout.map(timeout_of).transpose()?,
        threads: threads.and_then(|threads| NonZeroUsize::new(threads as usize)),
        counters: counters.map(counters_of).transpose()?,
        table,
    })
}

fn metric_of(value: &Value) -> PyResult<Metric> {
    parsed("metric", value)
}

fn order_of(value: &Value) -> PyResult<Order> {
    parsed("order", value)
}

fn notation_of(value: &Value) -> PyResult<Notation> {
    parsed("notation", value)
}

fn size_of(value: &Value) -> PyResult<Size> {
    if value.is_instance_of::<PyString>() {
        return parsed("size", value);
    }
    let side = |side| whole("size", side, 2, 128).map(|side| side as usize);
    let size = match &items(value, 2)?.as_deref() {
        None => Size::new(side(value)?, side(value)?),
        Some([rows, cols]) => Size::new(side(rows)?, side(cols)?),
        Some(_) => return Err(invalid("size", "expected two numbers: the rows and the columns")),
    };
    size.map_err(|error| refused("size", &error))
}

fn timeout_of(value: &Value) -> PyResult<Duration> {
    match value.extract::<f64>() {
        Ok(seconds) if seconds > 0.0 && !value.is_instance_of::<PyBool>() => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err(invalid("timeout", format!("expected seconds above 0, not {value:?}"))),
    }
}

fn counters_of(value: &Value) -> PyResult<Py<PyAny>> {
    let class = value.py().import("slidebase._types")?.getattr("Counters")?;
    if !value.is_instance(&class)? {
        return Err(wrong_type("counters", "a Counters", value));
    }
    Ok(value.clone().unbind())
}

impl Setting {
    /// The stated size, or else the one that the goal shows.
    pub fn known_size(&self) -> Option<Size> {
        self.size.or_else(|| self.goal.as_ref()?.size())
    }

    pub fn target(&self, size: Option<Size>) -> PyResult<Target> {
        let target = self.goal.as_ref().map_or(Ok(Target::default()), |goal| goal.target(size));
        target.map_err(|error| refused("goal", &error))
    }

    /// The rules where there is no board. With no size, they have the goal's or else are 3x3.
    pub fn rules(&self, size: Option<Size>) -> PyResult<Rules> {
        let rules = self.target(size)?.rules_or_default(size);
        Ok(rules.map_err(|error| refused("goal", &error))?.with_metric(self.metric))
    }

    pub fn puzzle(&self, name: impl Display + Copy, board: &Given) -> PyResult<Puzzle> {
        let puzzle = board.puzzle(self.goal.as_ref(), self.size);
        let mut puzzle = puzzle.map_err(|error| match error.argument() {
            Some(Argument::Goal) => refused("goal", &error),
            _ => refused(name, &error),
        })?;
        puzzle.rules = puzzle.rules.with_metric(self.metric);
        Ok(puzzle)
    }

    /// Legal moves from this board, in the caller's notation.
    pub fn write(&self, board: &Board, labels: &Labels, moves: &[Move]) -> String {
        let mut text = Vec::with_capacity(moves.len());
        self.notation.with_labels(labels).append(board, moves.iter().copied(), &mut text);
        String::from_utf8(text).expect("moves are written in ASCII")
    }

    /// The puzzle of the argument `board`.
    pub fn read(&self, board: &Value) -> PyResult<Puzzle> {
        self.puzzle("board", &given::board("board", board)?)
    }
}
