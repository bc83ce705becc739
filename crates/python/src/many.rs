//! Questions about many boards at once.

use pyo3::{prelude::*, types::PyByteArray};
use slidebase::{
    Boards, Error, Move, Population, Rules, SampleOptions, Sampler, Solver,
    raw::{Audit, BestMoves, Estimated},
};

use crate::{
    batch::{Batch, Bytes},
    running::{Call, ask},
    setting::Setting,
};

/// Large blocks are asked in parts, which bounds both the memory and the wait for Ctrl-C.
const TILES_AT_ONCE: usize = 8 << 20;

/// Fills `N` bytes for each board, by a block question.
fn label<'py, T: Send, const N: usize>(
    py: Python<'py>,
    batch: &Batch,
    setting: &Setting,
    question: impl Fn(&Solver, Boards, &mut Vec<T>) -> Result<(), Error> + Sync,
    bytes: impl Fn(&T) -> [u8; N] + Sync,
) -> Bytes<'py> {
    let boards = py.detach(|| batch.boards())?;
    let count = TILES_AT_ONCE / boards.size().cells();
    PyByteArray::new_with(py, N * boards.len(), |labels| {
        let mut answers = Vec::new();
        let parts = labels.as_chunks_mut().0.chunks_mut(count);
        for (boards, labels) in boards.chunks(count).zip(parts) {
            ask(py, setting, &batch.rules, Call::about_many("boards"), |solver| {
                question(&solver, boards, &mut answers)?;
                for (label, answer) in labels.iter_mut().zip(&answers) {
                    *label = bytes(answer);
                }
                Ok(())
            })?;
        }
        Ok(())
    })
}

#[pyfunction]
pub fn distances<'py>(py: Python<'py>, batch: &Batch, setting: &Setting) -> Bytes<'py> {
    let bytes =
        |distance: &Option<u32>| distance.map_or(-1, |distance| distance as i16).to_ne_bytes();
    label(py, batch, setting, |solver, boards, found| solver.distances(boards, found), bytes)
}

#[pyfunction]
pub fn best_moves<'py>(py: Python<'py>, batch: &Batch, setting: &Setting) -> Bytes<'py> {
    let bytes = |best: &Option<BestMoves>| {
        Move::ALL.map(|way| u8::from(best.is_some_and(|best| best.contains(way))))
    };
    label(py, batch, setting, |solver, boards, found| solver.best_moves(boards, found), bytes)
}

/// `_many.Drawing`.
#[derive(FromPyObject)]
pub struct Drawing {
    count: u64,
    seed: u64,
    depths: Option<(u32, u32)>,
    per_depth: bool,
    unsolvable: bool,
    distinct: bool,
    up_to: bool,
    blamed: String,
}

#[pyfunction]
pub fn random_boards(py: Python, setting: &Setting, drawing: Drawing) -> PyResult<Vec<Vec<u16>>> {
    let rules = setting.rules(setting.size)?;
    let mut options = SampleOptions::default();
    options.count = drawing.count;
    options.seed = drawing.seed;
    options.distinct = drawing.distinct;
    options.up_to = drawing.up_to;
    let mut tiles = Vec::new();
    ask(py, setting, &rules, Call::about_many(&drawing.blamed), |solver| {
        options.population = match drawing.depths {
            Some((first, last)) if drawing.per_depth => Population::AtEachDistance(first..=last),
            Some((first, last)) => Population::AtDistance(first..=last),
            None if drawing.per_depth => {
                Population::AtEachDistance(1..=solver.histogram()?.len() as u32 - 1)
            }
            None if drawing.unsolvable => Population::Unsolvable,
            None => Population::Solvable,
        };
        Sampler::new(&solver, &options)?.fill(usize::MAX, &mut tiles)
    })?;
    Ok(tiles.chunks(rules.size().cells()).map(|tiles| shown(tiles, &rules)).collect())
}

#[pyfunction]
pub fn greatest_distance(py: Python, setting: &Setting) -> PyResult<usize> {
    let rules = setting.rules(setting.size)?;
    ask(py, setting, &rules, Call::about_many("table"), |solver| Ok(solver.histogram()?.len() - 1))
}

fn shown(tiles: &[u8], rules: &Rules) -> Vec<u16> {
    tiles.iter().map(|&tile| rules.number_of(tile)).collect()
}

/// Most fields of `_many.Audit`.
#[derive(IntoPyObject)]
pub struct Audited {
    boards: u64,
    complete: bool,
    overestimates: u64,
    counterexample: Option<Vec<u16>>,
    inconsistent_pair: Option<[Vec<u16>; 2]>,
    mean_estimate: f64,
    mean_distance: f64,
}

/// `estimates` has one for each board. Those of unsolvable boards are passed over.
#[pyfunction]
pub fn audit(
    py: Python,
    batch: &Batch,
    estimates: Vec<f64>,
    setting: &Setting,
) -> PyResult<Audited> {
    let rules = &batch.rules;
    let boards = batch.boards()?;
    let report = ask(py, setting, rules, Call::about_many("heuristic"), |solver| {
        let mut audit = Audit::new(rules.clone());
        let mut distances = Vec::new();
        solver.distances(boards, &mut distances)?;
        for ((board, distance), estimate) in boards.iter().zip(distances).zip(estimates) {
            if let Some(distance) = distance {
                audit.add(&board, distance, estimate)?;
            }
        }
        Ok(audit.report())
    })?;
    let numbers = |seen: Estimated| shown(seen.board.tiles(), rules);
    Ok(Audited {
        boards: report.all.boards,
        complete: report.complete,
        overestimates: report.overestimates,
        counterexample: report.counterexample.map(numbers),
        inconsistent_pair: report.inconsistent_pair.map(|pair| pair.map(numbers)),
        mean_estimate: report.all.estimate,
        mean_distance: report.all.distance,
    })
}

/// The numbers that the goal's tiles show, with 0 for the blank, and its rows and columns.
#[pyfunction]
pub fn goal_numbers(setting: &Setting) -> PyResult<(Vec<u16>, (usize, usize))> {
    let rules = setting.rules(setting.size)?;
    Ok((shown(rules.goal().tiles(), &rules), (rules.size().rows(), rules.size().cols())))
}
