//! A line's words and punctuation, and what each word stands for.

use std::borrow::Cow;

use crate::{
    puzzle::{Blank, Size},
    support::{ParseError, quote},
    text::{
        decode::{NOT_TEXT, not_text, to_ascii_forms},
        options::Expected,
    },
};

/// Far more than any board has, so that a long line of them takes little memory.
pub const MOST_TOKENS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// Letters, digits and whatever may stand for the blank.
    Word(&'a str),
    /// A comma, semicolon, tab or bar.
    Delimiter(char),
    Slash,
    Open,
    Close,
}

/// `#N/A` and its kin are broken cells, which must not pass for comments.
const SPREADSHEET_ERRORS: [&str; 9] =
    ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!", "SPILL!", "ERROR!"];

/// The line in ASCII forms, with `x` for the blank's mark, and without its comment.
pub fn clean(line: &str, blank: &Blank) -> String {
    let mut line = match blank {
        // Words take -1 for the blank anyway, and as -1.0 too.
        Blank::Mark(mark) if mark != "-1" => {
            with_x_for(&to_ascii_forms(mark), &to_ascii_forms(line))
        }
        _ => to_ascii_forms(line).into_owned(),
    };
    let is_broken_cell =
        |after: &str| SPREADSHEET_ERRORS.iter().any(|error| after.starts_with(error));
    let comment = line.match_indices('#').find(|&(at, _)| !is_broken_cell(&line[at + 1..]));
    if let Some((at, _)) = comment {
        line.truncate(at);
    }
    line
}

/// A mark that is only a part of a word or a number stays.
fn with_x_for(mark: &str, line: &str) -> String {
    let ends_in_digit = mark.ends_with(|c: char| c.is_ascii_digit());
    let mut replaced = String::new();
    let mut copied = 0;
    for (start, _) in line.match_indices(mark) {
        let after = &line[start + mark.len()..];
        let is_in_word = line[..start].ends_with(char::is_alphabetic)
            || after.starts_with(char::is_alphabetic)
            || (ends_in_digit && after.starts_with(|c: char| c.is_ascii_digit()));
        if !is_in_word {
            replaced.extend([&line[copied..start], "x"]);
            copied = start + mark.len();
        }
    }
    replaced + &line[copied..]
}

/// Undecodable bytes and control characters count as letters, so that they are never passed over.
pub fn is_letter_or_digit(c: char) -> bool {
    c.is_alphanumeric()
        || [char::REPLACEMENT_CHARACTER, NOT_TEXT].contains(&c)
        || (c.is_control() && !c.is_whitespace())
}

pub fn tokenize(line: &str) -> Result<Vec<Token<'_>>, ParseError> {
    let mut tokens = Vec::with_capacity(32);
    // For each open bracket, whether it only wraps a call such as `array(`.
    let mut wrappers = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        if tokens.len() + wrappers.len() > MOST_TOKENS {
            return Err(ParseError::new("far too many tiles or brackets for one board"));
        }
        let (word, after) = rest.split_at(word_length(rest));
        rest = if word.is_empty() { &rest[first.len_utf8()..] } else { after };
        let token = match first {
            _ if word == "dtype" && after.starts_with('=') => {
                rest = &after[1 + word_length(&after[1..])..];
                continue;
            }
            _ if after.starts_with('(') && is_constructor(word) => {
                wrappers.push(true);
                rest = &after[1..];
                continue;
            }
            _ if !word.is_empty() => Token::Word(word),
            ',' | ';' | '\t' | '|' => Token::Delimiter(first),
            '/' => Token::Slash,
            '(' | '[' | '{' => {
                wrappers.push(false);
                Token::Open
            }
            ')' | ']' | '}' if wrappers.pop() != Some(true) => Token::Close,
            _ => continue,
        };
        // A spreadsheet can pad a row with thousands of delimiters; three say all that more do.
        if !(matches!(token, Token::Delimiter(_)) && tokens.ends_with(&[token; 3])) {
            tokens.push(token);
        }
    }
    Ok(tokens)
}

fn word_length(text: &str) -> usize {
    let is_exponent_sign =
        |at: usize| matches!(text.as_bytes()[..at], [.., b'0'..=b'9' | b'.', b'e' | b'E']);
    let continues =
        |at, c| is_letter_or_digit(c) || "_.-*".contains(c) || (c == '+' && is_exponent_sign(at));
    text.char_indices().find(|&(at, c)| !continues(at, c)).map_or(text.len(), |(at, _)| at)
}

/// Whether NumPy, PyTorch or R prints this name before numbers in round brackets.
fn is_constructor(word: &str) -> bool {
    let name =
        word.rsplit('.').next().unwrap_or(word).trim_end_matches(|c: char| c.is_ascii_digit());
    ["array", "matrix", "tensor", "int", "uint", "float", "c"].contains(&name)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// A number. 0 is the blank, unless another has been named.
    Tile(u64),
    /// The blank, where it has been named and 0 may be a tile.
    Blank,
    /// `.`, `-`, `*` or an empty field: the blank if nothing else is, and otherwise nothing.
    MaybeBlank,
    /// `?`, in a goal.
    Any,
    /// A word that is no tile. It keeps its place, so that its row keeps its width.
    Unreadable,
}

/// In a board, `?` is punctuation. Where it may mean any tile, it is first replaced by this letter.
pub const ANY: char = '\u{1}';

const MARKS: [char; 3] = ['.', '-', '*'];

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Writes `2.0` and `1.5e+01` as the whole numbers that they are. Other words stay as they are.
pub fn without_float_spelling(word: &str) -> Cow<'_, str> {
    let is_float = word.contains(['e', 'E']) || (word.contains('.') && word.ends_with('0'));
    match is_float.then(|| word.parse::<f64>()) {
        Some(Ok(value)) if value.fract() == 0.0 && value.abs() < 1e15 => {
            (value as i64).to_string().into()
        }
        _ => word.into(),
    }
}

/// Whether each digit of these words is a tile. `rows` has the number of words in each marked row.
pub fn are_packed(
    words: &[Cow<str>],
    rows: &[usize],
    expected: Expected,
    has_fields: bool,
) -> bool {
    let size = expected.size;
    let cells = size.map_or(0, Size::cells);
    // No packed pair of boards has more rows. Beyond 16 cells, three digits can be one tile.
    let most_words = if size.is_some() { 10 } else { 6 };
    if words.len() > most_words || cells > 16 || expected.highest_name > Some(9) {
        return false;
    }
    // Where the words are the cells of a whole board, each number is one tile.
    let has_even_rows = rows.len() > 1 && rows.iter().all(|&row| row > 1 && row == rows[0]);
    let is_lone_mark =
        |word: &Cow<str>| is_blank_word(word) || word == "-1" || word.chars().eq([ANY]);
    if words.len() == cells || (has_even_rows && words.iter().any(is_lone_mark)) {
        return false;
    }
    let runs = || words.iter().flat_map(|word| word.split(MARKS)).filter(|run| has_digit(run));
    if runs().any(|run| run.len() >= 3) {
        // Beside a tile that stands alone, a long run is a missing space.
        return !words
            .iter()
            .any(|word| word.len() == 1 && (has_digit(word) || word.contains(ANY)));
    }
    if cells > 10 {
        return false;
    }
    match words {
        // In `,1.` the field is the blank; in `1.` alone the point is.
        [word] if has_fields && word.ends_with('.') => return false,
        [word] if word.len() > 1 && word.matches(MARKS).count() <= 1 => return true,
        _ => {}
    }
    let is_two_cells = |word: &Cow<str>| {
        word.len() == 2 && (has_digit(word) || word.contains(ANY)) && word != "-1"
    };
    let are_rows_of_two = match rows {
        [1] => runs().count() >= 2 && runs().all(|run| run.len() == 2),
        [_] => size.is_some() && words.iter().all(is_two_cells),
        _ => rows.len() == words.len() && words.iter().all(is_two_cells),
    };
    // Were they tiles, two or more numbers of two digits would repeat a digit.
    let digits: Vec<u8> = runs().flat_map(str::bytes).take(11).collect();
    let repeats = (0..digits.len()).any(|index| digits[..index].contains(&digits[index]));
    are_rows_of_two && !repeats && runs().any(|run| run.len() == 2)
}

fn is_blank_word(word: &str) -> bool {
    ["x", "_", "__", "none", "null", "nan"].iter().any(|blank| word.eq_ignore_ascii_case(blank))
}

/// A 4x4 board that is one hexadecimal number. After `0x`, a leading 0 may be left out.
pub fn hexadecimal(word: &str) -> Option<u64> {
    let digits = match word.strip_prefix("0x").or(word.strip_prefix("0X")) {
        Some(digits) if digits.len() >= 15 => digits,
        _ if word.len() == 16 && word.contains(char::is_alphabetic) => word,
        _ => return None,
    };
    u64::from_str_radix(digits, 16).ok()
}

/// Appends the cells that the word stands for.
pub fn read_word(
    word: &str,
    is_packed: bool,
    blank: &Blank,
    cells: &mut Vec<Cell>,
) -> Result<(), ParseError> {
    if let Some(number) = hexadecimal(word) {
        cells.extend((0..16).rev().map(|place| Cell::Tile(number >> (4 * place) & 15)));
        return Ok(());
    }
    let blank = if *blank == Blank::Usual { Cell::Tile(0) } else { Cell::Blank };
    let fault = |what: &str| Err(ParseError::new(format!("{} {what}", quote(word))));
    let number = match word.strip_suffix('.') {
        Some(whole) if !is_packed && has_digit(whole) => whole,
        _ => word,
    };
    let unsigned = number.strip_prefix('-').unwrap_or(number);
    if let "-1" | "-0" = number {
        cells.push(blank);
        return Ok(());
    }
    // In `23415.768` the point is the blank.
    if is_fraction(unsigned) && (!is_packed || word.contains('0')) {
        return fault("is a fraction, not a tile");
    }
    if !is_packed && unsigned != number && has_digit(unsigned) && is_digits(unsigned) {
        return fault("is negative; only -1 stands for the blank");
    }
    if number.len() > 1 && number.chars().all(|c| MARKS.contains(&c)) {
        // It is a rule, an ellipsis or emphasis.
        return Ok(());
    }
    let is_packed_cell =
        |byte: u8| byte.is_ascii_digit() || b"xX_".contains(&byte) || byte == ANY as u8;
    let packed_cell = |c: char| match c.to_digit(10) {
        Some(tile) => Cell::Tile(tile.into()),
        None if c == ANY => Cell::Any,
        None => blank,
    };
    for (index, run) in number.split(MARKS).enumerate() {
        if index > 0 {
            cells.push(Cell::MaybeBlank);
        }
        if is_blank_word(run) {
            cells.push(blank);
        } else if run.bytes().all(|byte| byte == b'_') {
            continue;
        } else if (run.contains(ANY) || (is_packed && has_digit(run)))
            && run.bytes().all(is_packed_cell)
        {
            cells.extend(run.chars().map(packed_cell));
        } else if word.contains('\0') {
            return fault("holds a NUL byte; is this UTF-16 without a byte order mark?");
        } else if word.contains(NOT_TEXT) {
            return Err(not_text(&quote(word)));
        } else if let Ok(tile) = run.parse() {
            cells.push(Cell::Tile(tile));
        } else {
            return fault("is not a tile; write numbers, not letters, with 0 or x for the blank");
        }
    }
    Ok(())
}

fn is_fraction(word: &str) -> bool {
    let Some((whole, part)) = word.split_once('.') else { return false };
    is_digits(whole) && is_digits(part) && has_digit(part)
}
