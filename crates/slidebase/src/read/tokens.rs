//! Stage 2: a line's words and the punctuation that gives them structure.

use std::borrow::Cow;

use super::decode::to_ascii_forms;
use crate::ParseError;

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
pub(super) fn is_letter_or_digit(c: char) -> bool {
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
