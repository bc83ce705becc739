//! `query judge`: the online judges' exact formats.

mod tokens;

use std::io::Write;

use anyhow::{Context as _, Result, ensure};
use clap::ValueEnum;
use slidebase::{Board, Error, Moves, Notation, Order, Size, Solver};
use tokens::{Shape, Tokens};

use crate::query::{
    args::{Format, Options},
    context::Context,
    dispatch::Dispatcher,
    input,
    output::Output,
    question::{Asked, Question},
    tables::Loaded,
    tuned::Style,
};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Problem {
    /// Eight: boards to the end of input; moves, or `unsolvable`
    Hdu1043,
    /// The same as hdu1043
    Poj1077,
    /// The same as hdu1043
    Zoj1217,
    /// Eight: a count, then boards; an empty line between the answers
    Uva652,
    /// Eight II: a count, then starts and goals; the length and the alphabetically first solution
    Hdu3567,
    /// The Most Distant State: a count, then grids; the farthest board and a path to it
    Uva10085,
    /// 15-Puzzle Problem: a count, then 4x4 grids; moves in upper case
    Uva10181,
}

impl Problem {
    fn shape(self) -> Shape {
        let size = if self == Self::Uva10181 { Size::FIFTEEN_PUZZLE } else { Size::EIGHT_PUZZLE };
        match self {
            Self::Hdu1043 | Self::Poj1077 | Self::Zoj1217 => Shape::Boards(size),
            Self::Uva652 | Self::Uva10181 => Shape::CountedBoards(size),
            Self::Hdu3567 => Shape::CountedPairs(size),
            Self::Uva10085 => Shape::CountedGoals(size),
        }
    }
}

struct Judge {
    problem: Problem,
    cases: u64,
}

pub fn run(problem: Problem, mut options: Options, out: &mut Output) -> Result<()> {
    let size = problem.shape().size();
    let is_plain =
        options.format == Format::Moves && Notation::from(options.moves) == Notation::Blank;
    ensure!(
        is_plain
            && !options.pairs
            && options.scramble.is_none()
            && options.size.is_none_or(|given| given == size),
        "the problem fixes its input and output, so --format, --moves, --pairs, --scramble and --size do not apply"
    );
    options.size = Some(size);
    options.goal.get_or_insert_with(|| "blank-last".into());
    if problem == Problem::Hdu3567 && options.order == Order::default() {
        options.order = "dlru".parse()?;
    }
    let context = Context::new(options)?;
    let (goal, mut judge) = (context.default_goal()?, Judge { problem, cases: 0 });
    let mut dispatcher = Dispatcher::new(&context, &mut judge, out);
    let paths = input::paths(&context, true)?;
    paths.iter().try_for_each(|path| {
        input::read_file(path, &mut dispatcher, Tokens::new(problem.shape(), goal))
    })
}

impl Judge {
    /// What comes before a case's answer.
    fn start_case(&mut self, out: &mut Output) -> Result<()> {
        self.cases += 1;
        match self.problem {
            Problem::Uva652 if self.cases > 1 => writeln!(out)?,
            Problem::Hdu3567 => write!(out, "Case {}: ", self.cases)?,
            Problem::Uva10085 => writeln!(out, "Puzzle #{}", self.cases)?,
            _ => {}
        }
        Ok(())
    }
}

fn print_farthest(asked: &Asked, out: &mut Output) -> Result<()> {
    let loaded = asked.context.tables.serving(asked.board)?;
    let farthest = asked
        .context
        .solver(Some(loaded), asked.board)?
        .farthest()
        .map_err(|error| Loaded::explain(Some(loaded), error))?[0];
    let loaded = asked.context.tables.serving(&farthest)?;
    let path = asked
        .context
        .solver(Some(loaded), &farthest)?
        .solve(asked.board)
        .map_err(|error| Loaded::explain(Some(loaded), error))?;
    let path = path.context("the table is damaged: its farthest board is unsolvable")?;
    Ok(writeln!(
        out,
        "{}\n{}\n",
        farthest.to_string().replace('/', "\n"),
        path.to_string().to_uppercase()
    )?)
}

impl Question for Judge {
    type Extra = ();
    type Answer = Option<Moves>;

    fn ask(solver: &Solver, board: &Board, (): &()) -> Result<Option<Moves>, Error> {
        solver.solve(board)
    }

    fn print(&mut self, asked: &Asked, moves: Option<Moves>, out: &mut Output) -> Result<()> {
        self.start_case(out)?;
        match (self.problem, moves) {
            (Problem::Uva10085, _) => print_farthest(asked, out)?,
            (Problem::Hdu3567, Some(moves)) => writeln!(out, "{}\n{moves}", moves.len())?,
            (Problem::Hdu3567, None) => writeln!(out, "-1\nunsolvable")?,
            (Problem::Uva10181, Some(moves)) => {
                writeln!(out, "{}", moves.to_string().to_uppercase())?
            }
            (Problem::Uva10181, None) => writeln!(out, "This puzzle is not solvable.")?,
            (_, Some(moves)) => writeln!(out, "{moves}")?,
            (_, None) => writeln!(out, "unsolvable")?,
        }
        Ok(())
    }

    fn print_failure(&mut self, word: &str, out: &mut Output) -> Result<()> {
        self.start_case(out)?;
        let has_second_line = matches!(self.problem, Problem::Hdu3567 | Problem::Uva10085);
        Ok(writeln!(out, "{word}{}", if has_second_line { "\n" } else { "" })?)
    }

    fn tuned_style(&self) -> Option<Style> {
        matches!(self.problem.shape(), Shape::Boards(_)).then_some(Style::Moves)
    }
}
