//! The fields of one record, whether it is JSON or CSV.

use super::{csv::Header, json};
use crate::{
    support::ParseError,
    text::{
        field::{Fields, trimmed},
        options::ReadOptions,
    },
};

/// Appends the fields of a row under this header, or else of a JSON object.
pub fn read_fields(
    record: &str,
    header: Option<&Header>,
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
