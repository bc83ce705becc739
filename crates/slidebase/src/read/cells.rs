//! Stage 4: a line's cells, in the rows that its punctuation marks.

use super::{
    tokens::{MOST_TOKENS, Token, tokenize},
    words::{Cell, are_packed, read_word, without_float_spelling},
};
use crate::{ParseError, Size};

const DEEPEST_BRACKETS: usize = 16;

/// Some cells that belong together.
#[derive(Clone, Debug, Default)]
pub(super) struct Row(pub Vec<Cell>);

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

    pub fn tiles(&self) -> impl Iterator<Item = u64> {
        self.0
            .iter()
            .filter_map(|cell| if let Cell::Tile(tile) = cell { Some(*tile) } else { None })
    }

    /// A bit for each tile, to tell quickly whether two rows share one.
    pub fn tile_set(&self) -> u128 {
        self.tiles().filter(|&tile| tile < 128).fold(0, |set, tile| set | 1 << tile)
    }
}

/// A line, as far as it can be read without knowing its neighbours.
#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    pub all: Row,
    /// Two or more where `/`, `;` or brackets mark rows, and otherwise none.
    pub rows: Vec<Row>,
    pub is_packed: bool,
    /// The first reason why it cannot be a board or a row.
    pub fault: Option<ParseError>,
}

impl Cells {
    /// `line` has been cleaned.
    pub fn read(line: &str, size: Option<Size>) -> Self {
        match tokenize(line) {
            Ok(tokens) => Self::from_tokens(&tokens, size),
            Err(fault) => Self::unreadable(fault),
        }
    }

    /// Too wide to be taken for a row.
    pub fn unreadable(fault: ParseError) -> Self {
        Self { all: Row(vec![Cell::Unreadable; 256]), fault: Some(fault), ..Self::default() }
    }

    pub fn from_tokens(tokens: &[Token], size: Option<Size>) -> Self {
        let words: Vec<_> = (tokens.iter())
            .filter_map(|token| {
                if let Token::Word(word) = token {
                    Some(without_float_spelling(word))
                } else {
                    None
                }
            })
            .collect();
        if let Err(fault) = check_depth(tokens, 0) {
            return Self::unreadable(fault);
        }
        if words.iter().map(|word| word.len()).sum::<usize>() > 16 * MOST_TOKENS {
            return Self::unreadable(ParseError::new("far too much text for one board"));
        }
        let delimiter =
            [',', '|', ';', '\t'].into_iter().find(|&c| tokens.contains(&Token::Delimiter(c)));
        let is_packed =
            are_packed(&words, size.is_none_or(|size| size.cells() <= 10), delimiter.is_some());
        let mut line = Self { is_packed, ..Self::default() };

        // In `2;3;4` semicolons part tiles; in `2 3 4; 1 5 0` they part rows.
        let is_row_mark =
            |token: &Token| matches!(token, Token::Slash | Token::Open | Token::Close);
        let is_semicolon = |token: &Token| *token == Token::Delimiter(';');
        let semicolon_rows = tokens.iter().any(is_semicolon)
            && (tokens.split(|token| is_row_mark(token) || is_semicolon(token))).any(|group| {
                is_packed
                    || group.iter().filter(|token| matches!(token, Token::Word(_))).count() > 1
            });

        let mut words = words.iter();
        for group in
            tokens.split(|token| is_row_mark(token) || (semicolon_rows && is_semicolon(token)))
        {
            if !group.iter().any(|token| matches!(token, Token::Word(_))) {
                continue;
            }
            let mut row = Row::default();
            let unboxed = match group {
                [Token::Delimiter('|'), inner @ .., Token::Delimiter('|')] => inner,
                _ => group,
            };
            for field in unboxed.split(|token| delimiter.map(Token::Delimiter) == Some(*token)) {
                let word_count =
                    field.iter().filter(|token| matches!(token, Token::Word(_))).count();
                if word_count == 0 && !is_packed {
                    row.0.push(Cell::MaybeBlank);
                }
                for word in words.by_ref().take(word_count) {
                    let before = row.0.len();
                    if let Err(fault) = read_word(word, is_packed, &mut row.0) {
                        line.fault.get_or_insert(fault);
                        // A mistyped run of packed digits is as wide as it is long.
                        let is_run =
                            word.bytes().filter(u8::is_ascii_digit).count() * 2 > word.len();
                        row.0.truncate(before);
                        row.0.resize(
                            before + if is_packed && is_run { word.len() } else { 1 },
                            Cell::Unreadable,
                        );
                    }
                }
            }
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

    /// Whether the line has only separators.
    pub fn is_empty(&self) -> bool {
        self.all.certain() == 0
    }
}

/// The depth of brackets after the tokens, from the depth before them.
pub(super) fn check_depth(tokens: &[Token], depth: usize) -> Result<usize, ParseError> {
    tokens.iter().try_fold(depth, |depth, token| match token {
        Token::Open if depth == DEEPEST_BRACKETS => {
            Err(ParseError::new("brackets are nested too deeply for a board"))
        }
        Token::Open => Ok(depth + 1),
        Token::Close => Ok(depth.saturating_sub(1)),
        _ => Ok(depth),
    })
}
