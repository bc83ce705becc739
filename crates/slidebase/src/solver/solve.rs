//! The questions about one board: its solution, its distance, and a hint.

use super::{setup::Solver, token::Subject};
use crate::{
    plan::Probe,
    puzzle::{Board, Move, Moves, Order, Pushes, Slide},
    search::Place,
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
    /// The shortest solution that sorts first in the solver's order, or any for [`Order::ANY`].
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn solve(&self, board: &Board) -> Result<Option<Moves>> {
        self.ask_resumably(board, self.ties, |probe, place| {
            Ok(probe.solve(board, self.ties, place)?.into())
        })
    }

    /// The length of a shortest solution.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn distance(&self, board: &Board) -> Result<Option<u32>> {
        self.ask_resumably(board, Order::ANY, |probe, place| probe.distance_from(board, place))
    }

    /// Puts a question that goes on from the solver's token, and gives a new token if it ends early.
    #[inline]
    fn ask_resumably<T>(
        &self,
        board: &Board,
        order: Order,
        question: impl Fn(&Probe, &mut Place) -> Result<T>,
    ) -> Result<Option<T>> {
        let subject = Subject { board, rules: self.rules(), order };
        let from =
            self.resume.map(|token| subject.read_token(token)).transpose()?.unwrap_or_default();
        let mut place = from.clone();
        let answer = self.ask(board, |probe| {
            // A short trial may have come before this search.
            place.clone_from(&from);
            question(probe, &mut place)
        });
        answer.map_err(|error| subject.with_token(error, place))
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
