//! The table of a coarser goal, as a lower bound.

use super::walk::ArrangementTable;
use crate::{
    puzzle::{Classes, MAX_CELLS, Rules, Symmetry},
    table::Result,
};

/// Sees a board through a flip or transposition, with some of its tiles taken for alike.
pub(crate) struct Guide<'t> {
    table: ArrangementTable<'t>,
    /// The coarser goal, on the board's own cells.
    pub(super) goal: Classes,
    /// The board's cell for each of the table's, and the reverse.
    sources: Vec<u8>,
    images: [u8; MAX_CELLS],
    digits: [[u32; 2]; MAX_CELLS],
}

impl<'t> Guide<'t> {
    /// `None` where the table's goal is no coarser than that of the rules.
    pub(super) fn new(
        table: ArrangementTable<'t>,
        rules: &Rules,
        symmetry: Symmetry,
    ) -> Option<Self> {
        let coarse = &table.part.goal;
        if !rules.classes()?.refines(coarse, symmetry) {
            return None;
        }
        let size = rules.size();
        let class_in = |cell| coarse.by_cell[symmetry.cell(size, cell)];
        let goal = Classes::new(size, rules.goal.blank(), class_in);
        let mut guide = Self {
            table,
            goal,
            sources: vec![0; size.cells()],
            images: [0; _],
            digits: [[0; 2]; _],
        };
        for (cell, &tile) in rules.goal.tiles().iter().enumerate() {
            let image = symmetry.cell(size, cell);
            guide.sources[image] = cell as u8;
            guide.images[cell] = image as u8;
            guide.digits[usize::from(tile)] =
                table.ranking.digit((tile != 0).then(|| class_in(cell)));
        }
        Some(guide)
    }

    /// Where a board's entry is. `N` has room for its tiles.
    #[inline]
    pub fn index<const N: usize>(&self, tiles: &[u8; N], blank: u8) -> usize {
        let digit = |&cell: &u8| self.digits[usize::from(tiles[usize::from(cell) % N])];
        let order = self.table.ranking.order_of(self.sources.iter().map(digit));
        self.table.ranking.index(order, self.images[usize::from(blank)].into())
    }

    /// No solution is shorter than this.
    #[inline]
    pub fn lower_bound(&self, index: usize) -> Result<u8> {
        self.table.entry(index)
    }
}
