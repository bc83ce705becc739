//! Records: boards among named fields, from JSON or CSV.

use std::{borrow::Cow, collections::HashSet};

use super::{options::ReadOptions, parse::size_shown, plain::Plain};
use crate::{
    puzzle::{Board, Goal, Size},
    support::{ParseError, Setting},
};

/// What a parser of records made of the text before it.
pub(super) enum Found {
    /// A record that starts on this line, and whether its fields could be read.
    Record(u64, Result<(), ParseError>),
    /// Text that was taken, and is no case.
    Nothing,
    /// Text that was left for another parser.
    Other,
}

/// One field of a JSON record or a CSV row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub(super) name: String,
    json: String,
}

impl Field {
    pub(super) fn set_json(&mut self, name: &str, json: &str) {
        self.name.clear();
        self.name += name;
        self.json.clear();
        self.json += json;
    }

    pub(super) fn set_text(&mut self, name: &str, text: &str) {
        self.set_json(name, "\"");
        if text
            .bytes()
            .fold(true, |all, byte| all & (byte >= b' ') & (byte != b'"') & (byte != b'\\'))
        {
            self.json += text;
            self.json.push('"');
        } else {
            self.json =
                serde_json::Value::from(text.replace("\r\n", "\n").replace('\r', "\n")).to_string();
        }
    }

    /// The name, as it was written. Where a record has it twice, the second is as in `id.1`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value as JSON, digit for digit as it was written. CSV's values are strings.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// The contents of a string, or the JSON of any other value.
    pub fn text(&self) -> String {
        self.as_text().into_owned()
    }

    /// [`text`](Self::text), borrowed where it can be.
    pub fn as_text(&self) -> Cow<'_, str> {
        decoded(&self.json)
    }

    /// Whether the field has this name, in any case.
    #[inline]
    pub fn is_named(&self, name: &str) -> bool {
        let is_trimmed = matches!(self.name.as_bytes(), [b'!'..=b'~', .., b'!'..=b'~']);
        if is_trimmed { &self.name } else { self.name.trim() }.eq_ignore_ascii_case(name)
    }
}

#[inline]
fn unquoted(json: &str) -> Option<&str> {
    json.strip_prefix('"')?.strip_suffix('"')
}

#[inline]
fn decoded(json: &str) -> Cow<'_, str> {
    match unquoted(json) {
        Some(contents) if !contents.bytes().fold(false, |any, byte| any | (byte == b'\\')) => {
            contents.into()
        }
        Some(_) => serde_json::from_str::<String>(json).map_or(json.into(), Cow::Owned),
        None => json.into(),
    }
}

/// A list of fields that keeps their memory when it is cleared.
#[derive(Debug, Default)]
pub(super) struct Fields {
    slots: Vec<Field>,
    used: usize,
}

impl Fields {
    /// One more field, with whatever it held before.
    pub fn add(&mut self) -> &mut Field {
        if self.used == self.slots.len() {
            self.slots.push(Field { name: String::new(), json: String::new() });
        }
        self.used += 1;
        &mut self.slots[self.used - 1]
    }

    pub fn clear(&mut self) {
        const MOST_KEPT: usize = 256;
        for field in self
            .iter_mut()
            .filter(|field| field.name.capacity() + field.json.capacity() > MOST_KEPT)
        {
            (field.name, field.json) = Default::default();
        }
        self.used = 0;
    }
}

impl std::ops::Deref for Fields {
    type Target = [Field];

    fn deref(&self) -> &[Field] {
        &self.slots[..self.used]
    }
}

impl std::ops::DerefMut for Fields {
    fn deref_mut(&mut self) -> &mut [Field] {
        &mut self.slots[..self.used]
    }
}

/// Numbers each name that has come before. Those that say what the puzzle is stay, and are refused.
pub(super) fn make_distinct(names: &mut [&mut String], options: &ReadOptions) {
    let mut taken: HashSet<String> = names.iter().map(|name| String::clone(name)).collect();
    let mut repeats = std::collections::HashMap::<String, u64>::new();
    for name in names.iter_mut().filter(|name| {
        ![options.board_field(), "goal", "size"].iter().any(|own| name.eq_ignore_ascii_case(own))
    }) {
        let (original, number) = (name.clone(), repeats.entry(name.clone()).or_default());
        while *number > 0 && {
            **name = format!("{original}.{number}");
            !taken.insert(name.clone())
        } {
            *number += 1;
        }
        *number += 1;
    }
}

/// The text of the named field, unless it is absent, null or empty.
fn value<'f>(fields: &'f [Field], name: &str) -> Result<Option<Cow<'f, str>>, ParseError> {
    let mut named = fields.iter().filter(|field| field.is_named(name));
    match (named.next(), named.next()) {
        (_, Some(_)) => {
            Err(ParseError::new(format!("there are two `{}` fields", name.escape_debug())))
        }
        (field, None) => {
            Ok(field.map(Field::as_text).filter(|text| !["", "null"].contains(&text.trim())))
        }
    }
}

/// [`interpret`] for a record whose board, and perhaps goal, are plain. It leaves their tiles in `plain`.
pub(super) fn interpret_plain(
    fields: &[Field],
    options: &ReadOptions,
    plain: &mut Plain,
) -> Option<Size> {
    let (names, mut texts) = ([options.board_field(), "goal", "size"], [None; 3]);
    for field in fields {
        if let Some(index) = names.iter().position(|name| field.is_named(name))
            && texts[index].replace(unquoted(&field.json).unwrap_or(&field.json)).is_some()
        {
            return None;
        }
    }
    let [board, goal, size] = texts;
    let given = match size {
        Some(text) => Some(text.parse().ok()?),
        None => {
            if goal.is_some() {
                options.size
            } else {
                options.board_size()
            }
        }
    };
    plain.clear();
    let size = plain.whole_text(board?, given)?;
    goal.is_none_or(|goal| plain.whole_text(goal, given) == Some(size)).then_some(size)
}

/// A record's board, and its own goal if it has one. Its fields beat the options.
pub(super) fn interpret(
    fields: &[Field],
    options: &ReadOptions,
) -> Result<(Board, Option<Goal>), ParseError> {
    let name = options.board_field();
    let missing = || {
        ParseError::new(format!("the record has no `{}`", name.escape_debug()))
            .settled_by(Setting::BoardField)
    };
    let board_text = value(fields, name)?.ok_or_else(missing)?;
    let own_size = value(fields, "size")?
        .map(|text| text.trim_matches(['[', ']']).parse::<Size>())
        .transpose()?;
    let Some(goal_text) = value(fields, "goal")? else {
        return Ok((Board::parse(&board_text, own_size.or(options.board_size()))?, None));
    };
    let size = own_size
        .or(options.size)
        .or_else(|| size_shown(&board_text, &goal_text))
        .or(options.goal.size());
    let goal = Goal::parse(&goal_text, size).map_err(|error| error.within("goal"))?;
    Ok((Board::parse(&board_text, size)?, Some(goal)))
}
