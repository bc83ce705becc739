//! The table of a coarser goal, as a lower bound.

use super::{packed::Turn, walk::ArrangementTable};
use crate::{
    puzzle::{Classes, MAX_CELLS, Rules, Symmetry},
    table::{Entries, Result},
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
    /// Where boards are packed: by the blank's cell before a move and after it.
    turns: Vec<Turn>,
}

impl<'t> Guide<'t> {
    /// `None` where the table's goal is no coarser than that of the rules.
    pub(super) fn new(
        table: ArrangementTable<'t>,
        rules: &Rules,
        symmetry: Symmetry,
    ) -> Option<Self> {
        let coarse = &table.part.goal;
        if !rules.classes().refines(coarse, symmetry) {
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
            turns: Vec::new(),
        };
        for (cell, &tile) in rules.goal.tiles().iter().enumerate() {
            let image = symmetry.cell(size, cell);
            guide.sources[image] = cell as u8;
            guide.images[cell] = image as u8;
            guide.digits[usize::from(tile)] =
                table.ranking.digit((tile != 0).then(|| class_in(cell)));
        }
        if table.halves.is_some() {
            let image = |cell: usize| usize::from(guide.images[cell]);
            guide.turns =
                (0..16 * 16).map(|cells| Turn::new(image(cells / 16), image(cells % 16))).collect();
        }
        Some(guide)
    }

    /// What it keeps of a board from move to move. That is nothing, unless its boards are packed.
    pub fn word(&self, tiles: &[u8]) -> u32 {
        let Some(halves) = self.table.halves else { return 0 };
        let seen =
            self.sources.iter().map(|&cell| tiles[usize::from(cell)]).filter(|&tile| tile != 0);
        let colours =
            seen.map(|tile| self.digits[usize::from(tile)][0] - u32::from(halves.first_class));
        colours.rev().fold(0, |word, colour| word << 2 | colour)
    }

    /// The word after the blank has gone from one cell to another.
    #[inline]
    pub fn turned(&self, word: u32, from: u8, to: u8) -> u32 {
        self.turns.get(usize::from(from) * 16 + usize::from(to)).map_or(word, |turn| turn.of(word))
    }

    /// Where a board's entry is. `N` has room for its tiles.
    #[inline]
    pub fn index<const N: usize>(&self, tiles: &[u8; N], word: u32, blank: u8) -> usize {
        let digit = |&cell: &u8| self.digits[usize::from(tiles[usize::from(cell) % N])];
        let order = match self.table.halves {
            Some(halves) => halves.order(word),
            None => self.table.ranking.order_of(self.sources.iter().map(digit)),
        };
        self.table.ranking.index(order, self.images[usize::from(blank)].into())
    }

    /// Those of its whole file.
    pub fn entries(&self) -> &Entries<'t> {
        &self.table.entries
    }

    /// No solution is shorter than this.
    #[inline]
    pub fn lower_bound(&self, index: usize) -> Result<u8> {
        self.table.entry(index)
    }
}
