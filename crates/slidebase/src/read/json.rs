//! Records as JSON objects: one a line, several in an array, or indented over many lines.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{
    decode::LONGEST_LINE,
    record::{Field, Record},
};
use crate::ParseError;

#[derive(Default)]
pub(super) struct Json {
    /// The last line, if it was a lone brace. The next tells an object from a list of tiles.
    brace: Option<u64>,
    unfinished: Option<Indented>,
}

struct Indented {
    line: u64,
    text: String,
    depth: isize,
}

impl Json {
    pub fn is_idle(&self) -> bool {
        self.brace.is_none() && self.unfinished.is_none()
    }

    /// Whether the line belongs to a record.
    pub fn line(&mut self, number: u64, line: &str, records: &mut Vec<Record>) -> bool {
        if let Some(first) = self.brace.take()
            && line.trim_start().starts_with('"')
            && line.contains(':')
        {
            self.unfinished = Some(Indented { line: first, text: "{".into(), depth: 1 });
        }
        if let Some(object) = &mut self.unfinished {
            object.text.extend([" ", line]);
            object.depth += depth_change(line);
            if object.depth <= 0 || object.text.len() > LONGEST_LINE {
                self.finish(records);
            }
            return true;
        }
        self.brace = (without_array(line).trim_end() == "{").then_some(number);
        let before = records.len();
        records.extend(objects(line).map(|fields| (number, fields)));
        records.len() > before
    }

    pub fn finish(&mut self, records: &mut Vec<Record>) {
        if let Some(Indented { line, text, .. }) = self.unfinished.take() {
            records.extend(objects(&text).map(|fields| (line, fields)));
        }
    }
}

fn depth_change(line: &str) -> isize {
    let without_escapes = line.replace(r"\\", "").replace(r#"\""#, "");
    let outside_strings = without_escapes.split('"').step_by(2).flat_map(str::bytes);
    outside_strings.map(|byte| isize::from(byte == b'{') - isize::from(byte == b'}')).sum()
}

fn without_array(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || "[,]".contains(c))
}

/// The objects of a text that starts with one, up to the first fault. `{1, 2, 3}` is none.
pub(super) fn objects(text: &str) -> impl Iterator<Item = Result<Vec<Field>, ParseError>> {
    let mut rest = without_array(text);
    if !rest.strip_prefix('{').is_some_and(|inside| inside.trim_start().starts_with('"')) {
        rest = "";
    }
    std::iter::from_fn(move || {
        let text = std::mem::take(&mut rest);
        let mut values = serde_json::Deserializer::from_str(text).into_iter();
        let Fields(fields) = match values.next()? {
            Ok(fields) => fields,
            Err(error) => return Some(Err(not_json(&error.to_string().replace("line 1 ", "")))),
        };
        match without_array(&text[values.byte_offset()..]) {
            after if after.is_empty() || after.starts_with('{') => rest = after,
            _ => return Some(Err(not_json("text follows the object"))),
        }
        Some(Ok(fields))
    })
}

fn not_json(cause: &str) -> ParseError {
    ParseError::new(format!("not valid JSON: {cause}"))
}

/// An object's fields in their order, with their values as they were written.
struct Fields(Vec<Field>);

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
            self.0.push(Field::from_json(name, value.get()));
        }
        Ok(self)
    }
}
