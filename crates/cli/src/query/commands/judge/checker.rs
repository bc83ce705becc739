//! Grades a contestant's output, in the problem's own format and by its own rule.

use anyhow::Result;
use slidebase::{Answers, Board, Move, Size};

use super::problem::{NOT_SOLVABLE, Problem, farthest};
use crate::{
    query::{
        context::Context,
        feed::Feed,
        input::{AnswerFile, Lines},
        output::{Output, Printed},
        pipeline::{Cases, Pipeline},
    },
    report::printable,
};

/// Why a case is rejected.
type Fault = Result<(), String>;

fn lines_per_case(problem: Problem) -> usize {
    match problem {
        Problem::Uva652 | Problem::Hdu3567 => 2,
        Problem::Uva10085 => 6,
        _ => 1,
    }
}

pub fn run(
    problem: Problem,
    mut file: AnswerFile,
    feed: &mut Feed,
    context: &Context,
    out: &mut Output,
) -> Result<()> {
    let mut lines = Lines::default();
    while file.read(&mut lines)? {}
    // White space at a line's end does not matter, nor do empty lines after the last.
    let line = |index: usize| {
        lines.get(index).map_or("", |line| line.unwrap_or("(a line over 1 MiB)").trim_end())
    };
    let (length, per_case) = (
        (0..lines.len()).rfind(|&index| !line(index).is_empty()).map_or(0, |last| last + 1),
        lines_per_case(problem),
    );
    Pipeline::new(context).run(feed, out, |cases, answers, out| {
        for (index, board) in cases.puzzles.boards().iter().enumerate() {
            let (number, first) = (cases.number(index), cases.number(index) as usize * per_case);
            match grade(
                problem,
                cases,
                number,
                &board,
                &Vec::from_iter((first..first + per_case).map(line)),
                answers,
            )? {
                Ok(()) => out.line("accepted"),
                Err(_) if first >= length => reject("the output ends before this case", out),
                Err(fault) => reject(&fault, out),
            }
        }
        Ok(())
    })?;
    let mut printed = Printed::default();
    if length > feed.cases as usize * per_case {
        reject("the output goes on after the last case", &mut printed);
    }
    out.print(&mut printed)
}

fn reject(fault: &str, out: &mut Printed) {
    out.reject();
    out.line(format_args!("rejected ({})", printable(fault)));
}

fn grade(
    problem: Problem,
    cases: &Cases,
    number: u64,
    board: &Board,
    lines: &[&str],
    answers: &mut Answers,
) -> Result<Fault> {
    let goal = cases.solver.goal();
    let any_solution = |line: &str, letters: &str, unsolvable: &str| match board.can_reach(&goal) {
        true if line == unsolvable => Err("the board is solvable".into()),
        true => reaches(board, line, letters, &goal),
        false => expect(line, unsolvable),
    };
    Ok(match problem {
        Problem::Hdu1043 | Problem::Poj1077 | Problem::Zoj1217 => {
            any_solution(lines[0], "udlr", "unsolvable")
        }
        Problem::Uva652 => any_solution(lines[0], "udlr", "unsolvable").and(expect(lines[1], "")),
        Problem::Uva10181 => {
            any_solution(lines[0], "UDLR", NOT_SOLVABLE).and(match lines[0].len() {
                moves @ 51.. => Err(format!("{moves} moves, where at most 50 are allowed")),
                _ => Ok(()),
            })
        }
        Problem::Hdu3567 => {
            let mut right = Printed::default();
            cases.solver.answers(board.into(), answers)?;
            answers.iter().for_each(|answer| problem.print(number, answer, &mut right));
            lines
                .iter()
                .zip(String::from_utf8_lossy(&right.text).lines())
                .try_for_each(|(line, right)| expect(line, right))
        }
        Problem::Uva10085 => {
            let (greatest, context) = (farthest(board, cases.context)?.1.len(), cases.context);
            let named = Board::parse(&lines[1..4].join("/"), Some(Size::EIGHT_PUZZLE))
                .map_err(|error| format!("its board: {error}"));
            let distance = named
                .as_ref()
                .ok()
                .map(|named| {
                    context
                        .solver(board)
                        .distance(named)
                        .map_err(|error| context.explain(error, board))
                })
                .transpose()?;
            expect(lines[0], problem.heading(number).trim_end()).and(named).and_then(|named| {
                lines[1..4]
                    .iter()
                    .zip(named.to_string().split('/'))
                    .try_for_each(|(line, row)| expect(line, row))?;
                reaches(board, lines[4], "UDLR", &named)?;
                match distance.flatten().unwrap_or_default() as usize {
                    distance if distance < greatest => Err(format!(
                        "its board is {distance} moves away, and the farthest are {greatest}"
                    )),
                    _ if lines[4].len() > greatest => {
                        Err(format!("{} moves, where the shortest has {greatest}", lines[4].len()))
                    }
                    _ => expect(lines[5], ""),
                }
            })
        }
    })
}

fn expect(line: &str, right: &str) -> Fault {
    match right {
        _ if line == right => Ok(()),
        "" => Err(format!("expected an empty line, found `{line:.40}`")),
        _ => Err(format!("expected `{right}`, found `{line:.40}`")),
    }
}

/// `letters` are the problem's for up, down, left and right. A judge takes no other spelling.
fn reaches(board: &Board, line: &str, letters: &str, goal: &Board) -> Fault {
    let mut board = *board;
    for (number, letter) in (1..).zip(line.chars()) {
        let code = letters
            .find(letter)
            .ok_or_else(|| format!("`{letter}` is none of the letters {letters}"))?;
        board =
            board.step(Move::ALL[code]).ok_or_else(|| format!("move {number} leaves the board"))?;
    }
    if board == *goal { Ok(()) } else { Err(format!("the moves end at {board}")) }
}
