//! The plain query: a shortest solution for each board, or under `--fast` a short one.

use std::io::{self, IsTerminal};

use anyhow::Result;
use slidebase::{Answer, Answers, Board, Effort, Goal, Notation};

use crate::query::{
    context::Context,
    feed::Feed,
    options::{Boards, Format},
    output::{Output, Printed},
    pipeline::{Cases, Pipeline},
};
use crate::report::note;

/// A longer one is left to an instruction that Zen 3 runs 20 times slower where the buffers' places in
/// their pages nearly match, as those of two that grow side by side do.
const LONGEST_COPY: usize = 2048;

#[derive(Default)]
struct State {
    answers: Answers,
    /// The first board and its goal.
    first: Option<(Board, Board)>,
}

pub fn run(boards: &Boards, context: &Context, out: &mut Output) -> Result<()> {
    let mut feed = Feed::new(&boards.arguments, context)?;
    let states = Pipeline::new(context).run(&mut feed, out, |cases, state: &mut State, out| {
        if cases.number(0) == 0 {
            state.first =
                cases.puzzles.boards().iter().next().map(|board| (board, cases.solver.goal()));
        }
        match context.effort() {
            None => solve(cases, &mut state.answers, out),
            Some(effort) => solve_fast(cases, effort, out),
        }
    })?;
    if let (1, Some((board, goal))) = (feed.cases, states.iter().find_map(|state| state.first))
        && (board == goal || !board.can_reach(&goal))
        && io::stderr().is_terminal()
    {
        note(remark(&board, &goal));
    }
    Ok(())
}

pub fn solve(cases: &Cases, answers: &mut Answers, out: &mut Printed) -> Result<()> {
    let (boards, notation) = (cases.puzzles.boards(), cases.context.notation);
    let result = cases.solver.answers(boards, answers);
    let length = |answer: Option<Answer>| answer.map(|answer| answer.letters().len() as u64);
    match (cases.context.options.format, notation) {
        (Format::Moves, Notation::Blank) => {
            answers.lines().chunks(LONGEST_COPY).for_each(|lines| _ = out.put(lines))
        }
        (Format::Moves, _) => answers.iter().enumerate().for_each(|(index, answer)| {
            match answer {
                Some(answer) => {
                    notation.append(&boards.board(index), answer.moves(), &mut out.text)
                }
                None => _ = out.put("unsolvable"),
            }
            out.put("\n");
        }),
        (Format::Length, _) => {
            answers.iter().for_each(|answer| _ = out.number(length(answer)).put("\n"))
        }
        (Format::Json, Notation::Blank) => {
            for (index, (tiles, answer)) in boards.tiles().zip(answers.iter()).enumerate() {
                let letters = answer.map(|answer| {
                    move |text: &mut Vec<u8>| text.extend_from_slice(answer.letters())
                });
                let mut object = cases.object(tiles, &mut out.text);
                object
                    .with("solvable", answer.is_some())
                    .with("length", length(answer))
                    .with_written("moves", letters);
                object.end(cases.puzzles.fields(index));
            }
        }
        (Format::Json, _) => {
            for (index, (board, answer)) in boards.iter().zip(answers.iter()).enumerate() {
                let mut object = cases.object(board.tiles(), &mut out.text);
                object.with("solvable", answer.is_some()).with_moves(
                    &board,
                    answer.map(Answer::moves),
                    notation,
                );
                object.end(cases.puzzles.fields(index));
            }
        }
    }
    Ok(result?)
}

fn solve_fast(cases: &Cases, effort: Effort, out: &mut Printed) -> Result<()> {
    let notation = cases.context.notation;
    for (index, board) in cases.puzzles.boards().iter().enumerate() {
        let found = cases.solver.solve_fast(&board, effort)?;
        let moves = found.as_ref().map(|found| found.moves.iter().copied());
        match (cases.context.options.format, moves) {
            (Format::Json, moves) => {
                let mut object = cases.object(board.tiles(), &mut out.text);
                object.with("solvable", found.is_some()).with_moves(&board, moves, notation);
                object.with("lower_bound", found.as_ref().map(|found| found.lower_bound));
                object
                    .with("shortest", found.as_ref().map(|found| found.is_shortest()))
                    .end(cases.puzzles.fields(index));
            }
            (Format::Length, moves) => {
                _ = out.number(moves.map(|moves| moves.len() as u64)).put("\n")
            }
            (Format::Moves, None) => out.line("unsolvable"),
            (Format::Moves, Some(moves)) => {
                notation.append(&board, moves, &mut out.text);
                out.put("\n");
            }
        }
    }
    Ok(())
}

fn remark(board: &Board, goal: &Board) -> String {
    if board == goal {
        return "The board is solved already.".into();
    }
    let is_reachable =
        |goal: &&Goal| goal.board(board.size()).is_ok_and(|goal| board.can_reach(&goal));
    let others: Vec<_> =
        Goal::NAMED.iter().filter(is_reachable).map(|goal| format!("--goal {goal}")).collect();
    let advice = if others.is_empty() {
        String::new()
    } else {
        format!(" It can reach {}.", others.join(" or "))
    };
    format!(
        "Its parity differs from the goal's, and no move changes parity; swapping two tiles would.{advice}"
    )
}
