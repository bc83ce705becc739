//! A line's cells, in the rows that its punctuation marks, and the board that cells make.

use super::words::{
    Cell, MOST_TOKENS, Token, are_packed, hexadecimal_tiles, read_word, tokenize,
    without_float_spelling,
};
use crate::{
    puzzle::{Board, MAX_CELLS, Size, out_of_range},
    support::{ParseError, Setting},
};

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

    pub fn tile_set(&self) -> TileSet {
        let mut set = TileSet::default();
        self.tiles()
            .filter(|&tile| tile < MAX_CELLS as u64)
            .for_each(|tile| set.0[tile as usize / 64] |= 1 << (tile % 64));
        set
    }

    /// Whether its tiles are each number below their count once.
    pub fn is_whole(&self) -> bool {
        self.tile_set().is_all_below(self.certain())
    }
}

/// A bit for each tile, to tell quickly whether two rows share one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TileSet([u64; MAX_CELLS / 64]);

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

    pub fn is_all_below(self, count: usize) -> bool {
        (0..count)
            .all(|tile| self.0.get(tile / 64).is_some_and(|word| word >> (tile % 64) & 1 != 0))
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
        Self {
            all: Row(vec![Cell::Unreadable; MAX_CELLS + 2]),
            fault: Some(fault),
            ..Self::default()
        }
    }

    pub fn from_tokens(tokens: &[Token], size: Option<Size>) -> Self {
        let words: Vec<_> = (tokens.iter())
            .filter_map(|token| {
                if let Token::Word(word) = token {
                    Some(if hexadecimal_tiles(word).is_some() {
                        (*word).into()
                    } else {
                        without_float_spelling(word)
                    })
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
        let is_packed = are_packed(&words, size, delimiter.is_some());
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
                    if let Some(tiles) = hexadecimal_tiles(word) {
                        row.0.extend(tiles);
                    } else if let Err(fault) = read_word(word, is_packed, &mut row.0) {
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

/// The board that one line holds, perhaps after an index or before a length.
pub(super) fn from_line(line: &Cells, size: Option<Size>) -> Result<Board, ParseError> {
    from_all_cells(line, size).or_else(|error| {
        let count = line.all.certain();
        let is_some_board =
            line.all.is_whole() && (2..count).any(|rows| count.is_multiple_of(rows));
        if line.is_packed || is_some_board || square(count.saturating_sub(1)).is_none() {
            return Err(error);
        }
        match [true, false].map(|is_first| from_all_cells(&without_number(line, is_first), size)) {
            [Ok(_), Ok(_)] => Err(ParseError::new(
                "one number too many, which could be an index or a length; leave it out",
            )),
            [Ok(board), _] | [_, Ok(board)] if board.size().rows() == board.size().cols() => {
                Ok(board)
            }
            _ => Err(error),
        }
    })
}

/// The line without its first number, or its last.
fn without_number(line: &Cells, is_first: bool) -> Cells {
    let shorten = |row: &mut Row| {
        let mut numbers = (0..row.0.len()).filter(|&index| row.0[index] != Cell::MaybeBlank);
        if let Some(index) = if is_first { numbers.next() } else { numbers.next_back() } {
            row.0.remove(index);
        }
    };
    let mut line = line.clone();
    shorten(&mut line.all);
    if is_first { line.rows.first_mut() } else { line.rows.last_mut() }.map(shorten);
    line.rows.retain(|row| row.certain() > 0);
    if line.rows.len() < 2 {
        line.rows.clear();
    }
    line
}

/// The size that a bare count of tiles stands for: a square, from 3x3 up.
pub(super) fn square(count: usize) -> Option<Result<Size, ParseError>> {
    (count >= 9 && count.isqrt().pow(2) == count).then(|| Size::new(count.isqrt(), count.isqrt()))
}

fn from_all_cells(line: &Cells, size: Option<Size>) -> Result<Board, ParseError> {
    if let Some(fault) = &line.fault {
        return Err(fault.clone());
    }
    if !line.rows.is_empty() {
        let found = size_of_rows(&line.rows, size)?;
        return fill(found, &line.all, size.is_some() || square(found.cells()) == Some(Ok(found)));
    }
    let row = &line.all;
    let counts = [row.certain() + usize::from(takes_maybe_blank(row)), row.certain()];
    let found = match size {
        Some(size) => counts.contains(&size.cells()).then_some(Ok(size)),
        None => counts.into_iter().find_map(square),
    };
    fill(found.ok_or_else(|| wrong_count(line, size))??, row, true)
}

/// The board that has these rows, each from a line of its own.
pub(super) fn from_rows(
    rows: &[Row],
    size: Option<Size>,
    size_is_given: bool,
) -> Result<Board, ParseError> {
    fill(size_of_rows(rows, size)?, &joined(rows), size_is_given)
}

fn joined(rows: &[Row]) -> Row {
    Row(rows.iter().flat_map(|row| &row.0).copied().collect())
}

fn has_blank(row: &Row) -> bool {
    row.0.contains(&Cell::Tile(0))
}

fn takes_maybe_blank(row: &Row) -> bool {
    !has_blank(row) && row.maybe_blanks() == 1
}

fn size_of_rows(rows: &[Row], given: Option<Size>) -> Result<Size, ParseError> {
    let all = joined(rows);
    let is_even = |width: fn(&Row) -> usize| rows.iter().all(|row| width(row) == width(&rows[0]));
    let width =
        if takes_maybe_blank(&all) && !is_even(Row::certain) { Row::width } else { Row::certain };
    if !is_even(width) {
        if !has_blank(&all) && all.maybe_blanks() > 1 {
            return Err(no_blank(&all, false));
        }
        let widths: Vec<_> = rows.iter().take(8).map(|row| width(row).to_string()).collect();
        let blank = if has_blank(&all) {
            ""
        } else {
            ", and there is no blank; if it is drawn as a gap, write it as 0 or x"
        };
        return Err(ParseError::new(format!(
            "the rows differ in length: {} tiles{blank}",
            widths.join(", ")
        )));
    }
    if [9, 16].contains(&width(&rows[0])) && rows.iter().all(has_blank) {
        return Err(ParseError::new("several boards stand together; give each a line of its own"));
    }
    let found = Size::new(rows.len(), width(&rows[0]))?;
    match given {
        Some(given) if given != found => Err(ParseError::new(format!(
            "the rows make a {found} board, but the size is set to {given}"
        ))
        .settled_by(Setting::Size)),
        _ => Ok(found),
    }
}

/// `row` has the size's number of cells, or one fewer and a single candidate for the blank.
fn fill(size: Size, row: &Row, highest_may_be_blank: bool) -> Result<Board, ParseError> {
    let cells = size.cells() as u64;
    let mut numbers: Vec<u64> = match row.certain() < size.cells() {
        true => {
            row.0.iter().map(|cell| if let Cell::Tile(tile) = cell { *tile } else { 0 }).collect()
        }
        false => row.tiles().collect(),
    };
    if !numbers.contains(&0) && numbers.contains(&cells) {
        if !highest_may_be_blank {
            return Err(ParseError::new(format!(
                "no blank: is the board cut short? If {cells} stands for the blank, state the size {size}")).settled_by(Setting::Size));
        }
        numbers.iter_mut().filter(|number| **number == cells).for_each(|number| *number = 0);
    }
    let tiles: Result<Vec<u8>, _> = numbers
        .iter()
        .map(
            |&number| {
                if number < cells { Ok(number as u8) } else { Err(out_of_range(number, size)) }
            },
        )
        .collect();
    Board::new(size, &tiles?)
}

fn no_blank(row: &Row, is_packed: bool) -> ParseError {
    let count = if row.certain() == 8 { "eight".into() } else { row.certain().to_string() };
    let advice = match row.maybe_blanks() {
        0 if is_packed => "did a spreadsheet drop a leading 0?",
        0 | 1 => "a gap cannot be read, so write it as 0 or x",
        _ => "it could be in several places, so write it as 0 or x",
    };
    ParseError::new(format!("{count} tiles and no blank: {advice}"))
}

fn wrong_count(line: &Cells, size: Option<Size>) -> ParseError {
    let row = &line.all;
    let count = row.certain() + usize::from(takes_maybe_blank(row));
    let one_short =
        size.map_or(square(row.certain() + 1).is_some(), |size| row.certain() + 1 == size.cells());
    if one_short && !has_blank(row) {
        return no_blank(row, line.is_packed);
    }
    if count == 1 {
        return ParseError::new(
            "1 tile is no board; where each tile has a line, join them or put [ ] around them",
        );
    }
    if let Some(size) = size {
        return ParseError::new(format!("{count} tiles, but {size} needs {}", size.cells()));
    }
    if count > MAX_CELLS {
        return ParseError::new(format!(
            "{count} tiles, but a board has at most {MAX_CELLS} cells"
        ));
    }
    let shapes = (2..count)
        .filter(|&rows| count.is_multiple_of(rows))
        .filter_map(|rows| Size::new(rows, count / rows).ok());
    let shapes: Vec<_> = shapes.map(|size| size.to_string()).collect();
    let cause = format!("{count} tiles, but 3x3 needs 9, 4x4 needs 16, and so on");
    match shapes.is_empty() {
        true => ParseError::new(cause),
        false => ParseError::new(format!("{cause}; for {}, state the size", shapes.join(" or ")))
            .settled_by(Setting::Size),
    }
}
