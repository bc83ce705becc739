//! The tables of a catalog, ready to be asked.

use super::{
    catalog::Catalog, guide::Guide, memos::Memos, packed::Halves, ranking::Ranking,
    walk::ArrangementTable,
};
use crate::{
    puzzle::{Rules, Symmetry},
    table::Entries,
};

/// What is worked out from a catalog, once.
#[derive(Clone)]
pub(crate) struct Prepared {
    /// For each part, with the place of its first entry.
    rankings: Vec<(Ranking, Option<Halves>, usize)>,
    /// Only the one table of an exact catalog fills them.
    memos: Memos,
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
        Self { rankings, memos: Memos::default() }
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
            memos: &self.prepared.memos,
        }
    }

    /// The one table of an exact catalog.
    pub fn only(self) -> ArrangementTable<'t> {
        self.part(0)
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
