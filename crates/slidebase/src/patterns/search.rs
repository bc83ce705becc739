//! IDA* on the larger of the board's estimate and its mirror's.
//!
//! Neighbours' estimates can differ by more than one, so the only pruning is that against the bound.

use std::{cell::Cell, time::Instant};

use super::{
    CELLS, SIZE, Split,
    estimate::{Indexer, Probe, Slide, View},
};
use crate::{
    Board, Error, Move, Order,
    checksum::Checksum,
    distances::Distances,
    error::Result,
    symmetry::{GoalMap, Symmetry},
};

/// No board is further from any goal: 80 from one with its blank in a corner, and two moves to there.
const GREATEST_DISTANCE: u32 = 82;
/// Nodes are expanded so many at a time, so that their cache misses overlap.
const BATCH: usize = 32;
const BATCHES_PER_CHECKPOINT: u64 = 1 << 10;
/// Damage can make a search endless, so a long one pays for the checksum, once for the table.
const BATCHES_BEFORE_CHECKSUM: u64 = 1 << 19;

#[derive(Clone, Copy)]
pub(crate) struct PatternTables<'t> {
    pub entries: &'t [u8],
    pub checksum: &'t Checksum,
    pub goal: Board,
    pub split: Split,
}

#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    pub deadline: Option<Instant>,
    pub progress: Option<&'a (dyn Fn(u32) + Sync)>,
}

/// The searches that one question needs.
pub(crate) struct Search<'t> {
    tables: PatternTables<'t>,
    limits: Limits<'t>,
    indexer: Indexer,
    mirror: Option<GoalMap>,
    batches: Cell<u64>,
    /// The best lower bound for the first board asked about, and whether it is exact.
    proved: Cell<(u32, bool)>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    board: View,
    mirror: View,
    /// Two bits a move, the last lowest. The earliest of a long path spill into `older`.
    path: [u64; 2],
    older: u64,
    depth: u8,
    /// The index of the node's steps: its blank, and the move that it must not undo.
    place: u8,
}

#[derive(Clone, Copy, Default)]
struct Step {
    board: Slide,
    mirror: Slide,
    code: u8,
    place: u8,
}

const NO_MOVE: usize = 4;

fn place(blank: usize, last_move: usize) -> u8 {
    (blank * (NO_MOVE + 1) + last_move) as u8
}

impl Node {
    fn moves(&self) -> Vec<Move> {
        let words = [self.path[0], self.path[1], self.older];
        let code = |age: usize| words[age / 32] >> (age % 32 * 2) & 3;
        (0..self.depth.into()).rev().map(|age| Move::ALL[code(age) as usize]).collect()
    }

    #[inline]
    fn record(&mut self, step: &Step) {
        self.older = self.older << 2 | self.path[1] >> 62;
        self.path =
            [self.path[0] << 2 | u64::from(step.code), self.path[1] << 2 | self.path[0] >> 62];
        self.depth += 1;
        self.place = step.place;
    }
}

/// A child whose entries are still to be fetched.
#[derive(Clone, Copy, Default)]
struct Child {
    view: View,
    probe: Probe,
    step: Step,
    parent: u8,
}

impl<'t> Search<'t> {
    pub fn new(tables: PatternTables<'t>, limits: Limits<'t>) -> Self {
        let goal = &tables.goal;
        let mut mirrors = Symmetry::all().filter(|symmetry| symmetry.transpose);
        let mirror = mirrors.find_map(|symmetry| GoalMap::by(symmetry, goal, goal));
        let indexer = Indexer::new(&tables.split);
        Self {
            tables,
            limits,
            indexer,
            mirror,
            batches: Cell::new(0),
            proved: Cell::new((0, false)),
        }
    }

    /// For each place, the steps from it, the last in `order` first, and their number.
    fn steps(&self, order: Order) -> Vec<([Step; 4], usize)> {
        let reflect = |cell| self.mirror.map_or(cell, |mirror| mirror.symmetry.cell(SIZE, cell));
        let mut steps = vec![<([Step; 4], usize)>::default(); CELLS * (NO_MOVE + 1)];
        for (blank, way) in (0..CELLS)
            .flat_map(|blank| order.moves().into_iter().rev().map(move |way| (blank, way)))
        {
            let Some(from) = SIZE.neighbour(blank, way) else { continue };
            let step = Step {
                board: Slide::new(from, blank),
                mirror: Slide::new(reflect(from), reflect(blank)),
                code: way.code() as u8,
                place: place(from, way.code()),
            };
            for last_move in (0..=NO_MOVE).filter(|&last| last != way.opposite().code()) {
                let (list, count) = &mut steps[usize::from(place(blank, last_move))];
                list[*count] = step;
                *count += 1;
            }
        }
        steps
    }

    fn root(&self, board: &Board) -> Result<Node> {
        let view = |board: &Board| self.indexer.view(board, self.tables.entries);
        let root = Node {
            board: view(board),
            mirror: self.mirror.map(|mirror| view(&mirror.board(board))).unwrap_or_default(),
            place: place(board.blank(), NO_MOVE),
            ..Node::default()
        };
        self.check(&root.board)?;
        self.check(&view(&self.tables.goal))?;
        if self.mirror.is_some() {
            self.check(&root.mirror)?;
        }
        Ok(root)
    }

    /// An estimate is the tiles' taxicab distances plus an even number, and 0 only at the goal.
    fn check(&self, view: &View) -> Result<()> {
        let homes = self.tables.goal.cells_by_tile();
        let taxicab: u32 = (0..CELLS)
            .map(|cell| (cell, (view.tiles >> (4 * cell) & 15) as usize))
            .filter(|&(_, tile)| tile != 0)
            .map(|(cell, tile)| SIZE.taxicab(cell, homes[tile].into()))
            .sum();
        let (estimate, most) = (view.estimate(), if taxicab == 0 { 0 } else { GREATEST_DISTANCE });
        if (taxicab..=most).contains(&estimate) && estimate % 2 == taxicab % 2 {
            return Ok(());
        }
        Err(Error::damaged(format!(
            "it estimates {estimate} moves for a board whose tiles are {taxicab} cells from home"
        )))
    }

    fn checkpoint(&self, node: &Node) -> Result<()> {
        let batches = self.batches.get() + 1;
        self.batches.set(batches);
        if !batches.is_multiple_of(BATCHES_PER_CHECKPOINT) {
            return Ok(());
        }
        self.check(&node.board)?;
        if batches >= BATCHES_BEFORE_CHECKSUM || self.tables.checksum.is_computed() {
            self.tables.checksum.check(self.tables.entries)?;
        }
        let (lower_bound, _) = self.proved.get();
        if let Some(progress) = self.limits.progress {
            progress(lower_bound);
        }
        match self.limits.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Error::Timeout { lower_bound }),
            _ => Ok(()),
        }
    }

    /// Fetches the children's entries, and keeps those that may reach the goal within the bound.
    #[inline]
    fn prune<'c>(
        &self,
        children: &'c mut [Child],
        parents: &[Node],
        bound: u32,
    ) -> &'c mut [Child] {
        let mut fetched = [0; 4 * BATCH];
        for (entry, child) in fetched.iter_mut().zip(&*children) {
            *entry = self.tables.entries[child.probe.index as usize];
        }
        let mut kept = 0;
        for (index, &entry) in fetched[..children.len()].iter().enumerate() {
            let mut child = children[index];
            child.view.set_entry(child.probe, entry);
            children[kept] = child;
            kept += usize::from(
                u32::from(parents[usize::from(child.parent)].depth) + child.view.estimate() < bound,
            );
        }
        &mut children[..kept]
    }

    /// The first solution of `bound` moves, given that there is none shorter.
    ///
    /// The stack holds the open nodes sorted by their paths, the first on top.
    fn within(
        &self,
        root: &Node,
        bound: u32,
        steps: &[([Step; 4], usize)],
    ) -> Result<Option<Vec<Move>>> {
        let goal = self.tables.goal.nibbles();
        if root.board.tiles == goal {
            return Ok(Some(Vec::new()));
        }
        let (mut stack, mut first) = (vec![*root], None);
        let mut parents = Vec::with_capacity(BATCH);
        let mut survivors = Vec::with_capacity(4 * BATCH);
        let mut children = [Child::default(); 4 * BATCH + 4];
        while let Some(top) = stack.last() {
            self.checkpoint(top)?;
            parents.clear();
            parents.extend(stack.drain(stack.len().saturating_sub(BATCH)..));

            let mut count = 0;
            for (parent, node) in (0..).zip(&parents) {
                let (steps, step_count) = &steps[usize::from(node.place)];
                for (child, &step) in children[count..].iter_mut().zip(&steps[..*step_count]) {
                    let mut view = node.board;
                    let probe = self.indexer.slide(&mut view, step.board);
                    *child = Child { view, probe, step, parent };
                }
                count += step_count;
            }

            survivors.clear();
            for child in self.prune(&mut children[..count], &parents, bound) {
                let mut node = Node { board: child.view, ..parents[usize::from(child.parent)] };
                node.record(&child.step);
                let probe = self
                    .mirror
                    .as_ref()
                    .map(|_| self.indexer.slide(&mut node.mirror, child.step.mirror));
                survivors.push((node, probe));
            }
            for (node, probe) in &mut survivors {
                if let Some(probe) = *probe {
                    node.mirror.set_entry(probe, self.tables.entries[probe.index as usize]);
                }
            }
            for (node, _) in &survivors {
                if node.board.tiles == goal {
                    // All that is on the stack sorts later; the survivors still to come sort earlier.
                    stack.clear();
                    first = Some(node.moves());
                } else if u32::from(node.depth) + node.mirror.estimate() <= bound {
                    stack.push(*node);
                }
            }
        }
        match first {
            Some(moves) if moves.len() as u32 != bound => {
                Err(Error::damaged("an estimate is too high"))
            }
            first => Ok(first),
        }
    }

    fn answer(&self, board: &Board, order: Order) -> Result<Vec<Move>> {
        let (root, steps) = (self.root(board)?, self.steps(order));
        let least = root.board.estimate().max(root.mirror.estimate());
        // Every solution's length has the parity of the estimate.
        for bound in (least..=GREATEST_DISTANCE).step_by(2) {
            let (_, exact) = self.proved.get();
            if !exact {
                self.proved.set((bound, false));
            }
            if let Some(moves) = self.within(&root, bound, &steps)? {
                self.proved.set((self.proved.get().0, true));
                return Ok(moves);
            }
        }
        Err(Error::damaged("its estimates rule out every solution"))
    }
}

impl Distances for Search<'_> {
    fn distance(&self, board: &Board) -> Result<u32> {
        Ok(self.answer(board, Order::default())?.len() as u32)
    }

    fn is_nearer(&self, next: &Board, distance: u32) -> Result<bool> {
        let (root, steps) = (self.root(next)?, self.steps(Order::default()));
        Ok(distance > 0 && self.within(&root, distance - 1, &steps)?.is_some())
    }

    fn direct_answer(&self, board: &Board, order: Order) -> Result<Option<Vec<Move>>> {
        self.answer(board, order).map(Some)
    }
}
