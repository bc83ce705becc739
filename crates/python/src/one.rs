//! Questions about one board.

use pyo3::prelude::*;
use slidebase::{
    Effort, Grade, Moves, Notation,
    raw::{GradeOptions, Reply},
};

use crate::{
    running::ask,
    setting::{Setting, Written, invalid, parsed},
    tables::tables,
};

#[pyfunction]
pub fn solve(
    py: Python,
    board: Written,
    setting: Setting,
    effort: Option<u32>,
) -> PyResult<Option<String>> {
    let (board, _, rules) = setting.puzzle(&board)?;
    let effort = effort.map(Effort::new).transpose().map_err(invalid("effort"))?;
    let moves = ask(py, &tables(py), &setting, &rules, 1, |solver| match effort {
        None => solver.solve(&board),
        Some(effort) => Ok(solver.solve_fast(&board, effort)?.map(|found| found.moves)),
    })?;
    Ok(moves.as_ref().map(Moves::to_string))
}

#[pyfunction]
pub fn distance(py: Python, board: Written, setting: Setting) -> PyResult<Option<u32>> {
    let (board, _, rules) = setting.puzzle(&board)?;
    ask(py, &tables(py), &setting, &rules, 1, |solver| solver.distance(&board))
}

#[pyfunction]
pub fn hint(py: Python, board: Written, setting: Setting) -> PyResult<Option<(u32, Vec<String>)>> {
    let (board, _, rules) = setting.puzzle(&board)?;
    let hint = ask(py, &tables(py), &setting, &rules, 1, |solver| solver.hint(&board))?;
    Ok(hint.map(|hint| (hint.distance, hint.slides.iter().map(ToString::to_string).collect())))
}

/// The fields of `_one.Grade`.
#[derive(IntoPyObject)]
pub struct Graded {
    verdict: &'static str,
    distance: Option<u32>,
    extra: Option<u64>,
    first_mistake: Option<u64>,
    remaining: Option<u32>,
    played: Option<String>,
    distances: Vec<Option<u32>>,
    parse_error: Option<String>,
}

/// `_one._Grading`.
#[derive(FromPyObject)]
pub struct Grading {
    notation: String,
    fast: bool,
    allow_longer: bool,
    trace: bool,
}

#[pyfunction]
pub fn grade(
    py: Python,
    board: Written,
    setting: Setting,
    answer: &str,
    how: Grading,
) -> PyResult<Graded> {
    let (board, labels, rules) = setting.puzzle(&board)?;
    let mut options = GradeOptions::default();
    options.notation = parsed("notation", &how.notation)?;
    options.fast = how.fast;
    options.allow_longer = how.allow_longer;
    options.trace = how.trace;
    let mut grade = Grade::default();
    ask(py, &tables(py), &setting, &rules, 1, |solver| {
        let mut reply = Reply::new(answer);
        reply.labels = &labels;
        solver.grade_reply(&board, &reply, &options, &mut grade)
    })?;
    Ok(Graded {
        verdict: grade.verdict.name(),
        distance: grade.distance,
        extra: grade.extra,
        first_mistake: grade.first_mistake,
        remaining: grade.remaining,
        played: grade.played.map(|moves| moves.to_string()),
        distances: grade.distances,
        parse_error: grade.parse_error.map(|error| error.to_string()),
    })
}

/// Gives the rows of the board after the moves.
#[pyfunction]
pub fn play(board: Written, setting: Setting, moves: &str) -> PyResult<Vec<Vec<u16>>> {
    let (board, labels, rules) = setting.puzzle(&board)?;
    let moves = Notation::Blank.read(&board, moves).map_err(invalid("moves"))?;
    let played = rules.play(&board, &moves).map_err(invalid("moves"))?;
    Ok(played.rows().map(|row| row.iter().map(|&tile| labels.of(tile)).collect()).collect())
}

#[pyfunction]
pub fn legal_moves(board: Written, setting: Setting) -> PyResult<String> {
    let (board, _, rules) = setting.puzzle(&board)?;
    Ok(Moves::from_iter(rules.legal_moves(&board)).to_string())
}

#[pyfunction]
pub fn solvable(board: Written, setting: Setting) -> PyResult<bool> {
    let (board, _, rules) = setting.puzzle(&board)?;
    Ok(rules.is_solvable(&board))
}
