//! Records: boards among named fields, from JSON lines or CSV.

use super::ReadOptions;
use crate::{Board, Goal, ParseError, Size};

/// A record's line, and its fields or why it has none.
pub(super) type Record = (u64, Result<Vec<Field>, ParseError>);

/// One field of a JSON line or a CSV row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    name: String,
    json: String,
}

impl Field {
    pub(super) fn from_json(name: String, json: &str) -> Self {
        Self { name, json: json.into() }
    }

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
