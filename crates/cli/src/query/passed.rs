//! A record's own fields, on their way to JSON output. No value is lost: a field whose name is taken
//! gets a number, as in `length.1`.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};

use serde_core::Serialize;
use serde_json::Value;
use slidebase::raw::Field;

/// The keys that state the puzzle. They are read back in any case, so they clash in any case.
const PUZZLE_KEYS: [&str; 4] = ["board", "goal", "size", "metric"];
/// The keys that describe `moves`, and would be untrue of another solution.
const ABOUT_MOVES: [&str; 2] = ["written", "shortest"];

/// The fields that are to follow an object's own keys.
pub struct Passed<'a>(Vec<Entry<'a>>);

struct Entry<'a> {
    field: &'a Field,
    needs_number: bool,
}

impl<'a> Passed<'a> {
    pub fn new(fields: &'a [Field]) -> Self {
        // Beside a result, these would say that there is none.
        let says_unfinished = |field: &Field| {
            field.name() == "error" && matches!(&*field.as_text(), "timeout" | "interrupted")
        };
        let entry = |field| Entry { field, needs_number: says_unfinished(field) };
        Self(fields.iter().map(entry).collect())
    }

    /// Every field under its own name. Only an invalid record can have a name twice, such as `board`.
    pub fn unchanged(fields: &'a [Field]) -> Self {
        let mut seen = HashSet::new();
        let entry = |field: &'a Field| Entry { field, needs_number: !seen.insert(field.name()) };
        Self(fields.iter().map(entry).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Frees a name for a key of the output. A field that says no more than the key is dropped.
    pub fn make_way(&mut self, key: &str, value: &impl Serialize) {
        let is_of_puzzle = PUZZLE_KEYS.contains(&key);
        let clashes =
            |field: &Field| if is_of_puzzle { field.is_named(key) } else { field.name() == key };
        let mut has_differed = false;
        self.0.retain_mut(|Entry { field, needs_number }| {
            if !clashes(field) {
                return true;
            }
            let is_restated = is_of_puzzle && field.read_as().is_some();
            *needs_number = !is_restated && !has_value(field, value);
            has_differed |= *needs_number;
            *needs_number
        });
        if has_differed && key == "moves" {
            for entry in &mut self.0 {
                entry.needs_number |= ABOUT_MOVES.contains(&entry.field.name());
            }
        }
    }

    /// Each field's name in the output, and its JSON.
    pub fn entries(&self) -> impl Iterator<Item = (Cow<'a, str>, &'a str)> {
        let mut taken = HashSet::new();
        if self.0.iter().any(|entry| entry.needs_number) {
            taken.extend(self.0.iter().map(|entry| entry.field.name()));
        }
        let mut last_numbers = HashMap::<&str, u64>::new();
        self.0.iter().map(move |&Entry { field, needs_number }| {
            let mut name = Cow::from(field.name());
            while needs_number && taken.contains(&*name) {
                let number = last_numbers.entry(field.name()).or_default();
                *number += 1;
                name = format!("{}.{number}", field.name()).into();
            }
            (name, field.json())
        })
    }
}

/// CSV has only text, so there `"4"` is the number 4.
fn has_value(field: &Field, value: &impl Serialize) -> bool {
    let text = field.as_text();
    match serde_json::to_value(value) {
        Ok(Value::String(ours)) => field.json().starts_with('"') && ours == text,
        Ok(Value::Number(ours)) => ours.as_f64() == text.parse().ok(),
        Ok(ours) => serde_json::from_str::<Value>(&text).is_ok_and(|theirs| theirs == ours),
        Err(_) => false,
    }
}
