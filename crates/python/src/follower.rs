//! The engine of `Follower`: a board in play, with hints that always reach the goal.

use pyo3::prelude::*;
use slidebase::{
    Puzzle,
    raw::{self, Labels},
};

use crate::{
    moves::moves_from,
    one::effort_of,
    running::{Call, ask},
    setting::Setting,
    values::{Value, invalid},
};

#[pyclass(module = "slidebase._engine")]
pub struct Follower {
    follower: raw::Follower,
    labels: Labels,
    setting: Py<Setting>,
}

#[pymethods]
impl Follower {
    #[new]
    fn new(py: Python, board: &Value, setting: Py<Setting>, effort: &Value) -> PyResult<Self> {
        let Puzzle { board, rules, labels, .. } = setting.get().read(board)?;
        let effort = effort_of(effort)?;
        let follower = ask(py, setting.get(), &rules, Call::ABOUT_ONE, |solver| {
            raw::Follower::new(&solver, &board, effort)
        })?;
        let follower = follower.ok_or_else(|| invalid("board", "it cannot reach the goal"))?;
        Ok(Self { follower, labels, setting })
    }

    fn board(&self) -> Vec<Vec<u16>> {
        let shown = |row: &[u8]| row.iter().map(|&tile| self.labels.of(tile)).collect();
        self.follower.board().rows().map(shown).collect()
    }

    fn moves(&self) -> String {
        self.setting.get().write(self.follower.board(), &self.labels, self.follower.moves())
    }

    fn hint(&self) -> Option<String> {
        let moves = Vec::from_iter(self.follower.hint()?.moves());
        Some(self.setting.get().write(self.follower.board(), &self.labels, &moves))
    }

    fn legal_moves(&self) -> Vec<String> {
        let board = self.follower.board();
        let written = |way| self.setting.get().write(board, &self.labels, &[way]);
        self.follower.rules().legal_moves(board).map(written).collect()
    }

    fn length(&self) -> u32 {
        self.follower.length()
    }

    fn is_shortest(&self) -> bool {
        self.follower.is_shortest()
    }

    fn play(&mut self, py: Python, moves: &Value) -> PyResult<()> {
        let setting = self.setting.get();
        let notation = setting.notation.with_labels(&self.labels);
        let moves = moves_from(self.follower.board(), notation, moves)?;
        let rules = self.follower.rules().clone();
        let call = Call::ABOUT_ONE.blaming("moves");
        ask(py, setting, &rules, call, |solver| self.follower.play(&solver, &moves))
    }

    fn prove(&mut self, py: Python) -> PyResult<()> {
        let rules = self.follower.rules().clone();
        ask(py, self.setting.get(), &rules, Call::ABOUT_ONE, |solver| self.follower.prove(&solver))
    }
}
