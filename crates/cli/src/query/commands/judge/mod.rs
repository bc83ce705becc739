//! `query judge`: the online judges' exact formats.

mod checker;
mod hosts;
mod problem;

use std::path::PathBuf;

use anyhow::Result;
use problem::{Problem, context_for};

use super::solve::Solve;
use crate::query::{driver::drive, options::Options, output::Output, source::Source};

pub const HELP: &str = "\
Examples:
  echo '2 3 4 1 5 x 7 6 8' | query judge hdu1043
  query judge hdu1043 --input in.txt --answers out.txt

With --answers, the exit status is 0 where every case is accepted, 1 for a fault of
the contestant's, and 2 for a fault of the input.";

#[derive(clap::Args)]
pub struct Args {
    /// The problem
    name: Problem,

    /// Grade this output (at most 64 MiB) by the problem's own rule; `-` is stdin
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    /// Be a testlib checker (Codeforces, Polygon); INPUT OUTPUT ANSWER [REPORT [-appes]] follow
    #[arg(long, value_name = "FILE", num_args = 0.., allow_hyphen_values = true, conflicts_with = "answers")]
    testlib: Option<Vec<PathBuf>>,

    /// Be a Kattis output validator; INPUT ANSWER FEEDBACK_DIR follow, and the output is on stdin
    #[arg(long, value_name = "FILE", num_args = 0.., allow_hyphen_values = true, conflicts_with_all = ["answers", "testlib"])]
    kattis: Option<Vec<PathBuf>>,
}

pub fn run(args: &Args, options: Options, out: &mut Output) -> Result<()> {
    let problem = args.name;
    if let Some(files) = &args.testlib {
        hosts::testlib(problem, options, files);
    } else if let Some(files) = &args.kattis {
        hosts::kattis(problem, options, files);
    }
    let context = context_for(problem, options)?;
    let source = Source::new(&[], &context)?;
    match &args.answers {
        Some(path) => {
            let lines = checker::read(source.open_beside(path, &context)?)?;
            checker::run(problem, lines, source, &context, out)
        }
        None if problem.is_hdu1043() => drive(&Solve::default(), source, &context, out).map(drop),
        None => drive(&problem, source, &context, out).map(drop),
    }
}
