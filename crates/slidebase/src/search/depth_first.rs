//! The depth-first loop that every heuristic shares.
//!
//! It expands a batch of nodes at a time, so that their cache misses overlap. The stack holds the open
//! nodes in the order of their paths, the first on top, so the solution that sorts first is still found.

use super::{heuristic::Descent, pruner::PRUNED};
use crate::{
    puzzle::{Board, Metric, Move, Size, Slide},
    table::{Error, Result},
};

/// The most nodes that are expanded at a time.
pub(super) const BATCH: usize = 32;
/// Room for the steps from a batch. Any `u8` can index it, so no index needs a check.
pub(super) const STEPS: usize = 256;

/// A heuristic's part in the loop: it lets only those children through that may be on a solution.
pub(super) trait Sieve {
    /// A board, with all that the heuristic keeps from move to move.
    type Position: Copy;

    /// So many nodes are expanded at a time.
    const WIDTH: usize = BATCH;

    /// The root's position. It may be `None` where the board needs more moves than the bound.
    fn start(&self, board: &Board, bound: u32) -> Result<Option<Self::Position>>;

    fn can_move(&self, position: &Self::Position, way: Move) -> bool;

    fn is_at_goal(&self, position: &Self::Position) -> bool;

    /// Runs now and then, for work that is too slow for every batch, such as looking for damage.
    fn check(&mut self, _open: &mut [Node<Self::Position>], _: &Descent) -> Result<()> {
        Ok(())
    }

    /// Pushes, in the order of the steps, the children that may still reach the goal within the bound.
    /// Gives the number of children that it tried.
    fn sift(
        &mut self,
        parents: &[Node<Self::Position>; BATCH],
        steps: &[Step],
        bound: u32,
        stack: &mut Vec<Node<Self::Position>>,
    ) -> Result<usize>;
}

/// A position, and how the search came to it.
#[derive(Clone, Copy)]
pub(super) struct Node<P> {
    pub position: P,
    /// As many of the first moves as fit, the first lowest. Each has its way in two bits, and above
    /// those the number of tiles that it pushes, less one.
    path: u64,
    bits_per_move: u8,
    pub depth: u16,
    /// The pruner's state after the path.
    state: u16,
}

impl<P> Node<P> {
    /// Adds to the path a step that pushes so many tiles. The caller moves them in the position.
    #[inline]
    pub fn advance(&mut self, step: Step, tiles: usize) {
        let code = u64::from(step.code) | (tiles as u64 - 1) << 2;
        self.path |= code.unbounded_shl(u32::from(self.bits_per_move) * u32::from(self.depth));
        self.depth += 1;
        self.state = step.state;
    }

    /// The moves that the path had room for.
    fn first_slides(&self) -> impl ExactSizeIterator<Item = Slide> {
        let bits = u32::from(self.bits_per_move);
        (0..(u64::BITS / bits).min(self.depth.into())).map(move |made| {
            let code = (self.path >> (bits * made)) as usize % (1 << bits);
            Slide { way: Move::of_code(code), tiles: (code >> 2) + 1 }
        })
    }

    fn note_lead(&self, bound: u32, descent: &Descent) {
        let moves = self.first_slides().flat_map(Slide::moves);
        descent.note_lead(moves, bound - u32::from(self.depth));
    }

    /// Notes that nothing before this node is left to search. Only a subtree's first note counts.
    fn note_reached(&self, descent: &Descent) {
        descent.reached.get_or_init(|| self.first_slides().flat_map(Slide::moves).collect());
    }
}

/// The bits that any move needs in a node's path.
fn bits_per_move(metric: Metric, size: Size) -> u8 {
    let most_tiles = metric.reach(size, 0, Move::Down).max(metric.reach(size, 0, Move::Right));
    2 + most_tiles.next_power_of_two().ilog2() as u8
}

/// A way for the blank to go from one node of the batch.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    /// The pruner's state after the step.
    state: u16,
    parent: u8,
    code: u8,
}

impl Step {
    pub fn way(self) -> Move {
        Move::of_code(self.code.into())
    }

    pub fn parent<P>(self, parents: &[Node<P>; BATCH]) -> &Node<P> {
        &parents[usize::from(self.parent) % BATCH]
    }

    /// Pushes the child that moves one tile. Gives its position, in which the caller makes the move.
    #[inline]
    pub fn push<'s, P: Copy>(
        self,
        parents: &[Node<P>; BATCH],
        stack: &'s mut Vec<Node<P>>,
    ) -> &'s mut P {
        let node = stack.push_mut(*self.parent(parents));
        node.advance(self, 1);
        &mut node.position
    }
}

/// The first solution of `bound` moves, given that there is none shorter. `state` is the pruner's state
/// after the moves that led to the board.
pub(super) fn descend(
    sieve: &mut impl Sieve,
    board: &Board,
    mut state: u16,
    mut bound: u32,
    descent: &Descent,
) -> Result<Option<Vec<Move>>> {
    let mut board = *board;
    let mut moves = Vec::new();
    // A node keeps only its first moves, so a far smaller search from where they end finds the next.
    while let Some(solved) = first_at_goal(sieve, &board, state, bound, descent)? {
        solved.note_reached(descent);
        for way in solved.first_slides().flat_map(Slide::moves) {
            board.slide(way);
            moves.push(way);
        }
        bound = u32::from(solved.depth) - solved.first_slides().len() as u32;
        state = 0;
        if bound == 0 {
            return Ok(Some(moves));
        }
    }
    if !moves.is_empty() && descent.is_wanted()? {
        return Err(Error::damaged("its estimates rule out a solution that was found"));
    }
    Ok(None)
}

/// The node at the end of the first solution. `None` where there is none, or it is no longer wanted.
fn first_at_goal<S: Sieve>(
    sieve: &mut S,
    board: &Board,
    state: u16,
    bound: u32,
    descent: &Descent,
) -> Result<Option<Node<S::Position>>> {
    let Some(position) = sieve.start(board, bound)? else { return Ok(None) };
    let bits_per_move = bits_per_move(descent.metric, board.size());
    let root = Node { position, path: 0, bits_per_move, depth: 0, state };
    if sieve.is_at_goal(&root.position) {
        return Ok(Some(root));
    }
    let mut stack = Vec::with_capacity(STEPS);
    stack.push(root);
    let mut parents = [root; BATCH];
    let mut steps = [Step::default(); STEPS];
    let mut first = None;
    let mut nodes = 0;
    let mut deepest = root;
    while !stack.is_empty() {
        if nodes >= descent.thresholds.between_checks {
            descent.count(std::mem::take(&mut nodes));
            std::mem::replace(&mut deepest, root).note_lead(bound, descent);
            let is_wanted = sieve.check(&mut stack, descent).and_then(|()| descent.is_wanted());
            if !is_wanted.inspect_err(|_| stack[stack.len() - 1].note_reached(descent))? {
                return Ok(None);
            }
        }

        let batch = stack.len().min(S::WIDTH);
        let below = stack.len() - batch;
        parents[..batch].copy_from_slice(&stack[below..]);
        stack.truncate(below);
        for parent in &parents[..batch] {
            if parent.depth > deepest.depth {
                deepest = *parent;
            }
        }

        let count = list_steps(sieve, &parents[..batch], descent, &mut steps);
        nodes += sieve.sift(&parents, &steps[..count], bound, &mut stack)? as u64;
        let solved = stack[below..].iter().rposition(|node| sieve.is_at_goal(&node.position));
        if let Some(index) = solved {
            // The nodes under this one sort later, and are dropped. Those above it may yet beat it.
            first = stack.drain(..=below + index).next_back();
        }
    }
    descent.count(nodes);
    deepest.note_lead(bound, descent);
    Ok(first)
}

/// Lists the steps that are legal and not pruned, the first last, and counts them. Each is written
/// and then kept or not, since a branch on it could not be predicted.
fn list_steps<S: Sieve>(
    sieve: &S,
    parents: &[Node<S::Position>],
    descent: &Descent,
    steps: &mut [Step; STEPS],
) -> usize {
    let mut count = 0u8;
    for (parent, node) in (0..).zip(parents) {
        for way in descent.order.moves().into_iter().rev() {
            let state = descent.pruner.after(node.state, way);
            steps[usize::from(count)] = Step { state, parent, code: way.code() as u8 };
            count += u8::from(sieve.can_move(&node.position, way) & (state != PRUNED));
        }
    }
    count.into()
}
