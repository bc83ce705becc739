//! Splits an answer into steps, however a program, a person or a language model wrote it.

use crate::{
    puzzle::Move,
    support::{ParseError, Setting, quote},
};

/// Counts saturate: 255 moves one way are illegal on every board.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Direction(Move, u8),
    /// A tile, and perhaps the way that it goes.
    Tile(u64, Option<Move>),
}

const DIRECTIONS: [(&str, char); 4] = [("up", '↑'), ("down", '↓'), ("left", '←'), ("right", '→')];
/// Words that stand around moves without changing them.
const FILLERS: [&str; 12] = [
    "and", "answer", "final", "is", "move", "moves", "path", "solution", "step", "steps", "the",
    "then",
];
const TILE_FILLERS: [&str; 5] = ["tile", "tiles", "push", "slide", "to"];
/// Words that only say that it is the blank which goes, as in "slide the empty space to the left".
const BLANK_NAMES: [&str; 5] = ["blank", "empty", "gap", "hole", "space"];
const BLANK_FILLERS: [&str; 5] = ["cell", "slide", "square", "tile", "to"];
const UNSOLVABLE: [&str; 4] = ["unsolvable", "null", "impossible", "not solvable"];
const SUBJECTS: [&str; 6] = ["board", "has", "it", "puzzle", "there", "this"];
/// "No shorter solution" claims nothing of the kind.
const COMPARATIVES: [&str; 6] = ["better", "faster", "other", "shorter", "longer", "more"];

#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    /// What parts it from the next word.
    after: &'a str,
}

pub(super) fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let is_letter = |c: char| c.is_alphanumeric() || c == char::REPLACEMENT_CHARACTER;
    let mut rest = text.trim_start_matches(|c| !is_letter(c));
    std::iter::from_fn(move || {
        let (text, later) = rest.split_at(rest.find(|c| !is_letter(c)).unwrap_or(rest.len()));
        rest = later.trim_start_matches(|c| !is_letter(c));
        (!text.is_empty()).then(|| Word { text, after: &later[..later.len() - rest.len()] })
    })
}

fn is_filler(word: &str) -> bool {
    FILLERS.contains(&word)
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_direction(word: &str) -> bool {
    DIRECTIONS.iter().any(|&(name, _)| name == word)
}

/// The text without the quotes, brackets and emphasis around it.
fn unwrapped(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\"'`*[](){}\u{feff}".contains(c))
}

pub(super) fn says_unsolvable(text: &str) -> bool {
    const LONGEST: usize = 80;
    if text.trim().len() > LONGEST {
        return false;
    }
    let lower = text.to_ascii_lowercase();
    let meant: Vec<&str> = words(&lower)
        .map(|word| word.text)
        .skip_while(|word| is_filler(word) || SUBJECTS.contains(word))
        .collect();
    match meant[..] {
        ["no", ref between @ .., "solution" | "path"]
        | ["no", ref between @ .., "solution" | "path", "exists" | "found"] => {
            between.len() <= 3 && !between.iter().any(|word| COMPARATIVES.contains(word))
        }
        _ => unwrapped(text) == "-1" || UNSOLVABLE.contains(&meant.join(" ").as_str()),
    }
}

/// A claimed length; `None` claims that there is no solution.
pub(super) fn length(text: &str) -> Result<Option<u64>, ParseError> {
    let number = text.trim_matches(|c: char| !c.is_ascii_digit() && c != '-');
    let only_fillers =
        words(&text.to_ascii_lowercase()).all(|word| is_filler(word.text) || is_number(word.text));
    let whole = number.split_once('.').filter(|(_, part)| part.bytes().all(|digit| digit == b'0'));
    match whole.map_or(number, |(whole, _)| whole) {
        _ if says_unsolvable(text) => Ok(None),
        "-1" if only_fillers => Ok(None),
        whole if only_fillers && is_number(whole) => Ok(Some(whole.parse().unwrap_or(u64::MAX))),
        _ => Err(ParseError::new(format!("{} is not a length", quote(text)))),
    }
}

/// The words that are neither fillers nor the numbers of a list. In a `fragment`, which is one line of
/// an answer, a list may start at any number.
fn meaningful(text: &str, fragment: bool) -> Result<Vec<Word<'_>>, ParseError> {
    let all = Vec::from_iter(words(text));
    let mut kept = Vec::new();
    // The last list number, and the number of words that were kept before it.
    let mut list: Option<(u64, usize)> = None;
    for (index, word) in all.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| all[before]);
        let next = all.get(index + 1);
        let is_named = before.is_some_and(|before| ["move", "step"].contains(&before.text));
        let starts_line = before.is_none_or(|before| before.after.contains('\n'));
        let has_mark =
            word.after.trim_start_matches('*').starts_with(['.', ')', ':']) && word.after != ".";
        let has_item =
            next.is_some() && (!word.after.contains('\n') || word.after.starts_with(':'));
        let number = word.text.parse::<u64>().ok().filter(|_| {
            (has_mark || word.after == "." && next.is_some_and(|next| next.text != "0")) && has_item
        });
        let is_list_number = number.is_some_and(|number| match list {
            _ if is_named
                && (word.after.contains(':')
                    || before.is_some_and(|before| before.text == "step")) =>
            {
                true
            }
            None => {
                kept.len() <= 1
                    && (starts_line || kept.is_empty())
                    && (number <= 1 || fragment)
                    && !(is_named && next.is_some_and(|next| next.text == "move"))
            }
            Some((last, items)) => kept.len() > items && (number == last + 1 || starts_line),
        });
        match number.filter(|_| is_list_number) {
            // Markdown lets every item be number 1.
            Some(number)
                if list.is_some_and(|(last, _)| number != last + 1 && (number, last) != (1, 1)) =>
            {
                return Err(ParseError::new(format!(
                    "the list's numbers do not run on at {number}; is this a second answer?"
                )));
            }
            Some(number) => list = Some((number, kept.len())),
            None if is_filler(word.text) => {}
            None => kept.push(*word),
        }
    }
    // A closing remark, as in `ldrd (4 moves)`.
    if let ([.., last_move, count], [.., number, noun]) = (&kept[..], &all[..])
        && last_move.after.contains('(')
        && count.text.as_ptr() == number.text.as_ptr()
        && is_number(count.text)
        && is_filler(noun.text)
    {
        kept.pop();
    }
    Ok(kept)
}

/// No steps are an answer only where the text is empty, not where it is `???`.
fn unless_noise(steps: Vec<Step>, text: &str) -> Result<Vec<Step>, ParseError> {
    if steps.is_empty() && !unwrapped(text).is_empty() {
        return Err(ParseError::new(format!("{} holds no moves", quote(text))));
    }
    Ok(steps)
}

/// The tiles to push: as they stand, and, where the first number may be their count, without it. The
/// likelier reading comes first.
pub(super) fn tiles(
    text: &str,
    has_tens: bool,
    fragment: bool,
    has_tile_zero: bool,
) -> Result<Vec<Vec<Step>>, ParseError> {
    let lower = without_zero_fractions(&text.to_ascii_lowercase());
    let mut words = meaningful(&lower, fragment)?;
    words.retain(|word| !TILE_FILLERS.contains(&word.text));
    let read = |words: &[Word]| {
        let is_packed =
            !has_tens && words.iter().all(|word| word.text.len() > 1 && is_number(word.text));
        let mut steps = Vec::new();
        for word in words {
            let (digits, way) =
                word.text.split_at(word.text.bytes().take_while(u8::is_ascii_digit).count());
            let numbers = digits
                .split_inclusive(|_| is_packed && !(digits.len() == 2 && digits.starts_with('0')));
            steps.extend(numbers.map(|tile| Step::Tile(tile.parse().unwrap_or(u64::MAX), None)));
            let way = (!way.is_empty()).then(|| {
                Move::ALL
                    .into_iter()
                    .zip(DIRECTIONS)
                    .find(|(_, (name, _))| way == *name || way == &name[..1])
            });
            match (way, steps.last_mut()) {
                (None, _) => {}
                (Some(Some((way, _))), Some(Step::Tile(_, stated @ None))) => *stated = Some(way),
                _ => {
                    return Err(ParseError::new(format!(
                        "{} is not a tile's number",
                        quote(word.text)
                    ))
                    .settled_by(Setting::Notation));
                }
            }
        }
        if !fragment && !has_tile_zero && steps.iter().any(|step| matches!(step, Step::Tile(0, _)))
        {
            return Err(ParseError::new("0 is the blank, not a tile to push; is this a board?"));
        }
        unless_noise(steps, text)
    };
    let Some((first, rest)) =
        words.split_first().filter(|(first, rest)| !rest.is_empty() && is_lone(first, &lower))
    else {
        return Ok(vec![read(&words)?]);
    };
    match (read(&words), read(rest).ok().filter(|steps| first.text.parse() == Ok(steps.len()))) {
        (whole, None) => Ok(vec![whole?]),
        (Err(_), Some(counted)) => Ok(vec![counted]),
        (Ok(whole), Some(counted)) if rest.len() > 1 && rest[0].after.contains('\n') => {
            Ok(vec![whole, counted])
        }
        (Ok(whole), Some(counted)) => Ok(vec![counted, whole]),
    }
}

/// Writes `3.0` as `3`.
fn without_zero_fractions(text: &str) -> String {
    let mut parts = text.split(".0");
    let mut whole = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let rest = part.trim_start_matches('0');
        let is_digit = |c: char| c.is_ascii_digit();
        if whole.ends_with(is_digit) && !rest.starts_with(is_digit) {
            whole += rest;
        } else {
            whole.extend([".0", part]);
        }
    }
    whole
}

/// Whether a first word is set apart from what follows: by a line's end, a colon, or the word `moves`.
fn is_lone(first: &Word, text: &str) -> bool {
    let is_counting = words(text)
        .skip_while(|word| word.text.as_ptr() != first.text.as_ptr())
        .nth(1)
        .is_some_and(|next| ["moves", "steps"].contains(&next.text));
    is_counting || (first.after.contains(['\n', ':']) && !first.after.contains(','))
}

/// Only directions that are `of_blank` may name it.
pub(super) fn directions(
    text: &str,
    fragment: bool,
    of_blank: bool,
) -> Result<Vec<Step>, ParseError> {
    let mut lower = text.to_ascii_lowercase();
    if let Some(escape) = lower
        .match_indices("\\u")
        .find(|&(at, _)| lower[at + 2..].starts_with(|c: char| c.is_ascii_digit()))
    {
        return Err(ParseError::new(format!(
            "{} is an escape outside JSON",
            quote(&lower[escape.0..])
        )));
    }
    // Between letters an arrow only separates, as in `U → L`.
    if words(&lower).all(|word| is_filler(word.text) || is_number(word.text)) {
        for (name, arrow) in DIRECTIONS {
            lower = lower.replace(arrow, &name[..1]);
        }
    }
    let mut words = meaningful(&lower, fragment)?;
    if of_blank && words.iter().any(|word| BLANK_NAMES.contains(&word.text)) {
        words.retain(|word| {
            !BLANK_NAMES.contains(&word.text) && !BLANK_FILLERS.contains(&word.text)
        });
    }
    let mut steps = Vec::new();
    let count = words.first().filter(|first| is_number(first.text));
    let stray_number = |word: &Word| {
        ParseError::new(format!(
            "{} is neither the moves' count nor touches a letter; is it a tile's number?",
            quote(word.text)
        ))
        .settled_by(Setting::Notation)
    };
    for word in &words[count.iter().count()..] {
        if is_number(word.text) {
            return Err(stray_number(word));
        }
        read_run(word.text, &mut steps)
            .ok_or_else(|| ParseError::new(format!("{} is not a move", quote(word.text))))?;
    }
    let total: u64 = steps
        .iter()
        .map(|step| if let Step::Direction(_, count) = step { u64::from(*count) } else { 0 })
        .sum();
    match count {
        Some(_) if fragment => Ok(steps),
        Some(count) if count.text.parse() != Ok(total) => Err(stray_number(count)),
        Some(_) => Ok(steps),
        None => unless_noise(steps, text),
    }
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
