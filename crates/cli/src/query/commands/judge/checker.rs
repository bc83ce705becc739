//! Grades a contestant's output, in the problem's own format and by its own rule.

use anyhow::{Context as _, Result, ensure};
use slidebase::{Board, Move, Rules, Size};

use super::problem::{NOT_SOLVABLE, Problem, context_for, farthest};
use crate::{
    query::{
        case::{Case, Command, NoAnswer},
        context::Context,
        driver::drive,
        input::{AnswerFile, Lines},
        options::Options,
        output::{Output, Printed},
        source::Source,
    },
    report::{printable, with_commas},
};

/// The output is held in memory, so a contestant must not be able to fill that.
const MOST_BYTES: usize = 64 << 20;
const MOST_LINES: usize = 8_000_000;

const MOST_MOVES_IN_UVA_10181: usize = 50;

/// Why a case is rejected.
type Fault = Result<(), String>;

fn lines_per_case(problem: Problem) -> usize {
    match problem {
        Problem::Uva652 | Problem::Hdu3567 => 2,
        Problem::Uva10085 => 6,
        _ => 1,
    }
}

/// What a contestant is held to.
#[derive(Clone, Copy)]
pub struct Standard {
    pub problem: Problem,
    /// Whether a solution must be a shortest one, where the problem takes any.
    pub shortest: bool,
}

impl Standard {
    /// The options, settled for grading.
    pub fn context(self, options: Options) -> Result<Context> {
        let mut context = context_for(self.problem, options)?;
        // A contestant who trusts the input's count must not pay for more cases than that.
        context.reading.strict = true;
        Ok(context)
    }
}

struct Checker {
    problem: Problem,
    shortest: bool,
    lines: Lines,
    /// Empty lines after the last do not count.
    length: usize,
}

/// All of an output.
pub fn read(file: AnswerFile) -> Result<Lines> {
    let name = file.name().to_owned();
    let most = with_commas(MOST_LINES as u64);
    let lines = file.read_all(MOST_LINES, MOST_BYTES)?;
    lines.with_context(|| format!("{name} is too long: an output may have 64 MiB and {most} lines"))
}

pub fn run(
    Standard { problem, shortest }: Standard,
    lines: Lines,
    source: Source,
    context: &Context,
    out: &mut Output,
) -> Result<()> {
    let mut checker = Checker { problem, shortest, length: lines.len(), lines };
    while checker.length > 0 && checker.line(checker.length - 1).is_empty() {
        checker.length -= 1;
    }
    let answered = drive(&checker, source, context, out)?;
    ensure!(answered.cases > 0, "the input has no cases, so nothing was graded");
    let mut printed = Printed::default();
    if checker.length > answered.cases as usize * lines_per_case(problem) {
        reject("the output goes on after the last case", &mut printed);
    }
    out.print(&mut printed)
}

impl Command for Checker {
    type State = ();

    fn answer(&self, case: &Case, (): &mut (), out: &mut Printed) -> Result<(), NoAnswer> {
        let count = lines_per_case(self.problem);
        let first = case.number as usize * count;
        let lines = Vec::from_iter((first..first + count).map(|index| self.line(index)));
        match self.grade(case, &lines)? {
            Ok(()) => out.line("accepted"),
            Err(_) if first >= self.length => reject("the output ends before this case", out),
            Err(fault) => reject(&fault, out),
        }
        Ok(())
    }
}

impl Checker {
    /// White space at a line's end does not matter.
    fn line(&self, index: usize) -> &str {
        self.lines.get(index).and_then(Result::ok).unwrap_or("").trim_end()
    }

    /// For the problems whose answer is a line of moves, or their word for `unsolvable`.
    fn grade_solution(
        &self,
        case: &Case,
        line: &str,
        letters: &str,
        unsolvable: &str,
    ) -> Result<Fault, NoAnswer> {
        let board = case.board();
        let goal = case.solver().goal();
        if !board.can_reach(&goal) {
            return Ok(expect(line, unsolvable));
        }
        if line == unsolvable {
            return Ok(Err("the board is solvable".into()));
        }
        match reaches(&board, line, letters, &goal) {
            Ok(()) => self.grade_length(case, line.len()),
            fault => Ok(fault),
        }
    }

    /// `moves` is the length of a legal solution.
    fn grade_length(&self, case: &Case, moves: usize) -> Result<Fault, NoAnswer> {
        let most =
            if self.problem == Problem::Uva10181 { MOST_MOVES_IN_UVA_10181 } else { usize::MAX };
        if moves <= most && !self.shortest {
            return Ok(Ok(()));
        }
        let least = case.solver().distance(&case.board())?.unwrap_or_default() as usize;
        if least > most {
            let cause =
                format!("the board needs {least} moves, and the problem allows only {most}");
            return Err(NoAnswer::Invalid(cause));
        }
        Ok(if moves > most {
            Err(format!("{moves} moves, where at most {most} are allowed"))
        } else if moves > least {
            Err(format!("{moves} moves, where the shortest has {least}"))
        } else {
            Ok(())
        })
    }

    fn grade(&self, case: &Case, lines: &[&str]) -> Result<Fault, NoAnswer> {
        Ok(match self.problem {
            Problem::Hdu1043 | Problem::Poj1077 | Problem::Zoj1217 => {
                self.grade_solution(case, lines[0], "udlr", "unsolvable")?
            }
            Problem::Uva652 => {
                self.grade_solution(case, lines[0], "udlr", "unsolvable")?.and(expect(lines[1], ""))
            }
            Problem::Uva10181 => self.grade_solution(case, lines[0], "UDLR", NOT_SOLVABLE)?,
            Problem::Hdu3567 => {
                let mut right = Printed::default();
                self.problem.answer(case, &mut (), &mut right)?;
                expect_all(lines, String::from_utf8_lossy(&right.text).lines())
            }
            Problem::Uva10085 => {
                match Board::parse(&lines[1..4].join("/"), Some(Size::EIGHT_PUZZLE)) {
                    Ok(named) => {
                        expect_heading(case, lines).and(grade_farthest(case, &named, &lines[1..])?)
                    }
                    Err(error) => {
                        expect_heading(case, lines).and(Err(format!("its board: {error}")))
                    }
                }
            }
        })
    }
}

fn expect_heading(case: &Case, lines: &[&str]) -> Fault {
    expect(lines[0], Problem::Uva10085.heading(case.number).trim_end())
}

/// The lines are three rows of the board that the contestant has `named`, a path to it, and an empty one.
fn grade_farthest(case: &Case, named: &Board, lines: &[&str]) -> Result<Fault> {
    let context = case.context();
    let board = case.board();
    let greatest = farthest(&board, context)?.1.len();
    let rules = Rules::new(&board);
    let distance =
        context.solver(&rules).distance(named).map_err(|error| context.explain(error, &rules))?;
    let distance = distance.unwrap_or_default() as usize;
    let path = lines[3];
    let is_farthest = if distance < greatest {
        Err(format!("its board is {distance} moves away, and the farthest are {greatest}"))
    } else if path.len() > greatest {
        Err(format!("{} moves, where the shortest has {greatest}", path.len()))
    } else {
        Ok(())
    };
    Ok(expect_all(lines, named.to_string().split('/'))
        .and(reaches(&board, path, "UDLR", named))
        .and(is_farthest)
        .and(expect(lines[4], "")))
}

fn reject(fault: &str, out: &mut Printed) {
    out.reject();
    out.line(format_args!("rejected ({})", printable(fault)));
}

fn expect_all<'r>(lines: &[&str], right: impl Iterator<Item = &'r str>) -> Fault {
    lines.iter().zip(right).try_for_each(|(line, right)| expect(line, right))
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
