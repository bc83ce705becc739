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
    /// Each tile's row and column in the goal. The blank has none.
    homes: [[u8; 2]; MAX_CELLS],
}

impl Conflicts {
    pub fn new(goal: &Board) -> Self {
        let mut homes = goal.cells_by_tile().map(|cell| {
            <[usize; 2]>::from(goal.size().row_and_col(cell.into())).map(|line| line as u8)
        });
        homes[0] = [u8::MAX; 2];
        Self { homes }
    }

    /// The extra moves that one row or column needs.
    #[inline]
    fn in_line(&self, board: &Board, axis: usize, line: usize) -> u32 {
        let (rows, cols) = (board.size().rows(), board.size().cols());
        let (first, stride, length) =
            if axis == 0 { (line * cols, 1, cols) } else { (line, cols, rows) };
        // A bit for the least place at which a rising subsequence of each length can end.
        let (mut ends, mut leaving) = (0u128, 0);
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
        let size = board.size();
        let taxicab = |(cell, &tile): (usize, &u8)| {
            let ((row, col), home) = (size.row_and_col(cell), self.homes[usize::from(tile)]);
            if tile == 0 {
                0
            } else {
                (row.abs_diff(home[0].into()) + col.abs_diff(home[1].into())) as u32
            }
        };
        let lines =
            (0..size.rows()).map(|row| (0, row)).chain((0..size.cols()).map(|col| (1, col)));
        board.tiles().iter().enumerate().map(taxicab).sum::<u32>()
            + lines.map(|(axis, line)| self.in_line(board, axis, line)).sum::<u32>()
    }

    /// Makes the move, and gives the new estimate. The moved tile keeps its order in the line that it
    /// moves along, so only its home line across that can change.
    #[inline]
    fn slide(&self, board: &mut Board, way: Move, estimate: u32) -> Option<u32> {
        let (size, axis) = (board.size(), usize::from(!way.is_vertical()));
        let cell = size.neighbour(board.blank(), way)?;
        let [from, to] =
            [cell, board.blank()].map(|cell| <[usize; 2]>::from(size.row_and_col(cell))[axis]);
        let home = usize::from(self.homes[usize::from(board.tiles()[cell])][axis]);
        let conflicts = |board: &Board| {
            if home == from || home == to { self.in_line(board, axis, home) } else { 0 }
        };
        let before = conflicts(board) + from.abs_diff(home) as u32;
        board.slide(way);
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
        let (mut board, ways, mut nodes) = (*board, descent.order.moves(), 0);
        let (mut node, mut path) =
            (Frame { estimate: self.lower_bound(&board), state, tried: 0 }, Vec::<Frame>::new());
        while node.estimate > 0 {
            let Some(&way) = ways.get(node.tried) else {
                let Some(parent) = path.pop() else { break };
                board.slide(ways[parent.tried - 1].opposite());
                node = parent;
                continue;
            };
            node.tried += 1;
            let state = descent.pruner.after(node.state, way);
            if state == PRUNED {
                continue;
            }
            let Some(estimate) = self.slide(&mut board, way, node.estimate) else { continue };
            if path.len() as u32 + estimate >= bound {
                board.slide(way.opposite());
                continue;
            }
            path.push(std::mem::replace(&mut node, Frame { estimate, state, tried: 0 }));
            nodes += 1;
            if nodes == Descent::NODES_PER_CHECK {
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
