//! The values of one CSV row, and what its header makes of them.

use std::borrow::Cow;

use crate::{
    puzzle::{Size, square},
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
            tile_columns(&titles, options.board_size())?
        };
        let mut names = titles.clone();
        number_repeats(names.iter_mut().collect(), &options.field_names());
        Some(Self { delimiter, titles, is_ascii: row.is_ascii(), names, tile_columns })
    }

    /// Appends a row's fields. After an error it has added none.
    pub fn fields(
        &self,
        row: &str,
        options: &ReadOptions,
        fields: &mut Fields,
    ) -> Result<(), ParseError> {
        let first = fields.len();
        for (column, value) in values(row, self.delimiter).enumerate() {
            match self.titles.get(column) {
                // Spreadsheets pad rows and headers alike with empty fields.
                None if value.trim().is_empty() => {}
                Some(title) if title.is_empty() && value.is_empty() => {}
                Some(_) if self.tile_columns.contains(&column) => {}
                Some(_) => fields.push_text(&self.names[column], &value),
                None => {
                    fields.truncate(first);
                    return Err(self.too_many_fields(row));
                }
            }
        }
        if !self.tile_columns.is_empty() {
            let values: Vec<_> = values(row, self.delimiter).collect();
            let tiles = self.tile_columns.iter().filter_map(|&column| values.get(column));
            let tiles: Vec<&str> = tiles.map(Cow::as_ref).collect();
            fields.push_text(options.board_field(), &tiles.join(","));
        }
        Ok(())
    }

    fn too_many_fields(&self, row: &str) -> ParseError {
        ParseError::new(format!(
            "{} fields, but the header has {}; put text with commas in quotes",
            values(row, self.delimiter).count(),
            self.titles.len()
        ))
    }
}

/// The columns named as in `c1` to `c9`, where they are out of order or stand among others.
fn tile_columns(titles: &[String], size: Option<Size>) -> Option<Vec<usize>> {
    let mut numbered = Vec::new();
    for (column, title) in titles.iter().enumerate() {
        let stem = title.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Ok(number) = title[stem.len()..].parse::<u16>()
            && stem.contains(char::is_alphabetic)
        {
            numbered.push((stem.to_lowercase(), number, column));
        }
    }
    numbered.sort();
    let is_board = |count: usize| match size {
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
