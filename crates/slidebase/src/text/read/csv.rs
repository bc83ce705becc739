//! CSV whose header names a column for the board, or one for each tile.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::{
    lenient::is_letter_or_digit,
    options::ReadOptions,
    record::{Fields, Found, make_distinct},
};
use crate::{
    puzzle::{Board, Size},
    support::ParseError,
    text::{LONGEST_LINE, Text},
};

/// Splits rows into fields, in buffers that it keeps.
struct Splitter {
    parser: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    count: usize,
}

impl Splitter {
    fn new(delimiter: u8) -> Self {
        Self {
            parser: ReaderBuilder::new().delimiter(delimiter).build(),
            bytes: vec![0; 256],
            ends: vec![0; 16],
            count: 0,
        }
    }

    /// Splits the first row, and gives its length. `None` where it has not ended, which the end of a
    /// text that `is_whole` does only outside quotes.
    fn split(&mut self, text: &str, is_whole: bool) -> Option<usize> {
        self.parser.reset();
        let (mut read, mut written) = (0, 0);
        self.count = 0;
        for mut input in [text.as_bytes(), if is_whole { b"\n" } else { b"" }] {
            while !input.is_empty() {
                let (result, taken, bytes, ends) = self.parser.read_record(
                    input,
                    &mut self.bytes[written..],
                    &mut self.ends[self.count..],
                );
                (input, read, written, self.count) =
                    (&input[taken..], read + taken, written + bytes, self.count + ends);
                match result {
                    ReadRecordResult::Record => return Some(read.min(text.len())),
                    ReadRecordResult::OutputFull => self.bytes.resize(2 * self.bytes.len(), 0),
                    ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                    _ => {}
                }
            }
        }
        None
    }

    fn values(&self) -> impl Iterator<Item = &str> + Clone {
        let (ends, mut start) = (&self.ends[..self.count], 0);
        let all =
            str::from_utf8(&self.bytes[..ends.last().copied().unwrap_or(0)]).unwrap_or_default();
        ends.iter()
            .map(move |&end| all.get(std::mem::replace(&mut start, end)..end).unwrap_or_default())
    }
}

pub(super) struct Csv {
    splitter: Splitter,
    delimiter: char,
    header: Vec<String>,
    /// The header's names, with no two alike.
    names: Vec<String>,
    /// Where there is no column for the board, the tiles' columns in reading order.
    tile_columns: Vec<usize>,
    /// A quote ran on to here and was never closed, so until then a row is one line.
    doubt: u64,
}

impl Csv {
    /// Takes the next line if it is such a header; the outer `None` waits for more text. A line that only
    /// names the board, or only its tiles in their order, is a title like any other.
    pub fn from_header(text: &mut Text, options: &ReadOptions) -> Option<Option<Self>> {
        /// A title with a stray quote must not hold back the boards for long.
        const MOST_LINE_ENDS: usize = 16;
        let Some(Ok(line)) = text.peek_line() else { return Some(None) };
        let has_names = line.contains(char::is_alphabetic)
            && (options.board_field.is_some()
                || line.contains('"')
                || line.bytes().filter(u8::is_ascii_alphabetic).count() >= 4);
        let limit = memchr::memchr2_iter(b'\n', b'\r', text.rest().as_bytes())
            .nth(MOST_LINE_ENDS)
            .unwrap_or(usize::MAX)
            .min(LONGEST_LINE);
        let window = &text.rest()[..text.rest().floor_char_boundary(limit)];
        for delimiter in [',', ';', '\t']
            .into_iter()
            .filter(|&delimiter| has_names && line.contains([delimiter, '"']))
        {
            let mut splitter = Splitter::new(delimiter as u8);
            let length = match splitter.split(window, text.is_finished) {
                Some(length) if splitter.count > 1 => length,
                None if !text.is_finished && text.rest().len() < limit => return text.wait(),
                _ => continue,
            };
            let header: Vec<String> = splitter
                .values()
                .map(|name| name.trim().trim_matches('"').replace("\r\n", "\n"))
                .collect();
            let has_board =
                header.iter().any(|name| name.eq_ignore_ascii_case(options.board_field()));
            let Some(tile_columns) = (if has_board {
                Some(Vec::new())
            } else {
                tile_columns(&header, options.board_size())
            }) else {
                continue;
            };
            let mut names = header.clone();
            make_distinct(&mut names.iter_mut().collect::<Vec<_>>(), options);
            text.advance(length);
            return Some(Some(Self { splitter, delimiter, header, names, tile_columns, doubt: 0 }));
        }
        Some(None)
    }

    /// Takes the next row. `None` waits for more text.
    pub fn row(
        &mut self,
        text: &mut Text,
        fields: &mut Fields,
        options: &ReadOptions,
    ) -> Option<Found> {
        let number = text.line;
        let line = match text.peek_line() {
            Some(Ok(line)) => line,
            Some(Err(error)) => {
                text.skip_line();
                return Some(Found::Record(number, Err(error)));
            }
            None => return text.wait(),
        };
        let is_one_line = self.splitter.split(line, true).is_some();
        if line.is_empty() || self.is_comment(line, options) {
            text.skip_line();
            return Some(Found::Nothing);
        }
        if is_one_line {
            text.skip_line();
        } else {
            let window = &text.rest()[..text.rest().floor_char_boundary(LONGEST_LINE)];
            let is_in_doubt = text.offset < self.doubt;
            match self.splitter.split(
                if is_in_doubt { "" } else { window },
                text.is_finished && window.len() == text.rest().len(),
            ) {
                Some(length) => text.advance(length),
                None if !is_in_doubt && !text.is_finished && window.len() == text.rest().len() => {
                    return text.wait();
                }
                None => {
                    // Blamed on its own line, so that the rows after it are not lost.
                    if !is_in_doubt {
                        self.doubt = text.offset + window.len() as u64;
                    }
                    text.skip_line();
                    return Some(Found::Record(
                        number,
                        Err(ParseError::new("a quote is never closed")),
                    ));
                }
            }
        }
        let values = self.splitter.values();
        if !values.clone().any(|value| value.contains(is_letter_or_digit))
            || values.clone().map(str::trim).eq(&self.header)
        {
            return Some(Found::Nothing);
        }
        Some(Found::Record(number, self.fill(values, fields, options)))
    }

    /// `#` starts a comment only on a line that is too short for a row, numbers nothing, and has no board.
    fn is_comment(&self, line: &str, options: &ReadOptions) -> bool {
        line.trim_start().strip_prefix('#').is_some_and(|rest| {
            line.matches(self.delimiter).count() + 1 < self.names.len()
                && !rest.starts_with(|c: char| c.is_ascii_digit())
                && !self
                    .splitter
                    .values()
                    .any(|value| Board::parse(value, options.board_size()).is_ok())
        })
    }

    fn fill<'v>(
        &self,
        values: impl Iterator<Item = &'v str> + Clone,
        fields: &mut Fields,
        options: &ReadOptions,
    ) -> Result<(), ParseError> {
        let (found, expected) = (self.splitter.count, self.names.len());
        if found > expected && values.clone().skip(expected).any(|value| !value.trim().is_empty()) {
            return Err(ParseError::new(format!(
                "{found} fields, but the header has {expected}; put text with commas in quotes"
            )));
        }
        for (column, (name, value)) in self.names.iter().zip(values.clone()).enumerate() {
            let is_padding = self.header[column].is_empty() && value.is_empty();
            if !is_padding && !self.tile_columns.contains(&column) {
                fields.add().set_text(name, value);
            }
        }
        if !self.tile_columns.is_empty() {
            let values: Vec<&str> = values.collect();
            let tiles: Vec<&str> = self
                .tile_columns
                .iter()
                .filter_map(|&column| values.get(column).copied())
                .collect();
            fields.add().set_text(options.board_field(), &tiles.join(","));
        }
        Ok(())
    }
}

/// The columns named as in `c1` to `c9`, where they are out of order or stand among others.
fn tile_columns(names: &[String], size: Option<Size>) -> Option<Vec<usize>> {
    let numbered = names.iter().enumerate().filter_map(|(column, name)| {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((stem.to_lowercase(), name[stem.len()..].parse::<u16>().ok()?, column))
    });
    let mut numbered: Vec<_> =
        numbered.filter(|(stem, ..)| stem.contains(char::is_alphabetic)).collect();
    numbered.sort();
    let is_board = |count| {
        size.map_or(count >= 9 && usize::isqrt(count).pow(2) == count, |size| count == size.cells())
    };
    let mut families = numbered.chunk_by(|a, b| a.0 == b.0).filter(|family| is_board(family.len()));
    let columns: Vec<usize> = families.next()?.iter().map(|&(.., column)| column).collect();
    let is_plain = columns.iter().copied().eq(0..columns.len())
        && names[columns.len()..].iter().all(String::is_empty);
    (!is_plain && families.next().is_none()).then_some(columns)
}
