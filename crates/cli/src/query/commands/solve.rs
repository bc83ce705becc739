//! The plain query: a shortest solution for each board, or under `--fast` a short one.

use std::{
    io::{self, IsTerminal},
    sync::OnceLock,
};

use anyhow::Result;
use slidebase::{
    Effort, Error, Goal, Metric, Moves, Notation,
    raw::{Answer, Answers},
};

use crate::{
    query::{
        case::{Case, Command, NoAnswer, Shared},
        context::Context,
        driver::drive,
        options::{BoardArguments, Format},
        output::{Output, Printed},
        source::Source,
    },
    report::note,
};

#[derive(Default)]
pub struct Solve {
    effort: Option<Effort>,
    /// What to tell a person whose only board has no moves to show.
    remark: OnceLock<String>,
}

pub fn run(boards: &BoardArguments, context: &Context, out: &mut Output) -> Result<()> {
    let source = Source::new(&boards.arguments, context)?;
    let solve = Solve { effort: context.effort(), ..Solve::default() };
    let answered = drive(&solve, source, context, out)?;
    if let Some(remark) = solve.remark.get()
        && answered.cases == 1
        && io::stderr().is_terminal()
    {
        note(remark);
    }
    Ok(())
}

/// Room for a block's results. Lengths are asked for as such, which spares a search its last round.
#[derive(Default)]
pub struct Results {
    answers: Answers,
    lengths: Vec<Option<u32>>,
}

impl Command for Solve {
    type State = Results;

    fn answer(&self, case: &Case, _: &mut Results, out: &mut Printed) -> Result<(), NoAnswer> {
        if case.number == 0
            && let Some(remark) = remark(case)
        {
            self.remark.get_or_init(|| remark);
        }
        if let Some(effort) = self.effort {
            return solve_fast(case, effort, out);
        }
        // A token is tied to its order, so only the search that made it can go on.
        if case.context().options.format == Format::Length && case.resume.is_none() {
            out.length_line(case.solver().distance(&case.board())?.map(u64::from));
            return Ok(());
        }
        let moves = solve(case)?;
        if case.context().is_json() {
            case.print_json(out, |object| {
                object.with("solvable", moves.is_some());
                object.with_moves(
                    &case.board(),
                    moves.as_deref(),
                    case.notation(),
                    case.rules().metric(),
                );
            });
        } else {
            case.print_line(moves.as_ref().map(|moves| moves.iter().copied()), out);
        }
        Ok(())
    }

    fn answer_in_bulk<'a>(
        &self,
        shared: &Shared,
        boards: slidebase::Boards,
        cases: impl Iterator<Item = Case<'a>>,
        Results { answers, lengths }: &mut Results,
        out: &mut Printed,
    ) -> bool {
        let Shared { context, solver, .. } = shared;
        match context.options.format {
            _ if self.effort.is_some() => return false,
            Format::Length if solver.distances(boards, lengths).is_ok() => {
                for length in lengths {
                    out.length_line(length.map(u64::from));
                }
            }
            Format::Length => return false,
            _ if solver.answers(boards, answers).is_err() => return false,
            Format::Moves if context.notation == Notation::Blank => out.put(answers.lines()),
            Format::Moves => {
                for (case, answer) in cases.zip(answers.iter()) {
                    case.print_line(answer.map(Answer::moves), out);
                }
            }
            Format::Json => {
                for (case, answer) in cases.zip(answers.iter()) {
                    print_letters_json(&case, answer, out);
                }
            }
        }
        true
    }

    fn is_resumable(&self) -> bool {
        true
    }
}

fn solve(case: &Case) -> Result<Option<Moves>, NoAnswer> {
    let Some(token) = case.resume else { return Ok(case.solver().solve(&case.board())?) };
    match case.solver().clone().with_resume(token).solve(&case.board()) {
        Err(Error::Invalid(cause)) => Err(NoAnswer::Invalid(cause.to_string())),
        solved => Ok(solved?),
    }
}

/// The bulk path's answers are letters already, and JSON takes them as they are.
fn print_letters_json(case: &Case, answer: Option<Answer>, out: &mut Printed) {
    let length = answer.map(|answer| match case.rules().metric() {
        Metric::Single => answer.letters().len() as u32,
        metric => metric.length(answer.moves()),
    });
    case.print_json(out, |object| {
        object.with("solvable", answer.is_some()).with("length", length);
        match answer {
            Some(answer) => object.with_letters(answer.letters()),
            None => object.with("moves", ()),
        };
        if case.context().notation != Notation::Blank {
            let written = |answer: Answer| {
                case.notation().write(&case.board(), &Vec::from_iter(answer.moves()))
            };
            object.with("written", answer.and_then(written));
        }
    });
}

fn solve_fast(case: &Case, effort: Effort, out: &mut Printed) -> Result<(), NoAnswer> {
    let board = case.board();
    let found = case.solver().solve_fast(&board, effort)?;
    let moves = found.as_ref().map(|found| found.moves.iter().copied());
    if !case.context().is_json() {
        case.print_line(moves, out);
        return Ok(());
    }
    case.print_json(out, |object| {
        object.with("solvable", found.is_some()).with_moves(
            &board,
            found.as_ref().map(|found| &found.moves[..]),
            case.notation(),
            case.rules().metric(),
        );
        object.with("lower_bound", found.as_ref().map(|found| found.lower_bound));
        object.with("shortest", found.as_ref().map(|found| found.is_shortest()));
    });
    Ok(())
}

fn remark(case: &Case) -> Option<String> {
    let board = case.board();
    if case.rules().is_met(&board) {
        return Some("The board is solved already.".into());
    }
    if case.solver().is_solvable(&board) || !case.rules().has_plain_goal() {
        return None;
    }
    let mut remark = String::from(
        "Its parity differs from the goal's, and no move changes parity; swapping two tiles would.",
    );
    let is_reachable =
        |goal: &&Goal| goal.board(board.size()).is_ok_and(|goal| board.can_reach(&goal));
    let others = Vec::from_iter(
        Goal::NAMED.iter().filter(is_reachable).map(|goal| format!("--goal {goal}")),
    );
    if !others.is_empty() {
        remark += &format!(" It can reach {}.", others.join(" or "));
    }
    Some(remark)
}
