//! A collection: overlapping patterns, which make up many partitions. A long 5x5 search takes the
//! greatest of their sums.
//!
//! Its entries also know the blank's region. A move then changes a pattern's distance by exactly one,
//! so one bit of it tells which way, as in a compact table.

mod bit_index;
mod build;
mod choice;
mod lanes;
mod placings;
mod slack;
mod track;
mod walk;

use std::sync::OnceLock;

pub(crate) use build::append_entries;
pub(crate) use choice::Collection;
pub(crate) use track::{Lookups, Preview, Tracked, Tracker};
pub(crate) use walk::KnownDistances;

use crate::puzzle::Board;

#[derive(Clone, Copy)]
pub(crate) struct CollectionTables<'t> {
    pub goal: &'t Board,
    pub collection: &'t Collection,
    pub bits: &'t [u8],
    pub tracker: &'t OnceLock<Box<Tracker>>,
}

impl<'t> CollectionTables<'t> {
    pub fn tracker(&self) -> &'t Tracker {
        self.tracker.get_or_init(|| Box::new(Tracker::new(self.goal, self.collection)))
    }
}
