//! `query check`.

mod tally;

use std::{borrow::Cow, path::PathBuf};

use anyhow::{Result, ensure};
use slidebase::{
    Grade, Notation, Verdict,
    raw::{AnswerPattern, Field, GradeOptions, Reply},
};
use tally::Tally;

use crate::{
    query::{
        case::{Case, Command, NoAnswer},
        context::Context,
        driver::drive,
        json,
        options::BoardArguments,
        output::{Output, Printed},
        recorded,
        source::Source,
    },
    report::note,
};

pub const HELP: &str = "\
Examples:
  query check 130425786 --answer 'left, down, right, down'
  query check --input boards.txt --answers mine.txt
  query check --input replies.jsonl --answer-field reply

Verdicts: optimal, longer, illegal, unfinished, unreadable, wrong; and
solved, where --fast or a timeout left the shortest length unknown.
The exit status is 0 where all are optimal or solved, and otherwise 1.";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    boards: BoardArguments,

    /// The answer to grade
    #[arg(long, value_name = "MOVES", conflicts_with = "answers", allow_hyphen_values = true)]
    answer: Option<String>,

    /// A file with one answer a line, where an empty line is no moves; `-` is stdin
    #[arg(long, value_name = "FILE", conflicts_with = "answer_field")]
    answers: Option<PathBuf>,

    /// The field of each JSON line or CSV row that holds its answer, or a path such as a.b.0 [default: moves]
    #[arg(long, value_name = "NAME")]
    answer_field: Option<String>,

    /// Take each answer from the first group of this pattern's last match in the reply
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    answer_pattern: Option<AnswerPattern>,

    /// The answers are only lengths, with -1 for unsolvable
    #[arg(long)]
    lengths: bool,

    /// Let answers that solve the board with extra moves pass too
    #[arg(long)]
    allow_longer: bool,

    /// List every move that lost ground; in JSON, add the distance after each move too
    #[arg(long, conflicts_with = "lengths")]
    trace: bool,
}

pub fn run(args: &Args, context: &Context, out: &mut Output) -> Result<()> {
    ensure!(
        !args.lengths || context.effort().is_none(),
        "--lengths needs the shortest length, which --fast does not establish"
    );
    let source = Source::new(&args.boards.arguments, context)?
        .with_answers(args.answers.as_deref(), context)?;
    let answered = drive(args, source, context, out)?;
    ensure!(answered.cases > 0, "there were no boards, so nothing was checked");
    let tally: Tally = answered.states.into_iter().map(|state| state.tally).sum();
    for line in tally.lines() {
        note(line);
    }
    Ok(())
}

#[derive(Default)]
pub struct State {
    grade: Grade,
    tally: Tally,
}

impl Command for Args {
    type State = State;

    fn answer(&self, case: &Case, state: &mut State, out: &mut Printed) -> Result<(), NoAnswer> {
        let board = case.board();
        let (text, notation) = self.reply(case).map_err(NoAnswer::Invalid)?;
        let mut options = GradeOptions::default();
        options.notation = notation;
        options.fast = case.context().effort().is_some();
        options.allow_longer = self.allow_longer;
        options.trace = self.trace;
        options.lengths = self.lengths;
        let mut reply = Reply::new(&text);
        reply.labels = case.labels();
        reply.pattern = self.answer_pattern.as_ref();
        let grade = &mut state.grade;
        case.solver().grade_reply(&board, &reply, &options, grade)?;
        state.tally.add(board.size(), grade);
        let is_faultless = matches!(grade.verdict, Verdict::Optimal | Verdict::Solved);
        if !(is_faultless || (self.allow_longer && grade.verdict == Verdict::Longer)) {
            out.reject();
        }
        let reason = case.solver().reason(&board, &reply, &options, grade, "--moves");
        if case.context().is_json() {
            print_json(case, grade, reason, options.trace, out);
            return Ok(());
        }
        out.put(grade.verdict.name());
        match reason {
            Some(reason) => out.line(format_args!(" ({reason})")),
            None => out.end_line(),
        }
        Ok(())
    }
}

impl Args {
    /// The text to grade, and its notation.
    fn reply<'a>(&'a self, case: &Case<'a>) -> Result<(Cow<'a, str>, Notation), String> {
        let notation = case.context().notation;
        if let Some(line) = case.answer_line {
            return Ok((line?.into(), notation));
        }
        let name = self.answer_field.as_deref();
        if let Some((text, notation)) = recorded::answer(case, name)? {
            let is_claim = text == "null" && is_unsolved_record(case.fields, name);
            return Ok((if is_claim { "unsolvable".into() } else { text }, notation));
        }
        let given = self.answer.as_ref().or(case.context().options.from_solution.as_ref());
        match (given, case.fields) {
            (Some(text), _) => Ok((text.into(), notation)),
            (None, []) => {
                Err("no answer; give --answer or --answers, or JSON or CSV records with `moves`"
                    .into())
            }
            (None, _) => Err(format!(
                "the record has no `{}`; --answer-field names another field",
                name.unwrap_or("moves")
            )),
        }
    }
}

/// Whether a null in this field is how `query` says "unsolvable". In any other field it is a failed
/// call, whatever the record knows of its board.
fn is_unsolved_record(fields: &[Field], name: Option<&str>) -> bool {
    name.is_none_or(|name| ["moves", "written", "length"].contains(&name))
        && Field::find(fields, "solvable").is_some_and(|solvable| solvable == "false")
}

fn print_json(
    case: &Case,
    grade: &Grade,
    reason: Option<String>,
    has_trace: bool,
    out: &mut Printed,
) {
    case.print_json(out, |object| {
        object.with("verdict", grade.verdict.name());
        object.with("length", grade.distance);
        object.with("extra", grade.extra);
        object.with("first_mistake", grade.first_mistake);
        object.with("remaining", grade.remaining);
        object.with("played", grade.played.as_deref().map(json::letters));
        if has_trace {
            object.with("distances", &grade.distances);
            let is_known = grade.distances.iter().all(Option::is_some) || !grade.solvable;
            let numbers = grade.mistakes.iter().map(|mistake| mistake.number);
            object.with("mistakes", is_known.then(|| Vec::from_iter(numbers)));
        }
        object.with("verdict_reason", reason);
    });
}
