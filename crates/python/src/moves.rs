//! Moves as the caller gave them: text, a number from 0 to 3, or a list of either. In the notation
//! `numbers`, a number is a tile.

use pyo3::{
    prelude::*,
    types::{PyInt, PyString},
};
use slidebase::{Board, Move, Moves, Notation, raw::Labelled};

use crate::values::{Value, integer, invalid, items, refused, wrong_type};

/// An endless iterator is refused, and not read until the memory is full.
const MOST_MOVES: usize = 1 << 24;

/// The move that has this letter, or this place in `udlr`.
fn one_move(value: &Value) -> Option<Move> {
    let Ok(word) = value.cast::<PyString>() else {
        return Move::ALL.get(usize::try_from(integer(value)?).ok()?).copied();
    };
    let word = word.to_str().ok()?;
    Move::ALL.into_iter().find(|way| word.chars().eq([way.letter()]))
}

pub fn moves_from(board: &Board, notation: Labelled, value: &Value) -> PyResult<Moves> {
    let read = |text: &str| notation.read(board, text).map_err(|error| refused("moves", &error));
    if let Ok(text) = value.cast::<PyString>() {
        return read(&text.to_string_lossy());
    }
    let listed = if value.is_instance_of::<PyInt>() { None } else { items(value, MOST_MOVES)? };
    let listed = listed.unwrap_or_else(|| vec![value.clone()]);
    if listed.len() > MOST_MOVES {
        return Err(invalid("moves", format!("a list holds at most {MOST_MOVES} moves")));
    }
    let ways: Option<Moves> = listed.iter().map(one_move).collect();
    match (ways, notation.notation) {
        (Some(ways), Notation::Blank) => return Ok(ways),
        (Some(ways), Notation::Tile) => return Ok(ways.iter().map(|way| way.opposite()).collect()),
        _ => {}
    }
    // Words, arrows and counts are text, which only the library reads.
    let word = |item: &Value| match item.cast::<PyString>() {
        Ok(word) => Ok(word.to_string_lossy().into_owned()),
        Err(_) if notation.notation == Notation::Numbers => match integer(item) {
            Some(tile @ 0..) => Ok(tile.to_string()),
            _ => Err(invalid("moves", format!("{item:?} is not a tile"))),
        },
        Err(_) if integer(item).is_some() => {
            Err(invalid("moves", "expected only words, or only numbers from 0 to 3"))
        }
        Err(_) => Err(wrong_type("moves", "text, or numbers from 0 to 3", item)),
    };
    read(&listed.iter().map(word).collect::<PyResult<Vec<_>>>()?.join(", "))
}
