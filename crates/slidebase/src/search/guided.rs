//! The heuristic for any rules: the greatest of Manhattan distance and the tables of coarser goals.

use std::sync::OnceLock;

use super::{
    heuristic::{Descent, Heuristic},
    pruner::PRUNED,
};
use crate::{
    puzzle::{Board, Gaps, MAX_CELLS, Metric, Move, Rules},
    support::Cancel,
    table::{Error, Guide, Result},
};

/// Nodes are expanded so many at a time, so that their cache misses overlap.
const BATCH: usize = 64;
/// An easier board is solved before any table could be built for it.
const NODES_BEFORE_BUILDING: u64 = if cfg!(test) { 100 } else { 1 << 20 };
const MOVES_KEPT: usize = 8;
const MOST_GUIDES: usize = 8;

/// Builds the guides.
pub(crate) type Builder<'t> = Box<dyn Fn(&Cancel) -> Result<Vec<Guide<'t>>> + Send + Sync + 't>;

pub(crate) struct Guided<'t> {
    rules: Rules,
    gaps: Gaps,
    /// By cell: its row and column, and for each move the most tiles that it can push.
    places: Vec<[u8; 2]>,
    reach: Vec<[u8; 4]>,
    guides: OnceLock<Vec<Guide<'t>>>,
    build: Builder<'t>,
}

/// `N` has room for the tiles.
#[derive(Clone, Copy)]
struct Node<const N: usize> {
    tiles: [u8; N],
    /// The blank's cell after each of the first moves. A second, short search finds the rest.
    path: [u8; MOVES_KEPT],
    gaps: [u16; 2],
    /// For each guide, its word, and the most that its estimate can be.
    words: [u32; MOST_GUIDES],
    ceilings: [u8; MOST_GUIDES],
    /// The moves that the bound still allows.
    left: u16,
    state: u16,
    blank: u8,
    /// The blank's cell before the last move.
    from: u8,
}

impl<'t> Guided<'t> {
    /// Without `guides`, it calls `build` once a search has proved long.
    pub fn new(rules: &Rules, guides: Option<Vec<Guide<'t>>>, build: Builder<'t>) -> Self {
        let size = rules.size();
        let reach = |cell| Move::ALL.map(|way| rules.metric().reach(size, cell, way) as u8);
        Self {
            rules: rules.clone(),
            gaps: Gaps::new(rules),
            places: (0..size.cells()).map(|cell| size.place(cell)).collect(),
            reach: (0..size.cells()).map(reach).collect(),
            guides: guides.map_or_else(OnceLock::new, OnceLock::from),
            build,
        }
    }

    fn guides(&self) -> &[Guide<'t>] {
        self.guides.get().map_or(&[], |guides| &guides[..guides.len().min(MOST_GUIDES)])
    }

    fn root<const N: usize>(
        &self,
        board: &Board,
        guides: &[Guide],
        state: u16,
        bound: u32,
    ) -> Node<N> {
        let tiles: [u8; N] = board.padded();
        let gaps = self.gaps.of_board(board);
        let words =
            std::array::from_fn(|number| guides.get(number).map_or(0, |guide| guide.word(&tiles)));
        let blank = board.blank() as u8;
        Node {
            tiles,
            path: [0; _],
            gaps,
            words,
            ceilings: [u8::MAX; _],
            left: bound as u16,
            state,
            blank,
            from: blank,
        }
    }

    /// The path of the first solution. The stack holds the open nodes, the first on top.
    fn first_path<const N: usize>(
        &self,
        board: &Board,
        state: u16,
        bound: u32,
        descent: &Descent,
    ) -> Result<Option<[u8; MOVES_KEPT]>> {
        let guides = self.guides();
        let root = self.root::<N>(board, guides, state, bound);
        let mut stack = vec![root];
        let mut children = Vec::new();
        let mut passing = Vec::new();
        let mut lookups = Vec::new();
        let mut first = None;
        let mut nodes = 0;
        while !stack.is_empty() {
            if nodes >= Descent::NODES_PER_CHECK
                && !self.may_go_on(std::mem::take(&mut nodes), descent)?
            {
                return Ok(None);
            }
            // The words of the open nodes are of no use to guides that have come since.
            if self.guides().len() != guides.len() {
                return self.first_path::<N>(board, state, bound, descent);
            }
            children.clear();
            for parent in stack.drain(stack.len().saturating_sub(BATCH)..) {
                nodes += self.expand(
                    &parent,
                    usize::from(root.left - parent.left),
                    descent,
                    &mut children,
                );
            }
            passing.clear();
            passing.extend(0..children.len());
            for (number, guide) in guides.iter().enumerate() {
                sift(number, guide, &mut children, &mut passing, &mut lookups)?;
            }
            for child in passing.iter().map(|&place| &children[place]) {
                if child.left > 0 {
                    stack.push(*child);
                } else if self.rules.is_met_by(&child.tiles) {
                    // All that is on the stack sorts later; the children still to come sort earlier.
                    first = Some(child.path);
                    stack.clear();
                }
            }
        }
        descent.count(nodes);
        Ok(first)
    }

    fn may_go_on(&self, nodes: u64, descent: &Descent) -> Result<bool> {
        if descent.count(nodes) >= NODES_BEFORE_BUILDING && self.guides.get().is_none() {
            let guides = (self.build)(descent.cancel)?;
            self.guides.get_or_init(|| guides);
        }
        descent.is_wanted()
    }

    /// Appends the children that Manhattan distance lets pass, the first last. It counts them all.
    #[inline]
    fn expand<const N: usize>(
        &self,
        parent: &Node<N>,
        depth: usize,
        descent: &Descent,
        children: &mut Vec<Node<N>>,
    ) -> u64 {
        let mut count = 0;
        for way in descent.order.moves().into_iter().rev() {
            let state = descent.pruner.after(parent.state, way);
            if state == PRUNED {
                continue;
            }
            let first = children.len();
            let ceilings = parent.ceilings.map(|ceiling| ceiling.saturating_add(1));
            let mut child =
                Node { state, ceilings, left: parent.left - 1, from: parent.blank, ..*parent };
            for _ in 0..self.reach[usize::from(parent.blank)][way.code()] {
                self.push_tile(&mut child, way);
                if let Some(kept) = child.path.get_mut(depth) {
                    *kept = child.blank;
                }
                if self.gaps.moves(child.gaps) <= child.left.into() {
                    children.push(child);
                }
                count += 1;
            }
            children[first..].reverse();
        }
        count
    }

    #[inline]
    fn push_tile<const N: usize>(&self, node: &mut Node<N>, way: Move) {
        let axis = usize::from(!way.is_vertical());
        let to = usize::from(node.blank);
        let from = to.wrapping_add_signed(self.rules.size().stride(way));
        let tile = node.tiles[from % N];
        node.gaps[axis] += self.gaps.of_tile(tile, axis, self.places[to][axis]);
        node.gaps[axis] -= self.gaps.of_tile(tile, axis, self.places[from][axis]);
        node.tiles.swap(from % N, to % N);
        node.blank = from as u8;
    }
}

/// Keeps among the `passing` places those whose nodes one guide lets pass. A move raises an estimate by
/// 1 at most, so where that leaves it within the bound, it is not looked up. No loop here branches on
/// a node, which no processor could predict.
fn sift<const N: usize>(
    number: usize,
    guide: &Guide,
    nodes: &mut [Node<N>],
    passing: &mut Vec<usize>,
    lookups: &mut Vec<(usize, usize)>,
) -> Result<()> {
    let number = number % MOST_GUIDES;
    let is_in_doubt = |node: &Node<N>| u16::from(node.ceilings[number]) > node.left;
    lookups.resize(passing.len(), (0, 0));
    let mut count = 0;
    for &place in passing.iter() {
        let node = &mut nodes[place];
        node.words[number] = guide.turned(node.words[number], node.from, node.blank);
        lookups[count].0 = place;
        count += usize::from(is_in_doubt(node));
    }
    for (place, index) in &mut lookups[..count] {
        let node = &nodes[*place];
        *index = guide.index(&node.tiles, node.words[number], node.blank);
    }
    // Fetched in a loop of their own, so that the cache misses overlap.
    for &(place, index) in &lookups[..count] {
        nodes[place].ceilings[number] = guide.lower_bound(index)?;
    }
    let mut kept = 0;
    for index in 0..passing.len() {
        passing[kept] = passing[index];
        kept += usize::from(!is_in_doubt(&nodes[passing[index]]));
    }
    passing.truncate(kept);
    Ok(())
}

impl Heuristic for Guided<'_> {
    fn metric(&self) -> Metric {
        self.rules.metric()
    }

    fn stride(&self) -> u32 {
        1
    }

    fn estimate(&self, board: &Board) -> Result<u32> {
        let guides = self.guides();
        let node: Node<MAX_CELLS> = self.root(board, guides, 0, 0);
        let mut estimate = self.gaps.moves(node.gaps);
        for (guide, word) in guides.iter().zip(node.words) {
            estimate =
                estimate.max(guide.lower_bound(guide.index(&node.tiles, word, node.blank))?.into());
        }
        Ok(estimate)
    }

    fn descend(
        &self,
        board: &Board,
        state: u16,
        bound: u32,
        descent: &Descent,
    ) -> Result<Option<Vec<Move>>> {
        if bound == 0 {
            return Ok(self.rules.is_met(board).then(Vec::new));
        }
        let path = match board.size().cells() {
            ..=16 => self.first_path::<16>(board, state, bound, descent)?,
            _ => self.first_path::<MAX_CELLS>(board, state, bound, descent)?,
        };
        let Some(path) = path else { return Ok(None) };
        let kept = MOVES_KEPT.min(bound as usize);
        let mut reached = *board;
        let mut moves = Vec::new();
        for &cell in &path[..kept] {
            for (slide, next) in self.metric().successors(&reached, descent.order) {
                if next.blank() == usize::from(cell) {
                    moves.extend(slide.moves());
                    reached = next;
                }
            }
        }
        match self.descend(&reached, 0, bound - kept as u32, descent)? {
            Some(rest) => Ok(Some([moves, rest].concat())),
            None if descent.is_wanted()? => {
                Err(Error::damaged("its estimates rule out a solution"))
            }
            None => Ok(None),
        }
    }
}
