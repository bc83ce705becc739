//! What a file of arrangement tables holds.

use std::sync::{Arc, OnceLock, atomic::AtomicU32};

use super::{
    build::build_entries, guide::Guide, packed::Halves, ranking::Ranking, walk::ArrangementTable,
};
use crate::{
    puzzle::{Answers, Boards, Classes, Rules, Symmetry},
    support::{BlockChecksums, Checksum},
    table::{BuildOptions, Error, Result},
};

/// So many arrangements are searched out in passing, and so many by `gen`.
pub(crate) const MOST_IN_MEMORY: u64 = 1 << 22;
pub(crate) const MOST_IN_FILE: u64 = 1 << 29;

impl Rules {
    /// Whether a table with every distance can be had for these rules. Otherwise boards are searched.
    pub fn is_looked_up(&self) -> bool {
        if self.is_plain() {
            self.size().has_full_table()
        } else {
            self.arrangements() <= MOST_IN_FILE
        }
    }
}

impl Error {
    pub(crate) fn too_many_arrangements() -> Self {
        let reason =
            "the goal has over 2^29 arrangements, too many for a table; its boards are searched";
        Self::Unsupported { reason: reason.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Catalog {
    /// They are not plain.
    pub rules: Rules,
    /// The table of the rules' own goal, or those of coarser ones.
    pub parts: Vec<Part>,
    pub block_checksums: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub goal: Classes,
    pub greatest_distance: u32,
}

impl Catalog {
    pub fn entry_count(&self) -> u64 {
        self.parts.iter().map(|part| part.goal.arrangements()).sum()
    }

    /// Whether it has the distances themselves, and not only lower bounds.
    pub fn is_exact(&self) -> bool {
        matches!(&self.parts[..], [part] if Some(&part.goal) == self.rules.classes())
    }

    /// The entries that its goals have, where all else that it says is true of those.
    pub fn rebuild(&self, options: &BuildOptions) -> Result<Vec<u8>> {
        let goals = Vec::from_iter(self.parts.iter().map(|part| part.goal.clone()));
        let (entries, parts) = build_entries(&goals, self.rules.metric(), 0, options)?;
        if parts != self.parts || BlockChecksums::compute(&entries) != self.block_checksums {
            return Err(Error::damaged(
                "its trailer's distances or checksums are not those of its goals",
            ));
        }
        Ok(entries)
    }

    /// The numbers on the tiles do not matter. Lower bounds also serve the goal's mirror images.
    pub fn serves(&self, rules: &Rules) -> bool {
        let (Some(own), Some(wanted)) = (self.rules.classes(), rules.classes()) else {
            return false;
        };
        let is_image = |symmetry: Symmetry| {
            wanted.refines(own, symmetry) && own.refines(wanted, symmetry.inverse())
        };
        self.rules.metric() == rules.metric()
            && (own == wanted || (!self.is_exact() && Symmetry::all().any(is_image)))
    }
}

/// What is worked out from a catalog, once.
#[derive(Clone)]
pub(crate) struct Prepared {
    /// For each part, with the place of its first entry.
    rankings: Vec<(Ranking, Option<Halves>, usize)>,
    checksums: BlockChecksums,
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
        Self {
            rankings,
            checksums: BlockChecksums::unchecked(&catalog.block_checksums),
            links: OnceLock::new(),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ArrangementTables<'t> {
    pub entries: &'t [u8],
    pub checksum: &'t Checksum,
    pub catalog: &'t Catalog,
    pub prepared: &'t Prepared,
}

impl<'t> ArrangementTables<'t> {
    fn part(self, number: usize) -> ArrangementTable<'t> {
        let (ranking, halves, start) = &self.prepared.rankings[number];
        ArrangementTable {
            entries: self.entries,
            start: *start,
            checksums: (!self.checksum.is_known_good()).then_some(&self.prepared.checksums),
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
