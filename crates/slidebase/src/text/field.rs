//! The named values of a JSON record or a CSV row.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
    ops::{Deref, DerefMut},
};

use serde_json::value::RawValue;

use super::decode::{NOT_TEXT, not_text, replaced};
use crate::support::{ParseError, quote};

/// The part of a puzzle that a record's field gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadAs {
    /// The start.
    Board,
    /// Its goal.
    Goal,
    /// Its rows and columns.
    Size,
    /// How its moves are counted.
    Metric,
}

/// One field of a JSON record or a CSV row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Field {
    name: String,
    json: String,
    pub(super) read_as: Option<ReadAs>,
    has_lost_bytes: bool,
}

impl Field {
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
        text_of(&self.json)
    }

    /// The part of the puzzle that this field gave. It is `None` for the user's other fields, for
    /// one that a path only leads into, and for every field of an invalid record.
    pub fn read_as(&self) -> Option<ReadAs> {
        self.read_as
    }

    /// Checks that the field can be passed on as it was written.
    ///
    /// # Errors
    /// Where its name or value had bytes that are not text. U+FFFD stands in their place.
    pub fn check_text(&self) -> Result<(), ParseError> {
        if self.has_lost_bytes {
            return Err(not_text(&format!("the field {}", quote(&self.name))));
        }
        Ok(())
    }

    /// Whether the field has this name, in any case.
    #[inline]
    pub fn is_named(&self, name: &str) -> bool {
        self.name.len() >= name.len() && trimmed(&self.name).eq_ignore_ascii_case(name)
    }

    /// The [`text`](Self::text) of the field that has this name. Where none has, the name is a path into
    /// a field's JSON, as in `response.choices.0.message.content`.
    pub fn find<'f>(fields: &'f [Self], name: &str) -> Option<Cow<'f, str>> {
        if let Some(field) = fields.iter().find(|field| field.is_named(name)) {
            return Some(field.as_text());
        }
        first_steps(name).find_map(|(step, rest)| {
            let field = fields.iter().find(|field| field.is_named(step))?;
            follow(&field.as_text(), rest).map(Cow::Owned)
        })
    }
}

/// As `str::trim`, but quick for a text with no space around it. That saves a tenth of a record's time.
#[inline]
pub(super) fn trimmed(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text.trim(),
    }
}

/// Each way to part a path into its first step and the rest, since a name may hold dots.
pub(super) fn first_steps(path: &str) -> impl Iterator<Item = (&str, &str)> {
    path.rmatch_indices('.').map(|(dot, _)| (&path[..dot], &path[dot + 1..]))
}

fn follow(json: &str, path: &str) -> Option<String> {
    child(json, path)
        .or_else(|| first_steps(path).find_map(|(step, rest)| follow(&child(json, step)?, rest)))
}

/// The text of an object's member, or of a list's item by its number from 0.
fn child(json: &str, name: &str) -> Option<String> {
    if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(json) {
        let item = items.get(name.parse::<usize>().ok()?)?;
        return Some(text_of(item.get()).into_owned());
    }
    let members: HashMap<String, &RawValue> = serde_json::from_str(json).ok()?;
    let in_any_case = || members.keys().filter(|key| key.eq_ignore_ascii_case(name)).min();
    let member = members.get(name).or_else(|| members.get(in_any_case()?))?;
    Some(text_of(member.get()).into_owned())
}

/// It never stops early, so the compiler can look at many bytes at once.
#[inline]
fn has_any(text: &str, is_sought: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(false, |found, byte| found | is_sought(byte))
}

fn text_of(json: &str) -> Cow<'_, str> {
    let Some(contents) = json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return json.into();
    };
    if !has_any(contents, |byte| byte == b'\\') {
        return contents.into();
    }
    serde_json::from_str(json).map_or(json.into(), Cow::Owned)
}

/// A list of fields that keeps their memory when it is cleared, so that a record allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Fields {
    slots: Vec<Field>,
    used: usize,
}

impl Fields {
    pub fn push(&mut self, field: &Field) {
        self.push_empty("");
        self.slots[self.used - 1].clone_from(field);
    }

    pub fn push_text(&mut self, name: &str, text: &str) {
        let json = self.push_empty(name);
        if has_any(text, |byte| (byte < b' ') | (byte == b'"') | (byte == b'\\')) {
            *json = serde_json::Value::from(text).to_string();
        } else {
            json.push('"');
            json.push_str(text);
            json.push('"');
        }
    }

    /// Adds a field, and gives its empty value.
    pub fn push_empty(&mut self, name: &str) -> &mut String {
        if self.used == self.slots.len() {
            self.slots.push(Field::default());
        }
        let field = &mut self.slots[self.used];
        self.used += 1;
        field.name.clear();
        field.name.push_str(name);
        field.json.clear();
        field.read_as = None;
        field.has_lost_bytes = false;
        &mut field.json
    }

    pub fn truncate(&mut self, length: usize) {
        // Long values that came in different places would otherwise add up without limit.
        const MOST_KEPT: usize = 256;
        for field in &mut self.slots[length..self.used] {
            if field.name.capacity() + field.json.capacity() > MOST_KEPT {
                *field = Field::default();
            }
        }
        self.used = length;
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Notes which of the fields from `first` on had bytes that are not text.
    pub fn note_lost_bytes(&mut self, first: usize) {
        for field in &mut self[first..] {
            if field.name.contains(NOT_TEXT) || field.json.contains(NOT_TEXT) {
                field.name = replaced(&field.name);
                field.json = replaced(&field.json);
                field.has_lost_bytes = true;
            }
        }
    }

    /// Applies [`number_repeats`] to the fields from `first` on.
    pub fn number_repeats(&mut self, first: usize, reserved: &[&str]) {
        /// Up to so many, comparing each with each is quicker than hashing.
        const FEW: usize = 16;
        let fields = &mut self.slots[first..self.used];
        let is_repeat = |index: usize| fields[..index].iter().any(|f| f.name == fields[index].name);
        if fields.len() > FEW || (1..fields.len()).any(is_repeat) {
            number_repeats(fields.iter_mut().map(|field| &mut field.name).collect(), reserved);
        }
    }
}

impl Deref for Fields {
    type Target = [Field];

    fn deref(&self) -> &[Field] {
        &self.slots[..self.used]
    }
}

impl DerefMut for Fields {
    fn deref_mut(&mut self) -> &mut [Field] {
        &mut self.slots[..self.used]
    }
}

/// Numbers each name that has come before, as in `id.1`. `reserved` names stay, to be refused later.
pub(super) fn number_repeats(names: Vec<&mut String>, reserved: &[&str]) {
    let mut taken: HashSet<String> = names.iter().map(|name| name.to_string()).collect();
    let mut last_numbers = HashMap::<String, u64>::new();
    for name in names {
        if reserved.iter().any(|own| name.eq_ignore_ascii_case(own)) {
            continue;
        }
        let Some(number) = last_numbers.get_mut(name) else {
            last_numbers.insert(name.clone(), 0);
            continue;
        };
        let original = name.clone();
        while !taken.insert(name.clone()) {
            *number += 1;
            *name = format!("{original}.{number}");
        }
    }
}
