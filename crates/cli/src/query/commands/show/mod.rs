//! `query show`.

mod svg;
mod text;

use std::{
    env,
    io::{self, IsTerminal, Write},
    path::PathBuf,
};

use anyhow::{Result, bail, ensure};
use slidebase::{Board, Error, Field, Moves, Notation, ParseError, Solver};
use text::Canvas;

use crate::{
    atomic::Target,
    query::{
        args::Boards,
        context::Context,
        input,
        output::Output,
        question::{Asked, Question},
        source::Puzzle,
    },
    report::counted,
};

/// Beyond this a picture is of no use, and its steps would fill memory.
const MOST_MOVES: usize = 10_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    boards: Boards,

    /// Draw these moves, not a shortest solution
    #[arg(long, value_name = "MOVES")]
    answer: Option<String>,

    /// Write one board's solution as an animated picture; `-` is stdout
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

struct Show<'a> {
    args: &'a Args,
    notation: Notation,
    canvas: Canvas,
    cases: u64,
    /// Whether the case in hand has moves of its own, and so needs no table.
    has_answer: bool,
    has_drawn: bool,
}

pub fn run(args: &Args, context: &Context, out: &mut Output) -> Result<()> {
    let is_terminal = io::stdout().is_terminal();
    let terminal_width =
        || Some(terminal_size::terminal_size().filter(|_| is_terminal)?.0.0.into());
    let canvas = Canvas {
        width: env::var("COLUMNS")
            .ok()
            .and_then(|width| width.parse().ok())
            .or_else(terminal_width)
            .unwrap_or(80),
        has_colour: is_terminal && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
    };
    let mut show = Show {
        args,
        notation: context.notation,
        canvas,
        cases: 0,
        has_answer: false,
        has_drawn: false,
    };
    input::ask_all(&mut show, &args.boards, context, out)?;
    ensure!(show.cases > 0 || args.svg.is_none(), "--svg needs a board");
    Ok(())
}

impl Question for Show<'_> {
    type Extra = Option<(String, Notation)>;
    type Answer = Option<Result<Moves, ParseError>>;

    fn extra(&mut self, fields: &[Field]) -> Result<Result<Self::Extra, String>> {
        self.cases += 1;
        ensure!(
            self.cases == 1 || self.args.svg.is_none(),
            "--svg draws one board, and there are more"
        );
        let answer = match super::check::recorded_answer(fields, None, self.notation) {
            Some(field) => Some(field.text()).filter(|text| text != "null"),
            None => self.args.answer.clone(),
        };
        self.has_answer = answer.is_some();
        Ok(Ok(answer.map(|text| (text, self.notation))))
    }

    fn table_goal(&self, puzzle: &Puzzle) -> Option<Board> {
        (!self.has_answer && puzzle.board.can_reach(&puzzle.goal)).then_some(puzzle.goal)
    }

    fn ask(solver: &Solver, board: &Board, answer: &Self::Extra) -> Result<Self::Answer, Error> {
        match answer {
            Some((text, notation)) => Ok(Some(notation.read(board, text))),
            None => Ok(solver.solve(board)?.map(Ok)),
        }
    }

    fn print(&mut self, asked: &Asked, answer: Self::Answer, out: &mut Output) -> Result<()> {
        let moves = match answer.transpose() {
            Ok(Some(moves)) if moves.len() > MOST_MOVES => {
                return asked
                    .invalid(&format!("the answer has over {MOST_MOVES} moves, too many to draw"))
                    .report(asked.context, self, out);
            }
            Ok(moves) => moves,
            Err(error) => {
                return asked.invalid(&format!("the answer: {error}")).report(
                    asked.context,
                    self,
                    out,
                );
            }
        };
        let mut steps = vec![*asked.board];
        for &way in moves.iter().flatten() {
            steps.extend(steps[steps.len() - 1].step(way));
        }
        match &self.args.svg {
            Some(_) if moves.is_none() => {
                bail!("the board is unsolvable, so there is nothing to draw")
            }
            Some(path) if path.as_os_str() == "-" => {
                return Ok(out.write_all(svg::animate(&steps).as_bytes())?);
            }
            Some(path) => Target::new(path, 0)?
                .write(|file| Ok(file.write_all(svg::animate(&steps).as_bytes())?))?,
            None => {}
        }
        if asked.context.is_json() {
            let object = asked.object().with("solvable", asked.board.can_reach(asked.goal));
            let object = object.with_moves(asked.board, moves.as_deref(), self.notation);
            return Ok(object
                .with("steps", steps.iter().map(Board::tiles).collect::<Vec<_>>())
                .print(asked.fields, out)?);
        }
        if std::mem::replace(&mut self.has_drawn, true) {
            writeln!(out)?;
        }
        let Some(moves) = moves else { return Ok(writeln!(out, "unsolvable")?) };
        let written = self.notation.write(asked.board, &moves).unwrap_or_default();
        let ending = if steps.last() == Some(asked.goal) { "" } else { ", not to the goal" };
        let heading = format!("{}{ending}: {written}", counted(moves.len() as u64, "move"));
        writeln!(out, "{}", heading.trim_end_matches([':', ' ']))?;
        if self.args.svg.is_none() {
            write!(out, "{}", self.canvas.draw(&steps, &moves, self.notation))?;
        }
        Ok(())
    }
}
