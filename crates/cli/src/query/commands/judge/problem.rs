//! The problems, and their exact output.

use anyhow::{Context as _, Result, ensure};
use clap::ValueEnum;
use slidebase::{Board, Moves, Notation, Order, Rules, Size, raw::Scan};

use crate::{
    query::{
        case::{Case, Command, NoAnswer},
        context::Context,
        options::{Format, Options},
        output::Printed,
    },
    report::note,
};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Problem {
    /// Eight: boards to the end of input; moves, or `unsolvable`
    Hdu1043,
    /// The same as hdu1043
    Poj1077,
    /// The same as hdu1043, as commonly reported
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

pub const NOT_SOLVABLE: &str = "This puzzle is not solvable.";

impl Problem {
    /// Whether it is HDU 1043, whose output is the plain query's.
    pub fn is_hdu1043(self) -> bool {
        matches!(self, Self::Hdu1043 | Self::Poj1077 | Self::Zoj1217)
    }

    /// What comes before the answer of a case that has so many before it.
    pub fn heading(self, number: u64) -> String {
        match self {
            Self::Uva652 if number > 0 => "\n".into(),
            Self::Hdu3567 => format!("Case {}: ", number + 1),
            Self::Uva10085 => format!("Puzzle #{}\n", number + 1),
            _ => String::new(),
        }
    }

    /// A case's output, for every problem but UVa 10085.
    pub fn print(self, number: u64, answer: Option<Moves>, out: &mut Printed) {
        out.put(self.heading(number));
        match (self, answer) {
            (Self::Hdu3567, Some(answer)) => out.line(format_args!("{}\n{answer}", answer.len())),
            (Self::Hdu3567, None) => out.line("-1\nunsolvable"),
            (Self::Uva10181, Some(answer)) => out.line(answer.to_string().to_uppercase()),
            (Self::Uva10181, None) => out.line(NOT_SOLVABLE),
            (_, Some(answer)) => out.line(answer),
            (_, None) => out.line("unsolvable"),
        }
    }
}

/// The lowest of the boards that are farthest from this one, and the first shortest path to it.
pub fn farthest(board: &Board, context: &Context) -> Result<(Board, String)> {
    let from = Rules::new(board);
    let farthest =
        context.solver(&from).farthest().map_err(|error| context.explain(error, &from))?[0];
    let to = Rules::new(&farthest);
    let path = context.solver(&to).solve(board).map_err(|error| context.explain(error, &to))?;
    let path = path.context("the table is damaged: its farthest board is unsolvable")?;
    Ok((farthest, path.to_string().to_uppercase()))
}

/// The options, with what the problem fixes.
pub fn context_for(problem: Problem, mut options: Options) -> Result<Context> {
    let size = if problem == Problem::Uva10181 { Size::FIFTEEN_PUZZLE } else { Size::EIGHT_PUZZLE };
    let has_usual_output =
        options.format == Format::Moves && Notation::from(options.moves) == Notation::Blank;
    ensure!(
        has_usual_output
            && !options.pairs
            && options.scramble.is_none()
            && options.from_solution.is_none()
            && options.size.is_none_or(|given| given == size),
        "the problem fixes its input and output, so --format, --moves, --pairs, --scramble, --from-solution and --size do not apply"
    );
    if options.goal.is_some() && matches!(problem, Problem::Hdu3567 | Problem::Uva10085) {
        note("query: warning: --goal has no effect on this problem, whose input gives its goals");
    }
    if problem == Problem::Hdu3567
        && options.order.unwrap_or_default().moves() == Order::default().moves()
    {
        if let Some(order) = options.order {
            note(format_args!(
                "query: warning: --order {order} has no effect on this problem, which breaks ties alphabetically"
            ));
        }
        options.order = Some("dlru".parse()?);
    }
    options.header = false;
    options.strict = false;
    options.size = Some(size);
    options.pairs = problem == Problem::Hdu3567;
    options.goal.get_or_insert_with(|| "blank-last".into());
    let mut context = Context::new(options)?;
    context.refuse_rules("judge", "the problem fixes its rules")?;
    context.reading.scan = Some(if problem.is_hdu1043() { Scan::ToEnd } else { Scan::Counted });
    Ok(context)
}

impl Command for Problem {
    type State = ();

    fn answer(&self, case: &Case, (): &mut (), out: &mut Printed) -> Result<(), NoAnswer> {
        if *self == Self::Uva10085 {
            let (farthest, path) = farthest(&case.board(), case.context())?;
            out.put(self.heading(case.number));
            out.line(format_args!("{}\n{path}\n", farthest.to_string().replace('/', "\n")));
        } else {
            self.print(case.number, case.solver().solve(&case.board())?, out);
        }
        Ok(())
    }

    fn placeholder(&self, number: u64, word: &str) -> Option<String> {
        let has_second_line = matches!(self, Self::Hdu3567 | Self::Uva10085);
        let ending = if has_second_line { "\n\n" } else { "\n" };
        Some(format!("{}{word}{ending}", self.heading(number)))
    }
}
