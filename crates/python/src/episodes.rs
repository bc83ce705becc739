//! The engine of `slidebase.gym`: boards in play, and the boards that they start again from.

use pyo3::{prelude::*, types::PyByteArray};
use slidebase::{
    Move,
    raw::{self, Starts},
};

use crate::{
    batch::Batch,
    given,
    labels::length_bytes,
    many::Drawing,
    running::{Call, ask},
    setting::Setting,
    values::{Value, invalid, refused, whole},
};

type Array<'py> = Bound<'py, PyByteArray>;

#[pyclass(module = "slidebase._engine")]
pub struct Episodes {
    episodes: raw::Episodes,
    starts: Starts,
    /// The arguments to name where there is no board to start from.
    blamed: String,
    #[pyo3(get)]
    setting: Py<Setting>,
    /// Whether a table has every distance.
    #[pyo3(get)]
    has_distances: bool,
}

/// `N` bytes for each item, in the machine's own order.
fn array<const N: usize>(
    py: Python<'_>,
    items: impl ExactSizeIterator<Item = [u8; N]>,
) -> PyResult<Array<'_>> {
    PyByteArray::new_with(py, N * items.len(), |bytes| {
        for (place, item) in bytes.as_chunks_mut().0.iter_mut().zip(items) {
            *place = item;
        }
        Ok(())
    })
}

fn reward(outcome: raw::Outcome) -> f64 {
    if outcome.is_counted { -1.0 } else { 0.0 }
}

/// The places of the episodes whose flag is set.
fn flagged(flags: &[u8]) -> Vec<usize> {
    Vec::from_iter((0..flags.len()).filter(|&episode| flags[episode] != 0))
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(
        py: Python,
        setting: Py<Setting>,
        drawing: Drawing,
        count: usize,
        most_steps: Option<u64>,
    ) -> PyResult<Self> {
        let rules = setting.get().rules(setting.get().size)?;
        let has_distances = ask(py, setting.get(), &rules, Call::about_many("goal"), |solver| {
            Ok(!solver.plan().needs_search())
        })?;
        let mut episodes = Self {
            starts: Starts::new(rules.size(), Default::default()),
            episodes: raw::Episodes::new(rules, count, most_steps),
            blamed: String::new(),
            setting,
            has_distances,
        };
        episodes.draw_from(py, drawing)?;
        Ok(episodes)
    }

    fn __deepcopy__(&self, py: Python, _memo: &Value) -> Self {
        Self {
            episodes: self.episodes.clone(),
            starts: self.starts.clone(),
            blamed: self.blamed.clone(),
            setting: self.setting.clone_ref(py),
            has_distances: self.has_distances,
        }
    }

    /// Changes what later episodes start from. It draws one board, so that it fails now where there is none.
    fn draw_from(&mut self, py: Python, drawing: Drawing) -> PyResult<()> {
        let rules = self.episodes.rules();
        self.starts = ask(py, self.setting.get(), rules, drawing.call(), |solver| {
            let mut starts = Starts::new(rules.size(), drawing.options(&solver)?);
            starts.prepare(&solver, 1)?;
            Ok(starts)
        })?;
        self.blamed = drawing.blamed;
        Ok(())
    }

    fn reseed(&mut self, seed: u64) {
        self.starts.reseed(seed);
    }

    /// Gives a random board to each episode whose flag is set.
    fn restart(&mut self, py: Python, flags: &[u8]) -> PyResult<()> {
        let chosen = flagged(flags);
        if self.starts.ready() < chosen.len() {
            let call = Call::about_many(&self.blamed);
            ask(py, self.setting.get(), self.episodes.rules(), call, |solver| {
                self.starts.prepare(&solver, chosen.len())
            })?;
        }
        self.episodes.restart(&chosen, self.starts.take(chosen.len()));
        Ok(())
    }

    /// Gives the next of these boards to each episode whose flag is set.
    fn restart_from(&mut self, flags: &[u8], batch: &Batch) -> PyResult<()> {
        let chosen = flagged(flags);
        let boards = batch.boards()?;
        let size = self.episodes.rules().size();
        if (boards.len(), boards.size()) != (chosen.len(), size) {
            let found = format!("{} of {}", boards.len(), boards.size());
            let cause = format!("expected {} of {size}, not {found}", chosen.len());
            return Err(invalid("boards", cause));
        }
        self.episodes.restart(&chosen, boards);
        Ok(())
    }

    /// Gives this board to the first episode.
    fn restart_one(&mut self, board: &Value) -> PyResult<()> {
        let size = self.episodes.rules().size();
        let goal = self.setting.get().target(Some(size))?;
        let puzzle = given::board("board", board)?.puzzle_for(&goal, Some(size));
        let board = puzzle.map_err(|error| refused("board", &error))?.board;
        self.episodes.restart(&[0], (&board).into());
        Ok(())
    }

    /// Steps the first episode, and gives its reward and whether it is solved.
    fn step_one(&mut self, action: &Value) -> PyResult<(f64, bool)> {
        let way = Move::ALL[whole("action", action, 0, 3)? as usize];
        let outcome = self.episodes.step(0, way);
        Ok((reward(outcome), outcome.is_solved))
    }

    /// Takes a number from 0 to 3 for each episode. Gives their rewards as `float64`, and flags for those
    /// that are solved and those that are out of steps.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: &[u8],
    ) -> PyResult<(Array<'py>, Array<'py>, Array<'py>)> {
        let step = |(episode, &action)| self.episodes.step(episode, Move::ALL[usize::from(action)]);
        let outcomes = Vec::from_iter(actions.iter().enumerate().map(step));
        Ok((
            array(py, outcomes.iter().map(|&outcome| reward(outcome).to_ne_bytes()))?,
            array(py, outcomes.iter().map(|outcome| [outcome.is_solved.into()]))?,
            array(py, outcomes.iter().map(|outcome| [outcome.is_out_of_steps.into()]))?,
        ))
    }

    /// The numbers on each board's tiles, as `int32`.
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        let rules = self.episodes.rules();
        let tiles = self.episodes.boards().all_tiles().iter();
        array(py, tiles.map(|&tile| i32::from(rules.number_of(tile)).to_ne_bytes()))
    }

    fn legal_masks<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        array(py, self.episodes.legal_masks().map(|mask| mask.map(u8::from)))
    }

    /// Only where it `has_distances`.
    fn distances<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        let mut distances = Vec::new();
        ask(py, self.setting.get(), self.episodes.rules(), Call::LOOK_UP, |solver| {
            solver.distances(self.episodes.boards(), &mut distances)
        })?;
        array(py, distances.into_iter().map(length_bytes))
    }

    /// That of the first episode.
    fn distance(&self, py: Python) -> PyResult<i64> {
        let distance =
            ask(py, self.setting.get(), self.episodes.rules(), Call::LOOK_UP, |solver| {
                solver.distance(&self.episodes.boards().board(0))
            })?;
        Ok(distance.map_or(-1, i64::from))
    }
}
