//! A goal without its numbers: only which of its cells take alike tiles.

use crate::puzzle::{Size, Symmetry};

/// The class of each cell's tile. Class 0 has the blank, and where the blank may end on several
/// cells, the tiles that fill the rest of them. The others are numbered in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Classes {
    pub size: Size,
    pub by_cell: Vec<u8>,
}

impl Classes {
    /// Cells with equal keys are alike. The blank may end on those that are like `blank`.
    pub fn new<K: PartialEq>(size: Size, blank: usize, key: impl Fn(usize) -> K) -> Self {
        let mut keys = vec![key(blank)];
        let mut by_cell = Vec::with_capacity(size.cells());
        for key in (0..size.cells()).map(key) {
            let known = keys.iter().position(|other| *other == key);
            by_cell.push(known.unwrap_or(keys.len()) as u8);
            if known.is_none() {
                keys.push(key);
            }
        }
        Self { size, by_cell }
    }

    /// The cells of one class.
    pub fn cells(&self, class: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.by_cell.len()).filter(move |&cell| usize::from(self.by_cell[cell]) == class)
    }

    /// The number of tiles in each class. The blank is none of them.
    pub fn counts(&self) -> Vec<usize> {
        let last = self.by_cell.iter().copied().max().unwrap_or(0);
        let mut counts = vec![0; usize::from(last) + 1];
        for &class in &self.by_cell {
            counts[usize::from(class)] += 1;
        }
        counts[0] -= 1;
        counts
    }

    /// The ways to lay out the tiles and the blank. `u64::MAX` stands for too many to count.
    pub fn arrangements(&self) -> u64 {
        let mut ways = self.size.cells() as u128;
        let mut placed = 0;
        for count in self.counts() {
            for nth in 1..=count as u128 {
                placed += 1;
                ways = ways * placed / nth;
                if ways >= u64::MAX.into() {
                    return u64::MAX;
                }
            }
        }
        ways as u64
    }

    /// Whether any board that meets this goal, once `symmetry` has carried it over, meets `coarse`.
    /// The distance to `coarse` is then a lower bound.
    pub fn refines(&self, coarse: &Self, symmetry: Symmetry) -> bool {
        if symmetry.size(self.size) != coarse.size {
            return false;
        }
        let mut images = vec![None; self.size.cells()];
        images[0] = Some(0);
        self.by_cell.iter().enumerate().all(|(cell, &class)| {
            let image = coarse.by_cell[symmetry.cell(self.size, cell)];
            *images[usize::from(class)].get_or_insert(image) == image
        })
    }
}
