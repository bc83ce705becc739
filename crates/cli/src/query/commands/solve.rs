//! The plain query: a shortest solution for each board, or under `--fast` a short one.

use std::{
    io::{self, IsTerminal},
    sync::OnceLock,
};

use anyhow::Result;
use slidebase::{
    Effort, Goal, Metric, Move, Notation,
    raw::{Answer, Answers},
};

use crate::{
    query::{
        case::{Case, Command, NoAnswer, Run},
        context::Context,
        driver::drive,
        feed::Feed,
        options::{Boards, Format},
        output::{Output, Printed},
    },
    report::note,
};

#[derive(Default)]
pub struct Solve {
    effort: Option<Effort>,
    /// What to tell a person whose only board has no moves to show.
    remark: OnceLock<String>,
}

pub fn run(boards: &Boards, context: &Context, out: &mut Output) -> Result<()> {
    let mut feed = Feed::new(&boards.arguments, context)?;
    let solve = Solve { effort: context.effort(), ..Solve::default() };
    drive(&solve, &mut feed, context, out)?;
    if let Some(remark) = solve.remark.get()
        && feed.cases == 1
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

    fn answer(&self, case: Case, results: &mut Results, out: &mut Printed) -> Result<(), NoAnswer> {
        if case.number() == 0
            && let Some(remark) = remark(case)
        {
            self.remark.get_or_init(|| remark);
        }
        if let Some(effort) = self.effort {
            return solve_fast(case, effort, out);
        }
        if case.context().options.format == Format::Length {
            out.length_line(case.solver().distance(&case.board())?.map(u64::from));
            return Ok(());
        }
        case.solver().answers(case.boards(), &mut results.answers)?;
        print(case, results.answers.iter().flatten().next(), out);
        Ok(())
    }

    fn answer_block(&self, run: &Run, results: &mut Results, out: &mut Printed) -> usize {
        match run.context.options.format {
            _ if self.effort.is_some() => 0,
            Format::Length => measure_block(run, &mut results.lengths, out),
            _ => solve_block(run, &mut results.answers, out),
        }
    }
}

fn measure_block(run: &Run, lengths: &mut Vec<Option<u32>>, out: &mut Printed) -> usize {
    if run.solver.distances(run.boards(), lengths).is_err() {
        return 0;
    }
    for length in &*lengths {
        out.length_line(length.map(u64::from));
    }
    lengths.len()
}

fn solve_block(run: &Run, answers: &mut Answers, out: &mut Printed) -> usize {
    if run.solver.answers(run.boards(), answers).is_err() {
        return 0;
    }
    if run.context.options.format == Format::Moves && run.context.notation == Notation::Blank {
        out.put(answers.lines());
    } else {
        for (case, answer) in run.cases().zip(answers.iter()) {
            print(case, answer, out);
        }
    }
    answers.len()
}

fn length(answer: Option<Answer>, metric: Metric) -> Option<u64> {
    Some(match metric {
        Metric::Single => answer?.letters().len() as u64,
        _ => metric.length(answer?.moves()).into(),
    })
}

fn print(case: Case, answer: Option<Answer>, out: &mut Printed) {
    let moves = answer.map(Answer::moves);
    if !case.context().is_json() {
        return print_line(case, moves, out);
    }
    case.print_json(out, |object| {
        object.with("solvable", answer.is_some());
        object.with("length", length(answer, case.rules().metric()));
        object.with("moves", answer.and_then(|answer| str::from_utf8(answer.letters()).ok()));
        if case.context().notation != Notation::Blank {
            let moves = moves.map(Vec::from_iter);
            object.with(
                "written",
                moves.and_then(|moves| case.notation().write(&case.board(), &moves)),
            );
        }
    });
}

fn print_line(case: Case, moves: Option<impl ExactSizeIterator<Item = Move>>, out: &mut Printed) {
    if case.context().options.format == Format::Length {
        return out.length_line(moves.map(|moves| case.rules().metric().length(moves).into()));
    }
    match moves {
        Some(moves) => case.notation().append(&case.board(), moves, &mut out.text),
        None => out.put("unsolvable"),
    }
    out.end_line();
}

fn solve_fast(case: Case, effort: Effort, out: &mut Printed) -> Result<(), NoAnswer> {
    let board = case.board();
    let found = case.solver().solve_fast(&board, effort)?;
    let moves = found.as_ref().map(|found| found.moves.iter().copied());
    if !case.context().is_json() {
        print_line(case, moves, out);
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

fn remark(case: Case) -> Option<String> {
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
