//! `query check`.

mod answers;
mod tally;

use std::{io::Write, path::PathBuf};

use answers::AnswerFile;
use anyhow::{Result, ensure};
use slidebase::{Board, Error, Field, Grade, Notation, Solver, Verdict};
use tally::Tally;

use crate::{
    query::{
        args::Boards,
        context::Context,
        input::{self, is_stdin},
        output::Output,
        question::{Asked, Question},
    },
    report::{Status, counted},
};

pub const HELP: &str = "\
Examples:
  query check 130425786 --answer 'left, down, right, down'
  query check --input boards.txt --answers mine.txt
  query check --input replies.jsonl --answer-field reply

Verdicts: optimal, longer, illegal, unfinished, unreadable, wrong.
The exit status is 0 where all are optimal, and otherwise 1.";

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
}

struct Check<'a> {
    args: &'a Args,
    notation: Notation,
    file: Option<AnswerFile>,
    tally: Tally,
}

#[derive(Default)]
struct Answer {
    text: String,
    /// `None` for a length.
    notation: Option<Notation>,
}

pub fn run(args: &Args, context: &Context, out: &mut Output) -> Result<()> {
    if args.answers.as_deref().is_some_and(is_stdin) {
        let has_own_board = !args.boards.arguments.is_empty() || context.options.scramble.is_some();
        let reads_stdin = input::paths(context, !has_own_board)?.iter().any(|path| is_stdin(path));
        ensure!(
            !reads_stdin,
            "stdin cannot hold both boards and answers; give the boards with --input"
        );
    }
    let file = args.answers.as_deref().map(AnswerFile::open).transpose()?;
    let mut check = Check { args, notation: context.notation, file, tally: Tally::default() };
    input::ask_all(&mut check, &args.boards, context, out)?;
    check.file.map_or(Ok(()), AnswerFile::finish)?;
    Ok(check.tally.lines().iter().try_for_each(|line| out.note(line))?)
}

/// The field that holds a record's answer: the one that is named, or by default `moves`.
pub fn recorded_answer<'f>(
    fields: &'f [Field],
    name: Option<&str>,
    notation: Notation,
) -> Option<&'f Field> {
    let named = |name| fields.iter().find(|field| field.is_named(name));
    // In `query`'s own JSON, `moves` is always the blank's letters.
    let written = named("written").filter(|_| name.is_none() && notation != Notation::Blank);
    written.or_else(|| named(name.unwrap_or("moves")))
}

impl Check<'_> {
    fn text(&mut self, fields: &[Field]) -> Result<Result<String, String>> {
        if let Some(file) = &mut self.file {
            return file.next();
        }
        let name = self.args.answer_field.as_deref();
        Ok(match (recorded_answer(fields, name, self.notation), &self.args.answer) {
            (Some(field), _) => Ok(field.text()),
            (None, Some(answer)) => Ok(answer.clone()),
            (None, None) if fields.is_empty() => {
                Err("no answer; give --answer or --answers, or JSON lines or CSV with `moves`"
                    .into())
            }
            (None, None) => Err(format!(
                "the record has no `{}`; --answer-field names another field",
                name.unwrap_or("moves")
            )),
        })
    }
}

impl Question for Check<'_> {
    type Extra = Answer;
    type Answer = Grade;

    fn extra(&mut self, fields: &[Field]) -> Result<Result<Answer, String>> {
        let notation = (!self.args.lengths).then_some(self.notation);
        Ok(self.text(fields)?.map(|text| Answer { text, notation }))
    }

    fn ask(solver: &Solver, board: &Board, answer: &Answer) -> Result<Grade, Error> {
        match answer.notation {
            Some(notation) => solver.grade(board, &answer.text, notation),
            None => solver.grade_length(board, &answer.text),
        }
    }

    fn print(&mut self, asked: &Asked, grade: Grade, out: &mut Output) -> Result<()> {
        if !(grade.verdict == Verdict::Optimal
            || (grade.verdict == Verdict::Longer && self.args.allow_longer))
        {
            out.raise(Status::Rejected);
        }
        self.tally.add(&grade);
        if asked.context.is_json() {
            let object = asked
                .object()
                .with("verdict", grade.verdict.to_string())
                .with("length", grade.distance);
            let object =
                object.with("extra", grade.extra).with("first_mistake", grade.first_mistake);
            object.with("remaining", grade.remaining).print(asked.fields, out)?;
        } else if grade.verdict == Verdict::Optimal {
            writeln!(out, "{}", grade.verdict)?;
        } else {
            writeln!(out, "{} ({})", grade.verdict, evidence(&grade, self.notation).join("; "))?;
        }
        Ok(())
    }
}

fn evidence(grade: &Grade, notation: Notation) -> Vec<String> {
    let illegality = if notation == Notation::Numbers {
        "pushes no tile beside the blank"
    } else {
        "leaves the board"
    };
    let facts = [
        grade.parse_error.as_ref().map(ToString::to_string),
        grade.extra.map(|extra| counted(extra, "extra move")),
        grade
            .first_mistake
            .filter(|&first| Some(first) != grade.illegal_move)
            .map(|first| format!("move {first} first wastes distance")),
        grade.illegal_move.map(|illegal| format!("move {illegal} {illegality}")),
        grade
            .remaining
            .filter(|_| grade.verdict == Verdict::Unfinished)
            .map(|left| format!("ends {} from the goal", counted(left, "move"))),
        Some(grade.distance.map_or("the board is unsolvable".into(), |distance| {
            format!("the shortest has {distance}")
        })),
    ];
    facts.into_iter().flatten().collect()
}
