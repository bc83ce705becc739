//! Bytes to text, and a place in it.

use std::{borrow::Cow, fmt};

use encoding_rs::{CoderResult, Decoder, UTF_8};

use crate::support::ParseError;

pub(crate) const LONGEST_LINE: usize = 1 << 20;
/// DOS programs end a text file with this.
pub(crate) const END_OF_FILE: char = '\x1a';
/// It can start any line, where files have been joined.
pub(crate) const BYTE_ORDER_MARK: char = '\u{feff}';

/// The text that has been fed and not yet taken. Lines end in LF, CRLF or CR.
pub(crate) struct Text {
    decoder: Decoder,
    buffer: String,
    start: usize,
    /// The bytes that have been taken, and the number of the line that they end in.
    pub offset: u64,
    pub line: u64,
    after_cr: bool,
    is_skipping_line: bool,
    is_waiting: bool,
    pub is_finished: bool,
}

impl Default for Text {
    fn default() -> Self {
        Self {
            decoder: UTF_8.new_decoder(),
            buffer: String::new(),
            start: 0,
            offset: 0,
            line: 1,
            after_cr: false,
            is_skipping_line: false,
            is_waiting: false,
            is_finished: false,
        }
    }
}

impl Text {
    pub fn feed(&mut self, mut bytes: &[u8], is_last: bool) {
        if self.is_finished {
            // A decoder cannot go on after its end, but a caller may.
            self.decoder = self.decoder.encoding().new_decoder_without_bom_handling();
        }
        self.buffer.drain(..std::mem::take(&mut self.start));
        let old = self.buffer.len();
        loop {
            self.buffer.reserve(bytes.len() + 16);
            let (result, read, _) = self.decoder.decode_to_string(bytes, &mut self.buffer, is_last);
            bytes = &bytes[read..];
            if result == CoderResult::InputEmpty {
                break;
            }
        }
        self.is_finished = is_last;
        self.is_waiting &= !is_last
            && self.buffer.len() <= LONGEST_LINE
            && memchr::memchr3(b'\n', b'\r', b'}', &self.buffer.as_bytes()[old..]).is_none();
    }

    /// Says that the rest is of no use until a line or a record ends, so that it is not read again and again.
    pub fn wait<T>(&mut self) -> Option<T> {
        self.is_waiting = true;
        None
    }

    /// Whether there is text to look at.
    #[inline]
    pub fn is_ready(&mut self) -> bool {
        if self.is_skipping_line {
            self.skip_line();
        }
        if self.after_cr && self.rest().starts_with('\n') {
            self.advance(1);
        }
        !self.is_waiting && !self.rest().is_empty()
    }

    #[inline]
    pub fn rest(&self) -> &str {
        &self.buffer[self.start..]
    }

    pub fn advance(&mut self, bytes: usize) {
        let taken = &self.rest().as_bytes()[..bytes];
        let follows_cr =
            |at: usize| at.checked_sub(1).map_or(self.after_cr, |before| taken[before] == b'\r');
        let lines = memchr::memchr2_iter(b'\n', b'\r', taken)
            .filter(|&at| taken[at] == b'\r' || !follows_cr(at))
            .count();
        self.advance_lines(bytes, lines);
    }

    /// For a caller that has counted the lines.
    #[inline]
    pub fn advance_lines(&mut self, bytes: usize, lines: usize) {
        self.after_cr =
            self.rest().as_bytes()[..bytes].last().map_or(self.after_cr, |&last| last == b'\r');
        (self.start, self.offset, self.line) =
            (self.start + bytes, self.offset + bytes as u64, self.line + lines as u64);
    }

    fn line_end(&self) -> Option<usize> {
        memchr::memchr2(b'\n', b'\r', self.rest().as_bytes())
    }

    /// The rest of the line, or `None` until it is all there.
    pub fn peek_line(&self) -> Option<Result<&str, ParseError>> {
        let end = self.line_end();
        let line = &self.rest()[..end.unwrap_or(self.rest().len())];
        if line.len() > LONGEST_LINE {
            return Some(Err(ParseError::new(
                "the line is longer than 1 MiB; is this a text file?",
            )));
        }
        (end.is_some() || self.is_finished)
            .then(|| Ok(line.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches(END_OF_FILE)))
    }

    /// Whether the input is over, but for marks that are no line.
    pub fn is_at_end(&self) -> bool {
        self.is_finished && self.rest().chars().all(|c| c == END_OF_FILE || c == BYTE_ORDER_MARK)
    }

    /// Takes the rest of the line, even what has not come yet.
    pub fn skip_line(&mut self) {
        let end = self.line_end();
        self.is_skipping_line = end.is_none() && !self.is_finished;
        self.advance_lines(end.map_or(self.rest().len(), |end| end + 1), end.iter().count());
    }
}

/// Splits bytes into lines, however they are cut into pieces.
///
/// It reads UTF-8, and UTF-16 with a byte order mark; lines end in LF, CRLF or CR. Bytes that are
/// not text become U+FFFD. A line over 1 MiB is an error, and is not held in memory.
#[derive(Default)]
pub struct LineDecoder {
    text: Text,
    /// The first and the last few bytes. A decoder cannot be cloned, but these put a new one in its state.
    recap: Vec<u8>,
}

impl LineDecoder {
    /// A decoder at the start of its input.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the next bytes, and calls `on_line` with the number (from 1) and text of each line that
    /// they complete.
    pub fn feed(&mut self, bytes: &[u8], mut on_line: impl FnMut(u64, Result<&str, ParseError>)) {
        for piece in bytes.chunks(LONGEST_LINE) {
            self.recap.extend_from_slice(piece);
            if let spare @ 1.. = self.recap.len().saturating_sub(8) & !1 {
                self.recap.drain(4..4 + spare);
            }
            self.text.feed(piece, false);
            self.take_lines(&mut on_line);
        }
    }

    /// Ends the input, and calls `on_line` with a last line that has no line ending.
    pub fn finish(&mut self, on_line: impl FnMut(u64, Result<&str, ParseError>)) {
        self.text.feed(&[], true);
        self.take_lines(on_line);
    }

    fn take_lines(&mut self, mut on_line: impl FnMut(u64, Result<&str, ParseError>)) -> Option<()> {
        while self.text.is_ready() && !self.text.is_at_end() {
            let Some(line) = self.text.peek_line() else { return self.text.wait() };
            on_line(self.text.line, line);
            self.text.skip_line();
        }
        None
    }
}

impl Clone for LineDecoder {
    fn clone(&self) -> Self {
        let mut fresh = Text::default();
        fresh.feed(&self.recap, false);
        Self {
            text: Text { decoder: fresh.decoder, buffer: self.text.buffer.clone(), ..self.text },
            recap: self.recap.clone(),
        }
    }
}

impl fmt::Debug for LineDecoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LineDecoder").field("line", &self.text.line).finish_non_exhaustive()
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
