//! A table with the type of its bytes forgotten, which is how questions see it.

use std::sync::OnceLock;

use super::trailer::{Kind, Trailer};
use crate::{
    support::Checksum,
    table::{
        BuildOptions, CompactTable, Error, FullTable, Indexer, Memos, Partition, PatternTables,
        Ranking, Result, full,
    },
};

/// All that is known of a table but its entries.
#[derive(Clone)]
pub(crate) struct Facts {
    pub trailer: Trailer,
    pub entry_count: usize,
    pub checksum: Checksum,
    pub memos: Memos,
    reading: Reading,
    /// For a compact table, the full entries, once a question about all boards has needed them.
    expanded: OnceLock<Vec<u8>>,
}

#[derive(Clone)]
enum Reading {
    Exact(Box<Ranking>),
    Patterns(Partition, OnceLock<Box<Indexer>>),
}

impl Facts {
    pub fn new(trailer: Trailer, checksum: Checksum) -> Self {
        let reading = match trailer.kind {
            Kind::Patterns(partition) => Reading::Patterns(partition, OnceLock::new()),
            Kind::Full | Kind::Compact => Reading::Exact(Ranking::new(&trailer.goal)),
        };
        Self {
            trailer,
            entry_count: trailer.entry_count(),
            checksum,
            memos: Memos::default(),
            reading,
            expanded: OnceLock::new(),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Stored<'t> {
    pub entries: &'t [u8],
    pub facts: &'t Facts,
}

#[derive(Clone, Copy)]
pub(crate) enum View<'t> {
    Full(FullTable<'t>),
    Compact(CompactTable<'t>),
    Patterns(PatternTables<'t>),
}

impl<'t> Stored<'t> {
    #[inline]
    pub fn view(self) -> View<'t> {
        let (entries, Facts { trailer, checksum, reading, .. }) = (self.entries, self.facts);
        let greatest_distance = trailer.greatest_distance;
        match reading {
            Reading::Exact(ranking) if trailer.kind == Kind::Compact => {
                View::Compact(CompactTable { bits: entries, ranking, greatest_distance })
            }
            Reading::Exact(ranking) => View::Full(FullTable {
                entries,
                ranking,
                greatest_distance,
                checksum: Some(checksum),
            }),
            Reading::Patterns(partition, indexer) => {
                let indexer =
                    indexer.get_or_init(|| Box::new(Indexer::new(&trailer.goal, partition)));
                View::Patterns(PatternTables { entries, checksum, indexer })
            }
        }
    }

    /// Every board's distance. Bits cannot be scanned for those, so a compact table is searched out in
    /// full, and used only where that gives back its very bits.
    pub fn in_full(self, options: &BuildOptions) -> Result<FullTable<'t>> {
        let CompactTable { bits, ranking, greatest_distance } = match self.view() {
            View::Full(table) => return Ok(table),
            View::Compact(table) => table,
            View::Patterns(_) => {
                return Err(Error::NeedsFullTable { size: self.facts.trailer.goal.size() });
            }
        };
        let table = |entries| FullTable { entries, ranking, greatest_distance, checksum: None };
        if let Some(entries) = self.facts.expanded.get() {
            return Ok(table(entries));
        }
        let (entries, greatest) = full::build_entries(&ranking.goal, 0, options)?;
        let right = super::compact::compress(
            &FullTable { entries: &entries, ranking, greatest_distance, checksum: None },
            0,
        )?;
        compare(bits, &right, greatest_distance, greatest)?;
        Ok(table(self.facts.expanded.get_or_init(|| entries)))
    }
}

/// Holds entries, and the greatest of them that a trailer claims, to those of a new search.
pub(super) fn compare(found: &[u8], right: &[u8], claimed: u32, greatest: u32) -> Result<()> {
    match found.iter().zip(right).position(|(found, right)| found != right) {
        Some(index) => Err(Error::damaged(format!(
            "byte {index} is {:#04x}, and should be {:#04x}",
            found[index], right[index]
        ))),
        None if claimed == greatest => Ok(()),
        None => Err(Error::damaged(format!(
            "the greatest distance is {greatest}, but the trailer says {claimed}"
        ))),
    }
}
