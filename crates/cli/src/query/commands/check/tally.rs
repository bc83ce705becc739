//! Verdicts by distance.

use std::collections::{BTreeMap, BTreeSet};

use slidebase::{Grade, Verdict};

#[derive(Default)]
pub struct Tally(BTreeMap<(Option<u32>, Verdict), u64>);

impl Tally {
    pub fn add(&mut self, grade: &Grade) {
        *self.0.entry((grade.distance, grade.verdict)).or_default() += 1;
    }

    /// A table with a column for each verdict that was given.
    pub fn lines(&self) -> Vec<String> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let distances: BTreeSet<_> = self.0.keys().map(|&(distance, _)| distance).collect();
        let verdicts: BTreeSet<_> =
            self.0.keys().map(|&(_, verdict)| verdict).chain([Verdict::Optimal]).collect();
        let row = |label: &str, is_counted: &dyn Fn(Option<u32>) -> bool| {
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
            let label = distance.map_or("unsolvable".into(), |distance| distance.to_string());
            lines.push(row(&label, &|other| other == distance));
        }
        if distances.len() > 1 {
            lines.push(row("all", &|_| true));
        }
        lines
    }
}
