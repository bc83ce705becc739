//! Verdicts by distance.

use std::collections::{BTreeMap, BTreeSet};

use slidebase::{Grade, Verdict};

#[derive(Default)]
pub struct Tally(BTreeMap<(Distance, Verdict), u64>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    Unsolvable,
    Known(u32),
    Unknown,
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let mut total = Self::default();
        for (key, count) in tallies.flat_map(|tally| tally.0) {
            *total.0.entry(key).or_default() += count;
        }
        total
    }
}

impl Tally {
    pub fn add(&mut self, grade: &Grade) {
        let distance = grade.distance.map_or(
            if grade.solvable { Distance::Unknown } else { Distance::Unsolvable },
            Distance::Known,
        );
        *self.0.entry((distance, grade.verdict)).or_default() += 1;
    }

    /// A table with a column for each verdict that was given.
    pub fn lines(&self) -> Vec<String> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let distances: BTreeSet<_> = self.0.keys().map(|&(distance, _)| distance).collect();
        let verdicts: BTreeSet<_> =
            self.0.keys().map(|&(_, verdict)| verdict).chain([Verdict::Optimal]).collect();
        let row = |label: &str, is_counted: &dyn Fn(Distance) -> bool| {
            let counts = verdicts.iter().map(|verdict| {
                let cells = self
                    .0
                    .iter()
                    .filter(|((distance, given), _)| is_counted(*distance) && given == verdict);
                cells.map(|(_, count)| count).sum::<u64>()
            });
            let columns: String = counts.clone().map(|count| format!("{count:>12}")).collect();
            format!("{label:>10}{:>10}{columns}", counts.sum::<u64>())
        };
        let names: String = verdicts.iter().map(|verdict| format!("{verdict:>12}")).collect();
        let mut lines = vec![format!("{:>10}{:>10}{names}", "distance", "boards")];
        for &distance in &distances {
            let label = match distance {
                Distance::Unsolvable => "unsolvable".into(),
                Distance::Known(distance) => distance.to_string(),
                Distance::Unknown => "unknown".into(),
            };
            lines.push(row(&label, &|other| other == distance));
        }
        if distances.len() > 1 {
            lines.push(row("all", &|_| true));
        }
        lines
    }
}
