//! `query all`.

use std::io::Write;

use anyhow::{Result, ensure};
use slidebase::{Board, Error, Field, Moves, Notation, Solver};

use crate::query::{
    args::Boards,
    context::Context,
    input,
    output::Output,
    question::{Asked, Question},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    boards: Boards,

    /// Print only their number, which is 0 for an unsolvable board
    #[arg(long)]
    count: bool,
}

struct All {
    only_count: bool,
    /// Lists in plain text could not be told apart.
    takes_one_board: bool,
    cases: u64,
}

pub fn run(args: &Args, context: &Context, out: &mut Output) -> Result<()> {
    let mut all = All {
        only_count: args.count,
        takes_one_board: !args.count && !context.is_json(),
        cases: 0,
    };
    input::ask_all(&mut all, &args.boards, context, out)
}

impl Question for All {
    /// Whether only to count.
    type Extra = bool;
    type Answer = (u64, Vec<Moves>);

    fn extra(&mut self, _: &[Field]) -> Result<Result<bool, String>> {
        self.cases += 1;
        ensure!(
            self.cases == 1 || !self.takes_one_board,
            "several boards need --count or --format json"
        );
        Ok(Ok(self.only_count))
    }

    fn ask(solver: &Solver, board: &Board, &only_count: &bool) -> Result<Self::Answer, Error> {
        if only_count {
            return Ok((solver.count_solutions(board)?, Vec::new()));
        }
        let solutions: Vec<Moves> = solver.solutions(board)?.collect::<Result<_, _>>()?;
        Ok((solutions.len() as u64, solutions))
    }

    fn print(
        &mut self,
        asked: &Asked,
        (count, solutions): Self::Answer,
        out: &mut Output,
    ) -> Result<()> {
        let notation = asked.context.notation;
        let written = |notation: Notation| -> Vec<_> {
            solutions.iter().filter_map(|moves| notation.write(asked.board, moves)).collect()
        };
        if asked.context.is_json() {
            let mut object = asked.object().with("count", count);
            if !self.only_count {
                object = object.with("solutions", written(Notation::Blank));
                if notation != Notation::Blank {
                    object = object.with("written", written(notation));
                }
            }
            object.print(asked.fields, out)?;
        } else if self.only_count {
            writeln!(out, "{count}")?;
        } else if count == 0 {
            writeln!(out, "unsolvable")?;
        } else {
            written(notation).iter().try_for_each(|line| writeln!(out, "{line}"))?;
        }
        Ok(())
    }
}
