//! A line's words and punctuation, and what each word stands for.

use std::borrow::Cow;

use crate::{
    puzzle::Size,
    support::{ParseError, quote},
    text::to_ascii_forms,
};

/// Far more than any board has, so that a long line of them takes little memory.
pub(super) const MOST_TOKENS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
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

/// The line in ASCII forms, without its comment.
pub(super) fn clean(line: &str) -> Cow<'_, str> {
    fn code(line: &str) -> &str {
        let is_broken_cell =
            |after: &str| SPREADSHEET_ERRORS.iter().any(|error| after.starts_with(error));
        let comment = line.match_indices('#').find(|&(at, _)| !is_broken_cell(&line[at + 1..]));
        comment.map_or(line, |(at, _)| &line[..at])
    }
    match to_ascii_forms(line) {
        Cow::Borrowed(line) => code(line).into(),
        Cow::Owned(line) => code(&line).to_owned().into(),
    }
}

/// Undecodable bytes and control characters count as letters, so that they are never passed over.
pub(crate) fn is_letter_or_digit(c: char) -> bool {
    c.is_alphanumeric()
        || c == char::REPLACEMENT_CHARACTER
        || (c.is_control() && !c.is_whitespace())
}

pub(super) fn tokenize(line: &str) -> Result<Vec<Token<'_>>, ParseError> {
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
pub(super) enum Cell {
    /// 0 is the blank.
    Tile(u64),
    /// `.`, `-`, `*` or an empty field: the blank if nothing else is, and otherwise nothing.
    MaybeBlank,
    /// A word that is no tile. It keeps its place, so that its row keeps its width.
    Unreadable,
}

const MARKS: [char; 3] = ['.', '-', '*'];

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Writes `2.0` and `1.5e+01` as the whole numbers that they are. Other words stay as they are.
pub(super) fn without_float_spelling(word: &str) -> Cow<'_, str> {
    let is_float = word.contains(['e', 'E']) || (word.contains('.') && word.ends_with('0'));
    match is_float.then(|| word.parse::<f64>()) {
        Some(Ok(value)) if value.fract() == 0.0 && value.abs() < 1e15 => {
            (value as i64).to_string().into()
        }
        _ => word.into(),
    }
}

/// Whether each digit of these words is a tile.
pub(super) fn are_packed(words: &[Cow<str>], size: Option<Size>, has_fields: bool) -> bool {
    // Three digits can be one tile, and no packed pair of boards has so many rows.
    if size.is_some_and(|size| size.cells() > 16)
        || words.len() > 10
        || (words.len() > 6 && size.is_none())
    {
        return false;
    }
    let runs = || words.iter().flat_map(|word| word.split(MARKS)).filter(|run| has_digit(run));
    if runs().any(|run| run.len() >= 3) {
        // Beside a tile that stands alone, a long run is a missing space.
        return !words.iter().any(|word| word.len() == 1 && has_digit(word));
    }
    match words {
        _ if size.is_some_and(|size| size.cells() > 10) => false,
        // In `,1.` the field is the blank; in `1.` alone the point is.
        [word] if has_fields && word.ends_with('.') => false,
        [word] if word.len() > 1 && word.matches(MARKS).count() <= 1 => true,
        // Two or more numbers of two digits repeat a digit, if they are tiles.
        _ if words.iter().all(|word| word.len() == 2 && has_digit(word) && word != "-1")
            || runs().count() >= 2 && runs().all(|run| run.len() == 2) =>
        {
            let digits: Vec<u8> = runs().flat_map(str::bytes).take(11).collect();
            runs().any(|run| run.len() == 2)
                && (0..digits.len()).all(|index| !digits[..index].contains(&digits[index]))
        }
        _ => false,
    }
}

fn is_blank_word(word: &str) -> bool {
    ["x", "_", "__", "none", "null", "nan"].iter().any(|blank| word.eq_ignore_ascii_case(blank))
}

/// The tiles of a 4x4 board that is one hexadecimal number. After `0x`, a leading 0 may be left out.
pub(super) fn hexadecimal_tiles(word: &str) -> Option<impl Iterator<Item = Cell>> {
    let digits =
        word.strip_prefix("0x").or(word.strip_prefix("0X")).filter(|digits| digits.len() >= 15);
    let digits = digits
        .or(Some(word).filter(|word| word.len() == 16 && word.contains(char::is_alphabetic)))?;
    let number = u64::from_str_radix(digits, 16).ok()?;
    Some((0..16).rev().map(move |place| Cell::Tile(number >> (4 * place) & 15)))
}

/// Appends the cells that the word stands for.
pub(super) fn read_word(word: &str, packed: bool, cells: &mut Vec<Cell>) -> Result<(), ParseError> {
    let fault = |what: &str| Err(ParseError::new(format!("{} {what}", quote(word))));
    let number = if packed {
        word
    } else {
        word.strip_suffix('.').filter(|whole| has_digit(whole)).unwrap_or(word)
    };
    let unsigned = number.strip_prefix('-').unwrap_or(number);
    if let "-1" | "-0" = number {
        cells.push(Cell::Tile(0));
        return Ok(());
    }
    if let Some((whole, part)) = unsigned.split_once('.')
        && is_digits(whole)
        && is_digits(part)
        && has_digit(part)
        // In `23415.768` the point is the blank.
        && (!packed || word.contains('0'))
    {
        return fault("is a fraction, not a tile");
    }
    if !packed && unsigned != number && has_digit(unsigned) && is_digits(unsigned) {
        return fault("is negative; only -1 stands for the blank");
    }
    if number.len() > 1 && number.chars().all(|c| MARKS.contains(&c)) {
        return Ok(()); // A rule, an ellipsis or emphasis.
    }
    for (index, run) in number.split(MARKS).enumerate() {
        if index > 0 {
            cells.push(Cell::MaybeBlank);
        }
        match run {
            "" => {}
            _ if is_blank_word(run) => cells.push(Cell::Tile(0)),
            _ if run.bytes().all(|byte| byte == b'_') => {}
            _ if packed
                && has_digit(run)
                && run.bytes().all(|byte| byte.is_ascii_digit() || b"xX_".contains(&byte)) =>
            {
                cells.extend(run.chars().map(|c| Cell::Tile(c.to_digit(10).unwrap_or(0).into())));
            }
            _ if word.contains('\0') => {
                return fault("holds a NUL byte; is this UTF-16 without a byte order mark?");
            }
            _ => match run.parse() {
                Ok(tile) => cells.push(Cell::Tile(tile)),
                Err(_) => {
                    return fault(
                        "is not a tile; write numbers, not letters, with 0 or x for the blank",
                    );
                }
            },
        }
    }
    Ok(())
}
