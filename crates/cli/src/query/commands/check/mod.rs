//! `query check`.

mod tally;

use std::{borrow::Cow, path::PathBuf};

use anyhow::{Result, ensure};
use slidebase::{Board, Grade, GradeOptions, Notation, Verdict};
use tally::Tally;

use crate::{
    query::{
        advice::with_option,
        context::Context,
        feed::Feed,
        options::Boards,
        output::{Output, Printed},
        pipeline::{Cases, Pipeline},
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

    /// The field of each JSON line or CSV row that holds its answer [default: moves]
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
    let states = Pipeline::new(context)
        .run(&mut feed, out, |cases, state, out| check(args, cases, state, out))?;
    if feed.cases == 0 {
        note("query: warning: there were no boards, so nothing was checked");
    }
    states.into_iter().map(|(_, tally)| tally).sum::<Tally>().lines().iter().for_each(note);
    Ok(())
}

fn check(
    args: &Args,
    cases: &Cases,
    (grade, tally): &mut (Grade, Tally),
    out: &mut Printed,
) -> Result<()> {
    let mut options = GradeOptions::default();
    (options.fast, options.allow_longer) = (cases.context.effort().is_some(), args.allow_longer);
    options.trace = args.trace && cases.context.is_json();
    let boards = cases.puzzles.boards();
    for index in 0..boards.len() {
        let board = boards.board(index);
        let text;
        (text, options.notation) = match answer(args, cases, index, &board) {
            Ok(answer) => answer,
            Err(cause) => {
                cases.invalid(index, &cause, out);
                continue;
            }
        };
        match args.lengths {
            true => *grade = cases.solver.grade_length(&board, &text)?,
            false => cases.solver.grade_into(&board, &text, &options, grade)?,
        }
        if !matches!(
            (grade.verdict, args.allow_longer),
            (Verdict::Optimal | Verdict::Solved, _) | (Verdict::Longer, true)
        ) {
            out.reject();
        }
        tally.add(grade);
        if cases.context.is_json() {
            let played = grade.played.as_ref().map(|moves| {
                |text: &mut Vec<u8>| Notation::Blank.append(&board, moves.iter().copied(), text)
            });
            let mut object = cases.object(board.tiles(), &mut out.text);
            object
                .with("verdict", grade.verdict.name())
                .with("length", grade.distance)
                .with("extra", grade.extra);
            object
                .with("first_mistake", grade.first_mistake)
                .with("remaining", grade.remaining)
                .with_written("played", played);
            if options.trace {
                object.with("distances", &grade.distances);
            }
            object.end(cases.puzzles.fields(index));
        } else if matches!(grade.verdict, Verdict::Optimal | Verdict::Solved) {
            out.put(grade.verdict.name()).put("\n");
        } else {
            out.line(format_args!(
                "{} ({})",
                grade.verdict,
                evidence(grade, options.notation).join("; ")
            ));
        }
    }
    Ok(())
}

fn answer<'a>(
    args: &'a Args,
    cases: &'a Cases,
    index: usize,
    board: &Board,
) -> Result<(Cow<'a, str>, Notation), String> {
    let (fields, name, notation) =
        (cases.puzzles.fields(index), args.answer_field.as_deref(), cases.context.notation);
    if let Some(line) = cases.answer(index) {
        return Ok((line?.into(), notation));
    }
    recorded::answer(fields, name, board, notation)
        .or_else(|| Some((args.answer.as_deref()?.into(), notation)))
        .ok_or_else(|| match fields {
            [] => {
                "no answer; give --answer or --answers, or JSON or CSV records with `moves`".into()
            }
            _ => format!(
                "the record has no `{}`; --answer-field names another field",
                name.unwrap_or("moves")
            ),
        })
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
