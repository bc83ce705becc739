//! How good a board looks. A score only ranks boards, and is no bound on their distances.
//!
//! The arithmetic is whole numbers, products, quotients and square roots, which every processor rounds alike.

use std::{array, hint::select_unpredictable};

use super::{
    layers::{Child, Scorer},
    region::Region,
};
use crate::{
    puzzle::{Move, Size},
    table::patterns::{PatternTables, Placed},
};

/// Scores are in sixteenths of about a move.
const UNIT: u32 = 16;
const REVERSED_PAIR: u32 = 3 * UNIT;
/// How much more the tiles of a target line weigh.
const LINE_WEIGHT: u32 = 2;

/// A tile's cost so far from home: its distance, between taxicab and straight, to the power 1.5.
fn cost_away([down, across]: [f64; 2]) -> f64 {
    let distance = 0.65 * (down + across) + 0.35 * (down * down + across * across).sqrt();
    f64::from(UNIT) * (distance * distance.min(16.0).sqrt() - 0.3 * distance.min(1.0))
}

/// The factor on the cost of a tile that belongs at `home`. It is `slope` more in a corner than in the middle.
///
/// So the rim is finished first, and the last tiles lie together. Were they scattered, the blank would
/// have to cross finished ground to reach each.
fn rim_weight(size: Size, home: usize, slope: f64) -> f64 {
    let off_centre = |place: usize, side: usize| 2.0 * place as f64 / (side - 1) as f64 - 1.0;
    let (row, col) = size.row_and_col(home);
    let down = off_centre(row, size.rows());
    let across = off_centre(col, size.cols());
    let outwards = (down * down + across * across) / 2.0;
    // The mean over a board is about 0.4, so the slope leaves the scores' scale as it is.
    1.0 + slope * (outwards - 0.4)
}

/// By tile, then by cell.
fn tile_costs<const N: usize>(region: &Region, weights: &[u32; N], slope: f64) -> Vec<[u16; N]> {
    let size = region.size;
    let by_offset: [u16; N] =
        array::from_fn(|cell| cost_away(size.place(cell).map(f64::from)) as u16);
    let mut costs = vec![[0; N]; N];
    for tile in (0..size.cells()).filter(|&tile| tile != region.blank_home) {
        let (home_row, home_col) = size.row_and_col(tile);
        let weight = f64::from(weights[tile]) * rim_weight(size, tile, slope);
        for (cell, cost) in costs[tile][..size.cells()].iter_mut().enumerate() {
            let (row, col) = size.row_and_col(cell);
            let offset = row.abs_diff(home_row) * size.cols() + col.abs_diff(home_col);
            *cost = (weight * f64::from(by_offset[offset])) as u16;
        }
    }
    costs
}

/// Fixed numbers that look random.
fn hash_keys<const N: usize>() -> [u64; N] {
    let mut key = 0u64;
    array::from_fn(|_| {
        key = (key ^ key >> 29)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            .wrapping_add(0x6A09_E667_F3BC_C909);
        key
    })
}

/// A line has at most so many tiles.
pub(super) const LINE: usize = 16;
const NO_TARGET: u8 = u8::MAX;

/// The cells to fill first: a line, or as many that lie anywhere.
#[derive(Clone, Copy)]
pub(super) struct Focus<'c> {
    pub cells: &'c [usize],
    pub weight_of_others: u32,
}

/// Each tile's distance from home, to a power above 1 so that far tiles are not left for last, and a cost
/// for each pair that is reversed in its home row or column. `N` is a power of two with room for the cells.
///
/// With a line as its target, that line's tiles weigh more, and the blank is drawn to the nearest of them
/// that is not yet home.
pub(super) struct Potential<const N: usize> {
    /// By tile, then by cell.
    costs: Vec<[u16; N]>,
    /// By cell: its row and column.
    places: [[u8; 2]; N],
    /// By tile: the same, but for the blank, which is in no line.
    homes: [[u8; 2]; N],
    /// By cell and move; the cell itself at an edge.
    neighbours: [[u8; 4]; N],
    /// By cell, a bit for each move that stays on the board.
    allowed: [u8; N],
    /// By tile: its place in the line, or for the whole board 0.
    targets: [u8; N],
    keys: [u64; N],
    sides: [usize; 2],
    reversal: [u32; N],
}

#[derive(Clone, Copy)]
pub(super) struct Tiles<const N: usize> {
    tiles: [u8; N],
    hash: u64,
    /// Without the pull on the blank.
    score: u32,
    blank: u8,
    /// The move that would undo the last, as a bit.
    undoing: u8,
    /// How many targets are not home.
    away: u8,
}

impl<const N: usize> Potential<N> {
    /// `slope` is that of [`rim_weight`].
    pub fn new(region: &Region, focus: Option<Focus>, slope: f64) -> (Self, Tiles<N>) {
        let size = region.size;
        let places: [[u8; 2]; N] = array::from_fn(|cell| size.place(cell));
        let mut homes = places;
        homes[region.blank_home] = [u8::MAX; 2];
        let mut targets = [0; N];
        let mut weights = [1; N];
        if let Some(focus) = focus {
            targets = [NO_TARGET; N];
            weights = [focus.weight_of_others; N];
            for (place, &cell) in (0..).zip(focus.cells) {
                targets[cell] = place;
                weights[cell] = LINE_WEIGHT;
            }
        }
        let scorer = Self {
            costs: tile_costs(region, &weights, slope),
            places,
            homes,
            neighbours: array::from_fn(|cell| size.neighbours(cell)),
            allowed: array::from_fn(|cell| size.legal_moves(cell)),
            targets,
            keys: hash_keys(),
            sides: [size.rows(), size.cols()],
            reversal: weights.map(|weight| weight * REVERSED_PAIR),
        };
        let start = scorer.start(region);
        (scorer, start)
    }

    fn start(&self, region: &Region) -> Tiles<N> {
        let blank = region.blank as u8;
        let mut start = Tiles { tiles: [0; N], hash: 0, score: 0, blank, undoing: 0, away: 0 };
        start.tiles[..region.tiles.len()].copy_from_slice(&region.tiles);
        let mut twice_reversed = 0;
        for cell in (0..region.tiles.len()).filter(|&cell| cell != region.blank) {
            let tile = usize::from(region.tiles[cell]);
            start.score += u32::from(self.costs[tile][cell]);
            start.away += u8::from(self.targets[tile] != NO_TARGET && tile != cell);
            twice_reversed += self.reversals(&start, tile, cell, 0);
            twice_reversed += self.reversals(&start, tile, cell, 1);
        }
        start.score += twice_reversed / 2;
        start
    }

    /// The cost of the pairs that the tile, in this cell, reverses in its row (axis 0) or its column.
    #[inline]
    fn reversals(&self, state: &Tiles<N>, tile: usize, cell: usize, axis: usize) -> u32 {
        let place = self.places[cell % N];
        let line = self.homes[tile % N][axis];
        if place[axis] != line {
            return 0;
        }
        let step = select_unpredictable(axis == 0, 1, self.sides[1]);
        let first = cell - usize::from(place[axis ^ 1]) * step;
        let mut cost = 0;
        for other_cell in (0..self.sides[axis ^ 1]).map(|index| first + index * step) {
            let other = usize::from(state.tiles[other_cell % N]) % N;
            let is_reversed =
                (self.homes[other][axis] == line) & ((other < tile) != (other_cell < cell));
            cost += u32::from(is_reversed) * self.reversal[other].min(self.reversal[tile % N]);
        }
        cost
    }

    /// Only a tile that enters or leaves its home line changes any pair, so those are listed and done apart.
    #[inline]
    fn score_by<'s>(
        &self,
        level: impl Fn(usize) -> &'s Tiles<N>,
        children: &mut [Child],
        crossing: &mut [u32],
    ) {
        let facts = |child: &Child| {
            let state = level(child.parent());
            let axis = usize::from(!child.way().is_vertical());
            let (from, tile) = self.pushed(state, child.way());
            let to = usize::from(state.blank) % N;
            (
                state,
                axis,
                tile,
                from,
                to,
                [from, to].map(|cell| self.places[cell][axis] == self.homes[tile][axis]),
            )
        };
        let mut count = 0;
        for (index, child) in (0..).zip(&mut *children) {
            let (state, _, tile, from, to, [leaves, enters]) = facts(child);
            child.score =
                state.score + u32::from(self.costs[tile][to]) - u32::from(self.costs[tile][from]);
            child.blank = from as u8;
            crossing[count] = index;
            count += usize::from(leaves | enters);
        }
        for &index in &crossing[..count] {
            let child = &mut children[index as usize];
            let (state, axis, tile, from, to, [_, enters]) = facts(child);
            let cost = self.reversals(state, tile, select_unpredictable(enters, to, from), axis);
            child.score =
                child.score.wrapping_add(select_unpredictable(enters, cost, cost.wrapping_neg()));
        }
    }

    /// The cell that the blank goes to, and its tile.
    #[inline]
    fn pushed(&self, state: &Tiles<N>, way: Move) -> (usize, usize) {
        let from = usize::from(self.neighbours[usize::from(state.blank) % N][way.code()]) % N;
        (from, usize::from(state.tiles[from]) % N)
    }
}

impl<const N: usize> Scorer for Potential<N> {
    type State = Tiles<N>;

    #[inline]
    fn moves(&self, state: &Tiles<N>) -> u8 {
        self.allowed[usize::from(state.blank) % N] & !state.undoing
    }

    fn score(&self, level: &[Tiles<N>], children: &mut [Child], spare: &mut [u32]) {
        self.score_by(|parent| &level[parent], children, spare);
    }

    #[inline]
    fn hash(&self, state: &Tiles<N>, way: Move) -> u64 {
        let (from, tile) = self.pushed(state, way);
        let step = self.keys[usize::from(state.blank) % N].wrapping_sub(self.keys[from]);
        state.hash.wrapping_add(step.wrapping_mul(self.keys[tile].rotate_left(32) | 1))
    }

    #[inline]
    fn advance(&self, state: &mut Tiles<N>, way: Move, score: u32) -> bool {
        let (from, tile) = self.pushed(state, way);
        let to = usize::from(state.blank) % N;
        let is_target = self.targets[tile] != NO_TARGET;
        state.away =
            state.away + u8::from(is_target & (tile == from)) - u8::from(is_target & (tile == to));
        state.hash = self.hash(state, way);
        state.score = score;
        state.undoing = 1 << way.opposite().code();
        state.blank = from as u8;
        state.tiles.swap(from, to);
        state.away == 0
    }
}

/// The potential for a line, with the pull on the blank.
pub(super) struct LinePotential<const N: usize>(Potential<N>);

/// With the row and the column of each of the line's tiles that is not home; the rest are far away.
#[derive(Clone, Copy)]
pub(super) struct Tracked<const N: usize>(Tiles<N>, [[u8; LINE]; 2]);

impl<const N: usize> LinePotential<N> {
    pub fn new(region: &Region, focus: Focus, slope: f64) -> (Self, Tracked<N>) {
        let (potential, tiles) = Potential::new(region, Some(focus), slope);
        let scorer = Self(potential);
        let mut start = Tracked(tiles, [[u8::MAX; LINE]; 2]);
        for &tile in focus.cells {
            scorer.track(&mut start.1, tile, region.cell_of(tile));
        }
        (scorer, start)
    }

    #[inline]
    fn track(&self, strays: &mut [[u8; LINE]; 2], tile: usize, cell: usize) {
        let target = usize::from(self.0.targets[tile]);
        let place = if tile == cell { [u8::MAX; 2] } else { self.0.places[cell] };
        if target < LINE {
            [strays[0][target], strays[1][target]] = place;
        }
    }

    #[inline]
    fn pull(&self, strays: &[[u8; LINE]; 2], blank: usize) -> u32 {
        let [row, col] = self.0.places[blank];
        let steps: [u8; LINE] = array::from_fn(|target| {
            strays[0][target].abs_diff(row).saturating_add(strays[1][target].abs_diff(col))
        });
        UNIT * u32::from(steps.into_iter().fold(u8::MAX, u8::min))
    }

    /// By the strays as they were before the move, so that bringing one home costs nothing at once.
    #[inline]
    fn pull_after(&self, state: &Tracked<N>, way: Move) -> u32 {
        self.pull(&state.1, self.0.pushed(&state.0, way).0)
    }
}

impl<const N: usize> Scorer for LinePotential<N> {
    type State = Tracked<N>;

    #[inline]
    fn moves(&self, state: &Tracked<N>) -> u8 {
        self.0.moves(&state.0)
    }

    fn score(&self, level: &[Tracked<N>], children: &mut [Child], spare: &mut [u32]) {
        self.0.score_by(|parent| &level[parent].0, children, spare);
        for child in children.iter_mut() {
            child.score += self.pull_after(&level[child.parent()], child.way());
        }
    }

    #[inline]
    fn hash(&self, state: &Tracked<N>, way: Move) -> u64 {
        self.0.hash(&state.0, way)
    }

    #[inline]
    fn advance(&self, state: &mut Tracked<N>, way: Move, score: u32) -> bool {
        let score = score - self.pull_after(state, way);
        let tile = self.0.pushed(&state.0, way).1;
        self.track(&mut state.1, tile, usize::from(state.0.blank) % N);
        self.0.advance(&mut state.0, way, score)
    }
}

/// The pattern tables' estimates for the board and its mirror, beside the potential.
pub(super) struct PatternPotential<'t> {
    pub tables: PatternTables<'t>,
    pub potential: Potential<32>,
}

impl PatternPotential<'_> {
    #[inline]
    fn worth(&self, placed: &Placed) -> u32 {
        UNIT * (u32::from(placed.sums[0])
            + u32::from(placed.sums[usize::from(self.tables.indexer.has_mirror())]))
    }
}

impl Scorer for PatternPotential<'_> {
    type State = (Tiles<32>, Placed);

    #[inline]
    fn moves(&self, (tiles, _): &Self::State) -> u8 {
        self.potential.moves(tiles)
    }

    fn score(&self, level: &[Self::State], children: &mut [Child], indices: &mut [u32]) {
        self.potential.score_by(|parent| &level[parent].0, children, indices);
        let lookup = |side, child: &Child| {
            self.tables.indexer.lookup(side, &level[child.parent()].1, child.way())
        };
        for side in [0, usize::from(self.tables.indexer.has_mirror())] {
            // Fetched in a loop of their own, so that the cache misses overlap.
            for (index, child) in indices.iter_mut().zip(&*children) {
                *index = lookup(side, child).index;
            }
            for index in indices[..children.len()].iter_mut() {
                *index = self.tables.entry_or_zero(*index).into();
            }
            for (child, &entry) in children.iter_mut().zip(&*indices) {
                child.score += UNIT
                    * u32::from(
                        level[child.parent()].1.sum_with(&lookup(side, child), entry as u8),
                    );
            }
        }
    }

    #[inline]
    fn hash(&self, (tiles, _): &Self::State, way: Move) -> u64 {
        self.potential.hash(tiles, way)
    }

    #[inline]
    fn advance(&self, (tiles, placed): &mut Self::State, way: Move, score: u32) -> bool {
        *placed = self.tables.after(placed, way);
        self.potential.advance(tiles, way, score - self.worth(placed))
    }
}
