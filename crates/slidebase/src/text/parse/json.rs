//! The fields of one JSON object.

use std::fmt;

use serde_core::de::{DeserializeSeed, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::{
    support::ParseError,
    text::{field::Fields, options::ReadOptions},
};

/// Appends the object's fields, with their values as they were written. After an error it has added none.
pub fn fields(text: &str, options: &ReadOptions, fields: &mut Fields) -> Result<(), ParseError> {
    let first = fields.len();
    read_any(text, fields).inspect_err(|_| fields.truncate(first))?;
    fields.number_repeats(first, &options.field_names());
    Ok(())
}

fn read_any(text: &str, fields: &mut Fields) -> Result<(), ParseError> {
    let first = fields.len();
    // serde_json passes over half a surrogate pair, which it could not decode later.
    if !text.contains("\\u") && read_object(text, fields).is_ok() {
        return Ok(());
    }
    fields.truncate(first);
    read_object(&standard_json(text), fields).map_err(|error| cause_of(&error))
}

/// Python's JSON as the standard's: `NaN` is null, `Infinity` is too large a number to be finite, and
/// half a surrogate pair is U+FFFD.
fn standard_json(text: &str) -> String {
    let mut standard = String::with_capacity(text.len());
    let mut is_in_string = false;
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        let constants = [("NaN", "null"), ("Infinity", "1e999")];
        let constant =
            constants.into_iter().find(|(name, _)| !is_in_string && rest.starts_with(name));
        let (length, replacement) = match (next, constant) {
            (_, Some((name, value))) => (name.len(), Some(value)),
            ('\\', _) => escape(rest),
            _ => (next.len_utf8(), None),
        };
        is_in_string ^= next == '"';
        standard += replacement.unwrap_or(&rest[..length]);
        rest = &rest[length..];
    }
    standard
}

/// The length of the escape that starts the text, and what must stand in its place.
fn escape(text: &str) -> (usize, Option<&'static str>) {
    let unit_at = |at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix("\\u")?;
        u16::from_str_radix(digits, 16).ok()
    };
    match (unit_at(0), unit_at(6)) {
        (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => (12, None),
        (Some(0xD800..0xE000), _) => (6, Some("\\ufffd")),
        _ => (text.floor_char_boundary(2), None),
    }
}

fn cause_of(error: &serde_json::Error) -> ParseError {
    if error.is_data() {
        return ParseError::new("this item is not a JSON object");
    }
    let message = error.to_string();
    let cause = match message.rsplit_once(" at line ") {
        Some(("trailing characters", _)) => "text follows the object".into(),
        Some((cause, _)) if error.line() > 1 || error.is_eof() => {
            format!("{cause}; is a `}}` or a quote missing?")
        }
        _ => message.replace("line 1 ", ""),
    };
    ParseError::new(format!("not valid JSON: {cause}"))
}

fn read_object(text: &str, fields: &mut Fields) -> serde_json::Result<()> {
    let mut json = serde_json::Deserializer::from_str(text);
    json.deserialize_map(Members(fields))?;
    json.end()
}

/// Takes an object's members into the fields.
struct Members<'f>(&'f mut Fields);

impl<'de> Visitor<'de> for Members<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some(json) = members.next_key_seed(Name(self.0))? {
            json.push_str(members.next_value::<&RawValue>()?.get());
        }
        Ok(())
    }
}

/// Starts a field with a member's name, and gives the place for its value.
struct Name<'f>(&'f mut Fields);

impl<'de, 'f> DeserializeSeed<'de> for Name<'f> {
    type Value = &'f mut String;

    fn deserialize<D: Deserializer<'de>>(self, name: D) -> Result<Self::Value, D::Error> {
        name.deserialize_str(self)
    }
}

impl<'f> Visitor<'_> for Name<'f> {
    type Value = &'f mut String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E>(self, name: &str) -> Result<Self::Value, E> {
        Ok(self.0.push_empty(name))
    }
}
