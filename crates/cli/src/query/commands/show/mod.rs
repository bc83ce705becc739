//! `query show`.

mod svg;
mod text;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use slidebase::{
    Board, Move, Moves,
    raw::{Destination, Slide},
};
use text::Canvas;

use crate::{
    query::{
        advice::with_option,
        case::{Case, Command, NoAnswer},
        context::Context,
        driver::drive,
        options::BoardArguments,
        output::{Output, Printed},
        overwrite, recorded,
        source::Source,
    },
    report::counted,
    signals,
};

/// Beyond this a picture is of no use, and its steps would fill memory.
const MOST_MOVES: usize = 10_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    boards: BoardArguments,

    /// Draw these moves, not a shortest solution
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    answer: Option<String>,

    /// Write one board's solution as an animated picture; `-` is stdout
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

struct Show<'a> {
    args: &'a Args,
    canvas: Canvas,
}

pub fn run(args: &Args, context: &Context, out: &mut Output) -> Result<()> {
    let mut source = Source::new(&args.boards.arguments, context)?;
    if let Some(picture) = &args.svg {
        let tables = overwrite::tables(context.options.table.as_deref());
        for input in source.paths.iter().chain(&tables) {
            overwrite::refuse(picture, input)?;
        }
    }
    source.only_one = args.svg.as_ref().map(|_| "--svg draws one board, and there are more");
    // A picture is thousands of times its board, so batches are kept small.
    source.most_cases = 16;
    let answered = drive(&Show { args, canvas: Canvas::of_stdout() }, source, context, out)?;
    ensure!(answered.cases > 0 || args.svg.is_none(), "--svg needs a board");
    Ok(())
}

impl Command for Show<'_> {
    type State = ();

    fn answer(&self, case: &Case, (): &mut (), out: &mut Printed) -> Result<(), NoAnswer> {
        let board = case.board();
        let moves = self.moves(case, &board)?;
        if moves.as_ref().is_some_and(|moves| moves.len() > MOST_MOVES) {
            return Err(NoAnswer::Invalid(format!(
                "the answer has over {MOST_MOVES} moves, too many to draw"
            )));
        }
        let mut steps = vec![board];
        let slides =
            Vec::from_iter(moves.iter().flat_map(|moves| case.rules().metric().slides(moves)));
        for slide in &slides {
            steps.extend(steps[steps.len() - 1].play(&Vec::from_iter(slide.moves())));
        }
        if let Some(path) = &self.args.svg {
            if moves.is_none() {
                return Err(anyhow!("the board is unsolvable, so there is nothing to draw").into());
            }
            let picture = svg::animate(&steps, case.labels());
            if path.as_os_str() == "-" {
                out.put(picture);
                return Ok(());
            }
            let destination = Destination::new(path, 0)?;
            signals::saving(&destination, || {
                destination
                    .write(&signals::is_interrupted, |file| Ok(file.write_all(picture.as_bytes())?))
            })?;
        }
        if case.context().is_json() {
            print_json(case, &steps, moves.as_deref(), out);
        } else {
            self.print_text(case, &steps, moves.as_deref(), &slides, out);
        }
        Ok(())
    }
}

impl Show<'_> {
    /// The case's own moves, or else a solution.
    fn moves(&self, case: &Case, board: &Board) -> Result<Option<Moves>, NoAnswer> {
        let own = match recorded::answer(case, None).map_err(NoAnswer::Invalid)? {
            Some(recorded) => Some(recorded).filter(|(text, _)| text != "null"),
            None => self.args.answer.as_deref().map(|text| (text.into(), case.context().notation)),
        };
        match (own, case.context().effort()) {
            (Some((text, notation)), _) => {
                match notation.with_labels(case.labels()).read(board, &text) {
                    Ok(moves) => Ok(Some(moves)),
                    Err(error) => {
                        Err(NoAnswer::Invalid(format!("the answer: {}", with_option(&error))))
                    }
                }
            }
            (None, Some(effort)) => {
                Ok(case.solver().solve_fast(board, effort)?.map(|found| found.moves))
            }
            (None, None) => Ok(case.solver().solve(board)?),
        }
    }

    fn print_text(
        &self,
        case: &Case,
        steps: &[Board],
        moves: Option<&[Move]>,
        slides: &[Slide],
        out: &mut Printed,
    ) {
        if case.number > 0 {
            out.end_line();
        }
        let Some(moves) = moves else { return out.line("unsolvable") };
        out.put(counted(slides.len() as u64, "move"));
        if !case.rules().is_met(&steps[slides.len()]) {
            out.put(", not to the goal");
        }
        if !moves.is_empty() {
            out.put(": ");
            case.notation().append(&steps[0], moves.iter().copied(), &mut out.text);
        }
        out.end_line();
        if self.args.svg.is_none() {
            out.put(self.canvas.draw(steps, slides, case.notation()));
        }
    }
}

fn print_json(case: &Case, steps: &[Board], moves: Option<&[Move]>, out: &mut Printed) {
    case.print_json(out, |object| {
        object.with("solvable", case.solver().is_solvable(&steps[0]));
        object.with_moves(&steps[0], moves, case.notation(), case.rules().metric());
        object
            .with_list("steps", steps.iter().map(|board| case.rules_json().numbers(board.tiles())));
    });
}
