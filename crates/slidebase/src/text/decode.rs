//! Bytes to text, and a place in it.

use std::{borrow::Cow, fmt, mem, str::FromStr};

use encoding_rs::{Decoder, DecoderResult, UTF_8};

use crate::support::{ParseError, Setting, quote};

/// No line or record may be longer, so that memory stays flat whatever the input.
pub(super) const LONGEST_PIECE: usize = 1 << 20;
/// DOS programs end a text file with this.
pub(super) const END_OF_FILE: char = '\x1a';
/// It can start any line, where files have been joined.
pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';

/// Stands for bytes that are not text. Good text may hold U+FFFD, but Unicode keeps this code point
/// for a program's own use.
pub(super) const NOT_TEXT: char = '\u{fdd0}';

/// An encoding, parsed from a label of the WHATWG Encoding Standard such as `windows-1252`.
/// The default is UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = ParseError;

    fn from_str(label: &str) -> Result<Self, ParseError> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Self).ok_or_else(|| {
            let examples = "use a label such as utf-8, windows-1252 or shift_jis";
            ParseError::new(format!("{} is not an encoding; {examples}", quote(label)))
        })
    }
}

/// The error for a place that holds [`NOT_TEXT`].
pub(super) fn not_text(place: &str) -> ParseError {
    let place = place.replace("\\u{fdd0}", "?");
    let cause = "holds bytes that are not text; save the file as UTF-8, or name its encoding";
    ParseError::new(format!("{place} {cause}")).settled_by(Setting::Encoding)
}

/// The text that has been fed and not yet taken. Lines end in LF, CRLF or CR.
pub(super) struct Buffer {
    decoder: Decoder,
    text: String,
    start: usize,
    /// The number of the line that the rest starts in.
    pub line: u64,
    /// The bytes of text that have been taken.
    pub offset: u64,
    /// An LF that comes next ends no further line.
    after_cr: bool,
    is_skipping_line: bool,
    is_waiting: bool,
    pub is_finished: bool,
}

impl Buffer {
    pub fn new(encoding: Encoding) -> Self {
        Self {
            decoder: encoding.0.new_decoder(),
            text: String::new(),
            start: 0,
            line: 1,
            offset: 0,
            after_cr: false,
            is_skipping_line: false,
            is_waiting: false,
            is_finished: false,
        }
    }

    pub fn feed(&mut self, bytes: &[u8], is_last: bool) {
        if self.is_finished {
            // A decoder cannot go on after its end, but a caller may.
            self.decoder = self.decoder.encoding().new_decoder_without_bom_handling();
        }
        self.text.drain(..mem::take(&mut self.start));
        let old_length = self.text.len();
        self.decode(bytes, is_last);
        self.is_finished = is_last;
        let new = &self.text.as_bytes()[old_length..];
        let may_end_piece = memchr::memchr3(b'\n', b'\r', b'}', new).is_some();
        if may_end_piece || is_last || self.text.len() > LONGEST_PIECE {
            self.is_waiting = false;
        }
    }

    fn decode(&mut self, mut bytes: &[u8], is_last: bool) {
        // The decoder stops at each bad byte, and touches all of its room at each call. So the room is small.
        let mut room = String::with_capacity(1 << 14);
        loop {
            let (result, read) =
                self.decoder.decode_to_string_without_replacement(bytes, &mut room, is_last);
            self.text.push_str(&room);
            room.clear();
            bytes = &bytes[read..];
            match result {
                DecoderResult::InputEmpty => return,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => self.text.push(NOT_TEXT),
            }
        }
    }

    /// Says that the rest is of no use until a line or a record ends, so that it is not read again and again.
    pub fn wait(&mut self) {
        self.is_waiting = true;
    }

    /// Whether there is text to look at.
    pub fn is_ready(&mut self) -> bool {
        if self.is_skipping_line {
            self.skip_line();
        }
        if self.after_cr && self.rest().starts_with('\n') {
            self.advance(1);
        }
        !self.is_waiting && !self.rest().is_empty() && !self.is_at_end()
    }

    /// Whether the input is over, but for marks that are no line.
    pub fn is_at_end(&self) -> bool {
        self.is_finished && self.rest().chars().all(|c| c == END_OF_FILE || c == BYTE_ORDER_MARK)
    }

    pub fn rest(&self) -> &str {
        &self.text[self.start..]
    }

    /// As much of the rest as one piece may take.
    pub fn window(&self) -> &str {
        &self.rest()[..self.rest().floor_char_boundary(LONGEST_PIECE)]
    }

    /// Whether more input could still add to the window.
    pub fn may_grow(&self) -> bool {
        !self.is_finished && self.rest().len() <= LONGEST_PIECE
    }

    pub fn advance(&mut self, bytes: usize) {
        let taken = &self.rest().as_bytes()[..bytes];
        let follows_cr = |at: usize| if at == 0 { self.after_cr } else { taken[at - 1] == b'\r' };
        let ends_line = |&at: &usize| taken[at] == b'\r' || !follows_cr(at);
        let lines = memchr::memchr2_iter(b'\n', b'\r', taken).filter(ends_line).count();
        self.advance_lines(bytes, lines);
    }

    /// [`advance`](Self::advance), for a caller that has counted the lines.
    pub fn advance_lines(&mut self, bytes: usize, lines: usize) {
        if bytes > 0 {
            self.after_cr = self.rest().as_bytes()[bytes - 1] == b'\r';
        }
        self.start += bytes;
        self.offset += bytes as u64;
        self.line += lines as u64;
    }

    /// The rest of the line, or `None` until it is all there.
    pub fn peek_line(&self) -> Option<Result<&str, ParseError>> {
        let end = line_end(self.rest());
        let line = &self.rest()[..end.unwrap_or(self.rest().len())];
        if line.len() > LONGEST_PIECE {
            let cause = "the line is longer than 1 MiB; is this a text file?";
            return Some(Err(ParseError::new(cause)));
        }
        if end.is_none() && !self.is_finished {
            return None;
        }
        Some(Ok(without_marks(line)))
    }

    /// Takes the rest of the line, even what has not come yet.
    pub fn skip_line(&mut self) {
        let end = line_end(self.rest());
        self.is_skipping_line = end.is_none() && !self.is_finished;
        match end {
            Some(end) => self.advance_lines(end + 1, 1),
            None => self.advance_lines(self.rest().len(), 0),
        }
    }
}

pub(super) fn line_end(text: &str) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', text.as_bytes())
}

/// The text with U+FFFD for the bytes that were not text.
pub(super) fn replaced(text: &str) -> String {
    text.replace(NOT_TEXT, "\u{fffd}")
}

/// A line without the marks that start and end a file.
pub(super) fn without_marks(line: &str) -> &str {
    line.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches(END_OF_FILE)
}

/// Splits bytes into lines, however they are cut into pieces.
///
/// It reads UTF-8, and UTF-16 with a byte order mark; lines end in LF, CRLF or CR. Bytes that are
/// not text become U+FFFD. A line over 1 MiB is an error, and is not held in memory.
pub struct LineDecoder {
    buffer: Buffer,
}

impl LineDecoder {
    /// A decoder for input that has this encoding, unless a byte order mark names another.
    pub fn with_encoding(encoding: Encoding) -> Self {
        Self { buffer: Buffer::new(encoding) }
    }

    /// Takes the next bytes, and calls `on_line` with the number (from 1) and text of each line that
    /// they complete.
    pub fn feed(&mut self, bytes: &[u8], mut on_line: impl FnMut(u64, Result<&str, ParseError>)) {
        for part in bytes.chunks(LONGEST_PIECE) {
            self.buffer.feed(part, false);
            self.take_lines(&mut on_line);
        }
    }

    /// Ends the input, and calls `on_line` with a last line that has no line ending.
    pub fn finish(&mut self, on_line: impl FnMut(u64, Result<&str, ParseError>)) {
        self.buffer.feed(&[], true);
        self.take_lines(on_line);
    }

    /// Calls `on_line` with each line of an input that is all in memory. A line may then have any length.
    pub fn split_whole(mut self, bytes: &[u8], mut on_line: impl FnMut(&str)) {
        self.buffer.feed(bytes, true);
        while self.buffer.is_ready() {
            let rest = self.buffer.rest();
            on_line(&replaced(without_marks(&rest[..line_end(rest).unwrap_or(rest.len())])));
            self.buffer.skip_line();
        }
    }

    fn take_lines(&mut self, mut on_line: impl FnMut(u64, Result<&str, ParseError>)) {
        while self.buffer.is_ready() {
            let Some(line) = self.buffer.peek_line() else { return self.buffer.wait() };
            match line {
                Ok(line) if !line.is_ascii() => on_line(self.buffer.line, Ok(&replaced(line))),
                line => on_line(self.buffer.line, line),
            }
            self.buffer.skip_line();
        }
    }
}

impl fmt::Debug for LineDecoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LineDecoder").field("line", &self.buffer.line).finish_non_exhaustive()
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
