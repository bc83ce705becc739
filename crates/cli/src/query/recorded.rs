//! What a record carries besides its puzzle: an answer, or an earlier run's refusal.

use std::borrow::Cow;

use slidebase::{Notation, raw::Field};

use super::case::Case;

/// The cause, where the record is `query`'s own line for an invalid case. Its board may be readable,
/// but the goal, or whatever else was at fault, is not there to be seen again.
pub fn earlier_refusal(fields: &[Field]) -> Option<Cow<'_, str>> {
    let [line, error, ..] = fields else { return None };
    let is_ours = line.name() == "line"
        && error.name() == "error"
        && line.json().parse::<u64>().is_ok()
        && error.json().starts_with('"');
    is_ours.then(|| error.as_text())
}

/// The text and the notation of a record's answer: in the field that is named, or by default in `moves`.
pub fn answer<'a>(
    case: &Case<'a>,
    name: Option<&str>,
) -> Result<Option<(Cow<'a, str>, Notation)>, String> {
    let asked = case.context().notation;
    match likely_answer(case.fields, name, asked) {
        Some((text, likely)) if likely != asked => {
            let notation = notation_of_letters(case, &text)?;
            Ok(Some((text, notation)))
        }
        answer => Ok(answer),
    }
}

/// The notation of `moves` that look like `query`'s own, where `--moves` is not the blank's. A user's
/// reply looks the same once `hint` has added the length, but `query`'s letters always solve the board.
fn notation_of_letters(case: &Case, letters: &str) -> Result<Notation, String> {
    let (board, asked) = (case.board(), case.context().notation);
    let end = Notation::Blank.read(&board, letters).ok().and_then(|moves| board.play(&moves));
    if !end.is_some_and(|end| case.solver().rules().is_met(&end)) {
        return Ok(asked);
    }
    let is_hint = Field::find(case.fields, "next").is_some();
    let is_restated = ["written", "written.1"]
        .into_iter()
        .any(|name| Field::find(case.fields, name).is_some_and(|text| !text.starts_with('[')));
    if asked == Notation::Tile && is_hint && !is_restated && !letters.is_empty() {
        return Err("`moves` may be query's own solution or a reply; use --moves blank for the \
                    first, or --answer-field moves for the second"
            .into());
    }
    Ok(Notation::Blank)
}

/// [`answer`], as far as the fields alone tell.
fn likely_answer<'f>(
    fields: &'f [Field],
    name: Option<&str>,
    notation: Notation,
) -> Option<(Cow<'f, str>, Notation)> {
    let named = |name| Field::find(fields, name);
    let moves = named(name.unwrap_or("moves"));
    if name.is_some() || notation == Notation::Blank {
        return Some((moves?, notation));
    }
    // In `query`'s own records and `gen`'s, `moves` is the blank's letters, whatever was asked for.
    let is_ours = |moves: &str| {
        let is_multi = named("metric").is_some_and(|metric| metric == "multi");
        let length = if is_multi { moves.as_bytes().chunk_by(u8::eq).count() } else { moves.len() };
        // Where `check` found a shorter solution, this one's length has moved to `length.1`.
        let mut stated = ["length", "length.1"].into_iter().filter_map(named);
        let has_length = stated.any(|stated| stated.parse() == Ok(length));
        named("solvable").or_else(|| named("rank")).is_some()
            && has_length
            && moves.bytes().all(|byte| b"udlr".contains(&byte))
    };
    if moves.as_deref().is_some_and(is_ours) {
        return Some((moves?, Notation::Blank));
    }
    // `hint` and `all` write a list of their own there, which does not restate the record's moves.
    let written = named("written").filter(|written| moves.is_none() || !written.starts_with('['));
    Some((written.or(moves)?, notation))
}
