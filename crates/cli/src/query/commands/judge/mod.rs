//! `query judge`: the online judges' exact formats.

mod checker;
mod problem;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use problem::{Problem, farthest};
use slidebase::{Answers, Notation, Order, Scan, Size};

use super::solve::solve;
use crate::{
    query::{
        context::Context,
        feed::Feed,
        options::{Format, Options},
        output::{Output, Printed},
        pipeline::{Cases, Pipeline},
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

    /// Grade this output by the problem's own rule; `-` is stdin
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
}

pub fn run(args: &Args, options: Options, out: &mut Output) -> Result<()> {
    let (problem, context) = (args.name, context_for(args.name, options)?);
    let mut feed = Feed::new(&[], &context)?;
    if let Some(path) = &args.answers {
        return checker::run(problem, feed.open_beside(path)?, &mut feed, &context, out);
    }
    let failure = |number, word: &str, out: &mut Printed| {
        let has_second_line = matches!(problem, Problem::Hdu3567 | Problem::Uva10085);
        out.put(problem.heading(number)).put(word).put(if has_second_line { "\n\n" } else { "\n" });
    };
    let pipeline = Pipeline { failure: Some(&failure), ..Pipeline::new(&context) };
    pipeline
        .run(&mut feed, out, |cases, answers, out| answer(problem, cases, answers, out))
        .map(drop)
}

fn context_for(problem: Problem, mut options: Options) -> Result<Context> {
    let size = if problem == Problem::Uva10181 { Size::FIFTEEN_PUZZLE } else { Size::EIGHT_PUZZLE };
    let is_plain =
        options.format == Format::Moves && Notation::from(options.moves) == Notation::Blank;
    ensure!(
        is_plain
            && !options.pairs
            && options.scramble.is_none()
            && options.size.is_none_or(|given| given == size),
        "the problem fixes its input and output, so --format, --moves, --pairs, --scramble and --size do not apply"
    );
    if options.goal.is_some() && matches!(problem, Problem::Hdu3567 | Problem::Uva10085) {
        note("query: warning: --goal has no effect on this problem, whose input gives its goals");
    }
    if problem == Problem::Hdu3567
        && options.order.is_none_or(|order| order == Order::default())
        && options.order.replace("dlru".parse()?).is_some()
    {
        note(
            "query: warning: --order udlr has no effect on this problem, which breaks ties alphabetically",
        );
    }
    (options.size, options.pairs) = (Some(size), problem == Problem::Hdu3567);
    options.goal.get_or_insert_with(|| "blank-last".into());
    let mut context = Context::new(options)?;
    context.reading.scan = Some(if problem.is_plain() { Scan::ToEnd } else { Scan::Counted });
    Ok(context)
}

fn answer(problem: Problem, cases: &Cases, answers: &mut Answers, out: &mut Printed) -> Result<()> {
    if problem.is_plain() {
        return solve(cases, answers, out);
    }
    if problem == Problem::Uva10085 {
        for (index, board) in cases.puzzles.boards().iter().enumerate() {
            let (farthest, path) = farthest(&board, cases.context)?;
            out.put(problem.heading(cases.number(index)))
                .line(format_args!("{}\n{path}\n", farthest.to_string().replace('/', "\n")));
        }
        return Ok(());
    }
    let result = cases.solver.answers(cases.puzzles.boards(), answers);
    answers
        .iter()
        .enumerate()
        .for_each(|(index, answer)| problem.print(cases.number(index), answer, out));
    Ok(result?)
}
