//! A line's cells, in the rows that its punctuation marks.

use std::borrow::Cow;

use super::words::{
    Cell, MOST_TOKENS, Token, are_packed, hexadecimal, read_word, tokenize, without_float_spelling,
};
use crate::{
    puzzle::{Blank, MAX_CELLS},
    support::ParseError,
    text::options::Expected,
};

const DEEPEST_BRACKETS: usize = 16;

/// Some cells that belong together.
#[derive(Clone, Debug, Default)]
pub struct Row(pub Vec<Cell>);

impl Row {
    pub fn maybe_blanks(&self) -> usize {
        self.0.iter().filter(|&&cell| cell == Cell::MaybeBlank).count()
    }

    /// The cells that are there for certain.
    pub fn certain(&self) -> usize {
        self.0.len() - self.maybe_blanks()
    }

    /// The likeliest number of cells.
    pub fn width(&self) -> usize {
        self.certain() + usize::from(self.maybe_blanks() == 1)
    }

    pub fn may_have_width(&self, width: usize) -> bool {
        self.certain() == width || (self.certain() + 1 == width && self.maybe_blanks() > 0)
    }

    pub fn has_blank(&self) -> bool {
        self.0.contains(&Cell::Tile(0)) || self.0.contains(&Cell::Blank)
    }

    pub fn tiles(&self) -> impl Iterator<Item = u64> {
        self.0.iter().filter_map(|cell| match cell {
            Cell::Tile(tile) => Some(*tile),
            _ => None,
        })
    }

    pub fn tile_set(&self) -> TileSet {
        let mut set = TileSet::default();
        for tile in self.tiles().filter(|&tile| tile < MAX_CELLS as u64) {
            set.0[tile as usize / 64] |= 1 << (tile % 64);
        }
        set
    }

    /// Whether its tiles are each number below their count once.
    pub fn is_whole(&self) -> bool {
        self.tile_set().has_all_below(self.certain())
    }
}

/// A bit for each tile, to tell quickly whether two rows share one.
#[derive(Clone, Copy, Debug, Default)]
pub struct TileSet([u64; MAX_CELLS / 64]);

impl TileSet {
    pub fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn meets(self, other: Self) -> bool {
        self.with(other).count() < self.count() + other.count()
    }

    pub fn contains(self, tile: usize) -> bool {
        self.0.get(tile / 64).is_some_and(|word| word >> (tile % 64) & 1 != 0)
    }

    pub fn has_all_below(self, count: usize) -> bool {
        (0..count).all(|tile| self.contains(tile))
    }
}

/// A line, as far as it can be read without knowing its neighbours.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub all: Row,
    /// Two or more where `/`, `;` or brackets mark rows, and otherwise none.
    pub rows: Vec<Row>,
    pub is_packed: bool,
    /// The first reason why it cannot be a board or a row.
    pub fault: Option<ParseError>,
}

impl Cells {
    /// Reads a line that has been through [`clean`](super::words::clean).
    pub fn read(line: &str, expected: Expected) -> Self {
        match tokenize(line) {
            Ok(tokens) => Self::from_tokens(&tokens, expected),
            Err(fault) => Self::unreadable(fault),
        }
    }

    /// Too wide to be taken for a row.
    pub fn unreadable(fault: ParseError) -> Self {
        let all = Row(vec![Cell::Unreadable; MAX_CELLS + 2]);
        Self { all, fault: Some(fault), ..Self::default() }
    }

    pub fn from_tokens(tokens: &[Token], expected: Expected) -> Self {
        if let Err(fault) = depth_after(tokens, 0) {
            return Self::unreadable(fault);
        }
        let all_words: Vec<_> = words(tokens).collect();
        if all_words.iter().map(|word| word.len()).sum::<usize>() > 16 * MOST_TOKENS {
            return Self::unreadable(ParseError::new("far too much text for one board"));
        }
        let delimiters = [',', '|', ';', '\t'].map(Token::Delimiter);
        let delimiter = delimiters.into_iter().find(|delimiter| tokens.contains(delimiter));
        let groups = tokens.split(|token| is_row_mark(token) || *token == SEMICOLON);
        let rows = Vec::from_iter(groups.map(word_count).filter(|&words| words > 0));
        let is_packed = are_packed(&all_words, &rows, expected, delimiter.is_some());
        let mut line = Self { is_packed, ..Self::default() };

        let semicolons_end_rows = semicolons_end_rows(tokens, is_packed);
        let ends_row =
            |token: &Token| is_row_mark(token) || (semicolons_end_rows && *token == SEMICOLON);
        for group in tokens.split(ends_row).filter(|group| word_count(group) > 0) {
            let row = line.read_row(group, delimiter, expected.blank);
            line.all.0.extend(&row.0);
            if row.certain() > 0 {
                line.rows.push(row);
            }
        }
        // Marks between single tiles, as in `2/3/4/...`, only separate.
        if line.rows.len() < 2 || line.rows.iter().all(|row| row.certain() < 2) {
            line.rows.clear();
        }
        line
    }

    fn read_row(&mut self, tokens: &[Token], delimiter: Option<Token>, blank: &Blank) -> Row {
        let unboxed = match tokens {
            [Token::Delimiter('|'), inner @ .., Token::Delimiter('|')] => inner,
            _ => tokens,
        };
        let mut cells = Vec::new();
        for field in unboxed.split(|token| Some(*token) == delimiter) {
            if word_count(field) == 0 && !self.is_packed {
                cells.push(Cell::MaybeBlank);
            }
            for word in words(field) {
                let before = cells.len();
                let Err(fault) = read_word(&word, self.is_packed, blank, &mut cells) else {
                    continue;
                };
                self.fault.get_or_insert(fault);
                // A mistyped run of packed digits is as wide as it is long.
                let is_mostly_digits =
                    word.bytes().filter(u8::is_ascii_digit).count() * 2 > word.len();
                let width = if self.is_packed && is_mostly_digits { word.len() } else { 1 };
                cells.truncate(before);
                cells.resize(before + width, Cell::Unreadable);
            }
        }
        Row(cells)
    }

    /// Whether the line has only separators.
    pub fn is_empty(&self) -> bool {
        self.all.certain() == 0
    }
}

const SEMICOLON: Token = Token::Delimiter(';');

fn is_row_mark(token: &Token) -> bool {
    matches!(token, Token::Slash | Token::Open | Token::Close)
}

/// In `2;3;4` semicolons part tiles, and in `2 3 4; 1 5 0` they part rows.
fn semicolons_end_rows(tokens: &[Token], is_packed: bool) -> bool {
    let mut groups = tokens.split(|token| is_row_mark(token) || *token == SEMICOLON);
    tokens.contains(&SEMICOLON) && (is_packed || groups.any(|group| word_count(group) > 1))
}

fn word_count(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| matches!(token, Token::Word(_))).count()
}

fn words<'t>(tokens: &[Token<'t>]) -> impl Iterator<Item = Cow<'t, str>> {
    tokens.iter().filter_map(|token| match *token {
        Token::Word(word) if hexadecimal(word).is_some() => Some(word.into()),
        Token::Word(word) => Some(without_float_spelling(word)),
        _ => None,
    })
}

/// The depth of brackets after the tokens, from the depth before them.
pub fn depth_after(tokens: &[Token], mut depth: usize) -> Result<usize, ParseError> {
    for token in tokens {
        match token {
            Token::Open if depth == DEEPEST_BRACKETS => {
                return Err(ParseError::new("brackets are nested too deeply for a board"));
            }
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(depth)
}
