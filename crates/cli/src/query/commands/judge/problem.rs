//! The problems, and their exact output.

use anyhow::{Context as _, Result};
use clap::ValueEnum;
use slidebase::{Board, Rules, raw::Answer};

use crate::query::{context::Context, output::Printed};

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
    pub fn is_plain(self) -> bool {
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
    pub fn print(self, number: u64, answer: Option<Answer>, out: &mut Printed) {
        out.put(self.heading(number));
        match (self, answer) {
            (Self::Hdu3567, Some(answer)) => {
                out.line(format_args!("{}\n{answer}", answer.letters().len()))
            }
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
