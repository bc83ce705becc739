//! `query judge`: the online judges' exact formats.

mod checker;
mod hosts;
mod problem;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use problem::{Problem, farthest};
use slidebase::{
    Notation, Order, Size,
    raw::{Answers, Scan},
};

use super::solve::Solve;
use crate::{
    query::{
        case::{Case, Command, NoAnswer},
        context::Context,
        driver::drive,
        feed::Feed,
        options::{Format, Options},
        output::{Output, Printed},
    },
    report::note,
};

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
    let mut feed = Feed::new(&[], &context)?;
    match &args.answers {
        Some(path) => {
            checker::run(problem, checker::read(feed.open_beside(path)?)?, &mut feed, &context, out)
        }
        None if problem.is_plain() => drive(&Solve::default(), &mut feed, &context, out).map(drop),
        None => drive(&problem, &mut feed, &context, out).map(drop),
    }
}

fn context_for(problem: Problem, mut options: Options) -> Result<Context> {
    let size = if problem == Problem::Uva10181 { Size::FIFTEEN_PUZZLE } else { Size::EIGHT_PUZZLE };
    let is_plain =
        options.format == Format::Moves && Notation::from(options.moves) == Notation::Blank;
    ensure!(
        is_plain
            && !options.pairs
            && options.scramble.is_none()
            && options.from_solution.is_none()
            && options.size.is_none_or(|given| given == size),
        "the problem fixes its input and output, so --format, --moves, --pairs, --scramble, --from-solution and --size do not apply"
    );
    if options.goal.is_some() && matches!(problem, Problem::Hdu3567 | Problem::Uva10085) {
        note("query: warning: --goal has no effect on this problem, whose input gives its goals");
    }
    if problem == Problem::Hdu3567 && options.order == Some(Order::default()) {
        note(
            "query: warning: --order udlr has no effect on this problem, which breaks ties alphabetically",
        );
    }
    if problem == Problem::Hdu3567 && options.order.unwrap_or_default() == Order::default() {
        options.order = Some("dlru".parse()?);
    }
    options.size = Some(size);
    options.pairs = problem == Problem::Hdu3567;
    options.goal.get_or_insert_with(|| "blank-last".into());
    let mut context = Context::new(options)?;
    context.refuse_rules("judge", "the problem fixes its rules")?;
    context.reading.scan = Some(if problem.is_plain() { Scan::ToEnd } else { Scan::Counted });
    Ok(context)
}

impl Command for Problem {
    type State = Answers;

    fn answer(&self, case: Case, answers: &mut Answers, out: &mut Printed) -> Result<(), NoAnswer> {
        if *self == Self::Uva10085 {
            let (farthest, path) = farthest(&case.board(), case.context())?;
            out.put(self.heading(case.number()));
            out.line(format_args!("{}\n{path}\n", farthest.to_string().replace('/', "\n")));
        } else {
            case.solver().answers(case.boards(), answers)?;
            self.print(case.number(), answers.iter().flatten().next(), out);
        }
        Ok(())
    }

    fn placeholder(&self, number: u64, word: &str) -> Option<String> {
        let has_second_line = matches!(self, Self::Hdu3567 | Self::Uva10085);
        let ending = if has_second_line { "\n\n" } else { "\n" };
        Some(format!("{}{word}{ending}", self.heading(number)))
    }
}
