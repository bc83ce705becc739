//! A board's indices into the pattern tables, and its mirror's, updated move by move.

use super::{
    collection::CollectionTables,
    index::{SetRanks, passing_change, placing},
    partition::{Partition, Pattern},
    slide::{Slide, TILES, mirror_of},
};
use crate::{
    puzzle::{Board, FACTORIAL, GoalMap, Move, Size},
    table::{Entries, Error, Result},
};

/// A lane is one pattern on one side. The board has the first four, and its mirror the rest.
const LANES: usize = 8;

/// A board, with each pattern's placing and entry.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placed {
    pub tiles: [u8; TILES],
    sets: [u32; LANES],
    orders: [u16; LANES],
    entries: [u8; LANES],
    /// The sum of the board's entries, and of its mirror's.
    pub sums: [u16; 2],
    pub blank: u8,
}

/// The placing that a move gives one pattern.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lookup {
    pub index: u32,
    set: u32,
    order: u16,
    lane: u8,
}

/// What a tile's pattern needs for an index.
#[derive(Clone, Copy, Default)]
struct Home {
    start: u32,
    orders: u32,
    tile_count: u8,
    lane: u8,
    /// The change in the order as the tile passes each other tile. It is 0 for those of other patterns.
    changes: [u16; TILES],
}

/// The board or its mirror, by the board's own tiles and cells.
#[derive(Clone)]
struct Side {
    map: GoalMap,
    homes: [Home; TILES],
    slides: [[Slide; 4]; TILES],
}

/// Finds a board's entries, and the one entry on each side that a move changes.
#[derive(Clone)]
pub(crate) struct Indexer {
    pub goal: Board,
    patterns: Vec<Pattern>,
    /// The board, and also its mirror where a transposition keeps the goal's blank in place.
    sides: Vec<Side>,
    set_ranks: SetRanks,
    /// The blank's next cell, by its cell and the move. At an edge it is the cell itself.
    neighbours: [[u8; 4]; TILES],
}

impl Side {
    fn new(size: Size, map: GoalMap, patterns: &[Pattern], first_lane: u8) -> Self {
        let mut side =
            Self { map, homes: [Home::default(); TILES], slides: Slide::all(size, &map) };
        let back = map.inverse();
        for (lane, pattern) in (first_lane..).zip(patterns) {
            let tiles = Vec::from_iter(
                pattern.tiles.iter().map(|&tile| usize::from(back.names[usize::from(tile)])),
            );
            for (number, &tile) in (0..).zip(&tiles) {
                let home = &mut side.homes[tile];
                home.start = pattern.entries.start as u32;
                home.orders = FACTORIAL[tiles.len()] as u32;
                home.tile_count = tiles.len() as u8;
                home.lane = lane;
                for (other, &passed) in (0..).zip(&tiles) {
                    home.changes[passed] = passing_change(number, other);
                }
            }
        }
        side
    }
}

impl Indexer {
    pub fn new(goal: &Board, partition: &Partition) -> Self {
        let size = goal.size();
        let patterns = partition.each();
        let mut sides = vec![Side::new(size, GoalMap::IDENTITY, &patterns, 0)];
        if let Some(mirror) = mirror_of(goal) {
            sides.push(Side::new(size, mirror, &patterns, LANES as u8 / 2));
        }
        let neighbours = std::array::from_fn(|cell| size.neighbours(cell));
        Self { goal: *goal, patterns, sides, set_ranks: SetRanks::new(size), neighbours }
    }

    pub fn has_mirror(&self) -> bool {
        self.sides.len() > 1
    }

    /// The blank's cell after the move, which at an edge is its cell before.
    #[inline]
    pub fn blank_after(&self, placed: &Placed, way: Move) -> u8 {
        self.neighbours[usize::from(placed.blank) % TILES][way.code()]
    }

    /// The entry that the move makes stale on one side. The caller fetches it, so that many fetches
    /// can overlap.
    #[inline]
    pub fn lookup(&self, side: usize, placed: &Placed, way: Move) -> Lookup {
        let side = &self.sides[side];
        let tile_in = |cell: u8| usize::from(placed.tiles[usize::from(cell) % TILES]) % TILES;
        let slide = &side.slides[usize::from(placed.blank) % TILES][way.code()];
        let home = &side.homes[tile_in(self.blank_after(placed, way))];
        let mut change = 0u16;
        for &cell in &slide.passed[..self.goal.size().cols() - 1] {
            change = change.wrapping_add(home.changes[tile_in(cell)]);
        }
        let lane = usize::from(home.lane) % LANES;
        let order = placed.orders[lane].wrapping_add(change.wrapping_mul(slide.sign));
        self.index(home, placed.sets[lane] ^ slide.cells, order)
    }

    #[inline]
    fn index(&self, home: &Home, set: u32, order: u16) -> Lookup {
        let index = home.start
            + self.set_ranks.of(set, home.tile_count.into()) * home.orders
            + u32::from(order);
        Lookup { index, set, order, lane: home.lane }
    }

    /// Moves the tile. The caller then gives each side its lookup's entry.
    #[inline]
    pub fn slide(&self, placed: &mut Placed, way: Move) {
        let cell = self.blank_after(placed, way);
        placed.tiles[usize::from(placed.blank) % TILES] =
            std::mem::take(&mut placed.tiles[usize::from(cell) % TILES]);
        placed.blank = cell;
    }
}

impl Placed {
    /// The sum on the lookup's side, once it has this entry.
    #[inline]
    pub fn sum_with(&self, lookup: &Lookup, entry: u8) -> u16 {
        let lane = usize::from(lookup.lane) % LANES;
        self.sums[2 * lane / LANES] + u16::from(entry) - u16::from(self.entries[lane])
    }

    #[inline]
    pub fn take(&mut self, lookup: &Lookup, entry: u8) {
        let lane = usize::from(lookup.lane) % LANES;
        self.sums[2 * lane / LANES] = self.sum_with(lookup, entry);
        self.sets[lane] = lookup.set;
        self.orders[lane] = lookup.order;
        self.entries[lane] = entry;
    }
}

/// A pattern table as a search reads it.
#[derive(Clone, Copy)]
pub(crate) struct PatternTables<'t> {
    pub entries: Entries<'t>,
    pub indexer: &'t Indexer,
    pub collection: Option<CollectionTables<'t>>,
}

impl PatternTables<'_> {
    pub fn place(&self, board: &Board) -> Result<Placed> {
        let mut placed =
            Placed { tiles: board.padded(), blank: board.blank() as u8, ..Placed::default() };
        for side in &self.indexer.sides {
            let seen = side.map.board(board);
            let back = side.map.inverse();
            for pattern in &self.indexer.patterns {
                let home = &side.homes[usize::from(back.names[usize::from(pattern.tiles[0])])];
                let (set, order) = placing(&pattern.tiles, seen.tiles());
                let lookup = self.indexer.index(home, set, order);
                placed.take(&lookup, self.entries.get(lookup.index as usize)?);
            }
        }
        self.check(&placed).map(|()| placed)
    }

    /// For the beam, which asks the entries for a fault when it has ended, and then drops its result.
    #[inline]
    pub fn entry_or_zero(&self, index: u32) -> u8 {
        self.entries.try_get(index as usize).unwrap_or(0)
    }

    /// For the beam, the board after a legal move, with its entries fetched.
    #[inline]
    pub fn after(&self, placed: &Placed, way: Move) -> Placed {
        let mut next = *placed;
        for lookup in
            (0..self.indexer.sides.len()).map(|side| self.indexer.lookup(side, placed, way))
        {
            next.take(&lookup, self.entry_or_zero(lookup.index));
        }
        self.indexer.slide(&mut next, way);
        next
    }

    /// Looks for damage. A sound estimate is the tiles' taxicab distances plus an even number, and is
    /// 0 at the goal.
    pub fn check(&self, placed: &Placed) -> Result<()> {
        let goal = &self.indexer.goal;
        let taxicab = Board::from_permutation(goal.size(), &placed.tiles).manhattan(goal);
        let is_wrong =
            |&sum: &u32| sum < taxicab || sum % 2 != taxicab % 2 || (taxicab == 0 && sum > 0);
        match placed.sums[..self.indexer.sides.len()].iter().map(|&sum| sum.into()).find(is_wrong) {
            Some(sum) => Err(Error::damaged(format!(
                "it estimates {sum} moves for a board whose tiles are {taxicab} cells from home"
            ))),
            None => Ok(()),
        }
    }
}
