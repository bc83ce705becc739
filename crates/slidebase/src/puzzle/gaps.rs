//! Manhattan distance under any rules.

use crate::puzzle::{Board, Metric, Rules, Size};

/// How far each tile is from the nearest row (axis 0) and the nearest column where it may end.
pub(crate) struct Gaps {
    size: Size,
    /// By axis, then by tile and line.
    lines: [Vec<u8>; 2],
    /// By axis, the most tiles that one move pushes.
    longest: [u16; 2],
}

impl Gaps {
    pub fn new(rules: &Rules) -> Self {
        let size = rules.size();
        let sides = [size.rows(), size.cols()];
        let mut lines = [Vec::new(), Vec::new()];
        for &class in rules.class_by_tile() {
            let homes =
                Vec::from_iter(rules.classes().cells(class.into()).map(|cell| size.place(cell)));
            for (axis, gaps) in lines.iter_mut().enumerate() {
                let gap = |line| homes.iter().map(|home| home[axis].abs_diff(line as u8)).min();
                gaps.extend((0..sides[axis]).filter_map(gap));
            }
        }
        let longest = |side| if rules.metric() == Metric::Single { 1 } else { side as u16 - 1 };
        Self { size, lines, longest: sides.map(longest) }
    }

    #[inline]
    pub fn of_tile(&self, tile: u8, axis: usize, line: u8) -> u16 {
        let side = [self.size.rows(), self.size.cols()][axis];
        self.lines[axis][usize::from(tile) * side + usize::from(line)].into()
    }

    /// The sum over the tiles, for each axis.
    pub fn of_board(&self, board: &Board) -> [u16; 2] {
        let tiles = || board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        let gap = |axis, cell, tile| self.of_tile(tile, axis, self.size.place(cell)[axis]);
        [0, 1].map(|axis| tiles().map(|(cell, &tile)| gap(axis, cell, tile)).sum())
    }

    /// The fewest moves that could close these sums.
    #[inline]
    pub fn moves(&self, sums: [u16; 2]) -> u32 {
        u32::from(sums[0].div_ceil(self.longest[0]) + sums[1].div_ceil(self.longest[1]))
    }

    pub fn lower_bound(&self, board: &Board) -> u32 {
        self.moves(self.of_board(board))
    }
}
