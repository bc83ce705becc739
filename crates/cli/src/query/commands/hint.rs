//! `query hint`.

use std::{borrow::Cow, iter};

use anyhow::Result;
use slidebase::{Board, Metric, Move, Notation, raw::BestMoves};

use crate::query::{
    case::{Case, Command, NoAnswer, Shared},
    context::Context,
    driver::drive,
    options::{BoardArguments, Format},
    output::{Output, Printed},
    source::Source,
};

struct Hint;

pub fn run(boards: &BoardArguments, context: &Context, out: &mut Output) -> Result<()> {
    context.refuse_fast("hint")?;
    drive(&Hint, Source::new(&boards.arguments, context)?, context, out)?;
    Ok(())
}

impl Command for Hint {
    type State = Vec<Option<BestMoves>>;

    fn answer(&self, case: &Case, _: &mut Self::State, out: &mut Printed) -> Result<(), NoAnswer> {
        let hint = case.solver().hint(&case.board())?;
        let next = hint.iter().flat_map(|hint| &hint.slides).map(|slide| (slide.way, slide.tiles));
        print(case, hint.as_ref().map(|hint| hint.distance), next, out);
        Ok(())
    }

    fn answer_in_bulk<'a>(
        &self,
        shared: &Shared,
        boards: slidebase::Boards,
        cases: impl Iterator<Item = Case<'a>>,
        hints: &mut Self::State,
        out: &mut Printed,
    ) -> bool {
        let rules = shared.solver.rules();
        let longest_push = rules.size().rows().max(rules.size().cols()) - 1;
        let may_be_cut = rules.metric() != Metric::Single && longest_push > BestMoves::MOST_TILES;
        if may_be_cut || shared.solver.best_moves(boards, hints).is_err() {
            return false;
        }
        for (case, &best) in cases.zip(hints.iter()) {
            match best {
                Some(best) => {
                    let next =
                        best.slides(shared.context.order()).map(|slide| (slide.way, slide.tiles));
                    print(&case, Some(best.distance()), next, out);
                }
                None => print(&case, None, iter::empty(), out),
            }
        }
        true
    }
}

/// A way for the blank, and the number of tiles that it passes.
type Push = (Move, usize);

fn print(
    case: &Case,
    distance: Option<u32>,
    next: impl Iterator<Item = Push> + Clone,
    out: &mut Printed,
) {
    match (case.context().options.format, distance) {
        (Format::Json, _) => print_json(case, distance, next, out),
        (Format::Length, _) => out.length_line(distance.map(u64::from)),
        (Format::Moves, None) => out.put("unsolvable\n"),
        (Format::Moves, Some(distance)) => print_words(case, distance, next, out),
    }
}

/// The tile that a finger pushes, which is the farthest from the blank.
fn pushed(case: &Case, board: &Board, (way, tiles): Push) -> u16 {
    case.labels().of(board.tile_towards(way, tiles).unwrap_or_default())
}

/// A push as the blank's letters. Most are of one tile, and need no new string.
fn letters(way: Move, tiles: usize) -> Cow<'static, str> {
    let letter = match way {
        Move::Up => "u",
        Move::Down => "d",
        Move::Left => "l",
        Move::Right => "r",
    };
    if tiles == 1 { letter.into() } else { letter.repeat(tiles).into() }
}

fn print_json(
    case: &Case,
    distance: Option<u32>,
    next: impl Iterator<Item = Push> + Clone,
    out: &mut Printed,
) {
    let board = case.board();
    case.print_json(out, |object| {
        object.with("solvable", distance.is_some()).with("length", distance);
        object.with_list("next", next.clone().map(|(way, tiles)| letters(way, tiles)));
        object.with_list("tiles", next.clone().map(|push| pushed(case, &board, push)));
        if case.context().notation != Notation::Blank {
            let written = next.map(|(way, tiles)| case.notation().write(&board, &vec![way; tiles]));
            object.with_list("written", written);
        }
    });
}

fn print_words(case: &Case, distance: u32, next: impl Iterator<Item = Push>, out: &mut Printed) {
    let board = case.board();
    out.number(distance);
    match distance {
        0 => out.put(" moves left: solved"),
        1 => out.put(" move left: "),
        _ => out.put(" moves left: "),
    }
    for (index, (way, tiles)) in next.enumerate() {
        if index > 0 {
            out.put(" or ");
        }
        let is_by_number = case.context().notation == Notation::Numbers;
        if is_by_number {
            out.put("push ");
        }
        case.notation().append(&board, iter::repeat_n(way, tiles), &mut out.text);
        if !is_by_number {
            out.put(" (push ");
            out.number(pushed(case, &board, (way, tiles)));
            out.put(")");
        }
    }
    out.end_line();
}
