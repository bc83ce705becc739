//! The values of one CSV row, and what its header makes of them.

use std::borrow::Cow;

use crate::{
    puzzle::square,
    support::ParseError,
    text::{
        field::{Fields, first_steps, number_repeats},
        options::ReadOptions,
    },
};

/// The place of the quote that closes the field with which the text starts. Two in a row are one of
/// its contents.
pub fn closing_quote(field: &str) -> Option<usize> {
    let mut at = 1;
    loop {
        at += field[at..].find('"')?;
        if !field[at + 1..].starts_with('"') {
            return Some(at);
        }
        at += 2;
    }
}

/// The values of a whole row.
pub fn values(row: &str, delimiter: u8) -> impl Iterator<Item = Cow<'_, str>> {
    let mut rest = Some(row);
    std::iter::from_fn(move || {
        let text = rest?;
        let closing = if text.starts_with('"') { closing_quote(text) } else { None };
        let start = closing.unwrap_or(0);
        let length = text.bytes().skip(start).position(|byte| byte == delimiter);
        let end = length.map_or(text.len(), |length| start + length);
        rest = text.get(end + 1..);
        Some(match closing.map(|closing| &text[1..closing]) {
            Some(quoted) if quoted.contains('"') => quoted.replace("\"\"", "\"").into(),
            Some(quoted) => quoted.into(),
            None => text[..end].into(),
        })
    })
}

/// A header that names a column for the board, or one for each tile.
#[derive(Debug)]
pub struct Header {
    pub delimiter: u8,
    /// As they were written.
    pub titles: Vec<String>,
    pub is_ascii: bool,
    /// The titles, with no two alike.
    names: Vec<String>,
    /// Where there is no column for the board, the tiles' columns in reading order.
    tile_columns: Vec<usize>,
}

impl Header {
    /// `None` for any other row. One that only names the board, or only its tiles in their order, is
    /// a title like any other.
    pub fn parse(row: &str, delimiter: u8, options: &ReadOptions) -> Option<Self> {
        let title = |value: Cow<str>| value.trim().trim_matches('"').to_string();
        let titles: Vec<String> = values(row, delimiter).map(title).collect();
        let has_column = |name: &str| titles.iter().any(|title| title.eq_ignore_ascii_case(name));
        let board = options.board_field();
        let tile_columns = if has_column(board) && titles.len() == 1 {
            return None;
        } else if has_column(board) || first_steps(board).any(|(step, _)| has_column(step)) {
            Vec::new()
        } else {
            tile_columns(&titles, options)?
        };
        let mut names = titles.clone();
        number_repeats(names.iter_mut().collect(), &options.field_names());
        Some(Self { delimiter, titles, is_ascii: row.is_ascii(), names, tile_columns })
    }

    /// Appends a row's fields, even where they are too few or too many.
    pub fn fields(
        &self,
        row: &str,
        options: &ReadOptions,
        fields: &mut Fields,
    ) -> Result<(), ParseError> {
        let mut count = 0;
        let mut has_spare = false;
        for (column, value) in values(row, self.delimiter).enumerate() {
            count += 1;
            match self.titles.get(column) {
                // Spreadsheets pad rows and headers alike with empty fields.
                None if value.trim().is_empty() => {}
                Some(title) if title.is_empty() && value.is_empty() => {}
                Some(_) if self.tile_columns.contains(&column) => {}
                Some(_) => fields.push_text(&self.names[column], &value),
                None => {
                    has_spare = true;
                    fields.push_text(&format!("column {count}"), &value);
                }
            }
        }
        if !self.tile_columns.is_empty() {
            let values: Vec<_> = values(row, self.delimiter).collect();
            let tiles = self.tile_columns.iter().filter_map(|&column| values.get(column));
            let tiles: Vec<&str> = tiles.map(Cow::as_ref).collect();
            fields.push_text(options.board_field(), &tiles.join(","));
        }
        let advice = if has_spare {
            "put text with commas in quotes"
        } else if self.titles.iter().skip(count).any(|title| !title.is_empty()) {
            "a field that is empty still needs its separator"
        } else {
            return Ok(());
        };
        let noun = if count == 1 { "field" } else { "fields" };
        let needed = self.titles.len();
        Err(ParseError::new(format!("{count} {noun}, but the header has {needed}; {advice}")))
    }
}

/// The fields of a line that could be a header, with no quotes or space around them.
pub fn bare_fields(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', '\t']).map(|field| field.trim().trim_matches('"'))
}

/// Whether these are the numbers from 0 or from 1 in order, which pandas gives to columns with no names.
pub fn counts_up(fields: &[&str]) -> bool {
    let first = usize::from(fields.first() != Some(&"0"));
    (first..).zip(fields).all(|(number, field)| field.parse() == Ok(number))
}

/// The columns named as in `c1` to `c9`, where they are out of order or stand among others.
///
/// Bare numbers that count up could be a board. They are names only after the empty title of an index
/// column, or where the options say that there is a header.
fn tile_columns(titles: &[String], options: &ReadOptions) -> Option<Vec<usize>> {
    let numbers = titles.iter().map(String::as_str).filter(|title| title.parse::<u16>().is_ok());
    let has_index = titles[0].is_empty() && titles.get(1).is_some_and(|title| !title.is_empty());
    let takes_numbers = (has_index || options.header) && counts_up(&Vec::from_iter(numbers));
    let mut numbered = Vec::new();
    for (column, title) in titles.iter().enumerate() {
        let stem = title.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Ok(number) = title[stem.len()..].parse::<u16>()
            && (stem.contains(char::is_alphabetic) || (stem.is_empty() && takes_numbers))
        {
            numbered.push((stem.to_lowercase(), number, column));
        }
    }
    numbered.sort();
    let is_board = |count: usize| match options.board_size() {
        Some(size) => count == size.cells(),
        None => square(count).is_some(),
    };
    let families = numbered.chunk_by(|(one, ..), (other, ..)| one == other);
    let families: Vec<_> = families.filter(|family| is_board(family.len())).collect();
    let [family] = families[..] else { return None };
    let columns: Vec<usize> = family.iter().map(|&(.., column)| column).collect();
    let is_in_order = columns.iter().copied().eq(0..columns.len());
    let has_others = titles[columns.len()..].iter().any(|title| !title.is_empty());
    (has_others || !is_in_order).then_some(columns)
}
