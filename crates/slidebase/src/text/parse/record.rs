//! The fields of one record, whether it is JSON or CSV.

use super::{csv::Header, json};
use crate::{
    support::ParseError,
    text::{
        field::{Fields, ReadAs, trimmed},
        options::ReadOptions,
    },
};

/// In the order of [`ReadOptions::field_names`].
const PARTS: [ReadAs; 4] = [ReadAs::Board, ReadAs::Goal, ReadAs::Size, ReadAs::Metric];

/// Appends the fields of a row under this header, or else of a JSON object.
pub fn read_fields(
    record: &str,
    header: Option<&Header>,
    options: &ReadOptions,
    fields: &mut Fields,
) -> Result<(), ParseError> {
    let first = fields.len();
    let read = match header {
        Some(header) => header.fields(record, options, fields),
        None => json::fields(record, options, fields),
    };
    if !record.is_ascii() || header.is_some_and(|header| !header.is_ascii) {
        fields.note_lost_bytes(first);
    }
    let names = options.field_names();
    for field in &mut fields[first..] {
        field.read_as = names.iter().position(|name| field.is_named(name)).map(|part| PARTS[part]);
    }
    read
}

/// Whether a field with this text is as good as none.
pub fn is_absent(text: &str) -> bool {
    matches!(trimmed(text), "" | "null")
}
