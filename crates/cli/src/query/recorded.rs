//! The answer that a record carries.

use std::borrow::Cow;

use slidebase::{
    Board, Notation,
    raw::{Field, Labelled},
};

/// The text and the notation of a record's answer: in the field that is named, or by default in `moves`.
pub fn answer<'f>(
    fields: &'f [Field],
    name: Option<&str>,
    board: &Board,
    labelled: Labelled,
) -> Option<(Cow<'f, str>, Notation)> {
    let notation = labelled.notation;
    let named = |name| Field::find(fields, name);
    let moves = named(name.unwrap_or("moves"));
    if name.is_some() || notation == Notation::Blank {
        return Some((moves?, notation));
    }
    // In `query`'s own records and `gen`'s, `moves` is the blank's letters, whatever was asked for.
    let is_ours = |moves: &str| {
        let is_multi = named("metric").is_some_and(|metric| metric == "multi");
        let length = if is_multi { moves.as_bytes().chunk_by(u8::eq).count() } else { moves.len() };
        let has_length = named("length").is_some_and(|stated| stated.parse() == Ok(length));
        named("solvable").or_else(|| named("rank")).is_some()
            && has_length
            && moves.bytes().all(|byte| b"udlr".contains(&byte))
    };
    let restates = |moves: &str, written: &str| {
        let moves = Notation::Blank.read(board, moves).unwrap_or_default();
        [Notation::Tile, Notation::Numbers].into_iter().any(|other| {
            other != notation
                && other.with_labels(labelled.labels).write(board, &moves).as_deref()
                    == Some(written)
        })
    };
    match (moves, named("written")) {
        (Some(moves), written)
            if is_ours(&moves)
                && written.as_ref().is_none_or(|written| restates(&moves, written)) =>
        {
            Some((moves, Notation::Blank))
        }
        (moves, written) => Some((written.or(moves)?, notation)),
    }
}
