//! `query judge`: the online judges' exact formats.

mod checker;
mod hosts;
mod problem;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use checker::Standard;
pub use hosts::fail_testlib;
use problem::{Problem, context_for};

use super::solve::Solve;
use crate::query::{driver::drive, options::Options, output::Output, source::Source};

pub const HELP: &str = "\
Examples:
  echo '2 3 4 1 5 x 7 6 8' | query judge hdu1043
  query judge hdu1043 --input in.txt --answers out.txt
  query judge hdu1043 --shortest --testlib in.txt out.txt jury.txt

With --answers, the exit status is 0 where every case is accepted, 1 for a fault of
the contestant's, and 2 for a fault of the input.";

#[derive(clap::Args)]
pub struct Args {
    /// The problem
    name: Problem,

    /// Grade this output (at most 64 MiB) by the problem's own rule; `-` is stdin
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    /// Accept only shortest solutions
    #[arg(long)]
    shortest: bool,

    /// Be a testlib checker (Codeforces, Polygon); INPUT OUTPUT ANSWER [REPORT [-appes]] follow
    #[arg(long, value_name = "FILE", num_args = 0.., allow_hyphen_values = true, conflicts_with = "answers")]
    testlib: Option<Vec<PathBuf>>,

    /// Be a Kattis output validator; INPUT ANSWER FEEDBACK_DIR follow, and the output is on stdin
    #[arg(long, value_name = "FILE", num_args = 0.., allow_hyphen_values = true, conflicts_with_all = ["answers", "testlib"])]
    kattis: Option<Vec<PathBuf>>,
}

pub fn run(args: &Args, options: Options, out: &mut Output) -> Result<()> {
    let problem = args.name;
    let standard = Standard { problem, shortest: args.shortest };
    if let Some(files) = &args.testlib {
        hosts::testlib(standard, options, files);
    } else if let Some(files) = &args.kattis {
        hosts::kattis(standard, options, files);
    } else if let Some(path) = &args.answers {
        let context = standard.context(options)?;
        let source = Source::new(&[], &context)?;
        let lines = checker::read(source.open_beside(path, &context)?)?;
        return checker::run(standard, lines, source, &context, out);
    }
    ensure!(!args.shortest, "--shortest is for grading; give --answers, --testlib or --kattis");
    let context = context_for(problem, options)?;
    let source = Source::new(&[], &context)?;
    if problem.is_hdu1043() {
        drive(&Solve::default(), source, &context, out).map(drop)
    } else {
        drive(&problem, source, &context, out).map(drop)
    }
}
