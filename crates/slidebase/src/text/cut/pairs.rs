//! Under `pairs`, puts each start with its goal.

use super::piece::{Piece, Pieces, Place};
use crate::{support::ParseError, text::parse::label::Role};

#[derive(Default)]
pub struct Pairing {
    /// The start that waits for its goal, and what its label called it.
    start: Option<(Place, Option<Role>)>,
}

impl Pairing {
    pub fn is_idle(&self) -> bool {
        self.start.is_none()
    }

    /// Takes half of a pair.
    pub fn push(&mut self, place: Place, role: Option<Role>, pieces: &mut Pieces) {
        let Some((start, start_role)) = self.start.take() else {
            self.start = Some((place, role));
            return;
        };
        if start_role == Some(Role::Goal) || role == Some(Role::Start) {
            let cause = "the labels do not show a start followed by its goal; put the start first";
            pieces.push(without_goal(start, cause));
        } else {
            pieces.push(Piece::Pair(start, place));
        }
    }

    /// Says that no goal will come for the last start.
    pub fn end(&mut self, pieces: &mut Pieces) {
        if let Some((start, _)) = self.start.take() {
            pieces.push(without_goal(start, "this start has no goal after it, which a pair needs"));
        }
    }
}

fn without_goal(start: Place, cause: &str) -> Piece {
    let goal = Place::broken(start.line, ParseError::new(cause));
    Piece::Pair(start, goal)
}
