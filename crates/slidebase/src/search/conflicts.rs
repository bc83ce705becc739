//! The heuristic that needs no table: Manhattan distance and linear conflicts, updated move by move.
//!
//! Tiles that are in their home row, but out of order there, cannot all stay in it. Each that must leave
//! takes two more moves, and the most that can stay are a longest rising subsequence. Likewise columns.

use super::{
    heuristic::{Descent, Heuristic},
    pruner::PRUNED,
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

    /// The extra moves that one row or column needs.
    #[inline]
    fn in_line(&self, board: &Board, axis: usize, line: usize) -> u32 {
        let rows = board.size().rows();
        let cols = board.size().cols();
        let (first, stride, length) =
            if axis == 0 { (line * cols, 1, cols) } else { (line, cols, rows) };
        // A bit for the least place at which a rising subsequence of each length can end.
        let mut ends = 0u128;
        let mut leaving = 0;
        for step in 0..length {
            let home = self.homes[usize::from(board.tiles()[first + step * stride])];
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
        let in_rows = (0..board.size().rows()).map(|row| self.in_line(board, 0, row));
        let in_cols = (0..board.size().cols()).map(|col| self.in_line(board, 1, col));
        board.manhattan(&self.goal) + in_rows.chain(in_cols).sum::<u32>()
    }

    fn neighbour(&self, board: &Board, way: Move) -> usize {
        self.neighbours[board.blank()][way.code()].into()
    }

    /// Makes the move, and gives the new estimate. The moved tile keeps its order in the line that it
    /// moves along, so only its home line across that can change.
    #[inline]
    fn slide(&self, board: &mut Board, way: Move, estimate: u32) -> Option<u32> {
        let axis = usize::from(!way.is_vertical());
        let cell = Some(self.neighbour(board, way)).filter(|&cell| cell != board.blank())?;
        let from = usize::from(self.places[cell][axis]);
        let to = usize::from(self.places[board.blank()][axis]);
        let home = usize::from(self.homes[usize::from(board.tiles()[cell])][axis]);
        let conflicts = |board: &Board| {
            if home == from || home == to { self.in_line(board, axis, home) } else { 0 }
        };
        let before = conflicts(board) + from.abs_diff(home) as u32;
        board.pull(cell);
        Some(estimate + conflicts(board) + to.abs_diff(home) as u32 - before)
    }
}

/// A node on the path, and how many of its moves have been tried.
struct Frame {
    estimate: u32,
    state: u16,
    tried: usize,
}

impl Heuristic for Conflicts {
    fn estimate(&self, board: &Board) -> Result<u32> {
        Ok(self.lower_bound(board))
    }

    /// It keeps its own stack, since a path on a large board can have thousands of moves.
    fn descend(
        &self,
        board: &Board,
        state: u16,
        bound: u32,
        descent: &Descent,
    ) -> Result<Option<Vec<Move>>> {
        let mut board = *board;
        let ways = descent.order.moves();
        let mut nodes = 0;
        let mut node = Frame { estimate: self.lower_bound(&board), state, tried: 0 };
        let mut path = Vec::<Frame>::new();
        while node.estimate > 0 {
            let Some(&way) = ways.get(node.tried) else {
                let Some(parent) = path.pop() else { break };
                board.pull(self.neighbour(&board, ways[parent.tried - 1].opposite()));
                node = parent;
                continue;
            };
            node.tried += 1;
            let state = descent.pruner.after(node.state, way);
            if state == PRUNED {
                continue;
            }
            let Some(estimate) = self.slide(&mut board, way, node.estimate) else { continue };
            nodes += 1;
            if path.len() as u32 + estimate >= bound {
                board.pull(self.neighbour(&board, way.opposite()));
                continue;
            }
            path.push(std::mem::replace(&mut node, Frame { estimate, state, tried: 0 }));
            if nodes >= Descent::NODES_PER_CHECK {
                descent.count(std::mem::take(&mut nodes));
                if !descent.is_wanted()? {
                    return Ok(None);
                }
            }
        }
        descent.count(nodes);
        Ok((node.estimate == 0).then(|| path.iter().map(|frame| ways[frame.tried - 1]).collect()))
    }
}
