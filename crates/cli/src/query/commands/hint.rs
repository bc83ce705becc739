//! `query hint`.

use std::iter::once;

use anyhow::Result;
use slidebase::{BestMoves, Notation};

use crate::query::{
    context::Context,
    feed::Feed,
    options::{Boards, Format},
    output::{Output, Printed},
    pipeline::{Cases, Pipeline},
};

pub fn run(boards: &Boards, context: &Context, out: &mut Output) -> Result<()> {
    context.refuse_fast("hint")?;
    Pipeline::new(context).run(&mut Feed::new(&boards.arguments, context)?, out, hint).map(drop)
}

fn hint(cases: &Cases, hints: &mut Vec<Option<BestMoves>>, out: &mut Printed) -> Result<()> {
    let (boards, Context { options, notation, .. }) = (cases.puzzles.boards(), cases.context);
    let result = cases.solver.best_moves(boards, hints);
    for (index, best) in hints.iter().enumerate() {
        let board = boards.board(index);
        let length = best.map(|best| u64::from(best.distance()));
        let next = best.iter().flat_map(|best| best.in_order(options.order.unwrap_or_default()));
        match (options.format, length) {
            (Format::Json, _) => {
                let (mut tiles, mut count) = ([0; 4], 0);
                next.clone()
                    .filter_map(|way| board.pushed_tile(way))
                    .for_each(|tile| (tiles[count], count) = (tile, count + 1));
                let mut object = cases.object(board.tiles(), &mut out.text);
                object.with("solvable", length.is_some()).with("length", length);
                object
                    .with_list("next", &board, Notation::Blank, next.clone().map(once))
                    .with("tiles", &tiles[..count]);
                if *notation != Notation::Blank {
                    object.with_list("written", &board, *notation, next.map(once));
                }
                object.end(cases.puzzles.fields(index));
            }
            (Format::Length, _) => _ = out.number(length).put("\n"),
            (Format::Moves, None) => _ = out.put("unsolvable\n"),
            (Format::Moves, Some(0)) => _ = out.put("0 moves left: solved\n"),
            (Format::Moves, Some(_)) => {
                out.number(length).put(if length == Some(1) {
                    " move left: "
                } else {
                    " moves left: "
                });
                for way in next {
                    let tile = board.pushed_tile(way).map(u64::from);
                    if *notation == Notation::Numbers {
                        out.put("push ").number(tile).put(" or ");
                    } else {
                        notation.append(&board, once(way), &mut out.text);
                        out.put(" (push ").number(tile).put(") or ");
                    }
                }
                out.text.truncate(out.text.len() - " or ".len());
                out.put("\n");
            }
        }
    }
    Ok(result?)
}
