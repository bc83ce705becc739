//! A board's indices into the pattern tables, and its mirror's, updated move by move.

use super::index::{SetRanks, passing_change, placing};
use crate::{
    puzzle::{Board, FACTORIAL, GoalMap, Move, Symmetry},
    support::Checksum,
    table::{Error, Partition, Pattern, Result},
};

/// Room for every tile, and a power of two so that an index needs no check.
const TILES: usize = 32;
/// Four for the board's patterns, and four for its mirror's.
const LANES: usize = 8;
/// A vertical move on 2x12 passes so many cells.
const MOST_PASSED: usize = 11;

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

/// A tile's move into the blank's cell, prepared so that making it takes no branch.
#[derive(Clone, Copy, Default)]
struct Slide {
    /// The two cells, as the side sees them.
    cells: u32,
    /// Of the order's change: 1 down, -1 up, 0 sideways.
    sign: u16,
    passed: [u8; MOST_PASSED],
}

/// What a tile's pattern needs for an index.
#[derive(Clone, Copy, Default)]
struct Home {
    start: u32,
    orders: u32,
    tile_count: u8,
    lane: u8,
    /// By the passed tile; 0 where its pattern is another.
    changes: [u16; TILES],
}

/// The board or its mirror, by the board's own tiles and cells.
#[derive(Clone)]
struct Side {
    map: GoalMap,
    homes: [Home; TILES],
    slides: [[Slide; 4]; TILES],
}

#[derive(Clone)]
pub(crate) struct Indexer {
    pub goal: Board,
    patterns: Vec<Pattern>,
    /// The second where a transposition keeps the goal's blank in place.
    sides: Vec<Side>,
    set_ranks: SetRanks,
    /// By cell and move; the cell itself at an edge.
    neighbours: [[u8; 4]; TILES],
}

impl Indexer {
    pub fn new(goal: &Board, partition: &Partition) -> Self {
        let (size, patterns) = (goal.size(), partition.each());
        let mirror = Symmetry::all()
            .filter(|symmetry| symmetry.transpose)
            .find_map(|symmetry| GoalMap::by(symmetry, goal, goal));
        let side = |(first_lane, map): (u8, GoalMap)| {
            let (mut side, back) = (
                Side { map, homes: [Home::default(); TILES], slides: Default::default() },
                map.inverse(),
            );
            for (lane, pattern) in (first_lane..).zip(&patterns) {
                let own_tiles = || {
                    (0..).zip(
                        pattern
                            .tiles
                            .iter()
                            .map(|&tile| usize::from(back.names[usize::from(tile)])),
                    )
                };
                for (number, tile) in own_tiles() {
                    let (start, orders) =
                        (pattern.entries.start as u32, FACTORIAL[pattern.tiles.len()] as u32);
                    let mut home = Home {
                        start,
                        orders,
                        tile_count: pattern.tiles.len() as u8,
                        lane,
                        changes: [0; TILES],
                    };
                    own_tiles().for_each(|(other, passed)| {
                        home.changes[passed] = passing_change(number, other)
                    });
                    side.homes[tile] = home;
                }
            }
            for (blank, way) in
                (0..size.cells()).flat_map(|blank| Move::ALL.map(|way| (blank, way)))
            {
                let Some(cell) = size.neighbour(blank, way) else { continue };
                let [from, to] = [cell, blank].map(|cell| map.symmetry.cell(size, cell));
                let slide = &mut side.slides[blank][way.code()];
                slide.cells = 1 << from | 1 << to;
                slide.sign = ((to as isize - from as isize) / size.cols() as isize) as u16;
                slide
                    .passed
                    .iter_mut()
                    .zip(from.min(to) + 1..from.max(to))
                    .for_each(|(passed, cell)| *passed = map.sources[cell]);
            }
            side
        };
        let sides = [0, LANES as u8 / 2]
            .into_iter()
            .zip([GoalMap::identity()].into_iter().chain(mirror))
            .map(side)
            .collect();
        let neighbours = std::array::from_fn(|cell| {
            Move::ALL.map(|way| size.neighbour(cell, way).unwrap_or(cell) as u8)
        });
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
    #[inline(always)]
    pub fn lookup(&self, side: usize, placed: &Placed, way: Move) -> Lookup {
        let (side, tile_in) = (&self.sides[side], |cell: u8| {
            usize::from(placed.tiles[usize::from(cell) % TILES]) % TILES
        });
        let (slide, home) = (
            &side.slides[usize::from(placed.blank) % TILES][way.code()],
            &side.homes[tile_in(self.blank_after(placed, way))],
        );
        let change_in = |cells: &[u8]| {
            cells.iter().fold(0u16, |sum, &cell| sum.wrapping_add(home.changes[tile_in(cell)]))
        };
        // The common widths are named, so that their loops are unrolled.
        let change = match self.goal.size().cols() - 1 {
            3 => change_in(&slide.passed[..3]),
            4 => change_in(&slide.passed[..4]),
            passed => change_in(&slide.passed[..passed]),
        };
        let lane = usize::from(home.lane) % LANES;
        self.index(
            home,
            placed.sets[lane] ^ slide.cells,
            placed.orders[lane].wrapping_add(change.wrapping_mul(slide.sign)),
        )
    }

    #[inline(always)]
    fn index(&self, home: &Home, set: u32, order: u16) -> Lookup {
        let index = home.start
            + self.set_ranks.of(set, home.tile_count.into()) * home.orders
            + u32::from(order);
        Lookup { index, set, order, lane: home.lane }
    }

    /// Moves the tile. The caller then gives each side its lookup's entry.
    #[inline(always)]
    pub fn slide(&self, placed: &mut Placed, way: Move) {
        let cell = self.blank_after(placed, way);
        placed.tiles[usize::from(placed.blank) % TILES] =
            std::mem::take(&mut placed.tiles[usize::from(cell) % TILES]);
        placed.blank = cell;
    }
}

impl Placed {
    /// The sum on the lookup's side, once it has this entry.
    #[inline(always)]
    pub fn sum_with(&self, lookup: &Lookup, entry: u8) -> u16 {
        let lane = usize::from(lookup.lane) % LANES;
        self.sums[2 * lane / LANES] + u16::from(entry) - u16::from(self.entries[lane])
    }

    #[inline(always)]
    pub fn take(&mut self, lookup: &Lookup, entry: u8) {
        let lane = usize::from(lookup.lane) % LANES;
        self.sums[2 * lane / LANES] = self.sum_with(lookup, entry);
        (self.sets[lane], self.orders[lane], self.entries[lane]) =
            (lookup.set, lookup.order, entry);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct PatternTables<'t> {
    pub entries: &'t [u8],
    pub checksum: &'t Checksum,
    pub indexer: &'t Indexer,
}

impl PatternTables<'_> {
    pub fn place(&self, board: &Board) -> Result<Placed> {
        let mut placed = Placed { blank: board.blank() as u8, ..Placed::default() };
        placed.tiles[..board.tiles().len()].copy_from_slice(board.tiles());
        for side in &self.indexer.sides {
            let (seen, back) = (side.map.board(board), side.map.inverse());
            for pattern in &self.indexer.patterns {
                let home = &side.homes[usize::from(back.names[usize::from(pattern.tiles[0])])];
                let (set, order) = placing(&pattern.tiles, seen.tiles());
                let lookup = self.indexer.index(home, set, order);
                placed.take(&lookup, self.entries[lookup.index as usize]);
            }
        }
        self.check(&placed).map(|()| placed)
    }

    /// The board after a legal move, with its entries fetched.
    #[inline(always)]
    pub fn after(&self, placed: &Placed, way: Move) -> Placed {
        let mut next = *placed;
        for lookup in
            (0..self.indexer.sides.len()).map(|side| self.indexer.lookup(side, placed, way))
        {
            next.take(&lookup, self.entries[lookup.index as usize]);
        }
        self.indexer.slide(&mut next, way);
        next
    }

    /// An estimate is the tiles' taxicab distances plus an even number, and 0 only at the goal.
    pub fn check(&self, placed: &Placed) -> Result<()> {
        let (size, homes) = (self.indexer.goal.size(), self.indexer.goal.cells_by_tile());
        let away = |(cell, &tile): (usize, &u8)| {
            if tile == 0 { 0 } else { size.taxicab(cell, homes[usize::from(tile)].into()) }
        };
        let taxicab: u32 = placed.tiles.iter().enumerate().map(away).sum();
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
