//! `query hint`.

use std::io::Write;

use anyhow::Result;
use slidebase::{Board, Error, Hint, Notation, Solver};

use crate::{
    query::{
        args::{Boards, Format},
        context::Context,
        input,
        output::Output,
        question::{Asked, Question},
    },
    report::counted,
};

struct Hints;

pub fn run(boards: &Boards, context: &Context, out: &mut Output) -> Result<()> {
    input::ask_all(&mut Hints, boards, context, out)
}

impl Question for Hints {
    type Extra = ();
    type Answer = Option<Hint>;

    fn ask(solver: &Solver, board: &Board, (): &()) -> Result<Option<Hint>, Error> {
        solver.hint(board)
    }

    fn print(&mut self, asked: &Asked, hint: Option<Hint>, out: &mut Output) -> Result<()> {
        let (notation, length) = (asked.context.notation, hint.as_ref().map(|hint| hint.distance));
        let next = hint.map(|hint| hint.next).unwrap_or_default();
        let written = |notation: Notation| -> Vec<_> {
            next.iter().filter_map(|&way| notation.write(asked.board, &[way])).collect()
        };
        let tiles: Vec<u8> = next.iter().filter_map(|&way| asked.board.pushed_tile(way)).collect();
        match (asked.context.options.format, length) {
            (Format::Json, _) => {
                let object =
                    asked.object().with("solvable", length.is_some()).with("length", length);
                let object = object.with("next", written(Notation::Blank)).with("tiles", &tiles);
                let object = if notation == Notation::Blank {
                    object
                } else {
                    object.with("written", written(notation))
                };
                object.print(asked.fields, out)?;
            }
            (Format::Length, _) => writeln!(out, "{}", length.map_or(-1, i64::from))?,
            (Format::Moves, None) => writeln!(out, "unsolvable")?,
            (Format::Moves, Some(0)) => writeln!(out, "0 moves left: solved")?,
            (Format::Moves, Some(length)) => {
                let choice = |(way, tile)| {
                    if notation == Notation::Numbers {
                        format!("push {tile}")
                    } else {
                        format!("{way} (push {tile})")
                    }
                };
                let choices: Vec<_> =
                    written(notation).into_iter().zip(tiles).map(choice).collect();
                writeln!(out, "{} left: {}", counted(length, "move"), choices.join(" or "))?;
            }
        }
        Ok(())
    }
}
