//! The questions about one board: its solution, its distance, and a hint.

use super::setup::Solver;
use crate::{
    puzzle::{Board, Move, Moves, Order, Pushes, Slide},
    table::Result,
};

/// What [`Solver::hint`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The moves left.
    pub distance: u32,
    /// Every move that keeps to a shortest solution, in the solver's order. Empty at the goal.
    pub next: Vec<Move>,
    /// The same moves, with the number of tiles that each pushes. In multi-tile moves, one way may have several.
    pub slides: Vec<Slide>,
}

/// A board's distance, and the moves that keep to a shortest solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BestMoves {
    pub(super) distance: u32,
    pub(super) pushes: Pushes,
}

impl BestMoves {
    /// [`slides`](Self::slides) gives a slide of more tiles as one of so many.
    pub const MOST_TILES: usize = Pushes::MOST_TILES;

    /// The moves left.
    pub fn distance(self) -> u32 {
        self.distance
    }

    /// Whether this move is one of the best.
    pub fn contains(self, way: Move) -> bool {
        self.pushes.contains(way)
    }

    /// The best moves, sorted by `order`. There are none at the goal.
    pub fn in_order(self, order: Order) -> impl Iterator<Item = Move> + Clone {
        order.moves().into_iter().filter(move |&way| self.contains(way))
    }

    /// The same moves, with the number of tiles that each pushes.
    pub fn slides(self, order: Order) -> impl Iterator<Item = Slide> + Clone {
        self.pushes.in_order(order)
    }
}

impl Solver<'_> {
    /// The shortest solution that sorts first in the solver's order.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn solve(&self, board: &Board) -> Result<Option<Moves>> {
        self.ask(board, |probe| {
            let mut moves = Vec::with_capacity(32);
            probe.solve(board, self.order, |way| moves.push(way))?;
            Ok(moves.into())
        })
    }

    /// The length of a shortest solution.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn distance(&self, board: &Board) -> Result<Option<u32>> {
        self.ask(board, |probe| probe.distance(board))
    }

    /// The moves left, and every best next move.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn hint(&self, board: &Board) -> Result<Option<Hint>> {
        self.ask(board, |probe| {
            let distance = probe.distance(board)?;
            let nearer = probe.nearer(board, distance, self.order)?;
            let slides = Vec::from_iter(nearer.into_iter().map(|(slide, _)| slide));
            let mut next = Vec::from_iter(slides.iter().map(|slide| slide.way));
            next.dedup();
            Ok(Hint { distance, next, slides })
        })
    }

    pub(super) fn best_moves_of(&self, board: &Board) -> Result<Option<BestMoves>> {
        self.ask(board, |probe| {
            let distance = probe.distance(board)?;
            let mut pushes = Pushes::default();
            for (slide, _) in probe.nearer(board, distance, Order::default())? {
                pushes.add(slide);
            }
            Ok(BestMoves { distance, pushes })
        })
    }
}
