//! Splits an answer into steps, however a program, a person or a language model wrote it.

use crate::{Move, ParseError, error::quote, read::to_ascii_forms};

/// Counts and tiles saturate: 255 of either is illegal on every board.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Direction(Move, u8),
    Tile(u8),
}

const DIRECTIONS: [(&str, char); 4] = [("up", '↑'), ("down", '↓'), ("left", '←'), ("right", '→')];
/// Words that stand around moves without changing them.
const FILLERS: [&str; 10] =
    ["and", "answer", "final", "is", "move", "moves", "path", "solution", "the", "then"];
const UNSOLVABLE: [&str; 6] =
    ["unsolvable", "null", "impossible", "no solution", "not solvable", "has no solution"];
const SUBJECTS: [&str; 5] = ["board", "it", "puzzle", "there", "this"];

/// The words in lower case, each with the character after it.
fn words(text: &str) -> Vec<(String, Option<char>)> {
    let text = to_ascii_forms(text).to_lowercase();
    let is_separator = |c: char| !c.is_alphanumeric() && c != char::REPLACEMENT_CHARACTER;
    (text.split_inclusive(is_separator))
        .map(|piece| {
            (
                piece.trim_end_matches(is_separator).to_owned(),
                piece.chars().next_back().filter(|&c| is_separator(c)),
            )
        })
        .filter(|(word, _)| !word.is_empty())
        .collect()
}

fn is_filler(word: &str) -> bool {
    FILLERS.contains(&word)
}

/// The text without the quotes, brackets and emphasis around it.
fn unwrapped(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\"'`*[](){}\u{feff}".contains(c))
}

pub(crate) fn says_unsolvable(text: &str) -> bool {
    const LONGEST: usize = 80;
    if text.len() > LONGEST {
        return false;
    }
    let words: Vec<String> = words(text).into_iter().map(|(word, _)| word).collect();
    let meant =
        words.iter().skip_while(|word| is_filler(word) || SUBJECTS.contains(&word.as_str()));
    unwrapped(text) == "-1"
        || UNSOLVABLE.contains(&meant.cloned().collect::<Vec<_>>().join(" ").as_str())
}

/// A claimed length; `None` claims that there is no solution.
pub(crate) fn read_length(text: &str) -> Result<Option<u64>, ParseError> {
    let text = to_ascii_forms(text);
    let number = text.trim_matches(|c: char| !c.is_ascii_digit() && c != '-');
    let only_fillers = words(&text).iter().all(|(word, _)| is_filler(word) || is_number(word));
    let whole = number.split_once('.').filter(|(_, part)| part.bytes().all(|digit| digit == b'0'));
    match whole.map_or(number, |(whole, _)| whole) {
        _ if says_unsolvable(&text) => Ok(None),
        "-1" if only_fillers => Ok(None),
        whole if only_fillers && is_number(whole) => Ok(Some(whole.parse().unwrap_or(u64::MAX))),
        _ => Err(ParseError::new(format!("{} is not a length", quote(&text)))),
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// No steps are an answer only where the text is empty, not where it is `???`.
fn unless_noise(steps: Vec<Step>, text: &str) -> Result<Vec<Step>, ParseError> {
    if steps.is_empty() && !unwrapped(text).is_empty() {
        return Err(ParseError::new(format!("{} holds no moves", quote(text))));
    }
    Ok(steps)
}

pub(super) fn tiles(text: &str) -> Result<Vec<Step>, ParseError> {
    let steps = words(text).into_iter().filter(|(word, _)| !is_filler(word)).map(|(word, _)| {
        if is_number(&word) {
            return Ok(Step::Tile(word.parse().unwrap_or(u8::MAX)));
        }
        Err(ParseError::new(format!("{} is not a tile's number; see --moves", quote(&word))))
    });
    unless_noise(steps.collect::<Result<_, _>>()?, text)
}

pub(super) fn directions(text: &str) -> Result<Vec<Step>, ParseError> {
    // Between letters an arrow only separates, as in `U → L`.
    let has_letters = words(text).iter().any(|(word, _)| !is_filler(word) && !is_number(word));
    let lettered: String = match has_letters {
        true => text.into(),
        false => (text.chars())
            .map(|c| {
                DIRECTIONS
                    .iter()
                    .position(|&(_, arrow)| arrow == c)
                    .map_or(c, |code| Move::ALL[code].letter())
            })
            .collect(),
    };
    let (mut steps, mut list_number) = (Vec::new(), 1u64);
    for (word, after) in words(&lettered) {
        if is_number(&word) {
            if word.parse() != Ok(list_number) || !matches!(after, Some('.' | ')' | ':')) {
                return Err(ParseError::new(format!(
                    "{} touches no letter, so it is no count; for tiles' numbers use --moves numbers",
                    quote(&word)
                )));
            }
            list_number += 1;
        } else if !is_filler(&word) && word != "step" {
            read_run(&word, &mut steps)
                .ok_or_else(|| ParseError::new(format!("{} is not a move", quote(&word))))?;
        }
    }
    unless_noise(steps, text)
}

/// One word of directions and counts: `ull`, `ul2`, `2lu`, `upleft`.
fn read_run(mut word: &str, steps: &mut Vec<Step>) -> Option<()> {
    let counts_lead = word.starts_with(|c: char| c.is_ascii_digit());
    // Either all are words or all are letters, so that "dup" and "rightful" are no moves.
    let in_words = DIRECTIONS.iter().any(|(name, _)| word.contains(name));
    while !word.is_empty() {
        let leading = if counts_lead { take_count(&mut word)? } else { 1 };
        let (way, rest) = Move::ALL.into_iter().zip(DIRECTIONS).find_map(|(way, (name, _))| {
            Some((way, word.strip_prefix(if in_words { name } else { &name[..1] })?))
        })?;
        word = rest;
        steps
            .push(Step::Direction(way, if counts_lead { leading } else { take_count(&mut word)? }));
    }
    Some(())
}

/// 1 where there are no digits, and `None` for a count of 0.
fn take_count(word: &mut &str) -> Option<u8> {
    let (digits, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    *word = rest;
    Some(if digits.is_empty() { 1 } else { digits.parse().unwrap_or(u8::MAX) })
        .filter(|&count| count > 0)
}
