//! Finds the answer in a reply: the part that is marked last. Moves are never picked out of prose.

use std::{borrow::Cow, collections::HashMap, ops::Range};

use serde_json::value::RawValue;

use super::steps::{is_direction, words};
use crate::{support::ParseError, text::to_ascii_forms};

const TAGS: [&str; 3] = ["answer", "action", "solution"];
const LABELS: [&str; 4] = ["answer", "moves", "solution", "path"];
/// What may follow those in a label, as in `path_to_goal:` and `The answer is:`.
const LABEL_TAILS: [&str; 14] = [
    "is", "are", "be", "will", "would", "to", "the", "goal", "state", "sequence", "list", "found",
    "taken", "made",
];
/// A label with one of these says how many moves there are, not which.
const MEASURES: [&str; 8] = ["number", "num", "n", "count", "total", "length", "cost", "many"];
/// Marks may stand inside marks, to this depth.
const DEEPEST: usize = 8;

/// What the step after this one makes of a piece of text: its number of moves, where it is an answer.
type Reads<'a> = &'a dyn Fn(&str) -> Option<usize>;

/// `takes_measures` lets a label such as `Number of moves:` mark the answer.
pub(super) fn find(reply: &str, reads: Reads, takes_measures: bool) -> Result<String, ParseError> {
    let reads = &|text: &str| {
        reads(decoded(text.trim().trim_end_matches(','), takes_measures).as_deref().unwrap_or(text))
    };
    let mut text = without_thoughts(&to_ascii_forms(reply))?.into_owned();
    for _ in 0..DEEPEST {
        text = match decoded(&text, takes_measures) {
            Some(inner) => without_thoughts(&to_ascii_forms(&inner))?.into_owned(),
            None => match marked_last(&text, reads, takes_measures)? {
                Some(inner) => inner,
                None => break,
            },
        };
    }
    Ok(text)
}

fn without_thoughts(reply: &str) -> Result<Cow<'_, str>, ParseError> {
    let lower = reply.to_ascii_lowercase();
    let mut kept = String::new();
    let mut start = Some(0);
    let mut has_thought = false;
    for (at, _) in lower.match_indices('<') {
        let tag = |names: [&str; 2]| {
            names.into_iter().find(|name| lower[at..].starts_with(name)).map(str::len)
        };
        if tag(["<think>", "<thinking>"]).is_some() {
            kept.extend(start.take().map(|start| [&reply[start..at], "\n"]).into_iter().flatten());
        } else if let Some(length) = tag(["</think>", "</thinking>"]) {
            // A prompt may have opened the block.
            if start.replace(at + length).is_some() {
                kept.clear();
            }
        } else {
            continue;
        }
        has_thought = true;
    }
    kept += start.map_or("", |start| &reply[start..]);
    match has_thought {
        true if kept.trim().is_empty() => {
            Err(ParseError::new("the reply has only thoughts, and no answer"))
        }
        true => Ok(kept.into()),
        false => Ok(reply.into()),
    }
}

/// The text in JSON: a string's, a list's item by item, or that of an object's last labelled field.
fn decoded(text: &str, takes_measures: bool) -> Option<String> {
    fn flattened(json: &str, depth: usize) -> Option<String> {
        match json.bytes().next()? {
            b'"' => serde_json::from_str(json).ok(),
            b'[' if depth < DEEPEST => {
                let items = serde_json::from_str::<Vec<&RawValue>>(json).ok()?;
                let items = items.iter().map(|item| flattened(item.get(), depth + 1));
                Some(items.collect::<Option<Vec<_>>>()?.join(",\n"))
            }
            _ => Some(json.into()),
        }
    }
    let text = Some(text.trim_matches(|c: char| c.is_whitespace() || "*`.".contains(c)))
        .filter(|text| text.starts_with(['[', '{', '"']))?;
    if !text.starts_with('{') {
        return flattened(text, 0);
    }
    let fields: HashMap<String, &RawValue> = serde_json::from_str(text).ok()?;
    let labelled = fields.iter().filter(|(name, _)| is_label(name, takes_measures));
    flattened(labelled.map(|(_, value)| value.get()).max_by_key(|json| json.as_ptr())?, 0)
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

/// The contents and the end of the last tag, box or code fence that is inside no other. One that is
/// never closed runs to the end, since a stop sequence cuts off the closing mark.
fn last_container(text: &str, reads: Reads) -> Option<(Range<usize>, usize)> {
    let lower = text.to_ascii_lowercase();
    let mut at = 0;
    let mut last = None;
    while let Some(found) = lower[at..].find(['<', '\\', '`']) {
        at += found;
        let rest = &lower[at..];
        let up_to = |start: usize, closing: &str| {
            rest[start..].find(closing).map_or((start..rest.len(), rest.len()), |end| {
                (start..start + end, start + end + closing.len())
            })
        };
        let is_tag = |name: &&&str| {
            rest.strip_prefix('<')
                .and_then(|rest| rest.strip_prefix(**name))
                .is_some_and(|rest| rest.starts_with('>'))
        };
        let (inside, end) = if let Some(name) = TAGS.iter().find(is_tag) {
            let (inside, end) = up_to(name.len() + 2, &format!("</{name}>"));
            // Prose may have named the tag before it was used.
            let reopened = rest[inside.clone()].rfind(&rest[..name.len() + 2]);
            (reopened.map_or(inside.start, |again| 2 * inside.start + again)..inside.end, end)
        } else if let Some(boxed) = rest.strip_prefix("\\boxed{") {
            let start = rest.len() - boxed.len();
            let mut depth = 1;
            let closing = boxed.bytes().position(|byte| {
                depth += i64::from(byte == b'{') - i64::from(byte == b'}');
                depth == 0
            });
            closing.map_or((start..rest.len(), rest.len()), |end| {
                (start..start + end, start + end + 1)
            })
        } else if rest.starts_with("```") {
            let (inside, end) = up_to(rest.len() - rest.trim_start_matches('`').len(), "```");
            let language = rest[inside.clone()].split_once('\n').filter(|(first, code)| {
                first.trim().chars().all(char::is_alphabetic)
                    && reads(first).is_none()
                    && !code.trim().is_empty()
            });
            (inside.start + language.map_or(0, |(first, _)| first.len())..inside.end, end)
        } else {
            at += 1;
            continue;
        };
        // An opening mark with nothing after it is prose.
        if inside.end < end || !rest[inside.clone()].trim().is_empty() {
            last = Some((at + inside.start..at + inside.end, at + end));
        }
        at += end;
    }
    last
}

fn marked_last(
    text: &str,
    reads: Reads,
    takes_measures: bool,
) -> Result<Option<String>, ParseError> {
    const LONGEST_NAME: usize = 80;
    let container = last_container(text, reads);
    let after = &text[container.as_ref().map_or(0, |&(_, end)| end)..];
    let label = after.rmatch_indices([':', '=', '\n']).find(|&(at, mark)| {
        let before = &after[after.ceil_char_boundary(at.saturating_sub(LONGEST_NAME))..at];
        let line = before.rsplit('\n').next().unwrap_or(before);
        let names_answer =
            || is_label(line.rsplit([':', '.']).next().unwrap_or(line), takes_measures);
        // A Markdown heading needs no colon, but more often than not it stands over prose.
        let heads_moves = || {
            let first = sentences(after[at..].trim_start()).next();
            first.and_then(reads).is_some_and(|moves| moves > 0)
        };
        match mark {
            "\n" => {
                (line.starts_with('#') || line.starts_with("**")) && names_answer() && heads_moves()
            }
            _ => names_answer(),
        }
    });
    match (label, container) {
        (Some((at, _)), _) => labelled(&after[at + 1..], reads).map(|answer| Some(answer.into())),
        (None, Some((inside, _))) => Ok(Some(without_latex(&text[inside]))),
        (None, None) => Ok(None),
    }
}

/// Lines, cut again where a sentence ends and another starts. Each keeps its ending.
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let is_end = |at: usize| match rest.as_bytes()[at..] {
            [b'\n', ..] => true,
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

/// The answer after a label: as far as the text reads as moves. What follows must be plain prose, since
/// more moves there could be the rest of this answer or another one.
fn labelled<'t>(text: &'t str, reads: Reads) -> Result<&'t str, ParseError> {
    let is_empty =
        |sentence: &str| !sentence.contains(|c: char| c.is_alphanumeric() || "[]←↑→↓".contains(c));
    let mut end = 0;
    let mut taken = 0;
    let mut after_gap = false;
    let mut last_moves = None;
    for sentence in sentences(text) {
        if is_empty(sentence) {
            after_gap = last_moves.is_some();
        } else if let Some(moves) =
            reads(sentence).filter(|&moves| !after_gap || (moves <= 1 && last_moves <= Some(1)))
        {
            end = taken + sentence.len();
            after_gap = false;
            last_moves = Some(moves);
        } else {
            break;
        }
        taken += sentence.len();
    }
    let Some(next) = sentences(&text[taken..]).next() else {
        return last_moves
            .map(|_| &text[..end])
            .ok_or_else(|| ParseError::new("no moves follow the last label"));
    };
    let goes_on = next.trim_start().starts_with(|c: char| c.is_ascii_digit())
        || (!after_gap && words(&next.to_ascii_lowercase()).any(|word| is_direction(word.text)))
        || sentences(&text[taken..]).any(|sentence| reads(sentence).is_some_and(|moves| moves > 0));
    match last_moves {
        None => Ok(text),
        Some(_) if goes_on => {
            Err(ParseError::new("more moves follow the answer, and may or may not belong to it"))
        }
        Some(_) => Ok(&text[..end]),
    }
}

fn without_latex(text: &str) -> String {
    let mut pieces = text.split('\\');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (command, rest) =
            piece.split_at(piece.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(piece.len()));
        match command {
            "uparrow" => plain += "↑",
            "downarrow" => plain += "↓",
            "leftarrow" => plain += "←",
            "rightarrow" | "to" | "Rightarrow" => plain += "→",
            "" | "left" | "right" | "quad" | "qquad" => plain += " ",
            _ if command.starts_with("text") || command.starts_with("math") => plain += " ",
            _ => plain.extend(["\\", command]),
        }
        plain += rest;
    }
    plain
}
