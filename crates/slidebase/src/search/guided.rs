//! The heuristic for any rules: the greatest of Manhattan distance and the tables of coarser goals.

use std::sync::OnceLock;

use super::{
    depth_first::{self, BATCH, Node, Sieve, Step},
    heuristic::{Descent, Heuristic},
};
use crate::{
    puzzle::{Board, Gaps, MAX_CELLS, Metric, Move, Order, Rules, Slide},
    support::Cancel,
    table::{Guide, Result},
};

const MOST_GUIDES: usize = 8;

/// Builds the guides, which are the tables of coarser goals.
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

impl<'t> Guided<'t> {
    /// Without `guides`, it calls `build` once a search has proved long.
    pub fn new(rules: &Rules, guides: Option<Vec<Guide<'t>>>, build: Builder<'t>) -> Self {
        let size = rules.size();
        let reach = |cell| Move::ALL.map(|way| rules.reach(cell, way) as u8);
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

    fn position<const N: usize>(&self, board: &Board, guides: &[Guide]) -> Position<N> {
        let tiles = board.padded();
        let blank = board.blank() as u8;
        Position {
            tiles,
            gaps: self.gaps.of_board(board),
            words: words(guides, &tiles),
            ceilings: [u8::MAX; _],
            blank,
            from: blank,
        }
    }

    /// Pushes a step's children that Manhattan distance lets pass, the shortest slide last. Gives the
    /// number of its children.
    #[inline]
    fn expand<const N: usize>(
        &self,
        parent: &Node<Position<N>>,
        step: Step,
        bound: u32,
        stack: &mut Vec<Node<Position<N>>>,
    ) -> usize {
        let first = stack.len();
        let mut child = *parent;
        child.position.from = parent.position.blank;
        child.position.ceilings = parent.position.ceilings.map(|ceiling| ceiling.saturating_add(1));
        let reach = self.reach(&parent.position, step.way());
        for tiles in 1..reach + 1 {
            self.push_tile(&mut child.position, step.way());
            if u32::from(parent.depth) + self.gaps.moves(child.position.gaps) < bound {
                stack.push_mut(child).advance(step, tiles);
            }
        }
        stack[first..].reverse();
        reach
    }

    /// The most tiles that one move this way can push.
    #[inline]
    fn reach<const N: usize>(&self, position: &Position<N>, way: Move) -> usize {
        self.reach[usize::from(position.blank)][way.code()].into()
    }

    #[inline]
    fn push_tile<const N: usize>(&self, position: &mut Position<N>, way: Move) {
        let axis = usize::from(!way.is_vertical());
        let to = usize::from(position.blank);
        let from = to.wrapping_add_signed(self.rules.size().stride(way));
        let tile = position.tiles[from % N];
        position.gaps[axis] += self.gaps.of_tile(tile, axis, self.places[to][axis]);
        position.gaps[axis] -= self.gaps.of_tile(tile, axis, self.places[from][axis]);
        position.tiles.swap(from % N, to % N);
        position.blank = from as u8;
    }
}

impl Heuristic for Guided<'_> {
    fn successors(&self, board: &Board, order: Order) -> Vec<(Slide, Board)> {
        self.rules.successors(board, order)
    }

    fn metric(&self) -> Metric {
        self.rules.metric()
    }

    fn stride(&self) -> u32 {
        1
    }

    fn estimate(&self, board: &Board) -> Result<u32> {
        let guides = self.guides();
        let position: Position<MAX_CELLS> = self.position(board, guides);
        let mut estimate = self.gaps.moves(position.gaps);
        for (guide, word) in guides.iter().zip(position.words) {
            let index = guide.index(&position.tiles, word, position.blank);
            estimate = estimate.max(guide.lower_bound(index)?.into());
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
        // Every node has a copy of the tiles, so a small board gets small nodes.
        match board.size().cells() {
            ..=16 => {
                depth_first::descend(&mut ByGuides::<16>::new(self), board, state, bound, descent)
            }
            _ => depth_first::descend(
                &mut ByGuides::<MAX_CELLS>::new(self),
                board,
                state,
                bound,
                descent,
            ),
        }
    }
}

/// A board of at most `N` cells.
#[derive(Clone, Copy)]
struct Position<const N: usize> {
    tiles: [u8; N],
    /// The tiles' Manhattan distance, in rows and in columns.
    gaps: [u16; 2],
    /// For each guide, the board as that guide packs it.
    words: [u32; MOST_GUIDES],
    /// For each guide, the most that its estimate can be.
    ceilings: [u8; MOST_GUIDES],
    blank: u8,
    /// The blank's cell before the last move.
    from: u8,
}

fn words(guides: &[Guide], tiles: &[u8]) -> [u32; MOST_GUIDES] {
    std::array::from_fn(|number| guides.get(number).map_or(0, |guide| guide.word(tiles)))
}

/// Sifts by Manhattan distance, and then by each guide in turn.
struct ByGuides<'g, 't, const N: usize> {
    guided: &'g Guided<'t>,
    /// The guides that the open nodes have words for.
    guides: &'g [Guide<'t>],
    /// The places, among a batch's children, of those that no guide has cut off yet.
    passing: Vec<usize>,
    /// The place of each child that a guide must look up, and the index of its entry.
    lookups: Vec<(usize, usize)>,
}

impl<'g, 't, const N: usize> ByGuides<'g, 't, N> {
    fn new(guided: &'g Guided<'t>) -> Self {
        Self { guided, guides: guided.guides(), passing: Vec::new(), lookups: Vec::new() }
    }

    /// Takes out of `passing` the children that one guide cuts off. A move raises an estimate by 1 at
    /// most, so a child whose ceiling is within the bound needs no look-up. No loop here branches on a
    /// child, since the branch could not be predicted.
    fn sift_by(
        &mut self,
        number: usize,
        children: &mut [Node<Position<N>>],
        bound: u32,
    ) -> Result<()> {
        let Self { guides, passing, lookups, .. } = self;
        let number = number % MOST_GUIDES;
        let guide = &guides[number];
        let may_exceed = |child: &Node<Position<N>>| {
            u32::from(child.depth) + u32::from(child.position.ceilings[number]) > bound
        };
        lookups.resize(passing.len(), (0, 0));
        let mut count = 0;
        for &place in passing.iter() {
            let Position { words, from, blank, .. } = &mut children[place].position;
            words[number] = guide.turned(words[number], *from, *blank);
            lookups[count].0 = place;
            count += usize::from(may_exceed(&children[place]));
        }
        for (place, index) in &mut lookups[..count] {
            let Position { tiles, words, blank, .. } = &children[*place].position;
            *index = guide.index(tiles, words[number], *blank);
        }
        // The entries are fetched in a loop of their own, so that the cache misses overlap.
        for &(place, index) in &lookups[..count] {
            children[place].position.ceilings[number] = guide.lower_bound(index)?;
        }
        let mut kept = 0;
        for index in 0..passing.len() {
            passing[kept] = passing[index];
            kept += usize::from(!may_exceed(&children[passing[index]]));
        }
        passing.truncate(kept);
        Ok(())
    }
}

impl<const N: usize> Sieve for ByGuides<'_, '_, N> {
    type Position = Position<N>;

    fn start(&self, board: &Board, _: u32) -> Result<Option<Position<N>>> {
        Ok(Some(self.guided.position(board, self.guides)))
    }

    fn can_move(&self, position: &Position<N>, way: Move) -> bool {
        self.guided.reach(position, way) > 0
    }

    fn is_at_goal(&self, position: &Position<N>) -> bool {
        let rules = &self.guided.rules;
        position.gaps == [0, 0] && rules.is_met_by(&position.tiles[..rules.size().cells()])
    }

    /// Builds the guides once the search has proved long, or takes those that another thread has built.
    fn check(&mut self, open: &mut [Node<Position<N>>], descent: &Descent) -> Result<()> {
        let guided = self.guided;
        if guided.guides.get().is_none() && descent.has_reached(descent.thresholds.guides) {
            let guides = (guided.build)(descent.cancel)?;
            guided.guides.get_or_init(|| guides);
        }
        if let Some(guide) = self.guides.first().filter(|guide| guide.entries().is_much_read()) {
            descent.all_of(guide.entries())?;
        }
        if self.guides.len() != guided.guides().len() {
            self.guides = guided.guides();
            for Node { position, .. } in open {
                position.words = words(self.guides, &position.tiles);
            }
        }
        Ok(())
    }

    fn sift(
        &mut self,
        parents: &[Node<Position<N>>; BATCH],
        steps: &[Step],
        bound: u32,
        stack: &mut Vec<Node<Position<N>>>,
    ) -> Result<usize> {
        let below = stack.len();
        let mut generated = 0;
        for &step in steps {
            generated += self.guided.expand(step.parent(parents), step, bound, stack);
        }
        let children = &mut stack[below..];
        self.passing.clear();
        self.passing.extend(0..children.len());
        for number in 0..self.guides.len() {
            self.sift_by(number, children, bound)?;
        }
        for (kept, &place) in self.passing.iter().enumerate() {
            children[kept] = children[place];
        }
        stack.truncate(below + self.passing.len());
        Ok(generated)
    }
}
