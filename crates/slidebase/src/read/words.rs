//! Stage 3: what each word of a line stands for.

use std::borrow::Cow;

use crate::{ParseError, error::quote};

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

/// Whether each digit of these words is a tile. `short_runs` says that the size may have rows of two
/// and no tiles above 9.
pub(super) fn are_packed(words: &[Cow<str>], short_runs: bool, has_fields: bool) -> bool {
    let runs = || words.iter().flat_map(|word| word.split(MARKS)).filter(|run| has_digit(run));
    if runs().any(|run| run.len() >= 3) {
        // Beside a tile that stands alone, a long run is a missing space.
        return !words.iter().any(|word| word.len() == 1 && has_digit(word));
    }
    match words {
        _ if !short_runs => false,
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
            "x" | "X" | "_" | "__" => cells.push(Cell::Tile(0)),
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
                Err(_) => return fault("is not a tile; write numbers, with 0 or x for the blank"),
            },
        }
    }
    Ok(())
}
