//! `query all`.

use anyhow::Result;
use slidebase::{Moves, Notation};

use crate::query::{
    context::Context,
    feed::Feed,
    options::Boards,
    output::{Output, Printed},
    pipeline::{Cases, Pipeline},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    boards: Boards,

    /// Print only their number, which is 0 for an unsolvable board
    #[arg(long)]
    count: bool,
}

pub fn run(args: &Args, context: &Context, out: &mut Output) -> Result<()> {
    context.refuse_fast("all")?;
    let mut feed = Feed::new(&args.boards.arguments, context)?;
    if args.count {
        return Pipeline::new(context).run(&mut feed, out, count).map(drop);
    }
    // Lists in plain text could not be told apart.
    feed.most_cases = 16;
    feed.only_one = (!context.is_json()).then_some("several boards need --count or --format json");
    Pipeline::new(context).run(&mut feed, out, list).map(drop)
}

fn count(cases: &Cases, counts: &mut Vec<u64>, out: &mut Printed) -> Result<()> {
    let result = cases.solver.solution_counts(cases.puzzles.boards(), counts);
    for (index, (tiles, &count)) in cases.puzzles.boards().tiles().zip(&*counts).enumerate() {
        match cases.context.is_json() {
            true => cases
                .object(tiles, &mut out.text)
                .with("count", count)
                .end(cases.puzzles.fields(index)),
            false => _ = out.number(Some(count)).put("\n"),
        }
    }
    Ok(result?)
}

fn list(cases: &Cases, (): &mut (), out: &mut Printed) -> Result<()> {
    let notation = cases.context.notation;
    for (index, board) in cases.puzzles.boards().iter().enumerate() {
        let solutions: Vec<Moves> = cases.solver.solutions(&board)?.collect::<Result<_, _>>()?;
        let each = || solutions.iter().map(|moves| moves.iter().copied());
        if cases.context.is_json() {
            let mut object = cases.object(board.tiles(), &mut out.text);
            object.with("count", solutions.len()).with_list(
                "solutions",
                &board,
                Notation::Blank,
                each(),
            );
            if notation != Notation::Blank {
                object.with_list("written", &board, notation, each());
            }
            object.end(cases.puzzles.fields(index));
        } else if solutions.is_empty() {
            out.line("unsolvable");
        } else {
            for moves in each() {
                notation.append(&board, moves, &mut out.text);
                out.put("\n");
            }
        }
    }
    Ok(())
}
