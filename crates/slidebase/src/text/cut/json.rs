//! Finds where each JSON record ends, in a row or in an array, with any line breaks.
//!
//! It follows brackets and quotes only. Whether a piece is good JSON is the parser's to say.

use std::ops::Range;

use crate::text::decode::{BYTE_ORDER_MARK, Buffer, END_OF_FILE, line_end};

/// What comes next in the text.
pub enum Found {
    /// A record, good or bad, at this place in the buffer's rest. Then so many bytes are to be taken.
    Record { text: Range<usize>, taken: usize },
    /// The same, for one that has not ended within the longest piece.
    TooLong { taken: usize },
    /// Text that is not JSON's.
    Other,
}

#[derive(Default)]
pub struct JsonCutter {
    /// Whether a record has just ended on this line, so that only another can follow.
    is_among_records: bool,
    /// The column of the last record that started a line.
    indent: usize,
    broken: Option<Broken>,
    /// Room for the brackets that a record has still to close.
    closers: Vec<u8>,
}

/// A record whose own brackets do not tell where it ends.
struct Broken {
    /// Its text up to the end of its first key.
    opening: String,
    /// The offset of its fault in the input.
    fault: u64,
    is_at_line_start: bool,
}

impl JsonCutter {
    pub fn is_idle(&self) -> bool {
        !self.is_among_records && self.broken.is_none()
    }

    pub fn is_in_broken_record(&self) -> bool {
        self.broken.is_some()
    }

    pub fn next(&mut self, buffer: &Buffer) -> Option<Found> {
        let window = buffer.window();
        let start = window.len() - after_separators(window).len();
        let record = &window[start..];
        if !self.is_among_records {
            match starts_object(record) {
                Some(true) => self.indent = start,
                None if buffer.may_grow() => return None,
                _ => return Some(Found::Other),
            }
        }
        let length = match value_length(record.as_bytes(), &mut self.closers) {
            Ok(length) => length,
            Err(fault) => {
                // Until its line ends, it may yet prove whole, or flat.
                let after_fault = &record[record.floor_char_boundary(fault)..];
                if buffer.may_grow() && line_end(after_fault).is_none() {
                    return None;
                }
                return Some(self.break_off(buffer, start, fault));
            }
        };
        let rest = after_separators(&record[length..]);
        let gap = &record[length..record.len() - rest.len()];
        self.is_among_records = match rest.bytes().next() {
            None if buffer.may_grow() => return None,
            None | Some(b'\n' | b'\r') => false,
            Some(next) if next == b'{' || gap.contains(',') => true,
            Some(_) => return Some(self.break_off(buffer, start, length + gap.len())),
        };
        let line_ending = usize::from(!self.is_among_records && !rest.is_empty());
        let taken = window.len() - rest.len() + line_ending;
        Some(Found::Record { text: start..start + length, taken })
    }

    /// Gives a record up to its fault, so that the parser can name that, and starts to pass over it.
    fn break_off(&mut self, buffer: &Buffer, start: usize, fault: usize) -> Found {
        const LONGEST_OPENING: usize = 100;
        let record = &buffer.window()[start..];
        let head = &record[..record.floor_char_boundary(fault.min(LONGEST_OPENING))];
        let opening = head.match_indices('"').nth(1).map_or("{\"", |(end, _)| &head[..=end]);
        self.broken = Some(Broken {
            opening: opening.into(),
            fault: buffer.offset + (start + fault) as u64,
            is_at_line_start: false,
        });
        let taken = start + record.ceil_char_boundary(1);
        if fault == record.len() && buffer.window().len() < buffer.rest().len() {
            return Found::TooLong { taken };
        }
        Found::Record { text: start..start + record.ceil_char_boundary(fault + 1), taken }
    }

    /// Passes over some of a broken record. It ends at a line that starts afresh, at an object that
    /// is its fault, or at a later one that opens as it did. So one missing `}` costs one record.
    pub fn pass_over(&mut self, buffer: &mut Buffer) -> Option<()> {
        let broken = self.broken.as_mut()?;
        let rest = buffer.rest();
        let is_over = if broken.is_at_line_start {
            starts_afresh(rest, self.indent)
        } else if !rest.starts_with('{') || buffer.offset <= broken.fault {
            Some(rest.starts_with('{') && buffer.offset == broken.fault)
        } else {
            (!broken.opening.starts_with(rest)).then(|| rest.starts_with(&broken.opening))
        };
        match is_over {
            None if buffer.may_grow() => return None,
            Some(true) => {
                self.is_among_records = !broken.is_at_line_start;
                self.broken = None;
            }
            _ => {
                broken.is_at_line_start = rest.starts_with(['\n', '\r']);
                let next = memchr::memchr3(b'\n', b'\r', b'{', &rest.as_bytes()[1..]);
                let length = next.map_or(rest.len(), |next| next + 1);
                buffer.advance(if broken.is_at_line_start { 1 } else { length });
            }
        }
        Some(())
    }
}

/// The record that a line must be under `strict`, if it is JSON at all. It may hold more than one.
pub fn record_in_line(line: &str) -> Option<&str> {
    let record = after_separators(line).trim_end_matches(is_separator);
    (starts_object(record) == Some(true)).then_some(record)
}

/// The length of the value that starts the text, or else the place where it goes wrong or is cut off.
fn value_length(text: &[u8], closers: &mut Vec<u8>) -> Result<usize, usize> {
    /// Lines that each open brackets and close none would otherwise all be read again for each.
    const DEEPEST: usize = 128;
    if let Some(length) = flat_length(text) {
        return Ok(length);
    }
    closers.clear();
    let mut last = b',';
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        let may_start_value = matches!(last, b'{' | b'[' | b',' | b':');
        let length = match byte {
            b'\n' | b'\r' if closers.len() > DEEPEST => return Err(at),
            b' ' | b'\t' | b'\n' | b'\r' => {
                at += 1;
                continue;
            }
            b',' | b':' => 1,
            b'}' | b']' if closers.pop() == Some(byte) => 1,
            b'}' | b']' => return Err(at),
            _ if !may_start_value => return Err(at),
            b'{' | b'[' if last != b':' && closers.last() == Some(&b'}') => return Err(at),
            b'{' | b'[' => {
                closers.push(if byte == b'{' { b'}' } else { b']' });
                1
            }
            b'"' => string_length(&text[at..]).map_err(|fault| at + fault)?,
            _ if closers.is_empty() => text[at..].iter().position(ends_word).ok_or(text.len())?,
            // A list of numbers is passed over in one go.
            _ => 1 + text[at + 1..].iter().take_while(|&&byte| is_in_numbers(byte)).count(),
        };
        at += length;
        last = text[at - 1];
        if closers.is_empty() {
            return Ok(at);
        }
    }
    Err(text.len())
}

/// The length of an object on one line, with no other in it and no escape. Good or bad, it ends at its `}`.
fn flat_length(text: &[u8]) -> Option<usize> {
    let inside = text.strip_prefix(b"{")?;
    let end = memchr::memchr3(b'{', b'}', b'\\', inside)?;
    let is_one_line = memchr::memchr2(b'\n', b'\r', &inside[..end]).is_none();
    let quotes = memchr::memchr_iter(b'"', &inside[..end]).count();
    (inside[end] == b'}' && is_one_line && quotes.is_multiple_of(2)).then_some(end + 2)
}

fn is_in_numbers(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+'..=b'.')
}

fn ends_word(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b',' | b':' | b'"' | b'[' | b']' | b'{' | b'}')
}

fn string_length(text: &[u8]) -> Result<usize, usize> {
    let mut at = 1;
    loop {
        at += memchr::memchr3(b'"', b'\\', b'\n', &text[at..]).ok_or(text.len())?;
        match text[at..] {
            [b'"', ..] => return Ok(at + 1),
            [b'\\', b'"' | b'\\', ..] => at += 2,
            [b'\\', ..] => at += 1,
            _ => return Err(at),
        }
    }
}

/// Whether it may stand between two records on a line.
fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | '[' | ',' | ']' | BYTE_ORDER_MARK | END_OF_FILE)
}

fn after_separators(text: &str) -> &str {
    text.trim_start_matches(is_separator)
}

/// Whether the text starts with an object, which `{1, 2, 3}` is not. `None` where it is too short to tell.
fn starts_object(text: &str) -> Option<bool> {
    let Some(inside) = text.strip_prefix('{') else {
        return (!text.is_empty()).then_some(false);
    };
    let first = inside.trim_start();
    let Some(key) = first.strip_prefix('"') else {
        return Some(first.chars().next()? == '}');
    };
    let gap = &inside[..inside.len() - first.len()];
    if !gap.contains(['\n', '\r']) {
        return Some(true);
    }
    // On a line of its own, a string may be a set's first board.
    let (key, rest) = key.split_at(key.find(['"', '\n', '\r'])?);
    Some(key.ends_with('\\') || rest[1..].trim_start().chars().next()? == ':')
}

/// Whether a line shows that the record before it, which was indented so far, is over. `None` where
/// it is too short to tell.
fn starts_afresh(line: &str, indent: usize) -> Option<bool> {
    match line.bytes().take(indent + 1).find(|byte| !b" \t".contains(byte)) {
        Some(first) => Some(!b"\"]},:\n\r".contains(&first)),
        None => (line.len() > indent).then_some(false),
    }
}
