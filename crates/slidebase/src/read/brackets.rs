//! A board whose brackets span lines, as NumPy and JSON formatters print it.

use super::{
    assemble,
    cells::{Cells, check_depth},
    decode::LONGEST_LINE,
    tokens::Token,
};
use crate::{Board, ParseError, Size};

/// A list with so many tiles is a board, not a row.
const FLAT_BOARD: usize = 9;

#[derive(Clone, Debug, Default)]
pub(super) struct Bracketed {
    /// The first line with a tile, or until then the first line.
    line: u64,
    text: String,
    depth: usize,
    /// The depth at the first tile, once there is one.
    tile_depth: Option<usize>,
    words_in_list: usize,
    tile_count: usize,
    tile_set: u128,
    line_count: usize,
    is_complete: bool,
    fault: Option<ParseError>,
}

impl Bracketed {
    /// `None` where the line leaves no bracket open.
    pub fn start(line: u64, tokens: &[Token]) -> Option<Self> {
        check_depth(tokens, 0)
            .is_ok_and(|depth| depth > 0)
            .then(|| Self { line, ..Self::default() })
    }

    /// Whether the line continues this board, rather than showing that its brackets were never closed.
    pub fn takes(&self, tokens: &[Token], line: &Cells, after_empty_line: bool) -> bool {
        if self.fault.is_some() {
            return line.is_empty();
        }
        let repeats = self.tile_set & line.all.tile_set() != 0;
        let closes = tokens.contains(&Token::Close) && !tokens.starts_with(&[Token::Open; 2]);
        let is_whole = line.all.width() >= FLAT_BOARD;
        !(repeats && (is_whole || after_empty_line || (self.tile_count >= FLAT_BOARD && !closes)))
    }

    pub fn push(&mut self, number: u64, text: &str, tokens: &[Token], line: &Cells) {
        if self.fault.is_some() {
            return;
        }
        if self.text.len() + text.len() > LONGEST_LINE {
            return self.fault = Some(ParseError::new("a bracket is still open after 1 MiB"));
        }
        if let Err(fault) = check_depth(tokens, self.depth) {
            return self.fault = Some(fault);
        }
        if self.tile_depth.is_none() && !line.is_empty() {
            self.line = number;
            // An item of a list of strings has no brackets of its own.
            let is_string = line.is_packed || text.matches(['"', '\'']).count() == 2;
            self.is_complete = is_string && line.all.width() >= FLAT_BOARD;
        }
        self.text.extend([text, " "]);
        self.tile_set |= line.all.tile_set();
        self.tile_count += line.all.certain();
        self.line_count += usize::from(!line.is_empty());
        for token in tokens {
            match token {
                Token::Open => (self.depth, self.words_in_list) = (self.depth + 1, 0),
                Token::Word(_) if !line.is_empty() => {
                    self.tile_depth.get_or_insert(self.depth);
                    self.words_in_list += 1;
                }
                Token::Close => {
                    self.depth = self.depth.saturating_sub(1);
                    // Brackets beyond a board's own two hold a list of boards.
                    let outside = self.tile_depth.unwrap_or_default().saturating_sub(2);
                    let is_flat = self.words_in_list >= FLAT_BOARD
                        || (line.is_packed && self.tile_count >= FLAT_BOARD);
                    self.is_complete |= self.depth <= outside || is_flat;
                }
                _ => {}
            }
        }
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The board or the fault, with its line. `None` for brackets that held nothing.
    pub fn finish(self, size: Option<Size>) -> Option<(u64, Result<Board, ParseError>)> {
        let cells = Cells::read(&self.text, size);
        let board = match self.fault {
            Some(fault) => Err(fault),
            None if cells.is_empty() => return None,
            None if !self.is_complete => Err(ParseError::new("a bracket is never closed")),
            None if cells.rows.is_empty() || cells.fault.is_some() || self.line_count == 1 => {
                assemble::from_line(&cells, size)
            }
            None => assemble::from_rows(&cells.rows, size, size.is_some()),
        };
        Some((self.line, board))
    }
}
