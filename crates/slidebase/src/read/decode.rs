//! Stage 1: bytes to lines of text.

use std::borrow::Cow;

use crate::ParseError;

pub(super) const LONGEST_LINE: usize = 1 << 20;
/// DOS programs end a text file with this.
const END_OF_FILE: char = '\x1a';

/// Splits bytes into lines, however they are cut into pieces.
///
/// It reads UTF-8, and UTF-16 with a byte order mark; lines end in LF, CRLF or CR. Bytes that are
/// not text become U+FFFD. A line over 1 MiB is an error, and is not held in memory.
#[derive(Clone, Debug, Default)]
pub struct LineDecoder {
    encoding: Encoding,
    /// Bytes that cannot be decoded until more come.
    undecoded: Vec<u8>,
    line: Vec<u8>,
    is_skipping: bool,
    after_cr: bool,
    lines_done: u64,
}

#[derive(Clone, Copy, Debug, Default)]
enum Encoding {
    #[default]
    Unknown,
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl LineDecoder {
    /// A decoder at the start of its input.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the next bytes, and calls `on_line` with the number (from 1) and text of each line that
    /// they complete.
    pub fn feed(&mut self, bytes: &[u8], mut on_line: impl FnMut(u64, Result<&str, ParseError>)) {
        if let Encoding::Utf8 = self.encoding {
            return self.split(bytes, &mut on_line);
        }
        let mut bytes = [&std::mem::take(&mut self.undecoded), bytes].concat();
        if let Encoding::Unknown = self.encoding {
            self.encoding = match bytes[..] {
                [] | [0xFF | 0xFE] => return self.undecoded = bytes,
                [0xFF, 0xFE, ..] => Encoding::Utf16(u16::from_le_bytes),
                [0xFE, 0xFF, ..] => Encoding::Utf16(u16::from_be_bytes),
                _ => Encoding::Utf8,
            };
        }
        if let Encoding::Utf16(unit) = self.encoding {
            let mut units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
            units.pop_if(|last| (0xD800..0xDC00).contains(last));
            self.undecoded = bytes.split_off(2 * units.len());
            bytes = String::from_utf16_lossy(&units).into_bytes();
        }
        self.split(&bytes, &mut on_line);
    }

    /// Ends the input, and calls `on_line` with a last line that has no line ending.
    pub fn finish(&mut self, mut on_line: impl FnMut(u64, Result<&str, ParseError>)) {
        if !std::mem::take(&mut self.undecoded).is_empty() {
            self.split(&[0xFF], &mut on_line);
        }
        if !text(&self.line).is_empty() {
            self.split(b"\n", &mut on_line);
        }
    }

    fn split(&mut self, mut bytes: &[u8], on_line: &mut impl FnMut(u64, Result<&str, ParseError>)) {
        while let Some(&first) = bytes.first() {
            if std::mem::take(&mut self.after_cr) && first == b'\n' {
                bytes = &bytes[1..];
                continue;
            }
            let (part, rest) =
                bytes.split_at(memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len()));
            let number = self.lines_done + 1;
            if !self.is_skipping && self.line.len() + part.len() > LONGEST_LINE {
                on_line(
                    number,
                    Err(ParseError::new("the line is longer than 1 MiB; is this a text file?")),
                );
                self.is_skipping = true;
                self.line.clear();
            }
            if !self.is_skipping {
                self.line.extend_from_slice(part);
            }
            let Some((&ending, rest)) = rest.split_first() else { return };
            if !std::mem::take(&mut self.is_skipping) {
                on_line(number, Ok(&text(&self.line)));
            }
            self.line.clear();
            (self.lines_done, self.after_cr, bytes) = (number, ending == b'\r', rest);
        }
    }

    /// Whether the next byte starts a line of UTF-8.
    ///
    /// This and the next serve the `query` command's tuned stream path, and are not public API.
    #[doc(hidden)]
    pub fn is_at_line_start(&self) -> bool {
        matches!(self.encoding, Encoding::Utf8)
            && self.line.is_empty()
            && !self.is_skipping
            && !self.after_cr
    }

    /// Counts lines that were read elsewhere.
    #[doc(hidden)]
    pub fn skip_lines(&mut self, count: u64) {
        self.lines_done += count;
    }
}

/// A byte order mark can start any line, where files have been joined.
fn text(line: &[u8]) -> Cow<'_, str> {
    fn trim(text: &str) -> &str {
        text.trim_start_matches('\u{feff}').trim_end_matches(END_OF_FILE)
    }
    match String::from_utf8_lossy(line) {
        Cow::Borrowed(text) => trim(text).into(),
        Cow::Owned(text) => trim(&text).to_owned().into(),
    }
}

/// Replaces full-width forms, typographic dashes and box-drawing bars by their ASCII equivalents.
pub(crate) fn to_ascii_forms(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let ascii = |c: char| match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '、' => ',',
        '【' => '[',
        '】' => ']',
        '│' | '┃' | '║' | '¦' => '|',
        _ => c,
    };
    text.chars().map(ascii).collect::<String>().into()
}
