//! `query hint`.

use std::iter::once;

use anyhow::Result;
use slidebase::{BestMoves, Notation};

use crate::query::{
    case::{Case, Command, NoAnswer, Run},
    context::Context,
    driver::drive,
    feed::Feed,
    options::{Boards, Format},
    output::{Output, Printed},
};

struct Hint;

pub fn run(boards: &Boards, context: &Context, out: &mut Output) -> Result<()> {
    context.refuse_fast("hint")?;
    drive(&Hint, &mut Feed::new(&boards.arguments, context)?, context, out)?;
    Ok(())
}

impl Command for Hint {
    type State = Vec<Option<BestMoves>>;

    fn answer(
        &self,
        case: Case,
        hints: &mut Self::State,
        out: &mut Printed,
    ) -> Result<(), NoAnswer> {
        case.solver().best_moves(case.boards(), hints)?;
        print(case, hints[0], out);
        Ok(())
    }

    fn answer_block(&self, run: &Run, hints: &mut Self::State, out: &mut Printed) -> usize {
        if run.solver.best_moves(run.boards(), hints).is_err() {
            return 0;
        }
        for (case, &best) in run.cases().zip(hints.iter()) {
            print(case, best, out);
        }
        hints.len()
    }
}

fn print(case: Case, best: Option<BestMoves>, out: &mut Printed) {
    match (case.context().options.format, best) {
        (Format::Json, _) => print_json(case, best, out),
        (Format::Length, _) => out.length_line(best.map(|best| best.distance().into())),
        (Format::Moves, None) => out.put("unsolvable\n"),
        (Format::Moves, Some(best)) => print_words(case, best, out),
    }
}

fn print_json(case: Case, best: Option<BestMoves>, out: &mut Printed) {
    let board = case.board();
    let order = case.context().order();
    let next = best.iter().flat_map(|best| best.in_order(order));
    let tiles = next.clone().filter_map(|way| board.pushed_tile(way));
    let mut object = case.object(out);
    object.with("solvable", best.is_some()).with("length", best.map(BestMoves::distance));
    object.with_list("next", &board, Notation::Blank.into(), next.clone().map(once));
    object.with_numbers("tiles", tiles.map(|tile| case.labels().of(tile)));
    if case.context().notation != Notation::Blank {
        object.with_list("written", &board, case.notation(), next.map(once));
    }
    object.end(case.fields());
}

fn print_words(case: Case, best: BestMoves, out: &mut Printed) {
    let board = case.board();
    out.number(best.distance());
    match best.distance() {
        0 => out.put(" moves left: solved"),
        1 => out.put(" move left: "),
        _ => out.put(" moves left: "),
    }
    for (index, way) in best.in_order(case.context().order()).enumerate() {
        if index > 0 {
            out.put(" or ");
        }
        let label = case.labels().of(board.pushed_tile(way).unwrap_or_default());
        if case.context().notation == Notation::Numbers {
            out.put("push ");
            out.number(label);
        } else {
            case.notation().append(&board, once(way), &mut out.text);
            out.put(" (push ");
            out.number(label);
            out.put(")");
        }
    }
    out.end_line();
}
