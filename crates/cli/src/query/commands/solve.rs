//! The plain query: a shortest solution for each board.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use slidebase::{Board, Error, Field, Goal, Moves, Notation, Solver};

use crate::query::{
    args::{Boards, Format},
    context::Context,
    input,
    output::Output,
    question::{Asked, Question},
    tuned::Style,
};

pub struct Solve {
    format: Format,
    notation: Notation,
    cases: u64,
    /// The last board and goal, if it was solved already or unsolvable.
    remarkable: Option<(Board, Board)>,
}

pub fn run(boards: &Boards, context: &Context, out: &mut Output) -> Result<()> {
    let mut solve = Solve::new(context);
    input::ask_all(&mut solve, boards, context, out)?;
    if let (1, Some((board, goal))) = (solve.cases, solve.remarkable)
        && io::stderr().is_terminal()
    {
        out.note(remark(&board, &goal))?;
    }
    Ok(())
}

fn remark(board: &Board, goal: &Board) -> String {
    if board == goal {
        return "The board is solved already.".into();
    }
    let is_reachable =
        |goal: &&Goal| goal.board(board.size()).is_ok_and(|goal| board.can_reach(&goal));
    let others: Vec<_> =
        Goal::NAMED.iter().filter(is_reachable).map(|goal| format!("--goal {goal}")).collect();
    let advice = if others.is_empty() {
        String::new()
    } else {
        format!(" It can reach {}.", others.join(" or "))
    };
    format!(
        "Its parity differs from the goal's, and no move changes parity; swapping two tiles would.{advice}"
    )
}

impl Solve {
    pub fn new(context: &Context) -> Self {
        Self {
            format: context.options.format,
            notation: context.notation,
            cases: 0,
            remarkable: None,
        }
    }
}

impl Question for Solve {
    type Extra = ();
    type Answer = Option<Moves>;

    fn extra(&mut self, _: &[Field]) -> Result<Result<(), String>> {
        self.cases += 1;
        Ok(Ok(()))
    }

    fn ask(solver: &Solver, board: &Board, (): &()) -> Result<Option<Moves>, Error> {
        solver.solve(board)
    }

    fn print(&mut self, asked: &Asked, answer: Option<Moves>, out: &mut Output) -> Result<()> {
        let moves = answer.as_deref();
        self.remarkable = moves.is_none_or(<[_]>::is_empty).then_some((*asked.board, *asked.goal));
        match (self.format, moves) {
            (Format::Json, _) => {
                let object = asked.object().with("solvable", moves.is_some());
                object.with_moves(asked.board, moves, self.notation).print(asked.fields, out)?;
            }
            (Format::Length, Some(moves)) => writeln!(out, "{}", moves.len())?,
            (Format::Length, None) => writeln!(out, "-1")?,
            (Format::Moves, Some(moves)) => {
                writeln!(out, "{}", self.notation.write(asked.board, moves).unwrap_or_default())?
            }
            (Format::Moves, None) => writeln!(out, "unsolvable")?,
        }
        Ok(())
    }

    fn tuned_style(&self) -> Option<Style> {
        match (self.format, self.notation) {
            (Format::Length, _) => Some(Style::Length),
            (Format::Moves, Notation::Blank) => Some(Style::Moves),
            (Format::Json, Notation::Blank) => Some(Style::Json),
            _ => None,
        }
    }
}
