//! Plain functions of whole text. None keeps state, and none can ask for more input.
//!
//! A board as people write it goes from `words` to `cells` to a `written` board. `plain` is a quick
//! twin of those three, for boards as programs write them.

pub mod cells;
pub mod csv;
mod flat;
pub mod json;
pub mod label;
pub mod plain;
pub mod words;
pub mod written;

use super::{
    field::{Fields, trimmed},
    options::ReadOptions,
};
use crate::support::ParseError;

/// Appends the fields of a row under this header, or else of a JSON object.
pub fn fields(
    record: &str,
    header: Option<&csv::Header>,
    options: &ReadOptions,
    fields: &mut Fields,
) -> Result<(), ParseError> {
    match header {
        Some(header) => header.fields(record, options, fields),
        None => json::fields(record, options, fields),
    }
}

/// Whether a field with this text is as good as none.
pub fn is_absent(text: &str) -> bool {
    matches!(trimmed(text), "" | "null")
}
