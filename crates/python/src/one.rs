//! Questions about one board.

use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{PyList, PyString, PyTuple},
};
use slidebase::{
    Board, Effort, Error, Moves, Puzzle, Solver,
    raw::{Given, Slide},
};

use crate::{
    given,
    grading::{Graded, Grader, Grading},
    moves::moves_from,
    running::{Call, ask},
    setting::Setting,
    values::{Value, flag, invalid, refused, whole, wrong_type},
};

pub fn effort_of(level: &Value) -> PyResult<Effort> {
    Effort::new(whole("effort", level, 1, 4)? as u32).map_err(|error| refused("effort", &error))
}

/// `None` where a shortest solution is wanted.
pub fn effort_if_fast(fast: &Value, effort: Option<&Value>) -> PyResult<Option<Effort>> {
    let stated = effort.map(effort_of).transpose()?;
    Ok(stated.or(flag("fast", fast)?.then(Effort::default)))
}

fn token_of<'v>(resume: Option<&'v Value>) -> PyResult<Option<&'v str>> {
    let text = |value: &'v Value| {
        value.cast::<PyString>().map_err(|_| wrong_type("resume", "text", value))?.to_str()
    };
    resume.map(text).transpose()
}

pub fn solution(
    solver: &Solver,
    board: &Board,
    effort: Option<Effort>,
) -> Result<Option<Moves>, Error> {
    match effort {
        None => solver.solve(board),
        Some(effort) => Ok(solver.solve_fast(board, effort)?.map(|found| found.moves)),
    }
}

#[pyfunction]
pub fn solve(
    py: Python,
    board: &Value,
    setting: &Setting,
    fast: &Value,
    effort: Option<&Value>,
    resume: Option<&Value>,
) -> PyResult<Option<String>> {
    let Puzzle { board, rules, labels, .. } = setting.read(board)?;
    let effort = effort_if_fast(fast, effort)?;
    let call = match effort {
        None => Call::ABOUT_ONE
            .advising("fast=True gives a solution that may not be the shortest")
            .resuming(token_of(resume)?),
        Some(_) if resume.is_some() => {
            return Err(invalid(
                "resume",
                "it continues a search for a shortest solution, so leave out fast and effort",
            ));
        }
        Some(_) => Call::ABOUT_ONE,
    };
    let moves = ask(py, setting, &rules, call, |solver| solution(&solver, &board, effort))?;
    Ok(moves.map(|moves| setting.write(&board, &labels, &moves)))
}

#[pyfunction]
pub fn distance(
    py: Python,
    board: &Value,
    setting: &Setting,
    resume: Option<&Value>,
) -> PyResult<Option<u32>> {
    let Puzzle { board, rules, .. } = setting.read(board)?;
    ask(py, setting, &rules, Call::ABOUT_ONE.resuming(token_of(resume)?), |solver| {
        solver.distance(&board)
    })
}

#[pyfunction]
pub fn hint(py: Python, board: &Value, setting: &Setting) -> PyResult<Option<(u32, Vec<String>)>> {
    let Puzzle { board, rules, labels, .. } = setting.read(board)?;
    let hint = ask(py, setting, &rules, Call::ABOUT_ONE, |solver| solver.hint(&board))?;
    let written = |slide: &Slide| setting.write(&board, &labels, &Vec::from_iter(slide.moves()));
    Ok(hint.map(|hint| (hint.distance, hint.slides.iter().map(written).collect())))
}

#[pyfunction]
pub fn grade(
    py: Python,
    board: &Value,
    setting: &Setting,
    answer: &str,
    how: Grading,
) -> PyResult<Graded> {
    let Puzzle { board, labels, rules, .. } = setting.read(board)?;
    let grader = Grader::new(setting, how)?;
    let call = Call::ABOUT_ONE.advising("allow_longer=True grades it with no proof");
    ask(py, setting, &rules, call, |solver| grader.grade(&solver, &board, &labels, answer))
}

/// The board after the moves: as text, rows or tiles, whichever it was given as.
#[pyfunction]
pub fn play<'py>(board: &Value<'py>, setting: &Setting, moves: &Value) -> PyResult<Value<'py>> {
    let py = board.py();
    let given = given::board("board", board)?;
    let Puzzle { board: start, labels, rules, .. } = setting.puzzle("board", &given)?;
    let moves = moves_from(&start, setting.notation.with_labels(&labels), moves)?;
    let played = rules.play(&start, &moves).map_err(|error| invalid("moves", error))?;
    let shown = |tiles: &[u8]| PyList::new(py, tiles.iter().map(|&tile| labels.of(tile)));
    let list = match given {
        Given::Text(_) => return labels.write(&played).into_bound_py_any(py),
        Given::Cells(_, None) => shown(played.tiles())?,
        Given::Cells(..) => {
            PyList::new(py, played.rows().map(shown).collect::<PyResult<Vec<_>>>()?)?
        }
    };
    Ok(if board.is_instance_of::<PyTuple>() { list.to_tuple().into_any() } else { list.into_any() })
}

#[pyfunction]
pub fn legal_moves(board: &Value, setting: &Setting) -> PyResult<Vec<String>> {
    let Puzzle { board, rules, labels, .. } = setting.read(board)?;
    Ok(rules.legal_moves(&board).map(|way| setting.write(&board, &labels, &[way])).collect())
}

#[pyfunction]
pub fn prompt(board: &Value, setting: &Setting) -> PyResult<String> {
    let Puzzle { board, rules, labels, .. } = setting.read(board)?;
    Ok(rules.prompt(&board, &labels, setting.notation))
}

#[pyfunction]
pub fn solvable(board: &Value, setting: &Setting) -> PyResult<bool> {
    let Puzzle { board, rules, .. } = setting.read(board)?;
    Ok(rules.is_solvable(&board))
}
