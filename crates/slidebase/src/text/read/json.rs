//! Records as JSON objects, in a row or in an array, with any line breaks.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize,
    de::{Deserializer, MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{
    options::ReadOptions,
    record::{Fields, Found, make_distinct},
};
use crate::{
    support::ParseError,
    text::{BYTE_ORDER_MARK, END_OF_FILE, LONGEST_LINE, Text},
};

#[derive(Default)]
pub(super) struct Json {
    /// Whether a record has just ended on this line, so that only another can follow.
    is_among_records: bool,
    /// The column of the last record that started a line.
    indent: usize,
    /// While a broken record is being passed over, its text up to the end of its first key.
    broken: Option<String>,
    /// Where the last broken record's fault was found.
    fault: u64,
}

/// The text after whatever may stand between two records on a line.
fn after_separators(text: &str) -> &str {
    text.trim_start_matches(|c| {
        matches!(c, ' ' | '\t' | '[' | ',' | ']' | BYTE_ORDER_MARK | END_OF_FILE)
    })
}

/// Whether the text starts with an object, which `{1, 2, 3}` is not. `None` until more of it is there.
fn starts_object(text: &str) -> Option<bool> {
    let Some(inside) = text.strip_prefix('{') else { return (!text.is_empty()).then_some(false) };
    let first = inside.trim_start();
    match first.strip_prefix('"') {
        // On a line of its own, a string may be a set's first board.
        Some(key) if inside[..inside.len() - first.len()].contains(['\n', '\r']) => {
            let (key, rest) = key.split_at(key.find(['"', '\n', '\r'])?);
            Some(key.ends_with('\\') || rest[1..].trim_start().chars().next()? == ':')
        }
        Some(_) => Some(true),
        None => Some(first.chars().next()? == '}'),
    }
}

/// Whether a line shows that the record before it, which was indented so far, is over. `None` until more
/// of it is there.
fn starts_afresh(line: &str, indent: usize) -> Option<bool> {
    let first = line.bytes().take(indent + 1).find(|byte| !b" \t".contains(byte));
    first.map(|first| !b"\"]},:\n\r".contains(&first)).or((line.len() > indent).then_some(false))
}

impl Json {
    pub fn is_idle(&self) -> bool {
        !self.is_among_records && self.broken.is_none()
    }

    /// Takes the next record, if one comes next. `None` waits for more text.
    pub fn record(
        &mut self,
        text: &mut Text,
        fields: &mut Fields,
        options: &ReadOptions,
    ) -> Option<Found> {
        if self.broken.is_some() {
            return self.pass_over(text);
        }
        let mut window = &text.rest()[..text.rest().floor_char_boundary(LONGEST_LINE)];
        let mut is_all = text.is_finished || window.len() < text.rest().len();
        let start = window.len() - after_separators(window).len();
        if !self.is_among_records {
            match starts_object(&window[start..]) {
                None if !is_all => return text.wait(),
                Some(true) => self.indent = start,
                _ => return Some(Found::Other),
            }
        }
        if text.offset + (start as u64) < self.fault {
            // A broken record ran on over this one. Reading no further than its own lines keeps that linear.
            let doubted =
                &window[..window.floor_char_boundary((self.fault - text.offset) as usize)];
            if let Some((end, _)) = doubted
                .match_indices(['\n', '\r'])
                .find(|&(end, _)| starts_afresh(&doubted[end + 1..], self.indent) == Some(true))
            {
                (window, is_all) = (&window[..=end], true);
            }
        }
        let (line, object) = (text.line, &window[start..]);
        let (cause, at) = match read_object(object, fields, options) {
            Ok(length) => {
                let rest = after_separators(&object[length..]);
                let has_comma = object[length..object.len() - rest.len()].contains(',');
                match rest.bytes().next() {
                    None if !is_all => return text.wait(),
                    Some(next) if !(b"{\n\r".contains(&next) || has_comma) => {
                        (not_json("text follows the object"), length)
                    }
                    next => {
                        self.is_among_records = next.is_some_and(|next| !b"\n\r".contains(&next));
                        text.advance(
                            window.len() - rest.len()
                                + usize::from(next.is_some() && !self.is_among_records),
                        );
                        return Some(Found::Record(line, Ok(())));
                    }
                }
            }
            Err(error) if error.is_eof() && !is_all => return text.wait(),
            Err(error) if error.is_eof() && window.len() + 4 > LONGEST_LINE => {
                (ParseError::new("the record is longer than 1 MiB"), object.len())
            }
            Err(error) => {
                let line_start: usize = object
                    .split_inclusive('\n')
                    .take(error.line().saturating_sub(1))
                    .map(str::len)
                    .sum();
                (
                    cause_of(&error),
                    if error.is_eof() {
                        object.len()
                    } else {
                        line_start + error.column().saturating_sub(1)
                    },
                )
            }
        };
        // An item that is no object ends where its value does.
        if let Some(Ok(item)) = serde_json::Deserializer::from_str(object)
            .into_iter::<&RawValue>()
            .next()
            .filter(|_| !object.starts_with('{'))
        {
            let rest = after_separators(&object[item.get().len()..]);
            if rest.is_empty() && !is_all {
                return text.wait();
            }
            self.is_among_records = !rest.starts_with(['\n', '\r']);
            text.advance(window.len() - rest.len());
            return Some(Found::Record(line, Err(cause)));
        }
        let key_end = object[..object.floor_char_boundary(at.min(100))].match_indices('"').nth(1);
        self.broken = Some(key_end.map_or("{\"", |(end, _)| &object[..=end]).into());
        self.fault = self.fault.max(text.offset + (start + at) as u64);
        text.advance(start + object.chars().next().map_or(0, char::len_utf8));
        Some(Found::Record(line, Err(cause)))
    }

    /// Passes over a broken record: up to a line that starts afresh, or, from its fault on, to an object
    /// that opens as it did. So one missing `}` costs one record.
    fn pass_over(&mut self, text: &mut Text) -> Option<Found> {
        let (rest, opening) = (text.rest(), self.broken.as_deref().unwrap_or_default());
        for at in memchr::memchr3_iter(b'\n', b'\r', b'{', rest.as_bytes()) {
            let (offset, is_brace) = (text.offset + at as u64, rest.as_bytes()[at] == b'{');
            let is_over = match is_brace {
                false => starts_afresh(&rest[at + 1..], self.indent),
                true if offset <= self.fault => Some(offset == self.fault),
                true => {
                    (!opening.starts_with(&rest[at..])).then(|| rest[at..].starts_with(opening))
                }
            };
            if is_over == Some(true) {
                (self.broken, self.is_among_records) = (None, is_brace);
                text.advance(at + usize::from(!is_brace));
                return Some(Found::Nothing);
            }
            if is_over.is_none() && !text.is_finished {
                text.advance(at);
                return text.wait();
            }
        }
        text.advance(rest.len());
        Some(Found::Nothing)
    }
}

/// Reads a line that must be one record, if it is JSON at all.
pub(super) fn strict_record(
    line: &str,
    fields: &mut Fields,
    options: &ReadOptions,
) -> Option<Result<(), ParseError>> {
    let object =
        Some(after_separators(line)).filter(|object| starts_object(object) == Some(true))?;
    Some(
        match read_object(object, fields, options).map(|length| after_separators(&object[length..]))
        {
            Ok("") => Ok(()),
            Ok(rest) if rest.starts_with('{') => {
                Err(ParseError::new("the line has more than one record"))
            }
            Ok(_) => Err(not_json("text follows the object")),
            Err(error) => Err(cause_of(&error)),
        },
    )
}

fn not_json(cause: &str) -> ParseError {
    ParseError::new(format!("not valid JSON: {cause}"))
}

fn cause_of(error: &serde_json::Error) -> ParseError {
    let cause = error.to_string();
    match cause.rsplit_once(" at line ") {
        _ if error.is_data() => ParseError::new("this item is no object, so it is no record"),
        Some((cause, _)) if error.line() > 1 || error.is_eof() => {
            not_json(&format!("{cause}; is a `}}` or a quote missing?"))
        }
        _ => not_json(&cause.replace("line 1 ", "")),
    }
}

/// Reads the object that starts the text, with its values as they were written, and gives its length.
fn read_object(
    text: &str,
    fields: &mut Fields,
    options: &ReadOptions,
) -> serde_json::Result<usize> {
    const FEW: usize = 16;
    fields.clear();
    let last = serde_json::Deserializer::from_str(text).deserialize_map(Filler(fields))?;
    let has_repeat =
        |index: usize| fields[..index].iter().any(|earlier| earlier.name == fields[index].name);
    if fields.len() > FEW || (1..fields.len()).any(has_repeat) {
        make_distinct(
            &mut fields.iter_mut().map(|field| &mut field.name).collect::<Vec<_>>(),
            options,
        );
    }
    let after = last.map_or(0, |last| last.as_ptr().addr() + last.len() - text.as_ptr().addr());
    Ok(after + text[after..].find('}').unwrap_or_default() + 1)
}

/// Borrowed where it has no escapes.
#[derive(Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

struct Filler<'f>(&'f mut Fields);

impl<'de> Visitor<'de> for Filler<'_> {
    /// The last value.
    type Value = Option<&'de str>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut last = None;
        while let Some((name, value)) = map.next_entry::<Name, &RawValue>()? {
            self.0.add().set_json(&name.0, value.get());
            last = Some(value.get());
        }
        Ok(last)
    }
}
