//! CSV whose header names a `board` column, or a column for each tile.

use csv_core::{ReadRecordResult, ReaderBuilder, Terminator};

use super::{
    decode::LONGEST_LINE,
    record::{Field, Record},
    tokens::is_letter_or_digit,
};
use crate::{ParseError, Size};

pub(super) struct Csv {
    parser: csv_core::Reader,
    delimiter: char,
    names: Vec<String>,
    /// Where there is no `board` column, the tiles' columns in reading order.
    tile_columns: Vec<usize>,
    /// The number and text of a row whose quotes are still open.
    unfinished: Option<(u64, String)>,
}

impl Csv {
    /// `None` where the line is no such header. One that only names the board, or only its tiles in
    /// their order, is a title like any other.
    pub fn from_header(line: &str, size: Option<Size>) -> Option<Self> {
        let has_names = line.bytes().filter(u8::is_ascii_alphabetic).count() >= 4;
        [',', ';', '\t']
            .into_iter()
            .filter(|&delimiter| has_names && line.contains(delimiter))
            .find_map(|delimiter| {
                let parser = ReaderBuilder::new()
                    .delimiter(delimiter as u8)
                    .terminator(Terminator::Any(b'\n'))
                    .build();
                let mut csv = Self {
                    parser,
                    delimiter,
                    names: Vec::new(),
                    tile_columns: Vec::new(),
                    unfinished: None,
                };
                csv.names = csv
                    .split(line)?
                    .iter()
                    .map(|name| name.trim().trim_matches('"').into())
                    .collect();
                if !csv.names.iter().any(|name| name.eq_ignore_ascii_case("board")) {
                    csv.tile_columns = tile_columns(&csv.names, size)?;
                }
                Some(csv)
            })
    }

    /// `None` where a quote is still open.
    fn split(&mut self, row: &str) -> Option<Vec<String>> {
        let input = [row.as_bytes(), b"\n"].concat();
        let mut text = vec![0; input.len()];
        let mut ends = vec![0; row.matches(self.delimiter).count() + 2];
        self.parser.reset();
        let (result, _, _, count) = self.parser.read_record(&input, &mut text, &mut ends);
        let mut start = 0;
        let field = |&end: &usize| {
            String::from_utf8_lossy(&text[std::mem::replace(&mut start, end)..end]).into_owned()
        };
        (result == ReadRecordResult::Record).then(|| ends[..count].iter().map(field).collect())
    }

    pub fn line(&mut self, number: u64, line: &str, records: &mut Vec<Record>) {
        if self.unfinished.as_ref().is_some_and(|(_, row)| row.len() + line.len() > LONGEST_LINE) {
            self.finish(records);
        }
        let (first, row, may_end) = match self.unfinished.take() {
            // Trying the line alone, as if inside a quote, keeps a long field from being parsed often.
            Some((first, row)) => {
                (first, row + "\n" + line, self.split(&format!("\"{line}")).is_some())
            }
            None => (number, line.to_owned(), true),
        };
        if !(may_end && self.row(first, &row, records)) {
            self.unfinished = Some((first, row));
        }
    }

    /// Whether the row was whole.
    fn row(&mut self, number: u64, row: &str, records: &mut Vec<Record>) -> bool {
        let is_comment = row.trim_start().starts_with('#')
            && row.matches(self.delimiter).count() + 1 < self.names.len();
        if is_comment || row.is_empty() {
            return true;
        }
        let Some(values) = self.split(row) else { return false };
        let is_header_again = values.iter().map(|value| value.trim()).eq(&self.names);
        if row.contains(is_letter_or_digit) && !is_header_again {
            records.push((number, self.fields(&values)));
        }
        true
    }

    fn fields(&self, values: &[String]) -> Result<Vec<Field>, ParseError> {
        let (found, expected) = (values.len(), self.names.len());
        if values.iter().skip(expected).any(|value| !value.trim().is_empty()) {
            return Err(ParseError::new(format!(
                "{found} fields, but the header has {expected}; put text with commas in quotes"
            )));
        }
        let columns = self.names.iter().zip(values).enumerate();
        let others = columns.filter(|(column, (name, value))| {
            !self.tile_columns.contains(column) && (!name.is_empty() || !value.is_empty())
        });
        let mut fields: Vec<_> =
            others.map(|(_, (name, value))| Field::from_text(name, value)).collect();
        if !self.tile_columns.is_empty() {
            let tiles: Vec<&str> = self
                .tile_columns
                .iter()
                .filter_map(|&column| Some(values.get(column)?.as_str()))
                .collect();
            fields.push(Field::from_text("board", &tiles.join(",")));
        }
        Ok(fields)
    }

    /// Blames an open quote on its own line, and reads the lines after it as rows, so none is lost.
    pub fn finish(&mut self, records: &mut Vec<Record>) {
        let Some((first, text)) = self.unfinished.take() else { return };
        for (number, line) in (first..).zip(text.split('\n')) {
            if !self.row(number, line, records) {
                records.push((number, Err(ParseError::new("a quote is never closed"))));
            }
        }
    }
}

/// The columns named as in `c1` to `c9`, where they are out of order or stand among others.
fn tile_columns(names: &[String], size: Option<Size>) -> Option<Vec<usize>> {
    let numbered = names.iter().enumerate().filter_map(|(column, name)| {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((stem.to_lowercase(), name[stem.len()..].parse::<u8>().ok()?, column))
    });
    let mut numbered: Vec<_> =
        numbered.filter(|(stem, ..)| stem.contains(char::is_alphabetic)).collect();
    numbered.sort();
    let is_board = |count| size.map_or([9, 16].contains(&count), |size| count == size.cells());
    let mut families = numbered.chunk_by(|a, b| a.0 == b.0).filter(|family| is_board(family.len()));
    let columns: Vec<usize> = families.next()?.iter().map(|&(.., column)| column).collect();
    let is_plain = columns.iter().copied().eq(0..columns.len())
        && names[columns.len()..].iter().all(String::is_empty);
    (!is_plain && families.next().is_none()).then_some(columns)
}
