//! Python's numbers, words and lists, checked. Each refusal is a `ValueError` that names its argument.

use std::{fmt::Display, str::FromStr};

use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{PyBool, PyFrozenSet, PyList, PyMapping, PySet, PyString, PyTuple},
};
use slidebase::{ParseError, raw::Setting};

pub type Value<'py> = Bound<'py, PyAny>;

pub fn invalid(name: impl Display, cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{name}: {cause}"))
}

pub fn wrong_type(name: impl Display, expected: &str, value: &Value) -> PyErr {
    match value.get_type().name() {
        Ok(found) => invalid(name, format!("expected {expected}, not {found}")),
        Err(error) => error,
    }
}

/// The library's refusal of an argument.
pub fn refused(name: impl Display, error: &ParseError) -> PyErr {
    let message = error.to_string();
    let cause = message.strip_prefix("goal: ").unwrap_or(&message);
    // The advice to name the blank follows a semicolon, and no function here has that option.
    match (error.setting(), cause.split_once("; ")) {
        (Some(Setting::Blank), Some((cause, _))) => invalid(name, cause),
        _ => invalid(name, cause),
    }
}

/// Any kind of integer, such as NumPy's, but not `True` or `False`.
pub fn integer(value: &Value) -> Option<i64> {
    if value.is_instance_of::<PyBool>() { None } else { value.extract().ok() }
}

#[pyfunction]
pub fn whole(name: &str, value: &Value, least: u64, most: u64) -> PyResult<u64> {
    let is_allowed =
        |number: &u64| (least..=most).contains(number) && !value.is_instance_of::<PyBool>();
    value.extract().ok().filter(is_allowed).ok_or_else(|| {
        invalid(name, format!("expected a whole number from {least} to {most}, not {value:?}"))
    })
}

#[pyfunction]
pub fn flag(name: &str, value: &Value) -> PyResult<bool> {
    match value.extract().ok().map(|flag: bool| flag.into()).or_else(|| integer(value)) {
        Some(0) => Ok(false),
        Some(1) => Ok(true),
        _ => Err(wrong_type(name, "True or False", value)),
    }
}

pub fn parsed<T: FromStr<Err = ParseError>>(name: &str, value: &Value) -> PyResult<T> {
    let text = value.cast::<PyString>().map_err(|_| wrong_type(name, "text", value))?;
    text.to_string_lossy().parse().map_err(|error| refused(name, &error))
}

/// The items of anything that has them in an order, or `None` for any other value. It stops after
/// `most` and one more, so an endless iterator does no harm.
pub fn items<'py>(value: &Value<'py>, most: usize) -> PyResult<Option<Vec<Value<'py>>>> {
    let limit = most.saturating_add(1);
    if let Ok(list) = value.cast::<PyList>() {
        return Ok(Some(list.iter().take(limit).collect()));
    }
    if let Ok(tuple) = value.cast::<PyTuple>() {
        return Ok(Some(tuple.iter().take(limit).collect()));
    }
    // To iterate over a DataFrame gives its column labels.
    if value.hasattr("to_numpy")? {
        return items(&value.call_method0("to_numpy")?, most);
    }
    // NumPy and PyTorch list their items far sooner than they iterate over them.
    if value.hasattr("tolist")? && value.len().is_ok_and(|length| length <= most) {
        return items(&value.call_method0("tolist")?, most);
    }
    let has_no_order = value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>()
        || value.is_instance_of::<PyMapping>();
    if has_no_order || value.is_instance_of::<PyString>() {
        return Ok(None);
    }
    value.try_iter().ok().map(|items| items.take(limit).collect()).transpose()
}
