//! Random boards, and audits.

use pyo3::prelude::*;
use slidebase::{
    Error, Population, Rules, SampleOptions, Sampler, Solver,
    raw::{Audit, Estimated, Split},
};

use crate::{
    batch::Batch,
    running::{Call, ask},
    setting::Setting,
    values::{Value, parsed},
};

/// `_many.Drawing`.
#[derive(FromPyObject)]
pub struct Drawing {
    count: u64,
    seed: u64,
    depths: Option<(u32, u32)>,
    walk: Option<u32>,
    #[pyo3(from_py_with = split_of)]
    split: Option<Split>,
    per_depth: bool,
    unsolvable: bool,
    distinct: bool,
    up_to: bool,
    pub blamed: String,
}

fn split_of(value: &Value) -> PyResult<Option<Split>> {
    (!value.is_none()).then(|| parsed("split", value)).transpose()
}

impl Drawing {
    pub fn call(&self) -> Call<'_> {
        Call::about_many(&self.blamed)
    }

    pub fn options(&self, solver: &Solver) -> Result<SampleOptions, Error> {
        let mut options = SampleOptions::default();
        options.count = self.count;
        options.seed = self.seed;
        options.distinct = self.distinct;
        options.up_to = self.up_to;
        options.split = self.split;
        options.population = match self.depths {
            Some((first, last)) if self.per_depth => Population::AtEachDistance(first..=last),
            Some((first, last)) => Population::AtDistance(first..=last),
            None if self.per_depth => Population::at_every_distance(solver)?,
            None if self.unsolvable => Population::Unsolvable,
            None => self.walk.map_or(Population::Solvable, Population::Walk),
        };
        Ok(options)
    }
}

#[pyfunction]
pub fn random_boards(py: Python, setting: &Setting, drawing: Drawing) -> PyResult<Vec<Vec<u16>>> {
    let rules = setting.rules(setting.size)?;
    let mut tiles = Vec::new();
    ask(py, setting, &rules, drawing.call(), |solver| {
        Sampler::new(&solver, &drawing.options(&solver)?)?.fill(usize::MAX, &mut tiles)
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
