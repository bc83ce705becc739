//! Records: boards among named fields, from JSON lines or CSV.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::ReadOptions;
use crate::{Board, Goal, ParseError, Size};

/// One field of a JSON line or a CSV row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    name: String,
    json: String,
}

impl Field {
    pub(super) fn from_text(name: &str, text: &str) -> Self {
        Self { name: name.into(), json: serde_json::Value::from(text).to_string() }
    }

    /// The name, as it was written.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value as JSON, digit for digit as it was written. CSV's values are strings.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// The contents of a string, or the JSON of any other value.
    pub fn text(&self) -> String {
        serde_json::from_str(&self.json).unwrap_or_else(|_| self.json.clone())
    }

    /// Whether the field has this name, in any case.
    pub fn is_named(&self, name: &str) -> bool {
        self.name.trim().eq_ignore_ascii_case(name)
    }
}

struct FieldsInOrder;

impl<'de> Visitor<'de> for FieldsInOrder {
    type Value = Vec<Field>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Vec<Field>, A::Error> {
        let mut fields = Vec::new();
        while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
            fields.push(Field { name, json: value.get().into() });
        }
        Ok(fields)
    }
}

/// The fields of a JSON object, or `None` where the line is not meant as one. The object may be an
/// item of an array that has one to a line.
pub(super) fn json_fields(line: &str) -> Option<Result<Vec<Field>, ParseError>> {
    let object = line.trim_start().trim_start_matches('[').trim_start();
    if !object.strip_prefix('{')?.trim_start().starts_with('"') {
        return None;
    }
    let object = object.trim_end().trim_end_matches([',', ']']);
    let mut json = serde_json::Deserializer::from_str(object);
    let fields = json.deserialize_map(FieldsInOrder).and_then(|fields| json.end().map(|()| fields));
    Some(fields.map_err(|error| {
        let cause = error.to_string().replace("line 1 ", "");
        ParseError::new(format!("not valid JSON ({cause}); write one whole object a line"))
    }))
}

/// The text of the named field, unless it is absent, null or empty.
fn value(fields: &[Field], name: &str) -> Result<Option<String>, ParseError> {
    let mut named = fields.iter().filter(|field| field.is_named(name));
    match (named.next(), named.next()) {
        (_, Some(_)) => Err(ParseError::new(format!("there are two `{name}` fields"))),
        (field, None) => {
            Ok(field.map(Field::text).filter(|text| !["", "null"].contains(&text.trim())))
        }
    }
}

/// A record's board, and its own goal if it has one. Its fields beat the options.
pub(super) fn interpret(
    fields: &[Field],
    options: &ReadOptions,
) -> Result<(Board, Option<Goal>), ParseError> {
    let in_field = |name: &'static str| move |error| ParseError::new(format!("{name}: {error}"));
    let board_text =
        value(fields, "board")?.ok_or_else(|| ParseError::new("the record has no `board`"))?;
    let own_size = value(fields, "size")?
        .map(|text| text.trim_matches(['[', ']']).parse::<Size>())
        .transpose()?;
    let Some(goal_text) = value(fields, "goal")? else {
        return Ok((Board::parse(&board_text, own_size.or(options.board_size()))?, None));
    };
    // Whichever of the two shows its shape tells the other's.
    let goal_size = || goal_text.parse::<Goal>().ok()?.size();
    let board_size = || Some(board_text.parse::<Board>().ok()?.size());
    let size =
        own_size.or(options.size).or_else(goal_size).or_else(board_size).or(options.goal.size());
    let goal = Goal::parse(&goal_text, size).map_err(in_field("goal"))?;
    Ok((Board::parse(&board_text, size)?, Some(goal)))
}
