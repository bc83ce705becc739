//! What the methods have in common. Each is given only boards that can reach the goal.

use slidebase::Move;

use crate::node::Node;

/// What a search has cost.
#[derive(Default)]
pub struct Effort {
    pub expanded: u64,
    pub peak_states: u64,
}

impl Effort {
    /// The board's neighbours. Asking for them is what counts as expanding a node.
    pub fn expand(&mut self, board: Node) -> impl Iterator<Item = (Move, Node)> + use<> {
        self.expanded += 1;
        Move::ALL.into_iter().filter_map(move |way| Some((way, board.step(way)?)))
    }

    pub fn holding(&mut self, states: usize) {
        self.peak_states = self.peak_states.max(states as u64);
    }
}

/// The moves to `end`, from the move by which each board was reached; the start has none.
pub fn trace(end: Node, reached_by: impl Fn(&Node) -> Option<Move>) -> Vec<Move> {
    let back = |board: &Node| board.step(reached_by(board)?.opposite());
    let mut moves: Vec<Move> =
        std::iter::successors(Some(end), back).filter_map(|board| reached_by(&board)).collect();
    moves.reverse();
    moves
}
