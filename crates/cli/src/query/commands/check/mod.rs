//! `query check`.

mod tally;

use std::{borrow::Cow, path::PathBuf};

use anyhow::{Result, ensure};
use slidebase::{Board, Grade, GradeOptions, Notation, Verdict};
use tally::Tally;

use crate::{
    query::{
        advice::with_option,
        case::{Case, Command, NoAnswer},
        context::Context,
        driver::drive,
        feed::Feed,
        options::Boards,
        output::{Output, Printed},
        recorded,
    },
    report::{counted, note},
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
    boards: Boards,

    /// The answer to grade
    #[arg(long, value_name = "MOVES", conflicts_with = "answers", allow_hyphen_values = true)]
    answer: Option<String>,

    /// A file with one answer a line, where an empty line is no moves; `-` is stdin
    #[arg(long, value_name = "FILE", conflicts_with = "answer_field")]
    answers: Option<PathBuf>,

    /// The field of each JSON line or CSV row that holds its answer, or a path such as a.b.0 [default: moves]
    #[arg(long, value_name = "NAME")]
    answer_field: Option<String>,

    /// The answers are only lengths, with -1 for unsolvable
    #[arg(long)]
    lengths: bool,

    /// Let answers that solve the board with extra moves pass too
    #[arg(long)]
    allow_longer: bool,

    /// In JSON, add the distance at the start and after each move
    #[arg(long, conflicts_with = "lengths")]
    trace: bool,
}

pub fn run(args: &Args, context: &Context, out: &mut Output) -> Result<()> {
    ensure!(
        !args.lengths || context.effort().is_none(),
        "--lengths needs the shortest length, which --fast does not establish"
    );
    if args.trace && !context.is_json() {
        note("query: warning: --trace has no effect without --format json");
    }
    let mut feed =
        Feed::new(&args.boards.arguments, context)?.with_answers(args.answers.as_deref())?;
    let states = drive(args, &mut feed, context, out)?;
    if feed.cases == 0 {
        note("query: warning: there were no boards, so nothing was checked");
    }
    let tally: Tally = states.into_iter().map(|state| state.tally).sum();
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

    fn answer(&self, case: Case, state: &mut State, out: &mut Printed) -> Result<(), NoAnswer> {
        let board = case.board();
        let (text, notation) = self.reply(case, &board).map_err(NoAnswer::Invalid)?;
        let mut options = GradeOptions::default();
        options.notation = notation;
        options.fast = case.context().effort().is_some();
        options.allow_longer = self.allow_longer;
        options.trace = self.trace && case.context().is_json();
        let grade = &mut state.grade;
        if self.lengths {
            *grade = case.solver().grade_length(&board, &text)?;
        } else {
            case.solver().grade_labelled(&board, case.labels(), &text, &options, grade)?;
        }
        state.tally.add(grade);
        let is_faultless = matches!(grade.verdict, Verdict::Optimal | Verdict::Solved);
        if !(is_faultless || (self.allow_longer && grade.verdict == Verdict::Longer)) {
            out.reject();
        }
        if case.context().is_json() {
            print_json(case, grade, options.trace, out);
        } else if is_faultless {
            out.put(grade.verdict.name());
            out.end_line();
        } else {
            out.line(format_args!("{} ({})", grade.verdict, evidence(grade, notation).join("; ")));
        }
        Ok(())
    }
}

impl Args {
    /// The text to grade, and its notation.
    fn reply<'a>(
        &'a self,
        case: Case<'a>,
        board: &Board,
    ) -> Result<(Cow<'a, str>, Notation), String> {
        let notation = case.context().notation;
        if let Some(line) = case.answer_line() {
            return Ok((line?.into(), notation));
        }
        let name = self.answer_field.as_deref();
        if let Some(recorded) = recorded::answer(case.fields(), name, board, case.notation()) {
            return Ok(recorded);
        }
        match (&self.answer, case.fields()) {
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

fn print_json(case: Case, grade: &Grade, has_trace: bool, out: &mut Printed) {
    let played = grade.played.as_ref().map(|moves| moves.iter().copied());
    let mut object = case.object(out);
    object.with("verdict", grade.verdict.name());
    object.with("length", grade.distance);
    object.with("extra", grade.extra);
    object.with("first_mistake", grade.first_mistake);
    object.with("remaining", grade.remaining);
    object.with_written("played", &case.board(), played, Notation::Blank.into());
    if has_trace {
        object.with("distances", &grade.distances);
    }
    object.end(case.fields());
}

fn evidence(grade: &Grade, notation: Notation) -> Vec<String> {
    let facts = [
        grade.parse_error.as_ref().map(with_option),
        grade.extra.map(|extra| counted(extra, "extra move")),
        grade
            .first_mistake
            .filter(|&first| Some(first) != grade.illegal_move)
            .map(|first| format!("move {first} first wastes distance")),
        grade.illegal_move.map(|illegal| format!("move {illegal} {}", notation.illegality())),
        grade
            .remaining
            .filter(|_| grade.verdict == Verdict::Unfinished)
            .map(|left| format!("ends {} from the goal", counted(left, "move"))),
        Some(match grade.distance {
            Some(distance) => format!("the shortest has {distance}"),
            None if grade.solvable => "the board is solvable".into(),
            None => "the board is unsolvable".into(),
        }),
    ];
    facts.into_iter().flatten().collect()
}
