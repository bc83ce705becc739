//! The tables of a catalog, ready to be asked.

use std::sync::{Arc, OnceLock, atomic::AtomicU32};

use super::{
    catalog::{Catalog, MOST_IN_MEMORY},
    guide::Guide,
    packed::Halves,
    ranking::Ranking,
    walk::ArrangementTable,
};
use crate::{
    puzzle::{Answers, Boards, Rules, Symmetry},
    table::Entries,
};

/// What is worked out from a catalog, once.
#[derive(Clone)]
pub(crate) struct Prepared {
    /// For each part, with the place of its first entry.
    rankings: Vec<(Ranking, Option<Halves>, usize)>,
    links: OnceLock<Arc<[AtomicU32]>>,
}

impl Prepared {
    pub fn new(catalog: &Catalog) -> Self {
        let mut rankings = Vec::new();
        let mut start = 0;
        for part in &catalog.parts {
            let ranking = Ranking::new(&part.goal, catalog.rules.metric());
            let halves = if catalog.is_exact() { None } else { Halves::new(&ranking) };
            rankings.push((ranking, halves, start));
            start += part.goal.arrangements() as usize;
        }
        Self { rankings, links: OnceLock::new() }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ArrangementTables<'t> {
    pub entries: Entries<'t>,
    pub catalog: &'t Catalog,
    pub prepared: &'t Prepared,
}

impl<'t> ArrangementTables<'t> {
    fn part(self, number: usize) -> ArrangementTable<'t> {
        let (ranking, halves, start) = &self.prepared.rankings[number];
        ArrangementTable {
            entries: self.entries,
            start: *start,
            part: &self.catalog.parts[number],
            ranking,
            halves: halves.as_ref(),
        }
    }

    /// The one table of an exact catalog.
    pub fn only(self) -> ArrangementTable<'t> {
        self.part(0)
    }

    /// Appends the answers of the leading boards, in the default order, where the table is small and they are many.
    pub fn answer_leading(self, boards: Boards, rules: &Rules, answers: &mut Answers) {
        let count = self.entries.len();
        if self.catalog.is_exact() && count as u64 <= MOST_IN_MEMORY && boards.len() >= 1000 {
            let links =
                self.prepared.links.get_or_init(|| (0..count).map(|_| AtomicU32::new(0)).collect());
            self.only().answer_leading(links, boards, rules, answers);
        }
    }

    /// Every way to see these rules' boards as those of one of the tables, but none twice.
    pub fn guides(self, rules: &Rules) -> Vec<Guide<'t>> {
        let mut guides: Vec<Guide> = Vec::new();
        for number in 0..self.catalog.parts.len() {
            for symmetry in Symmetry::all() {
                let guide = Guide::new(self.part(number), rules, symmetry);
                let is_new = |new: &Guide| guides.iter().all(|known| known.goal != new.goal);
                guides.extend(guide.filter(is_new));
            }
        }
        guides
    }
}
