//! Depth-first search that expands many nodes at a time, so that their cache misses overlap.

use super::{heuristic::Descent, pruner::PRUNED};
use crate::{
    puzzle::{Board, Move},
    table::{Error, Result},
};

pub(super) const BATCH: usize = 32;
/// Room for the steps from a batch, which any `u8` can index.
pub(super) const STEPS: usize = 256;
const MOVES_KEPT: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Node<P> {
    pub position: P,
    /// The first moves, two bits each, the first lowest. A second, short search finds the rest.
    path: u64,
    pub depth: u16,
    /// The pruner's.
    state: u16,
}

impl<P> Node<P> {
    fn first_moves(&self) -> impl Iterator<Item = Move> {
        let count = MOVES_KEPT.min(self.depth.into());
        (0..count).map(|made| Move::of_code((self.path >> (2 * made)) as usize))
    }

    fn note_lead(&self, bound: u32, descent: &Descent) {
        descent.note_lead(self.first_moves(), bound - u32::from(self.depth));
    }
}

/// A move from one of the batch.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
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

    /// Pushes the child, and gives its position, which is still its parent's.
    pub fn push<'s, P: Copy>(
        self,
        parents: &[Node<P>; BATCH],
        stack: &'s mut Vec<Node<P>>,
    ) -> &'s mut P {
        let node = stack.push_mut(*self.parent(parents));
        node.path |= u64::from(self.code).unbounded_shl(2 * u32::from(node.depth));
        node.depth += 1;
        node.state = self.state;
        &mut node.position
    }
}

/// The tables' part in the search.
pub(super) trait Sieve {
    /// A board, with all that the tables keep from move to move.
    type Position: Copy;

    /// `None` where the board needs more moves than the bound.
    fn start(&self, board: &Board, bound: u32) -> Result<Option<Self::Position>>;

    fn can_move(&self, position: &Self::Position, way: Move) -> bool;

    fn is_at_goal(&self, position: &Self::Position) -> bool;

    /// Looks for damage now and then.
    fn check(&self, position: &Self::Position, descent: &Descent) -> Result<()>;

    /// Pushes, in order, the children that may still reach the goal within the bound.
    fn sift(
        &mut self,
        parents: &[Node<Self::Position>; BATCH],
        steps: &[Step],
        bound: u32,
        stack: &mut Vec<Node<Self::Position>>,
    );
}

/// As [`Heuristic::descend`](super::Heuristic::descend).
pub(super) fn descend(
    sieve: &mut impl Sieve,
    board: &Board,
    state: u16,
    bound: u32,
    descent: &Descent,
) -> Result<Option<Vec<Move>>> {
    let Some(position) = sieve.start(board, bound)? else { return Ok(None) };
    let root = Node { position, path: 0, depth: 0, state };
    let Some(solved) = first_at_goal(sieve, root, bound, descent)? else { return Ok(None) };
    let mut moves = Vec::from_iter(solved.first_moves());
    let left = u32::from(solved.depth) - moves.len() as u32;
    let Some(reached) = board.play(&moves).filter(|_| left > 0) else { return Ok(Some(moves)) };
    match descend(sieve, &reached, 0, left, descent)? {
        Some(rest) => moves.extend(rest),
        None if descent.is_wanted()? => {
            return Err(Error::damaged("its entries changed during a search"));
        }
        None => return Ok(None),
    }
    Ok(Some(moves))
}

/// The node of the first solution. The stack holds the open nodes by their paths, the first on top.
fn first_at_goal<S: Sieve>(
    sieve: &mut S,
    root: Node<S::Position>,
    bound: u32,
    descent: &Descent,
) -> Result<Option<Node<S::Position>>> {
    if sieve.is_at_goal(&root.position) {
        return Ok(Some(root));
    }
    let mut stack = vec![root];
    let mut parents = [root; BATCH];
    let mut steps = [Step::default(); STEPS];
    let mut first = None;
    let mut nodes = 0;
    let mut deepest = root;
    while !stack.is_empty() {
        let batch = stack.len().min(BATCH);
        let below = stack.len() - batch;
        parents[..batch].copy_from_slice(&stack[below..]);
        stack.truncate(below);

        for parent in &parents[..batch] {
            if parent.depth > deepest.depth {
                deepest = *parent;
            }
        }
        if nodes >= Descent::NODES_PER_CHECK {
            descent.count(std::mem::take(&mut nodes));
            std::mem::replace(&mut deepest, root).note_lead(bound, descent);
            sieve.check(&parents[0].position, descent)?;
            if !descent.is_wanted()? {
                return Ok(None);
            }
        }
        let count = list_steps(sieve, &parents[..batch], descent, &mut steps);
        nodes += count as u64;
        sieve.sift(&parents, &steps[..count], bound, &mut stack);
        let solved = stack[below..].iter().rposition(|node| sieve.is_at_goal(&node.position));
        if let Some(index) = solved {
            // All that is under it on the stack sorts later.
            first = stack.drain(..=below + index).next_back();
        }
    }
    descent.count(nodes);
    deepest.note_lead(bound, descent);
    Ok(first)
}

/// Lists the moves that are legal and not pruned, the first last, and counts them. Each is written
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
