//! Verdicts by size and distance.

use std::collections::{BTreeMap, BTreeSet};

use slidebase::{Grade, Size, Verdict};

#[derive(Default)]
pub struct Tally {
    counts: BTreeMap<Cell, u64>,
}

type Cell = (Size, Distance, Verdict);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    Unsolvable,
    Known(u32),
    Unknown,
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let mut total = Self::default();
        for (cell, count) in tallies.flat_map(|tally| tally.counts) {
            *total.counts.entry(cell).or_default() += count;
        }
        total
    }
}

impl Tally {
    pub fn add(&mut self, size: Size, grade: &Grade) {
        let distance = match grade.distance {
            Some(distance) => Distance::Known(distance),
            None if grade.solvable => Distance::Unknown,
            None => Distance::Unsolvable,
        };
        *self.counts.entry((size, distance, grade.verdict)).or_default() += 1;
    }

    /// A table with a column for each verdict that was given, and a part for each size.
    pub fn lines(&self) -> Vec<String> {
        let sizes = BTreeSet::from_iter(self.counts.keys().map(|&(size, ..)| size));
        let names =
            String::from_iter(self.verdicts().iter().map(|verdict| format!("{verdict:>16}")));
        let mut lines = Vec::new();
        for &size in &sizes {
            let title = if sizes.len() > 1 { size.to_string() } else { String::new() };
            lines.push(format!("{title:<5}{:>8}{:>10}{names}", "distance", "boards"));
            let of_size = self.counts.keys().filter(|cell| cell.0 == size);
            let distances = BTreeSet::from_iter(of_size.map(|cell| cell.1));
            for &distance in &distances {
                let label = match distance {
                    Distance::Unsolvable => "unsolvable".into(),
                    Distance::Known(distance) => distance.to_string(),
                    Distance::Unknown => "unknown".into(),
                };
                lines.push(self.row(&label, |cell| cell.0 == size && cell.1 == distance));
            }
            if distances.len() > 1 {
                lines.push(self.row("all", |cell| cell.0 == size));
            }
        }
        if sizes.len() > 1 {
            lines.push(self.row("all sizes", |_| true));
        }
        lines
    }

    fn verdicts(&self) -> BTreeSet<Verdict> {
        self.counts.keys().map(|&(.., verdict)| verdict).chain([Verdict::Optimal]).collect()
    }

    fn row(&self, label: &str, is_counted: impl Fn(&Cell) -> bool) -> String {
        let cells = Vec::from_iter(self.counts.iter().filter(|(cell, _)| is_counted(cell)));
        let boards: u64 = cells.iter().map(|(_, count)| *count).sum();
        let mut row = format!("{label:>13}{boards:>10}");
        for verdict in self.verdicts() {
            let count: u64 =
                cells.iter().filter(|(cell, _)| cell.2 == verdict).map(|(_, count)| *count).sum();
            row += &format!("{count:>9}{:>6.1}%", 100.0 * count as f64 / boards as f64);
        }
        row
    }
}
