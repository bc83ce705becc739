//! A board inside brackets that span lines, as NumPy and JSON formatters print it.

use crate::{
    puzzle::{Size, square},
    support::ParseError,
    text::{
        decode::LONGEST_PIECE,
        options::Expected,
        parse::{
            cells::{Cells, TileSet, depth_after},
            words::Token,
            written::Body,
        },
    },
};

/// A list with so many tiles is a board, unless it is plainly a row of a larger one.
const FLAT_BOARD: usize = 9;

/// A line without its comment, and its tokens and cells.
pub struct Lexed<'t> {
    pub text: &'t str,
    pub tokens: Vec<Token<'t>>,
    pub cells: Cells,
}

#[derive(Clone, Debug, Default)]
pub struct Brackets {
    /// The first line with a tile, or until then the first line.
    line: u64,
    text: String,
    depth: usize,
    /// The depth at the first tile, once there is one.
    tile_depth: Option<usize>,
    words_in_list: usize,
    tile_count: usize,
    tiles: TileSet,
    line_count: usize,
    pub is_complete: bool,
    fault: Option<ParseError>,
}

impl Lexed<'_> {
    pub fn leaves_bracket_open(&self) -> bool {
        depth_after(&self.tokens, 0).is_ok_and(|depth| depth > 0)
    }
}

impl Brackets {
    pub fn new(line: u64) -> Self {
        Self { line, ..Self::default() }
    }

    /// Whether the line continues this board, rather than showing that its brackets were never closed.
    pub fn takes(&self, line: &Lexed, after_empty_line: bool) -> bool {
        if self.fault.is_some() {
            return line.cells.is_empty();
        }
        let repeats_tile = self.tiles.meets(line.cells.all.tile_set());
        let closes =
            line.tokens.contains(&Token::Close) && !line.tokens.starts_with(&[Token::Open; 2]);
        let is_whole_board = line.cells.all.width() >= FLAT_BOARD;
        let may_be_over = after_empty_line || (self.tile_count >= FLAT_BOARD && !closes);
        !(repeats_tile && (is_whole_board || may_be_over))
    }

    pub fn push(&mut self, number: u64, line: &Lexed, size: Option<Size>) {
        if self.fault.is_none() && self.text.len() + line.text.len() > LONGEST_PIECE {
            self.fault = Some(ParseError::new("a bracket is still open after 1 MiB"));
        }
        self.fault = self.fault.take().or(depth_after(&line.tokens, self.depth).err());
        if self.fault.is_some() {
            return;
        }
        let cells = &line.cells;
        if self.tile_depth.is_none() && !cells.is_empty() {
            self.line = number;
            // An item of a list of strings has no brackets of its own.
            let is_string = cells.is_packed || line.text.matches(['"', '\'']).count() == 2;
            self.is_complete = is_string && cells.all.width() >= FLAT_BOARD;
        }
        self.text.extend([line.text, " "]);
        self.tiles = self.tiles.with(cells.all.tile_set());
        self.tile_count += cells.all.certain();
        self.line_count += usize::from(!cells.is_empty());
        for token in &line.tokens {
            match token {
                Token::Open => {
                    self.depth += 1;
                    self.words_in_list = 0;
                }
                Token::Word(_) if !cells.is_empty() => {
                    self.tile_depth.get_or_insert(self.depth);
                    self.words_in_list += 1;
                }
                Token::Close => {
                    self.depth = self.depth.saturating_sub(1);
                    // Brackets beyond a board's own two hold a list of boards.
                    let outside = self.tile_depth.unwrap_or_default().saturating_sub(2);
                    self.is_complete |= self.depth <= outside || self.is_flat_board(cells, size);
                }
                _ => {}
            }
        }
    }

    /// Whether the list that has just closed is a whole board.
    fn is_flat_board(&self, line: &Cells, size: Option<Size>) -> bool {
        let words = self.words_in_list;
        let is_first_list = words >= self.tile_count;
        let is_row = match size {
            Some(size) => size.cols() == words,
            None => square(words).is_none() || line.all.tiles().any(|tile| tile > 2 * words as u64),
        };
        (words >= FLAT_BOARD && is_first_list && !is_row)
            || (line.is_packed && self.tile_count >= FLAT_BOARD)
    }

    /// The board, and its line. `None` for brackets that held nothing.
    pub fn finish(self, expected: Expected) -> Option<(u64, Body)> {
        let cells = Cells::read(&self.text, expected);
        let body = match self.fault {
            Some(fault) => Body::Broken(fault),
            None if cells.is_empty() => return None,
            None if !self.is_complete => Body::Broken(ParseError::new("a bracket is never closed")),
            None if cells.rows.is_empty() || cells.fault.is_some() || self.line_count == 1 => {
                Body::Line(cells)
            }
            None => Body::Rows(cells.rows),
        };
        Some((self.line, body))
    }
}
