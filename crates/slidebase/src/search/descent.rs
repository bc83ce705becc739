//! Depth-first search on the larger of the board's estimate and its mirror's.
//!
//! Neighbours' estimates can differ by more than one, so the only pruning by them is against the bound.

use super::{
    heuristic::{Descent, Heuristic},
    pruner::PRUNED,
};
use crate::{
    puzzle::{Board, Move},
    table::{
        Error, Result,
        patterns::{Lookup, PatternTables, Placed},
    },
};

/// Nodes are expanded so many at a time, so that their cache misses overlap.
const BATCH: usize = 32;
/// Damage can make a search endless, so a long one pays for the checksum, once for the table.
const NODES_BEFORE_CHECKSUM: u64 = 1 << 25;
const MOVES_KEPT: usize = 32;

#[derive(Clone, Copy, Default)]
struct Node {
    placed: Placed,
    /// The first moves, two bits each, the first lowest. A second, short search finds the rest.
    path: u64,
    depth: u16,
    state: u16,
}

/// A move from one of the batch, and what is known of it so far.
#[derive(Clone, Copy, Default)]
struct Child {
    lookups: [Lookup; 2],
    entries: [u8; 2],
    state: u16,
    parent: u8,
    code: u8,
}

/// Room for the children of a batch, which any `u8` can index.
type Children = [Child; 256];

impl Child {
    fn way(&self) -> Move {
        Move::of_code(self.code.into())
    }

    fn parent<'p>(&self, parents: &'p [Node; BATCH]) -> &'p Node {
        &parents[usize::from(self.parent) % BATCH]
    }
}

impl PatternTables<'_> {
    /// The node of the first solution. The stack holds the open nodes by their paths, the first on top.
    fn first_at_goal(&self, root: Node, bound: u32, descent: &Descent) -> Result<Option<Node>> {
        let goal = self.place(&self.indexer.goal)?.tiles;
        if root.placed.tiles == goal {
            return Ok(Some(root));
        }
        let mut stack = vec![root];
        let mut parents = [root; BATCH];
        let mut children = [Child::default(); _];
        let mut sifted = [Child::default(); _];
        let mut first = None;
        let mut nodes = 0;
        while !stack.is_empty() {
            let batch = stack.len().min(BATCH);
            parents[..batch].copy_from_slice(&stack[stack.len() - batch..]);
            stack.truncate(stack.len() - batch);

            if nodes >= Descent::NODES_PER_CHECK
                && !self.may_go_on(&parents[0], std::mem::take(&mut nodes), descent)?
            {
                return Ok(None);
            }
            let count = self.expand(&parents[..batch], descent, &mut children);
            nodes += count as u64;
            let count = self.sift(0, &parents, &children[..count], &mut sifted, bound);
            let survivors = if self.indexer.has_mirror() {
                let count = self.sift(1, &parents, &sifted[..count], &mut children, bound);
                &children[..count]
            } else {
                &sifted[..count]
            };
            for child in survivors {
                let node = stack.push_mut(*child.parent(&parents));
                self.advance(node, child);
                if node.placed.sums[0] == 0 && node.placed.tiles == goal {
                    // All that is on the stack sorts later; the survivors still to come sort earlier.
                    first = Some(*node);
                    stack.clear();
                }
            }
        }
        descent.count(nodes);
        Ok(first)
    }

    /// Counts nodes, and looks for damage and for a reason to stop.
    fn may_go_on(&self, node: &Node, nodes: u64, descent: &Descent) -> Result<bool> {
        self.check(&node.placed)?;
        if descent.count(nodes) >= NODES_BEFORE_CHECKSUM || self.checksum.is_computed() {
            self.checksum.check(self.entries)?;
        }
        descent.is_wanted()
    }

    /// Lists the moves that are legal and not pruned, the first last, and counts them. Each is written
    /// and then kept or not, since a branch on it could not be predicted.
    fn expand(&self, parents: &[Node], descent: &Descent, children: &mut Children) -> usize {
        let mut count = 0u8;
        for (parent, node) in (0..).zip(parents) {
            for way in descent.order.moves().into_iter().rev() {
                let child = &mut children[usize::from(count)];
                child.state = descent.pruner.after(node.state, way);
                child.parent = parent;
                child.code = way.code() as u8;
                let is_legal = self.indexer.blank_after(&node.placed, way) != node.placed.blank;
                count += u8::from(is_legal & (child.state != PRUNED));
            }
        }
        count.into()
    }

    /// Fetches one side's entries, and keeps the children that may still reach the goal within the bound.
    #[inline]
    fn sift(
        &self,
        side: usize,
        parents: &[Node; BATCH],
        children: &[Child],
        kept: &mut Children,
        bound: u32,
    ) -> usize {
        let mut lookups = [Lookup::default(); 4 * BATCH];
        for (lookup, child) in lookups.iter_mut().zip(children) {
            *lookup = self.indexer.lookup(side, &child.parent(parents).placed, child.way());
        }
        let mut fetched = [0; 4 * BATCH];
        for (entry, lookup) in fetched.iter_mut().zip(&lookups[..children.len()]) {
            *entry = self.entries[lookup.index as usize];
        }
        let mut count = 0u8;
        for ((child, lookup), entry) in children.iter().zip(&lookups).zip(fetched) {
            let slot = &mut kept[usize::from(count)];
            *slot = *child;
            slot.lookups[side] = *lookup;
            slot.entries[side] = entry;
            let parent = child.parent(parents);
            let estimate = parent.placed.sum_with(lookup, entry);
            count += u8::from(u32::from(parent.depth) + u32::from(estimate) < bound);
        }
        count.into()
    }

    /// Makes a copy of the child's parent into the child.
    fn advance(&self, node: &mut Node, child: &Child) {
        self.indexer.slide(&mut node.placed, child.way());
        node.placed.take(&child.lookups[0], child.entries[0]);
        if self.indexer.has_mirror() {
            node.placed.take(&child.lookups[1], child.entries[1]);
        }
        node.path |= u64::from(child.code).unbounded_shl(2 * u32::from(node.depth));
        node.depth += 1;
        node.state = child.state;
    }
}

impl Heuristic for PatternTables<'_> {
    fn estimate(&self, board: &Board) -> Result<u32> {
        let [own, mirrored] = self.place(board)?.sums;
        Ok(own.max(mirrored).into())
    }

    fn descend(
        &self,
        board: &Board,
        state: u16,
        bound: u32,
        descent: &Descent,
    ) -> Result<Option<Vec<Move>>> {
        let root = Node { placed: self.place(board)?, state, ..Node::default() };
        let Some(Node { path, depth, .. }) = self.first_at_goal(root, bound, descent)? else {
            return Ok(None);
        };
        let mut moves: Vec<Move> = (0..MOVES_KEPT.min(depth.into()))
            .map(|made| Move::of_code((path >> (2 * made)) as usize))
            .collect();
        let left = u32::from(depth) - moves.len() as u32;
        let Some(reached) = board.play(&moves).filter(|_| left > 0) else { return Ok(Some(moves)) };
        match self.descend(&reached, 0, left, descent)? {
            Some(rest) => moves.extend(rest),
            None if descent.is_wanted()? => {
                return Err(Error::damaged("its entries changed during a search"));
            }
            None => return Ok(None),
        }
        Ok(Some(moves))
    }
}
