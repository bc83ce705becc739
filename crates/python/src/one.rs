//! Questions about one board.

use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{PyList, PyTuple},
};
use slidebase::{
    Effort, Grade, Moves, Puzzle,
    raw::{AnswerPattern, Given, GradeOptions, Reply},
};

use crate::{
    given,
    moves::moves_from,
    running::{Call, ask},
    setting::Setting,
    values::{Value, flag, invalid, parsed, refused, whole},
};

const USUAL_EFFORT: u64 = 2;

#[pyfunction]
pub fn solve(
    py: Python,
    board: &Value,
    setting: &Setting,
    fast: &Value,
    effort: Option<&Value>,
) -> PyResult<Option<String>> {
    let Puzzle { board, rules, .. } = setting.read(board)?;
    let level = effort.map(|effort| whole("effort", effort, 1, 4)).transpose()?;
    let moves = match level.or(flag("fast", fast)?.then_some(USUAL_EFFORT)) {
        None => {
            let call = Call::ABOUT_ONE.advising("fast=True solves it with no proof");
            ask(py, setting, &rules, call, |solver| solver.solve(&board))?
        }
        Some(level) => {
            let effort = Effort::new(level as u32).map_err(|error| refused("effort", &error))?;
            ask(py, setting, &rules, Call::ABOUT_ONE, |solver| solver.solve_fast(&board, effort))?
                .map(|found| found.moves)
        }
    };
    Ok(moves.map(|moves| moves.iter().map(|way| way.letter()).collect()))
}

#[pyfunction]
pub fn distance(py: Python, board: &Value, setting: &Setting) -> PyResult<Option<u32>> {
    let Puzzle { board, rules, .. } = setting.read(board)?;
    ask(py, setting, &rules, Call::ABOUT_ONE, |solver| solver.distance(&board))
}

#[pyfunction]
pub fn hint(py: Python, board: &Value, setting: &Setting) -> PyResult<Option<(u32, Vec<String>)>> {
    let Puzzle { board, rules, .. } = setting.read(board)?;
    let hint = ask(py, setting, &rules, Call::ABOUT_ONE, |solver| solver.hint(&board))?;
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
    reason: Option<String>,
    mistakes: Vec<u64>,
}

/// `_one._Grading`, whose fields have not been checked yet.
#[derive(FromPyObject)]
pub struct Grading<'py> {
    notation: Value<'py>,
    fast: Value<'py>,
    allow_longer: Value<'py>,
    trace: Value<'py>,
    lengths: Value<'py>,
    pattern: Option<Value<'py>>,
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
    let mut options = GradeOptions::default();
    options.notation = parsed("notation", &how.notation)?;
    options.fast = flag("fast", &how.fast)?;
    options.allow_longer = flag("allow_longer", &how.allow_longer)?;
    options.trace = flag("trace", &how.trace)?;
    options.lengths = flag("lengths", &how.lengths)?;
    if options.lengths && (options.fast || options.trace) {
        return Err(invalid("lengths", "it goes with neither fast nor trace"));
    }
    let pattern: Option<AnswerPattern> =
        how.pattern.map(|pattern| parsed("pattern", &pattern)).transpose()?;
    let mut grade = Grade::default();
    let call = Call::ABOUT_ONE.advising("allow_longer=True grades it with no proof");
    let reason = ask(py, setting, &rules, call, |solver| {
        let mut reply = Reply::new(answer);
        reply.labels = &labels;
        reply.pattern = pattern.as_ref();
        solver.grade_reply(&board, &reply, &options, &mut grade)?;
        Ok(solver.reason(&board, &reply, &options, &grade, "notation"))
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
        reason,
        mistakes: grade.mistakes.iter().map(|mistake| mistake.number).collect(),
    })
}

/// The board after the moves: as text, rows or tiles, whichever it was given as.
#[pyfunction]
pub fn play<'py>(board: &Value<'py>, setting: &Setting, moves: &Value) -> PyResult<Value<'py>> {
    let py = board.py();
    let given = given::board("board", board)?;
    let Puzzle { board: start, labels, rules, .. } = setting.puzzle("board", &given)?;
    let moves = moves_from(&start, moves)?;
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
pub fn legal_moves(board: &Value, setting: &Setting) -> PyResult<String> {
    let Puzzle { board, rules, .. } = setting.read(board)?;
    Ok(Moves::from_iter(rules.legal_moves(&board)).to_string())
}

#[pyfunction]
pub fn solvable(board: &Value, setting: &Setting) -> PyResult<bool> {
    let Puzzle { board, rules, .. } = setting.read(board)?;
    Ok(rules.is_solvable(&board))
}
