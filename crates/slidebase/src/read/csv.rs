//! CSV with a header that names a `board` column.

use csv_core::{ReadRecordResult, ReaderBuilder, Terminator};

use super::{decode::LONGEST_LINE, record::Field};
use crate::ParseError;

type Rows = Vec<(u64, Result<Vec<Field>, ParseError>)>;

pub(super) struct Csv {
    parser: csv_core::Reader,
    delimiter: char,
    names: Vec<String>,
    /// The lines of a row whose quotes are still open, and the first one's number.
    unfinished: Option<(u64, String)>,
}

impl Csv {
    /// `None` where the line is no such header. A lone `board` is a title like any other.
    pub fn from_header(line: &str) -> Option<Self> {
        if !line.to_ascii_lowercase().contains("board") {
            return None;
        }
        [',', ';', '\t'].into_iter().find_map(|delimiter| {
            let parser = ReaderBuilder::new()
                .delimiter(delimiter as u8)
                .terminator(Terminator::Any(b'\n'))
                .build();
            let mut csv = Self { parser, delimiter, names: Vec::new(), unfinished: None };
            csv.names =
                csv.split(line)?.iter().map(|name| name.trim().trim_matches('"').into()).collect();
            (csv.names.len() > 1 && csv.names.iter().any(|name| name.eq_ignore_ascii_case("board")))
                .then_some(csv)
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

    pub fn line(&mut self, number: u64, line: &str, rows: &mut Rows) {
        if self.unfinished.as_ref().is_some_and(|(_, row)| row.len() + line.len() > LONGEST_LINE) {
            self.finish(rows);
        }
        let (first, row) = match self.unfinished.take() {
            // An odd number of quotes closes the field; an even one holds only escaped quotes.
            Some((first, row))
                if line.matches('"').count().is_multiple_of(2)
                    && !line.contains(self.delimiter) =>
            {
                return self.unfinished = Some((first, row + "\n" + line));
            }
            Some((first, row)) if !line.contains('"') => {
                return self.unfinished = Some((first, row + "\n" + line));
            }
            Some((first, row)) => (first, row + "\n" + line),
            None => (number, line.to_owned()),
        };
        if !self.row(first, &row, rows) {
            self.unfinished = Some((first, row));
        }
    }

    /// Whether the row was whole.
    fn row(&mut self, number: u64, row: &str, rows: &mut Rows) -> bool {
        let is_comment = row.trim_start().starts_with('#')
            && row.matches(self.delimiter).count() + 1 < self.names.len();
        if is_comment
            || !row.contains(|c: char| c.is_alphanumeric() || c == char::REPLACEMENT_CHARACTER)
                && !row.contains('"')
        {
            return true;
        }
        let Some(values) = self.split(row) else { return false };
        let is_header_again = values.iter().map(|value| value.trim()).eq(&self.names);
        if is_header_again || values.iter().all(|value| value.trim().is_empty()) {
            return true;
        }
        let (found, expected) = (values.len(), self.names.len());
        let fields = if values.iter().skip(expected).any(|value| !value.trim().is_empty()) {
            Err(ParseError::new(format!(
                "{found} fields, but the header has {expected}; put a board with commas in quotes"
            )))
        } else {
            Ok(self
                .names
                .iter()
                .zip(&values)
                .map(|(name, value)| Field::from_text(name, value))
                .collect())
        };
        rows.push((number, fields));
        true
    }

    /// Blames an open quote on its own line, and reads the lines after it as rows, so none is lost.
    pub fn finish(&mut self, rows: &mut Rows) {
        let Some((first, text)) = self.unfinished.take() else { return };
        for (number, line) in (first..).zip(text.split('\n')) {
            if !self.row(number, line, rows) {
                rows.push((number, Err(ParseError::new("a quote is never closed"))));
            }
        }
    }
}
