//! The heuristic that needs no table: Manhattan distance and linear conflicts, updated move by move.
//!
//! Tiles that are in their home row, but out of order there, cannot all stay in it. Each that must leave
//! takes two more moves, and the most that can stay are a longest rising subsequence. Likewise columns.

use super::{
    depth_first::{self, BATCH, Node, Sieve, Step},
    heuristic::{Descent, Heuristic},
};
use crate::{
    puzzle::{Board, MAX_CELLS, Move},
    table::Result,
};

/// Rows and columns are axis 0 and axis 1.
pub(crate) struct Conflicts {
    goal: Board,
    /// Each tile's row and column in the goal. The blank has none.
    homes: [[u8; 2]; MAX_CELLS],
    /// By cell: its row and column, and its neighbours.
    places: [[u8; 2]; MAX_CELLS],
    neighbours: [[u8; 4]; MAX_CELLS],
}

impl Conflicts {
    pub fn new(goal: &Board) -> Self {
        let size = goal.size();
        let mut conflicts = Self {
            goal: *goal,
            homes: [[u8::MAX; 2]; _],
            places: [[0; 2]; _],
            neighbours: [[0; 4]; _],
        };
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            conflicts.places[cell] = size.place(cell);
            conflicts.neighbours[cell] = size.neighbours(cell);
            if tile != 0 {
                conflicts.homes[usize::from(tile)] = size.place(cell);
            }
        }
        conflicts
    }

    /// The extra moves that one row or column needs. `tile_in` gives the tile in a cell.
    #[inline]
    fn in_line(&self, tile_in: impl Fn(usize) -> u8, axis: usize, line: usize) -> u32 {
        let rows = self.goal.size().rows();
        let cols = self.goal.size().cols();
        let (first, stride, length) =
            if axis == 0 { (line * cols, 1, cols) } else { (line, cols, rows) };
        // A bit for the least place at which a rising subsequence of each length can end.
        let mut ends = 0u128;
        let mut leaving = 0;
        for step in 0..length {
            let home = self.homes[usize::from(tile_in(first + step * stride))];
            if usize::from(home[axis]) == line {
                let place = 1u128 << home[axis ^ 1];
                let later = ends & place.wrapping_neg();
                ends ^= place | later & later.wrapping_neg();
                leaving += u32::from(later != 0);
            }
        }
        2 * leaving
    }

    pub fn lower_bound(&self, board: &Board) -> u32 {
        let tile_in = |cell: usize| board.tiles()[cell];
        let in_rows = (0..board.size().rows()).map(|row| self.in_line(tile_in, 0, row));
        let in_cols = (0..board.size().cols()).map(|col| self.in_line(tile_in, 1, col));
        board.manhattan(&self.goal) + in_rows.chain(in_cols).sum::<u32>()
    }

    /// The cell that the blank goes to, which at an edge is its own.
    #[inline]
    fn neighbour(&self, blank: u8, way: Move) -> u8 {
        self.neighbours[usize::from(blank)][way.code()]
    }

    /// The estimate after a legal move. The moved tile keeps its order in the line that it moves along,
    /// so only its home line across that can change.
    #[inline]
    fn estimate_after<const N: usize>(&self, position: &Position<N>, way: Move) -> u32 {
        let axis = usize::from(!way.is_vertical());
        let from = usize::from(self.neighbour(position.blank, way));
        let to = usize::from(position.blank);
        let tile = position.tiles[from % N];
        let home = self.homes[usize::from(tile)][axis];
        let gap_before = self.places[from][axis].abs_diff(home);
        let gap_after = self.places[to][axis].abs_diff(home);
        let estimate = position.estimate + u32::from(gap_after) - u32::from(gap_before);
        if gap_before != 0 && gap_after != 0 {
            return estimate;
        }
        if gap_before == 0 {
            estimate - self.added_by(position, tile, from, axis)
        } else {
            estimate + self.added_by(position, tile, to, axis)
        }
    }

    /// The extra moves that a tile adds to its home line by standing in this cell of it.
    #[inline]
    fn added_by<const N: usize>(
        &self,
        position: &Position<N>,
        tile: u8,
        cell: usize,
        axis: usize,
    ) -> u32 {
        let line = self.places[cell][axis].into();
        let holding =
            |tile| move |other| if other == cell { tile } else { position.tiles[other % N] };
        match self.in_line(holding(tile), axis, line) {
            0 => 0,
            with_tile => with_tile - self.in_line(holding(0), axis, line),
        }
    }
}

impl Heuristic for Conflicts {
    fn estimate(&self, board: &Board) -> Result<u32> {
        Ok(self.lower_bound(board))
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
            ..=32 => {
                depth_first::descend(&mut ByConflicts::<32>(self), board, state, bound, descent)
            }
            33..=64 => {
                depth_first::descend(&mut ByConflicts::<64>(self), board, state, bound, descent)
            }
            _ => depth_first::descend(
                &mut ByConflicts::<MAX_CELLS>(self),
                board,
                state,
                bound,
                descent,
            ),
        }
    }
}

/// A board of at most `N` cells, with its estimate.
#[derive(Clone, Copy)]
struct Position<const N: usize> {
    tiles: [u8; N],
    estimate: u32,
    blank: u8,
}

struct ByConflicts<'c, const N: usize>(&'c Conflicts);

impl<const N: usize> Sieve for ByConflicts<'_, N> {
    type Position = Position<N>;

    /// There are no cache misses to overlap, and a wider batch wastes more nodes past the solution.
    const WIDTH: usize = 4;

    fn start(&self, board: &Board, _: u32) -> Result<Option<Position<N>>> {
        let estimate = self.0.lower_bound(board);
        Ok(Some(Position { tiles: board.padded(), estimate, blank: board.blank() as u8 }))
    }

    fn can_move(&self, position: &Position<N>, way: Move) -> bool {
        self.0.neighbour(position.blank, way) != position.blank
    }

    fn is_at_goal(&self, position: &Position<N>) -> bool {
        position.estimate == 0
    }

    fn sift(
        &mut self,
        parents: &[Node<Position<N>>; BATCH],
        steps: &[Step],
        bound: u32,
        stack: &mut Vec<Node<Position<N>>>,
    ) -> Result<usize> {
        for step in steps {
            let Node { position, depth, .. } = step.parent(parents);
            let estimate = self.0.estimate_after(position, step.way());
            if u32::from(*depth) + estimate < bound {
                let blank = self.0.neighbour(position.blank, step.way());
                let child = step.push(parents, stack);
                child.tiles.swap(usize::from(position.blank) % N, usize::from(blank) % N);
                child.blank = blank;
                child.estimate = estimate;
            }
        }
        Ok(steps.len())
    }
}
