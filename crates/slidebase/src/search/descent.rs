//! Depth-first search on the larger of the board's estimate and its mirror's.
//!
//! Neighbours' estimates can differ by more than one, so the only pruning by them is against the bound.

use crate::{
    puzzle::{Board, Move},
    search::{Descent, Heuristic, PRUNED},
    table::{Error, Lookup, PatternTables, Placed, Result},
};

/// Nodes are expanded so many at a time, so that their cache misses overlap.
const BATCH: usize = 32;
/// Damage can make a search endless, so a long one pays for the checksum, once for the table.
const NODES_BEFORE_CHECKSUM: u64 = 1 << 24;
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

impl PatternTables<'_> {
    /// Fetches one side's entries, and keeps the children that may still reach the goal within the bound.
    #[inline(always)]
    fn sift(
        &self,
        side: usize,
        parents: &[Node; BATCH],
        children: &[Child],
        kept: &mut [Child; 256],
        bound: u32,
    ) -> usize {
        let (mut lookups, mut fetched) = ([Lookup::default(); 4 * BATCH], [0; 4 * BATCH]);
        let parent = |child: &Child| &parents[usize::from(child.parent) % BATCH];
        for (lookup, child) in lookups.iter_mut().zip(children) {
            *lookup =
                self.indexer.lookup(side, &parent(child).placed, Move::of_code(child.code.into()));
        }
        for (entry, lookup) in fetched.iter_mut().zip(&lookups[..children.len()]) {
            *entry = self.entries[lookup.index as usize];
        }
        let mut count = 0u8;
        for ((child, lookup), entry) in children.iter().zip(&lookups).zip(fetched) {
            let slot = &mut kept[usize::from(count)];
            *slot = *child;
            (slot.lookups[side], slot.entries[side]) = (*lookup, entry);
            count += u8::from(
                u32::from(parent(child).depth)
                    + u32::from(parent(child).placed.sum_with(lookup, entry))
                    < bound,
            );
        }
        count.into()
    }

    /// The node of the first solution. The stack holds the open nodes by their paths, the first on top.
    fn first_at_goal(&self, root: Node, bound: u32, descent: &Descent) -> Result<Option<Node>> {
        let (goal, has_mirror) = (self.place(&self.indexer.goal)?.tiles, self.indexer.has_mirror());
        if root.placed.tiles == goal {
            return Ok(Some(root));
        }
        let (mut stack, mut first, mut nodes) = (vec![root], None, 0);
        let (mut parents, mut children, mut sifted) =
            ([root; BATCH], [Child::default(); 256], [Child::default(); 256]);
        while !stack.is_empty() {
            let batch = stack.len().min(BATCH);
            parents[..batch].copy_from_slice(&stack[stack.len() - batch..]);
            stack.truncate(stack.len() - batch);
            nodes += batch as u64;
            if nodes >= Descent::NODES_PER_CHECK {
                self.check(&parents[0].placed)?;
                if descent.count(std::mem::take(&mut nodes)) >= NODES_BEFORE_CHECKSUM
                    || self.checksum.is_computed()
                {
                    self.checksum.check(self.entries)?;
                }
                if !descent.is_wanted()? {
                    return Ok(None);
                }
            }
            let mut count = 0u8;
            for (parent, node) in (0..).zip(&parents[..batch]) {
                for way in descent.order.moves().into_iter().rev() {
                    let (state, child) =
                        (descent.pruner.after(node.state, way), &mut children[usize::from(count)]);
                    (child.state, child.parent, child.code) = (state, parent, way.code() as u8);
                    count += u8::from(
                        (state != PRUNED)
                            & (self.indexer.blank_after(&node.placed, way) != node.placed.blank),
                    );
                }
            }
            let count = self.sift(0, &parents, &children[..count.into()], &mut sifted, bound);
            let survivors = match has_mirror {
                true => {
                    let count = self.sift(1, &parents, &sifted[..count], &mut children, bound);
                    &children[..count]
                }
                false => &sifted[..count],
            };
            for child in survivors {
                let node = stack.push_mut(parents[usize::from(child.parent) % BATCH]);
                self.indexer.slide(&mut node.placed, Move::of_code(child.code.into()));
                node.placed.take(&child.lookups[0], child.entries[0]);
                if has_mirror {
                    node.placed.take(&child.lookups[1], child.entries[1]);
                }
                node.path |= u64::from(child.code).unbounded_shl(2 * u32::from(node.depth));
                (node.depth, node.state) = (node.depth + 1, child.state);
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
        if let (left @ 1.., Some(reached)) =
            (u32::from(depth) - moves.len() as u32, board.play(&moves))
        {
            match self.descend(&reached, 0, left, descent)? {
                Some(rest) => moves.extend(rest),
                None if descent.is_wanted()? => {
                    return Err(Error::damaged("its entries changed during a search"));
                }
                None => return Ok(None),
            }
        }
        Ok(Some(moves))
    }
}
