//! An answer for each board of a batch.

use std::ops::Range;

use pyo3::{
    exceptions::PyBaseException,
    prelude::*,
    types::{PyByteArray, PyList},
};
use slidebase::{
    Boards, Error, Move, Solver,
    raw::{Answers, BestMoves, Cost},
};

use crate::{
    batch::Batch,
    grading::{Grader, Grading},
    one::{effort_if_fast, solution},
    running::{Call, ask},
    setting::Setting,
    values::{Value, invalid},
};

/// The answers that were finished. After an error, also that error and a flag for each board that has its answer.
type Kept<'py, T> = (T, Option<(Py<PyBaseException>, Bound<'py, PyByteArray>)>);

/// Puts a question to each part of the batch, given as its boards' places.
fn ask_each<'py, T: Send>(
    py: Python<'py>,
    batch: &Batch,
    setting: &Setting,
    cost: Cost,
    question: impl Fn(&Solver, Range<usize>, &mut Vec<T>) -> Result<(), Error> + Sync,
) -> Kept<'py, impl Iterator<Item = T>> {
    let mut answers = Vec::new();
    answers.resize_with(batch.__len__(), || None);
    let result = ask(py, setting, &batch.rules, Call::about_many("boards"), |solver| {
        solver.ask_each(&mut answers, cost, |places, found| question(&solver, places, found))
    });
    let failure = result.err().map(|error| {
        let flags = Vec::from_iter(answers.iter().map(|answer| u8::from(answer.is_some())));
        (error.into_value(py), PyByteArray::new(py, &flags))
    });
    (answers.into_iter().flatten(), failure)
}

type Labelled<'py> = PyResult<Kept<'py, Bound<'py, PyByteArray>>>;
type Listed<'py> = PyResult<Kept<'py, Bound<'py, PyList>>>;

/// Gives `N` bytes for each board, by a block question.
fn label<'py, T, const N: usize>(
    py: Python<'py>,
    batch: &Batch,
    setting: &Setting,
    cost: Cost,
    question: impl Fn(&Solver, Boards, &mut Vec<T>) -> Result<(), Error> + Sync,
    bytes: impl Fn(T) -> [u8; N] + Sync,
) -> Labelled<'py> {
    let boards = py.detach(|| batch.boards())?;
    let (labels, failure) = ask_each(py, batch, setting, cost, |solver, places, labels| {
        let mut answers = Vec::with_capacity(places.len());
        let result = question(solver, boards.slice(places), &mut answers);
        labels.extend(answers.into_iter().map(&bytes));
        result
    });
    Ok((PyByteArray::new(py, Vec::from_iter(labels).as_flattened()), failure))
}

/// As NumPy's `int16`, with -1 for unsolvable.
pub fn length_bytes(length: Option<u32>) -> [u8; 2] {
    length.map_or(-1, |length| length as i16).to_ne_bytes()
}

#[pyfunction]
pub fn distances<'py>(py: Python<'py>, batch: &Batch, setting: &Setting) -> Labelled<'py> {
    let question = |solver: &Solver, boards: Boards, found: &mut _| solver.distances(boards, found);
    label(py, batch, setting, Cost::Search, question, length_bytes)
}

#[pyfunction]
pub fn lower_bounds<'py>(py: Python<'py>, batch: &Batch, setting: &Setting) -> Labelled<'py> {
    let question =
        |solver: &Solver, boards: Boards, found: &mut _| solver.lower_bounds(boards, found);
    label(py, batch, setting, Cost::LookUp, question, length_bytes)
}

#[pyfunction]
pub fn best_moves<'py>(py: Python<'py>, batch: &Batch, setting: &Setting) -> Labelled<'py> {
    let question =
        |solver: &Solver, boards: Boards, found: &mut _| solver.best_moves(boards, found);
    let bytes = |best: Option<BestMoves>| {
        Move::ALL.map(|way| u8::from(best.is_some_and(|best| best.contains(way))))
    };
    label(py, batch, setting, Cost::Search, question, bytes)
}

#[pyfunction]
pub fn solutions<'py>(
    py: Python<'py>,
    batch: &Batch,
    setting: &Setting,
    fast: &Value,
    effort: Option<&Value>,
) -> Listed<'py> {
    let effort = effort_if_fast(fast, effort)?;
    let boards = py.detach(|| batch.boards())?;
    let written = |place: usize, moves: &[Move]| {
        let board = boards.board(place);
        setting.write(&board, &batch.labels_of(place, &board), moves)
    };
    let (texts, failure) = ask_each(py, batch, setting, Cost::Search, |solver, places, texts| {
        if effort.is_some() {
            for place in places {
                let moves = solution(solver, &boards.board(place), effort)?;
                texts.push(moves.map(|moves| written(place, &moves)));
            }
            return Ok(());
        }
        let mut answers = Answers::default();
        let result = solver.answers(boards.slice(places.clone()), &mut answers);
        for (place, answer) in places.zip(answers.iter()) {
            texts.push(answer.map(|answer| written(place, &Vec::from_iter(answer.moves()))));
        }
        result
    });
    Ok((PyList::new(py, Vec::from_iter(texts))?, failure))
}

#[pyfunction]
pub fn grades<'py>(
    py: Python<'py>,
    batch: &Batch,
    setting: &Setting,
    answers: Vec<String>,
    how: Grading,
) -> Listed<'py> {
    let grader = Grader::new(setting, how)?;
    let boards = py.detach(|| batch.boards())?;
    if answers.len() != boards.len() {
        let cause = format!("expected {}, one for each board, not {}", boards.len(), answers.len());
        return Err(invalid("answers", cause));
    }
    let (grades, failure) = ask_each(py, batch, setting, Cost::Search, |solver, places, grades| {
        for place in places {
            let board = boards.board(place);
            let labels = batch.labels_of(place, &board);
            grades.push(grader.grade(solver, &board, &labels, &answers[place])?);
        }
        Ok(())
    });
    Ok((PyList::new(py, Vec::from_iter(grades))?, failure))
}
