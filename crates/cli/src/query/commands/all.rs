//! `query all`.

use anyhow::Result;
use slidebase::{Moves, Notation};

use crate::query::{
    case::{Case, Command, NoAnswer, Shared},
    context::Context,
    driver::drive,
    options::BoardArguments,
    output::{Output, Printed},
    source::Source,
};

/// Where tiles are alike, a list could fill any memory.
const MOST_LISTED: usize = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    boards: BoardArguments,

    /// Print only their number, which is 0 for an unsolvable board
    #[arg(long)]
    count: bool,
}

pub fn run(args: &Args, context: &Context, out: &mut Output) -> Result<()> {
    context.refuse_fast("all")?;
    let mut source = Source::new(&args.boards.arguments, context)?;
    if args.count {
        drive(&Count, source, context, out)?;
        return Ok(());
    }
    // A list can be thousands of times its board, so batches are kept small.
    source.most_cases = 16;
    // Lists in plain text could not be told apart.
    source.only_one =
        (!context.is_json()).then_some("several boards need --count or --format json");
    drive(&List, source, context, out)?;
    Ok(())
}

struct Count;

impl Command for Count {
    type State = Vec<u64>;

    fn answer(
        &self,
        case: &Case,
        counts: &mut Vec<u64>,
        out: &mut Printed,
    ) -> Result<(), NoAnswer> {
        case.solver().solution_counts(case.one, counts)?;
        print_count(case, counts[0], out);
        Ok(())
    }

    fn answer_in_bulk<'a>(
        &self,
        shared: &Shared,
        boards: slidebase::Boards,
        cases: impl Iterator<Item = Case<'a>>,
        counts: &mut Vec<u64>,
        out: &mut Printed,
    ) -> bool {
        if shared.solver.solution_counts(boards, counts).is_err() {
            return false;
        }
        for (case, &count) in cases.zip(counts.iter()) {
            print_count(&case, count, out);
        }
        true
    }
}

fn print_count(case: &Case, count: u64, out: &mut Printed) {
    if case.context().is_json() {
        case.print_json(out, |object| {
            object.with("count", count);
        });
    } else {
        out.number(count);
        out.end_line();
    }
}

struct List;

impl Command for List {
    type State = ();

    fn answer(&self, case: &Case, (): &mut (), out: &mut Printed) -> Result<(), NoAnswer> {
        let board = case.board();
        let solutions = case.solver().solutions(&board)?.take(MOST_LISTED + 1);
        let solutions: Vec<Moves> = solutions.collect::<Result<_, _>>()?;
        if solutions.len() > MOST_LISTED {
            return Err(NoAnswer::Invalid(
                "there are over a million shortest solutions; --count counts them".into(),
            ));
        }
        if case.context().is_json() {
            case.print_json(out, |object| {
                object.with("count", solutions.len());
                object.with_list("solutions", solutions.iter().map(Moves::to_string));
                if case.context().notation != Notation::Blank {
                    let written =
                        solutions.iter().map(|moves| case.notation().write(&board, moves));
                    object.with_list("written", written);
                }
            });
        } else if solutions.is_empty() {
            out.line("unsolvable");
        } else {
            for moves in &solutions {
                case.notation().append(&board, moves.iter().copied(), &mut out.text);
                out.end_line();
            }
        }
        Ok(())
    }
}
