//! Finds the answer in a reply: the part that is marked last. Moves are never picked out of prose.

use super::{
    containers::containers,
    steps::{is_direction, words},
    unwrap::{plain_text, without_json, without_latex},
};
use crate::support::ParseError;

const LABELS: [&str; 4] = ["answer", "moves", "solution", "path"];
/// What may follow those in a label, as in `path_to_goal:` and `The answer is:`.
const LABEL_TAILS: [&str; 14] = [
    "is", "are", "be", "will", "would", "to", "the", "goal", "state", "sequence", "list", "found",
    "taken", "made",
];
/// A label with one of these says how many moves there are, not which.
const MEASURES: [&str; 8] = ["number", "num", "n", "count", "total", "length", "cost", "many"];
/// After a comma, these start a remark on the moves.
const CLAUSES: [&str; 3] = ["which ", "because ", "since "];
/// Marks may stand inside marks, to this depth.
const DEEPEST: usize = 8;

/// So many marks that hold no moves are passed over, which bounds the time that a reply can take.
const MOST_PASSED_OVER: usize = 32;

pub(super) struct Finder<'a> {
    /// The number of moves in a piece of text, where it reads as a whole answer, or as a part of one.
    pub whole: &'a dyn Fn(&str) -> Option<usize>,
    pub part: &'a dyn Fn(&str) -> Option<usize>,
    /// Whether a label such as `Number of moves:` marks the answer.
    pub takes_measures: bool,
}

/// Where a label ends, and whether it ends as labels do, and not as prose might.
struct Label {
    end: usize,
    has_colon: bool,
}

impl Finder<'_> {
    pub fn find(&self, reply: &str) -> Result<String, ParseError> {
        let mut text = plain_text(reply)?;
        for _ in 0..DEEPEST {
            text = match self.without_json(&text) {
                Some(inner) => plain_text(&inner)?,
                None => match self.marked_last(&text)? {
                    Some(inner) => inner,
                    None => break,
                },
            };
        }
        Ok(text)
    }

    fn without_json(&self, text: &str) -> Option<String> {
        without_json(text, |name| is_label(name, self.takes_measures))
    }

    fn count_part(&self, text: &str) -> Option<usize> {
        (self.part)(self.without_json(text.trim().trim_end_matches(',')).as_deref().unwrap_or(text))
    }

    fn holds_moves(&self, text: &str) -> bool {
        (self.whole)(self.without_json(text).as_deref().unwrap_or(text))
            .is_some_and(|moves| moves > 0)
    }

    fn marked_last(&self, text: &str) -> Result<Option<String>, ParseError> {
        let all = containers(text, |line| self.count_part(line).is_some());
        let contents = |index: usize| without_latex(&text[all[index].inside.clone()]);
        // After a tag or a box, only what holds moves can take its place.
        let tag = all.iter().rposition(|container| !container.is_fence);
        let wins = |&index: &usize| {
            tag.is_none_or(|tag| index == tag) || self.holds_moves(&contents(index))
        };
        let container = (0..all.len()).rev().find(wins);
        let after = &text[container.map_or(0, |index| all[index].end)..];

        let mut has_buried_moves = false;
        for label in self.labels(after).take(MOST_PASSED_OVER) {
            let rest = &after[label.end..];
            let answer = self.labelled(rest);
            if label.has_colon && tag.is_none() {
                return Ok(Some(answer?.into()));
            }
            let first_word = words(rest).next().map_or("", |word| word.text);
            match answer {
                _ if !label.has_colon && self.is_remark(rest) => {}
                Ok(answer) if self.holds_moves(answer) => return Ok(Some(answer.into())),
                Err(error) if label.has_colon && self.holds_moves(first_word) => return Err(error),
                _ => has_buried_moves |= self.holds_moves(first_word),
            }
        }
        // The fence may be an attempt that the reply went on to give up.
        if has_buried_moves && tag.is_none() && container.is_some() {
            return Err(ParseError::new(
                "more moves follow the code block, in prose that cannot be read",
            ));
        }
        Ok(container.map(contents))
    }

    /// Whether it goes on as in "the answer is right" or "the solution is 4 moves long".
    fn is_remark(&self, text: &str) -> bool {
        let sentence = sentences(text).next().unwrap_or_default().to_ascii_lowercase();
        match Vec::from_iter(words(&sentence).map(|word| word.text))[..] {
            ["right"] => true,
            [_, "move" | "moves" | "step" | "steps", ..] => !self.takes_measures,
            _ => false,
        }
    }

    /// The last first.
    fn labels(&self, text: &str) -> impl Iterator<Item = Label> {
        const LONGEST_NAME: usize = 80;
        text.rmatch_indices([':', '=', '\n', '-', ' ']).filter_map(move |(at, mark)| {
            let before = &text[text.ceil_char_boundary(at.saturating_sub(LONGEST_NAME))..at];
            let line = before.rsplit('\n').next().unwrap_or(before);
            let name = line.rsplit([':', '.']).next().unwrap_or(line);
            let ends_in_verb = || {
                [" is", " are", " be"].iter().any(|verb| name.trim_end_matches('*').ends_with(verb))
            };
            // A Markdown heading needs no colon, but more often than not it stands over prose.
            let heads_moves = || {
                let first = sentences(text[at..].trim_start()).next();
                (line.starts_with('#') || line.starts_with("**"))
                    && first.and_then(|first| self.count_part(first)) > Some(0)
            };
            let has_colon = match mark {
                ":" | "=" => true,
                "\n" if heads_moves() => true,
                // Before a digit it may be a minus.
                "-" if !text[at + 1..].starts_with(|c: char| c.is_ascii_digit()) => false,
                " " | "\n" if ends_in_verb() => false,
                _ => return None,
            };
            is_label(name, self.takes_measures).then_some(Label { end: at + 1, has_colon })
        })
    }

    /// The answer after a label: as far as the text reads as moves. What follows must be plain prose, since
    /// more moves there could be the rest of this answer or another one.
    fn labelled<'t>(&self, text: &'t str) -> Result<&'t str, ParseError> {
        let is_empty = |sentence: &str| {
            !sentence.contains(|c: char| c.is_alphanumeric() || "[]←↑→↓".contains(c))
        };
        let mut end = 0;
        let mut taken = 0;
        let mut after_gap = false;
        let mut last_moves = None;
        for sentence in sentences(text) {
            let continues = |&moves: &usize| !after_gap || (moves <= 1 && last_moves <= Some(1));
            if is_empty(sentence) {
                after_gap = last_moves.is_some();
            } else if let Some(moves) = self.count_part(sentence).filter(continues) {
                end = taken + sentence.len();
                after_gap = false;
                last_moves = Some(moves);
            } else {
                break;
            }
            taken += sentence.len();
        }
        let next = sentences(&text[taken..]).next();
        let goes_on = |next: &str| {
            next.trim_start().starts_with(|c: char| c.is_ascii_digit())
                || (!after_gap
                    && words(&next.to_ascii_lowercase()).any(|word| is_direction(word.text)))
                || sentences(&text[taken..]).any(|sentence| self.count_part(sentence) > Some(0))
        };
        match (last_moves, next) {
            (None, None) => Err(ParseError::new("no moves follow the last label")),
            (None, Some(_)) => Ok(text),
            (Some(_), Some(next)) if goes_on(next) => Err(ParseError::new(
                "more moves follow the answer, and may or may not belong to it",
            )),
            (Some(_), _) => Ok(&text[..end]),
        }
    }
}

fn is_label(name: &str, takes_measures: bool) -> bool {
    // An aside, as in `Moves (blank):`, says nothing of what the label is.
    let name = name
        .rsplit_once('(')
        .filter(|(_, aside)| aside.contains(')'))
        .map_or(name, |(name, _)| name)
        .to_ascii_lowercase();
    let mut words = words(&name).map(|word| word.text).collect::<Vec<_>>().into_iter().rev();
    let is_measure = |word: &str| MEASURES.contains(&word);
    match words.find(|word| !LABEL_TAILS.contains(word) && word.parse::<u8>().is_err()) {
        Some(word) if takes_measures && is_measure(word) => true,
        Some(word) => LABELS.contains(&word) && (takes_measures || !words.take(3).any(is_measure)),
        None => false,
    }
}

/// Lines, cut again where another sentence or a remark starts. Each keeps its ending.
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let is_end = |at: usize| match rest.as_bytes()[at..] {
            [b'\n', ..] => true,
            [b',', b' ', ..] => CLAUSES.iter().any(|word| rest[at + 2..].starts_with(word)),
            [b'.' | b'!', b' ', b'A'..=b'Z', ..] => {
                !rest[..at].trim_start().bytes().all(|byte| byte.is_ascii_digit())
            }
            _ => false,
        };
        let length = (0..rest.len()).find(|&at| is_end(at)).map_or(rest.len(), |end| end + 1);
        let sentence;
        (sentence, rest) = rest.split_at(length);
        (length > 0).then_some(sentence)
    })
}
