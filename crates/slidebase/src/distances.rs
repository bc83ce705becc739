//! The seam between kinds of table and everything that is asked of them.

use crate::{Board, Move, Order, error::Result};

/// Something that knows how far boards are from its goal. It is asked only about boards that can
/// reach that goal.
pub(crate) trait Distances {
    fn distance(&self, board: &Board) -> Result<u32>;

    /// Whether `next`, a neighbour of a board at `distance`, is one move nearer.
    fn is_nearer(&self, next: &Board, distance: u32) -> Result<bool>;

    /// The answer, where this kind of table has a quicker way to it than trying each neighbour.
    fn direct_answer(&self, board: &Board, order: Order) -> Result<Option<Vec<Move>>>;
}
