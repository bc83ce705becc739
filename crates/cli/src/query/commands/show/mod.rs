//! `query show`.

mod svg;
mod text;

use std::{
    env,
    io::{self, IsTerminal},
    path::PathBuf,
};

use anyhow::{Result, bail, ensure};
use slidebase::{Board, Moves};
use text::Canvas;

use crate::{
    atomic::Target,
    query::{
        advice::with_option,
        context::Context,
        feed::Feed,
        options::Boards,
        output::{Output, Printed},
        pipeline::{Cases, Pipeline},
        recorded,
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
    let mut feed = Feed::new(&args.boards.arguments, context)?;
    feed.only_one = args.svg.as_ref().map(|_| "--svg draws one board, and there are more");
    // A picture is thousands of times its board, so blocks are kept small.
    feed.most_cases = 16;
    Pipeline::new(context).run(&mut feed, out, |cases, (), out| {
        for (index, board) in cases.puzzles.boards().iter().enumerate() {
            match moves_of(args, cases, index, &board)? {
                Ok(moves) => show(args, &canvas, cases, index, &board, moves, out)?,
                Err(cause) => cases.invalid(index, &cause, out),
            }
        }
        Ok(())
    })?;
    ensure!(feed.cases > 0 || args.svg.is_none(), "--svg needs a board");
    Ok(())
}

/// The case's own moves, or else a solution. The inner error makes the case invalid.
fn moves_of(
    args: &Args,
    cases: &Cases,
    index: usize,
    board: &Board,
) -> Result<Result<Option<Moves>, String>> {
    let notation = cases.context.notation;
    let own = match recorded::answer(cases.puzzles.fields(index), None, board, notation) {
        Some(recorded) => Some(recorded).filter(|(text, _)| text != "null"),
        None => args.answer.as_deref().map(|text| (text.into(), notation)),
    };
    let moves = match (own, cases.context.effort()) {
        (Some((text, notation)), _) => notation
            .read(board, &text)
            .map(Some)
            .map_err(|error| format!("the answer: {}", with_option(&error))),
        (None, Some(effort)) => {
            Ok(cases.solver.solve_fast(board, effort)?.map(|found| found.moves))
        }
        (None, None) => Ok(cases.solver.solve(board)?),
    };
    Ok(moves.and_then(|moves| match moves {
        Some(moves) if moves.len() > MOST_MOVES => {
            Err(format!("the answer has over {MOST_MOVES} moves, too many to draw"))
        }
        moves => Ok(moves),
    }))
}

fn show(
    args: &Args,
    canvas: &Canvas,
    cases: &Cases,
    index: usize,
    board: &Board,
    moves: Option<Moves>,
    out: &mut Printed,
) -> Result<()> {
    let (goal, notation, mut steps) = (cases.solver.goal(), cases.context.notation, vec![*board]);
    for &way in moves.iter().flatten() {
        steps.extend(steps[steps.len() - 1].step(way));
    }
    match &args.svg {
        Some(_) if moves.is_none() => bail!("the board is unsolvable, so there is nothing to draw"),
        Some(path) if path.as_os_str() == "-" => {
            out.put(svg::animate(&steps));
            return Ok(());
        }
        Some(path) => Target::new(path, 0)?
            .write(|file| Ok(file.write_all(svg::animate(&steps).as_bytes())?))?,
        None => {}
    }
    if cases.context.is_json() {
        let mut object = cases.object(board.tiles(), &mut out.text);
        object.with("solvable", board.can_reach(&goal)).with_moves(
            board,
            moves.as_ref().map(|moves| moves.iter().copied()),
            notation,
        );
        object
            .with("steps", steps.iter().map(Board::tiles).collect::<Vec<_>>())
            .end(cases.puzzles.fields(index));
        return Ok(());
    }
    if cases.number(index) > 0 {
        out.line("");
    }
    let Some(moves) = moves else {
        out.line("unsolvable");
        return Ok(());
    };
    let written = notation.write(board, &moves).unwrap_or_default();
    let ending = if steps.last() == Some(&goal) { "" } else { ", not to the goal" };
    out.line(
        format!("{}{ending}: {written}", counted(moves.len() as u64, "move"))
            .trim_end_matches([':', ' ']),
    );
    if args.svg.is_none() {
        out.put(canvas.draw(&steps, &moves, notation));
    }
    Ok(())
}
