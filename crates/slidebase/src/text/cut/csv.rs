//! Finds a CSV header, and where each row under it ends.

use crate::{
    support::ParseError,
    text::{
        decode::{BYTE_ORDER_MARK, Buffer, END_OF_FILE, without_marks},
        options::ReadOptions,
        parse::{
            csv::{Header, closing_quote, values},
            words::is_letter_or_digit,
        },
    },
};

/// A row, and the bytes of the buffer's rest that come before its last line's ending.
pub struct Row<'t> {
    pub text: Result<&'t str, ParseError>,
    pub length: usize,
}

/// Where a row ends. A fault is placed at the quote that opens its field.
enum End {
    Line(usize),
    Text,
    TextAfterQuote(usize),
    OpenQuote(usize),
}

fn row_end(text: &str, delimiter: u8) -> End {
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(next) = memchr::memchr3(b'"', b'\n', b'\r', &bytes[at..]) {
        at += next;
        if bytes[at] != b'"' {
            return End::Line(at);
        }
        if at > 0 && bytes[at - 1] != delimiter {
            at += 1;
            continue;
        }
        let opening = at;
        let Some(closing) = closing_quote(&text[opening..]) else { return End::OpenQuote(opening) };
        at += closing + 1;
        let is_padding =
            |c: char| c != char::from(delimiter) && [' ', '\t', END_OF_FILE].contains(&c);
        let after = text[at..].trim_start_matches(is_padding).bytes().next();
        if after.is_some_and(|after| ![delimiter, b'\n', b'\r'].contains(&after)) {
            return End::TextAfterQuote(opening);
        }
    }
    End::Text
}

/// The row that starts the buffer. A bad quote spoils no line after its own.
pub fn row(buffer: &Buffer, delimiter: u8) -> Option<Row<'_>> {
    let window = buffer.window();
    let text = window.trim_start_matches(BYTE_ORDER_MARK);
    let start = window.len() - text.len();
    let good = |end: usize| Row { text: Ok(without_marks(&text[..end])), length: start + end };
    let bad =
        |at: usize, cause: &str| Row { text: Err(ParseError::new(cause)), length: start + at };
    Some(match row_end(text, delimiter) {
        End::Line(end) => good(end),
        End::TextAfterQuote(at) => {
            bad(at, "text follows a closing quote; is a quote stray, or should it be doubled?")
        }
        _ if buffer.may_grow() => return None,
        End::OpenQuote(at) => bad(at, "a quote is never closed"),
        End::Text if window.len() == buffer.rest().len() => good(text.len()),
        End::Text => bad(text.len(), "the row is longer than 1 MiB"),
    })
}

/// The header that starts the buffer with this line, and its length. The inner `None` is any other line.
pub fn header(
    buffer: &Buffer,
    line: &str,
    options: &ReadOptions,
) -> Option<Option<(Header, usize)>> {
    /// A title with a stray quote must not hold back the boards for long.
    const MOST_LINES: usize = 16;
    let may_have_index = line.trim_start_matches('"').starts_with([',', ';', '\t']);
    if !(line.contains(char::is_alphabetic) || may_have_index || options.header) {
        return Some(None);
    }
    let window = buffer.window();
    let limit = memchr::memchr2_iter(b'\n', b'\r', window.as_bytes()).nth(MOST_LINES);
    let window = &window[..limit.unwrap_or(window.len())];
    let text = window.trim_start_matches(BYTE_ORDER_MARK);
    for delimiter in [b',', b';', b'\t'] {
        let end = match row_end(text, delimiter) {
            End::Line(end) => end,
            End::Text | End::OpenQuote(_) if limit.is_none() && buffer.may_grow() => return None,
            End::Text if limit.is_none() => text.len(),
            _ => continue,
        };
        if let Some(header) = Header::parse(without_marks(&text[..end]), delimiter, options) {
            return Some(Some((header, window.len() - text.len() + end)));
        }
    }
    Some(None)
}

/// Whether a row is no record: it is empty or a drawn line, or it is the header again, where files have been joined.
pub fn is_filler(row: &str, header: &Header) -> bool {
    let mut values = values(row, header.delimiter);
    let is_next = |title: &String| values.next().is_some_and(|value| value.trim() == title);
    let is_header = header.titles.iter().all(is_next) && values.next().is_none();
    let marks = || row.chars().filter(|&c| !c.is_whitespace() && !",;|\"".contains(c));
    // A line is drawn with runs of one character. A single mark may be a cell that is mistyped.
    let has_run = || marks().any(|mark| mark != '?' && row.contains(&String::from_iter([mark; 2])));
    is_header || !row.contains(is_letter_or_digit) && (marks().next().is_none() || has_run())
}

/// `#` starts a comment only on a line that is too short for a row, numbers nothing, and has no board.
pub fn is_comment(line: &str, header: &Header, is_board: impl Fn(&str) -> bool) -> bool {
    let Some(rest) = line.trim_start().strip_prefix('#') else { return false };
    line.split(char::from(header.delimiter)).count() < header.titles.len()
        && !rest.starts_with(|c: char| c.is_ascii_digit())
        && !values(line, header.delimiter).any(|value| is_board(&value))
}
